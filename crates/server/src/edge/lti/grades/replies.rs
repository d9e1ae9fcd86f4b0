//! What a platform's replies mean, where that is the same for every request.

use http::StatusCode;
use quizhall_core::t;
use quizhall_core::text::excerpt_to;
use serde_json::Value;
use url::Url;

use crate::edge::lti::service::{Reply, ServiceError};

const MAX_REASON_CHARS: usize = 200;

/// Why no more of a column's grades go for now.
#[derive(Clone)]
pub enum Halt {
    Passing(String),
    /// It takes a person to put this right.
    Lasting(String),
    Deleted,
}

impl From<ServiceError> for Halt {
    fn from(ServiceError { message, can_retry }: ServiceError) -> Self {
        if can_retry { Self::Passing(message) } else { Self::Lasting(message) }
    }
}

pub fn parse(address: &str) -> Result<Url, Halt> {
    address
        .parse()
        .map_err(|_| Halt::Lasting(t!("The LMS gave an address for its gradebook that is not valid.").to_owned()))
}

/// The platform's own words: Moodle has them in `reason`, and Canvas in `errors`.
pub fn reason(reply: &Reply) -> Option<String> {
    let body: Value = serde_json::from_slice(&reply.body).ok()?;
    let places = ["/reason", "/errors/message", "/errors/0/message", "/message", "/error", "/detail"];
    let reason = places.into_iter().find_map(|place| body.pointer(place)?.as_str())?;
    Some(excerpt_to(&reason.replace('\0', ""), MAX_REASON_CHARS)).filter(|reason| !reason.is_empty())
}

pub fn is_missing(reply: &Reply) -> bool {
    matches!(reply.status, StatusCode::NOT_FOUND | StatusCode::GONE)
}

/// Lets through the replies that are about the request itself, and not about the whole platform.
pub fn heeded(reply: Result<Reply, ServiceError>) -> Result<Reply, Halt> {
    let reply = reply?;
    // Canvas says so with a 403.
    let is_throttled = || String::from_utf8_lossy(&reply.body).contains("Rate Limit Exceeded");
    let trouble = match reply.status.as_u16() {
        status if status == 429 || status == 403 && is_throttled() => {
            t!("The LMS is busy, and asked Quizhall to slow down.").to_owned()
        }
        401 => t!("The LMS did not accept Quizhall's access token.").to_owned(),
        status @ (300..=399 | 408 | 501..) => {
            t!("The LMS is not available, and answered with status {status}.", status)
        }
        _ => return Ok(reply),
    };
    Err(Halt::Passing(trouble))
}
