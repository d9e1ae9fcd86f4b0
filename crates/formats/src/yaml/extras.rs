//! A question's variables, hints and points. Other programs' banks use these names too, in senses of their own, so what
//! does not fit is left out, unless the question depends on it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use quizhall_core::points::Points;
use quizhall_core::question::Content;
use quizhall_core::text::MAX_TEXT_CHARS;
use quizhall_core::variables::{Datum, Variation, names_in};
use quizhall_core::{Invalid, language, t};
use serde::de::DeserializeOwned;

use super::fields::Fields;
use super::node::{Node, Value};
use super::typed::{self, Typed};

const MAX_HINTS: usize = Content::MAX_HINTS;

/// Those of a question's fields that are not its config's.
pub struct Extras<'n, 'a> {
    variation: [Option<&'n Node<'a>>; 3],
    hints: Option<&'n Node<'a>>,
    points: Option<&'n Node<'a>>,
}

type Unknown<'n, 'a> = &'n RefCell<Vec<Node<'a>>>;

fn read<'a, T: DeserializeOwned + Default>(
    name: &str,
    node: Option<&Node<'a>>,
    unknown: Unknown<'_, 'a>,
) -> Result<T, String> {
    let read = node.map(|node| Invalid::read_within(name, Typed::new(node, unknown)));
    read.unwrap_or_else(|| Ok(T::default())).map_err(|invalid| invalid.message)
}

fn hints_in(node: &Node) -> Option<Vec<String>> {
    let all = if let Value::List(all) = &node.value { all } else { std::slice::from_ref(node) };
    let hints: Vec<String> = all.iter().filter(|hint| !hint.is_null() && !hint.is_empty()).map(Node::text).collect();
    let are_texts = all.iter().all(|hint| hint.is_text() || hint.is_typed_text());
    let is_flag = node.is_plain() && ["true", "false"].contains(&node.as_key().as_str());
    let fit = hints.len() <= MAX_HINTS && hints.iter().all(|hint| hint.chars().nth(MAX_TEXT_CHARS).is_none());
    (are_texts && fit && !is_flag).then_some(hints)
}

/// Whether a text shows a value, or a key is computed.
fn needs_values(content: &Content) -> bool {
    let mut answers = content.config.answers().into_iter().flatten();
    answers.any(|answer| answer.formula.is_some() || answer.expression.is_some())
        || names_in(&serde_json::to_string(content).unwrap_or_default()).next().is_some()
}

/// `9,81` is a number where a formula uses it, and may be a pair anywhere else.
fn read_decimal_commas(content: &mut Content) {
    let Variation { variables, datasets, condition } = &mut content.variation;
    let keys = content.config.answers().into_iter().flatten().map(|answer| &answer.formula);
    let formulas = variables.iter().map(|variable| &variable.formula).chain([&*condition]).chain(keys).flatten();
    let used = formulas.filter_map(|formula| formula.parsed().ok()).flat_map(|parsed| parsed.names());
    let used: BTreeSet<String> = used.map(str::to_owned).collect();
    let chosen = variables.iter_mut().filter(|it| used.contains(&it.name)).flat_map(|it| &mut it.choose);
    let listed = datasets.iter_mut().flatten().filter(|(name, _)| used.contains(*name)).map(|(_, datum)| datum);
    for datum in chosen.chain(listed).filter(|datum| datum.number().is_none()) {
        let with_point = Datum::new(datum.as_str().replace(',', "."));
        if with_point.number().is_some() && with_point.number() == typed::number(datum.as_str()) {
            *datum = with_point;
        }
    }
}

impl<'n, 'a> Extras<'n, 'a> {
    pub fn take(fields: &mut Fields<'n, 'a>) -> Self {
        let varies = fields.get("variables").or(fields.get("datasets")).is_some();
        let mut take = |name| fields.take(name).filter(|node| !node.is_null() && !node.is_empty());
        Self {
            variation: [take("variables"), take("datasets"), if varies { take("condition") } else { None }],
            hints: take("hints").or_else(|| take("hint")),
            points: take("points"),
        }
    }

    /// Gives what it left out.
    pub fn add_to(self, content: &mut Content, unknown: Unknown<'_, 'a>) -> Result<Vec<String>, String> {
        let mut losses = Vec::new();
        match self.hints.map(hints_in) {
            Some(None) => losses.push(t!(
                "Its hints were left out: they must be a list of at most {max} texts.",
                max = language::number(MAX_HINTS)
            )),
            hints => content.hints = hints.flatten().unwrap_or_default(),
        }
        match read::<Option<Points>>("points", self.points, unknown) {
            Ok(points) if points.is_none_or(|points| (Points::ZERO..=Points::MAX_WORTH).contains(&points)) => {
                content.points = points
            }
            _ => losses.push(t!(
                "Its points were left out: they must be a number from 0 to {max}, with two decimals at most.",
                max = language::number(Points::MAX_WORTH)
            )),
        }
        let [variables, datasets, condition] = self.variation;
        if variables.or(datasets).or(condition).is_none() {
            return Ok(losses);
        }
        let variation = || -> Result<Variation, String> {
            Ok(Variation {
                variables: read("variables", variables, unknown)?,
                datasets: read("datasets", datasets, unknown)?,
                condition: read("condition", condition, unknown)?,
            })
        };
        let is_needed = needs_values(content);
        let read = variation().map(|variation| content.variation = variation);
        read_decimal_commas(content);
        if is_needed {
            read?;
        } else if read.is_err() || !content.can_be_drawn() {
            content.variation = Variation::default();
            losses.push(
                t!("Its variables were left out: they are not as the manual has them, and nothing uses them.")
                    .to_owned(),
            );
        }
        Ok(losses)
    }
}
