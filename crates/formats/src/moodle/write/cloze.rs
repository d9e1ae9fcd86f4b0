//! A cloze as Moodle's embedded answers.

use quizhall_core::points::Points;
use quizhall_core::question::cloze::{Blank, Cloze, marker};
use quizhall_core::question::mcq::{Mcq, Policy};
use quizhall_core::question::parts::{Parts, Subquestion, label};
use quizhall_core::question::{Config, Content, Rules, TextFormat};
use quizhall_core::{language, number, t};

use super::answers::{Typed, typed};
use super::choices::check_key;
use super::target::Target;
use crate::moodle::FILES;
use crate::moodle::read::has_field;
use crate::moodle::scoring::{is_near, shares, write_percent};

/// Moodle resolves entities, and then takes the backslash off `\}` and `\#`. It has no other escape for a `~`.
fn escaped(text: &str) -> String {
    let entity = |character: char| match character {
        '&' | '<' | '>' | '~' | '#' | '{' | '}' | '\\' => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    text.replace("\\}", "\\\\}").replace("\\#", "\\\\#").chars().map(entity).collect()
}

fn alternative(target: &mut Target, share: f64, answer: &str, feedback: Option<&str>) -> String {
    let grade = if share == 1.0 { "=".to_owned() } else { format!("%{}%", write_percent(share)) };
    let feedback = feedback.map(|feedback| format!("#{}", escaped(&target.html(feedback))));
    format!("{grade}{}{}", escaped(answer), feedback.unwrap_or_default())
}

fn dropdown(target: &mut Target, blank: &Blank, is_shuffled: bool) -> (&'static str, Vec<String>) {
    let shares: Vec<f64> = blank.choices.iter().map(|it| it.weight.unwrap_or(f64::from(it.correct))).collect();
    check_key(target, &blank.choices, &shares, false);
    let mut alternatives = Vec::new();
    for (choice, share) in blank.choices.iter().zip(shares) {
        let html = target.in_menu(&choice.text);
        alternatives.push(alternative(target, share, &html, choice.feedback.as_deref()));
    }
    (if is_shuffled { "MULTICHOICE_S" } else { "MULTICHOICE" }, alternatives)
}

fn ticked(target: &mut Target, blank: &Blank, is_shuffled: bool) -> (&'static str, Vec<String>) {
    let mcq = Mcq { choices: blank.choices.clone(), multiple: Some(true), ..Mcq::default() };
    let (shares, right) = (shares(&mcq), mcq.right_positions().count() as f64);
    check_key(target, &blank.choices, &shares, true);
    if mcq.effective_policy() == Policy::AllOrNothing && right > 1.0 {
        target.warn(t!("Moodle has no all-or-nothing grading, so some of the right choices earn part of the marks."));
    }
    if !is_near(shares.iter().filter(|&&share| share > 0.0).sum(), 1.0) {
        target.warn(t!("Moodle scales the weights of a blank's right ticks to add up to 100%."));
    }
    // Without a percentage other than 0, each wrong tick cancels a right one.
    let is_usual = shares.iter().all(|share| is_near(share.abs(), 1.0 / right));
    let mut alternatives = Vec::new();
    for (choice, share) in blank.choices.iter().zip(shares) {
        let html = target.html(&choice.text);
        let written = alternative(target, 1.0, &html, choice.feedback.as_deref());
        alternatives.push(match is_usual {
            true if share > 0.0 => written,
            true => format!("%0%{}", &written[1..]),
            false => format!("%{}%{}", write_percent(share), &written[1..]),
        });
    }
    (if is_shuffled { "MULTIRESPONSE_S" } else { "MULTIRESPONSE" }, alternatives)
}

fn to_type(target: &mut Target, blank: &Blank) -> Result<(&'static str, Vec<String>), String> {
    let Typed { is_numeric, unit, answers } = typed(target, &blank.answers, blank.ignore_accents)?;
    if is_numeric && unit.is_some() {
        target.warn(t!("In Moodle, a blank's number has no unit."));
    }
    let kind = match (is_numeric, blank.case_sensitive) {
        (true, _) => "NUMERICAL",
        (false, true) => "SHORTANSWER_C",
        (false, false) => "SHORTANSWER",
    };
    let mut alternatives = Vec::new();
    for (spelling, answer) in answers {
        let tolerance = answer.tolerance.filter(|_| is_numeric).map(|it| format!(":{}", number::show(it)));
        let spelling = spelling + &tolerance.unwrap_or_default();
        alternatives.push(alternative(target, answer.credit.unwrap_or(1.0), &spelling, answer.feedback.as_deref()));
    }
    Ok((kind, alternatives))
}

fn field(target: &mut Target, blank: &Blank, is_shuffled: bool) -> Result<String, String> {
    let (kind, alternatives) = if blank.multiple {
        ticked(target, blank, is_shuffled)
    } else if blank.choices.is_empty() {
        to_type(target, blank)?
    } else {
        dropdown(target, blank, is_shuffled)
    };
    if alternatives.iter().any(|alternative| alternative.contains(FILES)) {
        target.warn(t!("Moodle shows no pictures or sounds in a blank's choices and feedback."));
    }
    // One such question would stop Moodle's import of the whole file.
    if !blank.multiple && !alternatives.iter().any(|alternative| alternative.starts_with('=')) {
        return Err(t!("Moodle needs an answer that earns full marks in every blank.").to_owned());
    }
    Ok(format!("{{{}:{kind}:{}}}", blank.weight.unwrap_or(1), alternatives.join("~")))
}

pub fn write(target: &mut Target, cloze: &Cloze) -> Result<(), String> {
    // In plain text, Moodle shows the tags that hold the blanks' places, and no blanks.
    let mut text = target.prompt_in_html();
    let has_placeholder = text.split("{#").skip(1).any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
    if has_field(&text) || has_placeholder {
        return Err(t!("Moodle would take part of its text for another blank.").to_owned());
    }
    let is_shuffled = target.item.content.shuffles_freely();
    for (position, blank) in cloze.blanks.iter().enumerate() {
        if text.matches(&marker(position)).count() != 1 {
            return Err(t!(
                "Blank {number} stands where Moodle cannot show it, such as in a link.",
                number = position + 1
            ));
        }
        text = text.replace(&marker(position), &field(target, blank, is_shuffled)?);
    }
    let mark = Points::whole(cloze.blanks.iter().map(|blank| i64::from(blank.weight.unwrap_or(1))).sum());
    if target.item.content.points.is_some_and(|points| points != mark) {
        target.warn(t!(
            "In Moodle it is worth the sum of its blanks' weights, which is {mark}.",
            mark = language::number(mark)
        ));
    }
    target.start_with("cloze", &text, false);
    Ok(())
}

/// The parts as the blanks of one text, if each fits in one and loses nothing by it.
pub fn of_parts(parts: &Parts) -> Option<Cloze> {
    let blank = |part: &Subquestion| {
        let blank = Blank { weight: part.weight, ..Blank::default() };
        match &part.config {
            Config::Short(short)
                if short.answers.iter().all(|answer| answer.unit.is_none() && answer.expression.is_none()) =>
            {
                let (case_sensitive, ignore_accents) = (short.case_sensitive, short.ignore_accents);
                Some(Blank { answers: short.answers.clone(), case_sensitive, ignore_accents, ..blank })
            }
            Config::Mcq(mcq)
                if mcq.policy.is_none() && !mcq.choices.iter().any(|choice| choice.text.contains(['$', '!', '\n'])) =>
            {
                Some(Blank { choices: mcq.choices.clone(), multiple: mcq.is_multiple(), ..blank })
            }
            _ => None,
        }
    };
    let asked = |(position, part): (usize, &Subquestion)| {
        format!("\n\n({}) {}\n\n{}", label(position), part.config.rules().prompt(), marker(position))
    };
    let prompt = parts.prompt.clone() + &parts.parts.iter().enumerate().map(asked).collect::<String>();
    let shuffle = parts
        .parts
        .iter()
        .any(|part| !Content::new(part.config.clone(), TextFormat::Plain, None).shuffles_freely())
        .then_some(false);
    Some(Cloze { prompt, blanks: parts.parts.iter().map(blank).collect::<Option<_>>()?, shuffle })
        .filter(|cloze| cloze.validate().is_ok())
}
