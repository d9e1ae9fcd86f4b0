//! Downloads and pictures.

use axum::response::{IntoResponse, Response};
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use quizhall_formats::ExportFormat;
use quizhall_formats::table::{Value, write_csv, write_workbook};

use crate::platform::app::App;
use crate::platform::error::ApiError;

pub struct File(pub Response);

#[derive(Clone, Copy)]
pub enum SheetKind {
    Csv,
    Xlsx,
}

impl File {
    /// `slug` goes into a header as it is.
    pub fn download(slug: &str, format: ExportFormat, bytes: Vec<u8>) -> Self {
        let disposition = format!(r#"attachment; filename="{slug}.{}""#, format.extension());
        Self(([(CONTENT_TYPE, format.media_type()), (CONTENT_DISPOSITION, &disposition)], bytes).into_response())
    }

    pub async fn sheet(app: &App, slug: &str, kind: SheetKind, rows: Vec<Vec<Value>>) -> Result<Self, ApiError> {
        let (format, written) = app
            .heavy(async move {
                Ok(match kind {
                    SheetKind::Csv => (ExportFormat::Csv, write_csv(rows)),
                    SheetKind::Xlsx => (ExportFormat::Xlsx, write_workbook("Results", rows)),
                })
            })
            .await?;
        Ok(Self::download(slug, format, written.map_err(ApiError::internal)?))
    }
}

impl IntoResponse for File {
    fn into_response(self) -> Response {
        self.0
    }
}
