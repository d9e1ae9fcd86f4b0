//! One cell of points.

use quizhall_core::course::{Entry, Missed};
use quizhall_core::points::Points;
use quizhall_core::text::{excerpt, fold};
use quizhall_core::{language, number, t};

use crate::table::{Kind, Row, unguarded};

const NOTHING: &[&str] = &["", "-", "--", "–", "—", "n/a", "na", "nan", "null", "none", "not graded"];
const ABSENT: &[&str] = &["absent", "absente", "abs", "abwesend", "ausente", "缺考"];
const EXCUSED: &[&str] = &["excused", "ex", "excuse", "excusee", "entschuldigt", "免考"];
const UNITS: &[&str] = &["", "p", "pt", "pts", "point", "points", "marks", "pkt", "punkte", "puntos", "分"];
const HUNDRED: Points = Points::whole(100);

pub struct Read {
    pub entry: Entry,
    pub is_rounded: bool,
}

fn missed(word: &str) -> Option<Missed> {
    let lists = [(ABSENT, Missed::Absent), (EXCUSED, Missed::Excused)];
    lists.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, missed)| missed)
}

/// Whether it could be meant as points, whatever the maximum.
pub fn is_likely(cell: &str) -> bool {
    let is_figure = |(_, unit): (f64, String)| unit == "%" || UNITS.contains(&fold(&unit).as_str());
    missed(&fold(cell)).is_some() || number::read(cell, "").is_some_and(is_figure)
}

fn figure(cell: &str, maximum: Points) -> Result<f64, String> {
    let shown = excerpt(cell);
    let unreadable = || t!("'{shown}' is not a number of points. Write a number, 'absent' or 'excused'.", shown);
    let (earned, out_of) = cell.split_once('/').map_or((cell, None), |(earned, out_of)| (earned, Some(out_of)));
    let out_of = out_of.map(|out_of| number::read(out_of.trim(), "").ok_or_else(unreadable)).transpose()?;
    if out_of.is_some_and(|(figure, _)| figure != maximum.to_decimal()) {
        return Err(t!(
            "'{shown}' is not out of {maximum}, which is the column's maximum.",
            shown,
            maximum = language::number(maximum)
        ));
    }
    let (figure, unit) = number::read(earned.trim(), "").ok_or_else(unreadable)?;
    match fold(&unit).trim_end_matches('.') {
        "%" if maximum != HUNDRED => {
            return Err(t!(
                "'{shown}' is a percentage. Write it as points of {maximum}.",
                shown,
                maximum = language::number(maximum)
            ));
        }
        unit if unit != "%" && !UNITS.contains(&unit) => return Err(unreadable()),
        _ => {}
    }
    match number::two_readings(earned.trim()) {
        Some([_, thousands]) if thousands.value.abs() <= maximum.to_decimal() => {
            Err(t!("'{shown}' could have decimals or thousands. Write it without the mark.", shown))
        }
        Some([decimals, _]) => Ok(decimals.value),
        None => Ok(figure),
    }
}

/// `None` says nothing of the student.
pub fn read(row: &Row, column: usize, maximum: Points) -> Result<Option<Read>, String> {
    let cell = unguarded(row.text(column));
    let cell = cell.strip_prefix('\'').unwrap_or(&cell);
    // In a text file, a failed formula is as `#DIV/0!`.
    match if cell.starts_with('#') { Kind::Error } else { row.kind(column) } {
        Kind::Date => {
            return Err(t!("A spreadsheet has made the date '{cell}' of these points.", cell = excerpt(cell)));
        }
        Kind::Error => return Err(t!("The formula of these points has failed, or was never calculated.").to_owned()),
        Kind::Text | Kind::Percent(_) => {}
    }
    let word = fold(cell);
    if NOTHING.contains(&word.as_str()) {
        return Ok(None);
    }
    if let Some(missed) = missed(&word) {
        return Ok(Some(Read { entry: Entry::Missed(missed), is_rounded: false }));
    }
    // The nudge takes a half up that binary digits have left just below, as those of 1.005.
    let hundredths = figure(cell, maximum)? * 100.0;
    let rounded = (hundredths + 1e-7).round();
    if !(0.0..=maximum.0 as f64).contains(&rounded) {
        return Err(t!(
            "The points must be from 0 to {maximum}, and '{cell}' is not.",
            maximum = language::number(maximum),
            cell = excerpt(cell)
        ));
    }
    Ok(Some(Read { entry: Entry::Points(Points(rounded as i64)), is_rounded: (hundredths - rounded).abs() > 1e-6 }))
}
