//! Multiple choice, with one right choice or several. True or false is one too.

mod labels;
mod lettered;
mod play;
mod prose;
mod shuffling;
mod wording;

pub use lettered::Letters;
pub use play::{McqAnswer, McqView, ShownChoice};
pub(super) use prose::refers_to_letters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use shuffling::ChoiceOrder;
pub(super) use shuffling::{movable_choices, shown_order};

use super::rules::{List, check_count};
use super::{Layout, Part, Rules, Verdict};
use crate::invalid::{check, check_each};
use crate::random::Shuffle;
use crate::text::{MAX_TEXT_CHARS, Subject, check_optional, check_required};
use crate::{Invalid, t, words};

/// One for each letter.
pub const MAX_CHOICES: usize = 26;

words! {
    pub enum Policy {
        AllOrNothing = "all_or_nothing",
        /// The share of the right choices that are ticked, less the share of the wrong ones, and at least 0.
        Partial = "partial",
        /// The sum of the ticked choices' weights, within 0 and 1.
        Weighted = "weighted",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mcq {
    pub prompt: String,
    pub choices: Vec<Choice>,
    /// Whether the learner may tick several choices; by default, if several are right. If not, any right one will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub multiple: Option<bool>,
    /// By default `weighted` if a choice has a weight, and `all_or_nothing` if none has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub policy: Option<Policy>,
    /// `false` keeps the choices as written, even where a run or an evaluation shuffles them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shuffle: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// It needs no letter. One that it has (`A. `) is not shown.
    pub text: String,
    #[serde(default)]
    pub correct: bool,
    /// What ticking it earns, from −1 to 1. Without one, the right choices share the marks and a wrong one earns 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
}

impl Choice {
    pub fn new(text: impl Into<String>, correct: bool) -> Self {
        Self { text: text.into(), correct, ..Self::default() }
    }

    pub fn is_penalised(&self) -> bool {
        self.weight.is_some_and(|weight| weight < 0.0)
    }

    fn validate(&self) -> Result<(), Invalid> {
        check_required("text", Subject::ItsText, &self.text, MAX_TEXT_CHARS)?;
        match self.weight {
            Some(weight) if !(-1.0..=1.0).contains(&weight) => {
                Err(Invalid::new("weight", t!("Its weight must be from -1 to 1.")))
            }
            Some(weight) if self.correct && weight <= 0.0 => {
                Err(Invalid::new("weight", t!("A right choice must earn something.")))
            }
            _ => check_optional("feedback", Subject::ItsExplanation, self.feedback.as_deref(), MAX_TEXT_CHARS),
        }
    }
}

pub(super) fn validate_choices(choices: &[Choice], most: usize) -> Result<(), Invalid> {
    check_count(List::Choices, choices.len(), 2, most)?;
    let has_key = choices.iter().any(|choice| choice.correct);
    Invalid::all([
        check_each("choices", |number| t!("Choice {number}", number), choices, Choice::validate),
        check(has_key, "choices", t!("No choice is marked as right.")),
    ])
}

impl Mcq {
    pub fn letters(&self) -> Letters<'_> {
        Letters::of(self.choices.iter().map(|choice| choice.text.as_str()))
    }

    pub fn right_positions(&self) -> impl Iterator<Item = usize> {
        self.choices.iter().enumerate().filter(|(_, choice)| choice.correct).map(|(position, _)| position)
    }

    pub fn is_multiple(&self) -> bool {
        self.multiple.unwrap_or_else(|| self.right_positions().count() > 1)
    }

    pub fn effective_policy(&self) -> Policy {
        let has_weights = self.choices.iter().any(|choice| choice.weight.is_some());
        self.policy.unwrap_or(if has_weights { Policy::Weighted } else { Policy::AllOrNothing })
    }

    /// Whether its grading uses a weight below 0.
    pub fn has_penalties(&self) -> bool {
        self.effective_policy() == Policy::Weighted && self.choices.iter().any(Choice::is_penalised)
    }

    /// A choice that stands twice, labels aside.
    pub fn repeated_choice(&self) -> Option<&str> {
        let mut seen = std::collections::HashSet::new();
        self.letters().bare().into_iter().find(|text| !seen.insert(text.trim()))
    }
}

impl Rules for Mcq {
    fn validate(&self) -> Result<(), Invalid> {
        validate_choices(&self.choices, MAX_CHOICES)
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

    fn key_identity(&self) -> Vec<String> {
        self.identity()
            .into_iter()
            .zip(&self.choices)
            .filter(|(_, choice)| choice.correct)
            .map(|(text, _)| text)
            .collect()
    }

    fn lists(&self) -> Vec<Vec<&str>> {
        vec![self.letters().bare()]
    }

    fn lay_out(&self, shuffle_choices: bool, chance: &mut dyn Shuffle) -> Layout {
        Layout::of(vec![self.choice_order(shuffle_choices).draw(chance)])
    }

    fn parts(&self, layout: &Layout, verdicts: &[Verdict]) -> Vec<Part> {
        let choices = layout.arrange(0, verdicts).zip(layout.arrange(0, &self.choices));
        choices.map(|(verdict, choice)| verdict.with_feedback(choice.feedback.as_ref())).collect()
    }
}
