//! A row's cells, by the roles that its header gives them.

use quizhall_core::t;
use quizhall_core::text::excerpt;

use crate::Format;
use crate::lines::with_lf;
use crate::rows::header::Header;
use crate::rows::names::Role;
use crate::rows::{Entry, Markup, resembles_list};
use crate::table::{Cell, Kind, Row, column_name, unguarded};

/// `None` for a row that holds no question, such as a template's numbered empty ones.
pub fn of<'a>(header: &Header, row: &'a Row, at: String, format: Format) -> Option<Entry<'a>> {
    let (mut entry, mut unread) = (Entry::new(at, header.columns), 0);
    for cell in &row.cells {
        match header.role(cell) {
            Role::Unknown if cell.column >= header.width => {
                let cause =
                    t!("It has more cells than the header. Put quotes around any text that holds the separator.");
                entry.fault = Some(cause.to_owned());
            }
            Role::Unknown => {
                unread += 1;
                entry.may_have_unread_choices |= unread >= 2 || resembles_list(&cell.text);
            }
            Role::Numbering | Role::Time => {}
            role => {
                inspect(cell, &mut entry);
                let text = match header.columns.markup {
                    Markup::Ours if format == Format::Csv => unguarded(&cell.text).into(),
                    Markup::Ours => cell.text.as_str().into(),
                    _ => with_lf(cell.text.trim()),
                };
                entry.put(role, header.slot(cell), text);
            }
        }
    }
    let content = [Role::Prompt, Role::Key, Role::Choice, Role::Choices, Role::Distractor, Role::Reference];
    (content.into_iter().any(|role| entry.has(role)) && !header.is_explained_by(row)).then_some(entry)
}

fn inspect(cell: &Cell, entry: &mut Entry) {
    let named = || (column_name(cell.column), excerpt(&cell.text));
    match cell.kind {
        Kind::Date if entry.warnings.is_empty() => {
            let (column, text) = named();
            entry.warnings.push(t!(
                "Column {column} holds a date or a time, read as {text}. \
                 If you typed something like 1/2, put an apostrophe before it.",
                column,
                text
            ));
        }
        Kind::Error => {
            let (column, text) = named();
            entry.fault = Some(t!(
                "Column {column} holds a formula without a result ({text}). \
                 If it is text, type an apostrophe before it.",
                column,
                text
            ));
        }
        Kind::Text | Kind::Percent(_) | Kind::Date => {}
    }
}
