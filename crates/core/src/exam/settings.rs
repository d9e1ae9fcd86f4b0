use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Scale;
use crate::text::{MAX_TEXT_CHARS, check_optional};
use crate::time::Timestamp;
use crate::{Invalid, words};

const MAX_DURATION_S: u32 = 7 * 24 * 60 * 60;

words! {
    /// What a student is told, once they are told anything. Each includes the ones before it.
    pub enum Feedback {
        None = "none",
        /// The total and the grade.
        Grade = "grade",
        /// Each question with their answer, its points and the grader's comment.
        Points = "points",
        /// The keys and the explanations.
        Full = "full",
    }
}

words! {
    /// Which of a student's attempts at an exercise counts.
    pub enum Keep {
        Best = "best",
        Last = "last",
    }
}

// It is stored too, so a field that is added takes its default in the rows that lack it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[schemars(!default)]
pub struct Settings {
    /// Shown before the start.
    pub instructions: Option<String>,
    pub duration_s: Option<u32>,
    pub opens_at: Option<Timestamp>,
    pub closes_at: Option<Timestamp>,
    pub shuffle_items: bool,
    pub shuffle_choices: bool,
    pub negative_marking: bool,
    pub grading_scale: Scale,
    pub feedback: Feedback,
    /// For an exercise. Null is no limit.
    pub max_attempts: Option<u32>,
    pub keep: Keep,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            instructions: None,
            duration_s: None,
            opens_at: None,
            closes_at: None,
            shuffle_items: false,
            shuffle_choices: true,
            negative_marking: false,
            grading_scale: Scale::default(),
            feedback: Feedback::Full,
            max_attempts: None,
            keep: Keep::Best,
        }
    }
}

impl Settings {
    pub fn validate(&self) -> Result<(), Invalid> {
        check_optional("instructions", "The instructions' text", self.instructions.as_deref(), MAX_TEXT_CHARS)?;
        if self.duration_s.is_some_and(|duration| !(1..=MAX_DURATION_S).contains(&duration)) {
            return Err(Invalid::new("durationS", "The duration must be from a second to a week."));
        }
        if self.opens_at.zip(self.closes_at).is_some_and(|(opens, closes)| closes <= opens) {
            return Err(Invalid::new("closesAt", "It must close after it opens."));
        }
        if self.max_attempts == Some(0) {
            return Err(Invalid::new("maxAttempts", "Allow at least one attempt."));
        }
        self.grading_scale.validate().map_err(|invalid| invalid.within("gradingScale"))
    }

    /// Whether a saved answer means and earns the same under both.
    pub fn marks_like(&self, other: &Self) -> bool {
        let marking = |settings: &Self| (settings.shuffle_items, settings.shuffle_choices, settings.negative_marking);
        marking(self) == marking(other)
    }
}
