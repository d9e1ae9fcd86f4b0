//! Letting students work after their time: by reopening an attempt, or by beginning one for them.

use quizhall_api::attempts::{Admission, Reopening};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::State;
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::time::{MINUTE, Timestamp};
use quizhall_core::{Invalid, t};
use serde_json::json;

use crate::db::{Conn, DbError, Stored, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::chance::random_number;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::teaching::exam::store::Editing;
use crate::teaching::exam::{access, dealt, papers, printed, rows, stripping};

const MAX_MINUTES: u32 = 7 * 24 * 60;

/// The end of so many minutes, if they may still be given.
fn granted(Editing { change, evaluation, .. }: &Editing, minutes: u32) -> Result<Timestamp, ApiError> {
    if !(1..=MAX_MINUTES).contains(&minutes) {
        return Err(Invalid::new("minutes", t!("Give from a minute to a week.")).into());
    }
    if evaluation.state == State::Released {
        return Err(ApiError::conflict(
            "illegal_transition",
            t!("The results are released, so no attempt can begin or be reopened."),
        ));
    }
    Ok(evaluation.paused_at.unwrap_or(change.now) + MINUTE * minutes)
}

async fn reopen(conn: &mut Conn, attempts: &[AttemptId], until: Timestamp, from_anywhere: bool) -> Result<(), DbError> {
    let ended_links = sql(
        "DELETE FROM phone_links WHERE attempt_id IN (SELECT id FROM attempts WHERE id IN ($1) AND ended_at IS NOT NULL)",
    );
    ended_links.bind(Value::ids(attempts.iter().copied())).run(conn).await?;
    let update = sql("UPDATE attempts SET ended_at = NULL, timed_out = FALSE, saves_until = NULL, has_unsent = NULL, from_anywhere = $3,
         reopened_until = CASE WHEN ended_at IS NULL AND reopened_until > $2 THEN reopened_until ELSE $2 END WHERE id IN ($1)");
    update.bind(Value::ids(attempts.iter().copied())).bind(until).bind(from_anywhere).run(conn).await.map(drop)
}

pub async fn one(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
    Json(Reopening { minutes, from_anywhere }): Json<Reopening>,
) -> Result<Done, ApiError> {
    let (mut editing, attempt) = access::lock(&app, &caller, id, StaffRole::Assistant).await?;
    let until = granted(&editing, minutes)?;
    stripping::refuse_if_stripped(&mut editing.change, id).await?;
    printed::refuse_reopening(&mut editing.change, id).await?;
    let later = sql("SELECT 1 FROM attempts WHERE evaluation_id = $1 AND student_id = $2 AND id > $3");
    if later.bind(attempt.evaluation_id).bind(attempt.student_id).bind(id).exists(&mut editing.change).await? {
        return Err(ApiError::conflict("not_the_latest", t!("Only a student's latest attempt can be reopened.")));
    }
    reopen(&mut editing.change, &[id], until, from_anywhere).await?;
    editing
        .commit(
            &app,
            Action::EvaluationReopen,
            json!({ "attemptId": id, "minutes": minutes, "fromAnywhere": from_anywhere }),
        )
        .await?;
    Ok(Done)
}

/// For an outage that lasted past the deadline, and left a whole room's answers in their browsers.
pub async fn all_timed_out(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(Reopening { minutes, from_anywhere }): Json<Reopening>,
) -> Result<Done, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let until = granted(&editing, minutes)?;
    let latest = rows::latest_attempts(&mut editing.change, &editing.evaluation).await?.into_values();
    let timed_out: Vec<AttemptId> = latest
        .filter(|attempt| attempt.timed_out && attempt.holder.is_some() && attempt.stripped_at.is_none())
        .map(|attempt| attempt.id)
        .collect();
    if timed_out.is_empty() {
        return Err(ApiError::conflict("none_timed_out", t!("Nobody's time has run out.")));
    }
    reopen(&mut editing.change, &timed_out, until, from_anywhere).await?;
    editing
        .commit(
            &app,
            Action::EvaluationReopen,
            json!({ "count": timed_out.len(), "minutes": minutes, "fromAnywhere": from_anywhere }),
        )
        .await?;
    Ok(Done)
}

/// The attempt is as a reopened one: its clock runs from now, and the release waits for it.
pub async fn admit(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(Admission { student_id, minutes, from_anywhere }): Json<Admission>,
) -> Result<Done, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let until = granted(&editing, minutes)?;
    let Editing { change, evaluation, .. } = &mut editing;
    let seat = rows::seats(change, evaluation, Some(&[student_id])).await?.pop();
    let seat = seat.filter(|seat| !seat.removed).ok_or_else(|| missing(Sought::Student))?;
    if seat.state(evaluation, change.now) != State::Closed {
        let message = t!("It is not closed for that student. Extend their time, or change their sitting.");
        return Err(ApiError::conflict("illegal_transition", message));
    }
    if !rows::attempts_by(change, evaluation, student_id).await?.is_empty() {
        return Err(ApiError::conflict("has_begun", t!("That student has an attempt already. Reopen it instead.")));
    }
    let insert = sql(
        "INSERT INTO attempts (evaluation_id, student_id, number, pile_order, started_at, seen_at, paused_before_ms, reopened_until,
                               from_anywhere) VALUES ($1, $2, 1, $3, $4, $4, $5, $6, $7) RETURNING id",
    );
    let insert = insert.bind(id).bind(student_id).bind(random_number()?.cast_signed()).bind(change.now);
    let (attempt,) = insert.bind(evaluation.paused_ms).bind(until).bind(from_anywhere).one(change).await?;
    let dealt = papers::of(&app, evaluation).await?.deal(evaluation.settings(), &mut *app.shuffler()?);
    dealt::store(change, vec![(attempt, &Stored(dealt))]).await?;
    editing
        .commit(
            &app,
            Action::EvaluationReopen,
            json!({ "studentId": student_id, "minutes": minutes, "fromAnywhere": from_anywhere }),
        )
        .await?;
    Ok(Done)
}
