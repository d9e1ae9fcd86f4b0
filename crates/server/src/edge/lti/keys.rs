//! The keys with which this server signs for platforms. They are in the database, so replicas share them.

use std::time::Duration;

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use aws_lc_rs::signature::{KeyPair as _, RSA_PKCS1_SHA256};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::jwk::{Jwk, PublicKeyUse, ThumbprintHash};
use jsonwebtoken::{Algorithm, DecodingKey};
use quizhall_api::platforms::{Rotation, SigningKey, ToolDetails};
use quizhall_core::t;
use quizhall_core::time::{DAY, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::{JWKS_PATH, LAUNCH_PATH, LOGIN_PATH};
use crate::db::{Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, OptionalJson};

/// A key is published for this long before it signs and after, because platforms cache key sets.
const OVERLAP: Duration = DAY;

#[derive(Deserialize)]
struct Key {
    number: i64,
    kid: String,
    public_key: Stored<Value>,
    private_key: String,
    signs_from: Timestamp,
    expires_at: Option<Timestamp>,
}

/// Held while the first key is made.
#[derive(Default)]
struct MakingFirst(Mutex<()>);

async fn generate(app: &App, number: i64, signs_from: Timestamp) -> Result<Key, ApiError> {
    let generating = async move {
        let pair = KeyPair::generate(KeySize::Rsa2048).map_err(ApiError::internal)?;
        let public = DecodingKey::from_rsa_der(pair.public_key().as_ref());
        let mut jwk = Jwk::from_decoding_key(&public, Some(Algorithm::RS256)).map_err(ApiError::internal)?;
        let kid = jwk.thumbprint(ThumbprintHash::SHA256).map_err(ApiError::internal)?;
        jwk.common.key_id = Some(kid.clone());
        jwk.common.public_key_use = Some(PublicKeyUse::Signature);
        let private_key = BASE64_STANDARD.encode(pair.as_der().map_err(ApiError::internal)?.as_ref());
        Ok(Key { number, kid, public_key: Stored(json!(jwk)), private_key, signs_from, expires_at: None })
    };
    app.heavy(generating).await
}

/// Gives false if another key has taken its number.
async fn insert(conn: &mut Conn, key: Key) -> Result<bool, DbError> {
    let insert = sql("INSERT INTO lti_keys (number, kid, public_key, private_key, signs_from)
         VALUES ($1, $2, $3, $4, $5) ON CONFLICT (number) DO NOTHING");
    let insert = insert.bind(key.number).bind(key.kid).bind(key.public_key).bind(key.private_key).bind(key.signs_from);
    Ok(insert.run(conn).await? == 1)
}

/// Oldest first.
async fn stored(app: &App) -> Result<Vec<Key>, DbError> {
    sql("SELECT number, kid, public_key, private_key, signs_from, expires_at FROM lti_keys
         WHERE expires_at IS NULL OR expires_at > $1 ORDER BY number")
    .bind(app.now())
    .all(&mut app.db.lookup())
    .await
}

async fn at_least_one(app: &App) -> Result<Vec<Key>, ApiError> {
    let keys = stored(app).await?;
    if !keys.is_empty() {
        return Ok(keys);
    }
    let making = app.state::<MakingFirst>();
    let _alone = making.0.lock().await;
    if stored(app).await?.is_empty() {
        let first = generate(app, 1, app.now()).await?;
        let mut tx = app.db.begin().await?;
        insert(&mut tx, first).await?;
        tx.commit().await?;
    }
    Ok(stored(app).await?)
}

/// A replica whose clock is behind may find that no key's time has come.
fn signer(keys: &[Key], now: Timestamp) -> Option<&Key> {
    keys.iter().rfind(|key| key.signs_from <= now).or(keys.first())
}

/// A JWT with these claims. It may make the first key, so no transaction may be open.
pub async fn sign(app: &App, claims: &impl Serialize) -> Result<String, ApiError> {
    let keys = at_least_one(app).await?;
    let key = signer(&keys, app.now()).ok_or_else(|| ApiError::internal("there is no key to sign with"))?;
    let header = json!({ "alg": "RS256", "typ": "JWT", "kid": key.kid }).to_string();
    let claims = serde_json::to_vec(claims).map_err(ApiError::internal)?;
    let message = format!("{}.{}", BASE64_URL_SAFE_NO_PAD.encode(header), BASE64_URL_SAFE_NO_PAD.encode(claims));
    // jsonwebtoken takes only PKCS #1, which aws-lc does not write.
    let pkcs8 = BASE64_STANDARD.decode(&key.private_key).map_err(ApiError::internal)?;
    let pair = KeyPair::from_pkcs8(&pkcs8).map_err(ApiError::internal)?;
    let mut signature = vec![0; pair.public_modulus_len()];
    pair.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), message.as_bytes(), &mut signature)
        .map_err(ApiError::internal)?;
    Ok(format!("{message}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature)))
}

/// RFC 7517's key set.
#[derive(Serialize, JsonSchema)]
pub struct KeySet {
    keys: Vec<Value>,
}

pub async fn published(app: App) -> Result<Json<KeySet>, ApiError> {
    Ok(Json(KeySet { keys: at_least_one(&app).await?.into_iter().map(|key| key.public_key.0).collect() }))
}

pub async fn tool(app: App) -> Result<Json<ToolDetails>, ApiError> {
    let keys = stored(&app).await?;
    let signing = signer(&keys, app.now()).map(|key| key.number);
    let shown = |key: Key| SigningKey {
        signs: Some(key.number) == signing,
        kid: key.kid,
        signs_from: key.signs_from,
        expires_at: key.expires_at,
    };
    Ok(Json(ToolDetails {
        login_url: app.settings.url(LOGIN_PATH),
        launch_url: app.settings.url(LAUNCH_PATH),
        jwks_url: app.settings.url(JWKS_PATH),
        keys: keys.into_iter().map(shown).collect(),
    }))
}

pub async fn rotate(
    app: App,
    caller: Caller,
    OptionalJson(Rotation { at_once }): OptionalJson<Rotation>,
) -> Result<Json<ToolDetails>, ApiError> {
    let (keys, now) = (stored(&app).await?, app.now());
    if !at_once && keys.iter().skip(1).any(|key| key.signs_from > now) {
        return Err(ApiError::conflict(
            "rotation_under_way",
            t!("A new key is published already, and signs within a day."),
        ));
    }
    let number = keys.last().map_or(1, |key| key.number + 1);
    let signs_from = if at_once || keys.is_empty() { now } else { now + OVERLAP };
    let key = generate(&app, number, signs_from).await?;
    let payload = json!({ "kid": key.kid, "atOnce": at_once });

    let mut change = app.change(&caller).await?;
    if !insert(&mut change, key).await? {
        return Err(ApiError::overtaken());
    }
    let retire = match at_once {
        true => sql("DELETE FROM lti_keys WHERE number < $1").bind(number),
        false => sql("UPDATE lti_keys SET expires_at = $2 WHERE number < $1 AND expires_at IS NULL")
            .bind(number)
            .bind(signs_from + OVERLAP),
    };
    retire.run(&mut change).await?;
    change.commit(Action::UserRotateLtiKey, caller.user, payload).await?;
    tool(app).await
}
