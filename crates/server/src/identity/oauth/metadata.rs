//! The documents by which a client finds the rest, and the resources that tokens are issued for.

use http::header::HOST;
use http::request::Parts;
use quizhall_core::access::{Audience, Scope};
use serde_json::{Value, json};

use super::register::AUTH_METHODS;
use super::{AUTHORIZE_PATH, REGISTER_PATH, REVOKE_PATH, TOKEN_PATH};
use crate::platform::app::App;
use crate::platform::gate;
use crate::platform::http::Json;
use crate::platform::settings::Settings;

const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";
pub const RESOURCE_METADATA_PATHS: [&str; 4] = [
    "/.well-known/oauth-protected-resource/app/api/mcp",
    "/.well-known/oauth-protected-resource/mcp",
    "/.well-known/oauth-protected-resource/mcp/sse",
    "/.well-known/oauth-protected-resource/sse",
];

fn endpoint_paths() -> impl Iterator<Item = &'static str> {
    RESOURCE_METADATA_PATHS.into_iter().filter_map(|path| path.strip_prefix(RESOURCE_METADATA))
}

/// The public origin, and on a person's own machine its other spellings: people type `localhost` for `127.0.0.1`.
fn own_origins(settings: &Settings) -> Vec<String> {
    let aliases = ["localhost", "127.0.0.1", "[::1]"].into_iter().filter(|_| gate::is_loopback(&settings.public_url));
    let aliases = aliases.filter_map(|host| {
        let mut url = settings.public_url.clone();
        url.set_host(Some(host)).ok().map(|()| url.origin().ascii_serialization())
    });
    [settings.url("")].into_iter().chain(aliases).collect()
}

/// A client checks that the resource is the address that it was given, so this follows the request where it can.
fn origin_asked_for(settings: &Settings, parts: &Parts) -> String {
    let host = parts.headers.get(HOST).and_then(|host| host.to_str().ok());
    let asked = own_origins(settings)
        .into_iter()
        .find(|origin| origin.split_once("://").map(|(_, authority)| authority) == host);
    asked.unwrap_or_else(|| settings.url(""))
}

pub fn resource_metadata_url(settings: &Settings, parts: &Parts) -> String {
    let endpoint = endpoint_paths().find(|&path| path == parts.uri.path().trim_end_matches('/'));
    format!("{}{RESOURCE_METADATA}{}", origin_asked_for(settings, parts), endpoint.unwrap_or(quizhall_mcp::study::PATH))
}

/// RFC 8707: the audience that a `resource` names, if it is ours. A client that names none means the study catalogue.
pub fn audience_of(settings: &Settings, resource: Option<&str>) -> Option<&'static str> {
    let Some(resource) = resource else { return Some(Audience::Study.as_str()) };
    let url = url::Url::parse(resource).ok().filter(|url| url.fragment().is_none())?;
    let is_ours = own_origins(settings).contains(&url.origin().ascii_serialization());
    let path = endpoint_paths().find(|&path| is_ours && path == url.path().trim_end_matches('/'))?;
    Some(if path == quizhall_mcp::teaching::PATH { Audience::Teaching } else { Audience::Study }.as_str())
}

pub async fn resource(app: App, parts: Parts) -> Json<Value> {
    let endpoint = parts.uri.path().trim_start_matches(RESOURCE_METADATA).trim_end_matches('/');
    Json(json!({
        "resource": format!("{}{endpoint}", origin_asked_for(&app.settings, &parts)),
        "resource_name": "Quizhall",
        "resource_documentation": app.settings.url("/docs/assistants"),
        "authorization_servers": [app.settings.url("")],
        "scopes_supported": [Scope::Quiz, Scope::QuizRead],
        "bearer_methods_supported": ["header"],
    }))
}

pub async fn server(app: App) -> Json<Value> {
    let url = |path| app.settings.url(path);
    Json(json!({
        "issuer": url(""),
        "authorization_endpoint": url(AUTHORIZE_PATH),
        "token_endpoint": url(TOKEN_PATH),
        "registration_endpoint": url(REGISTER_PATH),
        "revocation_endpoint": url(REVOKE_PATH),
        "scopes_supported": [Scope::Quiz, Scope::QuizRead, "offline_access"],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": ["authorization_code", "refresh_token"],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": AUTH_METHODS,
        "revocation_endpoint_auth_methods_supported": AUTH_METHODS,
        "authorization_response_iss_parameter_supported": true,
        "client_id_metadata_document_supported": true,
    }))
}
