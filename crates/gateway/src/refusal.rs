//! The gateway's refusals, in the shape of the app's own.

use axum::Json;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::WWW_AUTHENTICATE;
use serde_json::json;

/// A status, a code and a message.
pub struct Refusal(pub StatusCode, pub String, pub String);

pub fn refusal(status: StatusCode, code: &str, message: &str) -> Refusal {
    Refusal(status, code.to_owned(), message.to_owned())
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        // Without the app's own challenge, which names its address and an OAuth resource that this is not.
        let challenge = (self.0 == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, Json(json!({ "error": self.1, "message": self.2 }))).into_response()
    }
}
