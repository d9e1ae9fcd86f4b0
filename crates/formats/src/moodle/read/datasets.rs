//! A calculated question's wildcards: their values, and the places in its texts that show them.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::LazyLock;

use quizhall_core::formula::Formula;
use quizhall_core::t;
use quizhall_core::variables::{Datum, Drawn, MAX_DATASETS, MAX_VARIABLES, Variable, Variation, placeholder};
use regex::{Captures, Regex};

use super::source::{setting, text_of};
use crate::html::Texts;
use crate::moodle::formula::{self, Rounding};
use crate::wildcards::{Names, datum};
use crate::xml::{self, Element};

const MAX_PLACES: u32 = 12;

/// `{=formula}`, or else what may be a wildcard.
static BRACES: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\{=([^{}]*(?:\{[^{}]+\}[^{}]*)*)\}|\{([^{}]+)\}").ok());

pub struct Definition {
    /// By their numbers, which join them to the other wildcards' values. One that is no number is `None`.
    items: BTreeMap<usize, Option<Datum>>,
    /// What the items were drawn from, which serves where a file has none.
    range: Option<Variable>,
}

/// By their wildcards.
pub type Definitions = HashMap<String, Rc<Definition>>;

impl Definition {
    fn read(element: &Element) -> Self {
        let number = |name| datum(&setting(element, name)?)?.number();
        let count = number("itemcount").filter(|&count| count > 0.0).map_or(usize::MAX, |count| count as usize);
        let item = |(item, place): (&Element, usize)| {
            let number = setting(item, "number").and_then(|number| number.parse().ok()).unwrap_or(place);
            (number, item.child("value").and_then(|value| datum(&text_of(value))))
        };
        let items = element.descendants("dataset_item").into_iter().zip(1..).map(item);
        let step: Option<f64> = format!("1e-{}", number("decimals").unwrap_or(1.0)).parse().ok();
        let range = Variable { min: number("minimum"), max: number("maximum"), step, ..Variable::default() };
        Self {
            items: items.filter(|(number, _)| *number <= count).take(MAX_DATASETS + 1).collect(),
            range: range.min.and(range.max).map(|_| range),
        }
    }
}

/// A question's own definitions. One that it shares with earlier questions of its category need not repeat their items.
pub fn definitions(question: &Element, shared: &mut Definitions) -> Definitions {
    let named = |element: &Element| {
        let (name, mut definition) = (text_of(element.child("name")?), Rc::new(Definition::read(element)));
        if setting(element, "status").as_deref() == Some("shared") {
            let earlier = shared.get(&name).filter(|_| definition.items.is_empty());
            definition = earlier.cloned().unwrap_or(definition);
            shared.insert(name.clone(), definition.clone());
        }
        (!definition.items.is_empty() || definition.range.is_some()).then_some((name, definition))
    };
    question.descendants("dataset_definition").into_iter().filter_map(named).collect()
}

pub fn rounding_of(answer: &Element) -> Rounding {
    let length =
        setting(answer, "correctanswerlength").and_then(|length| length.parse().ok()).unwrap_or(2).min(MAX_PLACES);
    match setting(answer, "correctanswerformat").as_deref() {
        Some("2") => Rounding::Digits(length.max(1)),
        _ => Rounding::Decimals(length),
    }
}

pub struct Wildcards<'a> {
    definitions: &'a Definitions,
    names: Names,
    /// Our name for each wildcard that is used.
    used: BTreeMap<&'a str, String>,
    computed: Vec<Variable>,
    /// That of the answer whose texts are being read.
    pub rounding: Option<Rounding>,
    fault: Option<String>,
}

impl<'a> Wildcards<'a> {
    pub fn new(question: &Element, definitions: &'a Definitions) -> Self {
        let texts: String = question.elements().filter(|field| !field.is("name")).map(Element::text).collect();
        let (used, computed) = Default::default();
        Self { definitions, names: Names::unlike_those_in(&texts), used, computed, rounding: None, fault: None }
    }

    fn has_room(&mut self) -> bool {
        if self.used.len() + self.computed.len() >= MAX_VARIABLES {
            self.fault
                .get_or_insert(t!("It has more wildcards and formulas than the limit of {max}.", max = MAX_VARIABLES));
        }
        self.fault.is_none()
    }

    fn name_of(&mut self, wildcard: &str) -> Option<String> {
        let (wildcard, _) = self.definitions.get_key_value(wildcard)?;
        if !self.used.contains_key(wildcard.as_str()) {
            let name = if self.has_room() { self.names.fresh(wildcard) } else { return Some("x".to_owned()) };
            self.used.insert(wildcard, name);
        }
        self.used.get(wildcard.as_str()).cloned()
    }

    pub fn formula(&mut self, written: &str) -> Result<Formula, String> {
        formula::read(&xml::unescape(written), &mut |wildcard| self.name_of(wildcard))
    }

    fn name_for(&mut self, written: &str) -> Option<String> {
        let formula = self.formula(written).map_err(|fault| self.fault = self.fault.take().or(Some(fault))).ok();
        let is_same = |known: &&Variable| known.formula == formula && Rounding::of(known) == self.rounding;
        if let Some(known) = self.computed.iter().find(is_same) {
            return Some(known.name.clone());
        }
        let name = self.has_room().then(|| self.names.fresh(&format!("value{}", self.computed.len() + 1)))?;
        let (digits, decimals) = match self.rounding {
            Some(Rounding::Digits(digits)) => (Some(digits), None),
            Some(Rounding::Decimals(decimals)) => (None, Some(decimals)),
            None => (None, None),
        };
        self.computed.push(Variable { name: name.clone(), formula, digits, decimals, ..Variable::default() });
        Some(name)
    }

    /// Braces around anything but a wildcard or a formula stay.
    pub fn with_placeholders(&mut self, text: &str) -> String {
        let replaced = |found: &Captures| {
            let name = match (found.get(1), found.get(2)) {
                (Some(formula), _) => self.name_for(formula.as_str()),
                (None, wildcard) => wildcard.and_then(|wildcard| self.name_of(wildcard.as_str())),
            };
            name.map_or_else(|| found.get_match().as_str().to_owned(), |name| placeholder(&name))
        };
        BRACES.as_ref().map_or_else(String::new, |braces| braces.replace_all(text, replaced).into_owned())
    }

    pub fn variation(self, texts: &mut Texts) -> Result<Variation, String> {
        self.fault.map_or(Ok(()), Err)?;
        let used = self.used.iter().filter_map(|(&wildcard, name)| Some((name, self.definitions.get(wildcard)?)));
        let (ranges, listed): (Vec<_>, Vec<_>) = used.partition(|(_, definition)| definition.items.is_empty());
        let numbers = listed.first().into_iter().flat_map(|(_, definition)| definition.items.keys());
        let numbers =
            numbers.filter(|&number| listed.iter().all(|(_, definition)| definition.items.contains_key(number)));
        let dataset = |number: &usize| -> Option<Drawn> {
            listed
                .iter()
                .map(|&(name, definition)| Some((name.clone(), definition.items.get(number)?.clone()?)))
                .collect()
        };
        let datasets: Vec<Option<Drawn>> = numbers.map(dataset).collect();
        if datasets.contains(&None) {
            texts.warn(t!("Its dataset items that are not numbers were left out."));
        }
        let datasets: Vec<Drawn> = datasets.into_iter().flatten().collect();
        if datasets.is_empty() && !listed.is_empty() {
            return Err(t!("None of its dataset items has a number for every wildcard.").to_owned());
        }
        let range = |(name, definition): (&String, &Rc<Definition>)| {
            Some(Variable { name: name.clone(), ..definition.range.clone()? })
        };
        Ok(Variation {
            variables: ranges.into_iter().filter_map(range).chain(self.computed).collect(),
            datasets,
            condition: None,
        })
    }
}
