//! Multiple choice, with one right choice or several.

mod labels;
mod lettered;

pub use lettered::Letters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Rules;
use crate::Invalid;
use crate::text::{MAX_TEXT_CHARS, check_optional, check_required};

/// One for each letter.
pub const MAX_CHOICES: usize = 26;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mcq {
    pub prompt: String,
    pub choices: Vec<Choice>,
    /// The learner may tick more than one choice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub multiple: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// As typed, with its label (`A. `) if it has one.
    pub text: String,
    #[serde(default)]
    pub correct: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
}

impl Mcq {
    pub fn letters(&self) -> Letters<'_> {
        Letters::of(self.choices.iter().map(|choice| choice.text.as_str()))
    }

    pub fn right_positions(&self) -> impl Iterator<Item = usize> {
        self.choices.iter().enumerate().filter(|(_, choice)| choice.correct).map(|(position, _)| position)
    }

    /// The right choices without their labels.
    pub(super) fn bare_key(&self) -> impl Iterator<Item = &str> {
        self.letters().bare().into_iter().zip(&self.choices).filter(|(_, choice)| choice.correct).map(|(text, _)| text)
    }
}

fn check_choice_count(count: usize) -> Result<(), Invalid> {
    if (2..=MAX_CHOICES).contains(&count) {
        return Ok(());
    }
    Err(Invalid::new("choices", format!("A question needs 2 to {MAX_CHOICES} choices, and this one has {count}.")))
}

impl Rules for Mcq {
    fn validate(&self) -> Result<(), Invalid> {
        check_required("prompt", "The question", &self.prompt, MAX_TEXT_CHARS)?;
        check_choice_count(self.choices.len())?;
        for (position, choice) in self.choices.iter().enumerate() {
            let check = || {
                check_required("text", "Its text", &choice.text, MAX_TEXT_CHARS)?;
                check_optional("feedback", "Its explanation", choice.feedback.as_deref(), MAX_TEXT_CHARS)
            };
            check().map_err(|Invalid { field, message }| {
                Invalid::new(format!("choices.{position}.{field}"), format!("Choice {}: {message}", position + 1))
            })?;
        }
        match self.right_positions().count() {
            0 => Err(Invalid::new("choices", "No choice is marked as right.")),
            2.. if !self.multiple => Err(Invalid::new("multiple", "Several choices are right, so set `multiple`.")),
            _ => Ok(()),
        }
    }

    fn prompt(&self) -> &str {
        &self.prompt
    }

    fn choices(&self) -> Vec<&str> {
        self.choices.iter().map(|choice| choice.text.as_str()).collect()
    }

    fn key(&self) -> Vec<String> {
        self.choices.iter().filter(|choice| choice.correct).map(|choice| choice.text.clone()).collect()
    }

    fn identity(&self) -> Vec<String> {
        self.letters().bare().into_iter().map(str::to_owned).collect()
    }
}
