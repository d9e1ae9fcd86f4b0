//! Passing a message on to an endpoint that may be on another machine.

use axum::body::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderMap, HeaderValue, Method, Request, StatusCode, Uri};
use quizhall_api::{Api, CallError};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::catalogue::{Catalogue, Effect};
use crate::endpoint::Answer;
use crate::failure::Failure;
use crate::jsonrpc::{self, Envelope, INTERNAL_ERROR};

const TOOL_CALL: &str = "tools/call";

/// The headers that a message needs if it came by a transport that has none.
pub fn headers_for(message: &[u8]) -> HeaderMap {
    Envelope::of(message).http_headers()
}

/// Gives the endpoint's own answer, or why the message did not get to it.
pub async fn pass_on(
    api: &Api,
    endpoint: &'static str,
    headers: HeaderMap,
    message: Bytes,
) -> Result<Answer, CallError> {
    let mut request = Request::new(message);
    *request.method_mut() = Method::POST;
    *request.uri_mut() = Uri::from_static(endpoint);
    *request.headers_mut() = headers;
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    let reply = api.relay(request).await?;
    match reply.status() {
        status @ StatusCode::ACCEPTED => Ok(Answer { status, body: None }),
        status if status == StatusCode::OK || is_jsonrpc(reply.body()) => {
            Ok(Answer { status, body: Some(reply.into_body()) })
        }
        _ => Err(CallError::of(&reply)),
    }
}

/// Asks whether the endpoint admits a credential.
pub async fn ping(api: &Api, endpoint: &'static str) -> Result<(), CallError> {
    pass_on(api, endpoint, HeaderMap::new(), Bytes::from_static(br#"{"jsonrpc":"2.0","id":0,"method":"ping"}"#))
        .await
        .map(drop)
}

fn is_jsonrpc(body: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Marked {
        #[serde(rename = "jsonrpc")]
        _version: IgnoredAny,
    }
    serde_json::from_slice::<Marked>(body).is_ok()
}

/// Those of a batch, or the one.
fn envelopes(message: &[u8]) -> (Vec<Envelope>, bool) {
    match serde_json::from_slice::<Vec<&RawValue>>(message) {
        Ok(batch) => (batch.iter().map(|one| Envelope::of(one.get().as_bytes())).collect(), true),
        Err(_) => (vec![Envelope::of(message)], false),
    }
}

/// Whether it would do no harm to have a message answered twice. One that cannot be read is not known to.
pub fn only_reads(catalogue: &Catalogue, message: &[u8]) -> bool {
    let is_reading_tool =
        |name| catalogue.tools.iter().any(|tool| Some(tool.name) == name && tool.effect == Effect::Reads);
    let (envelopes, _) = envelopes(message);
    envelopes.iter().all(|envelope| {
        envelope.method.as_ref().is_some_and(|method| method != TOOL_CALL || is_reading_tool(envelope.name()))
    })
}

/// The answer to a message that did not get through. A tool's call gets a result, since that is what its model is shown.
pub fn stand_in(endpoint: &str, message: &[u8], error: CallError) -> Answer {
    let failure = Failure::from(error).to_json(endpoint);
    let reply = |envelope: &Envelope| match (&envelope.id, envelope.method.as_deref()) {
        (Value::Null, _) => None,
        (id, Some(TOOL_CALL)) => {
            let result =
                json!({ "resultType": "complete", "content": [{ "type": "text", "text": failure }], "isError": true });
            Some(json!({ "jsonrpc": "2.0", "id": id, "result": result }).to_string())
        }
        (id, _) => Some(jsonrpc::error(id, INTERNAL_ERROR, &failure)),
    };
    let (envelopes, is_batch) = envelopes(message);
    match envelopes.iter().filter_map(reply).collect::<Vec<_>>().join(",") {
        none if none.is_empty() => Answer { status: StatusCode::ACCEPTED, body: None },
        replies => Answer {
            status: StatusCode::OK,
            body: Some(if is_batch { format!("[{replies}]") } else { replies }.into()),
        },
    }
}
