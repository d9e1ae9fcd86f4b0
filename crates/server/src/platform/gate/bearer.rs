//! Personal and OAuth tokens, each with its one effective scope.

use http::HeaderMap;
use http::header::AUTHORIZATION;
use quizhall_core::access::{Credential, Role, Scope};
use quizhall_core::id::{GrantId, TokenId, UserId};
use quizhall_core::time::{MINUTE, Timestamp};
use serde::Deserialize;

use super::Caller;
use crate::db::{DbError, sql};
use crate::platform::app::App;
use crate::platform::secret::{Secret, SecretHash};

pub const HELP_AUDIENCE: &str = "help";

pub fn secret(headers: &HeaderMap) -> Option<Secret> {
    let mut values = headers.get_all(AUTHORIZATION).iter();
    let (Some(value), None) = (values.next(), values.next()) else { return None };
    let (scheme, secret) = value.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Secret::presented(secret.trim()))
}

#[derive(Deserialize)]
struct Found {
    id: TokenId,
    grant_id: Option<GrantId>,
    scope: Option<Scope>,
    audience: Option<String>,
    expires: bool,
    last_used_at: Option<Timestamp>,
    user_id: UserId,
    role: Role,
}

pub async fn holder(app: &App, hash: &SecretHash) -> Result<Option<Caller>, DbError> {
    let now = app.now();
    let found: Option<Found> = sql(
        "SELECT t.id, t.grant_id, COALESCE(t.scope, g.scope) AS scope, t.audience, t.expires_at IS NOT NULL AS expires,
                COALESCE(t.last_used_at, g.last_used_at) AS last_used_at, t.user_id, u.role
         FROM api_tokens t JOIN users u ON u.id = t.user_id LEFT JOIN oauth_grants g ON g.id = t.grant_id
         WHERE t.secret_hash = $1 AND t.revoked_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > $2)
           AND g.revoked_at IS NULL AND u.disabled_since IS NULL",
    )
    .bind(hash)
    .bind(now)
    .optional(&mut app.db.lookup())
    .await?;
    let Some(Found { id, grant_id, scope, audience, expires, last_used_at, user_id, role }) = found else {
        return Ok(None);
    };

    let (credential, table, row) = match (grant_id, scope, audience.as_deref().map(str::parse)) {
        (Some(grant), Some(scope), Some(Ok(audience))) => {
            (Credential::Connection { scope, audience }, "oauth_grants", grant.0)
        }
        (None, Some(scope), None) => (Credential::PersonalToken { scope, expires }, "api_tokens", id.0),
        _ if audience.as_deref() == Some(HELP_AUDIENCE) => {
            return Ok(Some(Caller::new(user_id, role, Credential::Help, Some(id.0))));
        }
        _ => return Ok(None),
    };
    if last_used_at.is_none_or(|used| used + MINUTE <= now)
        && let Err(cause) = record_use(app, table, row, now).await
    {
        // A full disk must not stop the token from reading.
        tracing::warn!(%cause, "a token's last use was not recorded");
    }
    Ok(Some(Caller::new(user_id, role, credential, Some(row))))
}

async fn record_use(app: &App, table: &str, row: i64, now: Timestamp) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    let update =
        format!("UPDATE {table} SET last_used_at = $2 WHERE id = $1 AND (last_used_at IS NULL OR last_used_at <= $3)");
    sql(update).bind(row).bind(now).bind(now - MINUTE).run(&mut tx).await?;
    tx.commit().await
}
