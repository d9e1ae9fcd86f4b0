use std::marker::PhantomData;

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

/// A `T` that is JSON already.
pub struct Written<T>(bytes::Bytes, PhantomData<T>);

impl<T> Written<T> {
    pub fn new(json: bytes::Bytes) -> Self {
        Self(json, PhantomData)
    }
}

impl<T> IntoResponse for Written<T> {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

/// A success, or a 409 that has more to tell than a refusal does.
pub enum OrConflict<T, C> {
    Done(T),
    Conflict(C),
}

/// Server-sent events, each of which is a `T` in JSON.
pub struct EventStream<T>(Response, PhantomData<T>);

impl<T> EventStream<T> {
    pub fn new(response: Response) -> Self {
        Self(response, PhantomData)
    }
}

impl<T> IntoResponse for EventStream<T> {
    fn into_response(self) -> Response {
        self.0
    }
}

impl<T: Serialize, C: Serialize> IntoResponse for OrConflict<T, C> {
    fn into_response(self) -> Response {
        match self {
            Self::Done(done) => Json(done).into_response(),
            Self::Conflict(conflict) => (StatusCode::CONFLICT, Json(conflict)).into_response(),
        }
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
