//! Downloads and pictures.

use axum::response::{IntoResponse, Response};
use http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use quizhall_core::image::Image;
use quizhall_formats::ExportFormat;
use quizhall_formats::table::{Value, write_csv, write_workbook};

use crate::platform::app::off_thread;
use crate::platform::error::ApiError;

pub struct File(Response);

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

    pub async fn sheet(slug: &str, kind: SheetKind, rows: Vec<Vec<Value>>) -> Result<Self, ApiError> {
        let (format, written) = off_thread(move || match kind {
            SheetKind::Csv => (ExportFormat::Csv, write_csv(rows)),
            SheetKind::Xlsx => (ExportFormat::Xlsx, write_workbook("Results", rows)),
        })
        .await?;
        Ok(Self::download(slug, format, written.map_err(ApiError::internal)?))
    }

    pub fn picture(image: Image) -> Self {
        let headers = [
            (CONTENT_TYPE, image.media_type),
            (CACHE_CONTROL, "private, max-age=3600"),
            // An SVG may hold scripts. Opened on its own, it runs none and belongs to no origin.
            (CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"),
        ];
        Self((headers, image.bytes).into_response())
    }
}

impl IntoResponse for File {
    fn into_response(self) -> Response {
        self.0
    }
}
