//! Work that can wait. A job is a row that is written in the transaction that causes it, claimed by one replica, and
//! tried again with growing pauses. It may run twice, if a process dies between doing it and saying so.

mod runner;

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use quizhall_core::time::Timestamp;
pub use runner::{run_all_due, run_due, work};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Notify;

use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::settings::Settings;

/// It is stored as JSON, so it holds ids and no secret, and a field that is added needs a default.
pub trait Job: Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: &str;
    /// After a success, it is due again this much later.
    const REPEATS_EVERY: Option<Duration> = None;

    /// A process that lacks what it takes leaves the job to another.
    fn can_run(_: &Settings) -> bool {
        true
    }

    fn run(self, app: App) -> impl Future<Output = Result<(), Failure>> + Send;

    /// What tells an admin this job from others of its kind, such as the address that a letter is for.
    fn about(self, _: App) -> impl Future<Output = Result<Option<String>, DbError>> + Send {
        async { Ok(None) }
    }
}

pub struct Failure {
    /// It is stored in English, and translated for the admin who reads it.
    pub cause: String,
    /// Trying again would give the same.
    pub is_final: bool,
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Self {
        Self { cause: error.to_string(), is_final: false }
    }
}

impl From<DbError> for Failure {
    fn from(error: DbError) -> Self {
        ApiError::from(error).into()
    }
}

/// One type of job, as the runner and the admin's page know it.
pub struct Kind {
    name: &'static str,
    repeats_every: Option<Duration>,
    can_run: fn(&Settings) -> bool,
    run: fn(App, &str) -> serde_json::Result<Running>,
    about: fn(App, &str) -> Option<About>,
}

type Running = BoxFuture<'static, Result<(), Failure>>;
type About = BoxFuture<'static, Result<Option<String>, DbError>>;

impl Kind {
    pub fn of<J: Job>() -> Self {
        Self {
            name: J::KIND,
            repeats_every: J::REPEATS_EVERY,
            can_run: J::can_run,
            run: |app, subject| serde_json::from_str::<J>(subject).map(|job| job.run(app).boxed()),
            about: |app, subject| serde_json::from_str::<J>(subject).ok().map(|job| job.about(app).boxed()),
        }
    }
}

#[derive(Default)]
pub struct Jobs {
    kinds: Vec<Kind>,
    added: Notify,
}

impl Jobs {
    pub fn new(kinds: Vec<Kind>) -> Self {
        Self { kinds, added: Notify::new() }
    }
}

/// Asking again for a job that waits, or has failed, makes that one due.
pub async fn enqueue<J: Job>(conn: &mut Conn, job: &J, now: Timestamp) -> Result<(), DbError> {
    let upsert = sql("INSERT INTO jobs (kind, subject, created_at, run_at) VALUES ($1, $2, $3, $3)
         ON CONFLICT (kind, subject) DO UPDATE SET run_at = $3, failures = 0, dismissed_at = NULL, requests = jobs.requests + 1");
    upsert.bind(J::KIND).bind(serde_json::to_string(job)?).bind(now).run(conn).await.map(drop)
}

/// For a job that has lost its purpose. One that is running goes on.
pub async fn cancel<J: Job>(conn: &mut Conn, job: &J) -> Result<(), DbError> {
    let delete = sql("DELETE FROM jobs WHERE kind = $1 AND subject = $2");
    delete.bind(J::KIND).bind(serde_json::to_string(job)?).run(conn).await.map(drop)
}

/// Call it after the commit, to spare a job the wait for the runner's next look.
pub fn wake(app: &App) {
    app.state::<Jobs>().added.notify_waiters();
}

pub async fn about(app: &App, kind: &str, subject: &str) -> Result<Option<String>, DbError> {
    let jobs = app.state::<Jobs>();
    match jobs.kinds.iter().find(|known| known.name == kind).and_then(|kind| (kind.about)(app.clone(), subject)) {
        Some(about) => about.await,
        None => Ok(None),
    }
}

pub struct Unfinished<J> {
    pub job: J,
    pub failures: u32,
    pub has_failed: bool,
}

pub async fn unfinished<J: Job>(conn: &mut Conn) -> Result<Vec<Unfinished<J>>, DbError> {
    let rows = sql("SELECT subject, failures, run_at IS NULL FROM jobs WHERE kind = $1").bind(J::KIND);
    let read = |(subject, failures, has_failed): (String, _, _)| {
        Some(Unfinished { job: serde_json::from_str(&subject).ok()?, failures, has_failed })
    };
    Ok(rows.all(conn).await?.into_iter().filter_map(read).collect())
}
