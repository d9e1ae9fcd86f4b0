//! Passwords, as Argon2id hashes.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};
use quizhall_api::accounts::MIN_PASSWORD_CHARS;
use quizhall_core::id::{SessionId, UserId};
use quizhall_core::{Invalid, t};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::sessions;
use crate::db::{Bind, Conn, DbError, Turns, Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::work;

const MAX_PASSWORD_CHARS: usize = 1024;

#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct PasswordHash(String);

impl Bind for PasswordHash {
    const NULL: Value = String::NULL;

    fn value(&self) -> Value {
        self.0.value()
    }
}

/// Each hash takes 19 MiB and a core, so only a few run at once. A school may use them all, since others then wait
/// only for the hashes that are running.
struct Hashers(Turns);

impl Default for Hashers {
    fn default() -> Self {
        Self(Turns::new(work::cores(), work::cores()))
    }
}

async fn in_turn<T: Send + 'static>(
    app: &App,
    password: &str,
    hash: impl FnOnce(&[u8]) -> T + Send + 'static,
) -> Result<T, ApiError> {
    // Keyboards spell an accented letter in more than one way.
    let password: String = password.chars().take(MAX_PASSWORD_CHARS + 1).nfkc().collect();
    work::promptly(&app.state::<Hashers>().0, move || hash(password.as_bytes())).await
}

pub async fn hash(app: &App, password: &str) -> Result<PasswordHash, ApiError> {
    if !(MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&password.chars().count()) {
        return Err(Invalid::new(
            "password",
            t!("A password has {min} to {max} characters.", min = MIN_PASSWORD_CHARS, max = MAX_PASSWORD_CHARS),
        )
        .into());
    }
    let hash =
        in_turn(app, password, |password| Argon2::default().hash_password(password).map(|hash| hash.to_string()))
            .await?;
    hash.map(PasswordHash).map_err(ApiError::internal)
}

/// Takes as long without a hash as with one, so that the time does not tell which accounts exist.
pub async fn verify(app: &App, password: &str, stored: Option<PasswordHash>) -> Result<bool, ApiError> {
    in_turn(app, password, move |password| match stored.and_then(|stored| phc::PasswordHash::new(&stored.0).ok()) {
        Some(stored) => Argon2::default().verify_password(password, &stored).is_ok(),
        None => {
            let _ = std::hint::black_box(Argon2::default().hash_password(password));
            false
        }
    })
    .await
}

/// Whoever knew the old password loses every sign-in that it gave them.
pub async fn set(
    conn: &mut Conn,
    user: UserId,
    hash: Option<PasswordHash>,
    keep: Option<SessionId>,
) -> Result<(), DbError> {
    sql("UPDATE users SET password_hash = $2 WHERE id = $1").bind(user).bind(hash).run(conn).await?;
    sessions::end_all(conn, user, keep).await
}
