//! Mounts the MCP transports behind the gate.

use axum::Extension;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::RETRY_AFTER;
use quizhall_api::Api;
use quizhall_core::access::{Access, Audience};
use quizhall_mcp::{
    Catalogue, Client, Endpoint, Holder, MAX_MESSAGE_BYTES, MESSAGES_PATH, Streams, relay, study, teaching,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::platform::app::{App, State};
use crate::platform::error::ApiError;
use crate::platform::gate::{Caller, InProcess};
use crate::platform::http::{Json, Query, Reads, read_body};
use crate::platform::routes::{OwnRouter, Routes};
use crate::platform::secret::Secret;
use crate::platform::settings::Settings;

pub struct Endpoints {
    study: Endpoint,
    teaching: Endpoint,
}

impl Endpoints {
    pub fn with_study(catalogue: Catalogue, settings: &Settings) -> Self {
        let card = quizhall_web::asset("card.html").and_then(|card| str::from_utf8(card.bytes).ok());
        let endpoint = |catalogue| Endpoint::new(catalogue, settings.tool_calls_per_minute);
        Self { study: endpoint(catalogue.with_card(card)), teaching: endpoint(teaching::catalogue()) }
    }
}

impl State for Endpoints {
    fn new(settings: &Settings) -> Self {
        Self::with_study(study::catalogue(), settings)
    }
}

pub fn routes(routes: &mut Routes) {
    routes.section("MCP");
    routes.post(study::PATH, Access::Mcp(Audience::Study), post, "Call the study tools over Streamable HTTP");
    routes.post(teaching::PATH, Access::Mcp(Audience::Teaching), post, "Call the teaching tools over Streamable HTTP");
    for path in ["/mcp/sse", "/sse"] {
        routes.get(path, Access::Mcp(Audience::Study), open_stream, "Open a legacy event stream for the study tools");
        routes.post(path, Access::Mcp(Audience::Study), post, "Call the study tools over Streamable HTTP");
    }
    routes.post(
        MESSAGES_PATH,
        Access::Mcp(Audience::Study),
        post_to_stream,
        "Send a message whose reply goes to an event stream",
    );
}

/// One JSON-RPC message, as the Model Context Protocol defines them.
#[derive(JsonSchema)]
#[allow(dead_code)]
struct Message {
    #[schemars(extend("const" = "2.0"))]
    jsonrpc: String,
    /// Comes back in the reply. A notification has none, and gets no reply.
    #[schemars(extend("type" = ["integer", "string"]))]
    id: Option<Value>,
    /// Such as `initialize`, `tools/list` or `tools/call`.
    method: String,
    /// For `tools/call`, the tool's `name` and its `arguments`.
    params: Option<Map<String, Value>>,
}

type Router = Extension<OwnRouter>;

fn client(caller: &Caller, Extension(OwnRouter(router)): Router, request: &Request) -> Client {
    Client {
        api: Api::new(InProcess::tool(router, request)),
        scope: caller.credential.scope(),
        credential_key: format!("{} {}", caller.credential.kind(), caller.credential_id.unwrap_or_default()),
    }
}

async fn post(
    app: App,
    caller: Caller,
    router: Router,
    _: Reads<Json<Message>>,
    request: Request,
) -> Result<Response, ApiError> {
    let (client, headers) = (client(&caller, router, &request), request.headers().clone());
    let is_teaching = request.uri().path().starts_with(teaching::PATH);
    let endpoints = app.state::<Endpoints>();
    let endpoint = if is_teaching { &endpoints.teaching } else { &endpoints.study };
    let body = read_body(request, MAX_MESSAGE_BYTES).await?;
    Ok(endpoint.post(&client, &headers, body).await.into_response())
}

async fn open_stream(app: App, caller: Caller, router: Router, request: Request) -> Result<Response, ApiError> {
    let Client { api, credential_key, .. } = client(&caller, router, &request);
    let holder = Holder { api, account: caller.user.to_string(), credential_key };
    app.state::<Streams>().open(Secret::generate("")?.reveal(), holder).map_err(|limit| {
        ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too_many_streams", limit.to_string())
            .with_header(RETRY_AFTER, "15")
    })
}

#[derive(Deserialize, JsonSchema)]
struct StreamQuery {
    /// From the stream's `endpoint` event.
    session_id: String,
}

async fn post_to_stream(
    app: App,
    caller: Caller,
    router: Router,
    Query(stream): Query<StreamQuery>,
    _: Reads<Json<Message>>,
    request: Request,
) -> Result<Response, ApiError> {
    let client = client(&caller, router, &request);
    let streams = app.state::<Streams>();
    let outlet = streams.find(&stream.session_id, &client.credential_key);
    let outlet = outlet.ok_or_else(|| ApiError::not_found("This credential has no such stream. Open a new one."))?;
    let body = read_body(request, MAX_MESSAGE_BYTES).await?;
    Ok(outlet
        .send(app.state::<Endpoints>().study.post(&client, &relay::headers_for(&body), body).await)
        .await
        .into_response())
}
