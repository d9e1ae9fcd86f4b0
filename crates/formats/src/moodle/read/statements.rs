//! The plugins `mtf` and `kprime`: rows of statements, each of which belongs in one column, such as true or false.

use std::collections::HashSet;

use quizhall_core::question::Config;
use quizhall_core::question::matching::{Match, Pair};
use quizhall_core::question::mcq::{Choice, MAX_CHOICES, Mcq};
use quizhall_core::{language, t};

use super::cloze::MAX_PARTS;
use super::source::{Source, setting, shuffle_of};
use crate::xml::Element;

/// Every statement gets a copy of its column's heading.
const MAX_HEADING_CHARS: usize = 1000;

struct Statement {
    text: String,
    feedback: Option<String>,
    /// The position of its column.
    column: usize,
}

/// The elements of this name with their numbers, in the order of those.
fn numbered<'a>(question: &'a Element, name: &str) -> Result<Vec<(usize, &'a Element)>, String> {
    let number = |(part, place): (&'a Element, usize)| (number_in(part, "number").unwrap_or(place), part);
    let mut parts: Vec<_> = question.children(name).zip(1..).map(number).collect();
    parts.sort_by_key(|&(number, _)| number);
    if (1..=MAX_PARTS).contains(&parts.len()) {
        return Ok(parts);
    }
    Err(t!("It needs 1 to {max} <{name}> elements, and has {count}.", max = MAX_PARTS, name, count = parts.len()))
}

fn number_in(element: &Element, attribute: &str) -> Option<usize> {
    element.attribute(attribute)?.trim().parse().ok()
}

fn statements(source: &mut Source, columns: &[(usize, &Element)]) -> Result<Vec<Statement>, String> {
    let right_cell = |weight: &Element| {
        let value: f64 = setting(weight, "value")?.replace(',', ".").parse().ok()?;
        number_in(weight, "rownumber").zip(number_in(weight, "columnnumber")).filter(|_| value > 0.0)
    };
    let right_cells: HashSet<(usize, usize)> = source.question.children("weight").filter_map(right_cell).collect();
    let mut statements = Vec::new();
    for (number, row) in numbered(source.question, "row")? {
        let Some(text) = source.optional(row, "optiontext") else { continue };
        let mut right = columns.iter().enumerate().filter(|(_, (column, _))| right_cells.contains(&(number, *column)));
        let (Some((column, _)), None) = (right.next(), right.next()) else {
            return Err(t!("Statement {number} needs exactly one right answer.", number));
        };
        statements.push(Statement { text, feedback: source.optional(row, "feedbacktext"), column });
    }
    Ok(statements)
}

/// Marks for each statement are those of a match. Marks for the whole are those of an mcq, with a tick for the first column.
pub fn read(source: &mut Source, usual_scoring: &str) -> Result<Config, String> {
    let (prompt, columns) = (source.prompt(), numbered(source.question, "column")?);
    let heading = |(_, column): &(usize, &Element)| source.optional(column, "responsetext").unwrap_or_default();
    let headings: Vec<String> = columns.iter().map(heading).collect();
    if headings.iter().any(|heading| heading.chars().nth(MAX_HEADING_CHARS).is_some()) {
        return Err(t!(
            "A column's heading is longer than the limit of {max} characters.",
            max = language::number(MAX_HEADING_CHARS)
        ));
    }
    let statements = statements(source, &columns)?;
    let scoring = setting(source.question, "scoringmethod").unwrap_or_else(|| usual_scoring.to_owned());
    let ticks = statements.iter().filter(|statement| statement.column == 0).count();
    let can_be_ticked = ticks > 0 && (2..=MAX_CHOICES).contains(&statements.len());
    let gives_half = matches!(scoring.as_str(), "kprime" | "mtf");
    if let [ticked, unticked] = headings.as_slice()
        && can_be_ticked
        && (gives_half || scoring.ends_with("onezero"))
    {
        // The weights of the right choices must add up to 1, so each is a half only if there are two.
        if gives_half && ticks != 2 {
            let loss = t!(
                "Moodle gives half marks for one mistake. Here a wrong tick costs half, and a missing one its share."
            );
            source.texts.warn(loss);
        }
        let choice = |Statement { text, feedback, column }| {
            let weight = gives_half.then_some(if column == 0 { 1.0 / ticks as f64 } else { -0.5 });
            Choice { text, correct: column == 0, weight, feedback }
        };
        let choices = statements.into_iter().map(choice).collect();
        let (prompt, shuffle) = (format!("{prompt}\n\n☑ {ticked} · ☐ {unticked}"), shuffle_of(source.question));
        return Ok(Config::Mcq(Mcq { prompt, choices, multiple: Some(true), policy: None, shuffle }));
    }
    let deducts = setting(source.question, "deduction").is_some_and(|share| share.parse() != Ok(0.0));
    if scoring != "subpoints" && (scoring != "subpointdeduction" || deducts) {
        source.texts.warn(t!("Each statement now earns its share of the marks, which is more lenient than in Moodle."));
    }
    let mut config = Match { prompt, ..Match::default() };
    for Statement { text, feedback, column } in statements {
        source.remarks.extend(feedback.map(|feedback| format!("{text}\n\n{feedback}")));
        config.pairs.push(Pair { prompt: text, target: headings.get(column).cloned().unwrap_or_default() });
    }
    config.decoys = headings.into_iter().filter(|it| config.pairs.iter().all(|pair| pair.target != *it)).collect();
    Ok(Config::Match(config))
}
