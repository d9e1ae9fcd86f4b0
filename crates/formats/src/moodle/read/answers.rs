//! The types in which a learner types the answer.

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::short::Short;
use quizhall_core::text::{MAX_NAME_CHARS, excerpt};
use quizhall_core::variables::Decimal;
use quizhall_core::{language, number, t, unit};

use super::cloze::MAX_PARTS;
use super::source::{Source, setting, share_of, switch, text_of};
use crate::moodle::units::{Penalty, Units, unspaced};
use crate::moodle::wildcard;
use crate::xml::Element;

const USUAL_UNIT_PENALTY: f64 = 0.1;

/// To Moodle a lone comma is a decimal one, in any language.
fn read_number(text: &str) -> Result<f64, String> {
    let read_in = |locale| number::read(text, locale).filter(|(_, unit)| unit.is_empty()).map(|(value, _)| value);
    match (text.trim().replace(',', ".").parse::<f64>(), read_in("en"), read_in("fr")) {
        (Ok(value), ..) if value.is_finite() => Ok(value),
        (_, Some(one), Some(other)) if one == other => Ok(one),
        _ => Err(t!("'{text}' is not a number with one reading. Write it as 1234.5.", text = excerpt(text))),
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
    read: impl Fn(&mut Source, &str, &Element) -> Result<Accepted, String>,
) -> Result<Vec<Accepted>, String> {
    let mut answers = Vec::new();
    for answer in source.question.children("answer") {
        let text = text_of(answer);
        if !text.is_empty() {
            let feedback = source.within(answer, |source| source.optional(answer, "feedback"));
            answers.push(credited(read(source, &text, answer)?, share_of(answer)?, feedback));
        }
    }
    Ok(answers)
}

pub fn short(source: &mut Source) -> Result<Config, String> {
    let answers = answers(source, |_, text, _| Ok(wildcard::read(text)))?;
    let case_sensitive = switch(source.question, "usecase").unwrap_or_default();
    Ok(Config::Short(Short { prompt: source.prompt(), answers, case_sensitive, ignore_accents: false }))
}

fn computed(source: &mut Source, written: &str, answer: &Element) -> Result<Accepted, String> {
    let tolerance = setting(answer, "tolerance");
    let Some(wildcards) = source.wildcards.as_mut().filter(|_| written != "*") else {
        return numeric(written, tolerance.as_deref());
    };
    let formula = wildcards.formula(written)?;
    let key = match formula.source().parse::<f64>() {
        Ok(number) if number.is_finite() => Accepted::number(number),
        _ => Accepted { formula: Some(formula), ..Accepted::default() },
    };
    let tolerance = tolerance.as_deref().map_or(Ok(0.0), read_number)?.abs();
    let percent =
        Some(tolerance * 100.0).filter(|percent| percent.is_finite()).map(|it| Decimal::of_computed(it).value());
    Ok(match setting(answer, "tolerancetype").as_deref() {
        Some("2" | "nominal") => Accepted { tolerance: Some(tolerance), ..key },
        _ if tolerance == 0.0 => Accepted { tolerance: Some(tolerance), ..key },
        Some("3" | "geometric") => {
            source
                .texts
                .warn(t!("Its geometric tolerance became a percentage, which reaches as far above the key and a \
                 little further below."));
            Accepted { tolerance_percent: percent, ..key }
        }
        _ => Accepted { tolerance_percent: percent, ..key },
    })
}

/// Also the calculated types, whose answers are formulas.
pub fn numerical(source: &mut Source) -> Result<Config, String> {
    let prompt = source.prompt();
    let mut answers = answers(source, computed)?;
    if let Some(units) = units(source, answers.len()) {
        answers = units.applied(&answers);
    }
    Ok(Config::Short(Short { prompt, answers, ..Short::default() }))
}

fn penalty(source: &mut Source) -> Option<Penalty> {
    let share = setting(source.question, "unitpenalty").and_then(|share| read_number(&share).ok());
    let share = Some(share.unwrap_or(USUAL_UNIT_PENALTY).min(1.0)).filter(|&share| share > 0.0)?;
    match setting(source.question, "showunits").as_deref() {
        Some("3") => return None,
        Some("1" | "2") => {
            source.texts.warn(t!("Moodle offers its units to pick from, and here the learner types one."))
        }
        _ => {}
    }
    match setting(source.question, "unitgradingtype")?.as_str() {
        "1" => Some(Penalty::OfWhatItEarns(share)),
        "2" => Some(Penalty::OfFullMarks(share)),
        _ => None,
    }
}

fn units(source: &mut Source, answer_count: usize) -> Option<Units> {
    let named = |unit: &Element| {
        let multiplier = setting(unit, "multiplier").map_or(Ok(1.0), |multiplier| read_number(&multiplier));
        let name = unit.child("unit_name").map(text_of).filter(|name| !name.is_empty())?;
        // A longer one is refused, and must not first be copied to every answer.
        Some((name.chars().take(MAX_NAME_CHARS + 1).collect(), multiplier.ok().filter(|&it| it > 0.0)?))
    };
    let all = source.question.descendants("unit").into_iter().filter_map(named);
    let mut others: Vec<(String, f64)> = all.take(MAX_PARTS).collect();
    let twins = unspaced(&others);
    others.retain(|unit| !twins.contains(unit));
    let Some(own) = others.iter().position(|&(_, multiplier)| multiplier == 1.0) else {
        if !others.is_empty() {
            source.texts.warn(t!("None of its units has the multiplier 1, so they were left out."));
        }
        return None;
    };
    let (own, _) = others.remove(own);
    others.retain(|(other, multiplier)| *multiplier != 1.0 || !unit::is_same(&own, other));
    // Each answer is repeated for each unit, and once without any.
    let room = (MAX_PARTS / answer_count.max(1)).saturating_sub(2);
    if others.len() > room {
        let lost: Vec<String> = others.drain(room..).map(|(name, _)| name).collect();
        source.texts.warn(t!(
            "It has too many units, so answers in {units} are not accepted.",
            units = excerpt(&language::comma_list(&lost))
        ));
    }
    Some(Units { own, others, penalty: penalty(source) })
}
