//! Removes what has outlived its time. Nothing relies on this to end a credential: each is checked as it is used.

use crate::bank;
use crate::db::sql;
use crate::learning::practice;
use crate::platform::app::App;
use crate::platform::error::ApiError;

/// Each table, and the rows of it that are over by the time `$1`.
const EXPIRED: [(&str, &str); 7] = [
    ("sessions", "expires_at <= $1"),
    ("sign_in_links", "expires_at <= $1"),
    ("known_devices", "expires_at <= $1"),
    ("throttles", "whole_at <= $1"),
    ("oauth_requests", "expires_at <= $1"),
    ("oauth_refresh_tokens", "expires_at <= $1"),
    ("api_tokens", "expires_at <= $1 AND audience IS NOT NULL"),
];

pub async fn run(app: &App) -> Result<(), ApiError> {
    let mut tx = app.db.begin().await?;
    for (table, condition) in EXPIRED {
        sql(format!("DELETE FROM {table} WHERE {condition}")).bind(app.now()).run(&mut tx).await?;
    }
    tx.commit().await?;
    practice::finish_overdue(app, None).await?;
    bank::tidy(app).await
}
