//! What staff type into a column of their own, as for a lab or an oral.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Situation};
use crate::points::Points;
use crate::{Invalid, language, t, words};

words! {
    pub enum Missed {
        Absent = "absent",
        Excused = "excused",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected points with two decimals at most, `absent` or `excused`")]
#[schemars(rename = "ColumnEntry")]
pub enum Entry {
    Points(Points),
    Missed(Missed),
}

impl Entry {
    pub fn points(self) -> Option<Points> {
        if let Self::Points(points) = self { Some(points) } else { None }
    }

    pub fn missed(self) -> Option<Missed> {
        if let Self::Missed(missed) = self { Some(missed) } else { None }
    }

    pub fn validate(self, maximum: Points) -> Result<(), Invalid> {
        match self.points() {
            Some(points) if !(Points::ZERO..=maximum).contains(&points) => Err(Invalid::new(
                "entry",
                t!(
                    "The points must be from 0 to {maximum}, and {points} is not.",
                    maximum = language::number(maximum),
                    points = language::number(points)
                ),
            )),
            _ => Ok(()),
        }
    }

    /// A cell that is still empty waits, as an answer does for its grader.
    pub fn cell(entry: Option<Self>, maximum: Points) -> Cell {
        let situation = Situation {
            is_for_them: true,
            is_excused: entry == Some(Self::Missed(Missed::Excused)),
            is_open_to_them: false,
            waits_for_grading: entry.is_none(),
            total: entry.and_then(Self::points),
            maximum,
        };
        situation.cell()
    }
}
