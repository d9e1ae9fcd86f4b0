//! A launch that waits for its person to choose something. Only the browser that launched can find it.

use std::time::Duration;

use http::{HeaderMap, StatusCode};
use quizhall_api::lms::{Arrival, ArrivalStep};
use quizhall_core::id::{LtiPersonId, UserId};
use quizhall_core::t;
use quizhall_core::time::MINUTE;
use serde::Deserialize;

use super::{accounts, contexts};
use crate::db::{Conn, Storable, Stored, sql};
use crate::edge::lti::message::{Launch, Purpose};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Cookie, Json, Path};
use crate::platform::secret::Secret;

/// Until it has signed someone in, it is as good as a password to whoever sits down at that browser.
const BEFORE_SIGN_IN: Duration = MINUTE.saturating_mul(15);

impl Storable for Launch {}

#[derive(Deserialize)]
pub struct Pending {
    pub id: i64,
    pub person_id: LtiPersonId,
    pub user_id: Option<UserId>,
    launch: Stored<Launch>,
    step: ArrivalStep,
    pub is_answered: bool,
}

impl Pending {
    pub fn launch(&self) -> &Launch {
        &self.launch.0
    }
}

pub fn gone() -> ApiError {
    let message =
        t!("This visit from your LMS has ended, or began in another browser. Go back to your LMS, and click again.");
    ApiError::new(StatusCode::GONE, "arrival_gone", message)
}

pub fn page(id: i64) -> String {
    format!("/lms/{id}")
}

/// Gives its id, and the cookie for the browser. Each new launch changes the secret, so that one which was copied from
/// a shared computer earlier is of no use.
pub async fn begin(
    app: &App,
    conn: &mut Conn,
    headers: &HeaderMap,
    person: LtiPersonId,
    launch: &Launch,
) -> Result<(i64, String), ApiError> {
    let secret = Secret::generate("")?;
    if let Some(earlier) = Cookie::ARRIVAL.secret(&app.settings, headers) {
        let carry_over = sql("UPDATE lti_arrivals SET secret_hash = $2 WHERE secret_hash = $1");
        carry_over.bind(earlier.hash()).bind(secret.hash()).run(conn).await?;
    }
    let (id,) = sql("INSERT INTO lti_arrivals (secret_hash, person_id, launch, step, expires_at)
         VALUES ($1, $2, $3, 'account', $4) RETURNING id")
    .bind(secret.hash())
    .bind(person)
    .bind(Stored(launch.clone()))
    .bind(app.now() + BEFORE_SIGN_IN)
    .one(conn)
    .await?;
    Ok((id, Cookie::ARRIVAL.set(&app.settings, &secret.reveal())))
}

/// Moves it to a step that is taken with a sign-in. The teacher may have an exam to make first, so it lasts longer.
pub async fn move_on(app: &App, conn: &mut Conn, id: i64, user: UserId, step: ArrivalStep) -> Result<(), ApiError> {
    sql("UPDATE lti_arrivals SET step = $2, expires_at = CASE WHEN user_id IS NULL THEN $4 ELSE expires_at END, user_id = $3
         WHERE id = $1")
    .bind(id)
    .bind(step.as_str())
    .bind(user)
    .bind(app.now() + Cookie::ARRIVAL.lifetime)
    .run(conn)
    .await?;
    Ok(())
}

pub async fn mark_answered(conn: &mut Conn, id: i64) -> Result<(), ApiError> {
    sql("UPDATE lti_arrivals SET is_answered = TRUE WHERE id = $1").bind(id).run(conn).await?;
    Ok(())
}

pub async fn end(conn: &mut Conn, id: i64) -> Result<(), ApiError> {
    match sql("DELETE FROM lti_arrivals WHERE id = $1").bind(id).run(conn).await? {
        0 => Err(gone()),
        _ => Ok(()),
    }
}

pub async fn load(app: &App, conn: &mut Conn, headers: &HeaderMap, id: i64) -> Result<Pending, ApiError> {
    let secret = Cookie::ARRIVAL.secret(&app.settings, headers).ok_or_else(gone)?;
    let row = sql("SELECT id, person_id, user_id, launch, step, is_answered FROM lti_arrivals
         WHERE id = $1 AND secret_hash = $2 AND expires_at > $3");
    row.bind(id).bind(secret.hash()).bind(app.now()).optional(conn).await?.ok_or_else(gone)
}

/// One that has not signed anyone in.
pub async fn load_unsigned(app: &App, conn: &mut Conn, headers: &HeaderMap, id: i64) -> Result<Pending, ApiError> {
    Some(load(app, conn, headers, id).await?).filter(|pending| pending.step == ArrivalStep::Account).ok_or_else(gone)
}

/// One that has signed the caller in, and is at this step.
pub async fn load_own(
    app: &App,
    conn: &mut Conn,
    (caller, headers): (&Caller, &HeaderMap),
    id: i64,
    step: ArrivalStep,
) -> Result<Pending, ApiError> {
    let pending = Some(load(app, conn, headers, id).await?).filter(|pending| pending.step == step).ok_or_else(gone)?;
    if pending.user_id != Some(caller.user) {
        let message =
            t!("This browser is signed in to another account than the one that your LMS opened. Go back to your \
                       LMS, and click again.");
        return Err(ApiError::conflict("other_account", message));
    }
    Ok(pending)
}

pub async fn show(app: App, headers: HeaderMap, Path(ById { id }): Path<ById<i64>>) -> Result<Json<Arrival>, ApiError> {
    let mut conn = app.db.reader();
    let pending = load(&app, &mut conn, &headers, id).await?;
    let launch = pending.launch();
    let tie = contexts::find(&mut conn, launch).await?.filter(|_| pending.step == ArrivalStep::Pick);
    let account = accounts::of(&mut conn, pending.person_id).await?;
    Ok(Json(Arrival {
        step: pending.step,
        platform_name: launch.platform.name.clone(),
        name: launch.name.clone(),
        email: launch.email.as_ref().map(|email| email.as_str().to_owned()),
        link_offer: accounts::link_offer(account.as_ref()),
        course_title: contexts::title(launch),
        classroom_id: tie.map(|tie| tie.classroom_id),
        accepts_many: matches!(&launch.purpose, Purpose::DeepLinking(settings) if settings.accepts_many),
    }))
}
