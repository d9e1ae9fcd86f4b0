//! The token and revocation endpoints.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use quizhall_core::time::Timestamp;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::clients::{self, Client};
use super::described::{RevocationRequest, TokenRequest};
use super::grants::{self, Grant};
use super::metadata;
use super::protocol::{Form, OAuthError, Parameters, refused};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::http::{Done, FormOf, Json, Reads};

const BY_ACCESS_TOKEN: &str = "id IN (SELECT grant_id FROM api_tokens WHERE secret_hash = $?)";
const BY_REFRESH_TOKEN: &str = "id IN (SELECT grant_id FROM oauth_refresh_tokens WHERE secret_hash = $?)";

pub async fn issue(app: App, _: Reads<FormOf<TokenRequest>>, Form(form): Form) -> Result<Json<Value>, OAuthError> {
    match form.get("grant_type") {
        Some("authorization_code") => {
            redeem_code(&app, &clients::authenticate(&app, &form).await?, &form).await.map(Json)
        }
        Some("refresh_token") => refresh(&app, &clients::authenticate(&app, &form).await?, &form).await.map(Json),
        Some(_) => Err(refused("unsupported_grant_type", "grant_type must be authorization_code or refresh_token.")),
        None => Err(refused("invalid_request", "Send grant_type, in a form-encoded body.")),
    }
}

/// RFC 8707 §2.2: a token request may name the grant's resource again, and no other.
fn check_within(app: &App, grant: &Grant, form: &Parameters) -> Result<(), OAuthError> {
    let audience = form.get("resource").map(|resource| metadata::audience_of(&app.settings, resource));
    if audience.is_some_and(|audience| audience.is_none_or(|audience| audience.as_str() != grant.audience)) {
        return Err(refused("invalid_target", "The grant is not for that resource."));
    }
    Ok(())
}

/// RFC 7636 §4.1 and §4.6.
fn proves_challenge(verifier: Option<&str>, challenge: &str) -> bool {
    verifier.is_some_and(|verifier| {
        (43..=128).contains(&verifier.len()) && BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier)) == challenge
    })
}

async fn redeem_code(app: &App, client: &Client, form: &Parameters) -> Result<Value, OAuthError> {
    let code = form.secret("code", "code is missing.")?;
    let mut tx = app.db.begin().await?;
    let grant = grants::hold(&mut tx, "code_hash = $?", code.hash())
        .await?
        .ok_or(refused("invalid_grant", "The code is not valid."))?;
    // RFC 6749 §4.1.2: a code that comes twice has been stolen, by one of the two.
    if grant.code_used_at.is_some() {
        grant.revoke(app, tx, "code_replayed").await?;
        return Err(refused("invalid_grant", "The code was used before, so what it gave is revoked."));
    }
    let fault = if grant.expires_at <= app.now() {
        Some("The code has expired.")
    } else if grant.client_id != client.client_id {
        Some("The code was issued to another client.")
    } else if form.get("redirect_uri").is_some_and(|uri| uri != grant.redirect_uri) {
        Some("The code was issued for another redirect_uri.")
    } else if !proves_challenge(form.get("code_verifier"), &grant.code_challenge) {
        Some("code_verifier does not match the code_challenge.")
    } else {
        None
    };
    if let Some(fault) = fault {
        grant.revoke(app, tx, "code_refused").await?;
        return Err(refused("invalid_grant", fault));
    }
    check_within(app, &grant, form)?;
    Ok(grant.issue_tokens(app, tx, client).await?)
}

async fn refresh(app: &App, client: &Client, form: &Parameters) -> Result<Value, OAuthError> {
    let (hash, now) = (form.secret("refresh_token", "refresh_token is missing.")?.hash(), app.now());
    let not_valid = || refused("invalid_grant", "The refresh token is not valid.");
    let mut tx = app.db.begin().await?;
    let grant = grants::hold(&mut tx, BY_REFRESH_TOKEN, hash.clone()).await?;
    let grant = grant.filter(|grant| grant.client_id == client.client_id).ok_or_else(not_valid)?;

    let token = sql("SELECT rotated_at FROM oauth_refresh_tokens WHERE secret_hash = $1 AND expires_at > $2")
        .bind(&hash)
        .bind(now);
    let (rotated_at,): (Option<Timestamp>,) = token.optional(&mut tx).await?.ok_or_else(not_valid)?;
    // Clients race on refresh, so the old token holds a little longer. After that, RFC 9700 §4.14.2 takes it as stolen.
    if rotated_at.is_some_and(|rotated_at| rotated_at + app.settings.refresh_grace <= now) {
        grant.revoke(app, tx, "refresh_token_reused").await?;
        return Err(refused("invalid_grant", "The refresh token was used before, so the grant is revoked."));
    }
    check_within(app, &grant, form)?;
    if form.scope() > Some(grant.scope) {
        return Err(refused("invalid_scope", "That is more than the user granted."));
    }
    let rotate = sql("UPDATE oauth_refresh_tokens SET rotated_at = COALESCE(rotated_at, $2) WHERE secret_hash = $1");
    rotate.bind(&hash).bind(now).run(&mut tx).await?;
    Ok(grant.issue_tokens(app, tx, client).await?)
}

/// RFC 7009 §2.1 and §2.2: a refresh token takes its grant with it, and an unknown token is no error.
pub async fn revoke(app: App, _: Reads<FormOf<RevocationRequest>>, Form(form): Form) -> Result<Done, OAuthError> {
    let client = clients::authenticate(&app, &form).await?;
    let hash = form.secret("token", "token is missing.")?.hash();
    let mut tx = app.db.begin().await?;
    let is_own = |grant: &Grant| grant.client_id == client.client_id;
    if let Some(grant) = grants::hold_even_if_suspended(&mut tx, BY_REFRESH_TOKEN, hash.clone()).await?.filter(is_own) {
        grant.revoke(&app, tx, "client_asked").await?;
    } else if let Some(grant) =
        grants::hold_even_if_suspended(&mut tx, BY_ACCESS_TOKEN, hash.clone()).await?.filter(is_own)
    {
        grant.revoke_access_token(&app, tx, hash).await?;
    }
    Ok(Done)
}
