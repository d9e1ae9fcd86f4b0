//! What FSRS knows of one learner's memory of one question.

use std::sync::LazyLock;

use fsrs::{FSRS, FSRS6_DEFAULT_DECAY, MemoryState, current_retrievability};

use crate::day::Day;
use crate::time::Timestamp;
use crate::words;

/// A question is due when its recall has sunk to this. FSRS defines stability as the days until then.
const DUE_AT_RECALL: f32 = 0.9;

static MODEL: LazyLock<FSRS> = LazyLock::new(FSRS::default);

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
    /// The card after an answer. A question that was never answered has none before.
    pub fn after(before: Option<Self>, rating: Rating, today: Day) -> Self {
        let elapsed = before.map_or(0, |card| u32::try_from(today.since(card.last_day)).unwrap_or(0));
        let next = MODEL.next_states(before.map(Self::memory), DUE_AT_RECALL, elapsed).map(|next| match rating {
            Rating::Again => next.again.memory,
            Rating::Hard => next.hard.memory,
            Rating::Good => next.good.memory,
            Rating::Easy => next.easy.memory,
        });
        // FSRS refuses only a state that is not a number, and such a card starts afresh.
        let MemoryState { stability, difficulty } = next.unwrap_or(MemoryState { stability: 1.0, difficulty: 5.0 });
        let first_day = before.map_or(today, |card| card.first_day);
        Self { stability, difficulty, first_day, last_day: today, missed: rating == Rating::Again, promised: None }
    }

    fn memory(self) -> MemoryState {
        MemoryState { stability: self.stability, difficulty: self.difficulty }
    }

    /// The chance of recalling it on `day`, if it is not seen again before.
    pub fn recall_on(self, day: Day) -> f32 {
        current_retrievability(self.memory(), day.since(self.last_day).max(0) as f32, FSRS6_DEFAULT_DECAY)
    }

    /// By how much a review today is expected to raise the chance of recalling it on `exam`.
    pub fn gain_by_review(self, today: Day, exam: Day) -> f32 {
        let [right, wrong] =
            [true, false].map(|is_right| Self::after(Some(self), Rating::of(is_right), today).recall_on(exam));
        let recall = self.recall_on(today);
        recall * right + (1.0 - recall) * wrong - self.recall_on(exam)
    }

    pub fn due_on(self) -> Day {
        self.promised.unwrap_or(self.last_day.plus((self.stability.round() as i64).max(1)))
    }
}

/// The share of the questions that can be counted on that day. One that was last answered wrongly counts as little as
/// an unseen one, though FSRS takes whatever was just shown as recalled.
pub fn mean_recall(cards: &[Option<Card>], day: Day) -> f32 {
    let sum: f64 = cards.iter().flatten().filter(|card| !card.missed).map(|card| f64::from(card.recall_on(day))).sum();
    (sum / cards.len().max(1) as f64) as f32
}
