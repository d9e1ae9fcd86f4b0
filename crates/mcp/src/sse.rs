//! The HTTP+SSE transport of revision 2024-11-05: replies go out on a stream that the client holds open.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use http::StatusCode;
use quizhall_api::{Api, CallError};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, Interval, interval_at, timeout};

use crate::{Answer, relay, study};

pub const MESSAGES_PATH: &str = "/mcp/messages";
const MAX_STREAMS_PER_USER: usize = 16;
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const QUEUED_REPLIES: usize = 8;

#[derive(Debug, thiserror::Error)]
#[error("This account has {MAX_STREAMS_PER_USER} event streams open, which is the limit. Close one first.")]
pub struct TooManyStreams;

/// The streams that are open in this process.
#[derive(Clone, Default)]
pub struct Streams {
    open: Arc<Mutex<HashMap<String, Open>>>,
    rechecks: watch::Sender<()>,
}

struct Open {
    account: String,
    credential_key: String,
    replies: mpsc::Sender<Bytes>,
}

/// Whoever opens a stream.
pub struct Holder {
    /// Calls the API with their credential.
    pub api: Api,
    /// What the limit on streams is counted for.
    pub account: String,
    pub credential_key: String,
}

/// The end of a stream that replies go in at.
pub struct Outlet<'a> {
    streams: &'a Streams,
    id: &'a str,
    replies: mpsc::Sender<Bytes>,
}

impl Outlet<'_> {
    /// Gives the status for the POST that the answer is to.
    pub async fn send(self, answer: Answer) -> StatusCode {
        if let Some(reply) = answer.body {
            let event = [b"event: message\ndata: ", &*reply, b"\n\n"].concat();
            if timeout(KEEP_ALIVE, self.replies.send(event.into())).await.is_err() {
                // Nobody is reading. Ending the stream tells the client so; a reply dropped in silence would not.
                self.streams.lock().remove(self.id);
            }
        }
        StatusCode::ACCEPTED
    }
}

impl Streams {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Open>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens a stream under `id`, which must be random and safe in a URL.
    pub fn open(
        &self,
        id: String,
        Holder { api, account, credential_key }: Holder,
    ) -> Result<Response, TooManyStreams> {
        let (sender, replies) = mpsc::channel(QUEUED_REPLIES);
        let mut open = self.lock();
        if open.values().filter(|stream| stream.account == account).count() >= MAX_STREAMS_PER_USER {
            return Err(TooManyStreams);
        }
        open.insert(id.clone(), Open { account, credential_key, replies: sender });
        drop(open);

        let greeting = Bytes::from(format!("event: endpoint\ndata: {MESSAGES_PATH}?session_id={id}\n\n"));
        let keep_alive = interval_at(Instant::now() + KEEP_ALIVE, KEEP_ALIVE);
        let listener =
            Listener { id, api, replies, keep_alive, rechecks: self.rechecks.subscribe(), streams: self.clone() };
        let events = stream::unfold(listener, |mut listener| async { Some((listener.next_event().await?, listener)) });
        let headers = [
            ("content-type", "text/event-stream"),
            ("cache-control", "no-cache, no-transform"),
            ("x-accel-buffering", "no"),
        ];
        Ok((headers, Body::from_stream(stream::iter([greeting]).chain(events).map(Ok::<_, Infallible>)))
            .into_response())
    }

    /// Gives `None` if this credential has no stream of that id.
    pub fn find<'a>(&'a self, id: &'a str, credential_key: &str) -> Option<Outlet<'a>> {
        let replies = self.lock().get(id).filter(|stream| stream.credential_key == credential_key)?.replies.clone();
        Some(Outlet { streams: self, id, replies })
    }

    /// Has every stream check its credential now, and not only at its next keep-alive.
    pub fn recheck(&self) {
        self.rechecks.send_replace(());
    }

    pub fn close_all(&self) {
        self.lock().clear();
    }
}

struct Listener {
    id: String,
    api: Api,
    replies: mpsc::Receiver<Bytes>,
    keep_alive: Interval,
    rechecks: watch::Receiver<()>,
    streams: Streams,
}

impl Listener {
    async fn next_event(&mut self) -> Option<Bytes> {
        tokio::select! {
            reply = self.replies.recv() => return reply,
            _ = self.keep_alive.tick() => {}
            _ = self.rechecks.changed() => {}
        }
        match relay::ping(&self.api, study::PATH).await {
            Err(CallError::Refused { status: StatusCode::UNAUTHORIZED, .. }) => None,
            _ => Some(Bytes::from_static(b": keep-alive\n\n")),
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.streams.lock().remove(&self.id);
    }
}
