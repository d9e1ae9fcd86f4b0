//! The authorization code flow, as the provider's client.

use std::time::Duration;

use openidconnect::core::{CoreAuthenticationFlow, CoreClient, CoreProviderMetadata, CoreUserInfoClaims};
use openidconnect::{
    AuthorizationCode, CsrfToken, EndpointMaybeSet, EndpointNotSet, EndpointSet, HttpRequest, HttpResponse, Nonce,
    OAuth2TokenResponse, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope, TokenResponse,
};
use quizhall_core::email::Email;
use url::Url;

use super::claim::Person;
use super::{CALLBACK_PATH, Failure};
use crate::platform::secret::Secret;
use crate::platform::settings::{Settings, SignOn};

type Client =
    CoreClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointMaybeSet, EndpointMaybeSet>;

pub struct Provider<'a>(pub &'a SignOn);

pub fn state(secret: &Secret) -> String {
    secret.derive("state")
}

fn nonce(secret: &Secret) -> Nonce {
    Nonce::new(secret.derive("nonce"))
}

fn verifier(secret: &Secret) -> PkceCodeVerifier {
    PkceCodeVerifier::new(secret.derive("verifier"))
}

async fn send(request: HttpRequest) -> Result<HttpResponse, reqwest::Error> {
    let client = quizhall_api::http_client().timeout(Duration::from_secs(15)).build()?;
    Ok(quizhall_api::read_whole(client.execute(request.try_into()?).await?).await?.map(Vec::from))
}

impl Provider<'_> {
    /// Asks the provider afresh each time, so that a rotated key holds at once.
    async fn client(&self, settings: &Settings) -> Result<Client, Failure> {
        let metadata = CoreProviderMetadata::discover_async(self.0.issuer.clone(), &send).await?;
        let client =
            CoreClient::from_provider_metadata(metadata, self.0.client_id.clone(), self.0.client_secret.clone());
        Ok(client.set_redirect_uri(RedirectUrl::new(settings.url(CALLBACK_PATH))?))
    }

    pub(super) async fn authorization_url(&self, settings: &Settings, secret: &Secret) -> Result<Url, Failure> {
        let (client, state, nonce) = (self.client(settings).await?, CsrfToken::new(state(secret)), nonce(secret));
        let request = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, || state, || nonce)
            .add_scopes(["email", "profile"].map(|scope| Scope::new(scope.to_owned())))
            .set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(&verifier(secret)));
        Ok(request.url().0)
    }

    pub(super) async fn identify(&self, settings: &Settings, secret: &Secret, code: String) -> Result<Person, Failure> {
        let client = self.client(settings).await?;
        let exchange = client.exchange_code(AuthorizationCode::new(code))?.set_pkce_verifier(verifier(secret));
        let tokens = exchange.request_async(&send).await?;
        let claims = tokens.id_token().ok_or(Failure::FAILED)?.claims(&client.id_token_verifier(), &nonce(secret))?;

        let (mut email, mut is_verified, mut name) = (claims.email(), claims.email_verified(), claims.name());
        // OpenID Connect Core §5.4 lets a provider keep these claims out of the ID token.
        let info: CoreUserInfoClaims;
        if email.is_none() {
            info = client
                .user_info(tokens.access_token().clone(), Some(claims.subject().clone()))?
                .request_async(&send)
                .await?;
            (email, is_verified, name) = (info.email(), info.email_verified(), info.name());
        }
        Ok(Person {
            issuer: claims.issuer().to_string(),
            subject: claims.subject().to_string(),
            email: email.and_then(|email| Email::parse(email).ok()).filter(|email| !email.is_local()),
            email_verified: is_verified == Some(true),
            name: name.and_then(|name| name.get(None)).map(|name| name.to_string()),
        })
    }
}
