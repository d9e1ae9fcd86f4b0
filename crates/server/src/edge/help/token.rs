//! The credential that the assistant's tools read with. It never leaves this process, and the gate would refuse it there.

use std::time::Duration;

use axum::Router;
use quizhall_api::Api;
use quizhall_api::audit::Action;
use quizhall_core::id::TokenId;
use quizhall_core::time::MINUTE;
use serde_json::json;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::{Caller, HELP_AUDIENCE, InProcess};
use crate::platform::secret::Secret;

const PREFIX: &str = "quiz_ast_";

/// Its expiry matters only if the server dies before [`end`].
pub async fn issue(app: &App, caller: &Caller, router: Router, longest: Duration) -> Result<(TokenId, Api), ApiError> {
    let (secret, mut change) = (Secret::generate(PREFIX)?, app.change(caller).await?);
    let (id,) = sql("INSERT INTO api_tokens (user_id, name, secret_hash, prefix, audience, created_at, expires_at)
         VALUES ($1, 'Help assistant', $2, $3, $4, $5, $6) RETURNING id")
    .bind(caller.user)
    .bind(secret.hash())
    .bind(PREFIX)
    .bind(HELP_AUDIENCE)
    .bind(change.now)
    .bind(change.now + longest + MINUTE)
    .one(&mut change)
    .await?;
    change.commit(Action::UserAskHelp, caller.user, json!({})).await?;
    Ok((id, Api::new(InProcess::tool_with(router, secret))))
}

pub async fn end(app: &App, token: TokenId) -> Result<(), ApiError> {
    let mut tx = app.db.begin().await?;
    sql("DELETE FROM api_tokens WHERE id = $1").bind(token).run(&mut tx).await?;
    Ok(tx.commit().await?)
}
