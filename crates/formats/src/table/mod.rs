//! CSV, TSV, XLSX and ODS as numbered rows of text, and rows of values as files that are safe to open in a spreadsheet.

mod delimited;
mod formula;
mod number_format;
mod ods;
mod package;
mod workbook;
mod write;

pub use delimited::{has_header, read_text};
pub use formula::{guarded, unguarded};
pub use write::{MAX_CELL_CHARS, Value, write_csv, write_workbook};

use quizhall_core::{language, t};

use crate::fence::unfenced;
use crate::foreign::{self, Wanted};
use crate::{MAX_UNPACKED_BYTES, Unreadable, archive, decode};

/// Excel's own limits.
const MAX_ROWS: usize = 1_048_576;
const MAX_COLUMNS: usize = 16_384;
const MAX_SHEET_NAME_CHARS: usize = 100;
/// Of those that are not blank, in all of a file's sheets.
const MAX_CELLS: usize = 5_000_000;
/// How far down the header is looked for, blank rows aside.
const MAX_ROWS_TO_HEADER: usize = 50;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sheet {
    /// Empty for a text file.
    pub name: String,
    pub is_hidden: bool,
    /// Those that are not blank.
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// From 1, as a spreadsheet shows it.
    pub number: usize,
    /// Those that are not blank, from left to right.
    pub cells: Vec<Cell>,
    /// How many cells it has room for. In a text file, a cell past the header's width betrays a stray separator.
    pub width: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    /// From 0.
    pub column: usize,
    /// Untrimmed. A number is as its format shows it, but with a decimal point and no mark between thousands.
    pub text: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    /// The percentage in full, which its text may have rounded.
    Percent(f64),
    /// Its text is as `2024-12-31`, `23:59` or both.
    Date,
    /// A formula that failed or was never calculated.
    Error,
}

/// Reads a workbook, or text in any encoding. The separator is the one that gives a row for which `is_header` holds.
pub fn read(bytes: &[u8], is_header: impl Fn(&Row) -> bool) -> Result<Vec<Sheet>, Unreadable> {
    if is_workbook(bytes) {
        read_workbook(bytes)
    } else {
        Ok(vec![delimited::read_with(&unfenced(decode::text(bytes)?), delimited::USUAL_SEPARATORS, is_header)?])
    }
}

fn has_part(bytes: &[u8], part: &str) -> bool {
    archive::is_zip(bytes) && archive::names(bytes).iter().any(|name| name.eq_ignore_ascii_case(part))
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    has_part(bytes, package::WORKBOOK) || is_ods(bytes)
}

fn is_ods(bytes: &[u8]) -> bool {
    has_part(bytes, ods::CONTENT) && has_part(bytes, "META-INF/manifest.xml")
}

pub fn has_pictures(workbook: &[u8]) -> bool {
    archive::names(workbook).iter().any(|name| name.starts_with("xl/media/") || name.starts_with("Pictures/"))
}

pub fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, Unreadable> {
    if has_part(bytes, package::WORKBOOK) {
        return workbook::read(bytes);
    }
    foreign::refuse(bytes, Wanted::Questions)?;
    if is_ods(bytes) {
        ods::read(bytes)
    } else {
        Err(Unreadable(t!("The file is not an XLSX or ODS workbook.").to_owned()))
    }
}

impl Sheet {
    /// What `read_header` makes of the first row that it accepts, and the rows below that one. Titles are passed over.
    pub fn below_header<H>(&self, read_header: impl Fn(&Row) -> Option<H>) -> Option<(H, &[Row])> {
        let mut rows = self.rows.iter();
        let header = rows.by_ref().take(MAX_ROWS_TO_HEADER).find_map(read_header)?;
        Some((header, rows.as_slice()))
    }
}

impl Row {
    /// Trimmed, and empty for a blank cell.
    pub fn text(&self, column: usize) -> &str {
        self.cell(column).map_or("", |cell| cell.text.trim())
    }

    pub fn kind(&self, column: usize) -> Kind {
        self.cell(column).map_or(Kind::Text, |cell| cell.kind)
    }

    fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.get(self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?)
    }
}

/// `A` for 0, `AA` for 26.
pub fn column_name(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    before.chars().chain(('A'..='Z').nth(column % 26)).collect()
}

/// What a file has yielded so far. A workbook can show one long text in any number of cells.
#[derive(Default)]
struct Tally {
    rows: usize,
    cells: usize,
    bytes: usize,
}

impl Tally {
    fn add_cell(&mut self, row: &mut Row, cell: Cell) -> Result<(), Unreadable> {
        self.bytes += cell.text.len();
        if !cell.text.trim().is_empty() {
            self.rows += usize::from(row.cells.is_empty());
            self.cells += 1;
            check_limit(cell.column.saturating_add(1), MAX_COLUMNS, |max| {
                t!("The file has more than the limit of {max} columns.", max)
            })?;
            row.cells.push(cell);
        }
        self.check()
    }

    /// Counts them before they are made, since a few bytes can ask for billions.
    fn add_copies(&mut self, row: &Row, copies: usize) -> Result<(), Unreadable> {
        let bytes: usize = row.cells.iter().map(|cell| cell.text.len()).sum();
        for (total, each) in [(&mut self.rows, 1), (&mut self.cells, row.cells.len()), (&mut self.bytes, bytes)] {
            *total = total.saturating_add(each.saturating_mul(copies));
        }
        self.check()
    }

    fn check(&self) -> Result<(), Unreadable> {
        check_limit(self.rows, MAX_ROWS, |max| t!("The file has more than the limit of {max} rows.", max))?;
        check_limit(self.cells, MAX_CELLS, |max| t!("The file has more than the limit of {max} cells.", max))?;
        check_limit(self.bytes.div_ceil(1 << 20), MAX_UNPACKED_BYTES >> 20, |max| {
            t!("The file has more than the limit of {max} MiB of text.", max)
        })
    }
}

fn check_limit(count: usize, limit: usize, refusal: fn(String) -> String) -> Result<(), Unreadable> {
    if count > limit { Err(Unreadable(refusal(language::number(limit)))) } else { Ok(()) }
}
