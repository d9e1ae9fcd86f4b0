//! Loading an evaluation first lets the clock have its effect, so nothing depends on when the timer last ran.

use quizhall_api::evaluations::EvaluationSummary;
use quizhall_core::access::StaffRole;
use quizhall_core::day::Calendar;
use quizhall_core::exam::room::Room;
use quizhall_core::exam::{Allowance, Mode, ResitCounts, Settings, Sitting, State, Timing};
use quizhall_core::id::{ClassroomId, CourseId, EvaluationId};
use quizhall_core::time::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{marking, settle};
use crate::db::{self, Conn, DbError, Query, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::teaching::courses;

#[derive(Clone, Deserialize)]
pub struct Evaluation {
    pub id: EvaluationId,
    pub course_id: CourseId,
    pub classroom_id: Option<ClassroomId>,
    pub title: String,
    pub mode: Mode,
    pub state: State,
    pub settings: Stored<Settings>,
    /// Only `room::settings` writes it.
    pub room: Stored<Room>,
    pub revision: i64,
    /// The opening that it had when it was started early.
    pub planned_opening: Option<Timestamp>,
    pub paused_at: Option<Timestamp>,
    pub paused_ms: i64,
    pub extended_ms: i64,
    pub absorbed_ms: i64,
    /// The next moment at which the clock alone may change it. When work is due is in its settings.
    pub due_at: Option<Timestamp>,
    pub is_own_sitting_closed: bool,
    pub has_exceptions: bool,
    /// That of the first sitting to come, if it has exceptions.
    pub next_opening: Option<Timestamp>,
    pub has_audience: bool,
    pub resit_of: Option<EvaluationId>,
    pub resit_counts: Option<ResitCounts>,
    pub time_zone: Option<String>,
    pub archived: bool,
    /// Rises with whatever may change its results.
    pub generation: i64,
    /// It is as the clock will have left it at this time, though that could not be written yet.
    #[serde(skip)]
    pub foreseen_at: Option<Timestamp>,
}

impl Evaluation {
    pub fn settings(&self) -> &Settings {
        &self.settings.0
    }

    pub fn room(&self) -> &Room {
        &self.room.0
    }

    /// That of its own sitting, which a student has who has no exception.
    pub fn timing(&self) -> Timing {
        let sitting = Sitting {
            terms: self.settings().terms(),
            is_closed: self.is_own_sitting_closed,
            moved_ms: self.paused_ms + self.extended_ms - self.absorbed_ms,
            extended_ms: self.extended_ms,
        };
        Timing { sitting, planned_opening: self.planned_opening, paused_ms: self.paused_ms }
    }

    pub fn calendar(&self) -> Calendar {
        self.time_zone.as_deref().and_then(|name| Calendar::in_zone(name).ok()).unwrap_or_default()
    }

    pub fn is_due(&self, now: Timestamp) -> bool {
        self.due_at.is_some_and(|due| due <= now)
    }

    pub fn summary(&self) -> EvaluationSummary {
        let Self { id, course_id, classroom_id, mode, state, archived, .. } = *self;
        EvaluationSummary {
            id,
            course_id,
            classroom_id,
            title: self.title.clone(),
            mode,
            state,
            archived,
            moved_close: self.timing().close(Allowance::default()),
            has_extra_time: self.timing().has_extra_time(),
            has_exceptions: self.has_exceptions,
            next_opening: self.next_opening,
            is_own_sitting_closed: self.is_own_sitting_closed,
            has_audience: self.has_audience,
            resit_of: self.resit_of,
            resit_counts: self.resit_of.and(self.resit_counts),
            time_zone: self.time_zone.clone(),
            settings: self.settings().clone(),
        }
    }

    pub async fn has_begun(&self, conn: &mut Conn) -> Result<bool, DbError> {
        sql("SELECT 1 FROM attempts WHERE evaluation_id = $1 AND student_id IS NOT NULL")
            .bind(self.id)
            .exists(conn)
            .await
    }

    /// Writes back a row that this transaction has locked.
    pub async fn write(&self, conn: &mut Conn) -> Result<(), DbError> {
        sql("UPDATE all_evaluations SET title = $2, mode = $3, state = $4, settings = $5, revision = $6, paused_at = $7,
             paused_ms = $8, extended_ms = $9, due_at = $10, archived = $11, absorbed_ms = $12, planned_opening = $13,
             is_own_sitting_closed = $14, has_exceptions = $15, next_opening = $16, has_audience = $17, resit_counts = $18,
             generation = generation + 1 WHERE id = $1")
        .bind(self.id)
        .bind(&self.title)
        .bind(self.mode.as_str())
        .bind(self.state.as_str())
        .bind(json!(self.settings()).to_string())
        .bind(self.revision)
        .bind(self.paused_at)
        .bind(self.paused_ms)
        .bind(self.extended_ms)
        .bind(self.due_at)
        .bind(self.archived)
        .bind(self.absorbed_ms)
        .bind(self.planned_opening)
        .bind(self.is_own_sitting_closed)
        .bind(self.has_exceptions)
        .bind(self.next_opening)
        .bind(self.has_audience)
        .bind(self.resit_counts.map(ResitCounts::as_str))
        .run(conn)
        .await
        .map(drop)
    }
}

pub fn topic(evaluation: EvaluationId) -> String {
    format!("evaluation {evaluation}")
}

pub fn select() -> Query {
    sql("SELECT id, course_id, classroom_id, title, mode, state, settings, revision, paused_at, paused_ms, extended_ms,
                absorbed_ms, planned_opening, due_at, archived, generation, is_own_sitting_closed, has_exceptions,
                next_opening, has_audience, resit_counts, room,
                (SELECT first_id FROM resits WHERE evaluation_id = all_evaluations.id) AS resit_of,
                (SELECT time_zone FROM courses WHERE courses.id = all_evaluations.course_id) AS time_zone
         FROM all_evaluations")
}

/// Checks no access, as is true of the other `read` functions.
pub async fn read(app: &App, id: EvaluationId) -> Result<Evaluation, ApiError> {
    match read_as_stored(app, id).await? {
        due if due.is_due(app.now()) => settle::for_reading(app, &due).await,
        evaluation => Ok(evaluation),
    }
}

pub async fn read_as_stored(app: &App, id: EvaluationId) -> Result<Evaluation, ApiError> {
    select().with("WHERE id = $?", id).optional(&mut app.db.lookup()).await?.ok_or_else(|| missing(Sought::Evaluation))
}

pub async fn read_locked(conn: &mut Conn, id: EvaluationId) -> Result<Evaluation, ApiError> {
    select().with("WHERE id = $?", id).locking().optional(conn).await?.ok_or_else(|| missing(Sought::Evaluation))
}

/// In the order of their ids, so that two batches cannot wait for each other.
pub async fn read_all_locked(
    conn: &mut Conn,
    ids: impl IntoIterator<Item = EvaluationId>,
) -> Result<Vec<Evaluation>, DbError> {
    select().with("WHERE id IN ($?) ORDER BY id", db::Value::ids(ids)).locking().all(conn).await
}

/// Oldest first.
pub async fn read_classroom(app: &App, classroom: ClassroomId) -> Result<Vec<Evaluation>, ApiError> {
    let mut evaluations: Vec<Evaluation> =
        select().then("WHERE classroom_id = $1 ORDER BY id").bind(classroom).all(&mut app.db.reader()).await?;
    for due in evaluations.iter_mut().filter(|evaluation| evaluation.is_due(app.now())) {
        *due = settle::for_reading(app, due).await?;
    }
    Ok(evaluations)
}

/// An evaluation of a course that the caller is on the staff of.
pub async fn load(app: &App, caller: &Caller, id: EvaluationId) -> Result<(Evaluation, StaffRole), ApiError> {
    let evaluation = read(app, id).await?;
    let role =
        courses::admit(&mut app.db.lookup(), caller, evaluation.course_id, StaffRole::Assistant, Sought::Evaluation)
            .await?;
    Ok((evaluation, role))
}

/// As [`load`], but for a grader too, while it is open to graders.
pub async fn load_for_marking(
    app: &App,
    caller: &Caller,
    id: EvaluationId,
) -> Result<(Evaluation, StaffRole), ApiError> {
    let (evaluation, mut conn) = (read(app, id).await?, app.db.lookup());
    let role = courses::admit(&mut conn, caller, evaluation.course_id, StaffRole::Grader, Sought::Evaluation).await?;
    marking::admit(&mut conn, &evaluation, role, Sought::Evaluation).await?;
    Ok((evaluation, role))
}

/// A change by one of the staff to an evaluation, which nothing else can change meanwhile.
pub struct Editing {
    pub change: Change,
    pub evaluation: Evaluation,
    pub role: StaffRole,
}

impl Editing {
    pub async fn begin(app: &App, caller: &Caller, id: EvaluationId, needed: StaffRole) -> Result<Self, ApiError> {
        Self::within(app.change(caller).await?, id, needed).await
    }

    pub async fn within(mut change: Change, id: EvaluationId, needed: StaffRole) -> Result<Self, ApiError> {
        let (caller, now) = (change.caller.clone(), change.now);
        let mut evaluation = read_locked(&mut change, id).await?;
        let role = courses::admit(&mut change, &caller, evaluation.course_id, needed, Sought::Evaluation).await?;
        if evaluation.is_due(now) {
            settle::settle(&mut change, &mut evaluation, now).await?;
        }
        marking::admit(&mut change, &evaluation, role, Sought::Evaluation).await?;
        if caller.is_tool() && evaluation.state != State::Draft {
            let message = format!(
                "'{}' is {}, and only a draft can be changed from here. Until a student begins, the teacher can change it on its page; or make a new draft.",
                evaluation.title, evaluation.state
            );
            return Err(ApiError::conflict("not_a_draft", message));
        }
        Ok(Self { change, evaluation, role })
    }

    /// For a change that its students' pages must hear of.
    pub async fn commit(mut self, app: &App, action: Action, payload: Value) -> Result<Evaluation, ApiError> {
        let now = self.change.now;
        settle::settle(&mut self.change, &mut self.evaluation, now).await?;
        let evaluation = self.commit_quietly(action, payload).await?;
        app.announce(&topic(evaluation.id)).await;
        Ok(evaluation)
    }

    /// For a change to grades alone.
    pub async fn commit_quietly(self, action: Action, mut payload: Value) -> Result<Evaluation, ApiError> {
        payload["evaluation"] = json!(self.evaluation.title);
        self.change.commit(action, self.evaluation.id, payload).await?;
        Ok(self.evaluation)
    }
}
