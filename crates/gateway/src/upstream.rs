//! The way to the app, and the only two cases in which a message is sent again.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use futures_util::future::BoxFuture;
use http::header::{AUTHORIZATION, ORIGIN, RETRY_AFTER};
use http::{HeaderMap, Request, Response, StatusCode};
use quizhall_api::{Api, Remote, Transport, Unreachable};
use quizhall_mcp::{Catalogue, relay, study};

const PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Upstream(Arc<(Remote, Catalogue)>);

impl Upstream {
    pub fn new(remote: Remote) -> Self {
        Self(Arc::new((remote, study::catalogue())))
    }

    /// `Origin` goes along with the credential, so that the app can refuse another site's page as it would itself.
    pub fn for_caller(&self, headers: &HeaderMap) -> Api {
        let mut identity = HeaderMap::new();
        for (name, value) in headers.iter().filter(|(name, _)| [AUTHORIZATION, ORIGIN].contains(name)) {
            identity.append(name, value.clone());
        }
        Api::new(Retrying { upstream: self.clone(), identity })
    }
}

struct Retrying {
    upstream: Upstream,
    identity: HeaderMap,
}

fn asked_pause(reply: &Response<Bytes>) -> Duration {
    let seconds = reply.headers().get(RETRY_AFTER).and_then(|seconds| seconds.to_str().ok()?.parse().ok());
    seconds.map_or(PAUSE, Duration::from_secs).min(LONGEST_PAUSE)
}

impl Transport for Retrying {
    fn send(&self, mut request: Request<Bytes>) -> BoxFuture<'_, Result<Response<Bytes>, Unreachable>> {
        request.headers_mut().extend(self.identity.clone());
        let (remote, catalogue) = &*self.upstream.0;
        Box::pin(async move {
            let pause = match remote.send(request.clone()).await {
                // A write whose reply was lost may have been applied.
                Err(failure) if !failure.may_have_arrived || relay::only_reads(catalogue, request.body()) => PAUSE,
                Ok(reply) if reply.status() == StatusCode::TOO_MANY_REQUESTS => asked_pause(&reply),
                outcome => return outcome,
            };
            tracing::warn!(?pause, "the app did not take a message, which will be sent once more");
            tokio::time::sleep(pause).await;
            remote.send(request).await
        })
    }
}
