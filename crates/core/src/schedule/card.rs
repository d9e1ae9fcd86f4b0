//! What FSRS knows of one learner's memory of one question.

use crate::day::Day;
use crate::time::Timestamp;
use crate::words;

words! {
    /// How well something was recalled. All but `again` count as right.
    pub enum Rating {
        Again = "again",
        Hard = "hard",
        Good = "good",
        Easy = "easy",
    }
}

impl Rating {
    /// An answer that is partly right was not recalled.
    pub fn of(is_right: bool) -> Self {
        if is_right { Self::Good } else { Self::Again }
    }
}

/// One answer in a learner's log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Review {
    pub rating: Rating,
    pub at: Timestamp,
    /// On the learner's own calendar.
    pub day: Day,
    /// When another program, in which it was given, would have asked again.
    pub due: Option<Day>,
}

impl Review {
    pub fn new(rating: Rating, at: Timestamp, day: Day) -> Self {
        Self { rating, at, day, due: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Card {
    pub stability: f32,
    pub difficulty: f32,
    pub first_day: Day,
    pub last_day: Day,
    /// The latest answer was wrong.
    pub missed: bool,
    /// When the program that it was imported from would have asked again.
    pub promised: Option<Day>,
}

impl Card {
    /// It has been answered on more than one day.
    pub(super) fn was_reviewed(self) -> bool {
        self.first_day < self.last_day
    }

    /// With no exam ahead: when its recall has sunk to 90%, which is how FSRS defines stability.
    pub fn due_on(self) -> Day {
        self.promised.unwrap_or(self.last_day.plus((self.stability.round() as i64).max(1)))
    }
}

/// One learner's answers to one question.
#[derive(Debug, Clone, Default)]
pub struct History {
    /// What was known of it before answers were kept.
    pub opening: Option<Card>,
    /// Oldest first.
    pub reviews: Vec<Review>,
}
