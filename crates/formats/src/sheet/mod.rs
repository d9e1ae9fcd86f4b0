//! Questions in a spreadsheet, one to a row: the templates of Kahoot, Blooket and Quizizz, our own export, and any
//! sheet with recognisable headers.

mod entry;
mod guess;
mod markdown;
mod write;

use std::collections::BTreeSet;

use quizhall_core::t;
use quizhall_core::text::excerpt;
pub use write::{write_csv, write_workbook};

use crate::rows::{self, header::Header, names::Role};
pub use crate::table::is_workbook;
use crate::table::{self, Row, Sheet};
use crate::{Bank, Format, Keys, Refusal, Remedy, Unreadable};

/// A sheet is named only where there are several.
fn place(number: usize, sheet: Option<&str>) -> String {
    sheet.map_or_else(|| crate::lines::row(number), |sheet| t!("row {number} of sheet '{sheet}'", number, sheet))
}

fn is_header(row: &Row) -> bool {
    Header::read(row).or_else(|| Header::implied_by(row)).is_some()
}

/// The header, and the rows that it is about.
fn split(sheet: &Sheet) -> Option<(Header, &[Row])> {
    sheet.below_header(Header::read).or_else(|| {
        let (header, below) = sheet.below_header(Header::implied_by)?;
        let start = sheet.rows.len() - below.len() - 1;
        // Any numbered row above is a question with a fault, and must be named.
        let first = sheet.rows.iter().position(|row| row.text(0).parse::<u32>().is_ok()).unwrap_or(start);
        Some((header, sheet.rows.get(first..)?))
    })
}

pub fn recognises(sample: &str) -> bool {
    table::has_header(sample, is_header)
}

/// Rows that are nothing but questions with no header, or a table in Markdown.
pub fn recognises_bare(sample: &str) -> bool {
    matches!(markdown::read(sample), Ok(Some(_)))
        || table::read_text(sample, guess::fits).is_ok_and(|sheet| guess::header(&sheet).is_some())
}

pub fn read_text(text: &str, keys: Option<Keys>) -> Result<Bank, Refusal> {
    if let Some(table) = markdown::read(text)? {
        return read(&[table], Format::Csv, keys);
    }
    let is_first = if table::has_header(text, is_header) { is_header } else { guess::fits };
    read(&[table::read_text(text, is_first)?], Format::Csv, keys)
}

pub fn read_workbook(bytes: &[u8], keys: Option<Keys>) -> Result<Bank, Refusal> {
    let mut bank = read(&table::read_workbook(bytes)?, Format::Xlsx, keys)?;
    if table::has_pictures(bytes) {
        bank.warn(t!("workbook").to_owned(), t!("The pictures in the workbook were left out."));
    }
    Ok(bank)
}

fn read(sheets: &[Sheet], format: Format, keys: Option<Keys>) -> Result<Bank, Refusal> {
    let sheets: Vec<&Sheet> = sheets.iter().filter(|sheet| !sheet.rows.is_empty()).collect();
    let (mut bank, mut tables) = (Bank::new(format), Vec::new());
    for sheet in &sheets {
        let name = t!("sheet '{name}'", name = excerpt(&sheet.name));
        let guessed = || guess::header(sheet).filter(|_| sheets.len() == 1);
        let split = match split(sheet).map(|(header, rows)| (header, rows, false)).or_else(guessed) {
            Some((.., true)) if keys.is_none() => {
                let reason =
                    t!("The sheet has no header, so nothing says that its numbers are keys, or how they count.");
                return Err(Refusal { reason: reason.to_owned(), remedy: Some(Remedy::SayKeys) });
            }
            found => found.map(|(header, rows, _)| (header, rows)),
        };
        match split {
            None if sheet.is_hidden => {}
            None => {
                let reason =
                    t!("The sheet was left out: it lacks a header row such as: Question, Option A, Option B, \
                     Correct answer.");
                bank.warn(name, reason);
            }
            Some(_) if sheet.is_hidden => bank.warn(name, t!("The sheet is hidden, and was left out.")),
            Some((header, rows)) => {
                let within = (sheets.len() > 1).then(|| excerpt(&sheet.name));
                tables.push((header, rows, within));
            }
        }
    }
    if tables.is_empty() {
        let advice =
            t!("No columns of questions were found. The sheet needs a header row such as: Question, Option A, \
             Option B, Correct answer.");
        let no_columns = Unreadable(advice.to_owned());
        return Err(if sheets.is_empty() { Unreadable::no_questions() } else { no_columns }.into());
    }
    let entries = tables.iter().flat_map(|(header, rows, within)| {
        rows.iter().filter_map(move |row| entry::of(header, row, place(row.number, within.as_deref()), format))
    });
    rows::read(entries, keys, &mut bank)?;
    tables.retain(|_| !bank.items.is_empty() || !bank.rejected.is_empty());
    for (header, rows, within) in &tables {
        warn_of_unread_columns(header, rows, |number| place(number, within.as_deref()), &mut bank);
    }
    Ok(bank)
}

/// Once for each column, at its first cell.
fn warn_of_unread_columns(header: &Header, rows: &[Row], at: impl Fn(usize) -> String, bank: &mut Bank) {
    let mut warned = BTreeSet::new();
    for row in rows.iter().filter(|row| !header.is_explained_by(row)) {
        for cell in row.cells.iter().filter(|cell| cell.column < header.width) {
            match header.role(cell) {
                Role::Time if warned.insert(cell.column) => {
                    bank.warn(at(row.number), t!("The time limits were left out."))
                }
                Role::Unknown if warned.insert(cell.column) => {
                    bank.warn(
                        at(row.number),
                        t!("The column {column} was left out.", column = header.name(cell.column)),
                    );
                }
                _ => {}
            }
        }
    }
}
