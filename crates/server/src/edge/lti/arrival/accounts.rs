//! The account that a launch opens. An address opens none, and is only a reason to ask.

use http::StatusCode;
use quizhall_api::lms::LinkOffer;
use quizhall_core::access::Role;
use quizhall_core::id::{LtiPersonId, UserId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use serde::Deserialize;
use serde_json::json;

use super::browser::SignIn;
use super::contexts::{Tied, as_name};
use crate::db::{Conn, DbError, sql};
use crate::edge::lti::message::{Launch, LmsRole};
use crate::edge::lti::refusal::Refusal;
use crate::identity::accounts::users::{self, NewUser};
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::teaching::courses::graders;

#[derive(Deserialize)]
pub struct Account {
    pub id: UserId,
    pub role: Role,
    pub is_disabled: bool,
    made_account: bool,
    has_other_way_in: bool,
}

pub fn disabled() -> &'static str {
    t!("Your Quizhall account is disabled. An admin can enable it again.")
}

pub fn teaches(launch: &Launch) -> bool {
    matches!(launch.role, LmsRole::Instructor | LmsRole::Assistant)
}

pub async fn of(conn: &mut Conn, person: LtiPersonId) -> Result<Option<Account>, DbError> {
    let account = sql("SELECT u.id, u.role, u.disabled_since IS NOT NULL AS is_disabled, p.made_account,
             u.email IS NOT NULL OR EXISTS (SELECT 1 FROM sign_on_identities WHERE user_id = u.id)
                 OR EXISTS (SELECT 1 FROM lti_people other WHERE other.user_id = u.id AND other.id <> p.id) AS has_other_way_in
         FROM lti_people p JOIN users u ON u.id = p.user_id WHERE p.id = $1");
    account.bind(person).optional(conn).await
}

/// Holds the person and their account, so that no link ends between this look and the commit.
pub async fn lock(conn: &mut Conn, person: LtiPersonId) -> Result<Option<Account>, DbError> {
    sql("SELECT id FROM lti_people WHERE id = $1").bind(person).locking().run(conn).await?;
    of(conn, person).await
}

pub fn link_offer(account: Option<&Account>) -> LinkOffer {
    match account {
        None => LinkOffer::First,
        Some(Account { made_account: true, has_other_way_in: false, .. }) => LinkOffer::Replace,
        Some(_) => LinkOffer::None,
    }
}

/// Whether to ask the person before going on: they may have an account to link, or going on would end a sign-in that
/// took a password.
pub async fn is_worth_asking(
    conn: &mut Conn,
    launch: &Launch,
    (person, account): (LtiPersonId, Option<&Account>),
    browser: Option<&SignIn>,
) -> Result<bool, DbError> {
    let fully_signed_in = browser.filter(|sign_in| sign_in.is_full()).map(|sign_in| sign_in.user_id);
    if let Some(account) = account {
        return Ok(fully_signed_in.is_some_and(|user| user != account.id));
    }
    let may_have_one = sql("SELECT 1 FROM lti_people WHERE id = $1
         AND (was_linked OR EXISTS (SELECT 1 FROM users WHERE email = $2 AND disabled_since IS NULL))");
    Ok(teaches(launch)
        || fully_signed_in.is_some()
        || may_have_one.bind(person).bind(launch.email.as_ref()).exists(conn).await?)
}

/// An LMS may call a grader an assistant, and their account may be a student's all the same.
pub async fn is_grader(conn: &mut Conn, tied: Option<Tied>, user: UserId) -> Result<bool, DbError> {
    match tied {
        Some(tied) => graders::is_grader(conn, tied.course_id, user).await,
        None => Ok(false),
    }
}

pub fn refuse_if_unfit(launch: &Launch, account: &Account, is_grader: bool) -> Result<(), Refusal> {
    if account.is_disabled {
        return Err(Refusal::new("account_disabled", disabled()).with_status(StatusCode::FORBIDDEN));
    }
    if teaches(launch) && account.role == Role::Student && !account.made_account && !is_grader {
        let message =
            t!("You teach this course, but the Quizhall account that you linked is a student's. Ask an admin of \
                       Quizhall to make it a teacher's.");
        return Err(Refusal::new("student_account", message).with_status(StatusCode::FORBIDDEN));
    }
    Ok(())
}

/// Makes the account if there is none. One that a launch made becomes a teacher's when its person comes to teach.
pub async fn open(
    conn: &mut Conn,
    launch: &Launch,
    (person, account): (LtiPersonId, Option<&Account>),
    now: Timestamp,
) -> Result<UserId, ApiError> {
    let role = if teaches(launch) { Role::Teacher } else { Role::Student };
    let payload = json!({ "role": role, "by": "launch", "platformId": launch.platform.id });
    if let Some(account) = account {
        if account.made_account && account.role < role {
            users::set_role(conn, account.id, role, now).await?;
            audit::record(conn, Actor::anonymous(account.id, now), Action::UserUpdate, account.id, payload).await?;
        }
        return Ok(account.id);
    }
    let name = launch.name.as_deref().and_then(as_name);
    let name = name.as_deref().unwrap_or(if teaches(launch) { t!("Teacher") } else { t!("Student") });
    let user =
        users::create(conn, NewUser { email: None, email_verified: false, name, role, password: None }, now).await?;
    let link = sql("UPDATE lti_people SET user_id = $2, made_account = TRUE WHERE id = $1");
    link.bind(person).bind(user).run(conn).await?;
    audit::record(conn, Actor::anonymous(user, now), Action::UserCreate, user, payload).await?;
    Ok(user)
}
