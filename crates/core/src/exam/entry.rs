//! What staff copy from a printed paper for one question: the student's answer, points for it, or both.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::PartPoints;
use crate::points::Points;
use crate::question::{Config, is_blank, open};
use crate::{Invalid, language, t};

/// It is stored as it serialises.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// It names choices as a stored answer does.
    pub answer: Value,
    /// For the whole question.
    pub points: Option<Points>,
    pub part_points: Vec<Option<Points>>,
    /// What has no answer here has none on the paper. Otherwise it may just not have been typed yet.
    pub rest_is_blank: bool,
}

/// What each part is worth on the paper, or nothing if the question has no parts.
pub fn printed_worths(config: &Config, worth: Points) -> Vec<Points> {
    PartPoints::of(config, worth, &[], &[]).iter().map(|part| part.worth).collect()
}

fn check_points(field: String, points: Option<Points>, worth: Points) -> Result<(), Invalid> {
    match points {
        Some(points) if !(Points::ZERO..=worth).contains(&points) => {
            Err(Invalid::new(field, t!("Give from 0 to {worth} points.", worth = language::number(worth))))
        }
        _ => Ok(()),
    }
}

impl Entry {
    /// Spells "nothing" in one way, so that entries which mean the same are equal.
    pub fn tidied(mut self) -> Self {
        if is_blank(&self.answer) {
            self.answer = Value::Null;
        }
        while self.part_points.last() == Some(&None) {
            self.part_points.pop();
        }
        self
    }

    pub fn points_of_part(&self, position: usize) -> Option<Points> {
        self.part_points.get(position).copied().flatten()
    }

    /// Checks its points. Grading checks its answer.
    pub fn check(&self, config: &Config, worth: Points) -> Result<(), Invalid> {
        open::check_no_files(&self.answer)?;
        let worths = printed_worths(config, worth);
        if self.part_points.len() > worths.len() {
            return Err(Invalid::new("partPoints", t!("There are more points than the question has parts.")));
        }
        if self.points.is_some() && self.part_points.iter().any(Option::is_some) {
            return Err(Invalid::new("points", t!("Give points either for the whole question or for its parts.")));
        }
        check_points("points".to_owned(), self.points, worth)?;
        let mut parts = self.part_points.iter().zip(worths).enumerate();
        parts.try_for_each(|(position, (&points, worth))| check_points(format!("partPoints.{position}"), points, worth))
    }

    /// Whether all of the question is accounted for. Staff seldom type out an open answer, so one without text is never
    /// taken for blank: it needs points, if only 0.
    pub fn is_complete(&self, config: &Config) -> bool {
        let is_settled = |(position, leaf): (usize, &Config)| {
            let answer =
                if matches!(config, Config::Parts(_)) { &self.answer["parts"][position] } else { &self.answer };
            !is_blank(answer)
                || self.points_of_part(position).is_some()
                || self.rest_is_blank && !leaf.rules().is_graded_by_hand()
        };
        self.points.is_some() || config.leaves().enumerate().all(is_settled)
    }
}
