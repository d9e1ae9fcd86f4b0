//! What the clock does: it opens an evaluation, ends attempts, and closes it. All of it follows from what is stored, so
//! a restart loses no deadline, and under the evaluation's lock one replica does it and not two.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use quizhall_core::exam::{Allowance, GRACE, Mode, State};
use quizhall_core::id::{AttemptId, ClassroomId, EvaluationId, StudentId};
use quizhall_core::time::Timestamp;

use super::rows::{self, Attempt};
use super::store::{self, Evaluation};
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, IfFound};
use crate::platform::queue::{Job, Replies};

/// The first moment at which a save for this deadline is too late.
pub fn overdue_at(deadline: Timestamp) -> Timestamp {
    deadline + GRACE + Duration::from_millis(1)
}

/// Ends the attempts whose time is up, and gives the others.
async fn end_overdue(conn: &mut Conn, evaluation: &Evaluation, now: Timestamp) -> Result<Vec<Attempt>, DbError> {
    let mut open: Vec<Attempt> = rows::attempts_of(evaluation.id).then("AND a.ended_at IS NULL").all(conn).await?;
    let mut overdue: BTreeMap<Timestamp, Vec<AttemptId>> = BTreeMap::new();
    open.retain(|attempt| {
        let passed = attempt.running_deadline(evaluation).filter(|&deadline| overdue_at(deadline) <= now);
        passed.inspect(|&deadline| overdue.entry(deadline).or_default().push(attempt.id)).is_none()
    });
    for (deadline, ids) in overdue {
        sql("UPDATE attempts SET ended_at = $1, timed_out = TRUE WHERE id IN ($2)")
            .bind(deadline)
            .bind(Value::ids(ids))
            .run(conn)
            .await?;
    }
    Ok(open)
}

/// The close of the last student who could still begin.
async fn last_admission(conn: &mut Conn, evaluation: &Evaluation) -> Result<Option<Timestamp>, DbError> {
    let begun =
        sql("SELECT student_id FROM attempts WHERE evaluation_id = $1 AND student_id IS NOT NULL").bind(evaluation.id);
    let begun: HashSet<StudentId> = begun.column(conn).await?.into_iter().collect();
    let seats = rows::seats(conn, evaluation, None).await?;
    let waiting =
        seats.iter().filter(|seat| !seat.removed && (evaluation.mode == Mode::Exercise || !begun.contains(&seat.id)));
    Ok(waiting.filter_map(|seat| evaluation.timing().close(seat.allowance())).max())
}

/// Brings a locked evaluation up to `now`, works out when it is next due, and writes it.
pub async fn settle(conn: &mut Conn, evaluation: &mut Evaluation, now: Timestamp) -> Result<(), DbError> {
    let opens_at = evaluation.settings().opens_at;
    if evaluation.state == State::Scheduled && opens_at <= Some(now) {
        evaluation.state = State::Running;
    }
    let open = end_overdue(conn, evaluation, now).await?;
    let mut coming: Vec<Timestamp> =
        open.iter().filter_map(|attempt| attempt.running_deadline(evaluation)).map(overdue_at).collect();
    match (evaluation.state, evaluation.timing().close(Allowance::default())) {
        (State::Scheduled, _) => coming.extend(opens_at),
        (State::Running, Some(close)) if now < close => coming.push(close),
        (State::Running, Some(_)) => match last_admission(conn, evaluation).await? {
            Some(last) if now < last => coming.push(last),
            _ if open.iter().all(Attempt::is_rehearsal) => evaluation.state = State::Closed,
            _ => {}
        },
        _ => {}
    }
    evaluation.due_at = coming.into_iter().min();
    evaluation.write(conn).await
}

/// As a class's time runs out, each of its requests finds the evaluation due. Those that wait together settle it once.
pub struct Settling(EvaluationId);

impl Job for Settling {
    /// Whether the state changed.
    type Reply = bool;

    fn lock_order(&self) -> i64 {
        self.0.0
    }

    async fn run_all(app: &App, conn: &mut Conn, jobs: &[Self]) -> Result<Replies<Self>, ApiError> {
        let mut replies = Vec::new();
        for alike in jobs.chunk_by(|one, other| one.0 == other.0) {
            let mut has_changed = false;
            let locked = store::read_locked(conn, alike[0].0).await.if_found()?;
            if let Some(mut evaluation) = locked.filter(|evaluation| evaluation.is_due(app.now())) {
                let before = evaluation.state;
                settle(conn, &mut evaluation, app.now()).await?;
                has_changed = evaluation.state != before;
            }
            replies.extend((0..alike.len()).map(|position| Ok(has_changed && position == 0)));
        }
        Ok(replies)
    }
}

/// Settles an evaluation outside any other change, unless that has been done meanwhile.
pub async fn alone(app: &App, id: EvaluationId) -> Result<Evaluation, ApiError> {
    let settling = app.clone();
    // On a task of its own, so that the pages hear of it even if this request is dropped.
    let settled = tokio::spawn(async move {
        // A page ends its own attempt by its own countdown, so only a change of state is worth waking all of them.
        if settling.settlings.run(&settling, Settling(id)).await? {
            settling.announce(&store::topic(id)).await;
        }
        Ok::<_, ApiError>(())
    });
    settled.await.map_err(ApiError::internal)??;
    store::read_as_stored(app, id).await
}

pub async fn all_that_are_due(app: &App) -> Result<(), ApiError> {
    for id in sql("SELECT id FROM evaluations WHERE due_at <= $1").bind(app.now()).column(&mut app.db.reader()).await? {
        alone(app, id).await.if_found()?;
    }
    Ok(())
}

/// Settles what is under way in a classroom whose roster has changed, and gives the topics to announce.
pub async fn reconsider_classroom(
    conn: &mut Conn,
    classroom: ClassroomId,
    now: Timestamp,
) -> Result<Vec<String>, DbError> {
    let under_way = sql(
        "SELECT * FROM evaluations WHERE classroom_id = $1 AND state IN ('scheduled', 'running', 'paused') ORDER BY id",
    );
    let mut topics = Vec::new();
    for mut evaluation in under_way.bind(classroom).locking().all::<Evaluation>(conn).await? {
        settle(conn, &mut evaluation, now).await?;
        topics.push(store::topic(evaluation.id));
    }
    Ok(topics)
}
