//! Which account belongs to the person whom the provider names.

use quizhall_core::access::Role;
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::time::Timestamp;
use serde::Deserialize;
use serde_json::json;

use super::Failure;
use crate::accounts::password;
use crate::accounts::users::{self, NewUser};
use crate::audit::{self, Action, Actor};
use crate::db::{Conn, DbError, sql};

pub struct Person {
    pub issuer: String,
    pub subject: String,
    pub email: Option<Email>,
    pub email_verified: bool,
    pub name: Option<String>,
}

#[derive(Deserialize)]
struct Account {
    id: UserId,
    email: Email,
    email_verified: bool,
    is_disabled: bool,
    /// This provider knows the account's owner already.
    has_subject: bool,
}

const ACCOUNTS: &str = "SELECT u.id, u.email, u.email_verified, u.disabled_at IS NOT NULL AS is_disabled,
           i.subject IS NOT NULL AS has_subject
    FROM users u LEFT JOIN sign_on_identities i ON i.user_id = u.id AND i.issuer = $1";

pub async fn account_of(conn: &mut Conn, person: &Person, now: Timestamp) -> Result<UserId, Failure> {
    let returning = sql(ACCOUNTS).bind(&person.issuer).with("WHERE i.subject = $?", &person.subject);
    if let Some(account) = returning.optional::<Account>(conn).await? {
        if person.email_verified && person.email.as_ref() == Some(&account.email) && !account.email_verified {
            pass_to_verified(conn, account.id, now).await?;
            link(conn, person, account.id).await?;
        }
        return if account.is_disabled { Err(Failure::DISABLED) } else { Ok(account.id) };
    }

    let email = person.email.as_ref().ok_or(Failure::NO_EMAIL)?;
    let user =
        match sql(ACCOUNTS).bind(&person.issuer).with("WHERE u.email = $?", email).optional::<Account>(conn).await? {
            None => create_student(conn, person, email, now).await?,
            Some(_) if !person.email_verified => return Err(Failure::ADDRESS_TAKEN),
            Some(Account { is_disabled: true, .. }) => return Err(Failure::DISABLED),
            // The provider has given the address of someone who left to someone new.
            Some(Account { email_verified: true, has_subject: true, .. }) => return Err(Failure::ADDRESS_TAKEN),
            Some(Account { email_verified: true, id, .. }) => id,
            Some(Account { email_verified: false, id, .. }) => pass_to_verified(conn, id, now).await.map(|()| id)?,
        };
    link(conn, person, user).await?;
    Ok(user)
}

async fn link(conn: &mut Conn, person: &Person, user: UserId) -> Result<(), DbError> {
    let insert = sql("INSERT INTO sign_on_identities (issuer, subject, user_id) VALUES ($1, $2, $3)");
    insert.bind(&person.issuer).bind(&person.subject).bind(user).run(conn).await.map(drop)
}

async fn create_student(conn: &mut Conn, person: &Person, email: &Email, now: Timestamp) -> Result<UserId, Failure> {
    let name = [person.name.as_deref(), Some(email.user())]
        .into_iter()
        .flatten()
        .find(|name| users::checked_name(name).is_ok());
    let student = NewUser {
        email,
        email_verified: person.email_verified,
        name: name.unwrap_or("Student"),
        role: Role::Student,
        password: None,
    };
    let user = users::create(conn, student, now).await?;
    let payload = json!({ "email": email.as_str(), "role": Role::Student, "by": "single_sign_on" });
    audit::record(conn, Actor::anonymous(user, now), Action::UserCreate, user, payload).await?;
    Ok(user)
}

/// Whoever made the account may only have claimed its address, so every way in that they left ends.
async fn pass_to_verified(conn: &mut Conn, user: UserId, now: Timestamp) -> Result<(), DbError> {
    sql("UPDATE users SET email_verified = TRUE WHERE id = $1").bind(user).run(conn).await?;
    password::set(conn, user, None, None).await?;
    sql("DELETE FROM sign_on_identities WHERE user_id = $1").bind(user).run(conn).await?;
    for table in ["api_tokens", "oauth_grants"] {
        sql(format!("UPDATE {table} SET revoked_at = $2 WHERE user_id = $1 AND revoked_at IS NULL"))
            .bind(user)
            .bind(now)
            .run(conn)
            .await?;
    }
    audit::record(conn, Actor::anonymous(user, now), Action::UserPassToVerified, user, json!({})).await
}
