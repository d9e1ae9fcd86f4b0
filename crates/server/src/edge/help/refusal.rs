//! What a provider's refusal means, and what the teacher and the log are told of it.

use std::time::Duration;

use http::header::RETRY_AFTER;
use http::{HeaderMap, StatusCode};
use quizhall_core::t;
use quizhall_core::text::excerpt_to;
use serde_json::Value;

use crate::platform::error::ApiError;

pub const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const USUAL_PAUSE: Duration = Duration::from_secs(1);
const MAX_MESSAGE_CHARS: usize = 500;
/// Anthropic's "overloaded".
const OVERLOADED: u16 = 529;

pub fn failed(message: &str) -> ApiError {
    ApiError::new(StatusCode::BAD_GATEWAY, "provider_failed", message)
}

pub struct Refusal {
    status: StatusCode,
    /// The provider's own words, without the key.
    message: Option<String>,
    is_quota_spent: bool,
    asked_pause: Option<Duration>,
}

impl Refusal {
    /// Most providers send `{"error": {"message"}}`. Others send that in a list, or the message alone.
    pub fn new(status: StatusCode, headers: &HeaderMap, body: &[u8], key: Option<&str>) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let body = body.get(0).unwrap_or(&body);
        let error = &body["error"];
        let message = [&error["message"], error, &body["message"], &body["detail"]].into_iter().find_map(Value::as_str);
        let without_key = |text: &str| key.map_or_else(|| text.to_owned(), |key| text.replace(key, "[the key]"));
        let seconds = headers.get(RETRY_AFTER).and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        Self {
            status,
            message: message
                .map(|text| excerpt_to(&without_key(text), MAX_MESSAGE_CHARS))
                .filter(|text| !text.is_empty()),
            is_quota_spent: status == StatusCode::PAYMENT_REQUIRED
                || [&error["code"], &error["type"]].iter().any(|kind| **kind == "insufficient_quota"),
            asked_pause: seconds.map(Duration::from_secs),
        }
    }

    fn is_busy(&self) -> bool {
        !self.is_quota_spent && (self.status == StatusCode::TOO_MANY_REQUESTS || self.status == OVERLOADED)
    }

    /// How long to wait, if the same request may then succeed.
    pub fn pause(&self) -> Option<Duration> {
        self.is_busy().then(|| self.asked_pause.unwrap_or(USUAL_PAUSE).min(LONGEST_PAUSE))
    }

    pub fn into_error(self) -> ApiError {
        let Self { status, message, is_quota_spent, .. } = &self;
        tracing::warn!(%status, said = message.as_deref(), "the help assistant's provider refused a request");
        let quoting = |ours: &str| match message {
            Some(theirs) => format!("{ours} {}", t!("The provider said: “{theirs}”", theirs)),
            None => ours.to_owned(),
        };
        match *status {
            _ if *is_quota_spent => failed(&quoting(t!(
                "This server's credit with the model's provider is used up. Tell whoever runs the server."
            )))
            .with_code("provider_quota_spent"),
            _ if self.is_busy() => ApiError::new(
                StatusCode::TOO_MANY_REQUESTS,
                "provider_busy",
                quoting(t!("The model's provider is taking no more questions for now. Try again in a minute.")),
            ),
            // Its message often repeats some of the key.
            StatusCode::UNAUTHORIZED => failed(t!(
                "The model's provider refused this server's key. Whoever runs the server should check QUIZ_LLM_KEY."
            )),
            StatusCode::FORBIDDEN => failed(&quoting(t!(
                "The model's provider does not let this server in. Whoever runs the server should check QUIZ_LLM_KEY."
            ))),
            _ if status.is_server_error() => {
                failed(&quoting(t!("The model's provider has a fault. Try again shortly.")))
            }
            _ if status.is_success() => failed(&quoting(t!("The model's provider sent something that is no answer."))),
            _ => failed(&quoting(&t!(
                "The model's provider refused the request ({status}). Whoever runs the server should check QUIZ_LLM_URL, \
                 QUIZ_LLM_MODEL and QUIZ_LLM_EXTRA_BODY.",
                status
            ))),
        }
    }
}
