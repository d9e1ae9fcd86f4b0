//! What a learner asks of the schedule.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::day::Day;
use crate::{Invalid, language, t, words};

const DEFAULT_NEW: usize = 20;
const DEFAULT_REVIEWS: usize = 200;
const DEFAULT_TARGET: u8 = 80;
pub const MAX_PER_DAY: usize = 5000;
pub(super) const MAX_MINUTES: u16 = 24 * 60;
const MAX_DAYS_TO_EXAM: i64 = 366;

words! {
    pub enum Weekday {
        Monday = "monday",
        Tuesday = "tuesday",
        Wednesday = "wednesday",
        Thursday = "thursday",
        Friday = "friday",
        Saturday = "saturday",
        Sunday = "sunday",
    }
}

/// Days of the week.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Vec<Weekday>", into = "Vec<Weekday>")]
pub struct Weekdays([bool; 7]);

impl From<Vec<Weekday>> for Weekdays {
    fn from(days: Vec<Weekday>) -> Self {
        Self(std::array::from_fn(|at| days.contains(&Weekday::ALL[at])))
    }
}

impl From<Weekdays> for Vec<Weekday> {
    fn from(Weekdays(days): Weekdays) -> Self {
        Weekday::ALL.iter().copied().filter(|&day| days[day as usize]).collect()
    }
}

/// One learner's settings for one quiz. Whatever is null takes its default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Plan {
    /// At most a year away. Once it has passed, it has no effect.
    pub exam_date: Option<Day>,
    /// By default 20, or before an exam as many as the target calls for.
    pub new_per_day: Option<usize>,
    /// At most so many. By default 200.
    pub reviews_per_day: Option<usize>,
    /// The percentage wanted on the exam date. By default 80.
    pub target: Option<u8>,
    /// At most about so long, at your own pace. By default there is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes_per_day: Option<u16>,
    /// The days of the week that have no work. By default none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rest_days: Option<Weekdays>,
}

impl Plan {
    pub fn validate(&self, today: Day) -> Result<(), Invalid> {
        if self.exam_date.is_some_and(|date| !(0..=MAX_DAYS_TO_EXAM).contains(&date.since(today))) {
            return Err(Invalid::new("examDate", t!("The exam date must be from today to a year from now.")));
        }
        for (field, cap) in [("newPerDay", self.new_per_day), ("reviewsPerDay", self.reviews_per_day)] {
            if cap > Some(MAX_PER_DAY) {
                return Err(Invalid::new(
                    field,
                    t!("A day takes at most {max} of them.", max = language::number(MAX_PER_DAY)),
                ));
            }
        }
        if !(1..=100).contains(&self.target()) {
            return Err(Invalid::new("target", t!("The target must be from 1 to 100 percent.")));
        }
        if self.minutes_per_day.is_some_and(|minutes| !(1..=MAX_MINUTES).contains(&minutes)) {
            let message = t!("The daily limit must be from 1 to {max} minutes.", max = language::number(MAX_MINUTES));
            return Err(Invalid::new("minutesPerDay", message));
        }
        if self.rest_days == Some(Weekdays([true; 7])) {
            return Err(Invalid::new("restDays", t!("Leave at least one day of the week for study.")));
        }
        Ok(())
    }

    pub fn target(&self) -> u8 {
        self.target.unwrap_or(DEFAULT_TARGET)
    }

    pub(super) fn new_by_due_date(&self) -> usize {
        self.new_per_day.unwrap_or(DEFAULT_NEW)
    }

    pub(super) fn most_reviews(&self) -> usize {
        self.reviews_per_day.unwrap_or(DEFAULT_REVIEWS)
    }

    pub fn exam_ahead(&self, today: Day) -> Option<Day> {
        self.exam_date.filter(|&date| date >= today)
    }

    pub fn rests_on(&self, day: Day) -> bool {
        // Day 0 was a Thursday.
        let weekday = (day.0 + Weekday::Thursday as i64).rem_euclid(7);
        self.rest_days.is_some_and(|Weekdays(days)| days[weekday as usize])
    }
}
