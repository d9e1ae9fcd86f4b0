//! An accepted expression, which any way to write the same function matches.

use std::collections::BTreeSet;

use super::Accepted;
use crate::formula::{Expression, is_name};
use crate::text::excerpt;
use crate::variables::{Values, Variation};
use crate::{Invalid, t};

pub const MAX_SYMBOLS: usize = 10;

/// The letters that a learner may use, if any of these answers is an expression. All of them share their symbols.
pub fn symbols(answers: &[Accepted]) -> Option<Vec<&str>> {
    let all = answers.iter().flat_map(|answer| &answer.symbols).map(String::as_str);
    answers.iter().any(|answer| answer.expression.is_some()).then(|| all.collect::<BTreeSet<_>>().into_iter().collect())
}

impl Accepted {
    pub(super) fn read_expression<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
    ) -> Option<Result<Expression, Invalid>> {
        let read = Expression::read(self.expression.as_ref()?, &names.collect::<Vec<_>>());
        Some(read.map_err(|fault| Invalid::new("expression", fault.message)))
    }

    /// The key with one learner's values in it, if it is an expression.
    pub fn function(&self, values: &Values, symbols: &[&str]) -> Option<Expression> {
        let written = self.read_expression(values.names().chain(symbols.iter().copied()))?.ok()?;
        Some(if values.is_empty() { written } else { written.with_values(&|name| values.number(name)) })
    }

    pub(super) fn matches_expression(&self, values: &Values, symbols: &[&str], typed: &Expression) -> bool {
        self.function(values, symbols).is_some_and(|key| {
            key.is_same_function(typed, symbols) && self.form.is_none_or(|form| typed.has_form_of(&key, form, symbols))
        })
    }

    pub(super) fn validate_symbols(&self, all: &[&str]) -> Result<(), Invalid> {
        let message = match self.symbols.iter().find(|symbol| !is_name(symbol)) {
            _ if self.expression.is_none() && (self.form.is_some() || !self.symbols.is_empty()) => {
                return Err(Invalid::new("expression", t!("Symbols or a form need an `expression`.")));
            }
            _ if all.len() > MAX_SYMBOLS => t!("An answer has at most {max} symbols.", max = MAX_SYMBOLS),
            Some(symbol) => {
                t!("'{symbol}' cannot be a symbol. Give each letter or name by itself.", symbol = excerpt(symbol))
            }
            None => return Ok(()),
        };
        Err(Invalid::new("symbols", message))
    }

    /// Checks its names, and gives the steps that one evaluation takes.
    pub(crate) fn check_expression(&self, variation: &Variation, symbols: &[&str]) -> Result<usize, Invalid> {
        if let Some(both) = variation.names().find(|name| self.symbols.iter().any(|symbol| symbol == name)) {
            let message = t!("{both} is a variable, so it cannot be a symbol too. Rename one of them.", both);
            return Err(Invalid::new("symbols", message));
        }
        let Some(written) = self.read_expression(variation.names().chain(symbols.iter().copied())).transpose()? else {
            return Ok(0);
        };
        let variables = written.names().into_iter().filter(|name| !symbols.contains(name));
        variation.check_names("expression", variables.collect(), usize::MAX).map(|()| written.cost())
    }
}
