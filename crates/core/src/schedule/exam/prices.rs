//! Finds the prices at which the target is just reached, the days are level and the limits are kept.

use super::flow::{Flow, Limits, Price};
use super::graph::Graph;
use crate::schedule::memory::logit;

const ROUNDS: usize = 30;
/// The plan aims this far above its target, so that a little bad luck does not put it behind.
const MARGIN: f32 = 0.007;
/// Even for a target that is out of reach, no question is asked for less than the least of these.
const PRICES: (f32, f32) = (0.003, 2.0);
/// The search starts no lower, as it comes down more surely than it goes up against a limit.
const FIRST_PRICE: f32 = 0.05;
/// As a part of the usual price.
const SOFTNESS: f32 = 0.1;
/// A day's price grows with its work to this power. Near 0, the least work is all crammed into the last day.
const LEVELNESS: f32 = 1.5;
/// Days are compared as if each had so many answers more, so that nearly empty ones count as alike.
const FEW_ANSWERS: f32 = 1.0;

/// About the answers that a question takes, and so how strongly a day's work responds to its price.
const RESPONSE: f32 = 1.2;
/// In the logarithm of the price.
const LONGEST_STEP: f32 = 0.5;

/// Turns errors into steps. It grows bolder while they keep their sign, and more careful when it has overshot.
#[derive(Clone, Copy)]
struct Stepper {
    gain: f32,
    was_above: Option<bool>,
}

impl Stepper {
    fn new(gain: f32) -> Self {
        Self { gain, was_above: None }
    }

    fn step(&mut self, error: f32) -> f32 {
        let is_above = error > 0.0;
        let turned = self.was_above.replace(is_above) == Some(!is_above);
        self.gain = (self.gain * if turned { 0.5 } else { 1.3 }).min(2.0);
        (self.gain * error).clamp(-LONGEST_STEP, LONGEST_STEP)
    }
}

/// The price that holds a stretch to one limit, or 0 while that does not bind.
#[derive(Clone, Copy)]
struct Floor {
    price: f32,
    stepper: Stepper,
}

impl Floor {
    fn new() -> Self {
        Self { price: 0.0, stepper: Stepper::new(SOFTNESS) }
    }

    fn adjust(&mut self, price: f32, wanted: f32, limit: f32) {
        let excess = ((wanted + 0.1) / (limit + 0.1)).ln().clamp(-3.0, 3.0);
        if self.price >= price || excess > 0.0 {
            self.price = (price * self.stepper.step(excess).exp()).min(PRICES.1);
        } else {
            *self = Self::new();
        }
    }
}

/// What the price in one stretch is made of.
#[derive(Clone, Copy)]
struct Dearness {
    /// The logarithm of how much dearer it is than the others, for being busier.
    tilt: f32,
    answers: Floor,
    reviews: Floor,
}

impl Dearness {
    fn price(self, level: f32) -> Price {
        let new = (level + self.tilt).exp().max(self.answers.price);
        Price { new, review: new.max(self.reviews.price) }
    }
}

pub fn settle(graph: &Graph, limits: Limits, target: u8) -> Flow {
    let target = f32::from(target) / 100.0;
    let aim = (target + MARGIN).min(0.999);
    let (mut level, mut stepper) = ((0.6 * (1.0 - aim)).max(FIRST_PRICE).ln(), Stepper::new(1.0));
    let mut dearness =
        vec![Dearness { tilt: 0.0, answers: Floor::new(), reviews: Floor::new() }; graph.stretches.len()];
    let (open, width) = (graph.first_open()..dearness.len(), |at: usize| graph.stretches[at].width());
    let days = open.clone().map(width).sum::<f32>().max(1.0);
    let mean = |of: &dyn Fn(usize) -> f32| open.clone().map(|at| of(at) * width(at)).sum::<f32>() / days;
    let mut best = None::<Flow>;
    for _ in 0..ROUNDS {
        let prices: Vec<Price> = dearness.iter().map(|dearness| dearness.price(level)).collect();
        let softness = SOFTNESS * mean(&|at| prices[at].review.ln()).exp();
        let flow = graph.flow(&prices, softness, limits);

        let busy = |at: usize| (flow.work[at].answers / width(at) + FEW_ANSWERS).ln();
        let mean_busy = mean(&busy);
        for at in open.clone() {
            let (own, price, work, width) = (&mut dearness[at], prices[at], flow.work[at], width(at));
            own.answers.adjust(price.new, work.wanted_answers / width, limits.answers);
            own.reviews.adjust(price.review, work.wanted_reviews / width, limits.reviews);
            let response = 1.0 / LEVELNESS + RESPONSE * price.new / softness;
            own.tilt += ((busy(at) - mean_busy - own.tilt / LEVELNESS) / response).clamp(-LONGEST_STEP, LONGEST_STEP);
        }
        let mean_tilt = mean(&|at| dearness[at].tilt);
        open.clone().for_each(|at| dearness[at].tilt -= mean_tilt);
        level = (level + stepper.step(logit(flow.recall) - logit(aim))).clamp(PRICES.0.ln(), PRICES.1.ln());
        // A later round is nearer to settled, and so the better one, unless it falls short.
        if best.as_ref().is_none_or(|best| flow.recall >= best.recall.min(target + MARGIN / 2.0)) {
            best = Some(flow);
        }
    }
    best.unwrap_or_default()
}
