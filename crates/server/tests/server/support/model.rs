//! A chat-completions server on loopback, which holds each request to the rules of that API's reference.

use std::sync::{Arc, Mutex};

use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use http::{HeaderMap, StatusCode};

use super::*;

pub const MODEL_KEY: &str = "the-providers-key";

#[derive(Clone)]
pub enum Step {
    Says(&'static str),
    /// Each tool's name, with the text of its arguments.
    Calls(Vec<(&'static str, &'static str)>),
    Fails(u16, &'static str),
    Hangs,
}

pub struct Model {
    pub url: String,
    requests: Arc<Mutex<Vec<Value>>>,
}

/// Why the reference's API would answer 400.
fn fault(request: &Value) -> Option<&'static str> {
    let is_function = |tool: &Value| tool["type"] == "function" && tool["function"]["parameters"]["type"] == "object";
    if !request["model"].is_string() || !request["tools"].as_array()?.iter().all(is_function) {
        return Some("model and tools");
    }
    let mut unanswered: Vec<&Value> = Vec::new();
    for message in request["messages"].as_array()? {
        if message["role"] == "tool" {
            if !unanswered.contains(&&message["tool_call_id"]) || !message["content"].is_string() {
                return Some("a tool message must answer a call");
            }
            unanswered.retain(|id| **id != message["tool_call_id"]);
        } else if !unanswered.is_empty() {
            return Some("each call must be answered");
        }
        for call in message["tool_calls"].as_array().into_iter().flatten() {
            if call["function"]["arguments"].as_str().is_none_or(|text| serde_json::from_str::<Value>(text).is_err()) {
                return Some("arguments must be the text of JSON");
            }
            unanswered.push(&call["id"]);
        }
    }
    (!unanswered.is_empty()).then_some("each call must be answered")
}

async fn answer(step: Step) -> Response {
    let (message, finish_reason) = match step {
        Step::Says(text) => (json!({ "role": "assistant", "content": text, "refusal": null }), "stop"),
        Step::Calls(calls) => {
            let call = |(position, (name, arguments))| json!({ "id": format!("call_{position}"), "type": "function", "function": { "name": name, "arguments": arguments } });
            let calls: Vec<Value> = calls.into_iter().enumerate().map(call).collect();
            (json!({ "role": "assistant", "content": null, "tool_calls": calls }), "tool_calls")
        }
        Step::Fails(status, body) => return (StatusCode::from_u16(status).unwrap(), body).into_response(),
        Step::Hangs => std::future::pending().await,
    };
    let choice = json!({ "index": 0, "message": message, "finish_reason": finish_reason });
    Json(json!({ "id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "test", "choices": [choice] }))
        .into_response()
}

impl Model {
    /// Takes the steps in turn, and then repeats the last.
    pub async fn start(steps: Vec<Step>) -> Self {
        let requests = Arc::new(Mutex::new(Vec::new()));
        let seen = requests.clone();
        let complete = async move |headers: HeaderMap, Json(request): Json<Value>| {
            let step = match fault(&request) {
                _ if headers["authorization"] != format!("Bearer {MODEL_KEY}") => Step::Fails(401, ""),
                Some(fault) => Step::Fails(400, fault),
                None => steps[seen.lock().unwrap().len().min(steps.len() - 1)].clone(),
            };
            seen.lock().unwrap().push(request);
            answer(step).await
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(
            axum::serve(listener, Router::new().route("/v1/chat/completions", axum::routing::post(complete)))
                .into_future(),
        );
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }

    /// What the tools have told it.
    pub fn results(&self) -> Vec<String> {
        let messages = self.requests().pop().unwrap()["messages"].take();
        let of_tools = messages.as_array().unwrap().iter().filter(|message| message["role"] == "tool");
        of_tools.map(|message| message["content"].as_str().unwrap().to_owned()).collect()
    }
}
