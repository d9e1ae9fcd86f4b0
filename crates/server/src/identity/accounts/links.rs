//! One-time links: the first way in, the invitation and the password reset.

use std::time::Duration;

use http::{HeaderMap, StatusCode};
use quizhall_api::accounts::{LinkInfo, LinkSecret, UseLink};
use quizhall_api::admin::SignInLink;
use quizhall_core::Invalid;
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::time::{DAY, HOUR};
use serde::Deserialize;
use serde_json::json;

use super::sessions::{self, SignedIn};
use super::{evict, password, sign_in, users};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::platform::http::Json;
use crate::platform::secret::Secret;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Printed as the server starts.
    Setup,
    /// Asked for on the sign-in page.
    Reset,
    /// Made by an admin, for someone who may not read it at once.
    HandedOut,
}

impl Purpose {
    fn lifetime(self) -> Duration {
        if self == Self::HandedOut { DAY * 3 } else { HOUR }
    }
}

pub async fn create(app: &App, conn: &mut Conn, user: UserId, purpose: Purpose) -> Result<SignInLink, ApiError> {
    let (secret, expires_at) = (Secret::generate("")?, app.now() + purpose.lifetime());
    let insert = sql("INSERT INTO sign_in_links (secret_hash, user_id, is_setup, expires_at) VALUES ($1, $2, $3, $4)");
    insert.bind(secret.hash()).bind(user).bind(purpose == Purpose::Setup).bind(expires_at).run(conn).await?;
    Ok(SignInLink { url: app.settings.url(&format!("/welcome#{}", secret.reveal())), expires_at, emailed: false })
}

/// A link to the first account, while nobody has signed in to it, or `always`.
pub async fn for_setup(app: &App, always: bool) -> Result<Option<String>, ApiError> {
    let mut tx = app.db.begin().await?;
    let first = sql("SELECT id, disabled_at IS NOT NULL, last_sign_in_at IS NOT NULL FROM users ORDER BY id LIMIT 1");
    let (user, is_disabled, is_set_up): (UserId, bool, bool) = first.one(&mut tx).await?;
    if is_disabled || is_set_up && !always {
        return Ok(None);
    }
    let link = create(app, &mut tx, user, Purpose::Setup).await?;
    audit::record(
        &mut tx,
        Actor::anonymous(user, app.now()),
        Action::UserCreateLink,
        user,
        json!({ "purpose": "setup" }),
    )
    .await?;
    tx.commit().await?;
    Ok(Some(link.url))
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
    ApiError::new(StatusCode::GONE, "link_gone", "This link has been used, or has expired. Ask for a new one.")
}

async fn load(app: &App, secret: &str) -> Result<Link, ApiError> {
    let link = sql(
        "SELECT l.user_id, l.is_setup, u.email, u.email_verified, u.name, u.password_hash IS NOT NULL AS has_password,
                NOT l.is_setup AND (u.password_hash IS NOT NULL OR u.last_sign_in_at IS NOT NULL) AS is_reset
         FROM sign_in_links l JOIN users u ON u.id = l.user_id
         WHERE l.secret_hash = $1 AND l.expires_at > $2 AND u.disabled_at IS NULL",
    );
    link.bind(Secret::presented(secret).hash()).bind(app.now()).optional(&mut app.db.reader()).await?.ok_or_else(gone)
}

pub async fn inspect(app: App, Json(LinkSecret { secret }): Json<LinkSecret>) -> Result<Json<LinkInfo>, ApiError> {
    let Link { email, email_verified, name, has_password, is_setup, is_reset, .. } = load(&app, &secret).await?;
    Ok(Json(LinkInfo { email, email_verified, name, has_password, is_setup, is_reset }))
}

pub async fn spend(app: App, headers: HeaderMap, Json(given): Json<UseLink>) -> Result<SignedIn, ApiError> {
    let Link { user_id: user, is_setup, is_reset, email_verified, name: old_name, .. } =
        load(&app, &given.secret).await?;
    let filled = |field: Option<String>| field.filter(|text| !text.is_empty());
    let email = filled(given.email).as_deref().map(Email::parse).transpose()?;
    if email.is_some() && !is_setup {
        return Err(Invalid::new("email", "Only an admin can change an account's address.").into());
    }
    let hash = match filled(given.password) {
        Some(password) => Some(password::hash(&app, &password).await?),
        None => None,
    };

    let mut tx = app.db.begin().await?;
    let spend = sql("DELETE FROM sign_in_links WHERE secret_hash = $1").bind(Secret::presented(&given.secret).hash());
    if spend.run(&mut tx).await? == 0 {
        return Err(gone());
    }
    let actor = Actor::anonymous(user, app.now());
    if let Some(email) = email {
        users::set_email(&mut tx, user, &email).await?;
        audit::record(&mut tx, actor, Action::UserUpdate, user, json!({ "email": email.as_str() })).await?;
    }
    if let Some(name) = filled(given.name).filter(|name| name.trim() != old_name) {
        users::rename(&mut tx, user, &name).await?;
        audit::record(&mut tx, actor, Action::UserUpdate, user, json!({ "name": name })).await?;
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
    app.streams.recheck();
    signed_in.0.push(device);
    Ok(signed_in)
}
