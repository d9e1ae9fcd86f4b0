//! Extra time as people write it.

use crate::exam::ExtraTime;
use crate::text::excerpt;
use crate::{Invalid, number, t};

pub fn extra_time_advice() -> &'static str {
    t!("Write a percentage from 1 to 400, such as 25% or 33.3%, or a fraction such as 1/3.")
}

/// Reads `25`, `33,3 %` or `1/3`. A blank is none.
pub fn read_extra_time(text: &str) -> Result<ExtraTime, Invalid> {
    let (text, shown) = (text.trim(), excerpt(text));
    let refusal = |sentence: String| Err(Invalid::new("extraTime", format!("{sentence} {}", extra_time_advice())));
    if text.is_empty() {
        return Ok(ExtraTime::default());
    }
    // Nobody has a thousand percent, so `33,333` is read as in France, where both marks start the decimals.
    let Some((figure, unit)) = number::read(text, "fr") else {
        return refusal(t!("The extra time '{shown}' is no number.", shown));
    };
    let is_fraction = text.contains(|sign| matches!(sign, '/' | '⁄' | '¼'..='¾' | '⅐'..='⅞'));
    let percent = match unit.trim() {
        unit if figure == 0.0 && !unit.contains(|next: char| next.is_ascii_digit()) => return Ok(ExtraTime::default()),
        "" if is_fraction && figure < 1.0 => figure * 100.0,
        "" if (0.0..=3.0).contains(&figure) && (is_fraction || figure < 3.0) => {
            return refusal(t!("The extra time '{shown}' could be a share, a factor or a percentage.", shown));
        }
        "" | "%" => figure,
        _ => f64::INFINITY,
    };
    if !(1.0..=ExtraTime::MAX.to_percent()).contains(&percent) {
        return refusal(t!("The extra time '{shown}' is not valid.", shown));
    }
    Ok(ExtraTime((percent * ExtraTime::percent(1).0 as f64).round() as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_or_a_percentage_gives_its_exact_share_of_an_hour() {
        for (texts, ms) in [
            (&["1/3", "+1/3", " 1 / 3", "⅓", "33⅓%", "33 1/3 %", "33.333333%", "33.333333333333336%"][..], 1_200_000),
            (&["33.3%", "33,3 %", "33.3", "33,300％", "+33,3\u{a0}%"], 1_198_800),
            (&["25", "1/4", "25.0"], 900_000),
            (&["", "0", "0%", "0 min"], 0),
        ] {
            for text in texts {
                assert_eq!(read_extra_time(text), Ok(ExtraTime(ms)), "{text}");
            }
        }
    }

    #[test]
    fn what_has_two_readings_or_is_no_share_is_refused() {
        for text in ["0.33", "1,25", "4/3", "03/01", "1/3%", "-1/3", "1/0", "401", "20 min", "1/3 h", "yes"] {
            assert!(read_extra_time(text).is_err(), "{text}");
        }
    }
}
