//! The addresses by which MCP clients know this server, which a refusal names.

use http::header::HOST;
use http::request::Parts;

use super::is_loopback;
use crate::platform::settings::Settings;

pub const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";
pub const RESOURCE_METADATA_PATHS: [&str; 4] = [
    "/.well-known/oauth-protected-resource/app/api/mcp",
    "/.well-known/oauth-protected-resource/mcp",
    "/.well-known/oauth-protected-resource/mcp/sse",
    "/.well-known/oauth-protected-resource/sse",
];

pub fn endpoint_paths() -> impl Iterator<Item = &'static str> {
    RESOURCE_METADATA_PATHS.into_iter().filter_map(|path| path.strip_prefix(RESOURCE_METADATA))
}

/// The public origin, and on a person's own machine its other spellings: people type `localhost` for `127.0.0.1`.
pub fn own_origins(settings: &Settings) -> Vec<String> {
    let aliases = ["localhost", "127.0.0.1", "[::1]"].into_iter().filter(|_| is_loopback(&settings.public_url));
    let aliases = aliases.filter_map(|host| {
        let mut url = settings.public_url.clone();
        url.set_host(Some(host)).ok().map(|()| url.origin().ascii_serialization())
    });
    [settings.url("")].into_iter().chain(aliases).collect()
}

/// A client checks that the resource is the address that it was given, so this follows the request where it can.
pub fn origin_asked_for(settings: &Settings, parts: &Parts) -> String {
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
