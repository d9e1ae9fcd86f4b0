//! Markdown has no table within a table, so the cells of an inner one become cells of the outer.

use quizhall_core::t;

use super::blocks::{Walk, on_one_line};
use super::inline::Style;
use crate::xml::Element;

pub type Rows = Vec<Vec<String>>;

/// Lining up inner tables takes empty cells, whose number grows faster than the HTML does.
const MAX_LINED_UP_CELLS: usize = 2000;

fn width_of(rows: &Rows) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or_default()
}

fn row_of(text: &str) -> Option<Vec<String>> {
    let text = on_one_line(text).replace("\\|", "|").replace('|', "\\|");
    (!text.is_empty()).then(|| vec![text])
}

impl Walk<'_, '_> {
    pub fn table(&mut self, table: &Element, style: Style) -> String {
        let mut rows = self.rows(table, style);
        let width = width_of(&rows);
        let Some(header) = rows.first_mut().filter(|_| width > 0) else { return self.inside(table, style) };
        header.resize(width, String::new());
        rows.insert(1, vec!["---".to_owned(); width]);
        let caption = table.child("caption").map(|caption| self.inside(caption, style) + "\n");
        let lines = rows.iter().map(|cells| format!("| {} |", cells.join(" | ")));
        caption.into_iter().chain(lines).collect::<Vec<_>>().join("\n").trim_start().to_owned()
    }

    pub fn inner_table(&mut self, table: &Element, style: Style) {
        if table.descendants("tr").is_empty() {
            return self.content(table, style);
        }
        let before = self.take_text();
        let caption = table.child("caption").map(|caption| self.inside(caption, style)).unwrap_or_default();
        let rows = self.rows(table, style);
        self.cell.get_or_insert_default().extend(row_of(&before).into_iter().chain(row_of(&caption)).chain(rows));
    }

    fn cell(&mut self, cell: &Element, style: Style) -> Rows {
        if ["colspan", "rowspan"].iter().any(|span| cell.attribute(span).is_some_and(|count| count != "1")) {
            self.texts.warn(t!("A table's merged cells were split, so check its columns."));
        }
        let outer = self.cell.replace(Vec::new());
        let rest = self.inside(cell, style);
        let mut rows = std::mem::replace(&mut self.cell, outer).unwrap_or_default();
        rows.extend(row_of(&rest));
        rows
    }

    fn rows(&mut self, table: &Element, style: Style) -> Rows {
        let cells = |row: &Element| row.elements().map(|cell| self.cell(cell, style)).collect();
        let grid: Vec<Vec<Rows>> = table.descendants("tr").into_iter().map(cells).collect();
        let mut widths = vec![1; grid.iter().map(Vec::len).max().unwrap_or_default()];
        for row in &grid {
            widths.iter_mut().zip(row).for_each(|(width, cell)| *width = width_of(cell).max(*width));
        }
        let height = |row: &Vec<Rows>| row.iter().map(Vec::len).max().unwrap_or_default().max(1);
        let size = (grid.iter().map(height).sum::<usize>(), widths.iter().sum::<usize>());
        let has_inner = size != (grid.len(), widths.len());
        if !has_inner || size.0.saturating_mul(size.1) > MAX_LINED_UP_CELLS {
            if has_inner {
                self.texts.warn(t!("A large table within a table became one cell, so check it."));
            }
            let on_a_line = |cell: &Rows| cell.iter().map(|row| row.join(", ")).collect::<Vec<_>>().join("; ");
            return grid.iter().map(|row| row.iter().map(on_a_line).collect()).collect();
        }
        let line = |row: &Vec<Rows>, line: usize| {
            let text = |cell: &Rows, column: usize| cell.get(line).and_then(|texts| texts.get(column)).cloned();
            let spread = row.iter().zip(&widths).flat_map(|(cell, &width)| (0..width).map(move |it| (cell, it)));
            spread.map(|(cell, column)| text(cell, column).unwrap_or_default()).collect()
        };
        grid.iter().flat_map(|row| (0..height(row)).map(move |number| line(row, number))).collect()
    }
}
