//! Embedded answers: `{2:SHORTANSWER:=Paris#Yes~%50%Lutetia}` in the question's text.

use std::sync::LazyLock;

use quizhall_core::question::Config;
use quizhall_core::question::cloze::{Blank, Cloze};
use quizhall_core::question::mcq::Choice;
use quizhall_core::{language, t};
use regex::Regex;

use super::answers::{credited, numeric};
use super::source::{Files, Source};
use crate::moodle::scoring::{graded, read_percent, ticks};
use crate::moodle::wildcard;
use crate::{html, xml};

/// Of blanks, and of the answers in one. No valid question has more, so reading can stop there.
pub const MAX_PARTS: usize = 100;

static OPENING: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let kinds =
        "NUMERICAL|NM|SHORTANSWER(?:_C)?|SAC?|MWC?|(?:MULTICHOICE|MULTIRESPONSE)(?:_[VHS]{1,2})?|M[CR][VHS]{0,2}";
    Regex::new(&format!(r"(?i)\{{([0-9]*(?:[.,][0-9]+)?):({kinds}):")).ok()
});

pub fn has_field(text: &str) -> bool {
    OPENING.as_ref().is_some_and(|opening| opening.is_match(text))
}

struct Field<'a> {
    weight: &'a str,
    kind: String,
    body: &'a str,
}

impl Field<'_> {
    fn is_dropdown(&self) -> bool {
        self.kind.starts_with("MC") || self.kind.starts_with("MULTICHOICE")
    }

    fn is_ticked(&self) -> bool {
        self.kind.starts_with("MR") || self.kind.starts_with("MULTIRESPONSE")
    }

    fn has_choices(&self) -> bool {
        self.is_dropdown() || self.is_ticked()
    }

    fn is_shuffled(&self) -> bool {
        self.kind.trim_start_matches("MULTIRESPONSE").contains('S')
    }
}

struct Alternative {
    share: f64,
    is_percentage: bool,
    answer: String,
    feedback: String,
}

/// The text before and after the first `mark` that no backslash escapes. The `#` of an entity is no mark.
fn split_at(text: &str, mark: char) -> Option<(&str, &str)> {
    let is_escaped =
        |before: &str| before.ends_with('\\') || mark == '#' && (before.ends_with('&') || before.ends_with("&amp;"));
    let (place, _) = text.match_indices(mark).find(|&(place, _)| !is_escaped(&text[..place]))?;
    Some((&text[..place], &text[place + 1..]))
}

/// The fields, and the pieces of text around them.
fn fields(mut rest: &str) -> Result<(Vec<Field<'_>>, Vec<&str>), String> {
    let (mut fields, mut pieces) = (Vec::new(), Vec::new());
    while let Some(found) = OPENING.as_ref().and_then(|opening| opening.captures(rest)) {
        let (place, (_, [weight, kind])) = (found.get_match().range(), found.extract());
        let number = fields.len() + 1;
        if number > MAX_PARTS {
            return Err(t!("It has more blanks than the limit of {max}.", max = MAX_PARTS));
        }
        let closed = split_at(&rest[place.end..], '}').filter(|(body, _)| !has_field(body));
        let (body, after) = closed.ok_or_else(|| t!("Blank {number} is not closed by '}}'.", number))?;
        pieces.push(&rest[..place.start]);
        fields.push(Field { weight, kind: kind.to_uppercase(), body });
        rest = after;
    }
    pieces.push(rest);
    Ok((fields, pieces))
}

fn alternative(text: &str) -> Result<Alternative, String> {
    let text = text.trim_start();
    let is_number = |percent: &str| !percent.is_empty() && percent.chars().all(|it| "0123456789.,-".contains(it));
    let percent = text.strip_prefix('%').and_then(|rest| rest.split_once('%')).filter(|(it, _)| is_number(it));
    let (share, rest) = match (text.strip_prefix('='), percent) {
        (_, Some((percent, rest))) => (read_percent(percent)?, rest),
        // An equals sign on its own is the answer, and a wrong one.
        (Some(rest), _) if !rest.is_empty() => (1.0, rest),
        _ => (0.0, text),
    };
    // An answer has at least one character, even if that is a `#`.
    let first = rest.chars().next().filter(|&first| first == '#').map_or(0, char::len_utf8);
    let (answer, feedback) = split_at(&rest[first..], '#')
        .map_or((rest, ""), |(answer, feedback)| (&rest[..first + answer.len()], feedback));
    let unescaped = |text: &str| xml::unescape(&text.replace("\\~", "~")).replace("\\}", "}").replace("\\#", "#");
    Ok(Alternative {
        share,
        is_percentage: percent.is_some(),
        answer: unescaped(answer).trim().to_owned(),
        feedback: unescaped(feedback),
    })
}

fn alternatives(body: &str) -> Result<Vec<Alternative>, String> {
    let (mut alternatives, mut rest) = (Vec::new(), Some(body));
    while let Some(text) = rest {
        let (text, after) = split_at(text, '~').map_or((text, None), |(text, after)| (text, Some(after)));
        rest = after;
        if !text.trim().is_empty() {
            alternatives.push(alternative(text)?);
        }
        if alternatives.len() > MAX_PARTS {
            return Err(t!("It has more answers than the limit of {max}.", max = MAX_PARTS));
        }
    }
    Ok(alternatives)
}

fn blank(field: &Field, source: &mut Source, files: &Files) -> Result<Blank, String> {
    let weight = match field.weight {
        "" | "1" => None,
        weight => Some(weight.parse().map_err(|_| t!("Its weight must be a whole number."))?),
    };
    let mut blank = Blank { weight, ..Blank::default() };
    let alternatives = alternatives(field.body)?;
    if !field.has_choices() && alternatives.iter().any(|alternative| alternative.share < 0.0) {
        source.texts.warn(t!("A typed answer cannot cost marks, so its negative weight became 0."));
    }
    let mut shown = |html: &str| source.texts.html_beside(html, &mut |address| files.bytes(address));
    let mut choices = Vec::new();
    let has_percentages = alternatives.iter().any(|it| it.is_percentage && it.share != 0.0);
    for Alternative { share, answer, feedback, .. } in alternatives {
        let feedback = Some(shown(&feedback)).filter(|feedback| !feedback.is_empty());
        match field.kind.as_str() {
            _ if field.has_choices() => {
                choices.push((Choice { text: shown(&answer), feedback, ..Choice::default() }, share));
            }
            "NUMERICAL" | "NM" => {
                let (number, tolerance) = answer.split_once(':').map_or((&*answer, None), |(it, by)| (it, Some(by)));
                blank.answers.push(credited(numeric(number, tolerance)?, share, feedback));
            }
            kind => {
                blank.case_sensitive = kind.ends_with('C');
                blank.answers.push(credited(wildcard::read(&answer), share, feedback));
            }
        }
    }
    let choices = if field.is_ticked() { ticks(choices, has_percentages) } else { graded(choices, false) };
    Ok(Blank { choices, multiple: field.is_ticked(), ..blank })
}

pub fn read(source: &mut Source) -> Result<Config, String> {
    let written = source.prompt_as_written();
    let (fields, pieces) = fields(&written)?;
    if fields.is_empty() {
        return Err(t!("Its text has no blank, such as {{1:SHORTANSWER:=Paris}}.").to_owned());
    }
    let (prompt, files) = (source.prompt_from(&html::with_markers(&pieces)), source.prompt_files());
    let blank = |(position, field): (usize, &Field)| {
        blank(field, source, &files)
            .map_err(|reason| language::labelled(t!("Blank {number}", number = position + 1), reason))
    };
    let blanks = fields.iter().enumerate().map(blank).collect::<Result<_, _>>()?;
    // Moodle shuffles the dropdowns whose kind has an S. Such a one may have its right choice first, so it decides.
    let dropdowns = || fields.iter().filter(|field| field.has_choices());
    let (all, kept) = (dropdowns().count(), dropdowns().filter(|field| !field.is_shuffled()).count());
    if (1..all).contains(&kept) {
        source.texts.warn(t!("Moodle shuffles only some of its dropdowns, and here all may be shuffled."));
    }
    Ok(Config::Cloze(Cloze { prompt, blanks, shuffle: (kept > 0 && kept == all).then_some(false) }))
}
