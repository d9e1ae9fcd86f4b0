//! The loaders of the student's side. A draft, another classroom's evaluation and another's attempt are all missing.

use std::time::Duration;

use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Feedback, ShowKeys, State};
use quizhall_core::id::{AttemptId, EvaluationId, StudentId};
use quizhall_core::time::Timestamp;

use super::marking;
use super::rows::{self, Attempt};
use super::sittings::audience;
use super::store::{self, Editing, Evaluation};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::teaching::courses::{self, claims};

/// An evaluation that the caller is a student of, and their line.
pub async fn evaluation(app: &App, caller: &Caller, id: EvaluationId) -> Result<(Evaluation, StudentId), ApiError> {
    let evaluation = store::read(app, id).await?;
    let classroom = evaluation
        .classroom_id
        .filter(|_| evaluation.state != State::Draft)
        .ok_or_else(|| missing(Sought::Evaluation))?;
    let student = claims::seat(app, caller, classroom).await?.ok_or_else(|| missing(Sought::Evaluation))?;
    if !audience::includes(&mut app.db.lookup(), &evaluation, student).await? {
        return Err(missing(Sought::Evaluation));
    }
    Ok((evaluation, student))
}

async fn existing(conn: &mut Conn, id: AttemptId) -> Result<Attempt, ApiError> {
    rows::attempt(conn, id).await?.ok_or_else(|| missing(Sought::Attempt))
}

/// Reading its evaluation may end an attempt, which is then read again.
async fn settled(app: &App, attempt: Attempt) -> Result<(Evaluation, Attempt), ApiError> {
    let evaluation = store::read(app, attempt.evaluation_id).await?;
    let may_have_ended =
        attempt.deadline(&evaluation).is_some_and(|deadline| deadline < app.now()) || evaluation.state >= State::Closed;
    let attempt = if may_have_ended { existing(&mut app.db.lookup(), attempt.id).await? } else { attempt };
    let attempt = attempt.seen_with(&evaluation);
    Ok((evaluation, attempt))
}

/// An LMS's launch opens no attempt in a course that the platform has no part in, even its holder's own.
pub async fn check_reach(app: &App, caller: &Caller, id: AttemptId) -> Result<(), ApiError> {
    if caller.platform().is_none() {
        return Ok(());
    }
    let reached = sql("SELECT 1 FROM attempts a JOIN all_evaluations e ON e.id = a.evaluation_id WHERE a.id = $1 AND");
    let is_reached = reached.then(&caller.reaches("e.course_id")).bind(id).exists(&mut app.db.lookup()).await?;
    if is_reached { Ok(()) } else { Err(missing(Sought::Attempt)) }
}

/// One of the caller's own attempts.
pub async fn own(app: &App, caller: &Caller, id: AttemptId) -> Result<(Evaluation, Attempt), ApiError> {
    check_reach(app, caller, id).await?;
    let attempt = Some(existing(&mut app.db.lookup(), id).await?).filter(|attempt| attempt.holder == Some(caller.user));
    let (evaluation, attempt) = settled(app, attempt.ok_or_else(|| missing(Sought::Attempt))?).await?;
    if attempt.is_rehearsal() {
        courses::admit(&mut app.db.lookup(), caller, evaluation.course_id, StaffRole::Assistant, Sought::Attempt)
            .await?;
    }
    Ok((evaluation, attempt))
}

/// As [`own`], for a reply that may show keys. An attempt that was closed by hand still takes saves for a moment, and
/// this waits until it does not.
pub async fn own_once_final(app: &App, caller: &Caller, id: AttemptId) -> Result<(Evaluation, Attempt), ApiError> {
    let (mut evaluation, mut attempt) = own(app, caller, id).await?;
    let is_told = attempt.feedback(&evaluation) > Feedback::None && evaluation.state != State::Released;
    let waits_for_all = attempt.ended_at.is_some() && evaluation.settings().show_keys == ShowKeys::Close;
    let mut end_for_all = if waits_for_all { last_save(app, &evaluation).await? } else { None };
    if let Some(until) = attempt.saves_until.max(end_for_all).filter(|&until| is_told && until >= app.now()) {
        tokio::time::sleep(until.since(app.now()) + Duration::from_millis(1)).await;
        (evaluation, attempt) = own(app, caller, id).await?;
        if end_for_all.is_some() {
            end_for_all = last_save(app, &evaluation).await?.filter(|&last| last <= until);
        }
    }
    attempt.is_over_for_all = end_for_all.is_some();
    attempt.is_being_resat =
        attempt.feedback(&evaluation) > Feedback::Grade && is_resitting(app, &evaluation, &attempt).await?;
    Ok((evaluation, attempt))
}

/// Whether the attempt's student is at work on an exam that is a resit of the same evaluation.
async fn is_resitting(app: &App, evaluation: &Evaluation, attempt: &Attempt) -> Result<bool, DbError> {
    let open = sql("SELECT 1 FROM resits r JOIN all_evaluations e ON e.id = r.evaluation_id JOIN attempts a ON a.evaluation_id = e.id
         WHERE r.first_id = $1 AND e.mode = 'exam' AND a.student_id = $2 AND a.ended_at IS NULL");
    open.bind(evaluation.resit_of.unwrap_or(evaluation.id)).bind(attempt.student_id).exists(&mut app.db.lookup()).await
}

/// The last moment at which any student's save counts, once every sitting has ended and no attempt has been reopened.
async fn last_save(app: &App, evaluation: &Evaluation) -> Result<Option<Timestamp>, ApiError> {
    if evaluation.state < State::Closed || evaluation.next_opening.is_some() {
        return Ok(None);
    }
    let ends =
        sql("SELECT COUNT(*) FILTER (WHERE ended_at IS NULL), MAX(COALESCE(saves_until, ended_at)) FROM attempts
         WHERE evaluation_id = $1 AND student_id IS NOT NULL");
    let (open, last): (usize, Option<Timestamp>) = ends.bind(evaluation.id).one(&mut app.db.reader()).await?;
    Ok(last.filter(|_| open == 0))
}

/// A student's attempt, for one of the staff who has at least the `needed` role. To a grader it is missing until it has ended.
pub async fn with_role(
    app: &App,
    caller: &Caller,
    id: AttemptId,
    needed: StaffRole,
) -> Result<(Evaluation, Attempt, StaffRole), ApiError> {
    let attempt = Some(existing(&mut app.db.lookup(), id).await?).filter(|attempt| !attempt.is_rehearsal());
    let (evaluation, attempt) = settled(app, attempt.ok_or_else(|| missing(Sought::Attempt))?).await?;
    let mut conn = app.db.lookup();
    let role = courses::admit(&mut conn, caller, evaluation.course_id, needed, Sought::Attempt).await?;
    if role == StaffRole::Grader && attempt.ended_at.is_none() {
        return Err(missing(Sought::Attempt));
    }
    marking::admit(&mut conn, &evaluation, role, Sought::Attempt).await?;
    Ok((evaluation, attempt, role))
}

/// For an assistant or an owner.
pub async fn as_staff(app: &App, caller: &Caller, id: AttemptId) -> Result<(Evaluation, Attempt), ApiError> {
    with_role(app, caller, id, StaffRole::Assistant).await.map(|(evaluation, attempt, _)| (evaluation, attempt))
}

pub async fn lock(
    app: &App,
    caller: &Caller,
    id: AttemptId,
    needed: StaffRole,
) -> Result<(Editing, Attempt), ApiError> {
    let (evaluation, ..) = with_role(app, caller, id, needed).await?;
    let mut editing = Editing::begin(app, caller, evaluation.id, needed).await?;
    let attempt = existing(&mut editing.change, id).await?;
    Ok((editing, attempt))
}
