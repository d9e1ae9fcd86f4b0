//! Plays a plan forward, with a learner who does each day's work and forgets as FSRS expects.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Card, Plan, Rating, mean_recall};
use crate::day::Day;
use crate::random::Random;

const DAYS_OF_LOAD: i64 = 14;
/// A larger quiz is forecast from an even sample of this size.
const MOST_CARDS: usize = 2000;
const RIGHT_AT_FIRST_SIGHT: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Load {
    pub day: Day,
    pub reviews: usize,
    pub new: usize,
}

impl Load {
    pub fn of(queue: &[usize], cards: &[Option<Card>], day: Day) -> Self {
        let new = queue.iter().filter(|&&position| cards.get(position) == Some(&None)).count();
        Self { day, reviews: queue.len() - new, new }
    }
}

pub struct Forecast {
    /// For today and the 13 days after it, or up to the exam if that comes sooner.
    pub load: Vec<Load>,
    /// The share recalled on the morning of the exam.
    pub recall_at_exam: Option<f32>,
}

impl Plan {
    pub fn forecast(&self, cards: &[Option<Card>], today: Day) -> Forecast {
        let stride = cards.len().div_ceil(MOST_CARDS).max(1);
        let mut sample: Vec<Option<Card>> = cards.iter().copied().step_by(stride).collect();
        let exam = self.exam_ahead(today);
        let mut random = Random::new(0);
        let mut load = vec![Load::of(&self.queue(cards, today), cards, today)];
        for ahead in 0..exam.map_or(DAYS_OF_LOAD, |exam| exam.since(today)) {
            let day = today.plus(ahead);
            let (new, reviews) = self.caps(&sample, day);
            // A cap that was paced to the exam was paced to the sample already.
            let new = if exam.is_some() && self.new_per_day.is_none() { new } else { new.div_ceil(stride) };
            let queue = self.queue_within((new, reviews.div_ceil(stride)), &sample, day);
            if (1..DAYS_OF_LOAD).contains(&ahead) {
                let Load { reviews, new, .. } = Load::of(&queue, &sample, day);
                load.push(Load { day, reviews: reviews * stride, new: new * stride });
            }
            for position in queue {
                let Some(card) = sample.get_mut(position) else { continue };
                let is_right = random.chance() < card.map_or(RIGHT_AT_FIRST_SIGHT, |card| card.recall_on(day));
                *card = Some(Card::after(*card, Rating::of(is_right), day));
            }
        }
        Forecast { load, recall_at_exam: exam.map(|exam| mean_recall(&sample, exam)) }
    }
}
