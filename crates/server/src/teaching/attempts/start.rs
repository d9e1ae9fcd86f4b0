use std::collections::HashMap;

use http::StatusCode;
use quizhall_api::attempts::Attempt;
use quizhall_api::room::Entry;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Dealt, Mode, State};
use quizhall_core::id::{AttemptId, EvaluationId, StudentId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use serde_json::json;

use super::show;
use crate::db::{Bind, Conn, Stored, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::chance::random_number;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, OptionalJson, Path, WithCookies};
use crate::platform::queue::{self, Replies, Write, unless_failed};
use crate::platform::work;
use crate::teaching::exam::rows::{self, Seat};
use crate::teaching::exam::store::{self, Editing, Evaluation};
use crate::teaching::exam::{access, dealt, items, papers, settle};
use crate::teaching::room::{Visit, code, devices, guard};

/// Whether a student who has used this many attempts may begin another.
pub fn admit(evaluation: &Evaluation, seat: &Seat, used: u32, now: Timestamp) -> Result<(), ApiError> {
    let closed = |message| Err(ApiError::new(StatusCode::GONE, "attempt_closed", message));
    let allowed = seat.terms(evaluation).attempts_allowed(evaluation.mode);
    match seat.state(evaluation, now) {
        State::Draft | State::Scheduled => Err(ApiError::conflict("not_open", t!("It has not opened yet."))),
        State::Paused => Err(ApiError::conflict(
            "evaluation_paused",
            t!("Your teacher has paused it. You can begin when it goes on."),
        )),
        State::Closed | State::Released => closed(t!("It is closed.")),
        State::Running if seat.deadline_from(evaluation, now).is_some_and(|deadline| deadline <= now) => {
            closed(t!("Your time for it is up."))
        }
        State::Running if allowed.is_some_and(|allowed| used >= allowed) => {
            Err(ApiError::conflict("no_attempts_left", t!("You have used all your attempts.")))
        }
        State::Running => Ok(()),
    }
}

pub struct Start {
    /// As it was when the questions were dealt.
    evaluation: Evaluation,
    student: StudentId,
    dealt: Stored<Vec<Dealt>>,
    visit: Visit,
    access_code: Option<String>,
}

impl Start {
    fn is_dealt_for(&self, evaluation: &Evaluation) -> bool {
        self.evaluation.revision == evaluation.revision && self.evaluation.settings().marks_like(evaluation.settings())
    }

    /// The code comes last, so that it can be tried only by one who could otherwise begin.
    async fn check(
        &self,
        app: &App,
        conn: &mut Conn,
        evaluation: &Evaluation,
        seat: &Seat,
        used: u32,
    ) -> Result<(), ApiError> {
        let now = app.now();
        admit(evaluation, seat, used, now)?;
        guard::check_place(app, &self.visit, evaluation, None)?;
        code::check(conn, evaluation, seat, self.access_code.as_deref(), now).await
    }
}

/// Gives each of the students their attempt, in the same few statements however many they are, and two for each code.
async fn begin_all(app: &App, conn: &mut Conn, id: EvaluationId, starts: &[Start]) -> Result<Replies<Start>, ApiError> {
    let students: Vec<StudentId> = starts.iter().map(|start| start.student).collect();
    let mut evaluation = store::read_locked(conn, id).await?;
    // Of one student's starts only the last is looked at, so that a batch tries one code for them.
    let own: HashMap<StudentId, &Start> = starts.iter().map(|start| (start.student, start)).collect();
    let earlier = rows::attempts_of(id)
        .with("AND a.student_id IN ($?) ORDER BY a.student_id, a.number", Value::ids(students.iter().copied()));
    let latest: HashMap<_, rows::Attempt> =
        earlier.all::<rows::Attempt>(conn).await?.into_iter().map(|attempt| (attempt.student_id, attempt)).collect();
    let (mut replies, mut new, now) = (HashMap::new(), Vec::new(), app.now());
    for seat in rows::unsorted_seats(conn, &evaluation, Some(&students)).await? {
        let (Some(start), latest) = (own.get(&seat.id), latest.get(&Some(seat.id))) else { continue };
        let used = latest.map_or(0, |attempt| attempt.number);
        if let Some(attempt) = latest.filter(|attempt| attempt.ended_at.is_none() || evaluation.mode == Mode::Exam) {
            replies.insert(seat.id, Ok(Some(attempt.id)));
        } else if let Err(refusal) = unless_failed(start.check(app, conn, &evaluation, &seat, used).await)? {
            replies.insert(seat.id, Err(refusal));
        } else if !start.is_dealt_for(&evaluation) {
            replies.insert(seat.id, Ok(None));
        } else {
            let (number, pile_order) = (i64::from(used) + 1, random_number()?.cast_signed());
            new.push([
                id.value(),
                seat.id.value(),
                number.value(),
                pile_order.value(),
                now.value(),
                now.value(),
                evaluation.paused_ms.value(),
                start.visit.device.map(|device| device.session).value(),
                start.visit.device.and_then(|device| device.browser).value(),
            ]);
            evaluation.due_at =
                seat.deadline_from(&evaluation, now).map(settle::overdue_at).into_iter().chain(evaluation.due_at).min();
        }
    }
    let into = "attempts (evaluation_id, student_id, number, pile_order, started_at, seen_at, paused_before_ms, device_session, device_browser)";
    let begun: Vec<(StudentId, AttemptId)> = insert_rows(conn, into, new, "RETURNING student_id, id").await?;
    dealt::store(
        conn,
        begun.iter().filter_map(|(student, attempt)| Some((*attempt, &own.get(student)?.dealt))).collect(),
    )
    .await?;
    if !begun.is_empty() {
        evaluation.write(conn).await?;
    }
    replies.extend(begun.into_iter().map(|(student, attempt)| (student, Ok(Some(attempt)))));
    Ok(students
        .iter()
        .map(|student| replies.get(student).cloned().unwrap_or_else(|| Err(missing(Sought::Evaluation))))
        .collect())
}

impl Write for Start {
    /// `None` if the paper has changed since the questions were dealt.
    type Reply = Option<AttemptId>;

    fn lock_order(&self) -> i64 {
        self.evaluation.id.0
    }

    async fn run_all(app: &App, conn: &mut Conn, writes: &[Self]) -> Result<Replies<Self>, ApiError> {
        let mut replies = Vec::new();
        for alike in writes.chunk_by(|one, other| one.evaluation.id == other.evaluation.id) {
            let begun = unless_failed(begin_all(app, conn, alike[0].evaluation.id, alike).await)?;
            replies.extend(begun.unwrap_or_else(|gone| vec![Err(gone); alike.len()]));
        }
        Ok(replies)
    }
}

pub async fn begin(
    app: App,
    caller: Caller,
    mut visit: Visit,
    Path(ById { id }): Path<ById<EvaluationId>>,
    OptionalJson(Entry { access_code }): OptionalJson<Entry>,
) -> Result<WithCookies<Json<Attempt>>, ApiError> {
    let cookie = devices::mark_browser(&app, &mut visit)?;
    let deal_and_start = || async {
        let (evaluation, student) = access::evaluation(&app, &caller, id).await?;
        let dealt = Stored(papers::of(&app, &evaluation).await?.deal(evaluation.settings(), &mut *app.shuffler()?));
        queue::commit(
            &app,
            Start { evaluation, student, dealt, visit: visit.clone(), access_code: access_code.clone() },
        )
        .await
    };
    let (evaluation, attempt) = access::own(&app, &caller, work::until_current(deal_and_start).await?).await?;
    guard::check_place(&app, &visit, &evaluation, Some(&attempt))?;
    devices::move_here(&app, &visit, &evaluation, &attempt).await?;
    Ok(WithCookies(cookie.into_iter().collect(), Json(show::read(&app, &caller, &visit, attempt.id).await?)))
}

/// It replaces the caller's earlier rehearsal.
pub async fn rehearse(
    app: App,
    caller: Caller,
    visit: Visit,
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
    let insert = sql(
        "INSERT INTO attempts (evaluation_id, rehearser_id, number, pile_order, started_at, seen_at, paused_before_ms)
         VALUES ($1, $2, 1, 0, $3, $3, 0) RETURNING id",
    );
    let (attempt,) = insert.bind(id).bind(caller.user).bind(change.now).one(change).await?;
    let dealt = papers::read(change, id).await?.deal(evaluation.settings(), &mut *app.shuffler()?);
    dealt::store(change, vec![(attempt, &Stored(dealt))]).await?;
    editing.commit(&app, Action::EvaluationRehearse, json!({})).await?;
    show::read(&app, &caller, &visit, attempt).await.map(Created)
}
