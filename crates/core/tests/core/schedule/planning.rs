use proptest::prelude::*;
use quizhall_core::random::Random;
use quizhall_core::schedule::{Load, Remedy, Weekday};

use super::*;

fn exam_in(days: i64, target: u8) -> Plan {
    Plan { exam_date: Some(TODAY.plus(days)), target: Some(target), ..Plan::default() }
}

/// A third of them is unseen, and the others have had up to four answers.
fn half_learnt(questions: usize, seed: u64) -> Desk {
    let (mut random, model) = (Random::new(seed), Model::default());
    let card = |_| {
        let mut days: Vec<Day> =
            (0..(random.draw() % 6).saturating_sub(1)).map(|_| TODAY.plus(-1 - (random.draw() % 60) as i64)).collect();
        days.sort();
        days.into_iter().fold(None, |card, day| Some(model.after(card, Rating::of(random.chance() < 0.8), day)))
    };
    Desk::new((0..questions).map(card).collect())
}

fn loads(desk: &Desk, plan: Plan) -> Vec<usize> {
    let study = desk.study(plan);
    study.forecast(&study.today()).load.into_iter().map(|Load { reviews, new, .. }| reviews + new).collect()
}

#[test]
fn what_is_due_comes_weakest_first_and_before_what_is_new() {
    let desk = Desk::new(vec![None, seen(3, Rating::Good), seen(1, Rating::Easy), seen(3, Rating::Again)]);
    assert_eq!(desk.left(Plan::default()), [3, 1, 0]);
}

#[test]
fn what_was_done_today_counts_against_the_limits() {
    let mut desk =
        Desk::new(vec![None, seen(5, Rating::Good), seen(5, Rating::Good), seen(9, Rating::Good), None, None]);
    desk.answer(0, Rating::Good);
    desk.answer(1, Rating::Good);
    assert_eq!(desk.left(Plan { new_per_day: Some(2), reviews_per_day: Some(2), ..Plan::default() }), [3, 4]);
}

#[test]
fn a_higher_target_costs_more_and_each_is_just_reached() {
    let desk = Desk::new(vec![None; 600]);
    assert_eq!([50, 70, 85, 95].map(|target| desk.predicted(exam_in(35, target))), [50, 70, 85, 95]);
    let study = desk.study(exam_in(35, 50));
    let minutes: Vec<u32> = study.efforts().iter().flat_map(|effort| effort.minutes_per_day).collect();
    assert!(minutes.len() == 5 && minutes.is_sorted_by(|less, more| less < more), "{minutes:?}");
}

#[test]
fn what_a_target_takes_is_told_past_a_limit_and_its_busiest_day_is_limit_enough() {
    let (desk, plan) = (Desk::new(vec![None; 600]), exam_in(35, 90));
    let efforts = desk.study(Plan { minutes_per_day: Some(5), ..plan }).efforts();
    assert_eq!(efforts, desk.study(plan).efforts());
    let minutes_per_day = efforts[2].most_minutes.map(|minutes| minutes as u16);
    assert!(minutes_per_day.is_some() && desk.predicted(Plan { minutes_per_day, ..plan }) >= 90);
}

#[test]
fn the_days_are_level_and_all_is_met_before_the_last_of_them() {
    let desk = Desk::new(vec![None; 600]);
    let study = desk.study(exam_in(14, 85));
    let load = study.forecast(&study.today()).load;
    assert!(load[..12].iter().map(|day| day.new).sum::<usize>() >= 595, "{load:?}");
    let sizes = loads(&desk, exam_in(14, 85));
    assert!(sizes.iter().max().unwrap() * 2 < sizes.iter().min().unwrap() * 5, "{sizes:?}");
}

#[test]
fn what_will_be_recalled_anyway_is_not_asked() {
    let sure = seen(2, Rating::Easy).map(|card| Card { stability: 200.0, ..card });
    let desk = Desk::new([vec![sure; 50], vec![seen(2, Rating::Again); 40]].concat());
    let left = desk.left(exam_in(4, 85));
    assert!(!left.is_empty() && left.iter().filter(|&&position| position < 50).count() <= left.len() / 3, "{left:?}");
    assert_eq!(loads(&Desk::new(vec![sure; 50]), exam_in(10, 85)), [0; 10]);
}

#[test]
fn rest_days_have_no_work_and_the_others_make_up_for_them() {
    let (desk, rest_days) = (Desk::new(vec![None; 600]), Some(vec![Weekday::Saturday, Weekday::Sunday].into()));
    for plan in [exam_in(21, 80), Plan::default()] {
        let sizes = loads(&desk, Plan { rest_days, ..plan });
        assert_eq!((0..14).filter(|&day| sizes[day] == 0).collect::<Vec<_>>(), [1, 2, 8, 9]);
    }
    assert_eq!(desk.predicted(Plan { rest_days, ..exam_in(21, 80) }), 80);
    assert_eq!(desk.left(Plan { rest_days: Some(vec![Weekday::Friday].into()), ..exam_in(21, 80) }), [0; 0]);
}

#[test]
fn a_day_keeps_to_its_minutes() {
    let desk = half_learnt(900, 1);
    for plan in [exam_in(21, 95), Plan::default()] {
        let limited = Plan { minutes_per_day: Some(10), ..plan };
        assert!(desk.study(plan).minutes_for(&desk.left(plan)) > 15);
        assert!((9..=10).contains(&desk.study(limited).minutes_for(&desk.left(limited))));
    }
}

#[test]
fn advice_names_the_limit_that_holds_the_learner_back() {
    let desk = Desk::new(vec![None; 600]);
    let remedies = |plan: Plan| {
        let advice = desk.study(plan).advice(desk.predicted(plan));
        advice.into_iter().map(|advice| advice.remedy).collect::<Vec<_>>()
    };
    let plan = exam_in(10, 85);
    assert_eq!(remedies(plan), []);
    assert_eq!(remedies(Plan { new_per_day: Some(20), ..plan }), [Remedy::AutomaticNew]);
    assert_eq!(remedies(Plan { minutes_per_day: Some(15), ..plan }), [Remedy::MoreMinutes]);
    assert_eq!(remedies(exam_in(1, 99)), [Remedy::LowerTarget]);
}

#[test]
fn a_learner_who_follows_the_advice_recalls_more() {
    use simulation::learners::{Law, Learner};
    let plan = Plan { minutes_per_day: Some(8), ..exam_in(12, 85) };
    let desk = Desk::new(vec![None; 400]);
    let advice = desk.study(plan).advice(desk.predicted(plan))[0];
    let recall =
        |plan| simulation::schedulers::by_plan(Learner::new(Law::Exponential, 1000, 400), plan, |_| false).recall;
    let (before, after) = (recall(plan), recall(advice.plan));
    assert!(before < 0.7 && (after * 100.0 - f32::from(advice.predicted)).abs() <= 5.0, "{before} {after} {advice:?}");
}

#[test]
fn a_large_quiz_is_planned_for_a_year() {
    let (desk, plan) = (half_learnt(20_000, 2), Plan { reviews_per_day: Some(1000), ..exam_in(366, 80) });
    assert!((80..=82).contains(&desk.predicted(plan)));
    assert!((20..400).contains(&desk.left(plan).len()));
}

#[test]
fn a_plan_that_was_stored_before_rest_days_reads_and_is_written_as_it_was() {
    let stored = r#"{"examDate":"2027-01-21","newPerDay":5,"reviewsPerDay":null,"target":90}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Plan>(stored).unwrap()).unwrap(), stored);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..crate::seeded() })]

    #[test]
    fn doing_part_of_a_days_work_leaves_exactly_the_rest(
        seed: u64,
        questions in 0..300_usize,
        days in prop::option::of(0..40_i64),
        target in 1..=100_u8,
        minutes_per_day in prop::option::of(1..30_u16),
    ) {
        let plan = Plan { exam_date: days.map(|days| TODAY.plus(days)), minutes_per_day, ..exam_in(0, target) };
        let mut desk = half_learnt(questions, seed);
        let (done, rest): (Vec<usize>, Vec<usize>) = desk.left(plan).into_iter().partition(|position| position % 2 == 0);
        done.iter().for_each(|&position| desk.answer(position, Rating::of(position % 3 == 0)));
        let missed: Vec<usize> = (0..questions).filter(|position| done.contains(position) && position % 3 > 0).collect();
        prop_assert_eq!(desk.left(plan), [rest.as_slice(), &missed].concat());
        missed.into_iter().for_each(|position| desk.answer(position, Rating::Good));
        prop_assert_eq!(desk.left(plan), rest);
    }

    #[test]
    fn a_target_that_can_be_reached_is(seed: u64, questions in 1..400_usize, days in 4..=366_i64, target in 30..=93_u8) {
        prop_assert!(half_learnt(questions, seed).predicted(exam_in(days, target)) >= target);
    }
}
