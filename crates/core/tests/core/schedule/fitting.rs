use quizhall_core::random::Random;
use quizhall_core::schedule::{History, Review};
use quizhall_core::time::Timestamp;

use super::*;

/// Each question's answers on five days, which are right with the chance given for it.
fn log(questions: u64, chance: impl Fn(u64) -> f32) -> Vec<History> {
    let mut random = Random::new(1);
    let history = |question| {
        let review = |day| Review::new(Rating::of(random.chance() < chance(question)), Timestamp(0), TODAY.plus(day));
        History { opening: None, reviews: [0, 1, 3, 7, 12].map(review).into() }
    };
    (0..questions).map(history).collect()
}

fn improved(model: &Model, log: &[History]) -> Option<Model> {
    model.improved((0..).zip(log))
}

#[test]
fn a_learner_who_forgets_quickly_is_fitted_shorter_intervals() {
    let fitted = improved(&Model::default(), &log(100, |_| 0.5)).unwrap();
    let stability = |model: &Model| model.after(None, Rating::Good, TODAY).stability;
    assert!(stability(&fitted) < stability(&Model::default()) / 2.0);
}

#[test]
fn parameters_that_do_no_better_on_what_was_held_out_are_dropped() {
    let (forgetful, sure) = (log(100, |_| 0.5), log(100, |_| 0.99));
    let fitted = improved(&Model::default(), &forgetful).unwrap();
    assert!(improved(&fitted, &forgetful).is_none());
    assert!(improved(&fitted, &sure).is_some());
}

#[test]
fn a_log_with_too_little_to_judge_by_is_not_fitted() {
    assert!(improved(&Model::default(), &log(12, |_| 0.5)).is_none());
    let one_day = History { opening: None, reviews: vec![Review::new(Rating::Good, Timestamp(0), TODAY); 10] };
    assert!(improved(&Model::default(), &vec![one_day; 100]).is_none());
}
