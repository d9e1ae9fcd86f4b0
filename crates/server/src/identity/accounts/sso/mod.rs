//! Single sign-on with an OpenID Connect provider.

mod claim;
mod provider;

use axum::response::Redirect;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use http::HeaderMap;
use provider::Provider;
use schemars::JsonSchema;
use serde::Deserialize;

use super::sessions;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate;
use crate::platform::http::{Cookie, Query, WithCookies};
use crate::platform::secret::Secret;

pub const CALLBACK_PATH: &str = "/app/api/sso/callback";
const MAX_NEXT_BYTES: usize = 1000;

/// Why nobody was signed in, as the code that the sign-in page explains.
pub struct Failure(&'static str);

impl Failure {
    const FAILED: Self = Self("sso_failed");
    const DENIED: Self = Self("sso_denied");
    const NO_EMAIL: Self = Self("sso_no_email");
    const ADDRESS_TAKEN: Self = Self("sso_address_taken");
    const DISABLED: Self = Self("sso_disabled");

    fn page(self) -> Redirect {
        Redirect::to(&format!("/sign-in?error={}", self.0))
    }
}

impl<Cause: std::error::Error> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        let causes = std::iter::successors(Some(&cause as &dyn std::error::Error), |&cause| cause.source());
        tracing::warn!(cause = causes.map(ToString::to_string).collect::<Vec<_>>().join(": "), "single sign-on failed");
        Self::FAILED
    }
}

fn provider(app: &App) -> Result<Provider<'_>, ApiError> {
    app.settings.sign_on.as_ref().map(Provider).ok_or_else(|| ApiError::not_found("This server has no single sign-on."))
}

/// A browser reads `//host` and `/\host` as another site.
fn own_path(next: Option<String>) -> String {
    let is_own = |path: &String| {
        let is_plain =
            path.len() <= MAX_NEXT_BYTES && path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        is_plain && path.starts_with('/') && !path.starts_with("//")
    };
    next.filter(is_own).unwrap_or_else(|| "/".to_owned())
}

#[derive(Deserialize, JsonSchema)]
pub struct Start {
    /// The page of this site to come back to.
    next: Option<String>,
}

pub async fn start(app: App, Query(Start { next }): Query<Start>) -> Result<WithCookies<Redirect>, ApiError> {
    // The state, the nonce and the PKCE verifier all derive from this, so the server keeps nothing meanwhile.
    let secret = Secret::generate("")?;
    Ok(match provider(&app)?.authorization_url(&app.settings, &secret).await {
        Ok(url) => {
            let kept = format!("{}.{}", secret.reveal(), BASE64_URL_SAFE_NO_PAD.encode(own_path(next)));
            WithCookies(vec![Cookie::SIGN_ON.set(&app.settings, &kept)], Redirect::to(url.as_str()))
        }
        Err(failure) => WithCookies(Vec::new(), failure.page()),
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct Callback {
    code: Option<String>,
    state: Option<String>,
}

pub async fn finish(
    app: App,
    headers: HeaderMap,
    Query(callback): Query<Callback>,
) -> Result<WithCookies<Redirect>, ApiError> {
    let provider = provider(&app)?;
    let signing_in = async {
        let kept = Cookie::SIGN_ON.value(&app.settings, &headers).and_then(|kept| kept.split_once('.'));
        let (secret, next) = kept.map(|(secret, next)| (Secret::presented(secret), next)).ok_or(Failure::FAILED)?;
        if callback.state != Some(provider::state(&secret)) {
            return Err(Failure::FAILED);
        }
        let person = provider.identify(&app.settings, &secret, callback.code.ok_or(Failure::DENIED)?).await?;
        let mut tx = app.db.begin().await?;
        let user = claim::account_of(&mut tx, &person, app.now()).await?;
        let WithCookies(cookies, _) = sessions::start(&app, tx, user, "single_sign_on").await?;
        gate::recheck_streams(&app);
        let next = BASE64_URL_SAFE_NO_PAD.decode(next).ok().and_then(|next| String::from_utf8(next).ok());
        Ok(WithCookies(cookies, Redirect::to(&own_path(next))))
    };
    let mut reply = signing_in.await.unwrap_or_else(|failure: Failure| WithCookies(Vec::new(), failure.page()));
    reply.0.push(Cookie::SIGN_ON.clear(&app.settings));
    Ok(reply)
}
