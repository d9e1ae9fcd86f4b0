//! Simulated learners. None of them forgets as the scheduler's model does, and the scheduler sees only their answers.

use quizhall_core::day::Day;
use quizhall_core::random::Random;
use quizhall_core::schedule::{Card, Model, Rating};

const RIGHT_AT_A_RETRY: f32 = 0.85;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Law {
    /// FSRS with other parameters.
    Fsrs,
    /// Recall halves in a time that grows with each success, the more the harder that was.
    Exponential,
    /// Each sitting leaves a trace that fades by a power law, the faster the fresher the memory was.
    Traces,
}

/// What a learner holds of a question that they have met.
#[derive(Clone)]
enum Held {
    Fsrs(Card),
    Exponential { half_life: f32, last_day: Day },
    Traces(Vec<(Day, f32)>),
}

#[derive(Clone)]
pub struct Learner {
    law: Law,
    model: Model,
    /// From 0 to 1. Each law makes its own of them.
    traits: [f32; 3],
    first_sight: f32,
    /// For each question, the logarithm of how much longer than usual it is kept. No scheduler is told.
    ease: Vec<f32>,
    held: Vec<Option<Held>>,
    seed: u64,
}

fn between(least: f32, most: f32, share: f32) -> f32 {
    least + (most - least) * share
}

impl Learner {
    pub fn new(law: Law, seed: u64, questions: usize) -> Self {
        let mut random = Random::new(seed);
        let traits = [(); 3].map(|()| random.chance());
        let mut parameters: Vec<f32> =
            Model::default().parameters().iter().map(|usual| usual * between(0.8, 1.2, random.chance())).collect();
        parameters[..4].iter_mut().for_each(|stability| *stability *= between(-1.0, 1.2, traits[0]).exp());
        parameters[8] += between(-0.5, 0.3, traits[1]);
        parameters[20] = between(0.1, 0.6, traits[2]);
        let first_sight = between(0.25, 0.65, random.chance());
        let ease = (0..questions).map(|_| (0..3).map(|_| random.chance() - 0.5).sum()).collect();
        let (model, held) = (Model::new(&parameters).unwrap(), vec![None; questions]);
        Self { law, model, traits, first_sight, ease, held, seed: random.draw() }
    }

    pub fn questions(&self) -> usize {
        self.held.len()
    }

    fn activation(traces: &[(Day, f32)], day: Day) -> f32 {
        traces.iter().map(|&(left, decay)| (day.since(left) as f32).powf(-decay)).sum()
    }

    fn recall(&self, question: usize, day: Day) -> Option<f32> {
        let ease = self.ease[question];
        Some(match self.held[question].as_ref()? {
            Held::Fsrs(card) => self.model.recall_on(Card { stability: card.stability * ease.exp(), ..*card }, day),
            Held::Exponential { half_life, last_day } => {
                0.5_f32.powf(day.since(*last_day) as f32 / (half_life * ease.exp()))
            }
            Held::Traces(traces) => {
                let above_threshold =
                    Self::activation(traces, day).ln() + ease / 4.0 + between(0.5, 0.9, self.traits[0]);
                1.0 / (1.0 + (-above_threshold / between(0.25, 0.35, self.traits[1])).exp())
            }
        })
    }

    /// An unseen question counts as 0.
    pub fn mean_recall(&self, day: Day) -> f32 {
        (0..self.questions()).filter_map(|question| self.recall(question, day)).sum::<f32>() / self.questions() as f32
    }

    /// Asks a question until it is right, and gives each answer.
    pub fn sit(&mut self, question: usize, day: Day) -> Vec<Rating> {
        // A question has the same luck on a day whichever scheduler asks it.
        let mut random = Random::new(self.seed ^ Random::new((day.0 as u64) << 32 | question as u64).draw());
        let recall = self.recall(question, day).unwrap_or(self.first_sight + self.ease[question] / 5.0);
        let was_right = random.chance() < recall;
        let mut ratings = vec![Rating::of(was_right)];
        while ratings.last() == Some(&Rating::Again) {
            ratings.push(Rating::of(random.chance() < RIGHT_AT_A_RETRY));
        }
        let before = self.held[question].take();
        let learnt = between(4.0, 12.0, self.traits[0]);
        let least_decay = between(0.17, 0.3, self.traits[2]);
        self.held[question] = Some(match (self.law, before) {
            (Law::Fsrs, before) => {
                let card = if let Some(Held::Fsrs(card)) = before { Some(card) } else { None };
                let after = ratings.iter().fold(card, |card, &rating| Some(self.model.after(card, rating, day)));
                Held::Fsrs(after.unwrap())
            }
            (Law::Exponential, Some(Held::Exponential { half_life, .. })) => {
                let growth =
                    if was_right { 1.0 + between(3.0, 7.0, self.traits[1]) * (1.0 - recall).sqrt() } else { 0.6 };
                Held::Exponential { half_life: (half_life * growth).max(learnt), last_day: day }
            }
            (Law::Exponential, _) => {
                let half_life = learnt * if was_right { between(2.0, 5.0, self.traits[2]) } else { 1.0 };
                Held::Exponential { half_life, last_day: day }
            }
            (Law::Traces, Some(Held::Traces(mut traces))) => {
                traces.push((day, least_decay + 0.25 * Self::activation(&traces, day)));
                Held::Traces(traces)
            }
            (Law::Traces, _) => {
                let known_before = was_right.then_some((day.plus(-200), least_decay));
                Held::Traces(known_before.into_iter().chain([(day, least_decay)]).collect())
            }
        });
        ratings
    }
}
