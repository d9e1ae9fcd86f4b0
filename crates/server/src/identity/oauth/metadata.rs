//! The documents by which a client finds the rest, and the resources that tokens are issued for.

use http::request::Parts;
use quizhall_core::access::{Audience, Scope};
use serde_json::{Value, json};

use super::register::AUTH_METHODS;
use super::{AUTHORIZE_PATH, REGISTER_PATH, REVOKE_PATH, TOKEN_PATH};
use crate::platform::app::App;
use crate::platform::gate::resource::{RESOURCE_METADATA, endpoint_paths, origin_asked_for, own_origins};
use crate::platform::http::Json;
use crate::platform::settings::Settings;

/// RFC 8707: the audience that a `resource` names, if it is ours.
pub fn audience_of(settings: &Settings, resource: &str) -> Option<Audience> {
    let url = url::Url::parse(resource).ok().filter(|url| url.fragment().is_none())?;
    let is_ours = own_origins(settings).contains(&url.origin().ascii_serialization());
    let path = endpoint_paths().find(|&path| is_ours && path == url.path().trim_end_matches('/'))?;
    Some(if path == quizhall_mcp::teaching::PATH { Audience::Teaching } else { Audience::Study })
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
        "client_id_metadata_document_supported": app.settings.advertises_client_documents,
    }))
}
