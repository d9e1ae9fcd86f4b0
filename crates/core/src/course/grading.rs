//! The categories that a classroom's grade is made of.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::exam::Scale;
use crate::id::{ColumnId, EvaluationId};
use crate::invalid::{check, check_each};
use crate::points::Points;
use crate::text::{checked_name, comparable};
use crate::{Invalid, language, t};

const MAX_CATEGORIES: usize = 30;
const MAX_WEIGHT: Points = Points::whole(1000);
/// Of evaluations and typed columns, in all the categories together.
const MAX_COUNTED: usize = 500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "GradeCategory")]
pub struct Category {
    pub name: String,
    /// Against the other categories' weights, which need not add up to 100.
    pub weight: Points,
    /// One result always stays.
    #[serde(default)]
    pub drop_lowest: usize,
    /// No resit is among them: its grade stands in its first evaluation's place.
    #[serde(default)]
    pub evaluation_ids: Vec<EvaluationId>,
    /// Typed columns.
    #[serde(default)]
    pub column_ids: Vec<ColumnId>,
}

pub fn validate(categories: &[Category], scale: &Scale) -> Result<(), Invalid> {
    let counted: usize = categories.iter().map(|each| each.evaluation_ids.len() + each.column_ids.len()).sum();
    check(
        categories.len() <= MAX_CATEGORIES,
        "categories",
        t!("There are {max} categories at most.", max = MAX_CATEGORIES),
    )?;
    check(
        counted <= MAX_COUNTED,
        "categories",
        t!("At most {max} evaluations and columns can count.", max = MAX_COUNTED),
    )?;
    let (mut names, mut evaluations, mut columns) = (HashSet::new(), HashSet::new(), HashSet::new());
    check_each(
        "categories",
        |number| t!("Category {number}", number),
        categories,
        |category| {
            let Category { name, weight, drop_lowest, evaluation_ids, column_ids } = category;
            check(names.insert(comparable(checked_name(name)?)), "name", t!("Another category has this name."))?;
            let is_weight = *weight > Points::ZERO && *weight <= MAX_WEIGHT;
            check(
                is_weight,
                "weight",
                t!("The weight must be above 0, and {max} at most.", max = language::number(MAX_WEIGHT)),
            )?;
            check(
                *drop_lowest <= MAX_COUNTED,
                "dropLowest",
                t!("At most {max} results can be dropped.", max = MAX_COUNTED),
            )?;
            let is_once = evaluation_ids.iter().all(|&id| evaluations.insert(id));
            check(is_once, "evaluationIds", t!("An evaluation can count only once."))?;
            check(column_ids.iter().all(|&id| columns.insert(id)), "columnIds", t!("A column can count only once."))
        },
    )?;
    scale.validate().map_err(|invalid| invalid.within("scale"))
}
