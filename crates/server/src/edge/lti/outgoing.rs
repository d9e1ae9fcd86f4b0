//! One request to a platform, bounded in time and size. It follows no redirect.

use std::error::Error;
use std::sync::OnceLock;
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, Method, StatusCode};
use quizhall_core::t;
use reqwest::{Client, RequestBuilder};
use url::Url;

use super::platforms::origin_of;
use crate::platform::app::App;
use crate::platform::error::ApiError;

#[derive(Clone, Copy)]
pub struct Limits {
    time: Duration,
    bytes: usize,
}

impl Limits {
    /// A key set, a configuration or a token, which someone may be waiting for.
    pub const DOCUMENT: Self = Self { time: Duration::from_secs(10), bytes: 1 << 20 };
    /// Moodle sends a whole roster as one page.
    pub const SERVICE: Self = Self { time: Duration::from_secs(30), bytes: 16 << 20 };
}

#[derive(Debug)]
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

/// Why a call to a platform gave no reply.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct ServiceError {
    /// A sentence that a teacher may read.
    pub message: String,
    /// Whether it may pass without anybody changing a setting.
    pub can_retry: bool,
}

impl ServiceError {
    pub fn passing(message: impl Into<String>) -> Self {
        Self { message: message.into(), can_retry: true }
    }

    pub fn lasting(message: impl Into<String>) -> Self {
        Self { message: message.into(), can_retry: false }
    }
}

impl From<ApiError> for ServiceError {
    fn from(error: ApiError) -> Self {
        Self::passing(error.to_string())
    }
}

/// Making one reads the system's certificates, and it keeps its connections open.
#[derive(Default)]
struct SharedClient(OnceLock<Client>);

pub fn request(app: &App, method: Method, url: &Url) -> Result<RequestBuilder, ApiError> {
    let shared = app.state::<SharedClient>();
    let client = match shared.0.get() {
        Some(client) => client,
        None => {
            let client = quizhall_api::http_client().build().map_err(ApiError::internal)?;
            shared.0.get_or_init(|| client)
        }
    };
    Ok(client.request(method, url.clone()))
}

fn unanswered(origin: &str, error: reqwest::Error) -> ServiceError {
    let is_timeout = error.is_timeout();
    // An address may hold a token or a person's id.
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
    let cause = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
    tracing::warn!(origin, cause, "a call to a platform failed");
    ServiceError::passing(match is_timeout {
        true => t!("The LMS at {origin} did not answer in time.", origin),
        false => t!("The LMS at {origin} could not be reached.", origin),
    })
}

pub async fn send(request: RequestBuilder, limits: Limits) -> Result<Reply, ServiceError> {
    let (client, request) = request.timeout(limits.time).build_split();
    let request =
        request.map_err(|_| ServiceError::lasting(t!("The LMS gave an address or a token that cannot be sent.")))?;
    let origin = origin_of(request.url());
    let mut reply = client.execute(request).await.map_err(|error| unanswered(&origin, error))?;
    let mut body = Vec::new();
    while let Some(chunk) = reply.chunk().await.map_err(|error| unanswered(&origin, error))? {
        body.extend_from_slice(&chunk);
        if body.len() > limits.bytes {
            let limit = limits.bytes >> 20;
            return Err(ServiceError::lasting(t!(
                "The LMS at {origin} sent more than the limit of {limit} MiB.",
                origin,
                limit
            )));
        }
    }
    Ok(Reply { status: reply.status(), headers: reply.headers().clone(), body: body.into() })
}
