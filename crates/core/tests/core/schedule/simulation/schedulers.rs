//! A learner's weeks before an exam: by the plan, and by plain FSRS.

use quizhall_core::day::Day;
use quizhall_core::schedule::{Card, History, Memory, Model, Pace, Plan, Review, Study, next_fit_at};
use quizhall_core::time::Timestamp;

use super::learners::Learner;

pub const START: Day = Day(20_000);

#[derive(Default)]
pub struct Outcome {
    /// The learner's true recall on the day of the exam.
    pub recall: f32,
    /// For each day, retries included.
    pub answers: Vec<usize>,
    /// On the first morning, half way, and on the last.
    pub forecasts: Vec<f32>,
    pub model: Model,
}

impl Outcome {
    pub fn total(&self) -> f32 {
        self.answers.iter().sum::<usize>() as f32
    }

    pub fn busiest(&self) -> usize {
        self.answers.iter().copied().max().unwrap()
    }
}

/// Does what the server does: it learns from the log each morning, and fits the parameters as the log grows.
pub fn by_plan(mut learner: Learner, plan: Plan, skips: impl Fn(i64) -> bool) -> Outcome {
    let exam = plan.exam_date.unwrap();
    let mut histories = vec![History::default(); learner.questions()];
    let (mut outcome, mut fit_at) = (Outcome::default(), next_fit_at(0));
    for day in (START.0..exam.0).map(Day) {
        let logged = outcome.total() as i64;
        if logged >= fit_at {
            outcome.model = outcome.model.improved((0..).zip(&histories)).unwrap_or(outcome.model);
            fit_at = next_fit_at(logged);
        }
        let cards: Vec<Option<Card>> = histories.iter().map(|history| outcome.model.replay(history)).collect();
        let memory = Memory::learn(outcome.model.clone(), histories.iter(), day);
        let study = Study { plan, day, memory: &memory, pace: Pace::default(), cards: &cards, morning: &cards };
        let today = study.today();
        if [0, exam.since(START) / 2, exam.since(START) - 1].contains(&day.since(START)) {
            outcome.forecasts.extend(study.forecast(&today).recall_at_exam);
        }
        let mut answers = 0;
        for question in study.left(&today).into_iter().filter(|_| !skips(day.since(START))) {
            let ratings = learner.sit(question, day);
            answers += ratings.len();
            histories[question]
                .reviews
                .extend(ratings.into_iter().map(|rating| Review::new(rating, Timestamp(0), day)));
        }
        outcome.answers.push(answers);
    }
    Outcome { recall: learner.mean_recall(exam), ..outcome }
}

/// So many new questions a day first, and then every question whose recall has sunk to `retention`, with no limit.
pub fn by_plain_fsrs(mut learner: Learner, model: &Model, exam: Day, new_a_day: usize, retention: f32) -> Outcome {
    let (mut cards, mut outcome) = (vec![None; learner.questions()], Outcome::default());
    for day in (START.0..exam.0).map(Day) {
        let (met, mut answers) = (new_a_day * (day.since(START) as usize + 1), 0);
        for (question, card) in cards.iter_mut().enumerate().take(met) {
            if card.is_none_or(|card| model.recall_on(card, day) <= retention) {
                for rating in learner.sit(question, day) {
                    (*card, answers) = (Some(model.after(*card, rating, day)), answers + 1);
                }
            }
        }
        outcome.answers.push(answers);
    }
    Outcome { recall: learner.mean_recall(exam), ..outcome }
}

/// Default parameters: new questions, then those that are due, then those due soonest, up to so many answers a day.
fn by_budget(mut learner: Learner, exam: Day, budget: usize) -> Outcome {
    let (model, mut cards, mut outcome) = (Model::default(), vec![None; learner.questions()], Outcome::default());
    for day in (START.0..exam.0).map(Day) {
        let (mut queue, mut answers): (Vec<usize>, _) = ((0..cards.len()).collect(), 0);
        queue.sort_by_key(|&question| cards[question].map(Card::due_on));
        for question in queue {
            if answers >= budget {
                break;
            }
            for rating in learner.sit(question, day) {
                (cards[question], answers) = (Some(model.after(cards[question], rating, day)), answers + 1);
            }
        }
        outcome.answers.push(answers);
    }
    Outcome { recall: learner.mean_recall(exam), ..outcome }
}

/// With the smallest daily budget that gives this recall, found by bisection.
pub fn by_smallest_budget(learner: &Learner, exam: Day, recall: f32) -> Outcome {
    let budgets: Vec<usize> = (0..2 * learner.questions()).collect();
    let budget = budgets.partition_point(|&budget| by_budget(learner.clone(), exam, budget).recall < recall);
    let outcome = by_budget(learner.clone(), exam, budget);
    assert!(outcome.recall >= recall);
    outcome
}

/// Plain FSRS at many settings, each tried on the very learner that it is compared on.
pub struct Baseline(Vec<Vec<Outcome>>);

impl Baseline {
    /// `paces` are the parts of the time in which all new questions would be met.
    pub fn new(learner: &Learner, models: &[&Model], exam: Day, paces: &[f32], retentions: &[f32]) -> Self {
        let line = |model, pace: f32| {
            let new_a_day = (learner.questions() as f32 / (pace * exam.since(START) as f32)).ceil() as usize;
            retentions
                .iter()
                .map(|&retention| by_plain_fsrs(learner.clone(), model, exam, new_a_day, retention))
                .collect()
        };
        Self(models.iter().flat_map(|model| paces.iter().map(|&pace| line(model, pace))).collect())
    }

    /// The fewest answers with which any setting reaches this recall, and the busiest day of that setting. It may lie
    /// between two retentions, so that the baseline never pays for more recall than it needs.
    pub fn cheapest(&self, recall: f32) -> Option<(f32, usize)> {
        let reaching = self.0.iter().flatten().filter(|outcome| outcome.recall >= recall);
        let pairs = self.0.iter().flat_map(|line| line.iter().zip(&line[1..]));
        let between = pairs.filter(|(low, high)| low.recall < recall && recall < high.recall).map(|(low, high)| {
            let share = (recall - low.recall) / (high.recall - low.recall);
            (low.total() + share * (high.total() - low.total()), high.busiest())
        });
        let all = reaching.map(|outcome| (outcome.total(), outcome.busiest())).chain(between);
        all.min_by(|one, other| one.0.total_cmp(&other.0))
    }
}
