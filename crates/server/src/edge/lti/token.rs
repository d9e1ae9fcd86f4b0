//! Whether a launch's token is the platform's, for us and of now, by the Security Framework's §5.1.3.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use http::StatusCode;
use jsonwebtoken::Algorithm;
use quizhall_core::language::translated;
use quizhall_core::t;
use quizhall_core::text::{excerpt, excerpt_to};
use quizhall_core::time::{HOUR, MINUTE, Timestamp};
use serde_json::{Map, Value};

use super::claims::{Claims, missing};
use super::key_sets::{self, PublicKey};
use super::platforms::Platform;
use super::refusal::Refusal;
use crate::platform::app::App;

/// How far the platform's clock may be from ours.
const LEEWAY: Duration = MINUTE;
/// Canvas dates a token from when it showed the frame, and lets it last for an hour.
const OLDEST: Duration = MINUTE.saturating_mul(15);
/// A token that passes now fails after this, on a replica with a slow clock too.
pub const OUTLIVED_AFTER: Duration = HOUR;

type Object = Map<String, Value>;

fn object(part: &str) -> Option<Object> {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).ok()?).ok()
}

pub fn unchecked_nonce(token: &str) -> Option<String> {
    Some(object(token.split('.').nth(1)?)?.get("nonce")?.as_str()?.to_owned())
}

pub async fn verify(app: &App, platform: &Platform, token: &str) -> Result<Claims, Refusal> {
    let parts = token.rsplit_once('.').and_then(|(message, signature)| {
        let (header, claims) = message.split_once('.')?;
        Some((object(header)?, Claims(object(claims)?), message, signature))
    });
    let (header, claims, message, signature) = parts
        .ok_or_else(|| Refusal::new("token", t!("The LMS sent no token (id_token), or one that cannot be read.")))?;
    let (algorithm, kid) = (algorithm(&header)?, header.get("kid").and_then(Value::as_str));
    let fits = |public: &PublicKey| {
        (kid.is_none() || public.kid.is_none() || public.kid.as_deref() == kid)
            && jsonwebtoken::crypto::verify(signature, message.as_bytes(), &public.key, algorithm).unwrap_or(false)
    };
    let is_signed = key_sets::any(app, &platform.jwks_url, fits).await.map_err(|reason| {
        let reason = translated(&reason.message);
        let message = t!("The LMS's keys could not be fetched, so its signature cannot be checked. {reason}", reason);
        Refusal::new("key_set", message).with_status(StatusCode::BAD_GATEWAY)
    })?;
    if !is_signed {
        return Err(Refusal::new(
            "signature",
            t!("The launch's signature fits none of the keys that the LMS publishes."),
        ));
    }
    check_parties(platform, &claims)?;
    check_times(&claims, app.now())?;
    Ok(claims)
}

fn algorithm(header: &Object) -> Result<Algorithm, Refusal> {
    match header.get("alg").and_then(Value::as_str).unwrap_or("none") {
        "RS256" => Ok(Algorithm::RS256),
        "RS384" => Ok(Algorithm::RS384),
        "RS512" => Ok(Algorithm::RS512),
        other => {
            let other = excerpt(other);
            let message = t!("The launch's signature has the algorithm '{other}', where it should have RS256.", other);
            Err(Refusal::new("algorithm", message))
        }
    }
}

fn check_parties(platform: &Platform, claims: &Claims) -> Result<(), Refusal> {
    let issuer = claims.0.get("iss").and_then(Value::as_str).ok_or_else(|| missing("iss"))?;
    if issuer != platform.issuer {
        let (issuer, expected) = (excerpt_to(issuer, 100), &platform.issuer);
        let message =
            t!("The launch's issuer is '{issuer}', but this LMS is registered as '{expected}'.", issuer, expected);
        return Err(Refusal::new("issuer", message));
    }
    let audiences = match claims.0.get("aud").ok_or_else(|| missing("aud"))? {
        Value::Array(audiences) => audiences.as_slice(),
        audience => std::slice::from_ref(audience),
    };
    let is_ours = |party: &Value| party.as_str() == Some(&platform.client_id);
    let party = claims.0.get("azp").filter(|party| !party.is_null());
    if audiences.iter().any(is_ours) && party.map_or_else(|| audiences.iter().all(is_ours), is_ours) {
        return Ok(());
    }
    let message = t!("The launch's audience is another tool than the client id that is registered here.");
    Err(Refusal::new("audience", message).with_status(StatusCode::UNAUTHORIZED))
}

fn check_times(claims: &Claims, now: Timestamp) -> Result<(), Refusal> {
    let time = |name: &str| claims.0.get(name)?.as_f64().map(|seconds| Timestamp((seconds * 1000.0) as i64));
    let (expires_at, issued_at) =
        (time("exp").ok_or_else(|| missing("exp"))?, time("iat").ok_or_else(|| missing("iat"))?);
    if expires_at + LEEWAY <= now || issued_at + OLDEST <= now {
        let message =
            t!("The launch has expired. Open Quizhall from your course again. If that does not help, the time on \
            the LMS's server or on this one is wrong.");
        return Err(Refusal::new("expired", message));
    }
    if time("nbf").map_or(issued_at, |start| start.max(issued_at)) > now + LEEWAY {
        let message = t!("The launch is dated in the future, so the time on the LMS's server or on this one is wrong.");
        return Err(Refusal::new("future", message));
    }
    Ok(())
}
