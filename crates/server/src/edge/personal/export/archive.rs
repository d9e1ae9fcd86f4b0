//! A zip that is sent piece by piece, no faster than its reader takes it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes};
use futures_util::{StreamExt, stream};
use quizhall_core::image::ImageId;
use quizhall_core::slug::Slug;
use quizhall_core::t;
use quizhall_core::time::{StudyTime, Timestamp};
use tokio::sync::mpsc;

use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{DateTime, ZipWriter};

use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::work;

const CHUNK_BYTES: usize = 64 << 10;
/// A reader who takes nothing for so long loses their turn.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const MAX_NAME_BYTES: usize = 50;

/// What has been packed, and not sent yet.
#[derive(Clone, Default)]
struct Packed(Arc<Mutex<Vec<u8>>>);

impl Packed {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Packed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file, and what the index says of it.
#[derive(Clone)]
pub struct Entry {
    /// Only the program's own words, ids and [`file_name`]s.
    pub path: String,
    /// `None` leaves it out of the index.
    pub about: Option<String>,
}

impl Entry {
    pub fn new(path: impl Into<String>, about: impl Into<String>) -> Self {
        Self { path: path.into(), about: Some(about.into()) }
    }

    pub fn unlisted(path: impl Into<String>) -> Self {
        Self { path: path.into(), about: None }
    }
}

/// A name that no other of its kind has, and that is safe on every system whatever the title holds.
pub fn file_name(id: i64, title: &str) -> String {
    format!("{id}-{}", Slug::from_title(title).as_str().chars().take(MAX_NAME_BYTES).collect::<String>())
}

pub struct Archive {
    pub app: App,
    pub made_at: Timestamp,
    /// In the order in which they were begun.
    pub entries: Vec<Entry>,
    /// The path of each picture and sound that it holds.
    pub pictures: HashMap<ImageId, String>,
    /// Away while a thread packs with it.
    zip: Option<ZipWriter<StreamWriter<Packed>>>,
    packed: Packed,
    reader: mpsc::Sender<Bytes>,
}

fn zip_time(time: Timestamp) -> Option<DateTime> {
    let text = StudyTime(time).to_string();
    let (year, rest) = text.split_once('-')?;
    let rest: Vec<u8> = rest.split(['-', ' ', ':']).map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [month, day, hour, minute, second] = rest[..] else { return None };
    DateTime::from_date_and_time(year.parse().ok()?, month, day, hour, minute, second).ok()
}

fn broken() -> ApiError {
    ApiError::internal("a zip was written to after it had failed")
}

impl Archive {
    /// Whether [`Self::append`] would go on with this file.
    pub fn is_at(&self, path: &str) -> bool {
        self.entries.last().is_some_and(|last| last.path == path)
    }

    /// Adds to the last file, or begins this one. `make` and the packing run as heavy work.
    pub async fn append(
        &mut self,
        entry: Entry,
        make: impl FnOnce() -> Result<Vec<u8>, ApiError> + Send + 'static,
    ) -> Result<(), ApiError> {
        let new_path = (!self.is_at(&entry.path)).then(|| entry.path.clone());
        self.entries.extend(new_path.is_some().then_some(entry));
        let options = SimpleFileOptions::default().last_modified_time(zip_time(self.made_at).unwrap_or_default());
        let mut zip = self.zip.take().ok_or_else(broken)?;
        let packing = self.app.heavy(async move {
            if let Some(path) = new_path {
                zip.start_file(path, options).map_err(ApiError::internal)?;
            }
            zip.write_all(&make()?).map_err(ApiError::internal)?;
            Ok(zip)
        });
        self.zip = Some(packing.await?);
        self.send().await
    }

    async fn send(&mut self) -> Result<(), ApiError> {
        for chunk in self.packed.take().chunks(CHUNK_BYTES) {
            let sent = self.reader.send_timeout(Bytes::copy_from_slice(chunk), LONGEST_SILENCE).await;
            sent.map_err(|_| ApiError::conflict("download_abandoned", t!("The download was not read to its end.")))?;
        }
        Ok(())
    }

    pub async fn finish(mut self) -> Result<(), ApiError> {
        self.zip.take().ok_or_else(broken)?.finish().map_err(ApiError::internal)?;
        self.send().await
    }
}

/// If `fill` fails, the body ends with an error, so that half a zip is never taken for a whole one.
pub fn stream<Filling>(app: App, fill: impl FnOnce(Archive) -> Filling) -> Body
where
    Filling: Future<Output = Result<(), ApiError>> + Send + 'static,
{
    let ((reader, mut chunks), packed) = (mpsc::channel(4), Packed::default());
    let archive = Archive {
        made_at: app.now(),
        app,
        entries: Vec::new(),
        pictures: HashMap::new(),
        zip: Some(ZipWriter::new_stream(packed.clone())),
        packed,
        reader,
    };
    let filling = tokio::spawn(work::handed_on(fill(archive)));
    let end = stream::once(async move {
        match filling.await {
            Ok(Ok(())) => Ok(Bytes::new()),
            _ => Err(io::Error::other("the zip could not be finished")),
        }
    });
    Body::from_stream(stream::poll_fn(move |context| chunks.poll_recv(context)).map(Ok).chain(end))
}
