//! Files that come as the multipart field `file`.

use std::fs::File;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::multipart::Field;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use futures_util::StreamExt;
use http::StatusCode;
use quizhall_core::t;
use quizhall_formats::{MAX_FILE_BYTES, MAX_PACKAGE_BYTES, Unreadable};
use tokio::io::{AsyncWriteExt, BufWriter};

use super::extract::declares_more_than;
use crate::platform::app::App;
use crate::platform::error::ApiError;

const FRAMING_BYTES: usize = 64 * 1024;
/// So much of a zip is held in memory.
const SMALL_ZIP_BYTES: usize = 1 << 20;
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

pub struct Upload {
    pub name: String,
    pub content: Bytes,
}

/// A file of questions. Only an Anki package may be larger than an [`Upload`], and any zip may turn out to be one.
pub enum LargeUpload {
    InMemory(Upload),
    /// In a temporary file that has no name, and so goes when it is closed.
    OnDisk {
        name: String,
        file: File,
    },
}

/// A request extension. It is called when a body is written to the disk from then on, and so takes no more memory.
#[derive(Clone)]
pub struct Spooling(pub Arc<dyn Fn() + Send + Sync>);

struct Form {
    fields: Multipart,
    too_large: fn() -> Unreadable,
}

fn refusal(status: StatusCode, too_large: fn() -> Unreadable) -> ApiError {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => ApiError::too_large(too_large().0),
        _ => ApiError::invalid(t!("Send the file as multipart/form-data, in a field named `file`.")),
    }
}

impl Form {
    async fn of(
        mut request: Request,
        app: &App,
        limit: usize,
        too_large: fn() -> Unreadable,
    ) -> Result<Self, ApiError> {
        if declares_more_than(&request, limit + FRAMING_BYTES) {
            return Err(ApiError::too_large(too_large().0));
        }
        DefaultBodyLimit::max(limit + FRAMING_BYTES).apply(&mut request);
        let fields = Multipart::from_request(request, app).await.map_err(|error| refusal(error.status(), too_large))?;
        Ok(Self { fields, too_large })
    }

    async fn next(&mut self) -> Result<Field<'_>, ApiError> {
        let field = self.fields.next_field().await.map_err(|error| refusal(error.status(), self.too_large))?;
        field.ok_or_else(|| refusal(StatusCode::UNPROCESSABLE_ENTITY, self.too_large))
    }
}

impl FromRequest<App> for Upload {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> Result<Self, ApiError> {
        let mut form = Form::of(request, app, MAX_FILE_BYTES, Unreadable::too_large).await?;
        loop {
            let field = form.next().await?;
            if field.name() == Some("file") {
                let name = field.file_name().unwrap_or_default().to_owned();
                let content = field.bytes().await.map_err(|error| refusal(error.status(), Unreadable::too_large))?;
                return Ok(Self { name, content });
            }
        }
    }
}

/// The form's parser buffers whatever it can have without waiting, which may be all of a file that is sent quickly.
/// It takes a pause before the form's first boundary for the end of the form, so the start of a body has none.
fn in_turns(body: Body) -> Body {
    let mut passed = 0;
    Body::from_stream(body.into_data_stream().then(move |piece| {
        let pauses = passed > FRAMING_BYTES;
        passed += piece.as_ref().map_or(0, Bytes::len);
        async move {
            if pauses {
                tokio::task::yield_now().await;
            }
            piece
        }
    }))
}

impl FromRequest<App> for LargeUpload {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> Result<Self, ApiError> {
        let spooling = request.extensions().get::<Spooling>().cloned();
        let mut form = Form::of(request.map(in_turns), app, MAX_PACKAGE_BYTES, Unreadable::package_too_large).await?;
        loop {
            let field = form.next().await?;
            if field.name() == Some("file") {
                return Self::receive(field, spooling).await;
            }
        }
    }
}

async fn next_piece(field: &mut Field<'_>) -> Result<Option<Bytes>, ApiError> {
    field.chunk().await.map_err(|error| refusal(error.status(), Unreadable::package_too_large))
}

fn no_room(cause: std::io::Error) -> ApiError {
    tracing::error!(%cause, "cannot write an upload to the folder for temporary files");
    let message = t!("The server has no room for the file just now. Nothing was imported.");
    ApiError::new(StatusCode::INSUFFICIENT_STORAGE, "no_temporary_room", message)
}

impl LargeUpload {
    pub fn name(&self) -> &str {
        let (Self::InMemory(Upload { name, .. }) | Self::OnDisk { name, .. }) = self;
        name
    }

    async fn receive(mut field: Field<'_>, spooling: Option<Spooling>) -> Result<Self, ApiError> {
        let (name, mut start) = (field.file_name().unwrap_or_default().to_owned(), Vec::new());
        while start.len() <= SMALL_ZIP_BYTES || !start.starts_with(ZIP_SIGNATURE) {
            if start.len() > MAX_FILE_BYTES {
                return Err(ApiError::too_large(Unreadable::package_too_large().0));
            }
            match next_piece(&mut field).await? {
                Some(piece) => start.extend_from_slice(&piece),
                None => return Ok(Self::InMemory(Upload { name, content: start.into() })),
            }
        }
        let file = tokio::task::spawn_blocking(tempfile::tempfile).await.map_err(ApiError::internal)?;
        let mut file = BufWriter::with_capacity(SMALL_ZIP_BYTES / 4, tokio::fs::File::from_std(file.map_err(no_room)?));
        file.write_all(&start).await.map_err(no_room)?;
        drop(start);
        if let Some(Spooling(begin)) = spooling {
            begin();
        }
        while let Some(piece) = next_piece(&mut field).await? {
            file.write_all(&piece).await.map_err(no_room)?;
        }
        file.flush().await.map_err(no_room)?;
        Ok(Self::OnDisk { name, file: file.into_inner().into_std().await })
    }
}

impl From<Upload> for LargeUpload {
    fn from(upload: Upload) -> Self {
        Self::InMemory(upload)
    }
}
