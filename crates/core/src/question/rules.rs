//! What every type of question provides.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize};
use serde_json::Value;

use super::accepted::Check;
use super::worded::InWords;
use super::{Graded, Layout, Part, Pattern, Prepared, Verdict, Wording};
use crate::random::Shuffle;
use crate::variables::Values;
use crate::{Invalid, language, t};

/// A type as the bank sees it.
pub trait Rules {
    /// Checks all but the prompt, which every type has.
    fn validate(&self) -> Result<(), Invalid>;

    /// Runs a check on each accepted answer, and says where the one that fails it stands.
    fn check_answers<'a>(&'a self, _: Check<'_, 'a>) -> Result<(), Invalid> {
        Ok(())
    }

    fn prompt(&self) -> &str;

    /// Every text that its view has.
    fn shown_texts(&self) -> Vec<&str> {
        [vec![self.prompt()], self.lists().concat()].concat()
    }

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

    /// Whether a person judges its answers, or some part of them.
    fn is_graded_by_hand(&self) -> bool {
        false
    }

    /// Whether its key judges its answers, or some part of them.
    fn is_graded_by_key(&self) -> bool {
        !self.is_graded_by_hand()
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
pub trait Play: Rules + DeserializeOwned {
    type View: Serialize + JsonSchema + InWords<Self::Answer>;
    /// Its default is the blank answer.
    type Answer: Serialize + DeserializeOwned + JsonSchema + Default;

    fn read<'de, D: Deserializer<'de>>(config: D) -> Result<Self, Invalid> {
        Invalid::read(config)
    }

    fn view(&self, layout: &Layout) -> Self::View;

    /// The key in words that fit the view.
    fn shown_key(&self, _: &Layout, _: Wording) -> Vec<String> {
        self.key()
    }

    /// Each position that an answer names, after the number of its list.
    fn picks(_: &mut Self::Answer) -> Vec<(usize, &mut usize)> {
        Vec::new()
    }

    /// Replaces each position that an answer names by what `to` gives for its list and that position.
    fn renumber(&self, answer: &mut Self::Answer, to: Renumber) -> Result<(), Invalid> {
        for (list, position) in Self::picks(answer) {
            *position = to(list, *position).ok_or_else(|| nothing_at("", *position))?;
        }
        Ok(())
    }

    /// Refuses a new answer that holds more than any learner gives. One that is stored already is not asked.
    fn check_size(&self, _: &Self::Answer) -> Result<(), Invalid> {
        Ok(())
    }

    /// Grades an answer that names written positions. Refuses one that the view could not have given.
    fn grade(&self, marking: Marking, values: &Values, answer: Self::Answer) -> Result<Graded, Invalid>;
}

pub type Renumber<'a> = &'a dyn Fn(usize, usize) -> Option<usize>;

/// What grading takes beside the question and the answer.
#[derive(Clone, Copy)]
pub struct Marking<'a> {
    pub prepared: &'a Prepared,
    pub negative_marking: bool,
}

/// A list of a question that has a least and a greatest length.
pub(super) enum List {
    Answers,
    Blanks,
    Choices,
    Decoys,
    Items,
    Pairs,
    Parts,
}

pub(super) fn check_count(list: List, count: usize, least: usize, most: usize) -> Result<(), Invalid> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    let (field, message) = match list {
        List::Answers => {
            ("answers", t!("A question needs {least} to {most} answers, and this one has {count}.", least, most, count))
        }
        List::Blanks => {
            ("blanks", t!("A question needs {least} to {most} blanks, and this one has {count}.", least, most, count))
        }
        List::Choices => {
            ("choices", t!("A question needs {least} to {most} choices, and this one has {count}.", least, most, count))
        }
        List::Decoys => {
            ("decoys", t!("A question needs {least} to {most} decoys, and this one has {count}.", least, most, count))
        }
        List::Items => {
            ("items", t!("A question needs {least} to {most} items, and this one has {count}.", least, most, count))
        }
        List::Pairs => {
            ("pairs", t!("A question needs {least} to {most} pairs, and this one has {count}.", least, most, count))
        }
        List::Parts => {
            ("parts", t!("A question needs {least} to {most} parts, and this one has {count}.", least, most, count))
        }
    };
    Err(Invalid::new(field, message))
}

pub(super) fn check_weight(weight: Option<u32>) -> Result<(), Invalid> {
    const MAX_WEIGHT: u32 = 1000;
    if weight.is_some_and(|weight| !(1..=MAX_WEIGHT).contains(&weight)) {
        return Err(Invalid::new(
            "weight",
            t!("Its weight must be from 1 to {max}.", max = language::number(MAX_WEIGHT)),
        ));
    }
    Ok(())
}

fn nothing_at(field: &str, position: usize) -> Invalid {
    Invalid::new(field, t!("Nothing was shown at position {position}.", position))
}

/// What stands at a position that an answer names.
pub(super) fn picked<'a, T>(field: &str, list: &'a [T], position: usize) -> Result<&'a T, Invalid> {
    list.get(position).ok_or_else(|| nothing_at(field, position))
}

pub(super) fn read_answer<Type: Play>(answer: &Value) -> Result<Type::Answer, Invalid> {
    Ok(Invalid::read::<Option<_>, _>(answer)?.unwrap_or_default())
}

pub(super) fn renumbered<Type: Play>(config: &Type, answer: &Value, to: Renumber) -> Result<Value, Invalid> {
    if answer.is_null() {
        return Ok(Value::Null);
    }
    let mut typed = read_answer::<Type>(answer)?;
    config.renumber(&mut typed, to)?;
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
