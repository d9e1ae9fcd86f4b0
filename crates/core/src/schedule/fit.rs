//! Fits FSRS's parameters to one learner's log.

use fsrs::{ComputeParametersInput, FSRSItem, FSRSReview, TrainingConfig, compute_parameters};

use super::{History, Model, Rating};
use crate::day::Day;
use crate::random::Random;

/// The reviews that a log needs before it is fitted.
pub const FIRST_FIT_AT: i64 = 400;
/// The reviews that a fit should be given at most. More would take longer, and change little.
pub const MOST_FITTED: usize = 40_000;
const MOST_BETWEEN_FITS: i64 = 10_000;
/// The optimiser takes a copy of a question's history for each of its reviews, so only the start of a long one is used.
const LONGEST_HISTORY: usize = 64;
/// One question in so many is kept from the optimiser, to judge the result by.
const HELD_OUT: u64 = 4;
const FEWEST_TESTS: usize = 30;
/// With its own batch size, the optimiser would take only a handful of steps on a short log.
const BATCHES: usize = 16;

/// The size of the log at which it is fitted again.
pub fn next_fit_at(reviews: i64) -> i64 {
    (reviews + (reviews / 4).min(MOST_BETWEEN_FITS)).max(FIRST_FIT_AT)
}

fn items(history: &History) -> Vec<(Day, FSRSItem)> {
    let (mut reviews, mut items, mut last_day) = (Vec::new(), Vec::new(), None);
    for review in history.reviews.iter().take(LONGEST_HISTORY) {
        let elapsed = last_day.replace(review.day).map_or(0, |last| review.day.since(last));
        let rating = match review.rating {
            Rating::Again => 1,
            Rating::Hard => 2,
            Rating::Good => 3,
            Rating::Easy => 4,
        };
        reviews.push(FSRSReview { rating, delta_t: u32::try_from(elapsed).unwrap_or(0) });
        if elapsed > 0 {
            items.push((review.day, FSRSItem { reviews: reviews.clone() }));
        }
    }
    items
}

impl Model {
    /// The log loss of each prediction that it would have made.
    fn losses(&self, histories: &[&History]) -> Vec<f32> {
        let tests = histories.iter().flat_map(|history| self.tests(history));
        tests
            .map(|test| {
                let recall = self.recall_on(test.before, test.day).clamp(1e-4, 1.0 - 1e-4);
                -(if test.was_recalled { recall } else { 1.0 - recall }).ln()
            })
            .collect()
    }

    /// Parameters fitted to these histories, if they predict those that were held out better than this model does.
    /// Each comes with a number that is its own for good, so that no later fit is judged on what an earlier one saw.
    pub fn improved<'a>(&self, histories: impl Iterator<Item = (u64, &'a History)>) -> Option<Self> {
        let (mut held_out, mut lessons) = (Vec::new(), Vec::new());
        // The optimiser needs a question's answers from the first.
        for ((number, history), card) in histories.filter(|(_, history)| history.opening.is_none()).zip(0..) {
            if Random::new(number).draw().is_multiple_of(HELD_OUT) {
                held_out.push(history);
            } else {
                lessons.extend(items(history).into_iter().map(|(day, item)| (day, (item, card))));
            }
        }
        let before = self.losses(&held_out);
        if before.len() < FEWEST_TESTS {
            return None;
        }
        // It weighs the later ones more.
        lessons.sort_by_key(|&(day, _)| day);
        let (train_set, card_ids): (Vec<FSRSItem>, Vec<i64>) = lessons.into_iter().map(|(_, lesson)| lesson).unzip();
        let usual = TrainingConfig::default();
        let batch_size = (train_set.len() / BATCHES).clamp(LONGEST_HISTORY, usual.batch_size);
        let input = ComputeParametersInput {
            train_set,
            card_ids: Some(card_ids),
            training_config: Some(TrainingConfig { batch_size, ..usual }),
            ..ComputeParametersInput::default()
        };
        let fitted = Self::new(&compute_parameters(input).ok()?)?;
        let is_better = fitted.losses(&held_out).iter().sum::<f32>() < before.iter().sum();
        Some(fitted).filter(|fitted| is_better && fitted.parameters() != Self::default().parameters())
    }
}
