//! What work costs that is handed in after it was due.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::GRACE;
use crate::day::Calendar;
use crate::points::Points;
use crate::time::Timestamp;
use crate::{Invalid, t};

const ALL: Points = Points::whole(100);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LatePenalty {
    /// Of the total, for each day that has begun.
    pub percent_per_day: Points,
    /// The percentage of the total that always stays.
    #[serde(default)]
    pub floor: Points,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Lateness {
    /// Those that had begun.
    pub days: u32,
    /// What that costs of the total, unless it is waived.
    pub percent: Points,
    pub waived: bool,
}

/// What became of a total that was late. It is stored with a release.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LateWork {
    #[serde(flatten)]
    pub lateness: Lateness,
    /// The total before the penalty.
    pub earned: Points,
}

impl LatePenalty {
    pub fn validate(self) -> Result<(), Invalid> {
        if !(Points::ZERO..=ALL).contains(&self.percent_per_day) {
            return Err(Invalid::new("percentPerDay", t!("A late day costs from 0 to 100 percent.")));
        }
        if !(Points::ZERO..=ALL).contains(&self.floor) {
            return Err(Invalid::new("floor", t!("From 0 to 100 percent of the total can always stay.")));
        }
        Ok(())
    }

    /// For work that last changed at `changed_at`. A save has the same grace as at a deadline.
    pub fn lateness(self, calendar: &Calendar, due: Timestamp, changed_at: Timestamp) -> Option<Lateness> {
        let days = Some(calendar.days_begun(due, changed_at - GRACE)).filter(|&days| days > 0)?;
        let percent = Points(self.percent_per_day.0 * i64::from(days)).min(Points(ALL.0 - self.floor.0));
        Some(Lateness { days, percent, waived: false })
    }
}

impl Lateness {
    /// What stays of a total, with half a hundredth rounded up.
    pub fn charge(self, earned: Points) -> Points {
        let stays = if self.waived { ALL.0 } else { ALL.0 - self.percent.0 };
        Points((2 * earned.0 * stays + ALL.0) / (2 * ALL.0))
    }
}
