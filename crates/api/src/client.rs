use std::sync::Arc;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::{HeaderValue, Request, Response, StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Call, FieldError};

/// Carries a request to the server with some credential: over the network, or into a router in this process.
pub trait Transport: Send + Sync + 'static {
    fn send(&self, request: Request<Bytes>) -> BoxFuture<'_, Result<Response<Bytes>, Unreachable>>;
}

#[derive(Debug, thiserror::Error)]
#[error("The server could not be reached: {cause}")]
pub struct Unreachable {
    /// It may name a host, and so is never shown to an assistant.
    pub cause: String,
    /// False only if no connection was made, so that the request is sure to have had no effect.
    pub may_have_arrived: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    #[error("{message}")]
    Refused { status: StatusCode, code: String, message: String, details: Vec<FieldError> },
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
    #[error("The reply is not what Quizhall sends: {0}")]
    Garbled(String),
}

#[derive(Clone)]
pub struct Api(Arc<dyn Transport>);

/// Tells the server how its user writes numbers.
struct InLocale(Api, HeaderValue);

impl Transport for InLocale {
    fn send(&self, mut request: Request<Bytes>) -> BoxFuture<'_, Result<Response<Bytes>, Unreachable>> {
        request.headers_mut().insert(header::ACCEPT_LANGUAGE, self.1.clone());
        self.0.0.send(request)
    }
}

impl Api {
    pub fn new(transport: impl Transport) -> Self {
        Self(Arc::new(transport))
    }

    /// The same, with a question's values spelt for a locale such as `de-CH`. Messages stay in English.
    pub fn in_locale(&self, locale: &str) -> Self {
        let header = HeaderValue::from_str(&format!("{locale};q=0.1, en"));
        header.map_or_else(|_| self.clone(), |header| Self::new(InLocale(self.clone(), header)))
    }

    pub async fn call<Reply: DeserializeOwned>(&self, call: Call<Reply>) -> Result<Reply, CallError> {
        serde_json::from_str(&self.text(call).await?).map_err(|error| CallError::Garbled(error.to_string()))
    }

    /// The reply just as the server wrote it.
    pub async fn text<Reply>(&self, call: Call<Reply>) -> Result<String, CallError> {
        String::from_utf8(self.bytes(call).await?.into()).map_err(|error| CallError::Garbled(error.to_string()))
    }

    pub async fn bytes<Reply>(&self, call: Call<Reply>) -> Result<Bytes, CallError> {
        let request = call.into_request().map_err(|error| CallError::Refused {
            status: StatusCode::UNPROCESSABLE_ENTITY,
            code: "invalid".to_owned(),
            message: format!("The request cannot be sent: {error}."),
            details: Vec::new(),
        })?;
        let response = self.relay(request).await?;
        if response.status().is_success() { Ok(response.into_body()) } else { Err(CallError::of(&response)) }
    }

    /// Passes on a request that someone else composed, and its reply whatever the status.
    pub async fn relay(&self, request: Request<Bytes>) -> Result<Response<Bytes>, Unreachable> {
        self.0.send(request).await
    }
}

impl CallError {
    /// Reads a failure of either API.
    pub fn of(response: &Response<Bytes>) -> Self {
        #[derive(Default, Deserialize)]
        struct Failure {
            error: String,
            #[serde(alias = "detail")]
            message: String,
            #[serde(default)]
            details: Vec<FieldError>,
        }
        let status = response.status();
        let Failure { error, message, details } = serde_json::from_slice(response.body())
            .unwrap_or_else(|_| Failure { message: format!("The server answered {status}."), ..Failure::default() });
        Self::Refused { status, code: error, message, details }
    }
}
