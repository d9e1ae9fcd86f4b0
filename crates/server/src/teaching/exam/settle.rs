//! What the clock does: it opens an evaluation for each sitting, ends attempts, and closes it. All of it follows from what is stored, so
//! a restart loses no deadline, and under the evaluation's lock one replica does it and not two.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use quizhall_core::exam::{Allowance, GRACE, State};
use quizhall_core::id::{AttemptId, ClassroomId, EvaluationId, StudentId};
use quizhall_core::time::Timestamp;

use super::rows::{self, Attempt};
use super::sittings::{self, exceptions};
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

/// The students who could still begin.
#[derive(Default)]
struct Waiting {
    /// The close of each of those whose sitting has opened.
    admitted_until: Vec<Option<Timestamp>>,
    next_opening: Option<Timestamp>,
}

async fn waiting(conn: &mut Conn, evaluation: &Evaluation, now: Timestamp) -> Result<Waiting, DbError> {
    let used = sql(
        "SELECT student_id, MAX(number) FROM attempts WHERE evaluation_id = $1 AND student_id IS NOT NULL GROUP BY student_id",
    );
    let used: HashMap<StudentId, u32> = used.bind(evaluation.id).all(conn).await?.into_iter().collect();
    let mut waiting = Waiting::default();
    for seat in rows::unsorted_seats(conn, evaluation, None).await? {
        let (timing, used) = (seat.timing(evaluation), used.get(&seat.id).copied().unwrap_or(0));
        let terms = timing.sitting.terms;
        let has_none_left = terms.attempts_allowed(evaluation.mode).is_some_and(|allowed| used >= allowed);
        if seat.removed || has_none_left || seat.is_over(evaluation, now) {
            continue;
        }
        if timing.sitting.has_opened(now) {
            waiting.admitted_until.push(timing.close(seat.allowance()));
        } else {
            waiting.next_opening = waiting.next_opening.into_iter().chain(terms.opens_at).min();
        }
    }
    Ok(waiting)
}

/// Opens or closes an evaluation as its sittings do, and gives the moments at which that may happen next.
async fn follow_sittings(
    conn: &mut Conn,
    evaluation: &mut Evaluation,
    is_anyone_at_work: bool,
    now: Timestamp,
) -> Result<Vec<Timestamp>, DbError> {
    let own = evaluation.timing();
    let (has_opened, is_open) = (own.sitting.has_opened(now), own.is_open(now));
    let turns_on_students = match evaluation.state {
        State::Draft | State::Released => false,
        State::Scheduled | State::Running => evaluation.has_exceptions || has_opened && !is_open,
        State::Paused | State::Closed => {
            evaluation.has_exceptions || evaluation.state == State::Closed && !own.sitting.is_closed
        }
    };
    let Waiting { admitted_until, next_opening } =
        if turns_on_students { waiting(conn, evaluation, now).await? } else { Waiting::default() };
    let admits = !admitted_until.is_empty();
    if evaluation.state == State::Scheduled && (has_opened || admits) || evaluation.state == State::Closed && admits {
        evaluation.state = State::Running;
    }
    if evaluation.state == State::Running && !is_open && !admits && !is_anyone_at_work {
        evaluation.state = State::Closed;
        evaluation.is_own_sitting_closed |= has_opened;
    }
    evaluation.next_opening = next_opening;
    let mut coming = vec![next_opening];
    if matches!(evaluation.state, State::Scheduled | State::Running) {
        let own_next = if has_opened { own.close(Allowance::default()) } else { own.sitting.terms.opens_at };
        coming.extend([own_next.filter(|&next| now < next), admitted_until.into_iter().flatten().max()]);
    }
    Ok(coming.into_iter().flatten().collect())
}

/// The attempts whose time is up, by their deadlines.
type Overdue = BTreeMap<Timestamp, Vec<AttemptId>>;

/// Brings an evaluation up to `now`, and works out when it is next due. It writes nothing.
async fn reckon(conn: &mut Conn, evaluation: &mut Evaluation, now: Timestamp) -> Result<Overdue, DbError> {
    let mut open: Vec<Attempt> = rows::attempts_of(evaluation.id).then("AND a.ended_at IS NULL").all(conn).await?;
    let mut overdue = Overdue::new();
    open.retain(|attempt| {
        let passed = attempt.overdue_since(evaluation, now);
        passed.inspect(|&deadline| overdue.entry(deadline).or_default().push(attempt.id)).is_none()
    });
    let coming = follow_sittings(conn, evaluation, !open.iter().all(Attempt::is_rehearsal), now).await?;
    let deadlines = open.iter().filter_map(|attempt| attempt.running_deadline(evaluation)).map(overdue_at);
    evaluation.due_at = deadlines.chain(coming).min();
    Ok(overdue)
}

/// Brings a locked evaluation and its attempts up to `now`, and writes them.
pub async fn settle(conn: &mut Conn, evaluation: &mut Evaluation, now: Timestamp) -> Result<(), DbError> {
    let was_closed = evaluation.state >= State::Closed;
    for (deadline, ids) in reckon(conn, evaluation, now).await? {
        let end = sql("UPDATE attempts SET ended_at = $1, saves_until = $2, timed_out = TRUE WHERE id IN ($3)");
        end.bind(deadline).bind(deadline + GRACE).bind(Value::ids(ids)).run(conn).await?;
    }
    if evaluation.state == State::Closed && !was_closed {
        exceptions::close_past(conn, evaluation, now).await?;
    }
    evaluation.write(conn).await
}

/// As a class's time runs out, each of its requests finds the evaluation due. Those that wait together settle it once.
pub struct Settling(EvaluationId);

impl Write for Settling {
    /// Whether the state changed, or a sitting opened.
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
                let before = (evaluation.state, evaluation.next_opening);
                settle(conn, &mut evaluation, app.now()).await?;
                has_changed = (evaluation.state, evaluation.next_opening) != before;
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
    settled.await.map_err(ApiError::internal)?.map_err(ApiError::translated)?;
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
    let under_way = store::select().then(
        "WHERE classroom_id = $1 AND NOT archived AND (state IN ('scheduled', 'running', 'paused')
         OR state <> 'released' AND (has_exceptions OR has_audience)) ORDER BY id",
    );
    let mut topics = Vec::new();
    for mut evaluation in under_way.bind(classroom).locking().all::<Evaluation>(conn).await? {
        if evaluation.has_exceptions || evaluation.has_audience {
            sittings::renew(conn, &evaluation, now).await?;
        }
        settle(conn, &mut evaluation, now).await?;
        topics.push(store::topic(evaluation.id));
    }
    Ok(topics)
}
