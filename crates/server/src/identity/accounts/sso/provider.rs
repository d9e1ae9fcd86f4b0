//! The authorization code flow with PKCE, as the provider's client.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use http::header::CONTENT_TYPE;
use quizhall_core::sign_on::{Address, Claims};
use quizhall_core::t;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use url::Url;
use url::form_urlencoded::{Serializer, byte_serialize};

use super::discovery::{self, Discovered};
use super::{CALLBACK_PATH, Failure, token};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::secret::Secret;
use crate::platform::settings::{ClientAuth, SignOn};

/// OpenID Connect Core §2.
const MAX_SUBJECT_BYTES: usize = 255;

/// Whom the provider has signed in.
pub struct Person {
    pub issuer: String,
    pub subject: String,
    /// The best first.
    pub addresses: Vec<Address>,
    pub name: Option<String>,
}

#[derive(Default, Deserialize)]
struct TokenReply {
    id_token: Option<String>,
    access_token: Option<String>,
    error: Option<String>,
    error_description: Option<String>,
}

pub struct Provider<'a> {
    app: &'a App,
    pub settings: &'a SignOn,
}

impl<'a> Provider<'a> {
    pub fn of(app: &'a App) -> Result<Self, ApiError> {
        let settings = app.settings.sign_on.as_ref();
        Ok(Self {
            app,
            settings: settings.ok_or_else(|| ApiError::not_found(t!("This server has no single sign-on.")))?,
        })
    }

    pub async fn authorization_url(&self, secret: &Secret, state: &str) -> Result<Url, Failure> {
        let mut url = discovery::cached(self.app, self.settings).await?.authorization_url.clone();
        url.query_pairs_mut()
            .append_pair("response_type", "code")
            .append_pair("client_id", &self.settings.client_id)
            .append_pair("redirect_uri", &self.app.settings.url(CALLBACK_PATH))
            .append_pair("scope", &self.settings.scopes.join(" "))
            .append_pair("state", state)
            .append_pair("nonce", &secret.derive("nonce"))
            .append_pair("code_challenge", &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(secret.derive("verifier"))))
            .append_pair("code_challenge_method", "S256");
        Ok(url)
    }

    pub async fn identify(&self, secret: &Secret, code: &str) -> Result<Person, Failure> {
        let (policy, provider) = (&self.settings.policy, discovery::cached(self.app, self.settings).await?);
        let tokens = self.exchange(&provider, secret, code).await?;
        let id_token =
            tokens.id_token.ok_or_else(|| Failure::MISCONFIGURED.because("the provider sent no ID token"))?;
        let mut claims = token::id_claims(self.app, self.settings, &id_token, &secret.derive("nonce")).await?;
        let subject = claims.text("sub").filter(|subject| subject.len() <= MAX_SUBJECT_BYTES).map(str::to_owned);
        let subject = subject.ok_or_else(|| Failure::MISCONFIGURED.because("the ID token has no usable subject"))?;

        // OpenID Connect Core §5.4 lets a provider keep a person's details out of the ID token.
        if policy.needs_user_info(&claims)
            && let (Some(url), Some(access_token)) = (&provider.user_info_url, &tokens.access_token)
        {
            let info = self.user_info(url, access_token).await?;
            if info.text("sub") != Some(subject.as_str()) {
                return Err(Failure::MISCONFIGURED.because("the userinfo is of another subject than the ID token"));
            }
            claims.add_user_info(info);
        }
        Ok(Person {
            issuer: policy.issuer.0.clone(),
            subject,
            addresses: policy.addresses(&claims),
            name: claims.name(),
        })
    }

    fn client_auth(&self, provider: &Discovered) -> ClientAuth {
        let offers = |method: &str| provider.client_auth_methods.iter().any(|offered| offered == method);
        let takes_only_post = offers("client_secret_post") && !offers("client_secret_basic");
        self.settings.client_auth.unwrap_or(if takes_only_post { ClientAuth::Post } else { ClientAuth::Basic })
    }

    async fn exchange(&self, provider: &Discovered, secret: &Secret, code: &str) -> Result<TokenReply, Failure> {
        let SignOn { client_id, client_secret, .. } = self.settings;
        let (redirect, verifier) = (self.app.settings.url(CALLBACK_PATH), secret.derive("verifier"));
        let mut form = vec![
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &redirect),
            ("code_verifier", &verifier),
        ];
        let mut request = discovery::client(self.app)?.post(provider.token_url.clone());
        match (client_secret, self.client_auth(provider)) {
            (Some(client_secret), ClientAuth::Basic) => {
                // RFC 6749 §2.3.1.
                let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
                request = request.basic_auth(encoded(client_id), Some(encoded(client_secret)));
            }
            (Some(client_secret), ClientAuth::Post) => {
                form.extend([("client_id", client_id.as_str()), ("client_secret", client_secret)]);
            }
            (None, _) => form.push(("client_id", client_id)),
        }
        let body = Serializer::new(String::new()).extend_pairs(form).finish();
        let reply =
            discovery::send(request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(body)).await?;
        match serde_json::from_slice(reply.body()).unwrap_or_default() {
            TokenReply { error: Some(error), error_description, .. } => {
                // A provider may quote what it was sent.
                let hide =
                    |text: String, sent: &str| if sent.is_empty() { text } else { text.replace(sent, "[secret]") };
                let sent = [client_secret.as_deref().unwrap_or_default(), code];
                let description = error_description.map(|text| sent.into_iter().fold(text, hide));
                Err(Failure::from_provider(&error, description.as_deref()))
            }
            tokens if reply.status().is_success() => Ok(tokens),
            _ => Err(Failure::MISCONFIGURED.because(format!("the token endpoint answered {}", reply.status()))),
        }
    }

    async fn user_info(&self, url: &Url, access_token: &str) -> Result<Claims, Failure> {
        let reply = discovery::send(discovery::client(self.app)?.get(url.clone()).bearer_auth(access_token)).await?;
        if !reply.status().is_success() {
            return Err(Failure::MISCONFIGURED.because(format!("{url} answered {}", reply.status())));
        }
        if reply.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/jwt")) {
            return token::verified(self.app, self.settings, String::from_utf8_lossy(reply.body()).trim(), &["sub"])
                .await;
        }
        serde_json::from_slice(reply.body())
            .map_err(|_| Failure::MISCONFIGURED.because("the userinfo is no JSON object"))
    }
}
