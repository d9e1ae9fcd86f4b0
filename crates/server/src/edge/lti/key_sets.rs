//! The platforms' public keys. They are cached, and fetched again when a signature does not fit them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use http::Method;
use http::header::ACCEPT;
use jsonwebtoken::DecodingKey;
use quizhall_core::t;
use quizhall_core::time::{DAY, HOUR, MINUTE, Timestamp};
use serde_json::Value;
use url::Url;

use super::outgoing::{self, Limits, ServiceError};
use crate::platform::app::App;
use crate::platform::language::Language;

/// A key that a platform has dropped is believed for this long.
const FRESH_FOR: Duration = HOUR;
/// And for this long, while its key set cannot be fetched.
const USABLE_FOR: Duration = DAY;
/// Anybody can send a bad signature, and must not make us flood a platform by that.
const FETCHES_A_MINUTE: usize = 5;

pub struct PublicKey {
    pub kid: Option<String>,
    pub key: DecodingKey,
}

#[derive(Clone, Default)]
struct Known {
    keys: Option<(Arc<[PublicKey]>, Timestamp)>,
    failure: Option<ServiceError>,
    fetches: u64,
}

#[derive(Default)]
struct Source {
    known: RwLock<Known>,
    /// The times of the last minute's fetches. It is held during one.
    fetching: tokio::sync::Mutex<Vec<Timestamp>>,
}

#[derive(Default)]
struct KeySets(Mutex<HashMap<Url, Arc<Source>>>);

/// Some platforms pad their base64, or lead the modulus with a zero.
fn number(text: &str) -> Option<Vec<u8>> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok()?;
    Some(bytes.into_iter().skip_while(|&byte| byte == 0).collect())
}

fn public_key(jwk: &Value) -> Option<PublicKey> {
    let text = |field: &str| jwk.get(field).and_then(Value::as_str);
    if text("kty") != Some("RSA") || text("use").is_some_and(|purpose| purpose != "sig") {
        return None;
    }
    let key = DecodingKey::from_rsa_raw_components(&number(text("n")?)?, &number(text("e")?)?);
    Some(PublicKey { kid: text("kid").map(str::to_owned), key })
}

async fn fetch(app: &App, url: &Url) -> Result<Arc<[PublicKey]>, ServiceError> {
    let request = outgoing::request(app, Method::GET, url)?.header(ACCEPT, "application/json");
    let reply = outgoing::send(request, Limits::DOCUMENT).await?;
    let set: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    let keys = set.get("keys").and_then(Value::as_array).filter(|_| reply.status.is_success()).ok_or_else(|| {
        let status = reply.status.as_u16();
        ServiceError::passing(t!("The LMS answered with status {status}, and with no key set.", status))
    })?;
    Ok(keys.iter().filter_map(public_key).collect())
}

impl Source {
    fn known(&self) -> Known {
        self.known.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Those who wait for one fetch all take its outcome.
    async fn renew(&self, app: &App, url: &Url, fetches_seen: u64) {
        let mut times = self.fetching.lock().await;
        let now = app.now();
        times.retain(|&time| time + MINUTE > now);
        if self.known().fetches != fetches_seen || times.len() >= FETCHES_A_MINUTE {
            return;
        }
        times.push(now);
        // A failure is kept for launches in other languages too.
        let fetched = Language::ENGLISH.throughout(fetch(app, url)).await;
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        known.fetches += 1;
        known.failure = fetched.as_ref().err().cloned();
        if let Ok(keys) = fetched {
            known.keys = Some((keys, now));
        }
    }
}

/// Whether any key of the set at `url` fits.
pub async fn any(app: &App, url: &Url, fits: impl Fn(&PublicKey) -> bool) -> Result<bool, ServiceError> {
    let sets = app.state::<KeySets>();
    let source = sets.0.lock().unwrap_or_else(PoisonError::into_inner).entry(url.clone()).or_default().clone();
    let has_fitting = |known: &Known, age: Duration| {
        known.keys.as_ref().is_some_and(|(keys, fetched_at)| *fetched_at + age > app.now() && keys.iter().any(&fits))
    };
    let known = source.known();
    if has_fitting(&known, FRESH_FOR) {
        return Ok(true);
    }
    source.renew(app, url, known.fetches).await;
    let known = source.known();
    if has_fitting(&known, USABLE_FOR) {
        return Ok(true);
    }
    known.failure.map_or(Ok(false), Err)
}
