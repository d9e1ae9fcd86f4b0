use quizhall_api::accounts::ResetRequest;
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::time::MINUTE;
use serde_json::json;

use super::links::{self, Purpose};
use super::throttle::{self, Allowance};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::platform::http::{Done, Json};
use crate::platform::mail::Letter;

/// Answers the same, and as soon, whether or not the account exists.
pub async fn request(app: App, Json(ResetRequest { email }): Json<ResetRequest>) -> Result<Done, ApiError> {
    if app.settings.mailer.is_none() {
        return Err(ApiError::conflict("no_email", "This server sends no email. Ask an admin for a one-time link."));
    }
    let email = Email::parse(&email)?;
    throttle::take(&app, &[Allowance::new(&format!("reset {email}"), 3, MINUTE * 10)]).await?;
    tokio::spawn(async move { send_link(&app, &email).await });
    Ok(Done)
}

async fn send_link(app: &App, email: &Email) -> Result<(), ApiError> {
    let mut tx = app.db.begin().await?;
    // An unverified address may be someone else's, who must not be let into this account.
    let owner = sql("SELECT id FROM users WHERE email = $1 AND email_verified AND disabled_at IS NULL").bind(email);
    let Some((user,)) = owner.optional::<(UserId,)>(&mut tx).await? else { return Ok(()) };
    let link = links::create(app, &mut tx, user, Purpose::Reset).await?;
    audit::record(
        &mut tx,
        Actor::anonymous(user, app.now()),
        Action::UserCreateLink,
        user,
        json!({ "purpose": "reset" }),
    )
    .await?;
    tx.commit().await?;
    Letter::reset(&link).send(&app.settings, email).await;
    Ok(())
}
