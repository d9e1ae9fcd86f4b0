//! A sheet without a header, in which every row is a question, its choices and then its key.

use crate::rows::header::{Header, cells};
use crate::table::{Row, Sheet};

/// Fewer rows show no pattern.
const FEWEST_ROWS: usize = 3;
const SAMPLE_ROWS: usize = 200;
const MOST_COLUMNS: usize = 12;

/// The column of the question, which may follow a number.
fn prompt_column(row: &Row) -> usize {
    usize::from(row.text(0).parse::<u32>().is_ok())
}

/// Whether a cell is the letter, the number or the text of one of the choices to its left.
fn may_be_key(row: &Row, column: usize) -> bool {
    let (first, key) = (prompt_column(row) + 1, row.text(column));
    let count = column.saturating_sub(first);
    let is_letter = |letter: char| ('a'..='z').take(count).any(|own| own.eq_ignore_ascii_case(&letter));
    count > 1
        && (key.parse().is_ok_and(is_letter)
            || key.parse().is_ok_and(|number: usize| number <= count)
            || !key.is_empty()
                && (first..column).filter(|&choice| row.text(choice) == key).count() == 1
                && row.text(first) != row.text(first + 1))
}

pub fn fits(row: &Row) -> bool {
    row.text(prompt_column(row)).contains(char::is_alphabetic)
        && (0..MOST_COLUMNS).any(|column| may_be_key(row, column))
}

/// The header, the rows, and whether the keys are numbers, which could as well be points or levels.
pub fn header(sheet: &Sheet) -> Option<(Header, &[Row], bool)> {
    let rows = &sheet.rows[sheet.rows.iter().position(|row| row.cells.len() > 1)?..];
    let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
    let is_usual = |has: &dyn Fn(&Row) -> bool| {
        sample.iter().filter(|row| has(row)).count() * 10 >= sample.len().max(FEWEST_ROWS) * 9
    };
    let first = usize::from(is_usual(&|row| prompt_column(row) == 1));
    let is_numeric = |column: usize| is_usual(&|row| row.text(column).parse::<usize>().is_ok());
    let mut columns =
        (0..MOST_COLUMNS).filter(|&column| is_usual(&|row| may_be_key(row, column) && prompt_column(row) == first));
    let key = columns.clone().find(|&column| !is_numeric(column)).or_else(|| columns.next_back());
    // A number, a question and its answer are a card.
    let key =
        key.or((first == 1 && is_usual(&|row| row.cells.len() == 3 && row.text(1).ends_with('?'))).then_some(2))?;
    let name = |column: usize| match column.checked_sub(first) {
        None => "No".to_owned(),
        Some(0) => "Question".to_owned(),
        Some(_) if column == key => "Correct answer".to_owned(),
        Some(choice) => format!("Option {choice}"),
    };
    let width = sample.iter().map(|row| row.width).max()?;
    Some((
        Header::read(&Row { number: 0, cells: cells((0..=key).map(name)), width })?,
        rows,
        key > first + 1 && is_numeric(key),
    ))
}
