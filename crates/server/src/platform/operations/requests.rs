//! Gives each request an id, which its reply and its lines in the log carry, and counts it.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;
use http::{HeaderName, HeaderValue, Method};
use tracing::Instrument;

use super::metrics::Metrics;
use crate::platform::app::App;

/// The log's target for the one line that each request gets.
pub const REQUEST_LOG: &str = "requests";
const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 64;
const METHODS: [Method; 7] =
    [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::OPTIONS];

/// A count, hashed with a random key: replicas do not repeat each other's, and none tells how busy the server is.
#[derive(Default)]
pub struct RequestIds(AtomicU64, RandomState);

/// A proxy's id is kept, so that its log and ours can be joined.
fn id_of(ids: &RequestIds, request: &Request) -> String {
    let is_plain = |id: &&str| {
        (1..=MAX_ID_BYTES).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_plain);
    given.map_or_else(|| format!("{:016x}", ids.1.hash_one(ids.0.fetch_add(1, Ordering::Relaxed))), str::to_owned)
}

pub async fn observe(State(app): State<App>, request: Request, next: Next) -> Response {
    let (id, began) = (id_of(&app.state(), &request), Instant::now());
    // The route and not the address: that may hold a code, and would give the metrics labels without end.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("other", |route| route.as_str().trim_end_matches('/'));
    let method = METHODS.into_iter().find(|known| known == request.method());
    let method = method.as_ref().map_or("other", Method::as_str);
    let span = tracing::error_span!("request", id);
    let mut response = next.run(request).instrument(span.clone()).await;
    let (status, took) = (response.status().as_u16(), began.elapsed());
    app.state::<Metrics>().count(method, route, status, took);
    tracing::info!(target: REQUEST_LOG, parent: &span, method, route, status, ms = took.as_micros() as f64 / 1000.0);
    response.headers_mut().extend(HeaderValue::try_from(id).map(|id| (REQUEST_ID, id)));
    response
}
