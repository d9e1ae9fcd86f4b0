//! What a grader ticks in an open answer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Content;
use crate::invalid::check_each;
use crate::points::Points;
use crate::text::{Subject, check_required};
use crate::{Invalid, language, t};

pub const MAX_CRITERIA: usize = 30;
pub const MAX_LEVELS: usize = 10;
const MAX_CHARS: usize = 1000;

/// It has either `points` or `levels`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub text: String,
    /// What a tick adds, or takes off if it is negative.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    /// The grader picks one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<Level>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub text: String,
    pub points: Points,
}

fn check_points(points: Points) -> Result<(), Invalid> {
    let most = Points::MAX_WORTH;
    if points.0.abs() > most.0 {
        return Err(Invalid::new(
            "points",
            t!("Its points must be from -{most} to {most}.", most = language::number(most)),
        ));
    }
    Ok(())
}

fn with_points(text: &str, points: Points) -> String {
    format!("{text} ({}{points})", if points > Points::ZERO { "+" } else { "" })
}

impl Level {
    pub fn in_words(&self) -> String {
        with_points(&self.text, self.points)
    }

    fn validate(&self) -> Result<(), Invalid> {
        check_required("text", Subject::ItsText, &self.text, MAX_CHARS)?;
        check_points(self.points)
    }
}

impl Criterion {
    fn validate(&self) -> Result<(), Invalid> {
        check_required("text", Subject::ItsText, &self.text, MAX_CHARS)?;
        match (self.points, self.levels.len()) {
            (Some(points), 0) => check_points(points),
            (Some(_), _) => Err(Invalid::new("points", t!("Give it either points or levels, and not both."))),
            (None, 0) => Err(Invalid::new("points", t!("Give it points, or levels to pick from."))),
            (None, 2..=MAX_LEVELS) => {
                check_each("levels", |number| t!("Level {number}", number), &self.levels, Level::validate)
            }
            (None, count) => Err(Invalid::new(
                "levels",
                t!("It needs 2 to {max} levels, and it has {count}.", max = MAX_LEVELS, count),
            )),
        }
    }

    /// The most that it adds to an answer.
    pub fn most(&self) -> Points {
        self.levels.iter().map(|level| level.points).chain(self.points).fold(Points::ZERO, Points::max)
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.text].into_iter().chain(self.levels.iter_mut().map(|level| &mut level.text))
    }

    /// On one line, as `Names the cause (+2)` or `Style: Clear (+2) / Muddled (0)`.
    pub fn in_words(&self) -> String {
        let levels: Vec<String> = self.levels.iter().map(Level::in_words).collect();
        match self.points {
            Some(points) => with_points(&self.text, points),
            None => format!("{}: {}", self.text, levels.join(" / ")),
        }
    }
}

/// A refusal names its field from `criteria` on, as `criteria.1.levels.0.text`.
pub fn validate(criteria: &[Criterion]) -> Result<(), Invalid> {
    if criteria.len() > MAX_CRITERIA {
        return Err(Invalid::new("criteria", t!("A question has at most {max} criteria.", max = MAX_CRITERIA)));
    }
    check_each("criteria", |number| t!("Criterion {number}", number), criteria, Criterion::validate)
}

/// What the best answer earns by them. It is 0 if they only take points off.
pub fn most(criteria: &[Criterion]) -> Points {
    criteria.iter().map(Criterion::most).sum()
}

impl Content {
    /// What it is worth when it is added to an evaluation, if it says so by its points or else by its criteria.
    pub fn default_worth(&self) -> Option<Points> {
        let by_criteria = self.config.open_at(None).map(|open| most(&open.criteria).min(Points::MAX_WORTH));
        self.points.or(by_criteria.filter(|&points| points > Points::ZERO))
    }
}
