//! The gateway's routes. The app decides who is admitted, and its refusals are passed on.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{RawQuery, Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::{get, post};
use http::header::AUTHORIZATION;
use http::{HeaderMap, StatusCode};
use quizhall_api::{Api, CallError};
use quizhall_mcp::{Answer, Holder, MESSAGES_PATH, Streams, relay, serve_until, study};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::refusal::{Refusal, refusal};
use crate::upload;
use crate::upstream::Upstream;

const LARGE_MESSAGES_AT_ONCE: usize = 2;

struct Gateway {
    upstream: Upstream,
    streams: Streams,
    only_token: Option<String>,
    large_messages: Semaphore,
}

type Shared = State<Arc<Gateway>>;

/// Tells a caller whom the app has turned away from a failure on the way to it.
fn unless_turned_away(error: CallError) -> Result<CallError, Refusal> {
    match error {
        CallError::Refused {
            status: status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN),
            code,
            message,
            ..
        } => Err(Refusal(status, code, message)),
        failure => Ok(failure),
    }
}

async fn pass_on(api: &Api, headers: HeaderMap, message: Bytes) -> Result<Answer, Refusal> {
    let answer = relay::pass_on(api, study::PATH, headers, message.clone()).await;
    answer.or_else(|error| Ok(relay::stand_in(study::PATH, &message, unless_turned_away(error)?)))
}

fn bearer(headers: &HeaderMap) -> &str {
    let credential = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    credential.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map_or("", |(_, token)| token.trim())
}

fn credential_key(headers: &HeaderMap) -> String {
    format!("{:x?}", Sha256::digest(bearer(headers)).as_slice())
}

async fn admit(State(gateway): Shared, request: Request, next: Next) -> Result<Response, Refusal> {
    let is_given = |token: &String| bool::from(Sha256::digest(token).ct_eq(&Sha256::digest(bearer(request.headers()))));
    if !gateway.only_token.as_ref().is_none_or(is_given) {
        return Err(refusal(StatusCode::UNAUTHORIZED, "unauthorized", "This gateway admits only its MCP_AUTH_TOKEN."));
    }
    Ok(next.run(request).await)
}

impl Gateway {
    /// A large message is read only for a caller whom the app admits, and in turn, which bounds the memory.
    async fn read(&self, api: &Api, request: Request) -> Result<(Bytes, Option<SemaphorePermit<'_>>), Refusal> {
        let turn = async {
            check_caller(api).await?;
            Ok(self.large_messages.acquire().await.ok())
        };
        upload::read(request.into_body(), turn).await.map(|(message, turn)| (message, turn.flatten()))
    }
}

/// An app that is away refuses nobody here: each message is checked when it is back.
async fn check_caller(api: &Api) -> Result<(), Refusal> {
    relay::ping(api, study::PATH).await.or_else(|error| unless_turned_away(error).map(drop))
}

async fn post_message(State(gateway): Shared, request: Request) -> Result<Answer, Refusal> {
    let api = gateway.upstream.for_caller(request.headers());
    let of_mcp = request.headers().iter().filter(|(name, _)| name.as_str().starts_with("mcp-"));
    let headers = of_mcp.map(|(name, value)| (name.clone(), value.clone())).collect();
    let (message, _turn) = gateway.read(&api, request).await?;
    pass_on(&api, headers, message).await
}

async fn open_stream(State(gateway): Shared, headers: HeaderMap) -> Result<Response, Refusal> {
    let (api, credential_key) = (gateway.upstream.for_caller(&headers), credential_key(&headers));
    check_caller(&api).await?;
    let mut id = [0; 16];
    getrandom::fill(&mut id)
        .map_err(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "internal", "The gateway has no random numbers."))?;
    let holder = Holder { api, account: credential_key.clone(), credential_key };
    let stream = gateway.streams.open(format!("{:032x}", u128::from_le_bytes(id)), holder);
    stream.map_err(|limit| refusal(StatusCode::TOO_MANY_REQUESTS, "too_many_streams", &limit.to_string()))
}

async fn post_to_stream(
    State(gateway): Shared,
    RawQuery(query): RawQuery,
    request: Request,
) -> Result<StatusCode, Refusal> {
    let id = query.as_deref().and_then(|query| query.strip_prefix("session_id=")).unwrap_or_default();
    let stream = gateway.streams.find(id, &credential_key(request.headers()));
    let stream = stream.ok_or_else(|| {
        refusal(StatusCode::NOT_FOUND, "not_found", "This credential has no such stream. Open a new one.")
    })?;
    let api = gateway.upstream.for_caller(request.headers());
    let (message, _turn) = gateway.read(&api, request).await?;
    Ok(stream.send(pass_on(&api, relay::headers_for(&message), message).await?).await)
}

pub async fn until(
    stop: impl Future<Output = ()> + Send + 'static,
    listener: TcpListener,
    upstream: Upstream,
    only_token: Option<String>,
) {
    let large_messages = Semaphore::new(LARGE_MESSAGES_AT_ONCE);
    let gateway = Arc::new(Gateway { upstream, streams: Streams::default(), only_token, large_messages });
    let (legacy, mut router) = (get(open_stream).post(post_message), Router::new());
    for (path, handler) in [
        (study::PATH, post(post_message)),
        ("/sse", legacy.clone()),
        ("/mcp/sse", legacy),
        (MESSAGES_PATH, post(post_to_stream)),
    ] {
        router = router.route(&format!("{path}/"), handler.clone()).route(path, handler);
    }
    let router = router.route_layer(from_fn_with_state(gateway.clone(), admit)).route("/health", get(async || "OK"));
    let stopping = async {
        stop.await;
        gateway.streams.close_all();
    };
    serve_until(stopping, listener, router.with_state(gateway.clone())).await;
}
