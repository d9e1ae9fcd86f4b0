//! Answers that the learner types: texts, which may have wildcards, and numbers.

use quizhall_core::number;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::text::excerpt;

/// The pattern of Moodle's `*`.
pub const ANYTHING: &str = ".*";

/// `*` stands for anything, and `\*` for a star.
pub fn read_text(text: &str) -> Accepted {
    let hidden = text.replace("\\*", "\0");
    let restored = |part: &str| part.replace('\0', "*");
    if !hidden.contains('*') {
        return Accepted::text(restored(&hidden));
    }
    let parts: Vec<String> = hidden.split('*').map(|part| regex::escape(&restored(part))).collect();
    Accepted { regex: Some(parts.join(ANYTHING)), ..Accepted::default() }
}

/// The text with wildcards that means the same as a pattern, if there is one.
pub fn wildcards_for(pattern: &str) -> Option<String> {
    let literal = |part: &str| {
        let pieces: Vec<String> = part.split("\\\\").map(|piece| piece.replace('\\', "")).collect();
        pieces.join("\\").replace('*', "\\*")
    };
    let text = pattern.split(ANYTHING).map(literal).collect::<Vec<_>>().join("*");
    (read_text(&text).regex.as_deref() == Some(pattern)).then_some(text)
}

/// Reads `3`, `3:0.5` (a tolerance), `1..5` (a range) or `*`.
pub fn read_number(text: &str) -> Result<Accepted, String> {
    if text == "*" {
        return Ok(read_text(text));
    }
    let (value, tolerance) = match (text.split_once(".."), text.split_once(':')) {
        (Some((least, most)), _) => middle_and_reach(parse(least)?, parse(most)?),
        (_, Some((value, tolerance))) => (parse(value)?, parse(tolerance)?),
        _ => (parse(text)?, 0.0),
    };
    Ok(Accepted { tolerance: (tolerance != 0.0).then_some(tolerance), ..Accepted::number(value) })
}

fn parse(text: &str) -> Result<f64, String> {
    let text = text.trim();
    if let Some(value) = text.parse().ok().filter(|value: &f64| value.is_finite()) {
        return Ok(value);
    }
    // A comma groups thousands in the one locale, and is decimal in the other.
    match ["en", "fr"].map(|locale| number::read(text, locale).filter(|(_, unit)| unit.is_empty())) {
        [Some((one, _)), Some((other, _))] if one == other => Ok(one),
        [Some((one, _)), Some((other, _))] => {
            Err(format!("'{}' could be {one} or {other}. Write one of those.", excerpt(text)))
        }
        _ => Err(format!("'{}' is not a number.", excerpt(text))),
    }
}

/// Rounded to the digits that the ends can have, so that 3.141..3.142 reaches 0.0005 and not 0.00049999999999994.
fn middle_and_reach(least: f64, most: f64) -> (f64, f64) {
    let decimals = (14.0 - least.abs().max(most.abs()).log10().ceil()).clamp(0.0, 340.0) as usize;
    let rounded = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value);
    (rounded(least.midpoint(most)), rounded((most - least).abs() / 2.0))
}
