//! What grading says of an answer: as it is stored, and as a learner is told.

use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fraction::Fraction;
use crate::t;

#[derive(Debug, Clone, PartialEq)]
pub struct Graded {
    /// `None` when a person must grade it.
    pub share: Option<Fraction>,
    /// One for each choice, blank, prompt, item or part as written, or one for a typed answer.
    pub verdicts: Vec<Verdict>,
}

/// What grading said of one part. It is stored as it serialises, and a learner is shown it as a [`Part`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Verdict {
    #[serde(skip_serializing_if = "Not::not")]
    pub right: bool,
    /// The written position of the accepted answer, or of the dropdown's choice, that decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slip: Option<Slip>,
    /// The written positions of the choices that were ticked in a blank.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ticked: Vec<usize>,
    /// For a part of a `parts` question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Box<PartVerdict>>,
}

/// Why a typed answer could not even be compared with its key.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Slip {
    /// It is no number or expression, where nothing else is accepted.
    Unreadable,
    NoUnit,
    OtherUnit,
}

/// What grading said of a part that is a question of its own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PartVerdict {
    share: Option<f64>,
    /// It earned more with the learner's own earlier results than with the right ones.
    #[serde(skip_serializing_if = "Not::not")]
    pub carried: bool,
    pub verdicts: Vec<Verdict>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// For a choice, whether it is a right one. For the rest, whether the learner had it fully right.
    pub right: bool,
    pub feedback: Option<String>,
    /// The number that the typed text was taken for.
    pub read_as: Option<f64>,
    /// For a part of a `parts` question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<PartResult>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PartResult {
    /// What its key gives it of one point. Null when a person must grade it.
    pub hundredths: Option<i64>,
    /// It earned more with the learner's own earlier results than with the right ones.
    pub carried: bool,
    /// As for a whole question of its type.
    pub parts: Vec<Part>,
    pub key: Vec<String>,
}

impl PartVerdict {
    pub(super) fn new(carried: bool, Graded { share, verdicts }: Graded) -> Self {
        Self { share: share.map(Fraction::to_decimal), carried, verdicts }
    }

    /// Of this part alone. `None` when a person must grade it.
    pub fn share(&self) -> Option<Fraction> {
        self.share.map(Fraction::on_grid)
    }
}

impl Verdict {
    pub(super) fn judged(right: bool) -> Self {
        Self { right, ..Self::default() }
    }

    pub(super) fn with_feedback(&self, feedback: Option<&String>) -> Part {
        let of_slip = match self.slip {
            Some(Slip::NoUnit) => Some(t!("The answer needs its unit.")),
            Some(Slip::OtherUnit) => Some(t!("The answer is not in a unit that this question takes.")),
            Some(Slip::Unreadable) | None => None,
        };
        let feedback = feedback.cloned().or(of_slip.map(str::to_owned));
        Part { right: self.right, feedback, read_as: self.read_as, result: None }
    }

    /// Whether it, or a field of its part, could not be read.
    pub(super) fn is_unreadable(&self) -> bool {
        self.slip == Some(Slip::Unreadable) || self.part.iter().flat_map(|part| &part.verdicts).any(Self::is_unreadable)
    }
}
