//! A numeric answer in one cell.

use quizhall_core::question::accepted::Accepted;
use quizhall_core::text::excerpt;
use quizhall_core::{number, t};

/// A number with a decimal point or comma. `16,000` has two readings, and so is none.
pub fn decimal(text: &str) -> Option<f64> {
    let is_doubtful = text.split_once(',').is_some_and(|(whole, decimals)| decimals.len() == 3 && whole != "0");
    text.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite() && !is_doubtful)
}

/// Reads `9.81`, `9.81 m/s²` and `9.81 ± 0.01 m/s²`.
pub fn read(text: &str) -> Result<Accepted, String> {
    fn leading(text: &str) -> Option<(f64, &str)> {
        let (digits, rest) = text.trim_start().split_once(' ').unwrap_or((text.trim(), ""));
        Some((decimal(digits)?, rest))
    }
    let read = || {
        let (number, rest) = leading(text)?;
        let (tolerance, unit) = match rest.strip_prefix('±') {
            Some(rest) => leading(rest).map(|(tolerance, unit)| (Some(tolerance), unit))?,
            None => (None, rest),
        };
        // What follows the 16 of `16 000` is no unit.
        let unit = Some(unit.to_owned()).filter(|unit| !unit.trim().is_empty());
        let is_cut = unit.as_ref().is_some_and(|unit| unit.bytes().take_while(u8::is_ascii_digit).count() >= 3);
        (!is_cut).then(|| Accepted { tolerance, unit, ..Accepted::number(number) })
    };
    read().ok_or_else(|| {
        t!("'{text}' is not a number with one reading, like 9.81 or 9.81 ± 0.01 m/s.", text = excerpt(text))
    })
}

/// `9.81 ± 0.01 m/s`.
pub fn show(answer: &Accepted) -> Option<String> {
    let tolerance = answer.tolerance.map(|tolerance| format!("± {}", number::show(tolerance)));
    let parts = [Some(number::show(answer.number?)), tolerance, answer.unit.clone()];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
}
