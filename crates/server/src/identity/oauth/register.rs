//! Dynamic client registration (RFC 7591).

use axum::extract::Request;
use serde_json::{Value, json};

use super::clients::{self, Metadata};
use super::described::Registration;
use super::protocol::{MAX_BODY_BYTES, OAuthError, refused};
use crate::platform::app::App;
use crate::platform::http::{Created, Json, Reads, read_body};
use crate::platform::secret::Secret;

pub const AUTH_METHODS: [&str; 3] = ["none", "client_secret_post", "client_secret_basic"];

pub async fn register(app: App, _: Reads<Json<Registration>>, request: Request) -> Result<Created<Value>, OAuthError> {
    let metadata: Metadata = serde_json::from_slice(&read_body(request, MAX_BODY_BYTES).await?)
        .map_err(|_| refused("invalid_client_metadata", "The body must be a JSON object of client metadata."))?;
    let asked = metadata.token_endpoint_auth_method.as_deref().unwrap_or("none");
    let method = AUTH_METHODS.into_iter().find(|&method| method == asked);
    let method =
        method.ok_or(refused("invalid_client_metadata", "That token_endpoint_auth_method is not supported."))?;

    let mut client = metadata.into_client(Secret::generate("")?.reveal(), app.now())?;
    let secret = (method != "none").then(|| Secret::generate("quiz_ocs_")).transpose()?;
    client.secret_hash = secret.as_ref().map(Secret::hash);
    clients::store(&app, &client).await?;

    let mut registered = json!({
        "client_id": client.client_id,
        "client_id_issued_at": client.registered_at.0 / 1000,
        "client_name": client.name,
        "redirect_uris": client.redirect_uris.0,
        "grant_types": if client.may_refresh { &["authorization_code", "refresh_token"][..] } else { &["authorization_code"] },
        "response_types": ["code"],
        "token_endpoint_auth_method": method,
    });
    if let Some(secret) = secret {
        registered["client_secret"] = secret.reveal().into();
        registered["client_secret_expires_at"] = 0.into();
    }
    Ok(Created(registered))
}
