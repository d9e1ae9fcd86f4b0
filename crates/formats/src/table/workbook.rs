//! The cells of an XLSX workbook. Only those with content are kept, wherever on the grid they lie.

use std::collections::HashMap;

use quizhall_core::t;

use super::number_format::NumberFormat;
use super::package::{Package, WORKBOOK, damaged};
use super::{Cell, Kind, MAX_CELLS, MAX_COLUMNS, MAX_SHEET_NAME_CHARS, Row, Sheet, Tally, check_limit};
use crate::Unreadable;
use crate::xml::{Element, Reader};

const MAX_NUMBER_FORMATS: usize = 65_536;

/// What a workbook's sheets have in common.
#[derive(Default)]
struct Shared {
    strings: Vec<String>,
    formats: HashMap<u32, NumberFormat>,
    /// The id of each style's number format.
    styles: Vec<u32>,
    counts_from_1904: bool,
    tally: Tally,
}

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Unreadable> {
    let mut package = Package::open(bytes)?;
    let (links, mut shared, mut sheets) = (package.links()?, Shared::default(), Vec::new());
    shared.read_strings(&package.take_optional(links.strings.as_ref())?)?;
    shared.read_styles(&package.take_optional(links.styles.as_ref())?)?;
    let workbook = package.take(WORKBOOK)?;
    let mut reader = Reader::new(&workbook);
    while let Some(element) = reader.next_named(&["workbookPr", "sheet"])? {
        if element.is("workbookPr") {
            shared.counts_from_1904 |= matches!(element.attribute("date1904"), Some("1" | "true"));
        } else if let Some(id) = element.attribute("id").filter(|id| !id.is_empty()) {
            let part =
                links.by_id.get(id).ok_or_else(|| damaged(t!("The workbook is damaged: a sheet is missing.")))?;
            sheets.push(Sheet {
                name: element.attribute("name").unwrap_or_default().chars().take(MAX_SHEET_NAME_CHARS).collect(),
                is_hidden: element.attribute("state").is_some_and(|state| state != "visible"),
                rows: shared.read_rows(&package.take(part)?)?,
            });
        }
    }
    Ok(sheets)
}

impl Shared {
    fn read_strings(&mut self, part: &str) -> Result<(), Unreadable> {
        let mut reader = Reader::new(part);
        while let Some(start) = reader.next_named(&["si"])? {
            self.strings.push(rich_text(&reader.finish(start)?));
            check_limit(self.strings.len(), MAX_CELLS, |max| {
                t!("The file has more than the limit of {max} cells.", max)
            })?;
        }
        Ok(())
    }

    fn read_styles(&mut self, part: &str) -> Result<(), Unreadable> {
        self.formats = NumberFormat::built_in().collect();
        let format_id = |element: &Element| number_in(element, "numFmtId").unwrap_or_default();
        let mut reader = Reader::new(part);
        while let Some(start) = reader.next_named(&["numFmts", "cellXfs"])? {
            let list = reader.finish(start)?;
            self.styles.extend(list.children("xf").map(format_id));
            for format in list.children("numFmt") {
                self.formats.insert(format_id(format), NumberFormat::of(format.attribute("formatCode").unwrap_or("")));
            }
            check_limit(self.formats.len(), MAX_NUMBER_FORMATS, |max| {
                t!("The file has more than the limit of {max} number formats.", max)
            })?;
        }
        Ok(())
    }

    /// A row or a cell that does not say where it is follows the one before.
    fn read_rows(&mut self, part: &str) -> Result<Vec<Row>, Unreadable> {
        let (mut reader, mut rows, mut number) = (Reader::new(part), Vec::new(), 0_usize);
        while let Some(start) = reader.next_named(&["row"])? {
            number = number_in(&start, "r").unwrap_or(number.saturating_add(1));
            let (mut row, mut next_column) = (Row { number, cells: Vec::new(), width: MAX_COLUMNS }, 0);
            for cell in reader.finish(start)?.children("c") {
                let column = cell.attribute("r").and_then(column_of).unwrap_or(next_column);
                let (text, kind) = self.content(cell)?;
                self.tally.add_cell(&mut row, Cell { column, text, kind })?;
                next_column = column + 1;
            }
            if !row.cells.is_empty() {
                row.cells.sort_by_key(|cell| cell.column);
                rows.push(row);
            }
        }
        Ok(rows)
    }

    fn content(&self, cell: &Element) -> Result<(String, Kind), Unreadable> {
        let value = cell.child("v").map(Element::text).unwrap_or_default();
        let text = match (cell.attribute("t").unwrap_or("n"), value.trim()) {
            ("inlineStr", _) => cell.child("is").map(rich_text).unwrap_or(value),
            ("str", _) => unescaped(&value),
            (_, "") => {
                let formula = cell.child("f").map(|formula| format!("={}", formula.text()));
                return Ok((formula.unwrap_or_default(), Kind::Error));
            }
            ("s", index) => {
                let text = index.parse().ok().and_then(|index: usize| self.strings.get(index));
                text.ok_or_else(|| damaged(t!("The workbook is damaged: a cell's text is missing.")))?.clone()
            }
            ("b", "0" | "false") => "FALSE".to_owned(),
            ("b", _) => "TRUE".to_owned(),
            ("e", _) => return Ok((value, Kind::Error)),
            ("d", date) => return Ok((date.trim_end_matches("T00:00:00").replace('T', " "), Kind::Date)),
            (_, number) => {
                let Ok(number) = number.parse() else { return Ok((value, Kind::Text)) };
                let style = self.styles.get(number_in(cell, "s").unwrap_or(0_usize));
                let format = style.and_then(|id| self.formats.get(id)).unwrap_or(&NumberFormat::General);
                return Ok(format.show(number, self.counts_from_1904));
            }
        };
        Ok((text, Kind::Text))
    }
}

fn number_in<N: std::str::FromStr>(element: &Element, attribute: &str) -> Option<N> {
    element.attribute(attribute)?.parse().ok()
}

/// 27 for `AB12`.
fn column_of(address: &str) -> Option<usize> {
    let letters = address.bytes().take_while(u8::is_ascii_alphabetic).take(4);
    letters.fold(0, |column, letter| column * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1).checked_sub(1)
}

/// The runs of a text, without the phonetic guides beside them.
fn rich_text(string: &Element) -> String {
    let runs = string.children("r").flat_map(|run| run.children("t"));
    string.children("t").chain(runs).map(|text| unescaped(&text.text())).collect()
}

/// Resolves `_x000D_`, a workbook's way to write what XML cannot.
fn unescaped(text: &str) -> String {
    let (mut resolved, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("_x") {
        let escape = after.split_at_checked(4).and_then(|(digits, after)| {
            let code = digits.chars().try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?))?;
            Some((char::from_u32(code)?, after.strip_prefix('_')?))
        });
        resolved.push_str(before);
        match escape {
            Some((character, _)) => resolved.push(character),
            None => resolved.push_str("_x"),
        }
        rest = escape.map_or(after, |(_, after)| after);
    }
    resolved + rest
}
