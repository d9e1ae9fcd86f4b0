//! Which of a student's attempts counts.

use super::Keep;
use crate::points::Points;

/// An attempt that has ended.
#[derive(Debug, Clone, Copy)]
pub struct Tally {
    pub total: Points,
    pub waits_for_grading: bool,
    pub has_answer: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counting {
    pub position: usize,
    /// Another attempt waits for a grader, and may yet take its place.
    pub is_provisional: bool,
}

impl Keep {
    /// `attempts` come oldest first. One with no answer replaces nothing, and of equal totals the first is the best.
    pub fn counting(self, attempts: &[Tally]) -> Option<Counting> {
        let numbered = || attempts.iter().enumerate();
        let position = match self {
            Self::Best => numbered().rev().max_by_key(|(_, attempt)| attempt.total)?.0,
            Self::Last => numbered().rfind(|&(position, attempt)| attempt.has_answer || position == 0)?.0,
        };
        let another_waits = numbered().any(|(other, attempt)| other != position && attempt.waits_for_grading);
        Some(Counting { position, is_provisional: self == Self::Best && another_waits })
    }
}
