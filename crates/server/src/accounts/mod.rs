//! Accounts.

use quizhall_api::accounts::Me;
use quizhall_core::access::{Access, Role};
use quizhall_core::id::UserId;

use crate::ApiError;
use crate::app::App;
use crate::db::{DbError, sql};
use crate::gate::Caller;
use crate::http::{Json, Routes};

pub fn routes(routes: &mut Routes) {
    routes.section("Account");
    routes.get("/app/api/me", Access::Study, me, "Show whose credential this is");
}

async fn me(app: App, caller: Caller) -> Result<Json<Me>, ApiError> {
    Ok(Json(
        sql("SELECT id, email, name, role FROM users WHERE id = $1")
            .bind(caller.user)
            .one(&mut app.db.reader())
            .await?,
    ))
}

/// Gives an empty database its admin.
pub async fn ensure_first(app: &App) -> Result<(), DbError> {
    if !sql("SELECT id FROM users LIMIT 1").column::<UserId>(&mut app.db.reader()).await?.is_empty() {
        return Ok(());
    }
    let mut tx = app.db.begin().await?;
    sql("INSERT INTO users (email, name, role, created_at) VALUES ('owner@localhost', 'Owner', $1, $2) ON CONFLICT DO NOTHING")
        .bind(Role::Admin)
        .bind(app.now())
        .run(&mut tx)
        .await?;
    tx.commit().await
}

pub async fn named_or_first(app: &App, email: Option<&str>) -> Result<UserId, ApiError> {
    let address = email.map(|email| email.trim().to_lowercase());
    let query = sql("SELECT id, disabled_at IS NOT NULL, email FROM users").with_some("WHERE email = $?", address);
    match query.then("ORDER BY id LIMIT 1").optional::<(UserId, bool, String)>(&mut app.db.reader()).await? {
        Some((id, false, _)) => Ok(id),
        Some((_, true, email)) => Err(ApiError::not_found(format!("The account {email} is disabled."))),
        None => Err(ApiError::not_found(format!("No account has the address {}.", email.unwrap_or_default()))),
    }
}
