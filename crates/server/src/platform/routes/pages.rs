//! The web app and the manual. They are the same for everyone and hold no data, so no credential is read.

use axum::response::{IntoResponse, Redirect, Response};
use http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use http::{HeaderMap, Method, StatusCode, Uri};
use quizhall_core::t;
use quizhall_web::{Asset, asset};

use crate::platform::error::ApiError;

/// Under these, an unknown path is a real 404: a client that probes for a document must not get a page.
const NOT_PAGES: [&str; 9] = ["metrics", "api", "app", "lti", "mcp", "sse", "oauth", ".well-known", "assets"];

fn send(Asset { bytes, media_type }: Asset, caching: &'static str) -> Response {
    ([(CONTENT_TYPE, media_type), (CACHE_CONTROL, caching)], bytes).into_response()
}

fn takes_gzip(headers: &HeaderMap) -> bool {
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|header| header.to_str().ok()).unwrap_or_default();
    accepted.split(',').any(|coding| coding.trim() == "gzip")
}

/// Its name holds a hash of its content. The build has compressed those that gain by it.
fn send_hashed(path: &str, headers: &HeaderMap) -> Option<Response> {
    const FOR_GOOD: &str = "public, max-age=31536000, immutable";
    let file = asset(path)?;
    let response = match asset(&format!("{path}.gz")).filter(|_| takes_gzip(headers)) {
        Some(Asset { bytes, .. }) => {
            ([(CONTENT_ENCODING, "gzip")], send(Asset { bytes, ..file }, FOR_GOOD)).into_response()
        }
        None => send(file, FOR_GOOD),
    };
    Some(([(VARY, "accept-encoding")], response).into_response())
}

pub async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, ApiError> {
    let missing = || ApiError::not_found(t!("There is nothing at this address."));
    if !matches!(method, Method::GET | Method::HEAD) {
        return Err(missing());
    }
    let path = uri.path().trim_start_matches('/');
    let app = || asset("index.html").map(|page| send(page, "no-cache"));
    let response = match path.split_once('/').unwrap_or((path, "")) {
        _ if path == "docs" => Some(Redirect::temporary("/docs/").into_response()),
        ("docs", name) => {
            let name = if name.is_empty() { "index" } else { name.trim_end_matches('/').trim_end_matches(".html") };
            let page = asset(&format!("docs/{name}.html")).map(|page| send(page, "no-cache"));
            page.or_else(|| Some((StatusCode::NOT_FOUND, app()?).into_response()))
        }
        ("assets", _) => send_hashed(path, &headers),
        (first, _) if NOT_PAGES.contains(&first) => None,
        (name, "") if name.contains('.') => asset(name).map(|file| send(file, "no-cache")),
        _ => app(),
    };
    response.ok_or_else(missing)
}
