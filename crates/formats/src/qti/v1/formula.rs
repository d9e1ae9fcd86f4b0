//! Canvas's formula questions, which come with their answers worked out for several sets of values. Canvas grades by those
//! answers, so its formulas are kept only if they give the same here.

use std::collections::BTreeMap;

use quizhall_core::formula::Formula;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::t;
use quizhall_core::variables::{Datum, Drawn, MAX_DATASETS, MAX_VARIABLES, Variable, Variation, placeholder};

use crate::qti::task::{Rule, Task, Test, Wanted, decimal};
use crate::wildcards::{Names, datum, decimals_of};
use crate::xml::Element;

/// Each variable is a pass over the text.
const MAX_BODY_BYTES: usize = 1024 * 1024;
/// Of all of a question's formulas, each of which is worked out for every set.
const MAX_COST: usize = 500;

/// Our name for each of theirs.
type Renamed = BTreeMap<String, String>;

fn renamed(formula: &str, names: &Renamed) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word = |piece: &str| {
        let word = piece.trim_end_matches(|last| !is_in_word(last));
        let after = &piece[word.len()..];
        let ours = if word == "e" && after == "(" { Some("exp") } else { names.get(word).map(String::as_str) };
        [ours.unwrap_or(word), after].concat()
    };
    formula.split_inclusive(|letter| !is_in_word(letter)).map(word).collect()
}

/// The last formula is the answer, and each before it may name its value, as `d = b^2` does.
fn formulas(
    item: &Element,
    mut known: Renamed,
    names: &mut Names,
    sets: &[(Drawn, Datum)],
) -> Option<(Vec<Variable>, Formula)> {
    let list = item.descendants("formulas").into_iter().next()?;
    let written: Vec<String> = list.children("formula").map(Element::text).collect();
    let (last, earlier) = written.split_last().filter(|_| known.len() + written.len() <= MAX_VARIABLES)?;
    let mut variables = Vec::new();
    for (name, formula) in earlier.iter().filter_map(|formula| formula.split_once('=')) {
        let (formula, ours) = (Formula::new(renamed(formula.trim(), &known)), names.fresh(name));
        known.insert(name.trim().to_owned(), ours.clone());
        variables.push(Variable { name: ours, formula: Some(formula), ..Variable::default() });
    }
    let answer = renamed(last.split_once('=').map_or(last.as_str(), |(_, formula)| formula).trim(), &known);
    let decimals = list.attribute("decimal_places").and_then(|places| places.trim().parse().ok());
    let decimals = decimals.or_else(|| sets.iter().map(|(_, answer)| decimals_of(answer)).max())?;
    Some((variables, Formula::new(format!("round({answer}, {decimals})"))))
}

fn give(variables: &[Variable], key: &Formula, sets: &[(Drawn, Datum)]) -> Option<bool> {
    let all = variables
        .iter()
        .filter_map(|variable| Some((variable.name.as_str(), variable.formula.as_ref()?)))
        .chain([("", key)]);
    let all: Vec<_> = all.map(|(name, formula)| Some((name, formula.parsed().ok()?))).collect::<Option<_>>()?;
    let gives = |(dataset, answer): &(Drawn, Datum)| {
        let mut values: BTreeMap<&str, f64> =
            dataset.iter().filter_map(|(name, it)| Some((name.as_str(), it.number()?))).collect();
        for (name, formula) in &all {
            let value = formula.value(&|name| values.get(name).copied().map(Ok)).ok()?;
            values.insert(name, value);
        }
        let (ours, theirs) = (values.get("")?, answer.number()?);
        Some((ours - theirs).abs() <= theirs.abs() * 1e-12)
    };
    Some(
        all.iter().map(|(_, formula)| formula.cost()).sum::<usize>() <= MAX_COST
            && sets.iter().all(|set| gives(set) == Some(true)),
    )
}

fn with_tolerance(item: &Element, key: Accepted) -> Accepted {
    let margin = item.descendants("answer_tolerance").into_iter().next();
    let text = margin.map(Element::text).unwrap_or_default();
    let is_share =
        text.contains('%') || margin.is_some_and(|margin| margin.attribute("margin_type") == Some("percent"));
    let amount = decimal(&text.replace('%', "")).map(f64::abs).filter(|&amount| amount > 0.0);
    if is_share { Accepted { tolerance_percent: amount, ..key } } else { Accepted { tolerance: amount, ..key } }
}

pub fn read(item: &Element, task: &mut Task) -> Result<(), String> {
    if task.body.text.len() > MAX_BODY_BYTES {
        return Err(task.refusal(t!(
            "A formula question's text is longer than the limit of {max} MiB.",
            max = MAX_BODY_BYTES >> 20
        )));
    }
    let (written, mut names) = (item.descendants("var_set"), Names::unlike_those_in(&item.text()));
    let theirs = written.iter().take(1).flat_map(|set| set.children("var")).filter_map(|value| value.attribute("name"));
    let known: Renamed = theirs.take(MAX_VARIABLES).map(|name| (name.to_owned(), names.fresh(name))).collect();
    let set = |set: &&Element| {
        let value = |value: &Element| Some((known.get(value.attribute("name")?)?.clone(), datum(&value.text())?));
        let dataset: Drawn = set.children("var").filter_map(value).collect();
        Some((dataset, datum(&set.child("answer")?.text())?)).filter(|(dataset, _)| dataset.len() == known.len())
    };
    let sets: Vec<(Drawn, Datum)> = written.iter().take(MAX_DATASETS + 1).filter_map(set).collect();
    let Some(number) = sets.first().and_then(|(_, answer)| answer.number()) else {
        return Err(task.refusal(t!(
            "Its answer is calculated by a formula, but the file has no values for it. Generate them in Canvas."
        )));
    };
    if sets.len() < written.len().min(MAX_DATASETS) {
        task.losses.push(t!("Its sets of values that lack a number were left out."));
    }
    // In two steps, since a placeholder has what Canvas would take for a variable.
    for (position, theirs) in known.keys().enumerate() {
        for [open, close] in [['[', ']'], ['`', '`']] {
            task.body.text =
                task.body.text.replace(&format!("{open}{theirs}{close}"), &format!("\u{1}{position}\u{2}"));
        }
    }
    for (position, ours) in known.values().enumerate() {
        task.body.text = task.body.text.replace(&format!("\u{1}{position}\u{2}"), &placeholder(ours));
    }
    let (column, mut variation) = (names.fresh("answer"), Variation::default());
    let same =
        formulas(item, known, &mut names, &sets).filter(|(variables, key)| give(variables, key, &sets) == Some(true));
    let with_answer = |(mut dataset, answer): (Drawn, Datum)| {
        dataset.extend(same.is_none().then(|| (column.clone(), answer)));
        dataset
    };
    variation.datasets = sets.into_iter().map(with_answer).filter(|dataset| !dataset.is_empty()).collect();
    if same.is_none() {
        task.losses.push(t!("Its formula does not give the same here, so its keys are the answers that the file has \
             for each set of values."));
    }
    let key;
    (variation.variables, key) = same.unwrap_or_else(|| (Vec::new(), Formula::new(column)));
    task.calculated = Some((variation, with_tolerance(item, Accepted { formula: Some(key), ..Accepted::default() })));
    task.rules.iter_mut().for_each(|rule| rule.points = None);
    let wanted = vec![Wanted::new(0, Test::Near { number, tolerance: 0.0 })];
    task.rules.push(Rule { wanted, points: Some(1.0), ..Rule::default() });
    Ok(())
}
