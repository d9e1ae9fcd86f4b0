//! What to study today, and where that leads.

mod advice;
mod card;
mod exam;
mod fit;
mod forecast;
mod memory;
mod model;
mod pace;
mod plan;
mod today;

pub use advice::{Advice, Effort, Remedy};
pub use card::{Card, History, Rating, Review};
pub use fit::{FIRST_FIT_AT, MOST_FITTED, next_fit_at};
pub use forecast::{Forecast, Load};
pub use memory::Memory;
pub use model::Model;
pub use pace::Pace;
pub use plan::{MAX_PER_DAY, Plan, Weekday, Weekdays};
pub use today::Today;

use crate::day::Day;

/// One learner with one quiz, on one day. A question is known by its position in `cards` and in `morning`.
#[derive(Clone, Copy)]
pub struct Study<'a> {
    pub plan: Plan,
    pub day: Day,
    pub memory: &'a Memory,
    pub pace: Pace,
    pub cards: &'a [Option<Card>],
    /// As they were when the day began. The day's work is chosen from these, so that it does not grow as it is done.
    pub morning: &'a [Option<Card>],
}

impl Study<'_> {
    /// The answers that fit into the daily limit.
    fn most_answers(&self) -> f32 {
        self.plan.minutes_per_day.map_or(f32::INFINITY, |minutes| self.pace.answers_in(minutes))
    }
}

/// Rounds down: a prediction should not flatter.
pub fn percent(share: f32) -> u8 {
    (share * 100.0) as u8
}
