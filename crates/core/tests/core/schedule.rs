use quizhall_core::day::Day;
use quizhall_core::random::{Random, Shuffle};
use quizhall_core::schedule::{Card, Load, Plan, Rating};
use quizhall_core::time::Timestamp;

const TODAY: Day = Day(20_000);

fn seen(days_ago: i64, rating: Rating) -> Option<Card> {
    Some(Card::after(None, rating, TODAY.plus(-days_ago)))
}

#[test]
fn a_day_begins_at_the_learners_midnight() {
    let evening = Timestamp(1_798_758_000_000);
    assert_eq!(
        [0, 60, -600].map(|offset| Day::at(evening, offset).to_string()),
        ["2026-12-31", "2027-01-01", "2026-12-31"]
    );
}

#[test]
fn what_is_due_comes_weakest_first_and_before_what_is_new() {
    let cards = [None, seen(3, Rating::Good), seen(1, Rating::Easy), seen(3, Rating::Again), seen(0, Rating::Again)];
    assert_eq!(Plan::default().queue(&cards, TODAY), [3, 1, 0]);
}

#[test]
fn what_was_done_today_counts_against_the_caps() {
    let reviewed = Some(Card::after(seen(5, Rating::Good), Rating::Good, TODAY));
    let cards = [seen(0, Rating::Good), reviewed, seen(5, Rating::Good), seen(9, Rating::Good), None, None];
    let plan = Plan { new_per_day: Some(2), reviews_per_day: Some(2), ..Plan::default() };
    assert_eq!(plan.queue(&cards, TODAY), [3, 4]);
}

#[test]
fn an_exam_paces_the_new_questions_so_that_all_are_met_with_days_to_spare() {
    let (plan, mut cards) = (Plan { exam_date: Some(TODAY.plus(21)), ..Plan::default() }, vec![None; 1000]);
    for day in (0..14).map(|ahead| TODAY.plus(ahead)) {
        let queue = plan.queue(&cards, day);
        assert!((71..=72).contains(&Load::of(&queue, &cards, day).new), "{day}");
        queue.into_iter().for_each(|position| cards[position] = Some(Card::after(cards[position], Rating::Good, day)));
        assert_eq!(plan.queue(&cards, day), [0; 0]);
    }
    assert!(cards.iter().all(Option::is_some));
}

#[test]
fn the_forecast_tells_a_plan_that_suffices_from_one_that_does_not() {
    let plan = Plan { exam_date: Some(TODAY.plus(21)), ..Plan::default() };
    let recall = |plan: Plan, count| plan.forecast(&vec![None; count], TODAY).recall_at_exam.unwrap();
    let slow = Plan { new_per_day: Some(20), ..plan };
    assert!(recall(plan, 1000) > 0.85);
    assert!((0.35..0.42).contains(&recall(slow, 1000)));
    assert!((0.035..0.042).contains(&recall(slow, 10_000)));
}

const QUESTIONS: usize = 300;
const DAYS: i64 = 21;
const A_DAY: usize = 40;
const LEARNERS: u64 = 20;

/// The mean recall on the exam day, of learners whose memory is the FSRS model and who know half at first sight.
fn simulate(pick: impl Fn(&[Option<Card>], Day, &mut Random) -> Vec<usize>) -> f32 {
    let learner = |seed| {
        let (mut random, mut cards) = (Random::new(seed), vec![None; QUESTIONS]);
        for day in (0..DAYS).map(|ahead| TODAY.plus(ahead)) {
            for position in pick(&cards, day, &mut random).into_iter().take(A_DAY) {
                let is_right = random.chance() < cards[position].map_or(0.5, |card| card.recall_on(day));
                cards[position] = Some(Card::after(cards[position], Rating::of(is_right), day));
            }
        }
        cards.iter().flatten().map(|card| card.recall_on(TODAY.plus(DAYS))).sum::<f32>() / cards.len() as f32
    };
    (0..LEARNERS).map(learner).sum::<f32>() / LEARNERS as f32
}

/// With `--nocapture`, this prints the figures in the manual.
#[test]
fn scheduling_toward_the_exam_beats_random_drilling_and_is_no_worse_than_plain_fsrs() {
    let toward_exam = Plan { exam_date: Some(TODAY.plus(DAYS)), ..Plan::default() };
    let ours = simulate(|cards, day, _| toward_exam.queue(cards, day));
    let by_due_date = |new_first: bool| {
        simulate(move |cards, day, _| {
            let mut queue = Plan { new_per_day: Some(A_DAY), ..Plan::default() }.queue(cards, day);
            queue.sort_by_key(|&position| new_first && cards[position].is_some());
            let mut not_yet_due: Vec<usize> = (0..QUESTIONS).filter(|position| !queue.contains(position)).collect();
            not_yet_due.sort_by_key(|&position| cards[position].map(Card::due_on));
            queue.extend(not_yet_due);
            queue
        })
    };
    let drilled = simulate(|_, _, random| {
        let mut all: Vec<usize> = (0..QUESTIONS).collect();
        Random::new(random.draw()).shuffle(&mut all);
        all
    });
    let (reviews_first, new_first) = (by_due_date(false), by_due_date(true));
    println!(
        "toward the exam {ours:.3}, plain FSRS {reviews_first:.3} (new first: {new_first:.3}), random {drilled:.3}"
    );
    assert!(ours > drilled && ours >= reviews_first.max(new_first));
}
