use std::ops::Deref;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use axum::extract::FromRequestParts;
use http::request::Parts;
use quizhall_core::time::Timestamp;
use quizhall_mcp::{Endpoint, Streams};
use tokio::sync::Semaphore;

use crate::db::Db;
use crate::learning::study::Listings;
use crate::platform::admission::Admission;
use crate::platform::error::ApiError;
use crate::platform::events::Events;
use crate::platform::operations::{Metrics, RequestIds};
use crate::platform::queue::Queue;
use crate::platform::settings::Settings;
use crate::teaching::exam::papers::Papers;
use crate::teaching::exam::settle::Settling;
use crate::teaching::{attempts, polls};

/// The only source of the time, so that a test can move it.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Timestamp + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn system() -> Self {
        Self::new(|| Timestamp(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
    }
}

/// What every request shares.
#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub db: Db,
    pub settings: Settings,
    pub study_endpoint: Endpoint,
    pub teaching_endpoint: Endpoint,
    pub streams: Streams,
    pub events: Events,
    pub papers: Papers,
    pub attempt_queues: attempts::Queues,
    pub settlings: Queue<Settling>,
    pub votes: Queue<polls::Cast>,
    pub listings: Listings,
    pub admission: Admission,
    pub metrics: Metrics,
    pub request_ids: RequestIds,
    /// Bounds the memory that imports and exports take together.
    pub file_turns: Arc<Semaphore>,
    pub password_turns: Arc<Semaphore>,
    clock: Clock,
}

impl App {
    pub fn new(db: Db, settings: Settings, clock: Clock, study: quizhall_mcp::Catalogue) -> Self {
        let teaching_endpoint = Endpoint::new(quizhall_mcp::teaching::catalogue(), settings.tool_calls_per_minute);
        let study_endpoint = Endpoint::new(study, settings.tool_calls_per_minute);
        Self(Arc::new(Shared {
            db,
            listings: Listings::default(),
            admission: Admission::new(settings.most_requests),
            metrics: Metrics::default(),
            request_ids: RequestIds::default(),
            settings,
            study_endpoint,
            teaching_endpoint,
            votes: Queue::default(),
            settlings: Queue::default(),
            streams: Streams::default(),
            events: Events::default(),
            papers: Papers::default(),
            attempt_queues: attempts::Queues::default(),
            file_turns: Semaphore::new(2).into(),
            password_turns: Semaphore::new(std::thread::available_parallelism().map_or(2, usize::from)).into(),
            clock,
        }))
    }

    pub fn now(&self) -> Timestamp {
        (self.clock.0)()
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl FromRequestParts<App> for App {
    type Rejection = ApiError;

    async fn from_request_parts(_: &mut Parts, app: &App) -> Result<Self, ApiError> {
        Ok(app.clone())
    }
}

/// Runs work that would hold up other requests on a thread of its own.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, ApiError> {
    tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)
}
