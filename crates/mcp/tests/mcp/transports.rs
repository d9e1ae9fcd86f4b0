//! What the transports do when the server behind them is away, and as time passes.

use axum::body::Bytes;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use http::{Request, Response};
use quizhall_api::{Api, Transport, Unreachable};
use quizhall_mcp::{Holder, Streams, stdio};
use serde_json::Value;

struct Away;

impl Transport for Away {
    fn send(&self, _: Request<Bytes>) -> BoxFuture<'_, Result<Response<Bytes>, Unreachable>> {
        Box::pin(async { Err(Unreachable { cause: "no route to quiz.internal".to_owned(), may_have_arrived: false }) })
    }
}

#[tokio::test(start_paused = true)]
async fn an_idle_stream_gets_a_comment_every_15_seconds() {
    let holder = Holder { api: Api::new(Away), account: String::new(), credential_key: String::new() };
    let mut events = Streams::default().open("id".to_owned(), holder).unwrap().into_body().into_data_stream().skip(1);
    let start = tokio::time::Instant::now();
    for seconds in [15, 30] {
        assert!(events.next().await.unwrap().unwrap().starts_with(b":"));
        assert_eq!(start.elapsed().as_secs(), seconds);
    }
}

#[tokio::test]
async fn stdio_answers_a_request_to_an_absent_server_without_naming_it() {
    let input = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n\n{\"jsonrpc\":\"2.0\",\"id\":4,\"method\":\"ping\"}";
    let mut output = Vec::new();
    stdio::serve(&Api::new(Away), "/mcp", input.as_bytes(), &mut output).await.unwrap();
    let reply: Value = serde_json::from_slice(&output).unwrap();
    let message = reply["error"]["message"].as_str().unwrap();
    assert_eq!(reply["id"], 4);
    assert!(message.contains("transient") && !message.contains("quiz.internal"), "{message}");
}

#[tokio::test(start_paused = true)]
async fn a_connection_that_never_finishes_its_headers_is_closed() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut socket = tokio::net::TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    tokio::spawn(quizhall_mcp::serve_until(std::future::pending(), listener, axum::Router::new()));
    socket.write_all(b"GET / HTTP/1.1\r\nHo").await.unwrap();
    assert_eq!(socket.read(&mut [0]).await.unwrap_or(0), 0);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_is_dropped() {
    use tokio::io::AsyncWriteExt;

    let (is_sending, mut ended) = tokio::sync::mpsc::channel::<()>(1);
    let is_sending = std::sync::Arc::new(std::sync::Mutex::new(Some(is_sending)));
    let endless = async move || {
        let held = is_sending.lock().unwrap().take();
        let piece = move || held.as_ref().map(|_| Bytes::from(vec![0; 1 << 16])).ok_or("asked twice");
        axum::body::Body::from_stream(futures_util::stream::repeat_with(piece))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut socket = tokio::net::TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    socket.write_all(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n").await.unwrap();
    tokio::spawn(quizhall_mcp::serve_until(std::future::pending(), listener, axum::Router::new().fallback(endless)));
    assert_eq!(ended.recv().await, None);
}
