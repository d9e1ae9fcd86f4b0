//! The stateless entry point that every transport leads to: Streamable HTTP, with JSON replies.

use std::num::NonZeroU32;
use std::sync::Arc;

use axum::body::{Body, Bytes, to_bytes};
use axum::response::{IntoResponse, Response};
use http::header::{ACCEPT, CONTENT_TYPE, HOST};
use http::{HeaderMap, HeaderValue, Method, Request, StatusCode};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::aside::Aside;
use crate::dispatcher::Dispatcher;
use crate::jsonrpc::{self, Envelope, INVALID_REQUEST, PARSE_ERROR};
use crate::{Catalogue, Client};

/// Room for the largest question file, once it is escaped as a JSON string.
pub const MAX_MESSAGE_BYTES: usize = 80 * 1024 * 1024;
const MAX_BATCH: usize = 32;
const JSON: HeaderValue = HeaderValue::from_static("application/json");

pub struct Endpoint {
    service: StreamableHttpService<Dispatcher, NeverSessionManager>,
}

/// The outcome of one POST: a JSON-RPC body, or none for a notification.
pub struct Answer {
    pub(crate) status: StatusCode,
    pub(crate) body: Option<Bytes>,
}

impl Answer {
    fn refusal(status: StatusCode, id: &Value, code: i32, message: &str) -> Self {
        Self { status, body: Some(jsonrpc::error(id, code, message).into()) }
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        match self.body {
            Some(body) => (self.status, [(CONTENT_TYPE, JSON)], body).into_response(),
            None => self.status.into_response(),
        }
    }
}

impl Endpoint {
    /// The host must check `Host` and `Origin` first, as it does for the other transports.
    pub fn new(catalogue: Catalogue, calls_per_minute: Option<NonZeroU32>) -> Self {
        let dispatcher = Dispatcher::new(catalogue, calls_per_minute);
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(MAX_MESSAGE_BYTES)
            .disable_allowed_hosts();
        Self { service: StreamableHttpService::new(move || Ok(dispatcher.clone()), Arc::default(), config) }
    }

    /// Answers one message, or a batch of them.
    pub async fn post(&self, client: &Client, headers: &HeaderMap, body: Bytes) -> Answer {
        let refuse = |code, message: &str| Answer::refusal(StatusCode::BAD_REQUEST, &Value::Null, code, message);
        if !body.trim_ascii_start().starts_with(b"[") {
            return self.post_one(client, headers, body).await;
        }
        match serde_json::from_slice::<Vec<IgnoredAny>>(&body).map(|batch| batch.len()) {
            Ok(1..=MAX_BATCH) => {}
            Ok(_) => return refuse(INVALID_REQUEST, &format!("A batch holds 1 to {MAX_BATCH} messages.")),
            Err(error) => return refuse(PARSE_ERROR, &format!("The message is not JSON: {error}.")),
        }
        let mut replies = Vec::new();
        for message in serde_json::from_slice::<Vec<&RawValue>>(&body).unwrap_or_default() {
            replies.extend(self.post_one(client, headers, body.slice_ref(message.get().as_bytes())).await.body);
        }
        if replies.is_empty() {
            return Answer { status: StatusCode::ACCEPTED, body: None };
        }
        Answer { status: StatusCode::OK, body: Some([b"[", &*replies.join(&b','), b"]"].concat().into()) }
    }

    async fn post_one(&self, client: &Client, headers: &HeaderMap, message: Bytes) -> Answer {
        let message = jsonrpc::with_arguments_mended(&message).map_or(message, Bytes::from);
        let mut request = Request::new(Body::from(message.clone()));
        *request.method_mut() = Method::POST;
        *request.headers_mut() = headers.clone();
        // The reply is JSON whatever was asked for, and rmcp would refuse a client that does not list both types.
        request.headers_mut().insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        request.headers_mut().insert(CONTENT_TYPE, JSON);
        request.headers_mut().insert(HOST, HeaderValue::from_static("localhost"));
        request.extensions_mut().insert(client.clone());
        let aside = Aside::default();
        request.extensions_mut().insert(aside.clone());

        let (reply, body) = self.service.handle(request).await.into_parts();
        let body = to_bytes(Body::new(body), usize::MAX).await.unwrap_or_default();
        if reply.status == StatusCode::ACCEPTED || reply.headers.get(CONTENT_TYPE) == Some(&JSON) {
            return Answer { status: reply.status, body: Some(aside.put_back(body)).filter(|body| !body.is_empty()) };
        }
        // rmcp refuses some messages in plain text, which a batch, a stream and stdio cannot carry.
        let code = if serde_json::from_slice::<IgnoredAny>(&message).is_ok() { INVALID_REQUEST } else { PARSE_ERROR };
        Answer::refusal(StatusCode::BAD_REQUEST, &Envelope::of(&message).id, code, &String::from_utf8_lossy(&body))
    }
}
