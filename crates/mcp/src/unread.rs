//! A request's body that is read to its end even if nobody wants it.
//!
//! hyper closes a connection whose body was left unread, and bytes that arrive after that reset it. The client may
//! then lose the reply, or fail on its next request.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hyper::body::{Body, Bytes, Frame, Incoming, SizeHint};
use tokio::runtime::Handle;

/// Beyond these, closing the connection is cheaper than keeping it.
const MOST_BYTES: u64 = 4 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// `None` once the body has ended.
pub struct Drained(Option<Incoming>);

impl From<Incoming> for Drained {
    fn from(body: Incoming) -> Self {
        Self(Some(body))
    }
}

impl Body for Drained {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        let Some(body) = &mut self.0 else { return Poll::Ready(None) };
        let frame = ready!(Pin::new(body).poll_frame(context));
        if !matches!(frame, Some(Ok(_))) {
            self.0 = None;
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.0.as_ref().is_none_or(Body::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        self.0.as_ref().map_or(SizeHint::with_exact(0), Body::size_hint)
    }
}

async fn discard(mut body: Incoming) {
    let mut discarded = 0;
    while discarded <= MOST_BYTES
        && let Some(Ok(frame)) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await
    {
        discarded += frame.data_ref().map_or(0, |bytes| bytes.len() as u64);
    }
}

impl Drop for Drained {
    /// On a task of its own, so that the reply does not wait for it.
    fn drop(&mut self) {
        let rest = self.0.take().filter(|body| !body.is_end_stream() && body.size_hint().lower() <= MOST_BYTES);
        if let (Some(rest), Ok(runtime)) = (rest, Handle::try_current()) {
            runtime.spawn(async { tokio::time::timeout(LONGEST_WAIT, discard(rest)).await });
        }
    }
}
