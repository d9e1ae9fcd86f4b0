//! Tables: those that only lay text out, and those that hold data.

use std::sync::LazyLock;

use regex::Regex;

use super::body::Body;
use super::line::Line;
use super::look::shading;
use super::number;
use super::runs::shown_inside;
use crate::xml::Element;

/// Word's own limit.
const MAX_COLUMNS: u32 = 63;

static BARE_LABEL: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^\s*[(（]?(\p{L}|[0-9]{1,4})[.)）．、:]\s*$").ok());

struct Cell {
    lines: Vec<Line>,
    span: u32,
}

impl Body<'_> {
    pub fn table(&mut self, table: &Element) -> Vec<Line> {
        let is_kept = |row: &&Element| row.child("trPr").is_none_or(|properties| properties.child("del").is_none());
        let rows: Vec<Vec<Cell>> = (parts(table, "tr").into_iter().filter(is_kept))
            .map(|row| parts(row, "tc").into_iter().map(|cell| self.cell(cell)).collect())
            .collect();
        if rows.len() < 2 || rows.iter().all(|row| row.len() < 2) || rows.iter().any(|row| self.has_label(row)) {
            rows.into_iter().flat_map(laid_out).collect()
        } else {
            vec![on_one_line(rows)]
        }
    }

    fn cell(&mut self, cell: &Element) -> Cell {
        let properties = cell.child("tcPr");
        let span = properties.and_then(|properties| number(properties, "gridSpan")).unwrap_or(1);
        Cell { lines: self.block(cell, properties.and_then(shading) == Some(true)), span: span.clamp(1, MAX_COLUMNS) }
    }

    fn has_label(&self, row: &[Cell]) -> bool {
        let is_label = |text: String| (self.is_label)(text.trim());
        let is_split_label = |[label, text]: &[Cell; 2]| {
            label.is_bare_label() && is_label(format!("{} {}", label.first_text().trim(), text.first_text()))
        };
        row.iter().map(Cell::first_text).any(is_label) || row.array_windows().any(is_split_label)
    }
}

impl Cell {
    fn first_text(&self) -> String {
        self.lines.first().map(Line::plain).unwrap_or_default()
    }

    fn is_bare_label(&self) -> bool {
        BARE_LABEL.as_ref().is_some_and(|label| label.is_match(&self.first_text()))
            && self.lines.iter().skip(1).all(|line| line.plain().trim().is_empty())
    }
}

/// Rows and cells may be wrapped in content controls.
fn parts<'e>(parent: &'e Element, name: &str) -> Vec<&'e Element> {
    shown_inside(parent).flat_map(|child| if child.is(name) { vec![child] } else { parts(child, name) }).collect()
}

fn laid_out(row: Vec<Cell>) -> Vec<Line> {
    let (mut lines, mut cells) = (Vec::new(), row.into_iter());
    while let Some(mut cell) = cells.next() {
        if cell.is_bare_label()
            && let Some(next) = cells.next()
        {
            let mut rest = next.lines.into_iter();
            cell.lines.truncate(1);
            if let Some(label) = cell.lines.first_mut() {
                label.push_text(if label.plain().ends_with(' ') { "" } else { " " }, Vec::new());
                label.append(rest.next().unwrap_or_default());
            }
            cell.lines.extend(rest);
        }
        lines.extend(cell.lines);
    }
    lines
}

fn on_one_line(rows: Vec<Vec<Cell>>) -> Line {
    let (mut table, mut html) = (Line::default(), "<table>".to_owned());
    for row in rows {
        html += "<tr>";
        for Cell { lines, span } in row {
            html += &format!("<td>{}</td>", lines.iter().map(Line::html).collect::<Vec<_>>().join("<br>"));
            // The cells after a wide one stay under their headings.
            html += &"<td></td>".repeat(span as usize - 1);
            table.losses.extend(lines.into_iter().flat_map(|line| line.losses));
        }
        html += "</tr>";
    }
    table.push_html(html + "</table>", Vec::new());
    table
}
