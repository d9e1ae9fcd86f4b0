//! The values that differ from one learner to the next: how they are declared, drawn, worked out and shown.

mod datum;
mod decimal;
mod declared;
mod fill;
mod retrace;
mod values;

use std::collections::{BTreeMap, BTreeSet};

pub use datum::Datum;
pub use decimal::Decimal;
pub use declared::Variable;
pub use fill::{DecimalMark, names_in, placeholder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use values::Values;

use crate::formula::Formula;
use crate::invalid::check_each;
use crate::text::excerpt;
use crate::{Invalid, language, t};

pub const MAX_VARIABLES: usize = 50;
pub const MAX_DATASETS: usize = 1000;

/// Values by their names: a dataset, or what is stored of one learner's draw.
pub type Drawn = BTreeMap<String, Datum>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Variation {
    /// `[[name]]` in any text shows a variable's value. A formula may use the datasets, and the variables above it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Variable>,
    /// Values that belong together. Each map has the same names, and one map is drawn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub datasets: Vec<Drawn>,
    /// Values are drawn again until it holds, as `t > 1.5 and a != b`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Formula>,
}

impl Variation {
    pub fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.datasets.is_empty()
    }

    fn dataset_names(&self) -> impl Iterator<Item = &str> {
        self.datasets.iter().take(1).flat_map(|dataset| dataset.keys().map(String::as_str))
    }

    /// In the order in which their values are worked out.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.dataset_names().chain(self.variables.iter().map(|variable| variable.name.as_str()))
    }

    /// How many options each step of a draw has.
    pub(crate) fn options(&self) -> impl Iterator<Item = usize> {
        let datasets = Some(self.datasets.len()).filter(|&count| count > 0);
        datasets.into_iter().chain(self.variables.iter().filter_map(Variable::options))
    }

    /// The steps that its formulas take in one draw.
    pub(crate) fn cost(&self) -> usize {
        let formulas = self.variables.iter().filter_map(|variable| variable.formula.as_ref()).chain(&self.condition);
        formulas.filter_map(|formula| Some(formula.parsed().ok()?.cost())).sum::<usize>() + self.names().count()
    }

    fn text_of(&self, name: &str) -> Option<&Datum> {
        let chosen =
            self.variables.iter().filter(|variable| variable.name == name).flat_map(|variable| &variable.choose);
        self.datasets
            .iter()
            .filter_map(|dataset| dataset.get(name))
            .chain(chosen)
            .find(|datum| datum.number().is_none())
    }

    /// Refuses a name that is not one of the first `known` of [`Variation::names`], or whose value may be a text.
    pub(crate) fn check_names(&self, field: &str, used: BTreeSet<&str>, known: usize) -> Result<(), Invalid> {
        for name in used {
            let message = match (self.names().position(|declared| declared == name), self.text_of(name)) {
                (None, _) if crate::formula::is_constant(name) => continue,
                (None, _) => {
                    t!("There is no variable called {name}. Add it, or put * between names that are multiplied.", name)
                }
                (Some(position), _) if position >= known => {
                    t!("A formula can only use the variables above it, and {name} is not one of them.", name)
                }
                (_, Some(text)) => t!(
                    "A formula cannot use {name}, since its value '{text}' is no number. Write decimals with a point.",
                    name,
                    text = excerpt(text.as_str())
                ),
                (Some(_), None) => continue,
            };
            return Err(Invalid::new(field, message));
        }
        Ok(())
    }

    pub(crate) fn check_formula(&self, field: &str, formula: &Formula, known: usize) -> Result<(), Invalid> {
        let parsed = formula.parsed().map_err(|fault| Invalid::new(field, &fault.message))?;
        self.check_names(field, parsed.names(), known)
    }

    fn check_dataset(&self, dataset: &Drawn) -> Result<(), Invalid> {
        if dataset.is_empty() || !dataset.keys().map(String::as_str).eq(self.dataset_names()) {
            return Err(Invalid::new("", t!("Each dataset must give a value for the same names as the first.")));
        }
        dataset
            .iter()
            .try_for_each(|(name, datum)| declared::check_name(name, name).and_then(|()| datum.validate(name)))
    }

    /// All that can be told without drawing.
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        if self.names().count() > MAX_VARIABLES {
            return Err(Invalid::new("variables", t!("A question has at most {max} variables.", max = MAX_VARIABLES)));
        }
        if self.datasets.len() > MAX_DATASETS {
            return Err(Invalid::new(
                "datasets",
                t!("A question has at most {max} datasets.", max = language::number(MAX_DATASETS)),
            ));
        }
        check_each(
            "datasets",
            |number| t!("Dataset {number}", number),
            &self.datasets,
            |dataset| self.check_dataset(dataset),
        )?;
        let mut known = self.dataset_names().count();
        check_each(
            "variables",
            |number| t!("Variable {number}", number),
            &self.variables,
            |variable| {
                let before = known;
                known += 1;
                variable.validate()?;
                if self.names().take(before).any(|earlier| earlier == variable.name) {
                    return Err(Invalid::new("name", t!("The name {name} is taken already.", name = variable.name)));
                }
                variable.formula.iter().try_for_each(|formula| self.check_formula("formula", formula, before))
            },
        )?;
        let Some(condition) = &self.condition else { return Ok(()) };
        self.check_formula("condition", condition, known)?;
        if self.is_empty() || !condition.parsed().is_ok_and(|parsed| parsed.is_comparison()) {
            return Err(Invalid::new("condition", t!("The condition must compare variables, as a > b does.")));
        }
        Ok(())
    }
}
