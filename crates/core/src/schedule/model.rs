//! FSRS, with its default parameters or a learner's own.

use fsrs::{DEFAULT_PARAMETERS, FSRS, MemoryState, NextStates, current_retrievability};

use super::{Card, History, Rating, Review};
use crate::day::Day;

/// Only the states are read, so the retention that FSRS works its intervals out for does not matter.
const ANY_RETENTION: f32 = 0.9;

#[derive(Debug, Clone)]
pub struct Model {
    fsrs: FSRS,
    parameters: [f32; 21],
}

impl Default for Model {
    fn default() -> Self {
        Self { fsrs: FSRS::default(), parameters: DEFAULT_PARAMETERS }
    }
}

/// An answer on a later day than the one before it, and so a test of the learner's memory.
pub(super) struct Test {
    pub before: Card,
    pub day: Day,
    pub was_recalled: bool,
}

impl Model {
    /// None unless they are the 21 numbers of FSRS-6.
    pub fn new(parameters: &[f32]) -> Option<Self> {
        Some(Self { fsrs: FSRS::new(parameters).ok()?, parameters: parameters.try_into().ok()? })
    }

    pub fn parameters(&self) -> &[f32] {
        &self.parameters
    }

    fn next(&self, before: Option<Card>, day: Day) -> Option<NextStates> {
        let elapsed = before.map_or(0, |card| u32::try_from(day.since(card.last_day)).unwrap_or(0));
        self.fsrs.next_states(before.map(state), ANY_RETENTION, elapsed).ok()
    }

    /// The card after an answer. A question that was never answered has none before.
    pub fn after(&self, before: Option<Card>, rating: Rating, day: Day) -> Card {
        answered(before, self.next(before, day).as_ref(), rating, day)
    }

    /// The card after a right answer, and after a wrong one that was put right in the same sitting.
    pub(super) fn outcomes(&self, before: Option<Card>, day: Day) -> [Card; 2] {
        let next = self.next(before, day);
        let [right, wrong] = [Rating::Good, Rating::Again].map(|rating| answered(before, next.as_ref(), rating, day));
        [right, self.after(Some(wrong), Rating::Good, day)]
    }

    pub fn replay(&self, history: &History) -> Option<Card> {
        let step =
            |card, review: &Review| Some(Card { promised: review.due, ..self.after(card, review.rating, review.day) });
        history.reviews.iter().fold(history.opening, step)
    }

    pub(super) fn tests(&self, history: &History) -> impl Iterator<Item = Test> {
        let mut card = history.opening;
        history.reviews.iter().filter_map(move |&Review { rating, day, .. }| {
            let before = card.replace(self.after(card, rating, day))?;
            (before.last_day < day).then_some(Test { before, day, was_recalled: rating != Rating::Again })
        })
    }

    /// The chance of recalling it on `day`, if it is not seen again before.
    pub fn recall_on(&self, card: Card, day: Day) -> f32 {
        let [.., decay] = self.parameters;
        current_retrievability(state(card), day.since(card.last_day).max(0) as f32, decay)
    }
}

fn state(Card { stability, difficulty, .. }: Card) -> MemoryState {
    MemoryState { stability, difficulty }
}

fn answered(before: Option<Card>, next: Option<&NextStates>, rating: Rating, day: Day) -> Card {
    let next = next.map(|next| match rating {
        Rating::Again => next.again.memory,
        Rating::Hard => next.hard.memory,
        Rating::Good => next.good.memory,
        Rating::Easy => next.easy.memory,
    });
    // FSRS refuses only a state that is not a number, and such a card starts afresh.
    let MemoryState { stability, difficulty } = next.unwrap_or(MemoryState { stability: 1.0, difficulty: 5.0 });
    let first_day = before.map_or(day, |card| card.first_day);
    Card { stability, difficulty, first_day, last_day: day, missed: rating == Rating::Again, promised: None }
}
