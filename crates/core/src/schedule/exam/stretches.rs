//! The days of study before an exam, in so few stretches that a year is planned as quickly as a fortnight.

use crate::day::Day;
use crate::schedule::Plan;

const MOST_STRETCHES: usize = 16;
/// The last sixth of a plan is kept for reviews, up to a fortnight.
const CLOSING_PART: i64 = 6;
const MOST_CLOSING_DAYS: i64 = 14;

/// Days of study in which a question is planned to be asked once at most.
pub struct Stretch {
    pub days: Vec<Day>,
    /// The day that stands for them all.
    pub middle: Day,
    /// It is too late to be meeting new questions.
    pub is_closing: bool,
}

impl Stretch {
    pub fn width(&self) -> f32 {
        self.days.len() as f32
    }
}

/// Single days at both ends, where the day matters most, and wider toward the middle.
fn widths(days: usize, growth: f32) -> Vec<usize> {
    let (mut ends, mut left) = ([Vec::new(), Vec::new()], days);
    for turn in 0..days {
        let width = (growth.powi(turn as i32 / 2).round() as usize).min(left);
        ends[turn % 2].extend((width > 0).then_some(width));
        left -= width;
    }
    let [first, last] = ends;
    first.into_iter().chain(last.into_iter().rev()).collect()
}

/// `began` is the day of the learner's first answer.
pub fn until(exam: Day, plan: &Plan, began: Day, today: Day) -> Vec<Stretch> {
    let days: Vec<Day> = (today.0..exam.0).map(Day).filter(|&day| !plan.rests_on(day)).collect();
    let closing = exam.plus(-(exam.since(began) / CLOSING_PART).min(MOST_CLOSING_DAYS));
    let count = days.len();
    let mut ways = (0..).map(|step| widths(count, 1.0 + step as f32 / 20.0));
    let mut days = days.into_iter();
    let stretch = |width| {
        let days: Vec<Day> = days.by_ref().take(width).collect();
        let middle = *days.get(width / 2)?;
        Some(Stretch { days, middle, is_closing: middle >= closing })
    };
    ways.find(|widths| widths.len() <= MOST_STRETCHES).into_iter().flatten().filter_map(stretch).collect()
}
