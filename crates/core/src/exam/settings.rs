use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LatePenalty, Mode, Scale, Terms};
use crate::points::Points;
use crate::question::check::Tries;
use crate::text::{MAX_TEXT_CHARS, Subject, check_optional};
use crate::time::Timestamp;
use crate::{Invalid, t, words};

const MAX_TRIES: u32 = 20;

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

words! {
    /// When an exercise shows its keys and explanations, if its feedback has them.
    pub enum ShowKeys {
        /// As soon as an attempt ends.
        Attempt = "attempt",
        /// Once it is closed, and nobody can still answer.
        Close = "close",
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
    /// Work that changes after this is late, and is taken until the close.
    pub due_at: Option<Timestamp>,
    pub late_penalty: Option<LatePenalty>,
    pub shuffle_items: bool,
    pub shuffle_choices: bool,
    pub negative_marking: bool,
    pub grading_scale: Scale,
    pub feedback: Feedback,
    /// For an exercise. Null is no limit.
    pub max_attempts: Option<u32>,
    pub keep: Keep,
    /// For an exercise: how many tries a student has at each question, by checking it. Null is no checks.
    pub tries: Option<u32>,
    /// The percentage of a question's points that each wrong check costs.
    pub try_penalty: Points,
    pub show_keys: ShowKeys,
    /// Students see the criteria that were ticked in their answers, beside their points.
    pub show_criteria: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            instructions: None,
            duration_s: None,
            opens_at: None,
            closes_at: None,
            due_at: None,
            late_penalty: None,
            shuffle_items: false,
            shuffle_choices: true,
            negative_marking: false,
            grading_scale: Scale::default(),
            feedback: Feedback::Full,
            max_attempts: None,
            keep: Keep::Best,
            tries: None,
            try_penalty: Points::ZERO,
            show_keys: ShowKeys::Attempt,
            show_criteria: false,
        }
    }
}

impl Settings {
    /// Every rule that they break.
    pub fn faults(&self) -> Vec<Invalid> {
        let instructions = self.instructions.as_deref();
        let mut faults = Vec::new();
        faults.extend(check_optional("instructions", Subject::Instructions, instructions, MAX_TEXT_CHARS).err());
        faults.extend(self.terms().faults_over(Terms::default()));
        let late_penalty = self.late_penalty.and_then(|penalty| penalty.validate().err());
        faults.extend(late_penalty.map(|invalid| invalid.within("latePenalty")));
        if self.tries.is_some_and(|tries| !(1..=MAX_TRIES).contains(&tries)) {
            faults.push(Invalid::new("tries", t!("Allow from 1 to {max} tries.", max = MAX_TRIES)));
        }
        if !(Points::ZERO..=Points::whole(100)).contains(&self.try_penalty) {
            faults.push(Invalid::new("tryPenalty", t!("A wrong check costs from 0 to 100 percent.")));
        }
        faults.extend(self.grading_scale.validate().err().map(|invalid| invalid.within("gradingScale")));
        faults
    }

    pub fn terms(&self) -> Terms {
        let Self { opens_at, closes_at, due_at, duration_s, max_attempts, .. } = *self;
        Terms { opens_at, closes_at, due_at, duration_s, max_attempts }
    }

    /// Without what only an exercise has, if they are for an exam.
    pub fn fitting(self, mode: Mode) -> Self {
        let Self { tries, try_penalty, show_keys, .. } =
            if mode == Mode::Exam { Self::default() } else { self.clone() };
        Self { tries, try_penalty, show_keys, ..self }
    }

    /// What it allows, if answers can be checked.
    pub fn checking(&self) -> Option<Tries> {
        self.tries.map(|allowed| Tries { allowed, penalty: self.try_penalty })
    }

    /// Whether a saved answer means and earns the same under both.
    pub fn marks_like(&self, other: &Self) -> bool {
        let marking = |settings: &Self| (settings.shuffle_items, settings.shuffle_choices, settings.negative_marking);
        marking(self) == marking(other) && self.checking() == other.checking()
    }
}
