//! How OAuth spells its parameters and its errors.

use std::collections::HashMap;

use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use http::{HeaderMap, StatusCode};
use quizhall_core::access::Scope;
use serde_json::json;

use crate::db::DbError;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::read_body;
use crate::platform::routes::{Documented, Refusal};
use crate::platform::secret::Secret;

pub const MAX_BODY_BYTES: usize = 64 * 1024;

/// RFC 6749 §5.2.
pub enum OAuthError {
    Refused { code: &'static str, description: &'static str },
    Failed(ApiError),
}

pub fn refused(code: &'static str, description: &'static str) -> OAuthError {
    OAuthError::Refused { code, description }
}

impl<Cause: Into<ApiError>> From<Cause> for OAuthError {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.into())
    }
}

impl Refusal for OAuthError {}

impl IntoResponse for OAuthError {
    fn into_response(self) -> Response {
        match self {
            Self::Refused { code, description } => {
                let body = axum::Json(json!({ "error": code, "error_description": description }));
                match code {
                    "invalid_client" => {
                        (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, r#"Basic realm="quizhall""#)], body)
                            .into_response()
                    }
                    _ => (StatusCode::BAD_REQUEST, body).into_response(),
                }
            }
            Self::Failed(error) => error.into_response(),
        }
    }
}

/// A query or a form. RFC 6749 §3.1: an empty parameter is absent, and none may come twice.
pub struct Parameters(HashMap<String, String>);

impl Parameters {
    pub fn parse(encoded: &[u8]) -> Result<Self, OAuthError> {
        let mut parameters = HashMap::new();
        for (name, value) in url::form_urlencoded::parse(encoded).into_owned().filter(|(_, value)| !value.is_empty()) {
            if value.contains('\0') {
                return Err(DbError::NulInText.into());
            }
            // Some clients repeat `resource`, which is harmless while it is the same one.
            if parameters.insert(name, value.clone()).is_some_and(|earlier| earlier != value) {
                return Err(refused("invalid_request", "A parameter was given twice."));
            }
        }
        Ok(Self(parameters))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn secret(&self, name: &str, if_missing: &'static str) -> Result<Secret, OAuthError> {
        self.get(name).map(Secret::presented).ok_or(refused("invalid_request", if_missing))
    }

    /// The widest of our scopes that is asked for. Clients add others, such as `offline_access`, which change nothing.
    pub fn scope(&self) -> Option<Scope> {
        self.get("scope")?.split(' ').filter_map(|word| word.parse().ok()).max()
    }
}

/// The form of a POST. A client's id and secret are in it, wherever the client put them.
pub struct Form(pub Parameters);

impl Documented for Form {}

impl FromRequest<App> for Form {
    type Rejection = OAuthError;

    async fn from_request(request: Request, _: &App) -> Result<Self, OAuthError> {
        let basic = basic_credentials(request.headers());
        let mut form = Parameters::parse(&read_body(request, MAX_BODY_BYTES).await?)?;
        for (name, value) in basic.into_iter().flat_map(|basic| basic.0) {
            form.0.insert(name, value);
        }
        Ok(Self(form))
    }
}

/// RFC 6749 §2.3.1: each half is form-encoded before the two are joined.
fn basic_credentials(headers: &HeaderMap) -> Option<Parameters> {
    let (scheme, encoded) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    let joined =
        String::from_utf8(BASE64_STANDARD.decode(encoded).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?)
            .ok()?;
    let (id, secret) = joined.rsplit_once(':')?;
    Parameters::parse(format!("client_id={id}&client_secret={secret}").as_bytes()).ok()
}
