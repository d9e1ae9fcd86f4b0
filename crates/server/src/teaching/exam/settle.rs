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
use crate::platform::cache::Cache;
use crate::platform::error::{ApiError, IfFound};
use crate::platform::queue::{self, Replies, Write};

const LONGEST_WAIT_OF_A_READER: Duration = Duration::from_secs(2);

/// The first moment at which a save for this deadline is too late.
pub fn overdue_at(deadline: Timestamp) -> Timestamp {
    deadline + GRACE + Duration::from_millis(1)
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

/// The attempts whose time is up, by their deadlines.
type Overdue = BTreeMap<Timestamp, Vec<AttemptId>>;

/// Brings an evaluation up to `now`, and works out when it is next due. It writes nothing.
async fn reckon(conn: &mut Conn, evaluation: &mut Evaluation, now: Timestamp) -> Result<Overdue, DbError> {
    let opens_at = evaluation.settings().opens_at;
    if evaluation.state == State::Scheduled && opens_at <= Some(now) {
        evaluation.state = State::Running;
    }
    let mut open: Vec<Attempt> = rows::attempts_of(evaluation.id).then("AND a.ended_at IS NULL").all(conn).await?;
    let mut overdue = Overdue::new();
    open.retain(|attempt| {
        let passed = attempt.overdue_since(evaluation, now);
        passed.inspect(|&deadline| overdue.entry(deadline).or_default().push(attempt.id)).is_none()
    });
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
    Ok(overdue)
}

/// Brings a locked evaluation and its attempts up to `now`, and writes them.
pub async fn settle(conn: &mut Conn, evaluation: &mut Evaluation, now: Timestamp) -> Result<(), DbError> {
    for (deadline, ids) in reckon(conn, evaluation, now).await? {
        let end = sql("UPDATE attempts SET ended_at = $1, saves_until = $2, timed_out = TRUE WHERE id IN ($3)");
        end.bind(deadline).bind(deadline + GRACE).bind(Value::ids(ids)).run(conn).await?;
    }
    evaluation.write(conn).await
}

/// As a class's time runs out, each of its requests finds the evaluation due. Those that wait together settle it once.
pub struct Settling(EvaluationId);

impl Write for Settling {
    /// Whether the state changed.
    type Reply = bool;

    fn lock_order(&self) -> i64 {
        self.0.0
    }

    async fn run_all(app: &App, conn: &mut Conn, writes: &[Self]) -> Result<Replies<Self>, ApiError> {
        let mut replies = Vec::new();
        for alike in writes.chunk_by(|one, other| one.0 == other.0) {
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
async fn alone(app: &App, id: EvaluationId) -> Result<Evaluation, ApiError> {
    let settling = app.clone();
    // On a task of its own, so that the pages hear of it even if this request is dropped.
    let settled = tokio::spawn(async move {
        // A page ends its own attempt by its own countdown, so only a change of state is worth waking all of them.
        if queue::commit(&settling, Settling(id)).await? {
            settling.announce(&store::topic(id)).await;
        }
        Ok::<_, ApiError>(())
    });
    settled.await.map_err(ApiError::internal)??;
    store::read_as_stored(app, id).await
}

/// What the clock would make of an evaluation's generation in a given second, for all who read it in that second.
struct Foreseen(Cache<(EvaluationId, i64, i64), Evaluation>);

impl Default for Foreseen {
    fn default() -> Self {
        Self(Cache::new(4 << 20))
    }
}

/// Settles a due evaluation. If the disk is full or the writer busy, it gives what settling will give.
pub async fn for_reading(app: &App, due: &Evaluation) -> Result<Evaluation, ApiError> {
    match tokio::time::timeout(LONGEST_WAIT_OF_A_READER, alone(app, due.id)).await {
        Ok(Err(error)) if error.is_failure() => {}
        Ok(settled) => return settled,
        Err(_) => {}
    }
    let now = app.now();
    let foresee = async {
        let mut evaluation = due.clone();
        reckon(&mut app.db.reader(), &mut evaluation, now).await?;
        let bytes = evaluation.settings().instructions.as_ref().map_or(0, String::len);
        Ok::<_, DbError>((Evaluation { foreseen_at: Some(now), ..evaluation }, bytes))
    };
    let foreseen = app.state::<Foreseen>().0.get(&(due.id, due.generation, now.0 / 1000), foresee).await?;
    Ok(Evaluation::clone(&foreseen))
}

pub async fn all_that_are_due(app: &App) -> Result<(), ApiError> {
    for id in
        sql("SELECT id FROM all_evaluations WHERE due_at <= $1").bind(app.now()).column(&mut app.db.lookup()).await?
    {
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
    let under_way =
        store::select().then("WHERE classroom_id = $1 AND state IN ('scheduled', 'running', 'paused') ORDER BY id");
    let mut topics = Vec::new();
    for mut evaluation in under_way.bind(classroom).locking().all::<Evaluation>(conn).await? {
        settle(conn, &mut evaluation, now).await?;
        topics.push(store::topic(evaluation.id));
    }
    Ok(topics)
}
