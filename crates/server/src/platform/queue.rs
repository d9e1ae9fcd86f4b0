//! Frequent small writes wait here, and all that are waiting share one transaction and so one sync of the disk.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::FutureExt;
use tokio::sync::oneshot;

use crate::db::{self, Conn};
use crate::platform::app::App;
use crate::platform::error::ApiError;

const MAX_WAITING: usize = 10_000;
const MAX_WAITING_BYTES: usize = 256 << 20;
const MAX_BATCH: usize = 500;
const MAX_BATCH_BYTES: usize = 4 << 20;
/// Under load, a batch costs about the same whatever its size, so a short wait for more saves most of the work.
const GATHERING: std::time::Duration = std::time::Duration::from_millis(5);

pub type Replies<W> = Vec<Result<<W as Write>::Reply, ApiError>>;
type Waiting<W> = (W, oneshot::Sender<Result<<W as Write>::Reply, ApiError>>);

pub trait Write: Sized + Send + Sync + 'static {
    type Reply: Send;

    /// The row that it locks. Writes run in this order, so that two replicas' batches cannot deadlock.
    fn lock_order(&self) -> i64;

    fn bytes(&self) -> usize {
        0
    }

    /// Gives a reply for each write. One that is refused must have written nothing, and a failure fails them all.
    fn run_all(
        app: &App,
        conn: &mut Conn,
        writes: &[Self],
    ) -> impl Future<Output = Result<Replies<Self>, ApiError>> + Send;
}

struct Queue<W: Write>(Mutex<Line<W>>);

/// How many writes of all kinds wait for their commit.
#[derive(Default)]
struct Unanswered(Arc<()>);

struct Line<W: Write> {
    waiting: Vec<Waiting<W>>,
    bytes: usize,
    is_served: bool,
}

impl<W: Write> Default for Queue<W> {
    fn default() -> Self {
        Self(Mutex::new(Line { waiting: Vec::new(), bytes: 0, is_served: false }))
    }
}

impl<W: Write> Line<W> {
    fn is_full(&self) -> bool {
        self.waiting.len() >= MAX_WAITING || self.bytes >= MAX_WAITING_BYTES
    }
}

pub fn waiting(app: &App) -> usize {
    Arc::strong_count(&app.state::<Unanswered>().0) - 1
}

/// Replies once the write's transaction is committed. A batch serves readers of several languages, so it runs in English,
/// and each refusal is translated here.
pub async fn commit<W: Write>(app: &App, write: W) -> Result<W::Reply, ApiError> {
    let (queue, (reply, replied)) = (app.state::<Queue<W>>(), oneshot::channel());
    let _counted = app.state::<Unanswered>().0.clone();
    {
        let mut line = queue.line();
        if line.is_full() {
            // A request that was dropped has left its place in admission, so one client could fill the line with those.
            line.waiting.retain(|(_, reply)| !reply.is_closed());
            line.bytes = line.waiting.iter().map(|(write, _)| write.bytes()).sum();
        }
        if line.is_full() {
            return Err(ApiError::overloaded());
        }
        line.bytes += write.bytes();
        line.waiting.push((write, reply));
        if !std::mem::replace(&mut line.is_served, true) {
            app.db.spawn_writing(queue.clone().serve(app.clone()));
        }
    }
    replied.await.map_err(|_| ApiError::internal("a batch of writes panicked"))?.map_err(ApiError::translated)
}

impl<W: Write> Queue<W> {
    fn line(&self) -> MutexGuard<'_, Line<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_batch(&self) -> Option<Vec<Waiting<W>>> {
        let mut line = self.line();
        let before = line
            .waiting
            .iter()
            .take(MAX_BATCH)
            .scan(0, |bytes, (write, _)| Some(std::mem::replace(bytes, *bytes + write.bytes())));
        let count = before.take_while(|&bytes| bytes < MAX_BATCH_BYTES).count();
        let mut batch: Vec<Waiting<W>> = line.waiting.drain(..count).collect();
        line.bytes -= batch.iter().map(|(write, _)| write.bytes()).sum::<usize>();
        line.is_served = !batch.is_empty();
        batch.sort_by_key(|(write, _)| write.lock_order());
        line.is_served.then_some(batch)
    }

    async fn serve(self: Arc<Self>, app: App) {
        while let Some(batch) = self.next_batch() {
            let is_busy = batch.len() > 1;
            // A panic ends one batch and not the queue.
            let _ = AssertUnwindSafe(commit_batch(&app, batch)).catch_unwind().await;
            if is_busy {
                db::rest(GATHERING).await;
            }
        }
    }
}

async fn commit_batch<W: Write>(app: &App, batch: Vec<Waiting<W>>) {
    let (writes, waiters): (Vec<W>, Vec<_>) = batch.into_iter().unzip();
    let committed = async {
        let mut tx = app.db.begin_urgently().await?;
        let replies = W::run_all(app, &mut tx, &writes).await?;
        tx.commit().await?;
        Ok::<_, ApiError>(replies)
    };
    let replies = committed.await.unwrap_or_else(|error| writes.iter().map(|_| Err(error.clone())).collect());
    for (waiter, reply) in waiters.into_iter().zip(replies) {
        let _ = waiter.send(reply);
    }
}

/// Tells one write's refusal, which is its reply, from a failure, which spoils the transaction.
pub fn unless_failed<T>(outcome: Result<T, ApiError>) -> Result<Result<T, ApiError>, ApiError> {
    match outcome {
        Err(error) if error.is_failure() => Err(error),
        reply => Ok(reply),
    }
}
