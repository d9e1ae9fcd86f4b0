//! Calls to a platform's roster and gradebook, with the access tokens that they need.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{Method, StatusCode};
use quizhall_core::id::PlatformId;
use quizhall_core::t;
use quizhall_core::text::excerpt;
use quizhall_core::time::{HOUR, MINUTE, Timestamp};
use serde_json::{Value, json};
use url::{Url, form_urlencoded};

use super::keys;
use super::outgoing::{self, Limits};
pub use super::outgoing::{Reply, ServiceError};
use super::platforms::{Platform, origin_of};
use crate::platform::app::App;
use crate::platform::secret::Secret;

pub const ROSTER_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";
pub const LINE_ITEM_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem";
pub const RESULT_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly";
pub const SCORE_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/score";

const ASSERTION_LIFETIME: Duration = MINUTE.saturating_mul(5);

struct AccessToken {
    secret: String,
    usable_until: Timestamp,
}

type Slot = Arc<tokio::sync::Mutex<Option<AccessToken>>>;
/// A token is for one platform as it was registered then, and for certain scopes.
type Grant = (PlatformId, String, Url, String);

#[derive(Default)]
struct AccessTokens(Mutex<HashMap<Grant, Slot>>);

/// Any status of the service itself is a [`Reply`]. An error means that the service gave none.
pub struct Service {
    app: App,
    platform: Platform,
    scope: String,
    token: Slot,
}

impl Service {
    pub fn new(app: &App, platform: &Platform, scopes: &[&str]) -> Self {
        let scope = scopes.join(" ");
        let grant = (platform.id, platform.client_id.clone(), platform.token_url.clone(), scope.clone());
        let tokens = app.state::<AccessTokens>();
        let token = tokens.0.lock().unwrap_or_else(PoisonError::into_inner).entry(grant).or_default().clone();
        Self { app: app.clone(), platform: platform.clone(), scope, token }
    }

    pub async fn get(&self, url: &Url, accept: &str) -> Result<Reply, ServiceError> {
        self.call(Method::GET, url, accept, None).await
    }

    pub async fn post(&self, url: &Url, media_type: &str, body: &Value) -> Result<Reply, ServiceError> {
        self.call(Method::POST, url, media_type, Some(body.to_string().into())).await
    }

    async fn call(
        &self,
        method: Method,
        url: &Url,
        media_type: &str,
        body: Option<Bytes>,
    ) -> Result<Reply, ServiceError> {
        if !self.platform.owns(url) {
            let origin = origin_of(url);
            return Err(ServiceError::lasting(t!(
                "The LMS has this service at {origin}, which is not one of its registered hosts. An admin can allow it \
                 under Administration, Platforms.",
                origin
            )));
        }
        let mut refused = None;
        loop {
            let token = self.access_token(refused.as_deref()).await?;
            let request = outgoing::request(&self.app, method.clone(), url)?.bearer_auth(&token);
            let request = match &body {
                Some(body) => request.header(CONTENT_TYPE, media_type).body(body.clone()),
                None => request.header(ACCEPT, media_type),
            };
            let reply = outgoing::send(request, Limits::SERVICE).await?;
            // A platform may forget a token before its time.
            if reply.status != StatusCode::UNAUTHORIZED || refused.replace(token).is_some() {
                return Ok(reply);
            }
        }
    }

    async fn access_token(&self, refused: Option<&str>) -> Result<String, ServiceError> {
        let mut kept = self.token.lock().await;
        let is_good = |token: &AccessToken| token.usable_until > self.app.now() && Some(&*token.secret) != refused;
        let token = match kept.take().filter(is_good) {
            Some(token) => token,
            None => self.ask_for_token().await?,
        };
        Ok(kept.insert(token).secret.clone())
    }

    /// RFC 7523, as the Security Framework's §4.1 has it.
    async fn ask_for_token(&self) -> Result<AccessToken, ServiceError> {
        let (Platform { client_id, token_url, token_audience, .. }, now) = (&self.platform, self.app.now());
        let audience = match token_audience {
            Some(audience) if audience != token_url.as_str() => json!([audience, token_url.as_str()]),
            _ => json!(token_url.as_str()),
        };
        let assertion = json!({
            "iss": client_id,
            "sub": client_id,
            "aud": audience,
            // Moodle refuses a token from its future, by even a second.
            "iat": (now - Duration::from_secs(30)).0 / 1000,
            "exp": (now + ASSERTION_LIFETIME).0 / 1000,
            "jti": Secret::generate("")?.reveal(),
        });
        let assertion = keys::sign(&self.app, &assertion).await?;
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("grant_type", "client_credentials")
            .append_pair("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer")
            .append_pair("client_assertion", &assertion)
            .append_pair("scope", &self.scope)
            .finish();
        let request = outgoing::request(&self.app, Method::POST, token_url)?
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
            .header(ACCEPT, "application/json");
        let reply = outgoing::send(request.body(form), Limits::DOCUMENT).await?;

        let answer: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
        let text = |field: &str| answer.get(field).and_then(Value::as_str);
        match text("access_token").filter(|_| reply.status.is_success()) {
            Some(secret) => {
                let lifetime = answer.get("expires_in").and_then(Value::as_u64).map_or(HOUR, Duration::from_secs);
                Ok(AccessToken { secret: secret.to_owned(), usable_until: now + lifetime.min(HOUR) - MINUTE })
            }
            None => Err(no_token(reply.status, text("error"))),
        }
    }
}

fn no_token(status: StatusCode, error: Option<&str>) -> ServiceError {
    let status = status.as_u16();
    match error.map(excerpt) {
        Some(error) if error == "invalid_scope" => ServiceError::lasting(t!(
            "The LMS does not let Quizhall use this service. Its admin can turn that on in the tool's settings."
        )),
        // Moodle also says this when it could not fetch our keys just now.
        Some(error) => {
            ServiceError::passing(t!("The LMS refused Quizhall an access token, and said '{error}'.", error))
        }
        None => ServiceError::passing(t!("The LMS gave no access token, and answered with status {status}.", status)),
    }
}
