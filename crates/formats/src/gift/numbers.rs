//! The answers of a numerical question.

use quizhall_core::question::accepted::Accepted;
use quizhall_core::text::excerpt;
use quizhall_core::{number, t};

use crate::moodle::wildcard;

/// Reads `3`, `3:0.5` (a tolerance), `1..5` (a range) or `*`.
pub fn read(text: &str) -> Result<Accepted, String> {
    if text == "*" {
        return Ok(wildcard::read(text));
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
            Err(t!("'{text}' could be {one} or {other}. Write one of those.", text = excerpt(text), one, other))
        }
        _ => Err(t!("'{text}' is not a number.", text = excerpt(text))),
    }
}

/// Rounded to the digits that the ends can have, so that 3.141..3.142 reaches 0.0005 and not 0.00049999999999994.
fn middle_and_reach(least: f64, most: f64) -> (f64, f64) {
    let decimals = (14.0 - least.abs().max(most.abs()).log10().ceil()).clamp(0.0, 340.0) as usize;
    let rounded = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value);
    (rounded(least.midpoint(most)), rounded((most - least).abs() / 2.0))
}
