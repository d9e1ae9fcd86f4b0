//! Typed answers, which in Moodle are all numbers or all text.

use quizhall_core::number;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::short::Short;
use quizhall_core::text::excerpt;

use super::target::Target;
use crate::moodle::limits;
use crate::moodle::wildcard::{self, ANYTHING};

pub struct Typed<'a> {
    pub is_numeric: bool,
    pub unit: Option<&'a str>,
    /// Those that Moodle can hold, each as it spells it.
    pub answers: Vec<(String, &'a Accepted)>,
}

pub fn typed<'a>(target: &mut Target, answers: &'a [Accepted], ignore_accents: bool) -> Result<Typed<'a>, String> {
    let spelling = |answer: &Accepted| match (&answer.text, answer.number, &answer.regex) {
        (Some(text), ..) => Some(wildcard::from_text(text)),
        (_, Some(value), _) => Some(number::show(value)),
        (.., pattern) => wildcard::from_regex(pattern.as_ref()?),
    };
    let unit = answers.iter().find_map(|answer| answer.unit.as_deref());
    let mut kept = Vec::new();
    for answer in answers {
        match spelling(answer) {
            None => target.warn(format!(
                "Moodle has no regular expressions, so /{}/ was left out.",
                excerpt(answer.regex.as_deref().unwrap_or_default())
            )),
            Some(spelling) if answer.unit.is_some() && answer.unit.as_deref() != unit => {
                target.warn(format!("Moodle's answers share one unit, so {spelling} in another was left out."));
            }
            Some(spelling) => kept.push((spelling, answer)),
        }
    }
    if kept.iter().all(|(_, answer)| answer.credit == Some(0.0)) {
        return Err("Moodle can hold none of its right answers: it has no regular expressions.".to_owned());
    }
    let numbers = || kept.iter().filter(|(_, answer)| answer.number.is_some());
    let has_text = kept.iter().any(|(_, answer)| answer.number.is_none() && answer.regex.as_deref() != Some(ANYTHING));
    if has_text && numbers().next().is_some() {
        target.warn("Moodle cannot mix numbers with text, so its numbers must be typed exactly, without a unit.");
    } else if numbers().any(|(_, answer)| answer.unit.as_deref() != unit) {
        target.warn("Moodle's answers share one unit, so those without one got it too.");
    }
    if has_text && ignore_accents {
        target.warn("In Moodle, accents always count.");
    }
    Ok(Typed { is_numeric: !has_text && numbers().next().is_some(), unit, answers: kept })
}

pub fn short(target: &mut Target, short: &Short) -> Result<(), String> {
    let Typed { is_numeric, unit, answers } = typed(target, &short.answers, short.ignore_accents)?;
    limits::check_full_marks(answers.iter().map(|&(_, answer)| answer))?;
    unit.filter(|_| is_numeric).map_or(Ok(()), limits::check_unit)?;
    target.start(if is_numeric { "numerical" } else { "shortanswer" });
    if !is_numeric {
        target.document.leaf("usecase", &[], if short.case_sensitive { "1" } else { "0" });
    }
    for (spelling, answer) in answers {
        let percent = target.percent(answer.credit.unwrap_or(1.0));
        target.open("answer", &[("fraction", &percent)], &spelling);
        target.optional("feedback", answer.feedback.as_deref());
        if is_numeric {
            target.document.leaf("tolerance", &[], &number::show(answer.tolerance.unwrap_or_default()));
        }
        target.document.close();
    }
    if let Some(unit) = unit.filter(|_| is_numeric) {
        target.document.open("units", &[]).open("unit", &[]);
        target.document.leaf("multiplier", &[], "1").leaf("unit_name", &[], unit).close().close();
        target.document.leaf("unitgradingtype", &[], "0").leaf("showunits", &[], "0");
    }
    Ok(())
}
