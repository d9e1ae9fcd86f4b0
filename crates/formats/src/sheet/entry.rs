//! One row, with its cells sorted by what their columns hold.

use std::borrow::Cow;
use std::collections::BTreeMap;

use quizhall_core::question::mcq::MAX_CHOICES;
use quizhall_core::text::excerpt;

use super::header::Header;
use super::key::Readings;
use super::list::{self, List};
use super::names::{MAX_SLOTS, Role, Type};
use crate::Format;
use crate::lines::with_lf;
use crate::table::{Cell, Kind, Row, column_name, unguarded};

#[derive(Default)]
pub struct Entry<'a> {
    pub number: usize,
    /// By role and slot.
    texts: BTreeMap<(Role, usize), Cow<'a, str>>,
    /// As its `Type` cell names it.
    pub named_type: Option<Type>,
    /// What its key could mean, if it has one and there are choices.
    pub readings: Option<Readings>,
    /// Why its cells cannot be trusted.
    pub fault: Option<String>,
    /// The first of its cells that the spreadsheet holds as a date.
    pub date: Option<&'a Cell>,
    unread_cells: usize,
    has_unread_list: bool,
    pub is_split_at_commas: bool,
}

impl<'a> Entry<'a> {
    /// `None` for a row that holds no question, such as a template's numbered empty ones.
    pub fn read(header: &Header, row: &'a Row, format: Format) -> Option<Self> {
        let mut entry = Self { number: row.number, ..Self::default() };
        for cell in &row.cells {
            match header.role(cell) {
                Role::Unknown if cell.column >= header.width => {
                    let cause =
                        "It has more cells than the header. Put quotes around any text that holds the separator.";
                    entry.fault = Some(cause.to_owned());
                }
                Role::Unknown => {
                    entry.unread_cells += 1;
                    entry.has_unread_list |= list::resembles(&cell.text);
                }
                Role::Numbering | Role::Time => {}
                role => {
                    entry.inspect(cell);
                    entry.texts.insert((role, header.slot(cell)), text_of(cell, header, format));
                }
            }
        }
        let content = [Role::Prompt, Role::Key, Role::Choice, Role::Choices, Role::Distractor, Role::Reference];
        if !content.into_iter().any(|role| entry.has(role)) || header.is_explained_by(row) {
            return None;
        }
        entry.spread(Role::Choices, Role::Choice);
        entry.spread(Role::Distractors, Role::Distractor);
        entry.named_type = entry.text(Role::Type).and_then(Type::named);
        let choices: Vec<(usize, &str)> = entry.all(Role::Choice).collect();
        let key = entry.text(Role::Key).filter(|_| (1..=MAX_CHOICES).contains(&choices.len()));
        entry.readings = key.map(|key| Readings::of(key.trim(), &choices));
        Some(entry)
    }

    fn inspect(&mut self, cell: &'a Cell) {
        match cell.kind {
            Kind::Text => {}
            Kind::Date => self.date = self.date.or(Some(cell)),
            Kind::Error => {
                self.fault = Some(format!(
                    "Column {} holds a formula without a result ({}). If it is text, type an apostrophe before it.",
                    column_name(cell.column),
                    excerpt(&cell.text)
                ));
            }
        }
    }

    /// Gives a slot to each of the choices that share one cell.
    fn spread(&mut self, together: Role, each: Role) {
        let Some(list) = self.text(together).filter(|_| !self.has(each)).map(List::of) else { return };
        let slots = list.choices.into_iter().take(MAX_SLOTS).enumerate().filter(|(_, choice)| !choice.is_empty());
        self.texts.extend(slots.map(|(slot, choice)| ((each, slot), choice.into())));
        self.texts.remove(&(together, 0));
        self.is_split_at_commas |= list.is_split_at_commas;
    }

    pub fn may_have_unread_choices(&self) -> bool {
        self.unread_cells >= 2 || self.has_unread_list
    }

    pub fn has(&self, role: Role) -> bool {
        self.all(role).next().is_some()
    }

    pub fn text(&self, role: Role) -> Option<&str> {
        self.at(role, 0)
    }

    pub fn at(&self, role: Role, slot: usize) -> Option<&str> {
        self.texts.get(&(role, slot)).map(AsRef::as_ref)
    }

    /// The cells of a role that are not blank, each with its slot.
    pub fn all(&self, role: Role) -> impl Iterator<Item = (usize, &str)> {
        self.texts.range((role, 0)..=(role, MAX_SLOTS)).map(|(&(_, slot), text)| (slot, text.as_ref()))
    }
}

fn text_of<'a>(cell: &'a Cell, header: &Header, format: Format) -> Cow<'a, str> {
    match cell.text.trim() {
        _ if header.is_ours && format == Format::Csv => unguarded(&cell.text).into(),
        _ if header.is_ours => cell.text.as_str().into(),
        text => with_lf(text),
    }
}
