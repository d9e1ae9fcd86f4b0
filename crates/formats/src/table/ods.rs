//! The cells of an OpenDocument spreadsheet, in which one element can stand for any number of rows or cells.

use std::collections::HashSet;

use quizhall_core::{number, t};

use super::package::damaged;
use super::{Cell, Kind, MAX_COLUMNS, MAX_SHEET_NAME_CHARS, Row, Sheet, Tally, check_limit};
use crate::Unreadable;
use crate::archive::Archive;
use crate::xml::{Element, Node, Reader};

pub const CONTENT: &str = "content.xml";
const MAX_SHEETS: usize = 10_000;
/// In a row. A file gives them as a count.
const MAX_SPACES: usize = 100;
/// What languages put before decimals and between thousands.
const MARKS: [char; 7] = ['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}'];

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Unreadable> {
    let mut archive = Archive::open(bytes)?;
    let content = archive.entries().find(|(_, name)| name.eq_ignore_ascii_case(CONTENT));
    let (index, _) = content.ok_or_else(|| damaged(t!("The workbook is damaged: its content is missing.")))?;
    let content = String::from_utf8(archive.read(index)?)
        .map_err(|_| damaged(t!("The workbook is damaged: it is not in UTF-8.")))?;
    let (mut reader, mut tally) = (Reader::new(&content), Tally::default());
    let (mut sheets, mut hiding_styles, mut rows_above) = (Vec::<Sheet>::new(), HashSet::new(), 0_usize);
    while let Some(start) = reader.next_named(&["style", "table", "table-row"])? {
        if start.is("style") {
            let style = reader.finish(start)?;
            if style.child("table-properties").and_then(|table| table.attribute("display")) == Some("false") {
                hiding_styles.extend(style.attribute("name").map(str::to_owned));
            }
        } else if start.is("table") {
            rows_above = 0;
            sheets.push(Sheet {
                name: start.attribute("name").unwrap_or_default().chars().take(MAX_SHEET_NAME_CHARS).collect(),
                is_hidden: start.attribute("style-name").is_some_and(|style| hiding_styles.contains(style)),
                rows: Vec::new(),
            });
        } else if let Some(sheet) = sheets.last_mut() {
            let times = count_in(&start, "number-rows-repeated");
            let row = read_row(&reader.finish(start)?, &mut tally)?;
            if !row.cells.is_empty() {
                tally.add_copies(&row, times - 1)?;
                let numbers = (1..=times).map(|below| rows_above.saturating_add(below));
                sheet.rows.extend(numbers.map(|number| Row { number, ..row.clone() }));
            }
            rows_above = rows_above.saturating_add(times);
        }
        check_limit(sheets.len().max(hiding_styles.len()), MAX_SHEETS, |max| {
            t!("The file has more than the limit of {max} sheets.", max)
        })?;
    }
    Ok(sheets)
}

fn count_in(element: &Element, attribute: &str) -> usize {
    element.attribute(attribute).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

fn read_row(element: &Element, tally: &mut Tally) -> Result<Row, Unreadable> {
    let (mut row, mut first) = (Row { width: MAX_COLUMNS, ..Row::default() }, 0_usize);
    for cell in element.elements() {
        let end = first.saturating_add(count_in(cell, "number-columns-repeated"));
        let (text, kind) = content(cell);
        // A cell that a merged one covers may still hold a text, which nobody sees.
        if cell.is("table-cell") && !text.trim().is_empty() {
            (first..end).try_for_each(|column| tally.add_cell(&mut row, Cell { column, text: text.clone(), kind }))?;
        }
        first = end;
    }
    Ok(row)
}

fn content(cell: &Element) -> (String, Kind) {
    let shown = cell.children("p").map(paragraph).collect::<Vec<_>>().join("\n");
    // LibreOffice tells of an error in a second attribute of this name.
    let is = |kind: &str| cell.attributes.iter().any(|(name, value)| name == "value-type" && value == kind);
    let given = |attribute: &str| cell.attribute(attribute).unwrap_or_default();
    if is("error") {
        (shown, Kind::Error)
    } else if is("date") {
        (given("date-value").trim_end_matches("T00:00:00").replace('T', " "), Kind::Date)
    } else if is("time") {
        (shown, Kind::Date)
    } else if is("boolean") {
        (given("boolean-value").to_uppercase(), Kind::Text)
    } else if let Some(value) = given("value").parse::<f64>().ok().filter(|_| !is("string")) {
        let (figure, kind) =
            if is("percentage") { (value * 100.0, Kind::Percent(value * 100.0)) } else { (value, Kind::Text) };
        (with_decimal_point(&shown, figure).unwrap_or_else(|| number::show(value)), kind)
    } else if shown.is_empty() {
        (given("string-value").to_owned(), Kind::Text)
    } else {
        (shown, Kind::Text)
    }
}

fn paragraph(element: &Element) -> String {
    let text = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Element(element) => match element.name.as_str() {
            "s" => " ".repeat(count_in(element, "c").min(MAX_SPACES)),
            "tab" => "\t".to_owned(),
            "line-break" => "\n".to_owned(),
            "annotation" | "ruby-text" => String::new(),
            _ => paragraph(element),
        },
    };
    element.nodes.iter().map(text).collect()
}

/// A number is shown in its author's language. Its value tells whether the last mark in `1.234` starts the decimals.
fn with_decimal_point(shown: &str, value: f64) -> Option<String> {
    let is_digit = |character: char| character.is_ascii_digit();
    let (before, rest) = shown.split_at(shown.find(is_digit)?);
    let (figure, after) = rest.split_at(rest.rfind(is_digit)? + 1);
    let is_in_blocks = figure.contains('-') && figure.chars().all(|character| is_digit(character) || character == '-');
    if figure.contains('/') || is_in_blocks {
        return Some(shown.to_owned());
    }
    if !figure.chars().all(|character| is_digit(character) || MARKS.contains(&character)) {
        return None;
    }
    let with_decimals =
        figure.rsplit_once(['.', ',']).map(|(whole, decimals)| format!("{}.{decimals}", whole.replace(MARKS, "")));
    let distance = |figure: &String| figure.parse().map_or(f64::INFINITY, |read: f64| (read - value.abs()).abs());
    let readings = with_decimals.into_iter().chain([figure.replace(MARKS, "")]);
    let figure = readings.min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
    Some(format!("{before}{figure}{after}"))
}
