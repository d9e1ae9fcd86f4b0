use std::fmt::Display;

use axum::response::{IntoResponse, Response};
use http::{HeaderName, HeaderValue, StatusCode, header};
use quizhall_api::imports::{AMBIGUOUS_KEYS, ENCODING_FIELD};
use quizhall_api::{AppError, FieldError, StudyError};
use quizhall_core::language::translated;
use quizhall_core::{Invalid, t};
use quizhall_formats::{Refusal, Remedy, Unreadable};

use crate::db::DbError;

/// A refusal, in words that are safe to show to whoever asked.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: String,
    details: Vec<FieldError>,
    header: Option<Box<(HeaderName, HeaderValue)>>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), details: Vec::new(), header: None }
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", message)
    }

    pub fn forbidden(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, code, message)
    }

    pub fn conflict(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, code, message)
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", message)
    }

    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    }

    /// The cause goes to the log alone, since it may name a host, a path or SQL.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "internal",
            t!("Something went wrong on the server. Its log has the cause."),
        )
    }

    pub fn overloaded() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "overloaded", t!("The server is too busy. Try again shortly."))
            .with_header(header::RETRY_AFTER, "2")
    }

    /// What was worked out before a transaction was overtaken by other changes, each time that it was tried.
    pub fn overtaken() -> Self {
        Self::conflict("overtaken", t!("Others kept changing this at the same time, so nothing was done. Try again."))
    }

    pub fn status(&self) -> StatusCode {
        self.status
    }

    pub fn code(&self) -> &'static str {
        self.code
    }

    pub fn is_disk_full(&self) -> bool {
        self.status == StatusCode::INSUFFICIENT_STORAGE
    }

    /// The server failed, where otherwise it refused.
    pub fn is_failure(&self) -> bool {
        self.status.is_server_error()
    }

    pub fn with_details(self, details: Vec<FieldError>) -> Self {
        Self { details, ..self }
    }

    /// Refuses if there is any fault. The message is the first's, and the details have them all.
    pub fn refuse_all(faults: Vec<Invalid>) -> Result<(), Self> {
        let Some(first) = faults.first() else { return Ok(()) };
        let refusal = Self::invalid(&first.message);
        let details = faults
            .into_iter()
            .flat_map(Invalid::each)
            .map(|fault| FieldError { field: fault.field, message: fault.message });
        Err(refusal.with_details(details.collect()))
    }

    /// For one that was made in English, before its reader was known.
    pub fn translated(mut self) -> Self {
        self.message = translated(&self.message);
        self.details.iter_mut().for_each(|detail| detail.message = translated(&detail.message));
        self
    }

    pub fn with_code(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    pub fn with_header(self, name: HeaderName, value: &str) -> Self {
        Self { header: HeaderValue::from_str(value).ok().map(|value| Box::new((name, value))), ..self }
    }

    /// The body as `/api/v1` spells it, which has no place for details but its text.
    pub(crate) fn into_study_error(self) -> StudyError {
        let messages: Vec<&str> = self.details.iter().map(|detail| detail.message.as_str()).collect();
        let detail =
            if messages.first() == Some(&self.message.as_str()) { messages.join("\n") } else { self.message.clone() };
        StudyError { detail, error: self.code.to_owned() }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let body =
            AppError { error: self.code.to_owned(), message: self.message.clone(), details: self.details.clone() };
        let mut response = (self.status, axum::Json(body)).into_response();
        response.headers_mut().extend(self.header.as_deref().cloned());
        response.extensions_mut().insert(self);
        response
    }
}

impl From<Invalid> for ApiError {
    fn from(invalid: Invalid) -> Self {
        let refusal = Self::invalid(invalid.message.clone());
        let faults: Vec<Invalid> = invalid.each().collect();
        let is_one_of_many = faults.len() > 1;
        let details = faults.into_iter().filter(|fault| is_one_of_many || !fault.field.is_empty());
        refusal.with_details(details.map(|Invalid { field, message, .. }| FieldError { field, message }).collect())
    }
}

impl From<Refusal> for ApiError {
    fn from(Refusal { reason, remedy }: Refusal) -> Self {
        let refusal = Self::from(Unreadable(reason));
        let option = |field: &str, message: &str| vec![FieldError { field: field.into(), message: message.into() }];
        match remedy {
            None => refusal,
            Some(Remedy::SayKeys) => {
                refusal.with_code(AMBIGUOUS_KEYS).with_details(option("keys", t!("Set it to from-0, from-1 or text.")))
            }
            Some(Remedy::SayEncoding) => {
                refusal.with_details(option(ENCODING_FIELD, t!("Set it to the file's encoding, as gbk or macintosh.")))
            }
        }
    }
}

impl From<Unreadable> for ApiError {
    fn from(Unreadable(reason): Unreadable) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "unreadable_file", reason)
    }
}

impl From<DbError> for ApiError {
    fn from(error: DbError) -> Self {
        match error {
            DbError::NulInText => Self::invalid(t!("The text holds a NUL character, which is not text.")),
            _ if error.is_full() => {
                tracing::error!(cause = %error, "the database cannot be written; its disk may be full");
                let message =
                    t!("The server's disk is full, so nothing was saved. Tell whoever runs it, and try again.");
                Self::new(StatusCode::INSUFFICIENT_STORAGE, "disk_full", message)
            }
            _ if error.is_unavailable() => {
                tracing::error!(cause = %error, "the database is unavailable");
                Self::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "unavailable",
                    t!("The database is busy or away. Try again shortly."),
                )
                .with_header(header::RETRY_AFTER, "2")
            }
            _ => Self::internal(error),
        }
    }
}

/// For a loader whose 404 is no failure to its caller.
pub trait IfFound<T> {
    fn if_found(self) -> Result<Option<T>, ApiError>;
}

impl<T> IfFound<T> for Result<T, ApiError> {
    fn if_found(self) -> Result<Option<T>, ApiError> {
        match self {
            Err(error) if error.status == StatusCode::NOT_FOUND => Ok(None),
            other => other.map(Some),
        }
    }
}

/// What a 404 says was not found.
#[derive(Debug, Clone, Copy)]
pub enum Sought {
    Account,
    Activity,
    Appeal,
    Attempt,
    Category,
    Classroom,
    Column,
    Course,
    Deck,
    Evaluation,
    File,
    Flag,
    Image,
    Invitation,
    Item,
    Job,
    Link,
    PictureOrSound,
    Poll,
    PublishedQuestion,
    Regrade,
    Sheet,
    Student,
}

pub fn missing(what: Sought) -> ApiError {
    ApiError::not_found(match what {
        Sought::Account => t!("There is no such account."),
        Sought::Activity => t!("There is no such activity."),
        Sought::Appeal => t!("There is no such appeal."),
        Sought::Attempt => t!("There is no such attempt."),
        Sought::Category => t!("There is no such category."),
        Sought::Classroom => t!("There is no such classroom."),
        Sought::Column => t!("There is no such column."),
        Sought::Course => t!("There is no such course."),
        Sought::Deck => t!("There is no such deck."),
        Sought::Evaluation => t!("There is no such evaluation."),
        Sought::File => t!("There is no such file."),
        Sought::Flag => t!("There is no such flag."),
        Sought::Image => t!("There is no such image."),
        Sought::Invitation => t!("There is no such invitation."),
        Sought::Item => t!("There is no such item."),
        Sought::Job => t!("There is no such job."),
        Sought::Link => t!("There is no such link."),
        Sought::PictureOrSound => t!("There is no such picture or sound."),
        Sought::Poll => t!("There is no such poll."),
        Sought::PublishedQuestion => t!("There is no such published question."),
        Sought::Regrade => t!("There is no such regrade."),
        Sought::Sheet => t!("There is no such sheet."),
        Sought::Student => t!("There is no such student."),
    })
}
