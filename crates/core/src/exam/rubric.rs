//! The criteria by which an evaluation's open answers are marked, and what their ticks earn.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::CriterionId;
use crate::points::Points;
use crate::question::criteria::{self, Criterion, Level};
use crate::{Invalid, language, t};

/// Those of one question, or of one part. It is stored as it serialises.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rubric {
    /// How often it was changed.
    pub revision: i64,
    pub criteria: Vec<RubricCriterion>,
    /// No id is given twice, so a tick on a removed criterion never lands on a new one.
    last_id: i64,
}

/// It has either `points`, and is ticked, or `levels`, of which one is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RubricCriterion {
    pub id: CriterionId,
    pub text: String,
    pub points: Option<Points>,
    pub levels: Vec<RubricLevel>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RubricLevel {
    pub id: CriterionId,
    pub text: String,
    pub points: Points,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WantedCriterion {
    /// Absent for a new one.
    pub id: Option<CriterionId>,
    pub text: String,
    pub points: Option<Points>,
    #[serde(default)]
    pub levels: Vec<WantedLevel>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WantedLevel {
    /// Absent for a new one.
    pub id: Option<CriterionId>,
    pub text: String,
    pub points: Points,
}

/// What a grader made of one answer. It is stored as it serialises.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ticked {
    /// The ids of criteria and levels.
    pub ticks: Vec<CriterionId>,
    pub adjustment: Points,
}

/// How an answer's points came about, in words. It is stored as it serialises.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AppliedCriteria")]
pub struct Applied {
    /// Where the sum started.
    pub start: Points,
    pub ticked: Vec<AppliedCriterion>,
    pub adjustment: Points,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AppliedCriterion {
    pub text: String,
    /// The one that was picked, if it has levels.
    pub level: Option<String>,
    pub points: Points,
}

impl RubricCriterion {
    /// What can be ticked: itself, or each of its levels.
    fn options(&self) -> impl Iterator<Item = (CriterionId, Option<&String>, Points)> {
        let levels = self.levels.iter().map(|level| (level.id, Some(&level.text), level.points));
        self.points.map(|points| (self.id, None, points)).into_iter().chain(levels)
    }

    fn ticked<'a>(&'a self, ticked: &'a Ticked) -> impl Iterator<Item = (CriterionId, Option<&'a String>, Points)> {
        self.options().filter(|(id, ..)| ticked.ticks.contains(id))
    }
}

impl Rubric {
    /// The ids are 1, 2, 3 in the order of writing, with a criterion before its levels.
    pub fn of(criteria: &[Criterion]) -> Self {
        let mut last_id = 0;
        let mut new_id = || {
            last_id += 1;
            CriterionId(last_id)
        };
        let numbered = |Criterion { text, points, levels }: &Criterion| {
            let id = new_id();
            let level = |level: &Level| RubricLevel { id: new_id(), text: level.text.clone(), points: level.points };
            RubricCriterion { id, text: text.clone(), points: *points, levels: levels.iter().map(level).collect() }
        };
        let criteria = criteria.iter().map(numbered).collect();
        Self { revision: 0, criteria, last_id }
    }

    /// As a question has them.
    pub fn written(&self) -> Vec<Criterion> {
        let level = |level: &RubricLevel| Level { text: level.text.clone(), points: level.points };
        let criterion = |own: &RubricCriterion| Criterion {
            text: own.text.clone(),
            points: own.points,
            levels: own.levels.iter().map(level).collect(),
        };
        self.criteria.iter().map(criterion).collect()
    }

    /// Its next revision. What is not wanted is removed.
    pub fn changed(&self, wanted: &[WantedCriterion]) -> Result<Self, Invalid> {
        let (mut last_id, mut kept) = (self.last_id, HashSet::new());
        let mut id_of = |id: Option<CriterionId>, is_known: bool, position: usize| match id {
            Some(id) if is_known && kept.insert(id) => Ok(id),
            Some(id) => Err(Invalid::new(
                format!("criteria.{position}"),
                t!("The id {id} is unknown here, or is used twice. Leave out the id of what is new.", id),
            )),
            None => {
                last_id += 1;
                Ok(CriterionId(last_id))
            }
        };
        let mut all = Vec::new();
        for (position, criterion) in wanted.iter().enumerate() {
            let before = self.criteria.iter().find(|own| Some(own.id) == criterion.id);
            let (id, mut levels) = (id_of(criterion.id, before.is_some(), position)?, Vec::new());
            for WantedLevel { id, text, points } in &criterion.levels {
                let is_known = before.is_some_and(|before| before.levels.iter().any(|own| Some(own.id) == *id));
                let id = id_of(*id, is_known, position)?;
                levels.push(RubricLevel { id, text: text.trim().to_owned(), points: *points });
            }
            all.push(RubricCriterion { id, text: criterion.text.trim().to_owned(), points: criterion.points, levels });
        }
        let changed = Self { revision: self.revision + 1, criteria: all, last_id };
        criteria::validate(&changed.written()).map(|()| changed)
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.criteria.iter().flat_map(|own| [&own.text].into_iter().chain(own.levels.iter().map(|level| &level.text)))
    }

    /// Whether it can be ticked.
    pub fn has(&self, id: CriterionId) -> bool {
        self.criteria.iter().flat_map(RubricCriterion::options).any(|(own, ..)| own == id)
    }

    /// Whether it was an id here before a change, and cannot be ticked now.
    pub fn has_lost(&self, id: CriterionId) -> bool {
        self.revision > 0 && (1..=self.last_id).contains(&id.0) && !self.has(id)
    }

    /// Criteria that add nothing can only take off, and do so from full points.
    pub fn start(&self, worth: Points) -> Points {
        let adds = self.criteria.iter().flat_map(RubricCriterion::options).any(|(.., points)| points > Points::ZERO);
        if adds { Points::ZERO } else { worth }
    }

    pub fn check(&self, ticked: &Ticked, worth: Points) -> Result<(), Invalid> {
        let refused = |message: String| Err(Invalid::new("ticks", message));
        if self.criteria.is_empty() {
            return refused(t!("There are no criteria to tick. Give points.").to_owned());
        }
        let mut seen = HashSet::new();
        if let Some(id) = ticked.ticks.iter().find(|&&id| !self.has(id) || !seen.insert(id)) {
            return refused(t!("The id {id} is not one that can be ticked, or is there twice.", id));
        }
        if let Some(position) = self.criteria.iter().position(|criterion| criterion.ticked(ticked).count() > 1) {
            return refused(t!("Pick only one level of criterion {number}.", number = position + 1));
        }
        let unadjusted = self.applied(&Ticked { ticks: ticked.ticks.clone(), adjustment: Points::ZERO }, worth);
        let least = unadjusted.adjustment_for(Points::ZERO).min(Points(-worth.0));
        let most = unadjusted.adjustment_for(worth).max(worth);
        if !(least..=most).contains(&ticked.adjustment) {
            return Err(Invalid::new(
                "adjustment",
                t!(
                    "Adjust by {least} to {most} points.",
                    least = language::number(least),
                    most = language::number(most)
                ),
            ));
        }
        Ok(())
    }

    /// Without the ticks on what was removed.
    pub fn kept_of(&self, ticked: &Ticked) -> Ticked {
        Ticked { ticks: ticked.ticks.iter().copied().filter(|&id| self.has(id)).collect(), ..*ticked }
    }

    pub fn lacks_a_level(&self, ticked: &Ticked) -> bool {
        self.criteria.iter().any(|own| !own.levels.is_empty() && own.ticked(ticked).next().is_none())
    }

    pub fn applied(&self, ticked: &Ticked, worth: Points) -> Applied {
        let of_each = self.criteria.iter().flat_map(|own| {
            let text = &own.text;
            own.ticked(ticked).map(move |(_, level, points)| AppliedCriterion {
                text: text.clone(),
                level: level.cloned(),
                points,
            })
        });
        Applied { start: self.start(worth), ticked: of_each.collect(), adjustment: ticked.adjustment }
    }
}

impl Applied {
    fn sum(&self) -> Points {
        self.ticked.iter().map(|ticked| ticked.points).chain([self.start, self.adjustment]).sum()
    }

    /// Only the whole sum is kept within its bounds, so the order of the criteria means nothing.
    pub fn points(&self, worth: Points) -> Points {
        self.sum().min(worth).max(Points::ZERO)
    }

    /// The adjustment with which the same ticks give these points.
    pub fn adjustment_for(&self, points: Points) -> Points {
        Points(self.adjustment.0 + points.0 - self.sum().0)
    }

    pub fn worded(mut self, fill: impl Fn(&str) -> String) -> Self {
        for ticked in &mut self.ticked {
            (ticked.text, ticked.level) = (fill(&ticked.text), ticked.level.as_deref().map(&fill));
        }
        self
    }
}
