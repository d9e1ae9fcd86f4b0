//! The rows of `users`.

use quizhall_api::tokens::DEFAULT_LIFETIME_IN_DAYS;
use quizhall_core::access::Role;
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::text::checked_name;
use quizhall_core::time::{DAY, Timestamp};
use quizhall_core::{Invalid, t};

use super::password::PasswordHash;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::language::Language;

/// Ends a `SELECT` from `users` with the first account. If that has been erased, the oldest admin stands in for it.
pub const FIRST: &str = "WHERE erased_at IS NULL
    AND (id = (SELECT MIN(id) FROM users) OR role = 'admin' AND disabled_since IS NULL) ORDER BY id LIMIT 1";

pub const FIRST_NAME: &str = "Owner";

pub struct NewUser<'a> {
    pub email: Option<&'a Email>,
    pub email_verified: bool,
    pub name: &'a str,
    pub role: Role,
    pub password: Option<PasswordHash>,
}

fn address_taken(email: &Email) -> impl FnOnce(DbError) -> ApiError {
    move |error| match error.is_duplicate() {
        true => ApiError::conflict("already_exists", t!("An account with the address {email} already exists.", email)),
        false => error.into(),
    }
}

pub async fn create(conn: &mut Conn, user: NewUser<'_>, now: Timestamp) -> Result<UserId, ApiError> {
    let (id,) = sql("INSERT INTO users (email, email_verified, name, role, password_hash, created_at, last_language)
         VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id")
    .bind(user.email)
    .bind(user.email_verified)
    .bind(checked_name(user.name)?)
    .bind(user.role)
    .bind(user.password)
    .bind(now)
    .bind(Language::current().tag())
    .one(conn)
    .await
    .map_err(|error| match user.email {
        Some(email) => address_taken(email)(error),
        None => error.into(),
    })?;
    Ok(id)
}

pub async fn rename(conn: &mut Conn, user: UserId, name: &str) -> Result<(), ApiError> {
    sql("UPDATE users SET name = $2 WHERE id = $1").bind(user).bind(checked_name(name)?).run(conn).await?;
    Ok(())
}

/// An admin has no token that never expires, so each of a new admin's gets the lifetime that a token has by default.
pub async fn set_role(conn: &mut Conn, user: UserId, role: Role, now: Timestamp) -> Result<(), DbError> {
    sql("UPDATE users SET role = $2 WHERE id = $1").bind(user).bind(role).run(conn).await?;
    if role == Role::Admin {
        let expire = sql(
            "UPDATE api_tokens SET expires_at = $2 WHERE user_id = $1 AND expires_at IS NULL AND revoked_at IS NULL",
        );
        expire.bind(user).bind(now + DAY * DEFAULT_LIFETIME_IN_DAYS).run(conn).await?;
    }
    Ok(())
}

/// Sets an address that an admin vouches for. A link that was sent to the old one ends.
pub async fn set_email(conn: &mut Conn, user: UserId, email: &Email) -> Result<(), ApiError> {
    let to_old_address =
        "DELETE FROM sign_in_links WHERE user_id IN (SELECT id FROM users WHERE id = $1 AND email <> $2)";
    sql(to_old_address).bind(user).bind(email).run(conn).await?;
    let update = sql("UPDATE users SET email = $2, email_verified = TRUE WHERE id = $1").bind(user).bind(email);
    update.run(conn).await.map(drop).map_err(address_taken(email))
}

/// Gives an empty database its admin.
pub async fn ensure_first(app: &App) -> Result<(), DbError> {
    if !sql("SELECT id FROM users LIMIT 1").column::<UserId>(&mut app.db.reader()).await?.is_empty() {
        return Ok(());
    }
    let mut tx = app.db.begin().await?;
    sql("INSERT INTO users (email, email_verified, name, role, created_at)
         VALUES ('owner@localhost', TRUE, $2, 'admin', $1) ON CONFLICT DO NOTHING")
    .bind(app.now())
    .bind(FIRST_NAME)
    .run(&mut tx)
    .await?;
    tx.commit().await
}

pub async fn named_or_first(app: &App, email: Option<&str>) -> Result<UserId, ApiError> {
    let query = sql("SELECT id, disabled_since IS NOT NULL, COALESCE(email, name) FROM users");
    let query = match email {
        Some(email) => query.with("WHERE email = $?", Email::parse(email)?),
        None => query.then(FIRST),
    };
    match query.optional::<(UserId, bool, String)>(&mut app.db.reader()).await? {
        Some((id, false, _)) => Ok(id),
        Some((_, true, account)) => {
            Err(ApiError::not_found(format!("The account {account} is disabled. Name another with --user.")))
        }
        None => Err(ApiError::not_found(format!("No account has the address {}.", email.unwrap_or_default()))),
    }
}

/// The id and the name of the teacher or admin with this verified address.
pub async fn teacher_with(conn: &mut Conn, email: &Email) -> Result<(UserId, String), ApiError> {
    let teacher = sql(
        "SELECT id, name FROM users WHERE email = $1 AND email_verified AND role <> 'student' AND disabled_since IS NULL",
    );
    Ok(teacher
        .bind(email)
        .optional(conn)
        .await?
        .ok_or_else(|| Invalid::new("email", t!("No teacher has the address {email}.", email)))?)
}
