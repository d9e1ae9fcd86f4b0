//! A student number is text, which spreadsheets keep trying to make a number of.

use quizhall_core::roster::checked_student_number;
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::is_placeholder;
use crate::table::{Kind, Row};

/// As `1.23457E+11`, whose last digits are gone.
fn is_rounded(cell: &str) -> bool {
    let has_exponent = cell.contains(['e', 'E']) && cell.contains(['.', ',', '+']);
    has_exponent && cell.replace(',', ".").parse::<f64>().is_ok()
}

pub fn read(row: &Row, column: usize) -> Result<Option<String>, String> {
    let cell = row.text(column);
    if is_rounded(cell) || row.kind(column) == Kind::Date {
        return Err(t!(
            "A spreadsheet has changed the student number into '{cell}'. \
             Format its column as text, and enter the numbers again.",
            cell = excerpt(cell)
        ));
    }
    // `="007"` and `'007` are how programs keep Excel from dropping the zeros.
    let quoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let number = quoted.or_else(|| cell.strip_prefix('\'')).unwrap_or(cell);
    // A program that has read the column as numbers writes `123.0`.
    let whole = number.strip_suffix(".0").filter(|whole| whole.bytes().all(|digit| digit.is_ascii_digit()));
    let number = whole.unwrap_or(number);
    if is_placeholder(number) { Ok(None) } else { checked_student_number(number).map_err(|invalid| invalid.message) }
}
