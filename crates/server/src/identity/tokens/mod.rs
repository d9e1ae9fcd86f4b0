//! Personal tokens. Nothing edits one: a secret that was handed out never gains reach.

use quizhall_api::audit::{ActivityPage, AuditEntry};
use quizhall_api::tokens::{CreatedToken, LIFETIMES_IN_DAYS, NewToken, Token};
use quizhall_core::access::{Access, CredentialKind, Role, Scope};
use quizhall_core::id::TokenId;
use quizhall_core::text::{MAX_NAME_CHARS, Subject, check_required};
use quizhall_core::time::DAY;
use quizhall_core::{Invalid, t};
use serde_json::json;

use crate::db::sql;
use crate::identity::accounts::sessions;
use crate::platform::app::App;
use crate::platform::audit::{self, Action};
use crate::platform::error::ApiError;
use crate::platform::gate::{self, Caller};
use crate::platform::http::{ById, Created, Json, Path, Query};
use crate::platform::routes::Routes;
use crate::platform::secret::Secret;

const SHOWN_PREFIX_CHARS: usize = 15;
const COLUMNS: &str = r#"id, name, scope, prefix, created_at AS "createdAt", expires_at AS "expiresAt",
    last_used_at AS "lastUsedAt", revoked_at AS "revokedAt""#;

pub fn routes(routes: &mut Routes) {
    routes.section("Tokens");
    routes.get("/app/api/me/tokens", Access::FullSession, list, "List your personal tokens, newest first");
    routes.post("/app/api/me/tokens", Access::FullSession, create, "Make a personal token");
    routes.delete("/app/api/me/tokens/{id}", Access::FullSession, revoke, "Revoke a personal token");
    routes.get("/app/api/me/tokens/{id}/activity", Access::FullSession, activity, "List what a token changed");
}

async fn activity(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<TokenId>>,
    Query(page): Query<ActivityPage>,
) -> Result<Json<Vec<AuditEntry>>, ApiError> {
    audit::read::activity(app, &caller, CredentialKind::Token, id.0, page).await
}

async fn list(app: App, caller: Caller) -> Result<Json<Vec<Token>>, ApiError> {
    let query =
        sql(format!("SELECT {COLUMNS} FROM api_tokens WHERE user_id = $1 AND audience IS NULL ORDER BY id DESC"));
    Ok(Json(query.bind(caller.user).all(&mut app.db.reader()).await?))
}

fn check_lifetime(token: &NewToken, role: Role) -> Result<(), ApiError> {
    let refusal = |message: &str| ApiError::from(Invalid::new("expiresInDays", message));
    let must_expire = |message| refusal(message).with_code("token_expiry_required");
    match token.expires_in_days {
        Some(days) if LIFETIMES_IN_DAYS.contains(&days) => Ok(()),
        Some(_) => Err(refusal(t!("A token lasts 30, 90 or 365 days, or never expires."))),
        None if token.scope == Scope::Api => Err(must_expire(t!("A token that reaches the whole API must expire."))),
        None if role == Role::Admin => Err(must_expire(t!("An admin's token must expire."))),
        None => Ok(()),
    }
}

async fn create(app: App, caller: Caller, Json(token): Json<NewToken>) -> Result<Created<CreatedToken>, ApiError> {
    check_required("name", Subject::Name, &token.name, MAX_NAME_CHARS)?;
    check_lifetime(&token, caller.role)?;
    let secret = Secret::generate("quiz_pat_")?;
    let (hash, secret) = (secret.hash(), secret.reveal());

    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    let details: Token = sql(format!(
        "INSERT INTO api_tokens (user_id, name, secret_hash, prefix, scope, created_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING {COLUMNS}"
    ))
    .bind(caller.user)
    .bind(token.name.trim())
    .bind(hash)
    .bind(secret.get(..SHOWN_PREFIX_CHARS))
    .bind(token.scope)
    .bind(change.now)
    .bind(token.expires_in_days.map(|days| change.now + DAY * days))
    .one(&mut change)
    .await?;
    change.commit(Action::ApiTokenCreate, details.id, json!({ "name": details.name, "scope": details.scope })).await?;
    Ok(Created(CreatedToken { details, token: secret }))
}

async fn revoke(app: App, caller: Caller, Path(ById { id }): Path<ById<TokenId>>) -> Result<Json<Token>, ApiError> {
    let mut change = app.change(&caller).await?;
    let token: Token = sql(format!(
        "UPDATE api_tokens SET revoked_at = COALESCE(revoked_at, $3)
         WHERE id = $1 AND user_id = $2 AND audience IS NULL RETURNING {COLUMNS}"
    ))
    .bind(id)
    .bind(caller.user)
    .bind(change.now)
    .optional(&mut change)
    .await?
    .ok_or_else(|| ApiError::not_found(t!("You have no token {id}.", id)))?;
    change.commit(Action::ApiTokenRevoke, id, json!({ "name": token.name })).await?;
    gate::recheck_streams(&app);
    Ok(Json(token))
}
