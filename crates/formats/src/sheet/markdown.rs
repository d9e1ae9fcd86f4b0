//! A table of questions in Markdown, as a chat gives it.

use crate::lines::{lines, with_lf};
use crate::rows::header::{Header, cells};
use crate::rows::names::Role;
use crate::table::{Row, Sheet};
use crate::{MAX_QUESTIONS, Unreadable};

/// No question has more, and each takes many times the memory of a bar.
const MAX_CELLS: usize = 100;

fn row(number: usize, line: &str) -> Option<Row> {
    let inside = line.trim().strip_prefix('|')?.replace("\\|", "\0");
    let cell = |text: &str| {
        let text = text.trim();
        text.strip_prefix("**")
            .and_then(|bold| bold.strip_suffix("**"))
            .unwrap_or(text)
            .replace('\0', "|")
            .replace("<br>", "\n")
    };
    let mut cells = cells(inside.trim_end_matches('|').splitn(MAX_CELLS, '|').map(cell));
    let (width, is_rule) = (cells.len(), cells.iter().all(|cell| cell.text.trim_matches(['-', ':']).is_empty()));
    cells.retain(|cell| !cell.text.is_empty());
    (!is_rule).then_some(Row { number, cells, width })
}

/// A table of nothing but questions and answers is more often the key to a paper, so this needs choices.
pub fn read(text: &str) -> Result<Option<Sheet>, Unreadable> {
    let text = with_lf(text);
    let mut rows = lines(&text).filter_map(|line| row(line.number, line.text)).peekable();
    if !rows.peek().and_then(Header::read).is_some_and(|header| header.has(Role::Choice) || header.has(Role::Choices)) {
        return Ok(None);
    }
    let rows: Vec<Row> = rows.take(MAX_QUESTIONS + 2).collect();
    if rows.len() > MAX_QUESTIONS + 1 {
        Err(Unreadable::too_many())
    } else {
        Ok(Some(Sheet { rows, ..Sheet::default() }))
    }
}
