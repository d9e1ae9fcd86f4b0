//! From points to a grade. Passing is decided on exact values, and what is shown never tells another story.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::course::Share;
use crate::points::Points;
use crate::text::{Subject, check_required};
use crate::{Invalid, t};

const HUNDRED: Points = Points::whole(100);
const MAX_BANDS: usize = 30;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Scale {
    Percent {
        pass_mark: Points,
    },
    /// From `min` for no points to `max` for all, rounded to `step`. Where `min` is the greater, lower is better.
    Linear {
        min: Points,
        max: Points,
        step: Points,
        /// A grade, which the exact one must reach.
        pass_mark: Points,
        /// The percentage that earns `max`, if that is below 100.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        best_at: Option<Points>,
    },
    Bands {
        bands: Vec<Band>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub name: String,
    /// The percentage that earns it. The lowest band has 0.
    pub from: Points,
    pub passes: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Grade {
    /// As it is to be shown: `69.96`, `4.3` or `B`. Rounding it further could make a fail look like a pass.
    pub text: String,
    /// `text` is a percentage.
    pub is_percent: bool,
    /// Rounded down, and at most 100.
    pub percent: Points,
    pub passed: bool,
}

impl Default for Scale {
    fn default() -> Self {
        Self::Percent { pass_mark: Points::whole(50) }
    }
}

/// The grade on a straight line, and whether it passes. `share_of` gives the student's share of a number, rounded down.
fn on_line(min: Points, max: Points, step: Points, pass_mark: Points, share_of: impl Fn(i64) -> i64) -> (Points, bool) {
    let direction = (max.0 - min.0).signum();
    let [range, to_pass] = [max, pass_mark].map(|grade| (grade.0 - min.0) * direction);
    // Every boundary lies on half a hundredth, so what is cut off here decides nothing.
    let (step, halves) = (step.0.max(1), share_of(2 * range).min(2 * range));
    let (passed, rounded) = (halves >= 2 * to_pass, (halves + step) / (2 * step) * step);
    let shown = match (passed, rounded >= to_pass) {
        (false, true) => rounded - step,
        (true, false) => rounded + step,
        _ => rounded,
    };
    (Points(min.0 + shown.clamp(0, range) * direction), passed)
}

impl Scale {
    pub fn validate(&self) -> Result<(), Invalid> {
        let check =
            |holds: bool, field: &str, message: &str| if holds { Ok(()) } else { Err(Invalid::new(field, message)) };
        let is_percentage = |figure: &Points| (Points::ZERO..=HUNDRED).contains(figure);
        match self {
            Self::Percent { pass_mark } => {
                check(is_percentage(pass_mark), "passMark", t!("The passing grade must be from 0 to 100."))
            }
            Self::Linear { min, max, step, pass_mark, best_at } => {
                let is_reachable = best_at.is_none_or(|percent| percent > Points::ZERO && percent <= HUNDRED);
                check(is_reachable, "bestAt", t!("The best grade must take more than 0 percent, and 100 at most."))?;
                check(min != max, "max", t!("The best grade must differ from the worst."))?;
                check(
                    step.0 > 0 && (max.0 - min.0) % step.0 == 0,
                    "step",
                    t!("Whole steps must lead from the worst grade to the best."),
                )?;
                check(
                    (min.min(max)..=min.max(max)).contains(&pass_mark),
                    "passMark",
                    t!("The passing grade must be on the scale."),
                )
            }
            Self::Bands { bands } => {
                check((2..=MAX_BANDS).contains(&bands.len()), "bands", t!("A scale has 2 to 30 bands."))?;
                check(
                    bands.iter().any(|band| band.from == Points::ZERO),
                    "bands",
                    t!("The lowest band must start at 0."),
                )?;
                bands.iter().try_for_each(|band| {
                    check_required("bands", Subject::BandName, &band.name, 40)?;
                    check(is_percentage(&band.from), "bands", t!("A band must start from 0 to 100 percent."))?;
                    check(
                        bands.iter().filter(|other| other.from == band.from).count() == 1,
                        "bands",
                        t!("Two bands start alike."),
                    )?;
                    let fails_above = bands.iter().any(|other| other.from > band.from && !other.passes);
                    check(
                        !(band.passes && fails_above),
                        "bands",
                        t!("A band that fails cannot lie above one that passes."),
                    )
                })
            }
        }
    }

    /// There is no grade when nothing counts toward the maximum.
    pub fn grade(&self, total: Points, maximum: Points) -> Option<Grade> {
        let maximum = Some(i128::from(maximum.0)).filter(|&maximum| maximum > 0)?;
        let total = i128::from(total.0).clamp(0, maximum);
        self.grade_by(|whole| (total * i128::from(whole) / maximum) as i64)
    }

    pub fn grade_of(&self, share: &Share) -> Option<Grade> {
        self.grade_by(|whole| share.of(whole))
    }

    fn grade_by(&self, share_of: impl Fn(i64) -> i64) -> Option<Grade> {
        let percent = Points(share_of(HUNDRED.0));
        let (text, passed) = match *self {
            Self::Percent { pass_mark } => {
                let (shown, passed) = on_line(Points::ZERO, HUNDRED, Points(1), pass_mark, share_of);
                (if shown == HUNDRED { percent } else { shown }.to_string(), passed)
            }
            Self::Linear { min, max, step, pass_mark, best_at } => {
                let stretched = |whole| share_of(whole * HUNDRED.0) / best_at.unwrap_or(HUNDRED).0.max(1);
                let (shown, passed) = on_line(min, max, step, pass_mark, stretched);
                let decimals = [100, 10].iter().filter(|&&unit| step.0 % unit != 0 || min.0 % unit != 0).count();
                (format!("{:.decimals$}", shown.to_decimal()), passed)
            }
            Self::Bands { ref bands } => {
                let band = bands.iter().filter(|band| band.from <= percent).max_by_key(|band| band.from)?;
                (band.name.clone(), band.passes)
            }
        };
        Some(Grade { text, is_percent: matches!(self, Self::Percent { .. }), percent, passed })
    }
}
