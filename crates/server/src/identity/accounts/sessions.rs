//! A browser's sign-in.

use http::StatusCode;
use quizhall_api::accounts::Me;
use quizhall_core::access::{Credential, CredentialKind};
use quizhall_core::id::{PlatformId, SessionId, UserId};
use quizhall_core::t;
use serde_json::json;

use super::{language, me};
use crate::db::{Conn, DbError, Tx, sql};
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Cookie, Done, Json, WithCookies};
use crate::platform::secret::Secret;

pub type SignedIn = WithCookies<Json<Me>>;

/// Signs a browser in, and commits. `method` is what proved who it is.
pub async fn start(app: &App, tx: Tx, user: UserId, method: &str) -> Result<SignedIn, ApiError> {
    start_as(app, tx, user, Credential::Browser { super_powers_until: None }, method).await
}

/// Signs a browser in on an LMS's word, and commits.
pub async fn start_launched(app: &App, tx: Tx, user: UserId, platform: PlatformId) -> Result<SignedIn, ApiError> {
    start_as(app, tx, user, Credential::Launched { platform }, "launch").await
}

async fn start_as(
    app: &App,
    mut tx: Tx,
    user: UserId,
    credential: Credential,
    method: &str,
) -> Result<SignedIn, ApiError> {
    let (now, secret) = (app.now(), Secret::generate("")?);
    sql("UPDATE users SET last_sign_in_at = $2 WHERE id = $1").bind(user).bind(now).run(&mut tx).await?;
    language::remember(&mut tx, user).await?;
    sql("DELETE FROM sign_in_links WHERE user_id = $1 AND is_setup").bind(user).run(&mut tx).await?;
    let (SessionId(id),) = sql(
        "INSERT INTO sessions (user_id, secret_hash, expires_at, platform_id) VALUES ($1, $2, $3, $4) RETURNING id",
    )
    .bind(user)
    .bind(secret.hash())
    .bind(now + Cookie::SESSION.lifetime)
    .bind(credential.platform())
    .one(&mut tx)
    .await?;
    let actor = Actor { user, credential: CredentialKind::Browser, credential_id: Some(id), now };
    audit::record(&mut tx, actor, Action::UserSignIn, user, json!({ "method": method })).await?;
    let me = me::load(&mut tx, user, credential).await?;
    tx.commit().await?;
    Ok(WithCookies(vec![Cookie::SESSION.set(&app.settings, &secret.reveal())], Json(me)))
}

/// Ends an account's sign-ins, and its one-time links, which would give another.
pub async fn end_all(conn: &mut Conn, user: UserId, keep: Option<SessionId>) -> Result<(), DbError> {
    sql("DELETE FROM sessions WHERE user_id = $1").bind(user).with_some("AND id <> $?", keep).run(conn).await?;
    sql("DELETE FROM sign_in_links WHERE user_id = $1").bind(user).run(conn).await.map(drop)
}

/// The transaction in which a caller makes a credential. The gate looks before a request's body arrives, so a thief
/// could hold one back until the owner has put them out.
pub async fn change_while_signed_in(app: &App, caller: &Caller) -> Result<Change, ApiError> {
    let mut change = app.change(caller).await?;
    check_still_admitted(&mut change).await?;
    Ok(change)
}

/// Holds the caller's row, as whatever ends an account's sign-ins or changes its role does first.
pub async fn check_still_admitted(change: &mut Change) -> Result<(), ApiError> {
    let caller = change.caller.clone();
    let held = sql("UPDATE users SET role = role WHERE id = $1 AND disabled_since IS NULL RETURNING role");
    let role = held.bind(caller.user).column(change).await?.pop();
    let is_the_same = role.map(|role| caller.credential.role_of(role)) == Some(caller.role);
    let credential = match (caller.session(), caller.credential.kind()) {
        (Some(session), _) => sql("SELECT 1 FROM sessions WHERE id = $1").bind(session),
        (_, CredentialKind::Token) => {
            sql("SELECT 1 FROM api_tokens WHERE id = $1 AND revoked_at IS NULL").bind(caller.credential_id)
        }
        _ => sql("SELECT 1"),
    };
    if is_the_same && credential.exists(change).await? {
        return Ok(());
    }
    Err(ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", t!("You were signed out. Sign in again.")))
}

pub async fn sign_out(app: App, caller: Caller) -> Result<WithCookies<Done>, ApiError> {
    let mut change = app.change(&caller).await?;
    sql("DELETE FROM sessions WHERE id = $1").bind(caller.session()).run(&mut change).await?;
    change.commit(Action::UserSignOut, caller.user, json!({})).await?;
    Ok(WithCookies(vec![Cookie::SESSION.clear(&app.settings)], Done))
}
