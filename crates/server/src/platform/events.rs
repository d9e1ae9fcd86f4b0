//! Wakes the event streams that watch something, on every replica. A signal carries no data: whoever wakes reads the
//! database, so none can leak and a lost one is made good by the next.

use std::any::Any;
use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::response::IntoResponse;
use futures_util::{Stream, StreamExt, stream};
use http::header::CONTENT_TYPE;
use http::{HeaderName, StatusCode};
use quizhall_core::t;
use quizhall_mcp::Capacity;
use serde::Serialize;
use tokio::sync::{OnceCell, Semaphore, watch};
use tokio::time::Instant;

use crate::db::Party;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::EventStream;
use crate::platform::language::Language;

const KEEP_ALIVE: Duration = Duration::from_secs(15);
const STREAMS_FOR_EACH_USER: usize = 20;
/// One address may have half of them.
const STREAMS_OF_VISITORS: usize = 10_000;
/// The others wait for a turn, so that a save is not queued behind a whole hall's streams.
const WOKEN_AT_ONCE: usize = 16;

/// One signal. What one watcher reads on waking, the thousands of others who woke with it need not read again.
pub struct Signal {
    /// By the tag of the language in which it was read.
    read: Mutex<HashMap<&'static str, Arc<Read>>>,
    turns: Semaphore,
}

type Read = OnceCell<Arc<dyn Any + Send + Sync>>;

impl Default for Signal {
    fn default() -> Self {
        Self { read: Mutex::default(), turns: Semaphore::new(WOKEN_AT_ONCE) }
    }
}

impl Signal {
    pub async fn shared<T, Reading>(&self, read: impl FnOnce() -> Reading) -> Result<Arc<T>, ApiError>
    where
        T: Send + Sync + 'static,
        Reading: Future<Output = Result<T, ApiError>>,
    {
        let tag = Language::current().tag();
        let cell = self.read.lock().unwrap_or_else(PoisonError::into_inner).entry(tag).or_default().clone();
        // In a box, so that only the watcher who reads needs the memory for it.
        let read = cell.get_or_try_init(|| async {
            Box::pin(read()).await.map(|value| Arc::new(value) as Arc<dyn Any + Send + Sync>)
        });
        read.await?.clone().downcast().map_err(|_| ApiError::internal("one topic's watchers share different types"))
    }
}

#[derive(Default)]
pub struct Events(Mutex<Watched>);

#[derive(Default)]
struct Watched {
    topics: HashMap<String, watch::Sender<Arc<Signal>>>,
    streams: HashMap<Party, usize>,
    of_visitors: usize,
    is_closing: bool,
}

impl Events {
    fn watched(&self) -> MutexGuard<'_, Watched> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes the watchers of one topic, or of all.
    pub fn wake(&self, topic: Option<&str>) {
        let (watched, wake) =
            (self.watched(), |watchers: &watch::Sender<_>| drop(watchers.send_replace(Arc::default())));
        match topic {
            Some(topic) => watched.topics.get(topic).into_iter().for_each(wake),
            None => watched.topics.values().for_each(wake),
        }
    }

    pub fn stream_count(&self) -> usize {
        self.watched().streams.values().sum()
    }

    pub fn close_all(&self) {
        let mut watched = self.watched();
        watched.is_closing = true;
        watched.topics.clear();
    }
}

impl App {
    /// Call it after the commit.
    pub async fn announce(&self, topic: &str) {
        self.state::<Events>().wake(Some(topic));
        if let Err(cause) = self.db.tell_replicas(topic).await {
            tracing::warn!(%cause, "the other replicas were not told of a change");
        }
    }
}

pub struct Watcher {
    events: Arc<Events>,
    topic: String,
    party: Party,
    signals: watch::Receiver<Arc<Signal>>,
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let mut watched = self.events.watched();
        watched.of_visitors -= usize::from(matches!(self.party, Party::Address(_)));
        if watched.topics.get(&self.topic).is_some_and(|watchers| watchers.receiver_count() <= 1) {
            watched.topics.remove(&self.topic);
        }
        match watched.streams.get_mut(&self.party) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(watched.streams.remove(&self.party)),
        }
    }
}

/// How often a stream reads.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The least time between two reads.
    pub at_most_every: Duration,
    /// It reads this often with no signal too.
    pub at_least_every: Option<Duration>,
    /// Then it ends, and the browser's next request passes the gate again.
    pub lasts: Duration,
}

impl Watcher {
    /// Watch before the first read, so that no change falls between the two.
    pub fn new(app: &App, topic: String) -> Result<Self, ApiError> {
        let (events, party) = (app.state::<Events>(), Party::current());
        let mut watched = events.watched();
        if watched.is_closing || app.state::<Capacity>().is_crowded() {
            return Err(ApiError::overloaded());
        }
        let (open, is_visitor) =
            (watched.streams.get(&party).copied().unwrap_or(0), matches!(party, Party::Address(_)));
        let is_full = if is_visitor {
            open >= STREAMS_OF_VISITORS / 2 || watched.of_visitors >= STREAMS_OF_VISITORS
        } else {
            open >= STREAMS_FOR_EACH_USER
        };
        if is_full {
            return Err(ApiError::new(
                StatusCode::TOO_MANY_REQUESTS,
                "too_many_streams",
                t!("Too many live pages are open. Close some."),
            ));
        }
        watched.streams.insert(party, open + 1);
        watched.of_visitors += usize::from(is_visitor);
        let signals = watched.topics.entry(topic.clone()).or_default().subscribe();
        Ok(Self { events: events.clone(), topic, party, signals })
    }

    /// Sends `first`, and then what `read` gives after each signal. It ends when a read fails.
    pub fn stream<T, Reading>(
        self,
        pace: Pace,
        first: T,
        read: impl Fn(Arc<Signal>) -> Reading + Send + 'static,
    ) -> EventStream<T>
    where
        T: Serialize + 'static,
        Reading: Future<Output = Result<T, ApiError>> + Send,
    {
        let event = |value: &T| format!("data: {}\n\n", serde_json::to_string(value).unwrap_or_default());
        let (opening, ends_at) = (format!("retry: 1000\n{}", event(&first)), Instant::now() + pace.lasts);
        let language = Language::current();
        let later = stream::unfold((self, read), move |(mut watcher, read)| async move {
            if !pace.at_most_every.is_zero() {
                tokio::time::sleep(pace.at_most_every).await;
            }
            let wait_until = ends_at.min(Instant::now() + pace.at_least_every.unwrap_or(KEEP_ALIVE));
            let signal: Arc<Signal> = match tokio::time::timeout_at(wait_until, watcher.signals.changed()).await {
                _ if Instant::now() >= ends_at => return None,
                Ok(changed) => changed.ok().map(|()| watcher.signals.borrow_and_update().clone())?,
                Err(_) if pace.at_least_every.is_some() => Arc::default(),
                Err(_) => return Some((":\n\n".to_owned(), (watcher, read))),
            };
            let _turn = signal.turns.acquire().await.ok()?;
            let reading = language.throughout(read(signal.clone()));
            let text = event(&reading.await.ok()?);
            Some((text, (watcher, read)))
        });
        EventStream::new(respond(stream::iter([opening]).chain(later)))
    }
}

fn respond(events: impl Stream<Item = String> + Send + 'static) -> axum::response::Response {
    // nginx would hold events back until its buffer is full.
    let headers = [(CONTENT_TYPE, "text/event-stream"), (HeaderName::from_static("x-accel-buffering"), "no")];
    (headers, Body::from_stream(events.map(|text| Ok::<_, Infallible>(Bytes::from(text))))).into_response()
}
