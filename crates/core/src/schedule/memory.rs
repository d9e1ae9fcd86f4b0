//! How one learner remembers one quiz: FSRS, corrected by how its predictions for them have turned out.
//!
//! The correction is a logistic regression. It has so few weights that some dozens of answers move it, and it can
//! follow a way of forgetting that no FSRS parameters describe.

use super::model::Test;
use super::{Card, History, Model, Rating, Review};
use crate::day::Day;

const FEATURES: usize = 6;
type Features = [f32; FEATURES];

/// How far each weight is expected to lie from 0, before any answer is seen.
const SPREADS: Features = [0.6, 0.2, 0.4, 0.4, 0.4, 0.5];
/// The weight of long gaps. FSRS's default curve is very flat there, and a plan that trusts it wrongly finds out too
/// late. So it starts with some doubt, and never makes a longer gap better than FSRS says.
const LONG_GAP: usize = 4;
const DOUBT: f32 = 0.3;
/// In days.
const USUAL_GAP: f32 = 6.0;
const MOST_STEPS: usize = 25;
/// An answer counts for half after this many days.
const HALF_LIFE: f32 = 30.0;
const OLDEST_DAYS: i64 = 180;
/// What is assumed of a learner with no answers, and for how many answers that counts.
const RIGHT_AT_FIRST_SIGHT: f32 = 0.5;
const RETRIES_FOR_A_MISS: f32 = 1.2;
const ASSUMED_ANSWERS: f32 = 10.0;

#[derive(Debug, Clone)]
pub struct Memory {
    pub(super) model: Model,
    weights: Features,
    /// The reviews that the weights rest on, old ones counting for less.
    pub(super) tests: f32,
    first_sight: f32,
    retries: f32,
}

pub(super) fn logit(chance: f32) -> f32 {
    let chance = chance.clamp(1e-4, 1.0 - 1e-4);
    (chance / (1.0 - chance)).ln()
}

fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// The log odds that FSRS gives, and what the correction goes by, each about 0 for a usual review.
fn features(model: &Model, card: Card, day: Day) -> (f32, Features) {
    let odds = logit(model.recall_on(card, day));
    let gap = (day.since(card.last_day).max(1) as f32 / USUAL_GAP).ln();
    let (short, long) = ((-gap).max(0.0), gap.clamp(0.0, 2.0));
    (odds, [1.0, odds.min(4.0) - 1.5, (card.difficulty - 5.0) / 3.0, short, long, f32::from(card.was_reviewed())])
}

fn corrected(odds: f32, features: &Features, weights: &Features) -> f32 {
    logistic(odds + features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum::<f32>())
}

struct Sample {
    odds: f32,
    features: Features,
    outcome: f32,
    counts_for: f32,
}

/// The likeliest weights, by Newton's method.
fn regress(samples: &[Sample]) -> Features {
    let mut weights = [0.0; FEATURES];
    for _ in 0..MOST_STEPS {
        let (mut slopes, mut curves) = ([0.0; FEATURES], [[0.0; FEATURES]; FEATURES]);
        for (at, spread) in SPREADS.into_iter().enumerate() {
            (slopes[at], curves[at][at]) = (-weights[at] / spread.powi(2), spread.powi(-2));
        }
        slopes[LONG_GAP] -= DOUBT / SPREADS[LONG_GAP].powi(2);
        for Sample { odds, features, outcome, counts_for } in samples {
            let chance = corrected(*odds, features, &weights);
            for ((slope, row), one) in slopes.iter_mut().zip(&mut curves).zip(features) {
                *slope += counts_for * (outcome - chance) * one;
                for (curve, other) in row.iter_mut().zip(features) {
                    *curve += counts_for * chance * (1.0 - chance) * one * other;
                }
            }
        }
        let steps = solve(&curves, &slopes, -weights[LONG_GAP]);
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        weights = std::array::from_fn(|at| weights[at] + steps[at] / longest.max(1.0));
        if longest < 0.005 {
            break;
        }
    }
    weights
}

/// Projected Gauss-Seidel, which converges because the matrix is positive definite.
fn solve(matrix: &[Features; FEATURES], right: &Features, most_for_long_gap: f32) -> Features {
    let mut unknowns = [0.0; FEATURES];
    for at in (0..FEATURES).cycle().take(FEATURES * 50) {
        let left: f32 = matrix[at].iter().zip(&unknowns).map(|(factor, unknown)| factor * unknown).sum();
        unknowns[at] += (right[at] - left) / matrix[at][at];
        unknowns[LONG_GAP] = unknowns[LONG_GAP].min(most_for_long_gap);
    }
    unknowns
}

/// A mean that starts from an assumption.
fn mean(assumed: f32, values: impl Iterator<Item = f32>) -> f32 {
    let start = (assumed * ASSUMED_ANSWERS, ASSUMED_ANSWERS);
    let (sum, count) = values.fold(start, |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

impl Memory {
    /// `histories` are of a fair sample of the quiz's questions. They end yesterday, so that a plan holds all day.
    pub fn learn<'a>(model: Model, histories: impl Iterator<Item = &'a History> + Clone, today: Day) -> Self {
        let sample = |Test { before, day, was_recalled }| {
            let (odds, features) = features(&model, before, day);
            let counts_for = 0.5_f32.powf(today.since(day) as f32 / HALF_LIFE);
            Sample { odds, features, outcome: f32::from(was_recalled), counts_for }
        };
        let tests = histories.clone().flat_map(|history| model.tests(history));
        let samples: Vec<Sample> = tests.filter(|test| today.since(test.day) <= OLDEST_DAYS).map(sample).collect();

        let is_right = |review: &Review| review.rating != Rating::Again;
        let firsts =
            histories.clone().filter(|history| history.opening.is_none()).flat_map(|history| history.reviews.first());
        let sittings = histories.flat_map(|history| history.reviews.chunk_by(|one, next| one.day == next.day));
        let retries = sittings.filter_map(|sitting| sitting.iter().position(is_right).filter(|&misses| misses > 0));
        Self {
            weights: regress(&samples),
            tests: samples.iter().map(|sample| sample.counts_for).sum(),
            first_sight: mean(RIGHT_AT_FIRST_SIGHT, firsts.map(|review| f32::from(is_right(review)))),
            retries: mean(RETRIES_FOR_A_MISS, retries.map(|misses| misses as f32)),
            model,
        }
    }

    /// The chance of a right answer on `day`.
    pub(super) fn chance(&self, card: Option<Card>, day: Day) -> f32 {
        match card {
            None => self.first_sight,
            Some(card) if card.last_day >= day => 1.0,
            Some(card) => {
                let (odds, features) = features(&self.model, card, day);
                corrected(odds, &features, &self.weights)
            }
        }
    }

    /// The answers that a question is expected to take, as a miss is asked again until it is right.
    pub(super) fn answers_at(&self, chance: f32) -> f32 {
        1.0 + (1.0 - chance) * self.retries
    }

    pub(super) fn answers(&self, card: Option<Card>, day: Day) -> f32 {
        self.answers_at(self.chance(card, day))
    }

    /// How far a question can be counted on. One that was last answered wrongly counts as little as an unseen one,
    /// though FSRS takes whatever was just shown as recalled.
    pub(super) fn known(&self, card: Option<Card>, day: Day) -> f32 {
        card.filter(|card| !card.missed).map_or(0.0, |card| self.chance(Some(card), day))
    }

    pub fn mean_known(&self, cards: &[Option<Card>], day: Day) -> f32 {
        let sum: f64 = cards.iter().map(|&card| f64::from(self.known(card, day))).sum();
        (sum / cards.len().max(1) as f64) as f32
    }
}
