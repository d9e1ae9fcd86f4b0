use quizhall_api::evaluations::{Evaluation, ExpectedMove, Extension};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{GRACE, Mode, Move, Paper, Settings, State};
use quizhall_core::id::{EvaluationId, StudentId};
use quizhall_core::points::Points;
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use serde_json::json;

use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};
use crate::teaching::exam::sittings::exceptions;
use crate::teaching::exam::store::Editing;
use crate::teaching::exam::{arrivals, items, rows};

const MAX_EXTENSION_S: i64 = 30 * 24 * 60 * 60;

fn illegal(message: impl Into<String>) -> ApiError {
    ApiError::conflict("illegal_transition", message)
}

/// Says the state, and then `refusal`.
fn illegal_in(state: State, refusal: &str) -> ApiError {
    let state = match state {
        State::Draft => t!("The evaluation is a draft."),
        State::Scheduled => t!("The evaluation is scheduled."),
        State::Running => t!("The evaluation is running."),
        State::Paused => t!("The evaluation is paused."),
        State::Closed => t!("The evaluation is closed."),
        State::Released => t!("The evaluation is released."),
    };
    illegal(format!("{state} {refusal}"))
}

pub fn cannot(state: State, step: Move) -> ApiError {
    let refusal = match step {
        Move::Start => t!("It cannot start now."),
        Move::Unstart => t!("It cannot become a draft now."),
        Move::Pause => t!("It cannot be paused now."),
        Move::Resume => t!("It cannot resume now."),
        Move::Close => t!("It cannot be closed now."),
        Move::Release => t!("Its results cannot be released now."),
        Move::Unrelease => t!("It has no release to withdraw."),
    };
    illegal_in(state, refusal)
}

pub fn check_ready(paper: &Paper) -> Result<(), ApiError> {
    if paper.maximum() > Points::ZERO {
        return Ok(());
    }
    Err(ApiError::conflict("no_items", t!("It needs at least one item that has points and is no bonus.")))
}

async fn leave_draft(Editing { change, evaluation, .. }: &mut Editing) -> Result<(), ApiError> {
    let Some(classroom) = evaluation.classroom_id else {
        return Err(illegal(t!("A template does not run. Copy it to a classroom.")));
    };
    let shelved = sql(
        "SELECT 1 FROM classrooms c JOIN courses k ON k.id = c.course_id WHERE c.id = $1 AND (c.archived OR k.archived)",
    );
    if evaluation.archived || shelved.bind(classroom).exists(change).await? {
        return Err(illegal(t!("It is archived, or its classroom or course is.")));
    }
    if evaluation.settings().closes_at.is_some_and(|closes| closes <= change.now) {
        return Err(Invalid::new("closesAt", t!("Its closing time has passed. Set another, or none.")).into());
    }
    check_ready(&items::freeze(change, evaluation).await?)
}

async fn postpone_reopened(
    conn: &mut Conn,
    evaluation: EvaluationId,
    student: Option<StudentId>,
    by_ms: i64,
) -> Result<(), DbError> {
    let update = sql(
        "UPDATE attempts SET reopened_until = reopened_until + $2 WHERE evaluation_id = $1 AND reopened_until IS NOT NULL",
    );
    update.bind(evaluation).bind(by_ms).with_some("AND student_id = $?", student).run(conn).await.map(drop)
}

pub(super) async fn end_pause(Editing { change, evaluation, .. }: &mut Editing) -> Result<(), DbError> {
    let Some(paused_at) = evaluation.paused_at.take() else { return Ok(()) };
    let now = change.now;
    postpone_reopened(change, evaluation.id, None, (now.0 - paused_at.0).max(0)).await?;
    exceptions::count_pause(change, evaluation, paused_at, now).await
}

/// An answer that was being sent as the teacher closed gets the same grace as at a deadline. Gives how many it ended.
async fn end_every_attempt(Editing { change, evaluation, .. }: &mut Editing) -> Result<u64, DbError> {
    let end = sql(
        "UPDATE attempts SET ended_at = $2, saves_until = $3 WHERE evaluation_id = $1 AND student_id IS NOT NULL AND ended_at IS NULL",
    );
    let now = change.now;
    let ended = end.bind(evaluation.id).bind(now).bind(now + GRACE).run(change).await?;
    exceptions::close_opened(change, evaluation, now).await?;
    Ok(ended)
}

/// It forgets its pauses and extensions, and gets back its planned opening if that still lies ahead.
async fn return_to_draft(Editing { change, evaluation, .. }: &mut Editing) -> Result<(), ApiError> {
    if evaluation.has_begun(change).await? {
        return Err(ApiError::conflict("has_begun", t!("A student has begun, so it cannot become a draft again.")));
    }
    let now = change.now;
    sql("DELETE FROM extensions WHERE evaluation_id = $1").bind(evaluation.id).run(change).await?;
    exceptions::reset(change, evaluation, now).await?;
    let Settings { opens_at, closes_at, .. } = &mut evaluation.settings.0;
    let may_open = |&opens: &Timestamp| opens > change.now && closes_at.is_none_or(|closes| opens < closes);
    *opens_at = evaluation.planned_opening.take().or(*opens_at).filter(may_open);
    Ok(())
}

/// A page that has stood open may offer what a button no longer does.
fn check_expected(ExpectedMove { from, to }: ExpectedMove, before: State, after: State) -> Result<(), ApiError> {
    let message = match (from.unwrap_or(before) == before, to.unwrap_or(after) == after) {
        (true, true) => return Ok(()),
        (false, _) => match before {
            State::Draft => t!("Nothing was done, because it is a draft by now."),
            State::Scheduled => t!("Nothing was done, because it is scheduled by now."),
            State::Running => t!("Nothing was done, because it is running by now."),
            State::Paused => t!("Nothing was done, because it is paused by now."),
            State::Closed => t!("Nothing was done, because it is closed by now."),
            State::Released => t!("Nothing was done, because it is released by now."),
        },
        _ if after == State::Running => t!("Nothing was done, because its opening no longer lies ahead."),
        _ => t!("Nothing was done, because its opening has been changed."),
    };
    Err(ApiError::conflict("state_changed", message))
}

async fn make_move(
    app: App,
    caller: Caller,
    id: EvaluationId,
    step: Move,
    expected: ExpectedMove,
) -> Result<Json<Evaluation>, ApiError> {
    if matches!(step, Move::Pause | Move::Close) {
        arrivals::wait_for_evaluation(&app, id).await;
    }
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let (now, before) = (editing.change.now, editing.evaluation.state);
    let opens_at = editing.evaluation.settings().opens_at;
    // Reopened attempts hold up the release, so what is closed can be closed again for them.
    let closes_again = (before, step) == (State::Closed, Move::Close);
    let after = before.after(step, opens_at > Some(now)).or(closes_again.then_some(before));
    let after = after.ok_or_else(|| cannot(before, step))?;
    check_expected(expected, before, after)?;
    if before == State::Draft {
        leave_draft(&mut editing).await?;
    }
    end_pause(&mut editing).await?;
    match step {
        // A window that began earlier stays, and a later one is remembered, since extra time is a share of it.
        Move::Start if after == State::Running && opens_at.is_none_or(|planned| planned > now) => {
            editing.evaluation.planned_opening = editing.evaluation.settings.0.opens_at.replace(now);
        }
        Move::Unstart => return_to_draft(&mut editing).await?,
        Move::Pause => editing.evaluation.paused_at = Some(now),
        Move::Close => {
            let ended = end_every_attempt(&mut editing).await?;
            if closes_again && ended == 0 {
                return Err(cannot(before, step));
            }
        }
        _ => {}
    }
    editing.evaluation.state = after;
    editing.finish(&app, Action::EvaluationMove, json!({ "move": step, "state": after })).await.map(Json)
}

macro_rules! moves {
    ($($handler:ident => $step:ident),+) => {$(
        pub async fn $handler(
            app: App,
            caller: Caller,
            Path(ById { id }): Path<ById<EvaluationId>>,
            Query(expected): Query<ExpectedMove>,
        ) -> Result<Json<Evaluation>, ApiError> {
            make_move(app, caller, id, Move::$step, expected).await
        }
    )+};
}

moves!(start => Start, unstart => Unstart, pause => Pause, resume => Resume, close => Close);

pub async fn extend(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(Extension { seconds, minutes, student_id }): Json<Extension>,
) -> Result<Json<Evaluation>, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let Editing { change, evaluation, .. } = &mut editing;
    if !matches!(evaluation.state, State::Scheduled | State::Running | State::Paused) {
        return Err(illegal_in(evaluation.state, t!("It cannot be extended now.")));
    }
    let seconds = i64::from(seconds.unwrap_or(0)) + 60 * i64::from(minutes.unwrap_or(0));
    if !(1..=MAX_EXTENSION_S).contains(&seconds) {
        return Err(Invalid::new("minutes", t!("An extension is from a second to 30 days.")).into());
    }
    if let Some(student) = student_id {
        let seat =
            rows::seats(change, evaluation, Some(&[student])).await?.pop().ok_or_else(|| missing(Sought::Student))?;
        let latest = rows::attempts_by(change, evaluation, student).await?.pop();
        if seat.timing(evaluation).sitting.is_closed && latest.as_ref().is_none_or(|attempt| attempt.ended_at.is_some())
        {
            return Err(illegal(t!(
                "That student's sitting is closed. Reopen their attempt, or give them an exception."
            )));
        }
        if evaluation.mode == Mode::Exam && latest.is_some_and(|attempt| attempt.ended_at.is_some()) {
            return Err(ApiError::conflict(
                "attempt_ended",
                t!("That student's attempt has ended. Reopen it instead."),
            ));
        }
        let add = sql("INSERT INTO extensions (evaluation_id, student_id, extended_ms) VALUES ($1, $2, $3)
             ON CONFLICT (evaluation_id, student_id) DO UPDATE SET extended_ms = extensions.extended_ms + $3");
        add.bind(id).bind(student).bind(seconds * 1000).run(change).await?;
    } else {
        exceptions::extend(change, evaluation, seconds * 1000, app.now()).await?;
    }
    postpone_reopened(change, id, student_id, seconds * 1000).await?;
    editing
        .finish(&app, Action::EvaluationExtend, json!({ "seconds": seconds, "studentId": student_id }))
        .await
        .map(Json)
}
