//! MCP on standard input and output. Each line is relayed to an endpoint, here or on another machine.

use std::io;

use axum::body::Bytes;
use quizhall_api::Api;
use serde_json::Value;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::jsonrpc::{self, INVALID_REQUEST};
use crate::{MAX_MESSAGE_BYTES, relay};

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
            let message = Bytes::from(line);
            let answer = relay::pass_on(api, endpoint, relay::headers_for(&message), message.clone()).await;
            answer.unwrap_or_else(|error| relay::stand_in(endpoint, &message, error)).body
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
