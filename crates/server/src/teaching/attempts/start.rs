use std::collections::HashMap;

use http::StatusCode;
use quizhall_api::attempts::Attempt;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Mode, State};
use quizhall_core::id::{AttemptId, EvaluationId, StudentId};
use quizhall_core::time::Timestamp;
use serde_json::json;

use super::show;
use crate::db::{Bind, Conn, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};
use crate::platform::queue::{Job, Replies, unless_failed};
use crate::platform::secret::random_seed;
use crate::teaching::exam::rows::{self, Seat};
use crate::teaching::exam::store::{self, Editing, Evaluation};
use crate::teaching::exam::{access, items, settle};

pub fn attempts_allowed(evaluation: &Evaluation) -> Option<u32> {
    if evaluation.mode == Mode::Exam { Some(1) } else { evaluation.settings().max_attempts }
}

/// Whether a student who has used this many attempts may begin another.
pub fn admit(evaluation: &Evaluation, seat: &Seat, used: u32, now: Timestamp) -> Result<(), ApiError> {
    let closed = |message| Err(ApiError::new(StatusCode::GONE, "attempt_closed", message));
    match evaluation.state {
        State::Draft | State::Scheduled => Err(ApiError::conflict("not_open", "It has not opened yet.")),
        State::Paused => {
            Err(ApiError::conflict("evaluation_paused", "Your teacher has paused it. You can begin when it goes on."))
        }
        State::Closed | State::Released => closed("It is closed."),
        State::Running if seat.deadline_from(evaluation, now).is_some_and(|deadline| deadline <= now) => {
            closed("Your time for it is up.")
        }
        State::Running if attempts_allowed(evaluation).is_some_and(|allowed| used >= allowed) => {
            Err(ApiError::conflict("no_attempts_left", "You have used all your attempts."))
        }
        State::Running => Ok(()),
    }
}

pub struct Start {
    evaluation: EvaluationId,
    student: StudentId,
}

/// Gives each of the students their attempt, in the same few statements however many they are.
async fn begin_all(
    app: &App,
    conn: &mut Conn,
    id: EvaluationId,
    students: &[StudentId],
) -> Result<Replies<Start>, ApiError> {
    let mut evaluation = store::read_locked(conn, id).await?;
    let earlier = rows::attempts_of(id)
        .with("AND a.student_id IN ($?) ORDER BY a.student_id, a.number", Value::ids(students.iter().copied()));
    let latest: HashMap<_, rows::Attempt> =
        earlier.all::<rows::Attempt>(conn).await?.into_iter().map(|attempt| (attempt.student_id, attempt)).collect();
    let (mut replies, mut new, now) = (HashMap::new(), Vec::new(), app.now());
    for seat in rows::seats(conn, &evaluation, Some(students)).await? {
        let latest = latest.get(&Some(seat.id));
        let used = latest.map_or(0, |attempt| attempt.number);
        if let Some(attempt) = latest.filter(|attempt| attempt.ended_at.is_none() || evaluation.mode == Mode::Exam) {
            replies.insert(seat.id, Ok(attempt.id));
        } else if let Err(refusal) = admit(&evaluation, &seat, used, now) {
            replies.insert(seat.id, Err(refusal));
        } else {
            let (number, seed) = (i64::from(used) + 1, random_seed()?);
            new.push([
                id.value(),
                seat.id.value(),
                number.value(),
                seed.value(),
                now.value(),
                now.value(),
                evaluation.paused_ms.value(),
            ]);
            evaluation.due_at =
                seat.deadline_from(&evaluation, now).map(settle::overdue_at).into_iter().chain(evaluation.due_at).min();
        }
    }
    let into = "attempts (evaluation_id, student_id, number, seed, started_at, seen_at, paused_before_ms)";
    let begun: Vec<(StudentId, AttemptId)> = insert_rows(conn, into, new, "RETURNING student_id, id").await?;
    if !begun.is_empty() {
        evaluation.write(conn).await?;
    }
    replies.extend(begun.into_iter().map(|(student, attempt)| (student, Ok(attempt))));
    Ok(students
        .iter()
        .map(|student| replies.get(student).cloned().unwrap_or_else(|| Err(missing("evaluation"))))
        .collect())
}

impl Job for Start {
    type Reply = AttemptId;

    fn lock_order(&self) -> i64 {
        self.evaluation.0
    }

    async fn run_all(app: &App, conn: &mut Conn, jobs: &[Self]) -> Result<Replies<Self>, ApiError> {
        let mut replies = Vec::new();
        for alike in jobs.chunk_by(|one, other| one.evaluation == other.evaluation) {
            let students: Vec<StudentId> = alike.iter().map(|job| job.student).collect();
            let begun = unless_failed(begin_all(app, conn, alike[0].evaluation, &students).await)?;
            replies.extend(begun.unwrap_or_else(|gone| vec![Err(gone); alike.len()]));
        }
        Ok(replies)
    }
}

pub async fn begin(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Attempt>, ApiError> {
    let (_, student) = access::evaluation(&app, &caller, id).await?;
    let attempt = app.attempt_queues.starts.run(&app, Start { evaluation: id, student }).await?;
    show::read(&app, &caller, attempt).await.map(Json)
}

/// It replaces the caller's earlier rehearsal.
pub async fn rehearse(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Created<Attempt>, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let Editing { change, evaluation, .. } = &mut editing;
    if evaluation.state == State::Draft {
        items::freeze(change, evaluation).await?;
    }
    sql("DELETE FROM attempts WHERE evaluation_id = $1 AND rehearser_id = $2")
        .bind(id)
        .bind(caller.user)
        .run(change)
        .await?;
    let insert =
        sql("INSERT INTO attempts (evaluation_id, rehearser_id, number, seed, started_at, seen_at, paused_before_ms)
         VALUES ($1, $2, 1, $3, $4, $4, 0) RETURNING id");
    let (attempt,) = insert.bind(id).bind(caller.user).bind(random_seed()?).bind(change.now).one(change).await?;
    editing.commit(&app, Action::EvaluationRehearse, json!({})).await?;
    show::read(&app, &caller, attempt).await.map(Created)
}
