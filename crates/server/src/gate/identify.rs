//! Finds whose credential a request carries. It is looked up afresh each time, so a revocation holds at once.

use http::HeaderMap;
use http::header::AUTHORIZATION;
use http::request::Parts;
use quizhall_core::access::{Access, Attempt, Credential, Role, Scope};
use quizhall_core::id::{TokenId, UserId};
use quizhall_core::time::{MINUTE, Timestamp};
use serde::Deserialize;

use super::Caller;
use super::in_process::Mark;
use crate::ApiError;
use crate::app::App;
use crate::db::{DbError, sql};
use crate::secret::Secret;

#[derive(Deserialize)]
pub struct Account {
    id: UserId,
    role: Role,
}

impl Account {
    fn with(self, credential: Credential) -> Caller {
        Caller { user: self.id, role: self.role, credential, credential_id: None, from_tool: false }
    }
}

const ENABLED_ACCOUNTS: &str = "SELECT id, role FROM users WHERE disabled_at IS NULL";

pub(super) async fn caller(app: &App, attempt: Attempt, parts: &Parts) -> Result<Option<Caller>, DbError> {
    let caller = if let Some((user, credential)) = parts.extensions.get::<Mark>().and_then(|mark| mark.command) {
        account(app, user).await?.map(|account| account.with(credential))
    } else if parts.headers.contains_key(AUTHORIZATION) {
        // The header is the whole credential: a bad one never falls back to anything else.
        match bearer(&parts.headers) {
            Some(secret) => token_holder(app, &secret).await?,
            None => None,
        }
    } else if app.settings.open_mode && !(attempt.access == Access::Mcp && app.settings.mcp_secret.is_some()) {
        open_mode_account(app).await?.map(|account| account.with(Credential::Open))
    } else {
        None
    };
    Ok(caller.map(|caller| Caller { from_tool: attempt.from_tool, ..caller }))
}

/// For the command's work that is not a request.
pub async fn command_caller(app: &App, user: UserId) -> Result<Caller, ApiError> {
    let account = account(app, user).await?.ok_or_else(|| ApiError::not_found("That account is disabled."))?;
    Ok(account.with(Credential::Command))
}

/// The one account of a database in which open mode can hold.
pub async fn open_mode_account(app: &App) -> Result<Option<Account>, DbError> {
    let alone = "AND NOT EXISTS (SELECT 1 FROM users AS others WHERE others.id <> users.id)";
    sql(ENABLED_ACCOUNTS).then("AND id = (SELECT MIN(id) FROM users)").then(alone).optional(&mut app.db.reader()).await
}

async fn account(app: &App, user: UserId) -> Result<Option<Account>, DbError> {
    sql(ENABLED_ACCOUNTS).with("AND id = $?", user).optional(&mut app.db.reader()).await
}

fn bearer(headers: &HeaderMap) -> Option<Secret> {
    let mut values = headers.get_all(AUTHORIZATION).iter();
    let (Some(value), None) = (values.next(), values.next()) else { return None };
    let (scheme, secret) = value.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Secret::presented(secret.trim()))
}

async fn token_holder(app: &App, secret: &Secret) -> Result<Option<Caller>, DbError> {
    #[derive(Deserialize)]
    struct Found {
        token: TokenId,
        scope: Scope,
        last_used_at: Option<Timestamp>,
        user_id: UserId,
        role: Role,
    }
    let (hash, now) = (secret.hash(), app.now());
    let found: Option<Found> = sql("SELECT t.id AS token, t.scope, t.last_used_at, t.user_id, u.role
         FROM api_tokens t JOIN users u ON u.id = t.user_id
         WHERE t.secret_hash = $1 AND t.audience IS NULL AND t.revoked_at IS NULL
           AND (t.expires_at IS NULL OR t.expires_at > $2) AND u.disabled_at IS NULL")
    .bind(&hash)
    .bind(now)
    .optional(&mut app.db.reader())
    .await?;

    let Some(found) = found else {
        if app.settings.mcp_secret.as_ref() != Some(&hash) {
            return Ok(None);
        }
        let first =
            sql(ENABLED_ACCOUNTS).then("AND id = (SELECT MIN(id) FROM users)").optional(&mut app.db.reader()).await?;
        return Ok(first.map(|account: Account| account.with(Credential::McpSecret)));
    };
    if found.last_used_at.is_none_or(|used| used + MINUTE <= now)
        && let Err(cause) = record_use(app, found.token, now).await
    {
        // A full disk must not stop the token from reading.
        tracing::warn!(%cause, "a token's last use was not recorded");
    }
    let caller = Account { id: found.user_id, role: found.role }.with(Credential::PersonalToken { scope: found.scope });
    Ok(Some(Caller { credential_id: Some(found.token.0), ..caller }))
}

async fn record_use(app: &App, token: TokenId, now: Timestamp) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    let update =
        "UPDATE api_tokens SET last_used_at = $2 WHERE id = $1 AND (last_used_at IS NULL OR last_used_at <= $3)";
    sql(update).bind(token).bind(now).bind(now - MINUTE).run(&mut tx).await?;
    tx.commit().await
}
