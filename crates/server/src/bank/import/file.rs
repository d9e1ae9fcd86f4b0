//! Questions that have been read, and wait to be imported.

use std::io::{Cursor, Read, Seek};

use quizhall_api::imports::{FileOptions, PackageContents, Problem};
use quizhall_core::image::ImageId;
use quizhall_core::markup::{Doubt, doubts};
use quizhall_core::question::Config;
use quizhall_core::text::excerpt;
use quizhall_core::time::Timestamp;
use quizhall_core::{plural, t};
use quizhall_formats::{
    Bank, Decoded, Export, Format, Item, Keys, MAX_FILE_BYTES, Media, Reading, Unreadable, is_package, read_package,
};

use super::pictures::Pictures;
use super::{Candidates, Mode, history, reading};
use crate::bank::images::NewPicture;
use crate::db::Turn;
use crate::platform::app::App;
use crate::platform::blobs::{self, BlobHash};
use crate::platform::error::ApiError;
use crate::platform::http::{LargeUpload, Upload};

pub struct Parsed {
    pub title: Option<String>,
    pub(super) format: Format,
    pub(super) keys: Option<Keys>,
    pub(super) decoded: Option<Decoded>,
    pub(super) candidates: Candidates,
    pub(super) images: Pictures,
    pub(super) package: Option<PackageContents>,
    pub(super) rejected: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
    /// Each picture that the file names but does not hold, with the warning for a pool that lacks it too.
    pub(super) absent_pictures: Vec<(ImageId, Problem)>,
    _turn: Turn,
}

/// A problem that names its question.
pub fn problem_with(at: &str, item: &Item, reason: &str) -> Problem {
    let question = excerpt(&item.content.excerpt().text);
    Problem { at: at.to_owned(), reason: t!("'{question}': {reason}", question, reason) }
}

pub fn problems(problems: Vec<quizhall_formats::Problem>) -> Vec<Problem> {
    problems.into_iter().map(|problem| Problem { at: problem.at, reason: problem.reason }).collect()
}

async fn in_turn(
    app: &App,
    read: impl Future<Output = Result<Bank, ApiError>> + Send + 'static,
) -> Result<Parsed, ApiError> {
    let (turn, now) = (app.file_turn().await?, app.now());
    app.heavy(async move { Ok(Parsed::new(read.await?, None, now, turn)) }).await
}

/// A package's pictures and sounds stay in it. Any other file is read into memory whole.
fn read(upload: LargeUpload, reading: Reading) -> Result<(Bank, Option<Media<'static>>), ApiError> {
    let may_be_package = matches!(reading.format, None | Some(Format::Apkg | Format::Anki));
    let packed = |(bank, media)| (bank, Some(media));
    let Upload { name, content } = match upload {
        LargeUpload::InMemory(upload) => upload,
        LargeUpload::OnDisk { file, .. } if may_be_package && is_package(&file) => {
            return Ok(packed(read_package(file)?));
        }
        LargeUpload::OnDisk { name, mut file } => {
            if file.metadata().map_err(ApiError::internal)?.len() > MAX_FILE_BYTES as u64 {
                // As a package, it says best what is wrong with it.
                let is_named = [".apkg", ".colpkg"].iter().any(|ending| name.to_lowercase().ends_with(ending));
                return match is_named && may_be_package {
                    true => Ok(packed(read_package(file)?)),
                    false => Err(ApiError::too_large(Unreadable::package_too_large().0)),
                };
            }
            let mut content = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut content)).map_err(ApiError::internal)?;
            Upload { name, content: content.into() }
        }
    };
    if may_be_package && content.starts_with(b"PK") && is_package(Cursor::new(&content)) {
        return Ok(packed(read_package(Cursor::new(content))?));
    }
    // An empty quiz exports as `[]`. Nothing at all is a download that failed.
    if content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&content).trim_ascii().is_empty() {
        return Err(Unreadable(t!("The file is empty. It has no questions.").to_owned()).into());
    }
    Ok((quizhall_formats::read(&content, &name, reading)?, None))
}

pub async fn parse(app: &App, upload: impl Into<LargeUpload>, options: FileOptions) -> Result<Parsed, ApiError> {
    let (reading, upload) = (reading::asked(options)?, upload.into());
    let (turn, now) = (app.file_turn().await?, app.now());
    app.heavy(async move { read(upload, reading).map(|(bank, media)| Parsed::new(bank, media, now, turn)) }).await
}

/// A YAML export that is stored as a blob. It is read only once it has its turn.
pub async fn parse_stored(app: &App, hash: BlobHash) -> Result<Parsed, ApiError> {
    let mut conn = app.db.reader();
    in_turn(
        app,
        async move { Ok(quizhall_formats::read(&blobs::read(&mut conn, &hash).await?, "", Format::Yaml.into())?) },
    )
    .await
}

/// Another pool's questions, to be imported as a file's would be.
pub async fn copies_of(
    app: &App,
    gathering: impl Future<Output = Result<Export, ApiError>> + Send + 'static,
) -> Result<Parsed, ApiError> {
    in_turn(app, async move {
        let Export { items, images, .. } = gathering.await?;
        let items = items.into_iter().map(|item| (String::new(), item)).collect();
        Ok(Bank { items, images, ..Bank::new(Format::Yaml) })
    })
    .await
}

impl Parsed {
    fn new(bank: Bank, media: Option<Media<'static>>, now: Timestamp, turn: Turn) -> Self {
        let Bank { format, title, keys, decoded, mut items, images, rejected, warnings, .. } = bank;
        let (mut warnings, mut absent_pictures) = (problems(warnings), Vec::new());
        if let dropped @ 1.. = items.iter_mut().map(|(_, item)| history::drop_future(item, now)).sum::<usize>() {
            let reason = plural!(
                dropped,
                "Reviews with a time in the future were left out: {count} review.",
                "Reviews with a time in the future were left out: {count} reviews."
            );
            warnings.push(Problem { at: t!("the package").to_owned(), reason });
        }
        let reviews = items.iter().map(|(_, item)| item.history.len() as u64).sum();
        let package =
            (format == Format::Apkg).then_some(PackageContents { cards: items.len() as u64, reviews, new_reviews: 0 });
        let images = Pictures::new(images.into_values().map(NewPicture::new).collect(), media);
        let held = images.ids();
        for (at, item) in &items {
            for doubt in doubts(&item.content) {
                let problem = doubt.warning(&held).map(|warning| problem_with(at, item, &warning));
                match doubt {
                    Doubt::Picture(id) => absent_pictures.extend(problem.map(|problem| (id, problem))),
                    _ => warnings.extend(problem),
                }
            }
            // Most often a sign that a separator split a choice, as in `[1,000, 2,000]`.
            if let Config::Mcq(mcq) = &item.content.config
                && let Some(choice) = mcq.repeated_choice()
            {
                warnings.push(Problem {
                    at: at.clone(),
                    reason: t!("The choice '{choice}' stands twice.", choice = excerpt(choice)),
                });
            }
        }
        let candidates = Candidates::of(items.into_iter().map(|(at, item)| (at, item, now)));
        Self {
            title,
            format,
            keys,
            decoded,
            candidates,
            images,
            package,
            rejected: problems(rejected),
            warnings,
            absent_pictures,
            _turn: turn,
        }
    }

    /// Why nothing may be written.
    pub(super) fn refusal(&self, mode: Mode) -> Option<String> {
        let bad = self.rejected.len();
        match (self.candidates.is_empty(), self.rejected.is_empty()) {
            (true, false) => Some(plural!(
                bad,
                "Nothing was imported: the file has {count} question with a fault, and no others.",
                "Nothing was imported: the file has {count} questions with a fault, and no others."
            )),
            (false, false) if mode.strict || mode.replace => Some(plural!(
                bad,
                "Nothing was imported: the file has {count} question with a fault.",
                "Nothing was imported: the file has {count} questions with a fault."
            )),
            _ => None,
        }
    }

    pub(super) fn unless_empty(self) -> Result<Self, Unreadable> {
        if !self.candidates.is_empty() || !self.rejected.is_empty() {
            return Ok(self);
        }
        let clue = self
            .warnings
            .first()
            .map(|warning| t!("At {place}: {reason}", place = warning.at, reason = warning.reason));
        Err(Unreadable(Unreadable::no_questions().0 + &clue.map(|clue| format!(" {clue}")).unwrap_or_default()))
    }
}
