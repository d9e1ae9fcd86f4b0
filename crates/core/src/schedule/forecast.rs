//! Where the plan leads, for a learner who does each day's work.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Card, Plan, Study, Today};
use crate::day::Day;
use crate::random::Random;

pub(super) const DAYS_OF_LOAD: i64 = 14;
/// With no exam ahead, a larger quiz is forecast from an even sample of this size.
const MOST_CARDS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Load {
    pub day: Day,
    pub reviews: usize,
    pub new: usize,
}

pub struct Forecast {
    /// For today and the 13 days after it, or up to the exam if that comes sooner.
    pub load: Vec<Load>,
    /// The share recalled on the morning of the exam.
    pub recall_at_exam: Option<f32>,
}

impl Study<'_> {
    pub fn load_of(&self, queue: &[usize]) -> Load {
        let new = queue.iter().filter(|&&position| self.cards.get(position) == Some(&None)).count();
        Load { day: self.day, reviews: queue.len() - new, new }
    }

    pub fn minutes_for(&self, queue: &[usize]) -> u32 {
        let cards = queue.iter().filter_map(|&position| self.cards.get(position));
        self.pace.minutes_for(cards.map(|&card| self.memory.answers(card, self.day)).sum())
    }

    /// Before an exam, the mean of the days of study that are left, today included.
    pub fn minutes_a_day(&self, today: &Today) -> Option<u32> {
        today.answers_a_day.map(|answers| self.pace.minutes_for(answers))
    }

    pub fn forecast(&self, today: &Today) -> Forecast {
        let left = self.left(today);
        let (later, recall_at_exam) = match self.plan.exam_ahead(self.day) {
            Some(exam) => {
                let (later, recall) = self.after_today(&left, exam);
                (later, Some(recall))
            }
            None => (self.play(&left), None),
        };
        Forecast { load: [self.load_of(&left)].into_iter().chain(later).collect(), recall_at_exam }
    }

    /// Plays the days after today, with no exam ahead.
    fn play(&self, left: &[usize]) -> Vec<Load> {
        let mut random = Random::new(0);
        let mut answer = |cards: &mut [Option<Card>], queue: &[usize], day| {
            for &position in queue {
                let Some(card) = cards.get_mut(position) else { continue };
                let [right, wrong] = self.memory.model.outcomes(*card, day);
                *card = Some(if random.chance() < self.memory.chance(*card, day) { right } else { wrong });
            }
        };
        let mut cards = self.cards.to_vec();
        answer(&mut cards, left, self.day);
        let stride = cards.len().div_ceil(MOST_CARDS).max(1);
        let mut sample: Vec<Option<Card>> = cards.into_iter().step_by(stride).collect();
        let plan = Plan {
            new_per_day: Some(self.plan.new_by_due_date().div_ceil(stride)),
            reviews_per_day: Some(self.plan.most_reviews().div_ceil(stride)),
            ..self.plan
        };
        let play = |ahead| {
            let day = self.day.plus(ahead);
            let study = Study { plan, day, pace: self.pace.times(stride), cards: &sample, morning: &sample, ..*self };
            let queue = study.left(&study.today_by_due_date());
            let Load { reviews, new, .. } = study.load_of(&queue);
            answer(&mut sample, &queue, day);
            Load { day, reviews: reviews * stride, new: new * stride }
        };
        (1..DAYS_OF_LOAD).map(play).collect()
    }
}
