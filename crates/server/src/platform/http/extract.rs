//! Extractors whose refusals are our own errors, and name the field at fault.

use std::marker::PhantomData;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, Request};
use http::StatusCode;
use http::header::CONTENT_LENGTH;
use http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use quizhall_core::{Invalid, t};
use serde::de::DeserializeOwned;

use crate::platform::app::App;
use crate::platform::error::ApiError;

const MAX_JSON_BYTES: usize = 4 * 1024 * 1024;
const MAX_OPTIONAL_JSON_BYTES: usize = 16 * 1024;

pub struct Json<T>(pub T);
/// As [`Json`], but without a JSON object for a body it is the default.
pub struct OptionalJson<T>(pub T);
/// As [`Json`], for a body that may be a list or null.
pub struct AnyJson<T>(pub T);
/// A request extension, which lowers the size that [`Json`] takes.
#[derive(Clone, Copy)]
pub struct JsonLimit(pub usize);

pub struct Path<T>(pub T);
pub struct Query<T>(pub T);

/// The parameters of a path that ends in, or passes through, one `{id}`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct ById<Id> {
    pub id: Id,
}

/// Takes nothing. It tells the OpenAPI document what a handler reads by another protocol's rules.
pub struct Reads<T>(PhantomData<T>);

/// For [`Reads`]: a form-encoded body.
pub struct FormOf<T>(PhantomData<T>);

pub(super) fn declares_more_than(request: &Request, limit: usize) -> bool {
    let length = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    length.is_some_and(|length| length > limit)
}

pub async fn read_body(request: Request<Body>, limit: usize) -> Result<Bytes, ApiError> {
    let too_large = || {
        ApiError::too_large(match limit >> 20 {
            0 => t!("The request is larger than the limit of {size} KiB.", size = limit >> 10),
            size => t!("The request is larger than the limit of {size} MiB.", size),
        })
    };
    if declares_more_than(&request, limit) {
        return Err(too_large());
    }
    match Limited::new(request.into_body(), limit).collect().await {
        Ok(body) => Ok(body.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(too_large()),
        Err(_) => {
            Err(ApiError::new(StatusCode::BAD_REQUEST, "incomplete", t!("The request broke off before its end.")))
        }
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, ApiError> {
    let mut json = serde_json::Deserializer::from_slice(body);
    let value = Invalid::read(&mut json)?;
    json.end().map_err(|_| ApiError::invalid(t!("The request's body goes on after its JSON object.")))?;
    Ok(value)
}

impl<T: DeserializeOwned> FromRequest<App> for Json<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &App) -> Result<Self, ApiError> {
        let limit = request.extensions().get().map_or(MAX_JSON_BYTES, |&JsonLimit(limit)| limit);
        let body = read_body(request, limit).await?;
        if !body.trim_ascii_start().starts_with(b"{") {
            return Err(ApiError::invalid(t!("The request's body must be a JSON object.")));
        }
        parse(&body).map(Self)
    }
}

impl<T: DeserializeOwned> FromRequest<App> for AnyJson<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &App) -> Result<Self, ApiError> {
        parse(&read_body(request, MAX_JSON_BYTES).await?).map(Self)
    }
}

impl<T: DeserializeOwned + Default> FromRequest<App> for OptionalJson<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> Result<Self, ApiError> {
        let body = read_body(request, MAX_OPTIONAL_JSON_BYTES).await?;
        if !body.trim_ascii_start().starts_with(b"{") {
            return Ok(Self(T::default()));
        }
        Json::from_request(Request::new(body.into()), app).await.map(|Json(value)| Self(value))
    }
}

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, ApiError> {
        // A form sends `limit=` for a field that was left empty.
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let filled = pairs.filter(|pair| !matches!(pair.split_once('='), Some((_, "")))).collect::<Vec<_>>().join("&");
        Ok(Self(Invalid::read(serde_urlencoded::Deserializer::new(url::form_urlencoded::parse(filled.as_bytes())))?))
    }
}

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Self(path.0))
            .map_err(|_| ApiError::invalid(t!("The address is not valid: an id in it must be a whole number.")))
    }
}

impl<T> FromRequestParts<App> for Reads<T> {
    type Rejection = ApiError;

    async fn from_request_parts(_: &mut Parts, _: &App) -> Result<Self, ApiError> {
        Ok(Self(PhantomData))
    }
}
