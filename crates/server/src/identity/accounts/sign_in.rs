//! Signing in with a password.

use std::net::IpAddr;

use http::{HeaderMap, StatusCode};
use quizhall_api::accounts::{SignIn, Site};
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::t;
use quizhall_core::time::MINUTE;

use super::password::{self, PasswordHash};
use super::sessions::{self, SignedIn};
use super::throttle::{self, Allowance};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::{Cookie, Json, Peer};
use crate::platform::secret::Secret;

pub async fn site(app: App) -> Json<Site> {
    let settings = &app.settings;
    Json(Site {
        public_url: settings.url(""),
        mcp_url: settings.url(quizhall_mcp::study::PATH),
        teaching_mcp_url: settings.url(quizhall_mcp::teaching::PATH),
        help_assistant: settings.help.is_some(),
        single_sign_on: settings.sign_on.is_some(),
        sends_email: settings.mail.is_some(),
    })
}

fn wrong_credentials() -> ApiError {
    ApiError::new(
        StatusCode::UNAUTHORIZED,
        "wrong_credentials",
        t!("That address and password do not match an account."),
    )
}

/// Every allowance is one account's, so a class behind one address never shares one. A browser that has signed in
/// before has its own, which no guesser can use up; nor can a guesser at one address use up the account's.
fn allowances(email: &Email, known_device: Option<i64>, address: Option<IpAddr>) -> Vec<Allowance> {
    match known_device {
        Some(device) => vec![Allowance::new(&format!("device {device}"), 10, MINUTE)],
        None => vec![
            Allowance::new(&format!("address {:?} {email}", address), 10, MINUTE),
            Allowance::of_guesses(email.as_str()),
        ],
    }
}

pub async fn with_password(
    app: App,
    peer: Peer,
    headers: HeaderMap,
    Json(given): Json<SignIn>,
) -> Result<SignedIn, ApiError> {
    let email = Email::parse(&given.email).map_err(|_| wrong_credentials())?;
    let found: Option<(UserId, Option<PasswordHash>, Option<i64>)> =
        sql("SELECT u.id, u.password_hash, d.id FROM users u LEFT JOIN known_devices d ON d.user_id = u.id AND d.secret_hash = $2
             WHERE u.email = $1")
        .bind(&email)
        .bind(Cookie::DEVICE.secret(&app.settings, &headers).map(|secret| secret.hash()))
        .optional(&mut app.db.reader())
        .await?;
    let (user, hash, known_device) =
        found.map_or((None, None, None), |(user, hash, device)| (Some(user), hash, device));

    let allowances = allowances(&email, known_device, peer.subscriber());
    throttle::take(&app, &allowances).await?;
    let is_right = password::verify(&app, &given.password, hash.clone()).await?;
    let user = user.filter(|_| is_right).ok_or_else(wrong_credentials)?;

    let mut tx = app.db.begin().await?;
    // The password may have been changed while it was being checked.
    let hold = sql("SELECT disabled_since IS NOT NULL FROM users WHERE id = $1 AND password_hash = $2").locking();
    let (is_disabled,) = hold.bind(user).bind(hash).optional(&mut tx).await?.ok_or_else(wrong_credentials)?;
    // Only someone who knows the password learns this.
    if is_disabled {
        let message = t!("Your account is disabled. An admin can enable it again.");
        return Err(ApiError::new(StatusCode::UNAUTHORIZED, "account_disabled", message));
    }
    throttle::give_back(&mut tx, &allowances).await?;
    let device = remember_device(&app, &mut tx, &headers, user).await?;
    let mut signed_in = sessions::start(&app, tx, user, "password").await?;
    signed_in.0.push(device);
    Ok(signed_in)
}

/// Gives the cookie by which this browser will be known. Accounts that share a computer share it.
pub async fn remember_device(
    app: &App,
    conn: &mut Conn,
    headers: &HeaderMap,
    user: UserId,
) -> Result<String, ApiError> {
    let secret = Cookie::DEVICE.secret(&app.settings, headers).map_or_else(|| Secret::generate(""), Ok)?;
    sql("INSERT INTO known_devices (user_id, secret_hash, expires_at) VALUES ($1, $2, $3)
         ON CONFLICT (user_id, secret_hash) DO UPDATE SET expires_at = excluded.expires_at")
    .bind(user)
    .bind(secret.hash())
    .bind(app.now() + Cookie::DEVICE.lifetime)
    .run(conn)
    .await?;
    Ok(Cookie::DEVICE.set(&app.settings, &secret.reveal()))
}
