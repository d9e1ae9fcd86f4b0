//! Text with separators. A quote that does not enclose a whole cell is text, so a stray one swallows no rows.

use super::{Cell, Kind, MAX_ROWS_TO_HEADER, Row, Sheet, Tally};
use crate::Unreadable;

pub const USUAL_SEPARATORS: &str = ",;\t|";
/// Some quiz programs write their banks with `#`.
const BANK_SEPARATORS: &str = ",;\t|#";

/// Reads CSV or TSV, with the separator that gives a row for which `is_header` holds, or else the comma.
pub fn read_text(text: &str, is_header: impl Fn(&Row) -> bool) -> Result<Sheet, Unreadable> {
    read_with(text, BANK_SEPARATORS, is_header)
}

pub fn read_with(text: &str, separators: &str, is_header: impl Fn(&Row) -> bool) -> Result<Sheet, Unreadable> {
    let (text, declared) = without_declaration(text);
    let separator = separator_of(text, declared, separators, is_header).or(declared).unwrap_or(',');
    Ok(Sheet { rows: Rows::new(text, separator).collect::<Result<_, _>>()?, ..Sheet::default() })
}

pub fn has_header(text: &str, is_header: impl Fn(&Row) -> bool) -> bool {
    let (text, declared) = without_declaration(text);
    separator_of(text, declared, BANK_SEPARATORS, is_header).is_some()
}

/// Takes off Excel's `sep=;` line, which Excel does not count as a row.
fn without_declaration(text: &str) -> (&str, Option<char>) {
    let (first, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    let mut declaration = first.trim_matches('"').chars();
    let is_declared = declaration.by_ref().take(4).collect::<String>().eq_ignore_ascii_case("sep=");
    match declaration.next() {
        Some(separator) if is_declared => (after_line_end(rest), Some(separator)),
        _ => (text, None),
    }
}

fn separator_of(
    text: &str,
    declared: Option<char>,
    separators: &str,
    is_header: impl Fn(&Row) -> bool,
) -> Option<char> {
    declared.into_iter().chain(separators.chars()).find(|&separator| {
        // Bars all round a row make a Markdown table.
        let is_framed = |row: &Row| separator == '|' && row.text(0).is_empty();
        let mut rows = Rows::new(text, separator).take(MAX_ROWS_TO_HEADER).map_while(Result::ok);
        rows.any(|row| !is_framed(&row) && is_header(&row))
    })
}

fn after_line_end(text: &str) -> &str {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix(['\r', '\n'])).unwrap_or(text)
}

struct Rows<'a> {
    rest: &'a str,
    separator: char,
    number: usize,
    tally: Tally,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, number: 0, tally: Tally::default() }
    }

    fn row(&mut self) -> Result<Row, Unreadable> {
        self.number += 1;
        let mut row = Row { number: self.number, ..Row::default() };
        loop {
            let cell = Cell { column: row.width, text: self.cell(), kind: Kind::Text };
            self.tally.add_cell(&mut row, cell)?;
            row.width += 1;
            let Some(rest) = self.rest.strip_prefix(self.separator) else { break };
            self.rest = rest;
        }
        self.rest = after_line_end(self.rest);
        Ok(row)
    }

    fn cell(&mut self) -> String {
        let ends = [self.separator, '\r', '\n'];
        if let Some((inside, rest)) = quoted(self.rest).filter(|(_, rest)| rest.is_empty() || rest.starts_with(ends)) {
            self.rest = rest;
            return inside.replace("\"\"", "\"");
        }
        let (text, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        text.to_owned()
    }
}

/// What stands between an opening quote and the first one that is not doubled, and what follows.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut rest = inside;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => return Some((inside.get(..inside.len() - rest.len() - 1)?, rest.trim_start_matches(' '))),
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Unreadable>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                Ok(row) if row.cells.is_empty() => {}
                read => return Some(read),
            }
        }
        None
    }
}
