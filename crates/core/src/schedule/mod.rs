//! What to study today, and where that leads.

mod card;
mod forecast;

pub use card::{Card, Rating, Review, mean_recall};
pub use forecast::{Forecast, Load};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::day::Day;

const DEFAULT_NEW: usize = 20;
const DEFAULT_REVIEWS: usize = 200;
const DEFAULT_TARGET: u8 = 80;
pub const MAX_PER_DAY: usize = 5000;
const MAX_DAYS_TO_EXAM: i64 = 366;
/// Before an exam, a question that will be recalled this surely is not worth a review.
const SAFE_RECALL: f32 = 0.95;

/// One learner's settings for one quiz. Whatever is null takes its default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Plan {
    /// At most a year away. Once it has passed, it has no effect.
    pub exam_date: Option<Day>,
    /// By default 20, or before an exam as many as it takes to meet them all in two thirds of the days left.
    pub new_per_day: Option<usize>,
    /// By default 200.
    pub reviews_per_day: Option<usize>,
    /// The percentage wanted on the exam date. By default 80.
    pub target: Option<u8>,
}

impl Plan {
    pub fn validate(&self, today: Day) -> Result<(), Invalid> {
        if self.exam_date.is_some_and(|date| !(0..=MAX_DAYS_TO_EXAM).contains(&date.since(today))) {
            return Err(Invalid::new("examDate", "The exam date must be from today to a year from now."));
        }
        for (field, cap) in [("newPerDay", self.new_per_day), ("reviewsPerDay", self.reviews_per_day)] {
            if cap > Some(MAX_PER_DAY) {
                return Err(Invalid::new(field, format!("A day takes at most {MAX_PER_DAY} of them.")));
            }
        }
        if !(1..=100).contains(&self.target()) {
            return Err(Invalid::new("target", "The target must be from 1 to 100 percent."));
        }
        Ok(())
    }

    pub fn target(&self) -> u8 {
        self.target.unwrap_or(DEFAULT_TARGET)
    }

    pub fn exam_ahead(&self, today: Day) -> Option<Day> {
        self.exam_date.filter(|&date| date >= today)
    }

    /// The caps on new questions and on reviews. They hold for the whole day, however much of it is done.
    pub fn caps(&self, cards: &[Option<Card>], today: Day) -> (usize, usize) {
        let paced = |exam: Day| {
            let unseen_this_morning = cards.iter().filter(|card| card.is_none_or(|card| card.first_day >= today));
            let began = cards.iter().flatten().map(|card| card.first_day).min().unwrap_or(today).min(today);
            let kept_for_reviews = exam.since(began).min(42) / 3;
            unseen_this_morning.count().div_ceil((exam.since(today) - kept_for_reviews).max(1) as usize)
        };
        let new = self.exam_ahead(today).map_or(0, paced).clamp(DEFAULT_NEW, MAX_PER_DAY);
        (self.new_per_day.unwrap_or(new), self.reviews_per_day.unwrap_or(DEFAULT_REVIEWS))
    }

    /// What is left of today's work, as positions in `cards`, the most pressing first.
    pub fn queue(&self, cards: &[Option<Card>], today: Day) -> Vec<usize> {
        self.queue_within(self.caps(cards, today), cards, today)
    }

    fn queue_within(&self, (new_cap, review_cap): (usize, usize), cards: &[Option<Card>], today: Day) -> Vec<usize> {
        let done = cards.iter().flatten().filter(|card| card.last_day >= today);
        let (new_done, reviews_done): (Vec<&Card>, Vec<&Card>) = done.partition(|card| card.first_day >= today);
        let exam = self.exam_ahead(today);
        let pressing = |(position, card): (usize, &Option<Card>)| {
            let card = card.filter(|card| card.last_day < today)?;
            match exam {
                // The weakest first would spend the days on a few hard questions that a review helps little.
                Some(exam) => {
                    (card.recall_on(exam) < SAFE_RECALL).then(|| (position, -card.gain_by_review(today, exam)))
                }
                None => (card.due_on() <= today).then(|| (position, card.recall_on(today))),
            }
        };
        let mut reviews: Vec<(usize, f32)> = cards.iter().enumerate().filter_map(pressing).collect();
        reviews.sort_by(|one, other| one.1.total_cmp(&other.1));
        let reviews = reviews.iter().map(|review| review.0).take(review_cap.saturating_sub(reviews_done.len()));
        let new = cards.iter().enumerate().filter(|(_, card)| card.is_none()).map(|(position, _)| position);
        let new = new.take(new_cap.saturating_sub(new_done.len()));
        // What was never seen has the lowest recall of all on the exam date.
        if exam.is_some() { new.chain(reviews).collect() } else { reviews.chain(new).collect() }
    }
}
