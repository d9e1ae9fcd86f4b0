//! How long a learner takes over an answer.

use crate::time::Timestamp;

const ASSUMED_SECONDS: f32 = 15.0;
/// A longer gap between two answers was a break, and a shorter one is of answers that were logged together.
const GAPS_MS: std::ops::RangeInclusive<i64> = 500..=180_000;
const FEWEST_GAPS: usize = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pace {
    measured: Option<f32>,
}

impl Pace {
    /// From the times of consecutive answers, in any order.
    pub fn of(mut times: Vec<Timestamp>) -> Self {
        times.sort_unstable();
        let gaps = times.iter().zip(times.iter().skip(1)).map(|(one, next)| next.0.saturating_sub(one.0));
        let gaps: Vec<i64> = gaps.filter(|gap| GAPS_MS.contains(gap)).collect();
        let mean = || gaps.iter().sum::<i64>() as f32 / gaps.len() as f32 / 1000.0;
        Self { measured: (gaps.len() >= FEWEST_GAPS).then(mean) }
    }

    pub fn is_measured(self) -> bool {
        self.measured.is_some()
    }

    pub fn seconds(self) -> f32 {
        self.measured.unwrap_or(ASSUMED_SECONDS)
    }

    /// Rounds to the nearest, but any work at all takes a minute.
    pub fn minutes_for(self, answers: f32) -> u32 {
        ((answers * self.seconds() / 60.0).round() as u32).max(u32::from(answers >= 0.5))
    }

    /// For a sample in which each question stands for so many.
    pub(super) fn times(self, questions: usize) -> Self {
        Self { measured: Some(self.seconds() * questions as f32) }
    }

    pub(super) fn answers_in(self, minutes: u16) -> f32 {
        f32::from(minutes) * 60.0 / self.seconds()
    }
}
