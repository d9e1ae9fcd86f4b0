//! The authorization endpoint: checks a client's request, and keeps it for the consent page.

use axum::response::Redirect;
use http::request::Parts;
use quizhall_core::access::{Audience, Scope};
use quizhall_core::text::{MAX_NAME_CHARS, excerpt_to};
use quizhall_core::time::MINUTE;
use url::form_urlencoded::byte_serialize;

use super::clients::{self, Client};
use super::described::AuthorizationRequest;
use super::protocol::Parameters;
use super::redirect::RedirectUri;
use super::{documents, metadata};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::{Query, Reads};
use crate::platform::secret::Secret;

const MAX_STATE_BYTES: usize = 4000;
/// Anyone may start a request, so the oldest give way.
const MAX_WAITING_REQUESTS: i64 = 10_000;
const MINUTES_TO_DECIDE: u32 = 30;

/// What is wrong with a request, as our error page knows it.
enum Fault {
    Reason(&'static str),
    /// With the host of the client's document.
    Document(&'static str, String),
    Failed(ApiError),
}

impl<Cause: Into<ApiError>> From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.into())
    }
}

/// RFC 9700 §4.11.2: anyone may register a redirect, so nothing goes there before the user has signed in and decided.
pub async fn authorize(app: App, _: Reads<Query<AuthorizationRequest>>, parts: Parts) -> Result<Redirect, ApiError> {
    let page = match check_and_keep(&app, parts.uri.query().unwrap_or_default()).await {
        Ok(id) => format!("/connect/{id}"),
        Err(Fault::Reason(reason)) => format!("/connect/error?reason={reason}"),
        Err(Fault::Document(reason, host)) => {
            format!("/connect/error?reason={reason}&host={}", byte_serialize(host.as_bytes()).collect::<String>())
        }
        Err(Fault::Failed(error)) => return Err(error),
    };
    Ok(Redirect::to(&app.settings.url(&page)))
}

async fn client_of(app: &App, client_id: &str) -> Result<Client, Fault> {
    let Some(address) = documents::address_of(client_id) else {
        return clients::find(&mut app.db.reader(), client_id).await?.ok_or(Fault::Reason("unknown_client"));
    };
    let host = excerpt_to(address.host_str().unwrap_or_default(), MAX_NAME_CHARS);
    if !documents::is_allowed_host(app, &host) {
        tracing::warn!(host, "a client's document is on a host that QUIZ_OAUTH_CLIENT_HOSTS does not name");
        return Err(Fault::Document("client_host", host));
    }
    documents::client(app, client_id, address).await?.ok_or(Fault::Document("client_document", host))
}

/// RFC 7636 §4.2: the base64url form of a SHA-256 hash.
fn is_challenge(text: &str) -> bool {
    text.len() == 43 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

async fn check_and_keep(app: &App, query: &str) -> Result<String, Fault> {
    let asked = Parameters::parse(query.as_bytes()).map_err(|_| Fault::Reason("bad_request"))?;
    let client = client_of(app, asked.get("client_id").unwrap_or_default()).await?;
    let registered = &client.redirect_uris.0;
    let only_registered = registered.first().filter(|_| registered.len() == 1);
    let redirect_uri = asked.get("redirect_uri").or(only_registered.map(String::as_str)).unwrap_or_default();
    RedirectUri::matching(redirect_uri, registered).ok_or(Fault::Reason("bad_redirect"))?;
    if asked.get("state").is_some_and(|state| state.len() > MAX_STATE_BYTES) {
        return Err(Fault::Reason("bad_request"));
    }
    if asked.get("response_type") != Some("code") {
        return Err(Fault::Reason("unsupported_response_type"));
    }
    let challenge = asked
        .get("code_challenge")
        .filter(|challenge| is_challenge(challenge) && asked.get("code_challenge_method") == Some("S256"))
        .ok_or(Fault::Reason("pkce_required"))?;
    let audience_of = |resource| metadata::audience_of(&app.settings, resource).ok_or(Fault::Reason("invalid_target"));
    let audience = asked.get("resource").map(audience_of).transpose()?;
    let scope = asked.scope().unwrap_or(Scope::Quiz);
    if scope > Scope::Quiz {
        return Err(Fault::Reason("invalid_scope"));
    }

    let id = Secret::generate("")?.reveal();
    let mut tx = app.db.begin().await?;
    let (newest,): (i64,) = sql("INSERT INTO oauth_requests
             (public_id, client_id, client_name, redirect_uri, state, code_challenge, scope, audience, names_resource, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id")
    .bind(&id)
    .bind(&client.client_id)
    .bind(&client.name)
    .bind(redirect_uri)
    .bind(asked.get("state"))
    .bind(challenge)
    .bind(scope)
    .bind(audience.unwrap_or(Audience::Study).as_str())
    .bind(audience.is_some())
    .bind(app.now() + MINUTE * MINUTES_TO_DECIDE)
    .one(&mut tx)
    .await?;
    sql("DELETE FROM oauth_requests WHERE id <= $1").bind(newest - MAX_WAITING_REQUESTS).run(&mut tx).await?;
    tx.commit().await?;
    Ok(id)
}
