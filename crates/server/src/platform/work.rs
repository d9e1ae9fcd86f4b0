//! Work that may be heavy runs here, off the threads that serve requests, and no account has more than its share.

use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tracing::Instrument;

use crate::db::{self, Party, Turn, Turns};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::language::Language;

/// How often work is begun again after others have changed what it was based on.
const TRIES: usize = 20;

struct Budgets {
    threads: Turns,
    /// Bounds the memory that imports and exports take together.
    files: Turns,
}

impl Default for Budgets {
    fn default() -> Self {
        Self { threads: Turns::new(12, 2), files: Turns::new(4, 1) }
    }
}

pub async fn turn_of(turns: &Turns) -> Result<Turn, ApiError> {
    turns.take(Party::current()).await.ok_or_else(ApiError::overloaded)
}

/// Only Linux gives each thread a priority of its own.
fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

impl App {
    /// Runs reading and computing on a thread of its own, which gets the processor when requests do not need it.
    /// `work` must open no transaction, which everyone would wait for, and must not call this again.
    pub async fn heavy<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, ApiError>> + Send + 'static,
    ) -> Result<T, ApiError> {
        let turn = turn_of(&self.state::<Budgets>().threads).await?;
        let (runtime, (mut reply, replied)) = (Handle::current(), oneshot::channel());
        let work = Box::pin(db::in_place(handed_on(work)));
        let run = move || {
            yield_to_requests();
            let outcome = runtime.block_on(async {
                tokio::select! {
                    outcome = work => Some(outcome),
                    () = reply.closed() => None,
                }
            });
            drop(turn);
            outcome.map(|outcome| reply.send(outcome).is_ok())
        };
        std::thread::Builder::new().name("heavy".to_owned()).spawn(run).map_err(ApiError::internal)?;
        replied.await.map_err(|_| ApiError::internal("heavy work panicked"))?
    }

    /// To be held while a whole file is in memory.
    pub async fn file_turn(&self) -> Result<Turn, ApiError> {
        turn_of(&self.state::<Budgets>().files).await
    }
}

/// For short work that someone is waiting on, with turns of its own that heavy work cannot take.
pub async fn promptly<T: Send + 'static>(
    turns: &Turns,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, ApiError> {
    let turn = turn_of(turns).await?;
    blocking(move || (work(), turn).0).await
}

/// Runs `work` where it may block, in the language of this request.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, ApiError> {
    let language = Language::current();
    tokio::task::spawn_blocking(move || language.within(work)).await.map_err(ApiError::internal)
}

/// For another task or thread to do `work` as part of this request: on its share, in its language and in its log's span.
pub fn handed_on<T>(work: impl Future<Output = T>) -> impl Future<Output = T> {
    Party::current().charged_with(Language::current().throughout(work)).in_current_span()
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(2, usize::from)
}

/// Runs `work` to its end, even if its request is dropped.
pub async fn to_the_end<T: Send + 'static>(
    work: impl Future<Output = Result<T, ApiError>> + Send + 'static,
) -> Result<T, ApiError> {
    tokio::spawn(handed_on(work)).await.map_err(ApiError::internal)?
}

/// Repeats a step that computes outside a transaction and then writes, while it gives `None` for having been overtaken.
pub async fn until_current<T, Step: Future<Output = Result<Option<T>, ApiError>>>(
    mut step: impl FnMut() -> Step,
) -> Result<T, ApiError> {
    for _ in 0..TRIES {
        if let Some(done) = step().await? {
            return Ok(done);
        }
    }
    Err(ApiError::overtaken())
}
