//! The types in which a learner types the answer.

use quizhall_core::number;
use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::short::Short;
use quizhall_core::text::excerpt;

use super::source::{Source, setting, share_of, switch, text_of};
use crate::moodle::wildcard;
use crate::xml::Element;

/// To Moodle a lone comma is a decimal one, in any language.
fn read_number(text: &str) -> Result<f64, String> {
    let read_in = |locale| number::read(text, locale).filter(|(_, unit)| unit.is_empty()).map(|(value, _)| value);
    match (text.trim().replace(',', ".").parse::<f64>(), read_in("en"), read_in("fr")) {
        (Ok(value), ..) if value.is_finite() => Ok(value),
        (_, Some(one), Some(other)) if one == other => Ok(one),
        _ => Err(format!("'{}' is not a number with one reading. Write it as 1234.5.", excerpt(text))),
    }
}

pub fn numeric(answer: &str, tolerance: Option<&str>) -> Result<Accepted, String> {
    if answer.trim() == "*" {
        return Ok(wildcard::read("*"));
    }
    let tolerance = tolerance.map(read_number).transpose()?.map(f64::abs).filter(|&tolerance| tolerance > 0.0);
    Ok(Accepted { tolerance, ..Accepted::number(read_number(answer)?) })
}

pub fn credited(answer: Accepted, share: f64, feedback: Option<String>) -> Accepted {
    Accepted { credit: (share != 1.0).then_some(share.max(0.0)), feedback, ..answer }
}

fn answers(
    source: &mut Source,
    read: impl Fn(&str, &Element) -> Result<Accepted, String>,
) -> Result<Vec<Accepted>, String> {
    let mut answers = Vec::new();
    for answer in source.question.children("answer") {
        let text = text_of(answer);
        if !text.is_empty() {
            answers.push(credited(read(&text, answer)?, share_of(answer)?, source.optional(answer, "feedback")));
        }
    }
    Ok(answers)
}

pub fn short(source: &mut Source) -> Result<Config, String> {
    let answers = answers(source, |text, _| Ok(wildcard::read(text)))?;
    let case_sensitive = switch(source.question, "usecase").unwrap_or_default();
    Ok(Config::Short(Short { prompt: source.prompt(), answers, case_sensitive, ignore_accents: false }))
}

pub fn numerical(source: &mut Source) -> Result<Config, String> {
    let mut answers = answers(source, |text, answer| numeric(text, setting(answer, "tolerance").as_deref()))?;
    let unit = unit(source);
    for answer in answers.iter_mut().filter(|answer| answer.number.is_some()) {
        answer.unit.clone_from(&unit);
    }
    Ok(Config::Short(Short { prompt: source.prompt(), answers, ..Short::default() }))
}

/// The unit that the answers are in. Moodle converts from the others.
fn unit(source: &mut Source) -> Option<String> {
    let named = |unit: &Element| {
        let multiplier = setting(unit, "multiplier").map_or(Ok(1.0), |multiplier| read_number(&multiplier));
        Some((unit.child("unit_name").map(text_of).filter(|name| !name.is_empty())?, multiplier == Ok(1.0)))
    };
    let mut units: Vec<(String, bool)> = source.question.descendants("unit").into_iter().filter_map(named).collect();
    let own = units.iter().position(|&(_, is_own)| is_own).map(|position| units.remove(position).0);
    if !units.is_empty() {
        let others: Vec<&str> = units.iter().map(|(name, _)| name.as_str()).collect();
        source.texts.warn(format!("Answers in its other units ({}) are not accepted.", excerpt(&others.join(", "))));
    }
    if own.is_some() && switch(source.question, "unitgradingtype") == Some(true) {
        source.texts.warn("Moodle requires its unit, and here the learner may leave it out.");
    }
    // A longer one is refused, and must not first be copied to every answer.
    own.map(|name| name.chars().take(quizhall_core::text::MAX_NAME_CHARS + 1).collect())
}
