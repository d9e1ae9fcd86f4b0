//! What every type of question provides.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::worded::InWords;
use crate::Invalid;
use crate::fraction::Fraction;

/// A type as the bank sees it.
pub trait Rules {
    /// Checks all but the prompt, which every type has.
    fn validate(&self) -> Result<(), Invalid>;

    fn prompt(&self) -> &str;

    /// What the learner picks from, as the author typed it.
    fn choices(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The key in words, one entry for each of its parts.
    fn key(&self) -> Vec<String>;

    /// What, beside the prompt and in any order, makes this question the one that it is.
    fn identity(&self) -> Vec<String> {
        self.key()
    }

    /// What, in any order, two duplicates have alike if they agree on what is right.
    fn key_identity(&self) -> Vec<String> {
        self.key()
    }
}

/// A type as a learner meets it.
pub trait Play: Rules {
    type View: Serialize + JsonSchema + InWords<Self::Answer>;
    /// Its default is the blank answer.
    type Answer: Serialize + DeserializeOwned + JsonSchema + Default;

    fn view(&self, sitting: Sitting) -> Self::View;

    /// The key in words that fit the view.
    fn shown_key(&self, _: Sitting) -> Vec<String> {
        self.key()
    }

    /// Refuses an answer that the view could not have given.
    fn grade(&self, sitting: Sitting, answer: Self::Answer) -> Result<Graded, Invalid>;
}

/// How one learner meets a question. An answer is graded in the sitting whose view it was given to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sitting {
    pub seed: u64,
    /// What is to be matched or ordered is scrambled whatever this says, since its written order is the key.
    pub shuffle_choices: bool,
    pub negative_marking: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Graded {
    /// `None` when a person must grade it.
    pub share: Option<Fraction>,
    /// One for each choice, blank, prompt or item as shown, or one for a typed answer.
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// For a choice, whether it is a right one. For the rest, whether the learner had it fully right.
    pub right: bool,
    pub feedback: Option<String>,
    /// The number that the typed text was taken for.
    pub read_as: Option<f64>,
}

impl Part {
    pub(super) fn judged(right: bool) -> Self {
        Self { right, ..Self::default() }
    }
}

pub(super) fn check_count(field: &str, count: usize, least: usize, most: usize) -> Result<(), Invalid> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    Err(Invalid::new(field, format!("A question needs {least} to {most} {field}, and this one has {count}.")))
}

/// Checks each item of the list `field`, and says which one failed: "Choice 2: …".
pub(super) fn check_each<T>(
    field: &str,
    noun: &str,
    items: &[T],
    check: impl Fn(&T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    items.iter().enumerate().try_for_each(|(position, item)| {
        check(item).map_err(|invalid| {
            let message = format!("{noun} {}: {}", position + 1, invalid.message);
            Invalid { message, ..invalid }.within(&format!("{field}.{position}"))
        })
    })
}

/// What stands at a position that an answer names.
pub(super) fn shown_at<'a, T>(field: &str, shown: &'a [T], position: usize) -> Result<&'a T, Invalid> {
    shown.get(position).ok_or_else(|| Invalid::new(field, format!("Nothing was shown at position {position}.")))
}

/// Whether an answer of any type says nothing.
pub fn is_blank(answer: &Value) -> bool {
    match answer {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(parts) => parts.iter().all(is_blank),
        Value::Object(fields) => fields.iter().all(|(name, value)| name == "locale" || is_blank(value)),
        Value::Bool(_) | Value::Number(_) => false,
    }
}
