//! The best choices at given prices, and the work and the recall that come of them.

use super::graph::Graph;
use crate::schedule::MAX_PER_DAY;

/// A question that is first met in the closing days is planned as if it added this much less.
const LATE_PENALTY: f32 = 0.2;
/// Before the closing days at least so many are met a day, or a small quiz would start with days of nothing.
const FEWEST_NEW: f32 = 10.0;
/// So small a part of a question is not followed further.
const TRACE: f32 = 1e-4;

/// For one day.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The number that the learner has asked for.
    pub new: Option<f32>,
    pub reviews: f32,
    pub answers: f32,
}

/// What an answer costs in one stretch, in recall of its question at the exam.
#[derive(Clone, Copy)]
pub struct Price {
    pub new: f32,
    pub review: f32,
}

/// In one stretch.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub new: f32,
    pub reviews: f32,
    pub answers: f32,
    /// These two are before the limits.
    pub wanted_reviews: f32,
    pub wanted_answers: f32,
}

#[derive(Default)]
pub struct Flow {
    pub work: Vec<Work>,
    /// The share of all questions that is recalled at the exam.
    pub recall: f32,
    /// For each cohort, how much better it is to ask it in the first stretch than to wait.
    pub urgency: Vec<f32>,
}

impl Graph {
    fn is_unseen(&self, node: usize) -> bool {
        node < self.cohorts.len() && self.cohorts[node].card.is_none()
    }

    /// Works back from the exam to the share of each node that is asked in each stretch. Choices whose worth differs
    /// by about `softness` share the questions, so that the work changes smoothly with the prices.
    fn choose(&self, prices: &[Price], softness: f32) -> (Vec<Vec<f32>>, Vec<f32>) {
        let (mut worth, mut shares, mut urgency) = (self.known.clone(), Vec::new(), vec![0.0; self.cohorts.len()]);
        for ((askings, stretch), price) in self.askings.iter().zip(&self.stretches).zip(prices).rev() {
            let mut asked = vec![0.0; askings.len()];
            let lateness = if stretch.is_closing { LATE_PENALTY } else { 0.0 };
            for (node, asking) in askings.iter().enumerate() {
                let cost = if self.is_unseen(node) {
                    asking.answers * price.new + lateness
                } else {
                    asking.answers * price.review
                };
                let mut gain = -cost - worth[node];
                for &(result, chance) in &asking.results {
                    gain += chance * worth[result];
                }
                let odds = (-gain.abs() / softness).exp();
                asked[node] = if gain > 0.0 { 1.0 } else { odds } / (1.0 + odds);
                worth[node] += gain.max(0.0) + softness * odds.ln_1p();
                if node < urgency.len() {
                    urgency[node] = gain;
                }
            }
            shares.push(asked);
        }
        shares.reverse();
        (shares, urgency)
    }

    /// Turns the questions that would be asked in a stretch into those that its limits allow.
    fn limit(&self, at: usize, asked: &mut [f32], held: &[f32], limits: Limits) -> Work {
        let (stretch, askings) = (&self.stretches[at], &self.askings[at]);
        let is_open = at >= self.first_open();
        let (mut new, mut reviews, mut new_answers, mut review_answers) = (0.0, 0.0, 0.0, 0.0);
        for (node, (asked, asking)) in asked.iter_mut().zip(askings).enumerate() {
            if !self.is_unseen(node) {
                (reviews, review_answers) = (reviews + *asked, review_answers + *asked * asking.answers);
                continue;
            }
            if is_open {
                let fewest = if stretch.is_closing { 0.0 } else { FEWEST_NEW };
                let a_day = limits.new.unwrap_or((*asked / stretch.width()).max(fewest).min(MAX_PER_DAY as f32));
                *asked = held[node].min(a_day * stretch.width());
            }
            (new, new_answers) = (new + *asked, new_answers + *asked * asking.answers);
        }
        let part = |wanted: f32, most: f32| {
            if is_open && wanted > most * stretch.width() { most * stretch.width() / wanted } else { 1.0 }
        };
        let of_reviews = part(reviews, limits.reviews);
        let wanted_answers = new_answers + review_answers * of_reviews;
        let of_all = part(wanted_answers, limits.answers);
        for (node, asked) in asked.iter_mut().enumerate() {
            *asked *= if self.is_unseen(node) { of_all } else { of_all * of_reviews };
        }
        let answers = wanted_answers * of_all;
        Work {
            new: new * of_all,
            reviews: reviews * of_reviews * of_all,
            answers,
            wanted_reviews: reviews,
            wanted_answers,
        }
    }

    /// Whatever the prices, it keeps to the limits, so its recall can be had.
    pub fn flow(&self, prices: &[Price], softness: f32, limits: Limits) -> Flow {
        let (mut shares, urgency) = self.choose(prices, softness);
        if let Some(today) = shares.first_mut().filter(|_| self.is_today_set) {
            *today = self.cohorts.iter().map(|cohort| f32::from(cohort.is_listed)).collect();
        }
        let mut held: Vec<f32> = self.cohorts.iter().map(|cohort| cohort.members.len() as f32).collect();
        let questions: f32 = held.iter().sum();
        held.resize(self.known.len(), 0.0);
        let mut work = Vec::new();
        for (at, (askings, mut asked)) in self.askings.iter().zip(shares).enumerate() {
            asked.iter_mut().zip(&held).for_each(|(share, held)| *share *= held);
            work.push(self.limit(at, &mut asked, &held, limits));
            for (node, &asked) in asked.iter().enumerate().filter(|(_, asked)| **asked > TRACE) {
                held[node] -= asked;
                for &(result, chance) in &askings[node].results {
                    held[result] += asked * chance;
                }
            }
        }
        let recalled: f32 = held.iter().zip(&self.known).map(|(held, known)| held * known).sum();
        Flow { work, recall: recalled / questions.max(1.0), urgency }
    }
}
