//! The authorization endpoint: checks a client's request, and keeps it for the consent page.

use axum::response::Redirect;
use http::request::Parts;
use quizhall_core::access::Scope;
use quizhall_core::time::MINUTE;

use super::clients::{self, Client};
use super::described::AuthorizationRequest;
use super::protocol::{OAuthError, Parameters, refused};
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

pub async fn authorize(app: App, _: Reads<Query<AuthorizationRequest>>, parts: Parts) -> Result<Redirect, ApiError> {
    // RFC 6749 §4.1.2.1: until the client and its redirect are known to be good, nothing is sent there.
    let error_page = |reason| Ok(Redirect::to(&app.settings.url(&format!("/connect/error?reason={reason}"))));
    let Ok(asked) = Parameters::parse(parts.uri.query().unwrap_or_default().as_bytes()) else {
        return error_page("bad_request");
    };
    let client_id = asked.get("client_id").unwrap_or_default();
    let (client, if_missing) = match documents::address_of(client_id) {
        Some(address) => (documents::client(&app, client_id, address).await?, "client_document"),
        None => (clients::find(&mut app.db.reader(), client_id).await?, "unknown_client"),
    };
    let Some(client) = client else { return error_page(if_missing) };
    let registered = &client.redirect_uris.0;
    let only_registered = registered.first().filter(|_| registered.len() == 1);
    let redirect_uri = asked.get("redirect_uri").or(only_registered.map(String::as_str)).unwrap_or_default();
    let Some(redirect) = RedirectUri::matching(redirect_uri, registered) else { return error_page("bad_redirect") };
    let state = asked.get("state");
    if state.is_some_and(|state| state.len() > MAX_STATE_BYTES) {
        return error_page("bad_request");
    }

    Ok(Redirect::to(&match keep_request(&app, &client, redirect_uri, &asked).await {
        Ok(id) => app.settings.url(&format!("/connect/{id}")),
        Err(OAuthError::Refused { code, description }) => {
            redirect.with(&app.settings, state, &[("error", code), ("error_description", description)])
        }
        Err(OAuthError::Failed(error)) => return Err(error),
    }))
}

/// RFC 7636 §4.2: the base64url form of a SHA-256 hash.
fn is_challenge(text: &str) -> bool {
    text.len() == 43 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

async fn keep_request(
    app: &App,
    client: &Client,
    redirect_uri: &str,
    asked: &Parameters,
) -> Result<String, OAuthError> {
    if asked.get("response_type") != Some("code") {
        return Err(refused("unsupported_response_type", "response_type must be code."));
    }
    let challenge = asked
        .get("code_challenge")
        .filter(|challenge| is_challenge(challenge) && asked.get("code_challenge_method") == Some("S256"));
    let challenge = challenge
        .ok_or(refused("invalid_request", "PKCE is required: a code_challenge with code_challenge_method S256."))?;
    let audience = metadata::audience_of(&app.settings, asked.get("resource"));
    let audience = audience.ok_or(refused("invalid_target", "The resource is not an MCP endpoint of this server."))?;
    let scope = asked.scope().unwrap_or(Scope::Quiz);
    if scope > Scope::Quiz {
        return Err(refused("invalid_scope", "OAuth grants quiz or quiz:read, and never api."));
    }

    let id = Secret::generate("")?.reveal();
    let mut tx = app.db.begin().await?;
    let (newest,): (i64,) = sql("INSERT INTO oauth_requests
             (public_id, client_id, client_name, redirect_uri, state, code_challenge, scope, audience, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id")
    .bind(&id)
    .bind(&client.client_id)
    .bind(&client.name)
    .bind(redirect_uri)
    .bind(asked.get("state"))
    .bind(challenge)
    .bind(scope)
    .bind(audience)
    .bind(app.now() + MINUTE * MINUTES_TO_DECIDE)
    .one(&mut tx)
    .await?;
    sql("DELETE FROM oauth_requests WHERE id <= $1").bind(newest - MAX_WAITING_REQUESTS).run(&mut tx).await?;
    tx.commit().await?;
    Ok(id)
}
