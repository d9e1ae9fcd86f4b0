//! What every reader yields, whatever the format.

use std::collections::BTreeMap;

use quizhall_core::category::CategoryPath;
use quizhall_core::image::{Image, ImageId};
use quizhall_core::points::Points;
use quizhall_core::question::{Config, Content, Marks, TextFormat};
use quizhall_core::schedule::Review;
use quizhall_core::tags::Tags;
use quizhall_core::text::excerpt;
use quizhall_core::{Invalid, language, t};

use crate::{Decoded, Format, Keys, MAX_FILE_BYTES, MAX_PACKAGE_BYTES, MAX_QUESTIONS};

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub content: Content,
    /// What its author calls it: one line of at most 200 characters.
    pub name: Option<String>,
    pub category: Option<CategoryPath>,
    pub tags: Tags,
    pub marks: Marks,
    /// What the program that it came from knows it by, however its text changes. No two items of a file share one.
    pub source_id: Option<String>,
    /// One learner's answers to it, the oldest first.
    pub history: Vec<Review>,
}

impl From<Content> for Item {
    fn from(content: Content) -> Self {
        let (tags, marks) = Default::default();
        Self { content, name: None, category: None, tags, marks, source_id: None, history: Vec::new() }
    }
}

impl Item {
    pub fn new(config: Config, format: TextFormat) -> Self {
        Content::new(config, format, None).into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// The place in the file, as `line 12`, `row 3` or `item 4`.
    pub at: String,
    pub reason: String,
}

#[derive(Debug)]
pub struct Bank {
    pub format: Format,
    /// The name that the file gives its quiz.
    pub title: Option<String>,
    /// How its keys were read, if some are numbers and so could be read another way.
    pub keys: Option<Keys>,
    /// The legacy encoding that it was read in, if any.
    pub decoded: Option<Decoded>,
    /// The valid questions, each with its place in the file.
    pub items: Vec<(String, Item)>,
    pub images: BTreeMap<ImageId, Image>,
    /// The questions that were left out.
    pub rejected: Vec<Problem>,
    /// What was lost from questions that were kept.
    pub warnings: Vec<Problem>,
    /// What trying the questions' draws has taken.
    pub steps: usize,
}

/// Why nothing at all can be taken from a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(pub String);

impl Unreadable {
    pub fn too_large() -> Self {
        Self(t!(
            "The file is larger than the limit of {max} MiB. Split it, or export or back up only the questions.",
            max = MAX_FILE_BYTES >> 20
        ))
    }

    pub fn package_too_large() -> Self {
        Self(t!(
            "The file is larger than the limit of {max} MiB, or {package_max} MiB for an Anki package. Split it, or export only the \
             questions or the decks that you need.",
            max = MAX_FILE_BYTES >> 20,
            package_max = MAX_PACKAGE_BYTES >> 20
        ))
    }

    pub fn too_many() -> Self {
        Self(t!("The file has more questions than the limit of {max}.", max = language::number(MAX_QUESTIONS)))
    }

    pub fn unrecognised() -> Self {
        let advice = t!(
            "No questions were recognised in the file. Give each a line of its own, then its choices as A., B. and \
            C., and then a line such as 'Answer: B'. If the file is in a format that Quizhall reads, name that format."
        );
        Self(advice.to_owned())
    }

    pub fn no_questions() -> Self {
        Self(t!("The file holds no questions.").to_owned())
    }
}

/// A reason that says which question it is about.
pub fn about(prompt: &str, reason: impl std::fmt::Display) -> String {
    if prompt.trim().is_empty() {
        reason.to_string()
    } else {
        language::labelled(language::quoted(excerpt(prompt)), reason)
    }
}

/// Another program's default mark. One point is our own default.
pub fn default_points(mark: f64) -> Result<Option<Points>, String> {
    if !(0.0..=Points::MAX_WORTH.to_decimal()).contains(&mark) {
        return Err(t!(
            "Its points were left out: a question is worth from 0 to {max}.",
            max = language::number(Points::MAX_WORTH)
        ));
    }
    Ok(Some(Points((mark * 100.0).round() as i64)).filter(|&points| points != Points::whole(1)))
}

impl Bank {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            title: None,
            keys: None,
            decoded: None,
            items: Vec::new(),
            images: BTreeMap::new(),
            rejected: Vec::new(),
            warnings: Vec::new(),
            steps: 0,
        }
    }

    /// Keeps a question if it was read and is valid, and names it otherwise.
    pub fn add(&mut self, at: String, read: Result<Item, String>) -> Result<(), Unreadable> {
        if self.items.len() + self.rejected.len() >= MAX_QUESTIONS {
            return Err(Unreadable::too_many());
        }
        if let Ok(item) = &read {
            crate::allowance::spend_on_draws(&mut self.steps, &item.content)?;
        }
        let validated = read.and_then(|item| match item.content.validate() {
            Ok(()) => Ok(item),
            Err(invalid) => Err(about(item.content.config.rules().prompt(), invalid)),
        });
        match validated {
            Ok(item) => self.items.push((at, item)),
            Err(reason) => self.rejected.push(Problem { at, reason }),
        }
        Ok(())
    }

    /// Keeps a picture, and gives the address by which Markdown shows it.
    pub fn add_image(&mut self, bytes: Vec<u8>) -> Result<String, Invalid> {
        let image = Image::new(bytes)?;
        Ok(self.images.entry(image.id.clone()).or_insert(image).id.url())
    }

    pub fn warn(&mut self, at: String, reason: impl Into<String>) {
        // A file can hold many more faults than questions, and memory must not follow them.
        let reason = match self.warnings.len() {
            ..MAX_QUESTIONS => reason.into(),
            MAX_QUESTIONS => t!("There are more warnings from here on, which are not listed.").to_owned(),
            _ => return,
        };
        self.warnings.push(Problem { at, reason });
    }
}
