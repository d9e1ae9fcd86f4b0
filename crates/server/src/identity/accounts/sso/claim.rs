//! Which account belongs to the person whom the provider names.

use futures_util::future::BoxFuture;
use quizhall_core::access::Role;
use quizhall_core::email::Email;
use quizhall_core::id::UserId;
use quizhall_core::sign_on::{Address, Newcomer, Policy};
use quizhall_core::t;
use quizhall_core::text::checked_name;
use quizhall_core::time::Timestamp;
use serde::Deserialize;
use serde_json::json;

use super::Failure;
use super::provider::Person;
use crate::db::{Conn, DbError, sql};
use crate::identity::accounts::evict;
use crate::identity::accounts::users::{self, NewUser};
use crate::platform::app::{App, State};
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::settings::Settings;

type Doing<'a> = BoxFuture<'a, Result<(), ApiError>>;

/// What the rosters, which stand above this layer, do with an invitation's secret.
pub struct Invitations {
    pub check: for<'a> fn(&'a mut Conn, &'a str, Timestamp) -> Doing<'a>,
    pub spend: for<'a> fn(&'a mut Conn, &'a str, Actor) -> Doing<'a>,
}

impl State for Invitations {
    fn new(_: &Settings) -> Self {
        Self {
            check: |_, _, _| Box::pin(async { Err(missing(Sought::Invitation)) }),
            spend: |_, _, _| Box::pin(async { Err(missing(Sought::Invitation)) }),
        }
    }
}

pub struct Found {
    pub user: UserId,
    /// The account is new, and has spent its invitation.
    pub has_joined: bool,
}

#[derive(Deserialize)]
struct Account {
    id: UserId,
    email_verified: bool,
    is_disabled: bool,
    /// This provider knows the account's owner already.
    has_subject: bool,
}

const ACCOUNTS: &str = "SELECT u.id, u.email_verified, u.disabled_since IS NOT NULL AS is_disabled,
           i.subject IS NOT NULL AS has_subject
    FROM users u LEFT JOIN sign_on_identities i ON i.user_id = u.id AND i.issuer = $1";

pub async fn account_of(
    app: &App,
    conn: &mut Conn,
    policy: &Policy,
    person: &Person,
    invitation: Option<&str>,
) -> Result<Found, Failure> {
    let now = app.now();
    if let Some(user) = returning(conn, person, now).await? {
        return Ok(Found { user, has_joined: false });
    }
    if let Some(user) = by_address(conn, person, now).await? {
        return Ok(Found { user, has_joined: false });
    }
    let address = admitted(conn, policy, person, invitation.is_some()).await?;
    let user = create_student(conn, person, address, now).await?;
    // Spent in this transaction, one invitation makes one account.
    if let Some(secret) = invitation {
        (app.state::<Invitations>().spend)(conn, secret, Actor::anonymous(user, now)).await?;
    }
    Ok(Found { user, has_joined: invitation.is_some() })
}

async fn returning(conn: &mut Conn, person: &Person, now: Timestamp) -> Result<Option<UserId>, Failure> {
    // Holding the account keeps it from changing hands between this look and the sign-in.
    sql("UPDATE users SET role = role
         WHERE id IN (SELECT user_id FROM sign_on_identities WHERE issuer = $1 AND subject = $2)")
    .bind(&person.issuer)
    .bind(&person.subject)
    .run(conn)
    .await?;
    let known = sql(ACCOUNTS).bind(&person.issuer).with("WHERE i.subject = $?", &person.subject);
    match known.optional::<Account>(conn).await? {
        None => Ok(None),
        Some(Account { is_disabled: true, .. }) => Err(Failure::DISABLED),
        Some(Account { id, .. }) if verify(conn, person, Actor::anonymous(id, now)).await? => {
            link(conn, person, id, Linked::ByAddress).await?;
            Ok(Some(id))
        }
        Some(Account { id, .. }) => {
            let update = sql("UPDATE sign_on_identities SET email = $3 WHERE issuer = $1 AND subject = $2");
            update.bind(&person.issuer).bind(&person.subject).bind(shown_address(person)).run(conn).await?;
            Ok(Some(id))
        }
    }
}

/// If the actor's account is unverified and the provider vouches for its address, it passes to this person. That ends
/// every way into it, and so the caller must link them again.
pub async fn verify(conn: &mut Conn, person: &Person, actor: Actor) -> Result<bool, DbError> {
    let unverified = sql("SELECT email FROM users WHERE id = $1 AND email IS NOT NULL AND NOT email_verified");
    let own: Option<Email> = unverified.bind(actor.user).column(conn).await?.pop();
    let is_vouched =
        person.addresses.iter().any(|address| address.is_verified() && Some(&address.email) == own.as_ref());
    if is_vouched {
        evict::pass_to_verified(conn, actor.user, actor).await?;
    }
    Ok(is_vouched)
}

async fn by_address(conn: &mut Conn, person: &Person, now: Timestamp) -> Result<Option<UserId>, Failure> {
    for address in person.addresses.iter().filter(|address| address.is_verified()) {
        sql("UPDATE users SET role = role WHERE email = $1").bind(&address.email).run(conn).await?;
        let holder = sql(ACCOUNTS).bind(&person.issuer).with("WHERE u.email = $?", &address.email);
        match holder.optional::<Account>(conn).await? {
            None => {}
            Some(Account { is_disabled: true, .. }) => return Err(Failure::DISABLED),
            // The provider has given the address of someone who left to someone new.
            Some(Account { email_verified: true, has_subject: true, .. }) => return Err(Failure::ADDRESS_TAKEN),
            Some(Account { id, .. }) => {
                let actor = Actor::anonymous(id, now);
                verify(conn, person, actor).await?;
                link(conn, person, id, Linked::ByAddress).await?;
                audit::record(conn, actor, Action::UserAttachSignOn, id, json!({ "issuer": person.issuer })).await?;
                return Ok(Some(id));
            }
        }
    }
    Ok(None)
}

/// The address for a new account: one that a roster waits for, or else the best.
async fn admitted<'a>(
    conn: &mut Conn,
    policy: &Policy,
    person: &'a Person,
    is_invited: bool,
) -> Result<&'a Address, Failure> {
    let best = person.addresses.first().ok_or(Failure::NO_EMAIL)?;
    for address in person.addresses.iter().filter(|address| address.is_verified()) {
        let waiting = sql("SELECT 1 FROM students WHERE email = $1 AND user_id IS NULL AND NOT removed");
        let is_on_roster = waiting.bind(&address.email).exists(conn).await?;
        if is_on_roster && policy.admits(address, Newcomer { is_on_roster, is_invited }).is_ok() {
            return Ok(address);
        }
    }
    // This comes before the look at the accounts, so that a stranger does not learn which addresses have one.
    policy.admits(best, Newcomer { is_on_roster: false, is_invited })?;
    match sql("SELECT 1 FROM users WHERE email = $1").bind(&best.email).exists(conn).await? {
        true => Err(Failure::ADDRESS_TAKEN),
        false => Ok(best),
    }
}

#[derive(PartialEq)]
pub enum Linked {
    ByAddress,
    InSettings,
}

fn shown_address(person: &Person) -> Option<&Email> {
    person.addresses.first().map(|address| &address.email)
}

pub async fn link(conn: &mut Conn, person: &Person, user: UserId, how: Linked) -> Result<(), DbError> {
    sql("INSERT INTO sign_on_identities (issuer, subject, user_id, email, is_self_linked) VALUES ($1, $2, $3, $4, $5)")
        .bind(&person.issuer)
        .bind(&person.subject)
        .bind(user)
        .bind(shown_address(person))
        .bind(how == Linked::InSettings)
        .run(conn)
        .await
        .map(drop)
}

async fn create_student(
    conn: &mut Conn,
    person: &Person,
    address: &Address,
    now: Timestamp,
) -> Result<UserId, Failure> {
    let name = person.name.as_deref().or(Some(address.email.user()).filter(|name| checked_name(name).is_ok()));
    let student = NewUser {
        email: Some(&address.email),
        email_verified: address.is_verified(),
        name: name.unwrap_or(t!("Student")),
        role: Role::Student,
        password: None,
    };
    let user = users::create(conn, student, now).await?;
    link(conn, person, user, Linked::ByAddress).await?;
    let payload = json!({ "role": Role::Student, "by": "single_sign_on" });
    audit::record(conn, Actor::anonymous(user, now), Action::UserCreate, user, payload).await?;
    Ok(user)
}
