//! Reads a caller's message, within a size and a time.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use futures_util::StreamExt;
use http::StatusCode;
use quizhall_mcp::MAX_MESSAGE_BYTES;
use tokio::time::{Instant, timeout_at};

use crate::refusal::{Refusal, refusal};

const SMALL_MESSAGE_BYTES: usize = 256 << 10;
const LONGEST_UPLOAD: Duration = Duration::from_secs(300);

fn too_large() -> Refusal {
    let message = format!("The message is larger than the limit of {} MiB.", MAX_MESSAGE_BYTES >> 20);
    refusal(StatusCode::PAYLOAD_TOO_LARGE, "too_large", &message)
}

fn too_slow() -> Refusal {
    let message = format!("The message did not arrive within {} seconds.", LONGEST_UPLOAD.as_secs());
    refusal(StatusCode::REQUEST_TIMEOUT, "too_slow", &message)
}

/// A large message is read only once it has a `turn`. The wait for that is not the caller's doing, and is not timed.
pub async fn read<Turn>(
    body: Body,
    turn: impl Future<Output = Result<Turn, Refusal>>,
) -> Result<(Bytes, Option<Turn>), Refusal> {
    if body.size_hint().lower() > MAX_MESSAGE_BYTES as u64 {
        return Err(too_large());
    }
    let (mut chunks, mut message, mut deadline) =
        (body.into_data_stream(), Vec::new(), Instant::now() + LONGEST_UPLOAD);
    let (mut awaited, mut taken) = (Some(turn), None);
    while let Some(chunk) = timeout_at(deadline, chunks.next()).await.map_err(|_| too_slow())? {
        let broken_off = |_| refusal(StatusCode::BAD_REQUEST, "incomplete", "The message broke off before its end.");
        message.extend(chunk.map_err(broken_off)?);
        if message.len() > MAX_MESSAGE_BYTES {
            return Err(too_large());
        }
        if let Some(turn) = awaited.take_if(|_| message.len() > SMALL_MESSAGE_BYTES) {
            let began = Instant::now();
            taken = Some(turn.await?);
            deadline += began.elapsed();
        }
    }
    Ok((message.into(), taken))
}

#[cfg(test)]
mod tests {
    use futures_util::stream;
    use tokio::time::sleep;

    use super::*;

    /// The outcome for a large message whose end takes `upload` to arrive, once it has waited `wait` for its turn.
    async fn outcome(wait: Duration, upload: Duration, end: std::io::Result<Vec<u8>>) -> Result<usize, StatusCode> {
        let end = stream::once(async move {
            sleep(upload).await;
            end
        });
        let body = Body::from_stream(stream::iter([Ok(vec![b' '; SMALL_MESSAGE_BYTES + 1])]).chain(end));
        let turn = async {
            sleep(wait).await;
            Ok(())
        };
        read(body, turn).await.map(|(message, _)| message.len()).map_err(|refusal| refusal.0)
    }

    #[tokio::test(start_paused = true)]
    async fn only_the_upload_counts_against_its_time_limit() {
        let (short, long) = (LONGEST_UPLOAD / 2, LONGEST_UPLOAD * 2);
        assert_eq!(outcome(long, short, Ok(vec![b' '])).await, Ok(SMALL_MESSAGE_BYTES + 2));
        assert_eq!(outcome(short, long, Ok(vec![b' '])).await, Err(StatusCode::REQUEST_TIMEOUT));
        assert_eq!(outcome(short, short, Err(std::io::Error::other("gone"))).await, Err(StatusCode::BAD_REQUEST));
    }
}
