//! What every variable is for one learner.

use std::collections::BTreeSet;

use super::{Datum, Drawn, Variable, Variation};
use crate::formula::{Formula, Undefined};
use crate::text::excerpt_to;
use crate::{Invalid, t};

#[derive(Clone)]
enum Source<'q> {
    /// It was drawn, or the learner has seen it.
    Fixed(Datum),
    Computed(&'q Variable),
}

#[derive(Clone)]
struct Known<'q> {
    name: &'q str,
    number: Result<f64, Undefined>,
    source: Source<'q>,
    is_drawn: bool,
}

#[derive(Clone, Default)]
pub struct Values<'q>(Vec<Known<'q>>);

impl<'q> Values<'q> {
    fn fix(&mut self, name: &'q str, datum: Datum, is_drawn: bool) {
        self.0.push(Known {
            name,
            number: datum.number().ok_or(Undefined::Unknown),
            source: Source::Fixed(datum),
            is_drawn,
        });
    }

    fn compute(&mut self, variable: &'q Variable, is_shown: bool) {
        match variable.formula.as_ref().map_or(Err(Undefined::Unknown), |formula| self.evaluate(formula)) {
            Ok(number) if is_shown => self.fix(&variable.name, variable.rounded(number).into(), false),
            number => {
                self.0.push(Known { name: &variable.name, number, source: Source::Computed(variable), is_drawn: false })
            }
        }
    }

    fn find(&self, name: &str) -> Option<&Known<'q>> {
        self.0.iter().find(|known| known.name == name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|known| known.name)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.find(name)?.number.ok()
    }

    pub fn evaluate(&self, formula: &Formula) -> Result<f64, Undefined> {
        formula.parsed().map_err(|_| Undefined::Unknown)?.value(&|name| Some(self.find(name)?.number))
    }

    /// A value as a text shows it.
    pub fn shown(&self, name: &str) -> Option<Datum> {
        let known = self.find(name)?;
        match &known.source {
            Source::Fixed(datum) => Some(datum.clone()),
            Source::Computed(variable) => Some(variable.rounded(known.number.ok()?).into()),
        }
    }

    /// Each value as a text would show it, for the question's author.
    pub fn all(&self) -> impl Iterator<Item = (&'q str, Datum)> {
        self.0.iter().filter_map(|known| Some((known.name, self.shown(known.name)?)))
    }

    /// What is stored: all that was drawn, and all that the question shows.
    pub(crate) fn into_drawn(self) -> Drawn {
        let fixed = |known: Known| match known.source {
            Source::Fixed(datum) => Some((known.name.to_owned(), datum)),
            Source::Computed(_) => None,
        };
        self.0.into_iter().filter_map(fixed).collect()
    }

    /// With a learner's own results in place of some values, and what depends on those computed again.
    pub(crate) fn carrying(&self, carried: &[(&str, f64)]) -> Self {
        let mut values = Self::default();
        for known in &self.0 {
            match (carried.iter().rfind(|(name, _)| *name == known.name), &known.source) {
                (Some(&(_, number)), _) => values.0.push(Known { number: Ok(number), ..known.clone() }),
                (None, Source::Computed(variable)) => values.compute(variable, false),
                (None, Source::Fixed(_)) => values.0.push(known.clone()),
            }
        }
        values
    }

    /// As `h = 10, g = 9.81`.
    fn listed(&self) -> String {
        let drawn = self.0.iter().filter(|known| known.is_drawn);
        let entry =
            |known: &Known| Some(format!("{} = {}", known.name, excerpt_to(self.shown(known.name)?.as_str(), 20)));
        drawn.filter_map(entry).collect::<Vec<_>>().join(", ")
    }

    /// A refusal for the author, with the values that show it.
    pub(crate) fn refusal(&self, field: &str, sentence: &str) -> Invalid {
        match self.listed() {
            listed if listed.is_empty() => Invalid::new(field, sentence),
            listed => Invalid::new(field, format!("{sentence} {}", t!("That happens with {values}.", values = listed))),
        }
    }

    pub(crate) fn failure(&self, field: &str, formula: &Formula, cause: Undefined) -> Invalid {
        let formula = excerpt_to(formula.source(), 60);
        let sentence = match cause {
            Undefined::DivisionByZero => t!("The formula {formula} divides by zero.", formula),
            Undefined::OutOfDomain => {
                t!("The formula {formula} has no value, as the root of a negative number has none.", formula)
            }
            Undefined::TooLarge => t!("The formula {formula} gives a number that is too large.", formula),
            Undefined::Unknown => t!("The formula {formula} uses a variable that has no value.", formula),
        };
        self.refusal(field, &sentence)
    }
}

impl Variation {
    /// `pick` is told how many options each step has, and takes one. `shown` are the names that the question shows.
    pub(crate) fn draw(&self, shown: &BTreeSet<&str>, pick: &mut dyn FnMut(usize) -> usize) -> Values<'_> {
        let mut values = Values::default();
        let dataset = if self.datasets.is_empty() { None } else { self.datasets.get(pick(self.datasets.len())) };
        dataset.into_iter().flatten().for_each(|(name, datum)| values.fix(name, datum.clone(), true));
        for variable in &self.variables {
            match variable.draw(pick) {
                Some(datum) => values.fix(&variable.name, datum, true),
                None => values.compute(variable, shown.contains(variable.name.as_str())),
            }
        }
        values
    }

    /// The dataset that a learner drew, or the only one that shows the same, if a correction has changed the rest of it.
    fn dataset_of(&self, drawn: &Drawn, shown: &BTreeSet<&str>) -> Option<&Drawn> {
        let agreeing = |only_shown: bool| {
            self.datasets.iter().filter(move |dataset| {
                let compared = |name: &str| !only_shown || shown.contains(name);
                dataset.iter().all(|(name, datum)| !compared(name) || drawn.get(name) == Some(datum))
            })
        };
        agreeing(false).next().or_else(|| agreeing(true).next().filter(|_| agreeing(true).nth(1).is_none()))
    }

    /// The values of a learner whose draw was stored. What they drew or saw stays, and the rest follows any correction.
    pub(crate) fn recall(&self, shown: &BTreeSet<&str>, drawn: &Drawn) -> Values<'_> {
        let (mut values, dataset) = (Values::default(), self.dataset_of(drawn, shown).unwrap_or(drawn));
        for name in self.dataset_names() {
            dataset.get(name).into_iter().for_each(|datum| values.fix(name, datum.clone(), true));
        }
        for variable in &self.variables {
            let (name, is_drawn) = (variable.name.as_str(), variable.formula.is_none());
            let stored = match variable.choose.as_slice() {
                _ if shown.contains(name) => drawn.get(name),
                [constant] => Some(constant),
                _ => drawn.get(name).filter(|_| is_drawn),
            };
            match stored {
                Some(datum) => values.fix(name, datum.clone(), is_drawn),
                None => values.compute(variable, shown.contains(name)),
            }
        }
        values
    }

    /// Whether the condition lets these values through.
    pub(crate) fn admits(&self, values: &Values) -> Result<bool, Invalid> {
        let Some(condition) = &self.condition else { return Ok(true) };
        values.evaluate(condition).map(|truth| truth != 0.0).map_err(|cause| {
            // It may only have inherited the failure.
            self.check(values).err().unwrap_or_else(|| values.failure("condition", condition, cause))
        })
    }

    /// Refuses values of which one could not be worked out.
    pub(crate) fn check(&self, values: &Values) -> Result<(), Invalid> {
        if let Some(name) = self.dataset_names().find(|name| values.find(name).is_none()) {
            return Err(values.refusal("datasets", &t!("No value was drawn for {name}.", name)));
        }
        crate::invalid::check_each(
            "variables",
            |number| t!("Variable {number}", number),
            &self.variables,
            |variable| match (values.find(&variable.name), &variable.formula) {
                (Some(Known { source: Source::Fixed(_), .. } | Known { number: Ok(_), .. }), _) => Ok(()),
                (Some(&Known { number: Err(cause), .. }), Some(formula)) => {
                    Err(values.failure("formula", formula, cause))
                }
                _ => Err(values.refusal("", &t!("No value was drawn for {name}.", name = variable.name))),
            },
        )
        .map_err(Invalid::alone)
    }
}
