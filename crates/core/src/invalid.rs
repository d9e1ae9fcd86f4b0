use std::fmt;

use crate::{language, misread};

/// More would only bury the first ones.
const MAX_FAULTS: usize = 20;

/// Why a value was refused, as a sentence for its author and the field that a form shows it beside.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Invalid {
    pub field: String,
    pub message: String,
    /// The further rules that the value breaks.
    others: Vec<Invalid>,
}

/// A sentence for each broken rule.
impl fmt::Display for Invalid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)?;
        self.others.iter().try_for_each(|other| write!(out, " {}", other.message))
    }
}

impl Invalid {
    pub fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { field: field.into(), message: message.into(), others: Vec::new() }
    }

    /// One refusal for all the checks that failed, in their order.
    pub fn all(checks: impl IntoIterator<Item = Result<(), Self>>) -> Result<(), Self> {
        let mut faults = checks.into_iter().filter_map(Result::err).flat_map(Self::each).take(MAX_FAULTS);
        faults.next().map_or(Ok(()), |first| Err(Self { others: faults.collect(), ..first }))
    }

    /// A refusal for each broken rule.
    pub fn each(mut self) -> impl Iterator<Item = Self> {
        let others = std::mem::take(&mut self.others);
        std::iter::once(self).chain(others)
    }

    /// Without the further rules, where they only follow from the first.
    pub(crate) fn alone(self) -> Self {
        Self::new(self.field, self.message)
    }

    /// The same refusal, as seen from the value that holds `parent`.
    pub fn within(self, parent: &str) -> Self {
        let field = if self.field.is_empty() { parent.to_owned() } else { format!("{parent}.{}", self.field) };
        Self { field, message: self.message, others: self.others.into_iter().map(|it| it.within(parent)).collect() }
    }

    fn about(self, name: &str) -> Self {
        let others = self.others.into_iter().map(|other| other.about(name)).collect();
        Self { field: self.field, message: language::labelled(name, self.message), others }
    }

    /// Deserialises a value, and on failure names the field, as `choices.2.text`.
    pub fn read<'de, T: serde::Deserialize<'de>, D: serde::Deserializer<'de>>(deserializer: D) -> Result<T, Self> {
        Self::read_within("", deserializer)
    }

    /// As [`read`](Self::read), for a value that its author knows as `name`.
    pub fn read_within<'de, T: serde::Deserialize<'de>, D: serde::Deserializer<'de>>(
        name: &str,
        deserializer: D,
    ) -> Result<T, Self> {
        serde_path_to_error::deserialize(deserializer).map_err(|error| {
            let path = format!("{name}.{}", error.path()).replace(".[", ".").replace('[', ".").replace([']', '?'], "");
            let field = path.trim_matches('.');
            Self::new(field, misread::message(field, &error.inner().to_string()))
        })
    }
}

pub(crate) fn check(holds: bool, field: &str, message: impl Into<String>) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid::new(field, message)) }
}

/// Checks each item of the list `field`, and says which ones failed: "Choice 2: …". `name` is given the item's number.
pub(crate) fn check_each<'a, T>(
    field: &str,
    name: impl Fn(usize) -> String,
    items: &'a [T],
    mut check: impl FnMut(&'a T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    Invalid::all(items.iter().enumerate().map(|(position, item)| {
        check(item).map_err(|invalid| invalid.about(&name(position + 1)).within(&format!("{field}.{position}")))
    }))
}
