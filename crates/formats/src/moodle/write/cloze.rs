//! A cloze as Moodle's embedded answers.

use quizhall_core::number;
use quizhall_core::question::cloze::{Blank, Cloze, marker};

use super::answers::{Typed, typed};
use super::choices::check_key;
use super::target::Target;
use crate::moodle::read::has_field;
use crate::moodle::scoring::write_percent;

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

fn to_type(target: &mut Target, blank: &Blank) -> Result<(&'static str, Vec<String>), String> {
    let Typed { is_numeric, unit, answers } = typed(target, &blank.answers, blank.ignore_accents)?;
    if is_numeric && unit.is_some() {
        target.warn("In Moodle, a blank's number has no unit.");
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
    let (kind, alternatives) =
        if blank.choices.is_empty() { to_type(target, blank)? } else { dropdown(target, blank, is_shuffled) };
    // One such question would stop Moodle's import of the whole file.
    if !alternatives.iter().any(|alternative| alternative.starts_with('=')) {
        return Err("Moodle needs an answer that earns full marks in every blank.".to_owned());
    }
    Ok(format!("{{{}:{kind}:{}}}", blank.weight.unwrap_or(1), alternatives.join("~")))
}

pub fn write(target: &mut Target, cloze: &Cloze) -> Result<(), String> {
    let mut text = target.prompt();
    let has_placeholder = text.split("{#").skip(1).any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
    if has_field(&text) || has_placeholder {
        return Err("Moodle would take part of its text for another blank.".to_owned());
    }
    let is_shuffled = target.item.content.shuffles_freely();
    for (position, blank) in cloze.blanks.iter().enumerate() {
        if text.matches(&marker(position)).count() != 1 {
            return Err(format!("Blank {} stands where Moodle cannot show it, such as in a link.", position + 1));
        }
        text = text.replace(&marker(position), &field(target, blank, is_shuffled)?);
    }
    target.start_with("cloze", &text);
    Ok(())
}
