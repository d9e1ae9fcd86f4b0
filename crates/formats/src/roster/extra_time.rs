//! The column of extra time, in which a spreadsheet turns `1/3` into a date.

use std::ops::Range;

use quizhall_core::exam::ExtraTime;
use quizhall_core::roster::{extra_time_advice, read_extra_time};
use quizhall_core::text::{excerpt, fold, words_in};
use quizhall_core::{number, t};

use super::is_placeholder;
use crate::table::{Kind, Row};

/// How the months that a small fraction can become begin, in English, German, French and Spanish.
const MONTHS: &[&str] =
    &["jan", "ene", "feb", "fev", "mar", "mrz", "apr", "avr", "abr", "may", "mai", "jun", "juin", "月"];
/// The years 2000 to 2099, as a spreadsheet counts days.
const DAY_NUMBERS: Range<u32> = 36_526..73_051;

pub struct ExtraTimeColumn {
    pub column: usize,
    counts_time: bool,
    /// French offices call it a third, and tick those who have it.
    is_a_third: bool,
}

fn names_unit_of_time(title: &str) -> bool {
    let is_unit = |word: &String| {
        matches!(word.as_str(), "min" | "mins" | "h" | "hr" | "hrs")
            || ["minut", "hour", "stunde", "heure", "hora"].iter().any(|unit| word.starts_with(unit))
    };
    words_in(title).iter().any(is_unit) || ["分钟", "分鐘", "小时", "小時"].iter().any(|unit| title.contains(unit))
}

/// As a CSV file has it: `03-Jan`, `01. Mrz`, `1/3/2027`, or the number of its day.
fn is_date(cell: &str) -> bool {
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    let day = cell.split([' ', 'T']).next().unwrap_or(cell);
    let is_in_figures = ['-', '/', '.'].iter().any(|&mark| day.split(mark).filter(|part| is_number(part)).count() == 3);
    let has_month = words_in(cell).iter().any(|word| MONTHS.iter().any(|month| word.starts_with(month)));
    is_in_figures
        || has_month && cell.contains(|next: char| next.is_ascii_digit())
        || cell.parse().is_ok_and(|days| DAY_NUMBERS.contains(&days))
}

impl ExtraTimeColumn {
    pub fn new(column: usize, title: &str) -> Self {
        Self { column, counts_time: names_unit_of_time(title), is_a_third: fold(title).contains("tiers") }
    }

    pub fn read(&self, row: &Row) -> Result<ExtraTime, String> {
        let cell = row.text(self.column);
        let is_bare_time = || number::read(cell, "").is_some_and(|(figure, unit)| figure != 0.0 && unit.is_empty());
        let text = match (row.kind(self.column), fold(cell).as_str()) {
            (Kind::Percent(percent), _) => format!("{percent:.6}%"),
            (_, "no" | "nein" | "non") => "0".to_owned(),
            (_, "oui" | "x") if self.is_a_third => "1/3".to_owned(),
            _ if is_placeholder(cell) => "0".to_owned(),
            _ if is_date(cell) => {
                return Err(t!(
                    "The extra time '{cell}' is a date, which a spreadsheet makes of a fraction such as 1/3. Write it as 33.33%, \
                     or format the column as text and type the fraction again.",
                    cell = excerpt(cell)
                ));
            }
            _ if self.counts_time && is_bare_time() => {
                return Err(t!(
                    "The extra time '{cell}' is in minutes or hours. {advice}",
                    cell = excerpt(cell),
                    advice = extra_time_advice()
                ));
            }
            _ => cell.to_owned(),
        };
        read_extra_time(&text).map_err(|invalid| invalid.message)
    }
}
