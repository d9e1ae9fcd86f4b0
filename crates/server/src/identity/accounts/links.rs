//! One-time links: the first way in, the invitation and the password reset.

use std::time::Duration;

use http::{HeaderMap, StatusCode};
use quizhall_api::accounts::{LinkInfo, LinkSecret, UseLink};
use quizhall_api::admin::Account;
use quizhall_api::admin::SignInLink;
use quizhall_core::email::Email;
use quizhall_core::id::LinkId;
use quizhall_core::id::UserId;
use quizhall_core::time::Timestamp;
use quizhall_core::time::{DAY, HOUR};
use quizhall_core::{Invalid, t};
use serde::Deserialize;
use serde_json::json;

use super::letters::MailLink;
use super::sessions::{self, SignedIn};
use super::{evict, password, sign_in, users};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor, Change};
use crate::platform::error::ApiError;
use crate::platform::http::Json;
use crate::platform::secret::Secret;
use crate::platform::{gate, mail};

/// Of a link that is printed as the server starts, or mailed for a reset.
pub(super) const SHORT_LIFETIME: Duration = HOUR;
/// Of one that an admin or a teacher makes, for someone who may not read it at once.
const LONG_LIFETIME: Duration = DAY.saturating_mul(3);

pub(super) fn url(app: &App, secret: Secret) -> String {
    app.settings.url(&format!("/welcome#{}", secret.reveal()))
}

/// A teacher's link `l` is judged again as it is used: the student may have joined another course since.
const IS_STILL_ALLOWED: &str = "(l.teacher_id IS NULL
    OR EXISTS (SELECT 1 FROM teacher_recoveries r WHERE r.user_id = l.user_id AND r.teacher_id = l.teacher_id))";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Ordinary,
    Setup,
    FromTeacher(UserId),
}

/// Makes those who make or spend an account's links take turns.
async fn hold(conn: &mut Conn, user: UserId) -> Result<(), DbError> {
    sql("SELECT id FROM users WHERE id = $1").bind(user).locking().run(conn).await.map(drop)
}

/// An account has one link, so this ends any other. A link without a secret opens nothing until its letter is sent.
pub(super) async fn replace(
    conn: &mut Conn,
    user: UserId,
    shown: Option<&Secret>,
    kind: Kind,
    expires_at: Timestamp,
) -> Result<LinkId, DbError> {
    hold(conn, user).await?;
    sql("DELETE FROM sign_in_links WHERE user_id = $1").bind(user).run(conn).await?;
    let teacher = if let Kind::FromTeacher(teacher) = kind { Some(teacher) } else { None };
    let insert = sql("INSERT INTO sign_in_links (user_id, shown_hash, is_setup, teacher_id, expires_at)
         VALUES ($1, $2, $3, $4, $5) RETURNING id");
    let insert = insert.bind(user).bind(shown.map(Secret::hash)).bind(kind == Kind::Setup).bind(teacher);
    let (id,) = insert.bind(expires_at).one(conn).await?;
    Ok(id)
}

/// For an account that `teacher_recoveries` lists for the caller. Its address is unverified, so nothing is mailed.
pub async fn from_teacher(change: &mut Change, student: UserId) -> Result<SignInLink, ApiError> {
    let (secret, expires_at) = (Secret::generate("")?, change.now + LONG_LIFETIME);
    let kind = Kind::FromTeacher(change.caller.user);
    replace(change, student, Some(&secret), kind, expires_at).await?;
    Ok(SignInLink { url: url(&change.app, secret), expires_at, emailed: false })
}

/// An unverified address may be someone else's, and is never sent a way in.
pub async fn hand_out(change: &mut Change, account: &Account) -> Result<SignInLink, ApiError> {
    let Some(email) = &account.email else {
        let message = t!("{name} has no address to sign in with. Give the account one first.", name = account.name);
        return Err(ApiError::conflict("no_address", message));
    };
    let (secret, expires_at) = (Secret::generate("")?, change.now + LONG_LIFETIME);
    let link = replace(change, account.id, Some(&secret), Kind::Ordinary, expires_at).await?;
    let emailed = account.email_verified && mail::reaches(&change.app.settings, &Email::parse(email)?);
    if emailed {
        change.enqueue(&MailLink { link }).await?;
    }
    Ok(SignInLink { url: url(&change.app, secret), expires_at, emailed })
}

/// A link to the first account, while nobody has signed in to it, or `always`.
pub async fn for_setup(app: &App, always: bool) -> Result<Option<String>, ApiError> {
    let mut tx = app.db.begin().await?;
    let first = sql("SELECT id, disabled_since IS NOT NULL, last_sign_in_at IS NOT NULL FROM users").then(users::FIRST);
    let (user, is_disabled, is_set_up): (UserId, bool, bool) = first.one(&mut tx).await?;
    if is_disabled || is_set_up && !always {
        return Ok(None);
    }
    let secret = Secret::generate("")?;
    replace(&mut tx, user, Some(&secret), Kind::Setup, app.now() + SHORT_LIFETIME).await?;
    audit::record(
        &mut tx,
        Actor::anonymous(user, app.now()),
        Action::UserCreateLink,
        user,
        json!({ "purpose": "setup" }),
    )
    .await?;
    tx.commit().await?;
    Ok(Some(url(app, secret)))
}

#[derive(Deserialize)]
struct Link {
    user_id: UserId,
    is_setup: bool,
    /// Someone may have been in the account. If not, its tokens were made at the command line, and by no thief.
    is_reset: bool,
    email: String,
    email_verified: bool,
    name: String,
    has_password: bool,
}

fn gone() -> ApiError {
    ApiError::new(
        StatusCode::GONE,
        "link_gone",
        t!("This link has been used, has expired, or was replaced by a newer one. Ask for a new one."),
    )
}

async fn load(app: &App, secret: &str) -> Result<Link, ApiError> {
    let link = sql(
        "SELECT l.user_id, l.is_setup, u.email, u.email_verified, u.name, u.password_hash IS NOT NULL AS has_password,
                NOT l.is_setup AND (u.password_hash IS NOT NULL OR u.last_sign_in_at IS NOT NULL) AS is_reset
         FROM sign_in_links l JOIN users u ON u.id = l.user_id
         WHERE (l.shown_hash = $1 OR l.mailed_hash = $1) AND l.expires_at > $2 AND u.disabled_since IS NULL AND",
    );
    let link = link.then(IS_STILL_ALLOWED);
    link.bind(Secret::presented(secret).hash()).bind(app.now()).optional(&mut app.db.reader()).await?.ok_or_else(gone)
}

pub async fn inspect(app: App, Json(LinkSecret { secret }): Json<LinkSecret>) -> Result<Json<LinkInfo>, ApiError> {
    let Link { email, email_verified, name, has_password, is_setup, is_reset, .. } = load(&app, &secret).await?;
    Ok(Json(LinkInfo { email, email_verified, name, has_password, is_setup, is_reset }))
}

pub async fn spend(app: App, headers: HeaderMap, Json(given): Json<UseLink>) -> Result<SignedIn, ApiError> {
    let Link { user_id: user, is_setup, is_reset, email_verified, email: old_email, name: old_name, .. } =
        load(&app, &given.secret).await?;
    let filled = |field: Option<String>| field.filter(|text| !text.is_empty());
    let email = filled(given.email).as_deref().map(Email::parse).transpose()?;
    if email.is_some() && !is_setup {
        return Err(Invalid::new("email", t!("Only an admin can change an account's address.")).into());
    }
    let hash = match filled(given.password) {
        Some(password) => Some(password::hash(&app, &password).await?),
        None => None,
    };

    let mut tx = app.db.begin().await?;
    hold(&mut tx, user).await?;
    let spend = sql("DELETE FROM sign_in_links AS l WHERE (shown_hash = $1 OR mailed_hash = $1) AND")
        .then(IS_STILL_ALLOWED)
        .bind(Secret::presented(&given.secret).hash());
    if spend.run(&mut tx).await? == 0 {
        return Err(gone());
    }
    let actor = Actor::anonymous(user, app.now());
    if let Some(email) = email.filter(|email| email.as_str() != old_email) {
        users::set_email(&mut tx, user, &email).await?;
        audit::record(&mut tx, actor, Action::UserUpdate, user, json!({ "emailChanged": true })).await?;
    }
    // The first account was named before anyone's language was known.
    let unnamed = (is_setup && old_name == users::FIRST_NAME).then(|| t!("Owner").to_owned());
    if let Some(name) = filled(given.name).or(unnamed).filter(|name| name.trim() != old_name) {
        users::rename(&mut tx, user, &name).await?;
        audit::record(&mut tx, actor, Action::UserUpdate, user, json!({ "nameChanged": true })).await?;
    }
    if hash.is_some() {
        audit::record(&mut tx, actor, Action::UserSetPassword, user, json!({})).await?;
    }
    if !email_verified || (is_reset && hash.is_some()) {
        match email_verified {
            true => evict::thief(&mut tx, user, hash, actor.now).await?,
            // The address stays unverified, or asking for a reset would be a way to have it vouched for.
            false => evict::first_holder(&mut tx, user, hash, actor.now).await?,
        }
        audit::record(&mut tx, actor, Action::UserRecover, user, json!({ "emailVerified": email_verified })).await?;
    } else if hash.is_some() {
        password::set(&mut tx, user, hash, None).await?;
    }
    let device = sign_in::remember_device(&app, &mut tx, &headers, user).await?;
    let mut signed_in = sessions::start(&app, tx, user, "link").await?;
    gate::recheck_streams(&app);
    signed_in.0.push(device);
    Ok(signed_in)
}
