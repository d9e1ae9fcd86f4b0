//! When each student's time is up. Nothing stores a deadline, so an extension is one write however many it reaches.

use std::time::Duration;

use super::Settings;
use crate::time::Timestamp;

/// A save that was sent in the last moment may take this long to arrive.
pub const GRACE: Duration = Duration::from_secs(3);

/// A longer window is a time in which to choose when to work, as for homework, and no measure of the work.
const LONGEST_SITTING_MS: i64 = 8 * 60 * 60 * 1000;

/// What one student is granted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Allowance {
    pub extra_percent: i64,
    pub extended_ms: i64,
}

pub struct Timing<'a> {
    pub settings: &'a Settings,
    /// The opening that it had when it was started early.
    pub planned_opening: Option<Timestamp>,
    /// All the pauses that have ended.
    pub paused_ms: i64,
    /// All the extensions for everyone.
    pub extended_ms: i64,
    /// How much of both had been when the closing time was last set. That time means what it says, so it includes them.
    pub absorbed_ms: i64,
}

impl Timing<'_> {
    fn duration_ms(&self) -> Option<i64> {
        self.settings.duration_s.map(|seconds| i64::from(seconds) * 1000)
    }

    /// What extra time is a share of: the duration, or else the planned window if that is one sitting.
    fn sitting_ms(&self) -> Option<i64> {
        self.duration_ms().or_else(|| {
            let closes = self.settings.closes_at?;
            let opens = self.planned_opening.filter(|&planned| planned < closes).or(self.settings.opens_at)?;
            Some(closes.0 - opens.0).filter(|&window| window <= LONGEST_SITTING_MS)
        })
    }

    pub fn has_extra_time(&self) -> bool {
        self.sitting_ms().is_some()
    }

    fn granted(&self, end: i64, allowance: Allowance) -> Timestamp {
        let extra = self.sitting_ms().unwrap_or(0).saturating_mul(allowance.extra_percent) / 100;
        Timestamp(end + extra + self.extended_ms + allowance.extended_ms)
    }

    /// The last moment of this student's, however late they begin.
    pub fn close(&self, allowance: Allowance) -> Option<Timestamp> {
        self.settings.closes_at.map(|closes| self.granted(closes.0 + self.paused_ms - self.absorbed_ms, allowance))
    }

    /// `paused_before_ms` is how long it had been paused when the attempt began: that moves only the close.
    pub fn deadline(&self, allowance: Allowance, started_at: Timestamp, paused_before_ms: i64) -> Option<Timestamp> {
        let by_duration =
            self.duration_ms().map(|duration| started_at.0 + duration + self.paused_ms - paused_before_ms);
        by_duration.map(|end| self.granted(end, allowance)).into_iter().chain(self.close(allowance)).min()
    }
}
