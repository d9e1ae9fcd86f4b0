//! MCP on standard input and output. Each line is relayed to an endpoint, here or on another machine.

use std::io;

use axum::body::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderValue, Method, Request, StatusCode, Uri};
use quizhall_api::{Api, CallError};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::MAX_MESSAGE_BYTES;
use crate::failure::Failure;
use crate::jsonrpc::{self, Envelope, INTERNAL_ERROR, INVALID_REQUEST};

/// Answers messages in their order until the input ends.
pub async fn serve(
    api: &Api,
    endpoint: &'static str,
    mut input: impl AsyncBufRead + Unpin,
    mut output: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    while let Some(line) = next_line(&mut input).await? {
        let reply = if line.len() > MAX_MESSAGE_BYTES {
            let refusal = format!("The message is larger than the limit of {} MiB.", MAX_MESSAGE_BYTES >> 20);
            Some(jsonrpc::error(&Value::Null, INVALID_REQUEST, &refusal).into())
        } else if line.trim_ascii().is_empty() {
            None
        } else {
            relay(api, endpoint, line.into()).await
        };
        if let Some(reply) = reply {
            output.write_all(&reply).await?;
            output.write_all(b"\n").await?;
            output.flush().await?;
        }
    }
    Ok(())
}

/// Of a line past the limit, keeps only enough to show that it is.
async fn next_line(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    loop {
        line.truncate(MAX_MESSAGE_BYTES + 1);
        let read = input.take(1 << 20).read_until(b'\n', &mut line).await?;
        if read == 0 || line.ends_with(b"\n") {
            return Ok(Some(line).filter(|line| !line.is_empty()));
        }
    }
}

async fn relay(api: &Api, endpoint: &'static str, message: Bytes) -> Option<Bytes> {
    let envelope = Envelope::of(&message);
    let mut request = Request::new(message);
    *request.method_mut() = Method::POST;
    *request.uri_mut() = Uri::from_static(endpoint);
    *request.headers_mut() = envelope.http_headers();
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));

    let error = match api.relay(request).await {
        Ok(reply) if reply.status() == StatusCode::ACCEPTED => return None,
        Ok(reply) if reply.status() == StatusCode::OK || is_jsonrpc(reply.body()) => return Some(reply.into_body()),
        Ok(refusal) => CallError::of(&refusal),
        Err(unreachable) => unreachable.into(),
    };
    let failure = Failure::from(error).to_json(endpoint);
    (!envelope.id.is_null()).then(|| jsonrpc::error(&envelope.id, INTERNAL_ERROR, &failure).into())
}

fn is_jsonrpc(body: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Marked {
        #[serde(rename = "jsonrpc")]
        _version: IgnoredAny,
    }
    serde_json::from_slice::<Marked>(body).is_ok()
}
