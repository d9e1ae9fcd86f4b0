//! A file that is a request's whole body. It goes to the disk as it comes, so that many at once take little memory.

use std::fs::File;
use std::io::Write;

use axum::body::BodyDataStream;
use axum::extract::{FromRequest, Request};
use futures_util::StreamExt;
use http::StatusCode;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use quizhall_core::t;
use sha2::{Digest, Sha256};

use crate::db::{Turns, hex};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::work;

pub struct RawFile {
    /// What its sender says that it is, without parameters and in lower case.
    pub claimed_type: Option<String>,
    declared_size: Option<usize>,
    body: BodyDataStream,
}

/// In a temporary file that has no name, and so goes when it is closed.
pub struct Spooled {
    pub file: File,
    pub size: usize,
    /// SHA-256, in hexadecimal.
    pub hash: String,
}

/// The threads that hash and write.
struct Writers(Turns);

impl Default for Writers {
    fn default() -> Self {
        Self(Turns::new(work::cores(), 1))
    }
}

impl FromRequest<App> for RawFile {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &App) -> Result<Self, ApiError> {
        let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
        let claimed_type = header(CONTENT_TYPE).and_then(|kind| kind.split(';').next());
        Ok(Self {
            claimed_type: claimed_type.map(|kind| kind.trim().to_lowercase()),
            declared_size: header(CONTENT_LENGTH).and_then(|length| length.parse().ok()),
            body: request.into_body().into_data_stream(),
        })
    }
}

fn too_large(limit: usize) -> ApiError {
    ApiError::too_large(t!("The file is larger than the limit of {max} MiB.", max = limit >> 20))
}

fn no_room(cause: std::io::Error) -> ApiError {
    tracing::error!(%cause, "cannot write an upload to the folder for temporary files");
    let message = t!("The server has no room for the file just now. Tell whoever runs it, and try again.");
    ApiError::new(StatusCode::INSUFFICIENT_STORAGE, "no_temporary_room", message)
}

impl RawFile {
    fn is_declared_above(&self, limit: usize) -> bool {
        self.declared_size.is_some_and(|size| size > limit)
    }

    /// Reads it and keeps nothing. A browser that is cut off while it sends may never show the reply.
    pub async fn discard(mut self, limit: usize) {
        let mut size = 0;
        while !self.is_declared_above(limit)
            && size <= limit
            && let Some(Ok(piece)) = self.body.next().await
        {
            size += piece.len();
        }
    }

    pub async fn spool(mut self, app: &App, limit: usize) -> Result<Spooled, ApiError> {
        if self.is_declared_above(limit) {
            return Err(too_large(limit));
        }
        let writers = app.state::<Writers>();
        let mut file = work::promptly(&writers.0, tempfile::tempfile).await?.map_err(no_room)?;
        let (mut hasher, mut size) = (Sha256::new(), 0);
        while let Some(piece) = self.body.next().await {
            let piece = piece.map_err(|_| {
                ApiError::new(
                    StatusCode::BAD_REQUEST,
                    "incomplete",
                    t!("The file broke off before its end. Send it again."),
                )
            })?;
            size += piece.len();
            if size > limit {
                return Err(too_large(limit));
            }
            let write = move || {
                hasher.update(&piece);
                file.write_all(&piece).map(|()| (file, hasher))
            };
            (file, hasher) = work::promptly(&writers.0, write).await?.map_err(no_room)?;
        }
        Ok(Spooled { file, size, hash: hex(&hasher.finalize()) })
    }
}
