use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::CONTENT_TYPE;
use serde::Serialize;

use super::Json;

/// JSON with status 201.
pub struct Created<T>(pub T);

/// A success with nothing to tell: an empty JSON object.
pub struct Done;

pub struct Yaml(pub Vec<u8>);

/// A download or a picture, with its own headers.
pub struct File(pub Response);

impl IntoResponse for File {
    fn into_response(self) -> Response {
        self.0
    }
}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        Json(serde_json::Map::new()).into_response()
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

impl<T: Serialize> IntoResponse for Created<T> {
    fn into_response(self) -> Response {
        (StatusCode::CREATED, Json(self.0)).into_response()
    }
}

impl IntoResponse for Yaml {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, "text/yaml; charset=utf-8")], self.0).into_response()
    }
}
