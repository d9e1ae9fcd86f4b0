//! A chat-completions endpoint.

use std::time::Duration;

use http::StatusCode;
use http::header::CONTENT_TYPE;
use quizhall_api::http_client;
use quizhall_core::t;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

use super::refusal::{LONGEST_PAUSE, Refusal, failed};
use crate::platform::error::ApiError;
use crate::platform::settings::HelpModel;

const MAX_REPLY_BYTES: usize = 1 << 20;
/// A model that reasons between its calls needs that reasoning back, under whichever name its provider uses.
const REASONING_FIELDS: [&str; 3] = ["reasoning_content", "reasoning", "reasoning_details"];

pub struct Provider {
    client: reqwest::Client,
    model: HelpModel,
}

/// What the model says at one step.
#[derive(Deserialize)]
pub struct Said {
    #[serde(default, deserialize_with = "answer_alone")]
    pub content: Option<String>,
    /// Whole, since some providers put more in a call than the standard does, and want it back.
    pub tool_calls: Option<Vec<Value>>,
    #[serde(flatten)]
    other_fields: Map<String, Value>,
}

impl Said {
    /// As the next request repeats it, with the calls that were answered.
    pub fn into_message(self, calls: Vec<Value>) -> Value {
        let mut message = json!({ "role": "assistant", "content": self.content, "tool_calls": calls });
        for (name, value) in self.other_fields {
            if REASONING_FIELDS.contains(&name.as_str()) && !value.is_null() {
                message[name] = value;
            }
        }
        message
    }
}

/// Some servers send the text in parts, and some leave a model's reasoning at its start.
fn answer_alone<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = match Value::deserialize(deserializer)? {
        Value::String(text) => text,
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => return Ok(None),
    };
    Ok(match text.trim_start().strip_prefix("<think>") {
        Some(thought) => thought.split_once("</think>").map(|(_, answer)| answer.to_owned()),
        None => Some(text),
    })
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

fn said_in(body: &[u8]) -> Option<Said> {
    let Completion { choices } = serde_json::from_slice(body).ok()?;
    let Choice { mut message, finish_reason } = choices.into_iter().next()?;
    let is_cut = finish_reason.as_deref() == Some("length");
    if let Some(text) = message.content.as_mut().filter(|text| is_cut && !text.trim().is_empty()) {
        *text += &format!("…\n\n*{}*", t!("The model's answer was cut short."));
    }
    Some(message)
}

fn lost(error: reqwest::Error, message: &str) -> ApiError {
    if error.is_timeout() {
        return ApiError::new(
            StatusCode::GATEWAY_TIMEOUT,
            "provider_timeout",
            t!("The model took too long to answer. Try again."),
        );
    }
    tracing::warn!(cause = ?error.without_url(), "the help assistant's provider gave no whole reply");
    failed(message)
}

impl Provider {
    /// Takes the address with or without `/chat/completions`, as providers' own pages give it both ways.
    pub fn new(mut model: HelpModel) -> reqwest::Result<Self> {
        let base = model.url.path().trim_end_matches('/').trim_end_matches("/chat/completions").to_owned();
        model.url.set_path(&format!("{base}/chat/completions"));
        Ok(Self { client: http_client().timeout(model.timeout).build()?, model })
    }

    pub fn longest_step(&self) -> Duration {
        self.model.timeout * 2 + LONGEST_PAUSE
    }

    async fn ask(&self, body: String) -> Result<Result<Said, Refusal>, ApiError> {
        let mut request = self.client.post(self.model.url.clone()).header(CONTENT_TYPE, "application/json").body(body);
        if let Some(key) = &self.model.key {
            request = request.bearer_auth(key);
        }
        let unreachable = |error| lost(error, t!("The model's provider cannot be reached. Try again shortly."));
        let broken_off = |error| lost(error, t!("The reply of the model's provider broke off. Try again."));
        let (mut reply, mut body) = (request.send().await.map_err(unreachable)?, Vec::new());
        while body.len() <= MAX_REPLY_BYTES
            && let Some(chunk) = reply.chunk().await.map_err(broken_off)?
        {
            body.extend(chunk);
        }
        let said = said_in(&body).filter(|_| reply.status().is_success());
        Ok(said.ok_or_else(|| Refusal::new(reply.status(), reply.headers(), &body, self.model.key.as_deref())))
    }

    pub async fn complete(&self, messages: &[Value], tools: &[Value], may_call: bool) -> Result<Said, ApiError> {
        let tool_choice = if may_call { "auto" } else { "none" };
        let mut body =
            json!({ "model": self.model.name, "messages": messages, "tools": tools, "tool_choice": tool_choice });
        for (name, value) in &self.model.extra_body {
            body[name] = value.clone();
        }
        let mut outcome = self.ask(body.to_string()).await?;
        if let Some(pause) = outcome.as_ref().err().and_then(Refusal::pause) {
            tokio::time::sleep(pause).await;
            outcome = self.ask(body.to_string()).await?;
        }
        outcome.map_err(Refusal::into_error)
    }
}
