//! The `Criteria` column: a line for each, with its points in brackets. A line without points has levels under it,
//! each after a dash or a bullet.

use quizhall_core::points::Points;
use quizhall_core::question::criteria::{self, Criterion, Level};
use quizhall_core::t;
use quizhall_core::text::excerpt;

/// One more than the most that can be valid.
const MOST_LINES: usize = criteria::MAX_CRITERIA * (criteria::MAX_LEVELS + 1) + 1;

/// As `+2`, `−0,5` or `2 points`.
fn points_in(text: &str) -> Option<Points> {
    let number = text.trim_end_matches(char::is_alphabetic).trim().replace(',', ".").replace(['−', '–'], "-");
    let unit = text.trim_start_matches(|sign: char| !sign.is_alphabetic()).to_lowercase();
    let is_points = ["", "p", "pt", "pts", "point", "points", "mark", "marks"].contains(&unit.trim());
    // With three decimals, it may as well be thousands.
    let has_one_reading = number.split_once('.').is_none_or(|(_, decimals)| decimals.len() <= 2);
    let number: f64 = number.parse().ok().filter(|_| is_points && has_one_reading)?;
    serde_json::from_value(number.into()).ok()
}

fn scored(line: &str) -> Option<Level> {
    let (text, points) = line.strip_suffix(')')?.rsplit_once('(')?;
    Some(Level { text: text.trim_end().to_owned(), points: points_in(points.trim())? })
}

/// The error is a sentence for the author.
pub fn read(cell: &str) -> Result<Vec<Criterion>, String> {
    let mut all: Vec<Criterion> = Vec::new();
    for line in cell.lines().map(str::trim).filter(|line| !line.is_empty()).take(MOST_LINES) {
        let after_dash = ["- ", "– ", "• "].iter().find_map(|dash| line.strip_prefix(dash)).map(str::trim_start);
        let text = after_dash.unwrap_or(line);
        match (scored(text), all.last_mut()) {
            (Some(level), Some(above)) if after_dash.is_some() && above.points.is_none() => above.levels.push(level),
            (Some(Level { text, points }), _) => all.push(Criterion { text, points: Some(points), levels: Vec::new() }),
            (None, _) => {
                all.push(Criterion { text: text.strip_suffix(':').unwrap_or(text).to_owned(), ..Criterion::default() });
            }
        }
    }
    if let Some(bare) = all.iter().find(|criterion| criterion.points.is_none() && criterion.levels.is_empty()) {
        return Err(t!("'{text}' needs its points after it, as (+2) or (-0.5).", text = excerpt(&bare.text)));
    }
    criteria::validate(&all).map(|()| all).map_err(|invalid| invalid.message)
}

pub fn lines(criteria: &[Criterion], bullet: char) -> String {
    let of_one = |criterion: &Criterion| match criterion.points {
        Some(_) => vec![criterion.in_words()],
        None => {
            let levels = criterion.levels.iter().map(|level| format!("{bullet} {}", level.in_words()));
            [format!("{}:", criterion.text)].into_iter().chain(levels).collect()
        }
    };
    criteria.iter().flat_map(of_one).collect::<Vec<_>>().join("\n")
}

/// None if they would not be read back as they are, as when a text has several lines.
pub fn cell(criteria: &[Criterion]) -> Option<String> {
    // A CSV file would get an apostrophe before each dash, which could start a formula.
    Some(lines(criteria, '•')).filter(|cell| read(cell).is_ok_and(|read| read == criteria))
}
