//! Keeps other sites' pages from using a browser against the server.

use http::header::{HOST, ORIGIN, RETRY_AFTER, WWW_AUTHENTICATE};
use http::request::Parts;
use http::{HeaderValue, Method};
use quizhall_core::t;
use quizhall_core::text::excerpt;
use quizhall_core::time::HOUR;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use url::{Host, Url};

use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::settings::Settings;

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn authority(parts: &Parts) -> &str {
    let header = parts.headers.get(HOST).and_then(|host| host.to_str().ok());
    header.or(parts.uri.authority().map(|authority| authority.as_str())).unwrap_or_default()
}

fn origin_url(origin: &HeaderValue) -> Option<Url> {
    origin.to_str().ok()?.parse().ok()
}

/// Stops DNS rebinding, in which another site's name is pointed at this machine.
pub fn check_host(settings: &Settings, parts: &Parts) -> Result<(), ApiError> {
    let is_ours = |url: Url| {
        let is_listed = settings.allowed_hosts.iter().any(|host| Some(host.as_str()) == url.host_str());
        is_loopback(&url) || url.host() == settings.public_url.host() || is_listed
    };
    if Url::parse(&format!("http://{}", authority(parts))).is_ok_and(is_ours) {
        return Ok(());
    }
    let host = excerpt(authority(parts));
    let message =
        t!("This server does not answer as '{host}'. Name it in QUIZ_PUBLIC_URL or QUIZ_ALLOWED_HOSTS.", host);
    Err(ApiError::forbidden("host_not_allowed", message))
}

fn may_use_mcp(settings: &Settings, origin: &HeaderValue) -> bool {
    origin_url(origin).is_some_and(|url| {
        is_loopback(&url)
            || url.origin() == settings.public_url.origin()
            || settings.allowed_origins.contains(&url.origin())
    })
}

pub fn check_mcp_origin(settings: &Settings, parts: &Parts) -> Result<(), ApiError> {
    if parts.headers.get_all(ORIGIN).iter().all(|origin| may_use_mcp(settings, origin)) {
        return Ok(());
    }
    Err(ApiError::forbidden(
        "origin_not_allowed",
        t!("Pages of this origin may not use MCP here. Add it to QUIZ_ALLOWED_ORIGINS."),
    ))
}

/// Lets inspectors that run in a browser reach the MCP and OAuth endpoints.
pub fn cors(app: App) -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |origin, _| may_use_mcp(&app.settings, origin)))
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([WWW_AUTHENTICATE, RETRY_AFTER])
        .max_age(HOUR)
}

/// Refuses a request that a browser says another origin's page made. A script sends neither header, and passes.
pub fn check_same_origin(settings: &Settings, parts: &Parts) -> Result<(), ApiError> {
    let site_is_ours = parts.headers.get("sec-fetch-site").is_none_or(|site| site == "same-origin" || site == "none");
    let origin_is_ours = parts.headers.get(ORIGIN).is_none_or(|origin| {
        origin_url(origin)
            .is_some_and(|url| url.authority() == authority(parts) || url.origin() == settings.public_url.origin())
    });
    if site_is_ours && origin_is_ours {
        return Ok(());
    }
    Err(ApiError::forbidden("cross_origin", t!("A page of another site may not make changes here.")))
}
