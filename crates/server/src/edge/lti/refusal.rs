//! Why a launch or a registration went no further. It is answered with a page, since a person sees it.

use axum::response::{IntoResponse, Response};
use http::StatusCode;
use quizhall_core::{Invalid, t};

use super::page::Page;
use crate::db::DbError;
use crate::platform::error::ApiError;
use crate::platform::routes;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    title: &'static str,
    cause: &'static str,
    message: String,
}

impl Refusal {
    /// `cause` is the word by which the manual explains it, and `message` tells the person what to do.
    pub fn new(cause: &'static str, message: impl Into<String>) -> Self {
        Self {
            status: StatusCode::BAD_REQUEST,
            title: t!("Quizhall could not be opened"),
            cause,
            message: message.into(),
        }
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub fn with_title(self, title: &'static str) -> Self {
        Self { title, ..self }
    }
}

impl routes::Refusal for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        tracing::info!(cause = self.cause, "an LTI request was refused");
        Page::new(self.title).text(&self.message).cause(self.cause).respond(self.status)
    }
}

impl From<ApiError> for Refusal {
    fn from(error: ApiError) -> Self {
        Self::new(error.code(), error.to_string()).with_status(error.status())
    }
}

impl From<DbError> for Refusal {
    fn from(error: DbError) -> Self {
        ApiError::from(error).into()
    }
}

impl From<Invalid> for Refusal {
    fn from(error: Invalid) -> Self {
        ApiError::from(error).into()
    }
}
