//! Questions that have been read, and wait to be imported.

use quizhall_api::imports::Problem;
use quizhall_core::image::Image;
use quizhall_core::question::Config;
use quizhall_core::text::{counted, excerpt};
use quizhall_core::time::Timestamp;
use quizhall_formats::{Bank, Export, Format, Unreadable};
use tokio::sync::OwnedSemaphorePermit;

use super::{Candidates, Mode};
use crate::platform::app::{App, off_thread};
use crate::platform::error::ApiError;
use crate::platform::http::Upload;

pub struct Parsed {
    pub title: Option<String>,
    pub(super) format: Format,
    pub(super) candidates: Candidates,
    pub(super) images: Vec<Image>,
    pub(super) rejected: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
    _turn: OwnedSemaphorePermit,
}

pub fn problems(problems: Vec<quizhall_formats::Problem>) -> Vec<Problem> {
    problems.into_iter().map(|problem| Problem { at: problem.at, reason: problem.reason }).collect()
}

async fn in_turn(
    app: &App,
    read: impl FnOnce() -> Result<Bank, Unreadable> + Send + 'static,
) -> Result<Parsed, ApiError> {
    let (turn, now) = (app.file_turns.clone().acquire_owned().await.map_err(ApiError::internal)?, app.now());
    Ok(off_thread(move || read().map(|bank| Parsed::new(bank, now, turn))).await??)
}

pub async fn parse(app: &App, upload: Upload, format: Option<&str>) -> Result<Parsed, ApiError> {
    let format = format
        .map(Format::named)
        .transpose()
        .map_err(|expected| ApiError::invalid(format!("That format is unknown: {expected}.")))?;
    in_turn(app, move || quizhall_formats::read(&upload.content, &upload.name, format)).await
}

/// Another pool's questions, to be imported as a file's would be.
pub async fn copies_of(app: &App, Export { items, images, .. }: Export) -> Result<Parsed, ApiError> {
    let items = items.into_iter().map(|item| (String::new(), item)).collect();
    in_turn(app, move || Ok(Bank { items, images, ..Bank::new(Format::Yaml) })).await
}

impl Parsed {
    fn new(
        Bank { format, title, items, images, rejected, warnings }: Bank,
        now: Timestamp,
        turn: OwnedSemaphorePermit,
    ) -> Self {
        let mut warnings = problems(warnings);
        for (at, item) in &items {
            // Most often a sign that a separator split a choice, as in `[1,000, 2,000]`.
            if let Config::Mcq(mcq) = &item.content.config
                && let Some(choice) = mcq.repeated_choice()
            {
                warnings.push(Problem {
                    at: at.clone(),
                    reason: format!("The choice '{}' stands twice.", excerpt(choice)),
                });
            }
        }
        let candidates = Candidates::of(items.into_iter().map(|(at, item)| (at, item, now)));
        Self {
            title,
            format,
            candidates,
            images: images.into_values().collect(),
            rejected: problems(rejected),
            warnings,
            _turn: turn,
        }
    }

    /// Why nothing may be written.
    pub(super) fn refusal(&self, mode: Mode) -> Option<String> {
        let bad = counted(self.rejected.len(), "question");
        match (self.candidates.is_empty(), self.rejected.is_empty()) {
            (true, false) => Some(format!("Nothing was imported: the file has {bad} with a fault, and no others.")),
            (false, false) if mode.strict || mode.replace => {
                Some(format!("Nothing was imported: the file has {bad} with a fault."))
            }
            _ => None,
        }
    }

    pub(super) fn unless_empty(self) -> Result<Self, Unreadable> {
        if !self.candidates.is_empty() || !self.rejected.is_empty() {
            return Ok(self);
        }
        let clue = self.warnings.first().map(|warning| format!(" At {}: {}", warning.at, warning.reason));
        Err(Unreadable(Unreadable::no_questions().0 + &clue.unwrap_or_default()))
    }
}
