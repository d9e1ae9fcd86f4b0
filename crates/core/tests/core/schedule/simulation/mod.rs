//! The plan, judged on learners whose memory is not its model.
//!
//! Its constants were tuned on learners with seeds below 20, and not on those here.

pub mod learners;
pub mod schedulers;

use learners::{Law, Learner};
use quizhall_core::schedule::{Model, Plan};
use schedulers::{Baseline, Outcome, START, by_plain_fsrs, by_plan, by_smallest_budget};

const QUESTIONS: usize = 600;
const FIRST_SEED: u64 = 2000;
const TARGETS: [u8; 3] = [70, 85, 95];

fn plan(days: i64, target: u8) -> Plan {
    Plan { exam_date: Some(START.plus(days)), target: Some(target), ..Plan::default() }
}

fn points_off(outcome: &Outcome, share: f32) -> f32 {
    (outcome.recall - share).abs() * 100.0
}

fn reaches_its_target(law: Law, target: u8) -> Outcome {
    let outcome = by_plan(Learner::new(law, FIRST_SEED, QUESTIONS), plan(21, target), |_| false);
    assert!(points_off(&outcome, f32::from(target) / 100.0) <= 3.0, "{}", outcome.recall);
    assert!(outcome.forecasts.iter().all(|&forecast| points_off(&outcome, forecast) <= 5.0), "{:?}", outcome.forecasts);
    outcome
}

#[test]
fn a_learner_with_other_parameters_reaches_a_high_target_with_fewer_answers_than_by_plain_fsrs() {
    let ours = reaches_its_target(Law::Fsrs, 95);
    let learner = Learner::new(Law::Fsrs, FIRST_SEED, QUESTIONS);
    let plain = Baseline::new(&learner, &[&Model::default()], START.plus(21), &[0.5, 0.7, 0.9], &RETENTIONS);
    assert!(ours.total() < plain.cheapest(ours.recall).unwrap().0);
}

#[test]
fn a_learner_who_forgets_exponentially_reaches_the_target() {
    reaches_its_target(Law::Exponential, 85);
}

#[test]
fn a_learner_whose_memory_is_of_traces_reaches_the_target() {
    reaches_its_target(Law::Traces, 85);
}

#[test]
fn skipped_days_are_made_up_for_and_not_all_at_once() {
    let outcome = by_plan(Learner::new(Law::Fsrs, FIRST_SEED, 300), plan(21, 85), |day| (5..10).contains(&day));
    assert!(points_off(&outcome, 0.85) <= 5.0, "{}", outcome.recall);
    assert!(outcome.answers[10] < 2 * outcome.answers[4], "{:?}", outcome.answers);
}

const PACES: [f32; 10] = [1.4, 1.2, 1.1, 1.0, 0.9, 0.8, 0.7, 0.5, 0.3, 0.1];
const RETENTIONS: [f32; 14] = [0.0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.84, 0.87, 0.9, 0.92, 0.94, 0.96, 0.98, 0.995];

/// One learner with one target.
struct Trial {
    target: u8,
    ours: Outcome,
    plain_answers: f32,
    plain_busiest: usize,
    budgeted: Outcome,
}

fn trials(learner: &Learner, days: i64) -> [Trial; 3] {
    let outcomes = TARGETS.map(|target| (target, by_plan(learner.clone(), plan(days, target), |_| false)));
    let models = [&Model::default(), &outcomes[2].1.model];
    let plain = Baseline::new(learner, &models, START.plus(days), &PACES, &RETENTIONS);
    outcomes.map(|(target, ours)| {
        let (plain_answers, plain_busiest) = plain.cheapest(ours.recall).unwrap();
        let budgeted = by_smallest_budget(learner, START.plus(days), ours.recall);
        Trial { target, ours, plain_answers, plain_busiest, budgeted }
    })
}

#[test]
#[ignore = "It prints the tables of docs/plan.md, which takes minutes unless it is optimised."]
fn the_figures_in_the_manual() {
    const DAYS: i64 = 35;
    const LEARNERS: u64 = 20;
    let [mut accuracy, mut by_budget, mut work, mut untuned] = [const { String::new() }; 4];
    for law in [Law::Fsrs, Law::Exponential, Law::Traces] {
        let learners: Vec<Learner> =
            (0..LEARNERS).map(|seed| Learner::new(law, FIRST_SEED + seed, QUESTIONS)).collect();
        let all: Vec<Trial> = learners.iter().flat_map(|learner| trials(learner, DAYS)).collect();
        for target in TARGETS {
            let own = || all.iter().filter(|trial| trial.target == target);
            let mean = |of: &dyn Fn(&Trial) -> f32| own().map(of).sum::<f32>() / LEARNERS as f32;
            let (least, most) = own()
                .fold((1.0, 0.0), |(least, most), Trial { ours, .. }| (ours.recall.min(least), ours.recall.max(most)));
            let near = own().filter(|trial| points_off(&trial.ours, f32::from(target) / 100.0) <= 3.0).count();
            let [first, middle, last] = [0, 1, 2]
                .map(|when| own().filter(|Trial { ours, .. }| points_off(ours, ours.forecasts[when]) <= 5.0).count());
            let [recall, least, most] = [mean(&|trial| trial.ours.recall), least, most].map(|share| share * 100.0);
            accuracy += &format!(
                "| {law:?} | {target}% | {recall:.1}% | {least:.1} to {most:.1} | {near} | {first}, {middle}, {last} |\n"
            );
            let (ours, plain) = (mean(&|trial| trial.ours.total()), mean(&|trial| trial.plain_answers));
            let (busiest, plain_busiest) =
                (mean(&|trial| trial.ours.busiest() as f32), mean(&|trial| trial.plain_busiest as f32));
            let budgeted = mean(&|trial| trial.budgeted.total());
            let saved = 100.0 * (1.0 - ours / budgeted);
            by_budget += &format!("| {law:?} | {target}% | {ours:.0} | {budgeted:.0} | {saved:.0}% |\n");
            let saved = 100.0 * (1.0 - ours / plain);
            work += &format!(
                "| {law:?} | {target}% | {ours:.0} | {plain:.0} | {saved:.0}% | {busiest:.0} | {plain_busiest:.0} |\n"
            );
        }
        let usual =
            learners.into_iter().map(|learner| by_plain_fsrs(learner, &Model::default(), START.plus(DAYS), 20, 0.9));
        let (recall, answers) = usual.fold((0.0, 0.0), |sums, usual| (sums.0 + usual.recall, sums.1 + usual.total()));
        untuned +=
            &format!("| {law:?} | {:.1}% | {:.0} |\n", 100.0 * recall / LEARNERS as f32, answers / LEARNERS as f32);
    }
    println!("{accuracy}\n{by_budget}\n{work}\n{untuned}");
}
