//! What every type of question provides.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::worded::InWords;
use super::{Layout, Pattern, Prepared};
use crate::Invalid;
use crate::fraction::Fraction;
use crate::random::Shuffle;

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

    /// Whether a person judges its answers, where otherwise its key does.
    fn is_graded_by_hand(&self) -> bool {
        false
    }

    /// What must be [`Prepared`] before an answer is graded.
    fn patterns(&self) -> Vec<Pattern> {
        Vec::new()
    }

    /// The texts that an answer picks from by position, in their written order. Each list is laid out on its own.
    fn lists(&self) -> Vec<Vec<&str>> {
        Vec::new()
    }

    /// What is to be matched or ordered is scrambled whatever `shuffle_choices` says: its written order is the key.
    fn lay_out(&self, _shuffle_choices: bool, _: &mut dyn Shuffle) -> Layout {
        Layout::default()
    }

    /// What a learner is told of each part, in the order in which the parts were shown.
    fn parts(&self, _: &Layout, verdicts: &[Verdict]) -> Vec<Part> {
        verdicts.iter().map(|verdict| verdict.with_feedback(None)).collect()
    }
}

/// A type as a learner meets it.
pub trait Play: Rules {
    type View: Serialize + JsonSchema + InWords<Self::Answer>;
    /// Its default is the blank answer.
    type Answer: Serialize + DeserializeOwned + JsonSchema + Default;

    fn view(&self, layout: &Layout) -> Self::View;

    /// The key in words that fit the view.
    fn shown_key(&self, _: &Layout) -> Vec<String> {
        self.key()
    }

    /// Each position that an answer names, after the number of its list.
    fn picks(_: &mut Self::Answer) -> Vec<(usize, &mut usize)> {
        Vec::new()
    }

    /// Refuses a new answer that holds more than any learner gives. One that is stored already is not asked.
    fn check_size(_: &Self::Answer) -> Result<(), Invalid> {
        Ok(())
    }

    /// Grades an answer that names written positions. Refuses one that the view could not have given.
    fn grade(&self, marking: Marking, answer: Self::Answer) -> Result<Graded, Invalid>;
}

/// What grading takes beside the question and the answer.
#[derive(Clone, Copy)]
pub struct Marking<'a> {
    pub prepared: &'a Prepared,
    pub negative_marking: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Graded {
    /// `None` when a person must grade it.
    pub share: Option<Fraction>,
    /// One for each choice, blank, prompt or item as written, or one for a typed answer.
    pub verdicts: Vec<Verdict>,
}

/// What grading said of one part. It is stored as it serialises, and a learner is shown it as a [`Part`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Verdict {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub right: bool,
    /// The written position of the accepted answer, or of the dropdown's choice, that decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<f64>,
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

impl Verdict {
    pub(super) fn judged(right: bool) -> Self {
        Self { right, ..Self::default() }
    }

    pub(super) fn with_feedback(self, feedback: Option<&String>) -> Part {
        Part { right: self.right, feedback: feedback.cloned(), read_as: self.read_as }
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

fn nothing_at(field: &str, position: usize) -> Invalid {
    Invalid::new(field, format!("Nothing was shown at position {position}."))
}

/// What stands at a position that an answer names.
pub(super) fn picked<'a, T>(field: &str, list: &'a [T], position: usize) -> Result<&'a T, Invalid> {
    list.get(position).ok_or_else(|| nothing_at(field, position))
}

pub(super) fn read_answer<Type: Play>(answer: &Value) -> Result<Type::Answer, Invalid> {
    Ok(Invalid::read::<Option<_>, _>(answer)?.unwrap_or_default())
}

/// The same answer, with each position that it names replaced by what `to` gives for its list and that position.
pub(super) fn renumbered<Type: Play>(
    answer: &Value,
    to: &dyn Fn(usize, usize) -> Option<usize>,
) -> Result<Value, Invalid> {
    if answer.is_null() {
        return Ok(Value::Null);
    }
    let mut typed = read_answer::<Type>(answer)?;
    for (list, position) in Type::picks(&mut typed) {
        *position = to(list, *position).ok_or_else(|| nothing_at("", *position))?;
    }
    let mut whole = serde_json::json!(typed);
    // A client reads back the fields that it sent, and no others.
    if let (Value::Object(whole), Value::Object(sent)) = (&mut whole, answer) {
        whole.retain(|field, _| sent.contains_key(field));
    }
    Ok(whole)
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
