//! From points to a grade. Passing is decided on exact values, and what is shown never tells another story.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::points::Points;
use crate::text::check_required;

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

/// The grade on a straight line, and whether it passes.
fn on_line(min: Points, max: Points, step: Points, pass_mark: Points, total: i128, maximum: i128) -> (Points, bool) {
    let direction = i128::from((max.0 - min.0).signum());
    let [range, to_pass] = [max, pass_mark].map(|grade| i128::from(grade.0 - min.0) * direction);
    let (step, passed) = (i128::from(step.0).max(1), range * total >= to_pass * maximum);
    let rounded = (2 * range * total + step * maximum) / (2 * step * maximum) * step;
    let shown = match (passed, rounded >= to_pass) {
        (false, true) => rounded - step,
        (true, false) => rounded + step,
        _ => rounded,
    };
    (Points(min.0 + (shown.clamp(0, range) * direction) as i64), passed)
}

impl Scale {
    pub fn validate(&self) -> Result<(), Invalid> {
        let check =
            |holds: bool, field: &str, message: &str| if holds { Ok(()) } else { Err(Invalid::new(field, message)) };
        let is_percentage = |figure: &Points| (Points::ZERO..=HUNDRED).contains(figure);
        match self {
            Self::Percent { pass_mark } => {
                check(is_percentage(pass_mark), "passMark", "The pass mark must be from 0 to 100.")
            }
            Self::Linear { min, max, step, pass_mark } => {
                check(min != max, "max", "The best grade must differ from the worst.")?;
                check(
                    step.0 > 0 && (max.0 - min.0) % step.0 == 0,
                    "step",
                    "Whole steps must lead from the worst grade to the best.",
                )?;
                check(
                    (min.min(max)..=min.max(max)).contains(&pass_mark),
                    "passMark",
                    "The pass mark must be on the scale.",
                )
            }
            Self::Bands { bands } => {
                check((2..=MAX_BANDS).contains(&bands.len()), "bands", "A scale has 2 to 30 bands.")?;
                check(bands.iter().any(|band| band.from == Points::ZERO), "bands", "The lowest band must start at 0.")?;
                bands.iter().try_for_each(|band| {
                    check_required("bands", "A band's name", &band.name, 40)?;
                    check(is_percentage(&band.from), "bands", "A band must start from 0 to 100 percent.")?;
                    check(
                        bands.iter().filter(|other| other.from == band.from).count() == 1,
                        "bands",
                        "Two bands start alike.",
                    )?;
                    let fails_above = bands.iter().any(|other| other.from > band.from && !other.passes);
                    check(!(band.passes && fails_above), "bands", "A band that fails cannot lie above one that passes.")
                })
            }
        }
    }

    /// There is no grade when nothing counts toward the maximum.
    pub fn grade(&self, total: Points, maximum: Points) -> Option<Grade> {
        let maximum = Some(i128::from(maximum.0)).filter(|&maximum| maximum > 0)?;
        let total = i128::from(total.0).clamp(0, maximum);
        let percent = Points((total * i128::from(HUNDRED.0) / maximum) as i64);
        let (text, passed) = match *self {
            Self::Percent { pass_mark } => {
                let (shown, passed) = on_line(Points::ZERO, HUNDRED, Points(1), pass_mark, total, maximum);
                (if shown == HUNDRED { percent } else { shown }.to_string(), passed)
            }
            Self::Linear { min, max, step, pass_mark } => {
                let (shown, passed) = on_line(min, max, step, pass_mark, total, maximum);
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
