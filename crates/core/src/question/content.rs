//! The content of a question: what one published version holds.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Config, Graded, Sitting, View, mcq};
use crate::image::ImageId;
use crate::text::{MAX_TEXT_CHARS, canonical, check_optional, check_required, fold};
use crate::{Invalid, words};

words! {
    /// `plain` shows as typed, apart from code spans and fenced code.
    #[derive(Default)]
    pub enum TextFormat {
        #[default]
        Plain = "plain",
        Markdown = "markdown",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Content {
    #[serde(flatten)]
    pub config: Config,
    #[serde(default)]
    pub format: TextFormat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
}

/// Equal for two questions exactly when one is a duplicate of the other.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(pub String);

fn in_any_order(parts: Vec<String>) -> Vec<String> {
    let mut parts: Vec<String> = parts.iter().map(|part| canonical(part)).collect();
    parts.sort_unstable();
    parts
}

impl Content {
    pub fn validate(&self) -> Result<(), Invalid> {
        let rules = self.config.rules();
        let config =
            check_required("prompt", "The question", rules.prompt(), MAX_TEXT_CHARS).and_then(|()| rules.validate());
        config.map_err(|invalid| invalid.within("config"))?;
        check_optional("explanation", "The explanation", self.explanation.as_deref(), MAX_TEXT_CHARS)
    }

    /// An explanation that says "so D is correct" holds only while D stays where it is.
    pub fn as_explained(&self, sitting: Sitting) -> Sitting {
        let has_letters = matches!(self.config, Config::Mcq(_));
        let names_letters = has_letters && self.explanation.as_deref().is_some_and(mcq::refers_to_letters);
        Sitting { shuffle_choices: sitting.shuffle_choices && !names_letters, ..sitting }
    }

    pub fn view(&self, sitting: Sitting) -> View {
        self.config.view(self.as_explained(sitting))
    }

    pub fn shown_key(&self, sitting: Sitting) -> Vec<String> {
        self.config.shown_key(self.as_explained(sitting))
    }

    /// Grades the answer to a valid question. Null is a blank answer, which earns nothing and costs nothing.
    pub fn grade(&self, sitting: Sitting, answer: &Value) -> Result<Graded, Invalid> {
        self.config.grade(self.as_explained(sitting), answer).map_err(|invalid| invalid.within("answer"))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let rules = self.config.rules();
        let mut hash = Sha256::new_with_prefix(self.config.question_type().as_str());
        for part in [canonical(rules.prompt())].into_iter().chain(in_any_order(rules.identity())) {
            hash.update([0]);
            hash.update(part);
        }
        let short = hash.finalize().iter().take(16).fold(0_u128, |number, &byte| number << 8 | u128::from(byte));
        Fingerprint(format!("{short:032x}"))
    }

    /// Whether a duplicate of this question also agrees on what is right.
    pub fn has_key_of(&self, other: &Self) -> bool {
        in_any_order(self.config.rules().key_identity()) == in_any_order(other.config.rules().key_identity())
    }

    /// The words by which a search finds this question.
    pub fn search_text(&self) -> String {
        let (rules, key) = (self.config.rules(), self.config.rules().key());
        let mut parts = rules.choices();
        parts.extend(key.iter().map(String::as_str).filter(|part| !rules.choices().contains(part)));
        parts.push(rules.prompt());
        parts.extend(self.explanation.as_deref());
        fold(&parts.join("\n"))
    }

    /// The pictures that any of its texts shows.
    pub fn images(&self) -> BTreeSet<ImageId> {
        match self.format {
            TextFormat::Plain => BTreeSet::new(),
            TextFormat::Markdown => ImageId::all_in(&serde_json::to_string(self).unwrap_or_default()).collect(),
        }
    }
}

/// One person's own marks on a question.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks {
    pub disabled: bool,
    pub important: bool,
}

impl Marks {
    pub fn any(self) -> bool {
        self.disabled || self.important
    }
}
