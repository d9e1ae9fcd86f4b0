//! Finds whose credential a request carries. It is looked up afresh each time, so a revocation holds at once.

use http::header::AUTHORIZATION;
use http::request::Parts;
use quizhall_core::access::{Access, Attempt, Credential, Role};
use quizhall_core::id::{PlatformId, SessionId, UserId};
use quizhall_core::time::Timestamp;

use super::in_process::FromInside;
use super::{Caller, bearer};
use crate::db::{DbError, Query, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::Cookie;
use crate::platform::language::Language;

const FIRST_ACCOUNT: &str = "AND id = (SELECT MIN(id) FROM users)";

pub(super) async fn caller(app: &App, attempt: Attempt, parts: &Parts) -> Result<Option<Caller>, DbError> {
    let is_mcp = attempt.access.is_mcp();
    let caller =
        if let Some((user, credential)) = parts.extensions.get::<FromInside>().and_then(|inside| inside.command) {
            account(app, credential, |accounts| accounts.with("AND id = $?", user)).await?
        } else if parts.headers.contains_key(AUTHORIZATION) {
            // The header is the whole credential: a bad one never falls back to anything else.
            token_holder(app, parts).await?
        } else if !is_mcp && let Some(caller) = browser(app, attempt, parts).await? {
            Some(caller)
        } else if app.settings.open_mode && !(is_mcp && app.settings.mcp_secret.is_some()) {
            open_mode_caller(app).await?
        } else {
            None
        };
    Ok(caller.map(|caller| Caller { from_tool: attempt.from_tool, ..caller }))
}

/// For the command's work that is not a request.
pub async fn command_caller(app: &App, user: UserId) -> Result<Caller, ApiError> {
    let caller = account(app, Credential::Command, |accounts| accounts.with("AND id = $?", user)).await?;
    caller.ok_or_else(|| ApiError::not_found("That account is disabled."))
}

/// The one account of a database in which open mode can hold.
pub async fn open_mode_caller(app: &App) -> Result<Option<Caller>, DbError> {
    let alone =
        "AND NOT EXISTS (SELECT 1 FROM users AS others WHERE others.id <> users.id AND others.erased_at IS NULL)
                 AND NOT EXISTS (SELECT 1 FROM courses)";
    account(app, Credential::Open, |accounts| accounts.then(FIRST_ACCOUNT).then(alone)).await
}

async fn account(
    app: &App,
    credential: Credential,
    pick: impl FnOnce(Query) -> Query,
) -> Result<Option<Caller>, DbError> {
    let found =
        pick(sql("SELECT id, role FROM users WHERE disabled_since IS NULL")).optional(&mut app.db.lookup()).await?;
    Ok(found.map(|(user, role)| Caller::new(user, role, credential, None)))
}

async fn token_holder(app: &App, parts: &Parts) -> Result<Option<Caller>, DbError> {
    let Some(hash) = bearer::secret(&parts.headers).map(|secret| secret.hash()) else { return Ok(None) };
    match hash.party().charged_with(bearer::holder(app, &hash)).await? {
        None if app.settings.mcp_secret == Some(hash) => {
            account(app, Credential::McpSecret, |accounts| accounts.then(FIRST_ACCOUNT)).await
        }
        holder => Ok(holder),
    }
}

/// A session, the end of its Super Powers, its account and role, the student whom it views as, the LMS that made it,
/// and the account's language.
type SignIn = (SessionId, Option<Timestamp>, UserId, Role, Option<UserId>, Option<PlatformId>, Option<String>);

async fn browser(app: &App, attempt: Attempt, parts: &Parts) -> Result<Option<Caller>, DbError> {
    let Some(secret) = Cookie::SESSION.secret(&app.settings, &parts.headers) else { return Ok(None) };
    let (hash, now) = (secret.hash(), app.now());
    let sign_in = sql("SELECT s.id, s.super_powers_until, u.id, u.role, v.id, s.platform_id, u.language
             FROM sessions s JOIN users u ON u.id = s.user_id
             LEFT JOIN users v ON v.id = s.viewing_as AND v.role = 'student'
             WHERE s.secret_hash = $1 AND s.expires_at > $2 AND u.disabled_since IS NULL")
    .bind(&hash)
    .bind(now);
    let found: Option<SignIn> = hash.party().charged_with(sign_in.optional(&mut app.db.lookup())).await?;
    Ok(found.map(|(session, until, user, role, viewed, platform, language)| {
        let super_powers_until = until.filter(|&until| until > now && role == Role::Admin);
        let viewed = viewed.filter(|_| super_powers_until.is_some() && attempt.access != Access::Leaving);
        let (user, role, credential) = match (platform, viewed) {
            (Some(platform), _) => (user, role, Credential::Launched { platform }),
            (None, Some(student)) => (student, Role::Student, Credential::Viewing { admin: user }),
            (None, None) => (user, role, Credential::Browser { super_powers_until }),
        };
        let chosen_language = language.as_deref().and_then(Language::named);
        Caller { chosen_language, ..Caller::new(user, role, credential, Some(session.0)) }
    }))
}
