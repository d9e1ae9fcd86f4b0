//! What a student sees outside an attempt, and the stream that keeps their page up to date.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use quizhall_api::attempts::{Lobby, OwnClassroom, PastAttempt, Status};
use quizhall_core::exam::{Feedback, Mode, State};
use quizhall_core::id::{EvaluationId, StudentId};
use quizhall_core::time::{MINUTE, Timestamp};

use super::start;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::events::{Pace, Signal, Watcher};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, EventStream, Json, Path};
use crate::teaching::courses::{claims, decks};
use crate::teaching::exam::rows::{self, Attempt, Seat};
use crate::teaching::exam::sittings::audience;
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::exam::{access, appeals, standing};
use crate::teaching::room::{Visit, devices, guard};

fn status(visit: &Visit, evaluation: &Evaluation, seat: &Seat, latest: Option<&Attempt>, now: Timestamp) -> Status {
    let open = latest.filter(|attempt| attempt.ended_at.is_none());
    let state = if open.is_some() { evaluation.state } else { seat.state(evaluation, now) };
    Status {
        state,
        paused_at: evaluation.paused_at.filter(|_| state == State::Paused),
        open_attempt_id: open.map(|attempt| attempt.id),
        is_elsewhere: open.is_some_and(|attempt| devices::is_elsewhere(visit, evaluation, attempt)),
        deadline: open.map_or_else(|| seat.deadline_from(evaluation, now), |attempt| attempt.deadline(evaluation)),
        server_now: now,
    }
}

async fn seat_and_attempts(
    app: &App,
    evaluation: &Evaluation,
    student: StudentId,
) -> Result<(Seat, Vec<Attempt>), ApiError> {
    let mut conn = app.db.lookup();
    let seat =
        rows::seats(&mut conn, evaluation, Some(&[student])).await?.pop().ok_or_else(|| missing(Sought::Evaluation))?;
    Ok((seat, rows::attempts_by(&mut conn, evaluation, student).await?))
}

async fn lobby(app: &App, visit: &Visit, evaluation: &Evaluation, student: StudentId) -> Result<Lobby, ApiError> {
    let (mut conn, settings) = (app.db.lookup(), evaluation.settings());
    let (seat, attempts) = seat_and_attempts(app, evaluation, student).await?;
    let standing = standing::of(&mut app.db.reader(), evaluation, &attempts).await?;
    let with_questions = attempts.iter().filter(|attempt| attempt.feedback(evaluation) >= Feedback::Points);
    let appeals = appeals::states(&mut conn, with_questions.map(|attempt| attempt.id).collect()).await?;
    let count_appeals = |state| appeals.iter().filter(|&&other| other == state).count();
    let past = |attempt: &Attempt| PastAttempt {
        id: attempt.id,
        started_at: attempt.started_at,
        ended_at: attempt.ended_at,
        is_handed_in: attempt.is_handed_in(),
        has_review: attempt.feedback(evaluation) > Feedback::None,
        counts: standing.counting == Some(attempt.id),
        waits_for_grading: standing.waiting_for_grading.contains(&attempt.id),
        appeals_waiting: count_appeals((attempt.id, false)),
        appeals_answered: count_appeals((attempt.id, true)),
    };
    let status = status(visit, evaluation, &seat, attempts.last(), app.now());
    let used = attempts.last().map_or(0, |attempt| attempt.number);
    let counted =
        sql("SELECT CAST(COALESCE(SUM(question_count), 0) AS BIGINT) FROM evaluation_items WHERE evaluation_id = $1");
    let (question_count,) = counted.bind(evaluation.id).one(&mut conn).await?;
    let (timing, terms) = (seat.timing(evaluation), seat.terms(evaluation));
    let late_penalty = settings.late_penalty.filter(|_| terms.due_at.is_some());
    let lateness = late_penalty.zip(terms.due_at).filter(|_| !seat.is_lateness_waived);
    let lateness = lateness.and_then(|(penalty, due)| penalty.lateness(&evaluation.calendar(), due, app.now()));
    Ok(Lobby {
        id: evaluation.id,
        title: evaluation.title.clone(),
        mode: evaluation.mode,
        instructions: settings.instructions.clone(),
        question_count,
        negative_marking: settings.negative_marking,
        duration_s: terms.duration_s,
        extra_time: seat.extra_time,
        has_extra_time: timing.has_extra_time(),
        opens_at: terms.opens_at,
        closes_at: timing.close(seat.allowance()),
        due_at: terms.due_at,
        late_penalty,
        late_cost_now: lateness.map(|lateness| lateness.percent).unwrap_or_default(),
        late_waived: seat.is_lateness_waived,
        time_zone: evaluation.time_zone.clone(),
        attempts_left: terms.attempts_allowed(evaluation.mode).map(|allowed| allowed.saturating_sub(used)),
        keep: settings.keep,
        tries: settings.tries,
        try_penalty: settings.try_penalty,
        show_keys: (evaluation.mode == Mode::Exercise && settings.feedback == Feedback::Full)
            .then_some(settings.show_keys),
        can_start: status.open_attempt_id.is_none() && start::admit(evaluation, &seat, used, app.now()).is_ok(),
        room: guard::in_lobby(app, visit, evaluation, &seat, attempts.last()),
        attempts: attempts.iter().map(past).collect(),
        status,
    })
}

pub async fn show(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Lobby>, ApiError> {
    let (evaluation, student) = access::evaluation(&app, &caller, id).await?;
    lobby(&app, &visit, &evaluation, student).await.map(Json)
}

pub async fn classrooms(app: App, caller: Caller, visit: Visit) -> Result<Json<Vec<OwnClassroom>>, ApiError> {
    claims::catch_up(&app, claims::Of::User(caller.user)).await?;
    let seats = sql("SELECT s.id, c.id, c.name, k.name, k.code, c.archived OR k.archived,
                EXISTS (SELECT 1 FROM gradings WHERE classroom_id = c.id AND is_shown)
         FROM students s JOIN classrooms c ON c.id = s.classroom_id JOIN courses k ON k.id = c.course_id
         WHERE s.user_id = $1 AND NOT s.removed AND")
    .then(&caller.reaches("k.id"))
    .then("ORDER BY c.id DESC");
    let mut classrooms = Vec::new();
    for (student, id, name, course_name, course_code, archived, shows_grade) in
        seats.bind(caller.user).all(&mut app.db.reader()).await?
    {
        let mut evaluations = Vec::new();
        for evaluation in store::read_classroom(&app, id).await?.into_iter().rev() {
            if evaluation.state != State::Draft
                && audience::includes(&mut app.db.lookup(), &evaluation, student).await?
            {
                evaluations.push(lobby(&app, &visit, &evaluation, student).await?);
            }
        }
        let decks = decks::of_classroom(&mut app.db.reader(), id, caller.user).await?;
        classrooms.push(OwnClassroom { id, name, course_name, course_code, archived, evaluations, decks, shows_grade });
    }
    Ok(Json(classrooms))
}

/// Where a whole class stands, read once for all of its streams.
struct Class {
    evaluation: Evaluation,
    seats: HashMap<StudentId, Seat>,
    latest: HashMap<StudentId, Attempt>,
}

async fn status_after(
    signal: Arc<Signal>,
    app: App,
    visit: Visit,
    id: EvaluationId,
    student: StudentId,
) -> Result<Status, ApiError> {
    let read = || async {
        let (evaluation, mut conn) = (store::read(&app, id).await?, app.db.reader());
        let seats =
            rows::unsorted_seats(&mut conn, &evaluation, None).await?.into_iter().map(|seat| (seat.id, seat)).collect();
        Ok(Class { seats, latest: rows::latest_attempts(&mut conn, &evaluation).await?, evaluation })
    };
    let class = signal.shared(read).await?;
    let seat = class
        .seats
        .get(&student)
        .filter(|seat| seat.has_joined && !seat.removed)
        .ok_or_else(|| missing(Sought::Evaluation))?;
    Ok(status(&visit, &class.evaluation, seat, class.latest.get(&student), app.now()))
}

pub async fn stream(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<EventStream<Status>, ApiError> {
    let watcher = Watcher::new(&app, store::topic(id))?;
    let (evaluation, student) = access::evaluation(&app, &caller, id).await?;
    let (seat, attempts) = seat_and_attempts(&app, &evaluation, student).await?;
    let first = status(&visit, &evaluation, &seat, attempts.last(), app.now());
    // A class opens its streams together, and should not renew them together.
    let lasts = MINUTE * 10 + Duration::from_secs(student.0.unsigned_abs() % 300);
    let pace = Pace { at_most_every: Duration::ZERO, at_least_every: None, lasts };
    Ok(watcher.stream(pace, first, move |signal| status_after(signal, app.clone(), visit.clone(), id, student)))
}
