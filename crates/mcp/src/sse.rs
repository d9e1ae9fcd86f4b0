//! The HTTP+SSE transport of revision 2024-11-05: replies go out on a stream that the client holds open.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use http::StatusCode;
use quizhall_api::{CallError, accounts};
use quizhall_core::id::UserId;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, Interval, interval_at, timeout};

use crate::jsonrpc::Envelope;
use crate::{Client, Endpoint};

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
    open: Arc<Mutex<HashMap<String, Outlet>>>,
    rechecks: watch::Sender<()>,
}

struct Outlet {
    user: UserId,
    credential_key: String,
    replies: mpsc::Sender<Bytes>,
}

impl Streams {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Outlet>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens a stream under `id`, which must be random and safe in a URL.
    pub fn open(&self, id: String, client: Client) -> Result<Response, TooManyStreams> {
        let (sender, replies) = mpsc::channel(QUEUED_REPLIES);
        let mut open = self.lock();
        if open.values().filter(|outlet| outlet.user == client.user).count() >= MAX_STREAMS_PER_USER {
            return Err(TooManyStreams);
        }
        open.insert(
            id.clone(),
            Outlet { user: client.user, credential_key: client.credential_key.clone(), replies: sender },
        );
        drop(open);

        let greeting = Bytes::from(format!("event: endpoint\ndata: {MESSAGES_PATH}?session_id={id}\n\n"));
        let keep_alive = interval_at(Instant::now() + KEEP_ALIVE, KEEP_ALIVE);
        let listener =
            Listener { id, client, replies, keep_alive, rechecks: self.rechecks.subscribe(), streams: self.clone() };
        let events = stream::unfold(listener, |mut listener| async { Some((listener.next_event().await?, listener)) });
        let headers = [
            ("content-type", "text/event-stream"),
            ("cache-control", "no-cache, no-transform"),
            ("x-accel-buffering", "no"),
        ];
        Ok((headers, Body::from_stream(stream::iter([greeting]).chain(events).map(Ok::<_, Infallible>)))
            .into_response())
    }

    /// Answers a message on its stream. Gives `None` if this client's credential has no stream of that id.
    pub async fn post(&self, id: &str, client: &Client, endpoint: &Endpoint, message: Bytes) -> Option<StatusCode> {
        let replies =
            self.lock().get(id).filter(|outlet| outlet.credential_key == client.credential_key)?.replies.clone();
        let headers = Envelope::of(&message).http_headers();
        if let Some(reply) = endpoint.post(client, &headers, message).await.body {
            let event = [b"event: message\ndata: ", &*reply, b"\n\n"].concat();
            if timeout(KEEP_ALIVE, replies.send(event.into())).await.is_err() {
                // Nobody is reading. Ending the stream tells the client so; a reply dropped in silence would not.
                self.lock().remove(id);
            }
        }
        Some(StatusCode::ACCEPTED)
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
    client: Client,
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
        match self.client.api.bytes(accounts::me()).await {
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
