//! What every reply gets on its way out.

use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderName, HeaderValue};
use quizhall_api::study;

use crate::platform::error::ApiError;
use crate::platform::gate;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    media-src 'self'; manifest-src 'self'; font-src 'self'; connect-src 'self'; form-action 'self'; \
    base-uri 'none'; frame-ancestors 'none'";

const DEFAULT_HEADERS: [(HeaderName, &str); 4] = [
    (CACHE_CONTROL, "no-store"),
    (CONTENT_SECURITY_POLICY, POLICY),
    (REFERRER_POLICY, "same-origin"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub async fn finish_reply(request: Request, next: Next) -> Response {
    let is_study = request.uri().path().starts_with(study::PREFIX);
    let mut response = gate::language_of(&request).answer(next.run(request)).await;
    // The study API spells a refusal its own way, wherever the refusal arose.
    if let Some(error) = response.extensions_mut().remove::<ApiError>().filter(|_| is_study) {
        *response.body_mut() = axum::Json(error.into_study_error()).into_response().into_body();
        response.headers_mut().remove(CONTENT_LENGTH);
    }
    for (name, value) in DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
