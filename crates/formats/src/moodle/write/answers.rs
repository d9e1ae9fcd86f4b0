//! Typed answers, which in Moodle are all numbers or all text.

use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::short::Short;
use quizhall_core::text::excerpt;
use quizhall_core::{number, t};

use super::target::Target;
use crate::moodle::limits;
use crate::moodle::units::{Penalty, Units, unspaced};
use crate::moodle::wildcard::{self, ANYTHING};
use crate::xml::Writer;

pub struct Typed<'a> {
    pub is_numeric: bool,
    pub unit: Option<&'a str>,
    /// Those that Moodle can hold, each as it spells it.
    pub answers: Vec<(String, &'a Accepted)>,
}

pub fn typed<'a>(target: &mut Target, answers: &'a [Accepted], ignore_accents: bool) -> Result<Typed<'a>, String> {
    let spelling = |target: &mut Target, answer: &Accepted| match (&answer.text, answer.number, &answer.regex) {
        _ if let Some(formula) = &answer.formula => Some(target.calculated.as_mut()?.table.key(formula)),
        (Some(text), ..) => Some(wildcard::from_text(text)),
        (_, Some(value), _) => Some(number::show(value)),
        (.., pattern) => wildcard::from_regex(pattern.as_ref()?),
    };
    let unit = answers.iter().find_map(|answer| answer.unit.as_deref());
    let mut kept = Vec::new();
    for answer in answers {
        match spelling(target, answer) {
            None => target.warn(t!(
                "Moodle has no regular expressions, so /{pattern}/ was left out.",
                pattern = excerpt(answer.regex.as_deref().unwrap_or_default())
            )),
            Some(spelling) if answer.unit.is_some() && answer.unit.as_deref() != unit => {
                target.warn(t!("Moodle's answers share one unit, so {spelling} in another was left out.", spelling));
            }
            Some(spelling) => kept.push((spelling, answer)),
        }
        if let Some(typed) = wildcard::as_typed(answer, answers) {
            target.warn(wildcard::respelt());
            kept.push((wildcard::from_text(&typed), answer));
        }
    }
    if kept.iter().all(|(_, answer)| answer.credit == Some(0.0)) {
        return Err(t!("Moodle can hold none of its right answers: it has no regular expressions.").to_owned());
    }
    let numbers = || kept.iter().filter(|(_, answer)| answer.is_numeric());
    if numbers().any(|(_, answer)| answer.convert_units) {
        target.warn(t!("Moodle converts only the units that a question lists. Add the others there."));
    }
    let has_text = kept.iter().any(|(_, answer)| !answer.is_numeric() && answer.regex.as_deref() != Some(ANYTHING));
    if has_text && numbers().next().is_some() {
        target.warn(t!("Moodle cannot mix numbers with text, so its numbers must be typed exactly, without a unit."));
    } else if numbers().any(|(_, answer)| answer.unit.as_deref() != unit) {
        target.warn(t!("Moodle's answers share one unit, so those without one got it too."));
    }
    if has_text && ignore_accents {
        target.warn(t!("In Moodle, accents always count."));
    }
    Ok(Typed { is_numeric: !has_text && numbers().next().is_some(), unit, answers: kept })
}

/// The nearest that Moodle has to answers that its own units would not give.
fn nearest_units(target: &mut Target, own: &str, answers: &[(String, &Accepted)]) -> Units {
    let mut earning = answers.iter().map(|(_, answer)| answer).filter(|it| it.is_numeric() && it.credit != Some(0.0));
    let is_required = earning.clone().all(|answer| answer.unit_required);
    if !is_required && earning.any(|answer| answer.unit_required) {
        target.warn(t!("Moodle requires the unit of all answers or of none, so it is no longer required."));
    }
    Units { own: own.to_owned(), others: Vec::new(), penalty: is_required.then_some(Penalty::OfWhatItEarns(1.0)) }
}

fn write_units(document: &mut Writer, Units { own, others, penalty }: &Units) {
    document.open("units", &[]);
    let listed: Vec<(String, f64)> = [(own.clone(), 1.0)].into_iter().chain(others.iter().cloned()).collect();
    for (unit, multiplier) in listed.iter().chain(&unspaced(&listed)) {
        document
            .open("unit", &[])
            .leaf("multiplier", &[], &number::show(*multiplier))
            .leaf("unit_name", &[], unit)
            .close();
    }
    let (kind, share) = match *penalty {
        None => ("0", 0.0),
        Some(Penalty::OfWhatItEarns(share)) => ("1", share),
        Some(Penalty::OfFullMarks(share)) => ("2", share),
    };
    document.close().leaf("unitgradingtype", &[], kind).leaf("unitpenalty", &[], &share.to_string());
    document.leaf("showunits", &[], "0").leaf(
        "unitsleft",
        &[],
        if ["$", "£"].contains(&own.as_str()) { "1" } else { "0" },
    );
}

pub fn short(target: &mut Target, short: &Short) -> Result<(), String> {
    let are_numbers =
        short.answers.iter().all(|answer| answer.is_numeric() || answer.regex.as_deref() == Some(ANYTHING));
    let (units, in_own_unit) = Units::behind(&short.answers).filter(|_| are_numbers).unzip();
    let Typed { is_numeric, unit, answers } =
        typed(target, in_own_unit.as_ref().unwrap_or(&short.answers), short.ignore_accents)?;
    limits::check_full_marks(answers.iter().map(|&(_, answer)| answer))?;
    let units = unit.filter(|_| is_numeric).map(|own| units.unwrap_or_else(|| nearest_units(target, own, &answers)));
    let mut names = units.iter().flat_map(|units| units.others.iter().map(|(unit, _)| unit).chain([&units.own]));
    names.try_for_each(|unit| limits::check_unit(unit))?;
    let is_calculated = target.calculated.is_some();
    target.start(if is_calculated {
        "calculated"
    } else if is_numeric {
        "numerical"
    } else {
        "shortanswer"
    });
    if !is_numeric {
        target.document.leaf("usecase", &[], if short.case_sensitive { "1" } else { "0" });
    }
    for (spelling, answer) in answers {
        let percent = target.percent(answer.credit.unwrap_or(1.0));
        target.start_answer(answer.feedback.as_deref().as_slice(), Some(answer));
        // Moodle takes a formula of 0 for an empty one, which accepts anything.
        target.open(
            "answer",
            &[("fraction", &percent)],
            if is_calculated && spelling == "0" { "0.0" } else { &spelling },
        );
        target.optional("feedback", answer.feedback.as_deref());
        if is_numeric && !is_calculated {
            target.document.leaf("tolerance", &[], &number::show(answer.tolerance.unwrap_or_default()));
        }
        target.end_answer(Some(answer));
    }
    units.iter().for_each(|units| write_units(target.document, units));
    Ok(())
}
