//! An item in the terms that both versions share: text with places to respond, and rules that score the responses.

use std::rc::Rc;

use quizhall_core::category::CategoryPath;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::tags::Tags;
use quizhall_core::variables::Variation;
use quizhall_core::{number, t};

use super::rich::Rich;
use crate::bank::about;

pub const MAX_RESPONSES: usize = 100;

#[derive(Default)]
pub struct Task {
    pub title: String,
    /// The passage that it shares with other items.
    pub passage: Option<Rc<Rich>>,
    pub instructions: Rich,
    /// Has a [`super::rich::SLOT`] for each response, unless the shape is a match.
    pub body: Rich,
    pub shape: Shape,
    pub responses: Vec<Response>,
    pub rules: Vec<Rule>,
    pub feedback: Vec<Feedback>,
    pub reference: Rich,
    pub rubric: Rich,
    /// Whether it is an essay that is handed in as a file.
    pub takes_file: bool,
    /// Whether the item's type gives partial credit, whatever its rules say.
    pub is_partial: bool,
    pub is_markdown: bool,
    pub category: Option<CategoryPath>,
    pub tags: Tags,
    /// Its variables, and the key that stands in for the number that its rules have.
    pub calculated: Option<(Variation, Accepted)>,
    pub points: Option<f64>,
    pub losses: Vec<&'static str>,
}

/// What an item is, where its responses alone do not tell.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    AsResponses,
    Essay,
    /// Even a lone list of choices is a dropdown in the text.
    Inline,
    Match,
    /// A match of places to items.
    Ranking,
    /// The body has its blanks' markers already.
    Marked,
}

#[derive(Clone, Default)]
pub struct Response {
    pub id: String,
    pub kind: Kind,
    pub caption: Rich,
    pub labels: Rc<[Label]>,
    /// What picking a label earns if no rule names it.
    pub default_points: f64,
    pub most_points: Option<f64>,
    /// Whether the file says that its labels, or one of them, must not move.
    pub keeps_order: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    One,
    Several,
    Ordered,
    Text,
    Number,
}

#[derive(Clone)]
pub struct Label {
    pub id: String,
    pub text: Rc<Rich>,
}

pub struct Feedback {
    pub id: String,
    pub text: Rich,
    /// Whether it is for everyone, whatever the rules say.
    pub is_general: bool,
}

#[derive(Clone, Default)]
pub struct Rule {
    pub wanted: Vec<Wanted>,
    /// Whether some of `wanted` will do.
    pub has_alternatives: bool,
    pub has_exclusions: bool,
    /// Whether it tests something that `wanted` cannot say.
    pub is_obscure: bool,
    pub points: Option<f64>,
    /// Whether it holds for a right answer, though its points are counted elsewhere.
    pub is_right: bool,
    /// The ids of the feedback that it shows.
    pub shows: Vec<String>,
}

#[derive(Clone)]
pub struct Wanted {
    pub response: usize,
    pub test: Test,
    pub case_sensitive: bool,
    /// In an ordered response, if the order of the tests is not the answer's.
    pub position: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Test {
    /// A label's id, or what is typed.
    Equal(String),
    Pattern(String),
    Near {
        number: f64,
        tolerance: f64,
    },
}

impl Task {
    pub fn refusal(&self, reason: impl std::fmt::Display) -> String {
        about(&self.body.words(), reason)
    }

    pub fn check_size(&self) -> Result<(), String> {
        match self.responses.len() {
            0 if self.takes_file => Ok(()),
            0 => Err(self.refusal(t!("It is only a text, with nothing to answer."))),
            1..=MAX_RESPONSES => Ok(()),
            _ => Err(self.refusal(t!("It has more blanks or parts than the limit of {max}.", max = MAX_RESPONSES))),
        }
    }
}

impl Kind {
    pub fn is_set(self) -> bool {
        matches!(self, Self::Several | Self::Ordered)
    }

    pub fn is_typed(self) -> bool {
        matches!(self, Self::Text | Self::Number)
    }
}

impl Rule {
    /// Whether it holds for every answer that gets as far as it.
    pub fn is_for_any_other(&self) -> bool {
        self.wanted.is_empty() && !self.is_obscure && !self.has_exclusions
    }

    pub fn earns(&self) -> bool {
        self.points.is_some_and(|points| points > 0.0)
    }
}

impl Wanted {
    pub fn new(response: usize, test: Test) -> Self {
        Self { response, test, case_sensitive: false, position: None }
    }
}

impl Test {
    pub fn containing(text: &str) -> Self {
        Self::Pattern(format!(".*{}.*", regex::escape(text)))
    }

    /// A range, around `stated` if that is its middle.
    pub fn between(low: f64, high: f64, stated: Option<f64>) -> Self {
        let scale = low.abs().max(high.abs());
        let middle = low / 2.0 + high / 2.0;
        let number = stated.filter(|stated| (stated - middle).abs() <= scale * 1e-12).unwrap_or(tidy(middle, scale));
        Self::Near { number, tolerance: tidy(high / 2.0 - low / 2.0, scale) }
    }
}

/// Without the noise that binary arithmetic on numbers of this size leaves: 0.3 − 0.1 is 0.2.
pub fn tidy(value: f64, scale: f64) -> f64 {
    let decimals = (14.0 - scale.abs().log10().floor()).clamp(0.0, 340.0) as usize;
    format!("{value:.decimals$}").parse().unwrap_or(value)
}

pub fn decimal(text: &str) -> Option<f64> {
    let as_typed = || number::read(text, "en").filter(|(_, unit)| unit.is_empty()).map(|(value, _)| value);
    text.trim().parse().ok().or_else(as_typed).filter(|value: &f64| value.is_finite())
}
