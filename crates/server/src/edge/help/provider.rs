//! A chat-completions endpoint.

use std::time::Duration;

use http::StatusCode;
use http::header::CONTENT_TYPE;
use quizhall_api::http_client;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use url::Url;

use crate::platform::error::ApiError;
use crate::platform::settings::HelpModel;

const MAX_REPLY_BYTES: usize = 1 << 20;

pub struct Provider {
    client: reqwest::Client,
    url: Url,
    model: String,
    key: Option<String>,
    pub timeout: Duration,
}

/// What the model says at one step.
#[derive(Deserialize)]
pub struct Said {
    #[serde(default, deserialize_with = "answer_alone")]
    pub content: Option<String>,
    /// Whole, since some providers put more in a call than the standard does, and want it back.
    pub tool_calls: Option<Vec<Value>>,
}

/// Some servers send the text in parts, and some leave a model's reasoning at its start.
fn answer_alone<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = match Value::deserialize(deserializer)? {
        Value::String(text) => text,
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => return Ok(None),
    };
    let after_thought = text.trim_start().strip_prefix("<think>").and_then(|rest| rest.split_once("</think>"));
    Ok(Some(after_thought.map_or(&*text, |(_, answer)| answer).to_owned()))
}

#[derive(Deserialize)]
struct Completion {
    choices: Vec<Choice>,
}

#[derive(Deserialize)]
struct Choice {
    message: Said,
    finish_reason: Option<String>,
}

pub fn failed(message: &str) -> ApiError {
    ApiError::new(StatusCode::BAD_GATEWAY, "provider_failed", message)
}

fn refusal(status: StatusCode) -> ApiError {
    tracing::warn!(%status, "the help assistant's provider refused a request");
    match status {
        StatusCode::TOO_MANY_REQUESTS => ApiError::new(
            status,
            "provider_busy",
            "The model's provider is taking no more questions for now. Try again in a minute.",
        ),
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
            failed("The model's provider refused this server's key. Whoever runs the server should check QUIZ_LLM_KEY.")
        }
        _ if status.is_server_error() => failed("The model's provider has a fault. Try again shortly."),
        _ => failed(&format!(
            "The model's provider refused the request ({status}). Whoever runs the server should check that \
             QUIZ_LLM_URL and QUIZ_LLM_MODEL name a model that can call tools."
        )),
    }
}

fn unreachable(error: reqwest::Error) -> ApiError {
    if error.is_timeout() {
        return ApiError::new(
            StatusCode::GATEWAY_TIMEOUT,
            "provider_timeout",
            "The model took too long to answer. Try again.",
        );
    }
    tracing::warn!(cause = ?error.without_url(), "the help assistant's provider cannot be reached");
    failed("The model's provider cannot be reached. Try again shortly.")
}

impl Provider {
    /// Takes the address with or without `/chat/completions`, as providers' own pages give it both ways.
    pub fn new(HelpModel { mut url, name: model, key, timeout }: HelpModel) -> reqwest::Result<Self> {
        let base = url.path().trim_end_matches('/').trim_end_matches("/chat/completions").to_owned();
        url.set_path(&format!("{base}/chat/completions"));
        Ok(Self { client: http_client().timeout(timeout).build()?, url, model, key, timeout })
    }

    pub async fn complete(&self, messages: &[Value], tools: &[Value], may_call: bool) -> Result<Said, ApiError> {
        let tool_choice = if may_call { "auto" } else { "none" };
        let body = json!({ "model": self.model, "messages": messages, "tools": tools, "tool_choice": tool_choice });
        let mut request =
            self.client.post(self.url.clone()).header(CONTENT_TYPE, "application/json").body(body.to_string());
        if let Some(key) = &self.key {
            request = request.bearer_auth(key);
        }
        let mut reply = request.send().await.map_err(unreachable)?;
        if !reply.status().is_success() {
            return Err(refusal(reply.status()));
        }
        let (garbled, mut body) = (|| failed("The model's provider sent something that is no answer."), Vec::new());
        while let Some(chunk) = reply.chunk().await.map_err(unreachable)? {
            body.extend(chunk);
            if body.len() > MAX_REPLY_BYTES {
                return Err(garbled());
            }
        }
        let Completion { choices } = serde_json::from_slice(&body).map_err(|_| garbled())?;
        let Choice { mut message, finish_reason } = choices.into_iter().next().ok_or_else(garbled)?;
        if let Some(text) = message.content.as_mut().filter(|_| finish_reason.as_deref() == Some("length")) {
            *text += "…\n\n*The model's answer was cut short.*";
        }
        Ok(message)
    }
}
