//! Frequent small writes wait here, and all that are waiting share one transaction and so one sync of the disk.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

use crate::db::Conn;
use crate::platform::app::App;
use crate::platform::error::ApiError;

const MAX_WAITING: usize = 10_000;
const MAX_WAITING_BYTES: usize = 64 << 20;
const MAX_BATCH: usize = 500;
/// Under load, a batch costs about the same whatever its size, so a short wait for more saves most of the work.
const GATHERING: std::time::Duration = std::time::Duration::from_millis(5);

pub type Replies<J> = Vec<Result<<J as Job>::Reply, ApiError>>;
type Waiting<J> = (J, oneshot::Sender<Result<<J as Job>::Reply, ApiError>>);

pub trait Job: Sized + Send + Sync + 'static {
    type Reply: Send;

    /// The row that it locks. Jobs run in this order, so that two replicas' batches cannot deadlock.
    fn lock_order(&self) -> i64;

    fn bytes(&self) -> usize {
        0
    }

    /// Gives a reply for each job. One that is refused must have written nothing, and a failure fails them all.
    fn run_all(
        app: &App,
        conn: &mut Conn,
        jobs: &[Self],
    ) -> impl Future<Output = Result<Replies<Self>, ApiError>> + Send;
}

pub struct Queue<J: Job>(Arc<Mutex<Line<J>>>);

struct Line<J: Job> {
    waiting: Vec<Waiting<J>>,
    bytes: usize,
    is_served: bool,
}

impl<J: Job> Default for Queue<J> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Line { waiting: Vec::new(), bytes: 0, is_served: false })))
    }
}

impl<J: Job> Queue<J> {
    fn line(&self) -> MutexGuard<'_, Line<J>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn waiting(&self) -> usize {
        self.line().waiting.len()
    }

    /// Replies once the job's transaction is committed.
    pub async fn run(&self, app: &App, job: J) -> Result<J::Reply, ApiError> {
        let (reply, replied) = oneshot::channel();
        {
            let mut line = self.line();
            if line.waiting.len() >= MAX_WAITING || line.bytes >= MAX_WAITING_BYTES {
                return Err(ApiError::overloaded());
            }
            line.bytes += job.bytes();
            line.waiting.push((job, reply));
            if !std::mem::replace(&mut line.is_served, true) {
                tokio::spawn(Self(self.0.clone()).serve(app.clone()));
            }
        }
        replied.await.map_err(|_| ApiError::internal("a batch of writes panicked"))?
    }

    fn next_batch(&self) -> Option<Vec<Waiting<J>>> {
        let mut line = self.line();
        let count = line.waiting.len().min(MAX_BATCH);
        let mut batch: Vec<Waiting<J>> = line.waiting.drain(..count).collect();
        line.bytes -= batch.iter().map(|(job, _)| job.bytes()).sum::<usize>();
        line.is_served = !batch.is_empty();
        batch.sort_by_key(|(job, _)| job.lock_order());
        line.is_served.then_some(batch)
    }

    async fn serve(self, app: App) {
        while let Some(batch) = self.next_batch() {
            let is_busy = batch.len() > 1;
            // On a task of its own, a panic ends one batch and not the queue.
            let _ = tokio::spawn(write(app.clone(), batch)).await;
            if is_busy {
                tokio::time::sleep(GATHERING).await;
            }
        }
    }
}

async fn write<J: Job>(app: App, batch: Vec<Waiting<J>>) {
    let (jobs, waiters): (Vec<J>, Vec<_>) = batch.into_iter().unzip();
    let committed = async {
        let mut tx = app.db.begin().await?;
        let replies = J::run_all(&app, &mut tx, &jobs).await?;
        tx.commit().await?;
        Ok::<_, ApiError>(replies)
    };
    let replies = committed.await.unwrap_or_else(|error| jobs.iter().map(|_| Err(error.clone())).collect());
    for (waiter, reply) in waiters.into_iter().zip(replies) {
        let _ = waiter.send(reply);
    }
}

/// Tells one job's refusal, which is its reply, from a failure, which spoils the transaction.
pub fn unless_failed<T>(outcome: Result<T, ApiError>) -> Result<Result<T, ApiError>, ApiError> {
    match outcome {
        Err(error) if error.is_failure() => Err(error),
        reply => Ok(reply),
    }
}
