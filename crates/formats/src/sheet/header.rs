//! The row that says what each column holds.

use std::collections::BTreeMap;

use quizhall_core::text::excerpt;

use super::key::Way;
use super::names::{Heading, MAX_SLOTS, Role, squeezed};
use crate::table::{Cell, Row, column_name};

/// The heading that marks a sheet as our own export, whose text is taken to the letter.
pub const OUR_KEY: &str = "Correct letters";

pub struct Header {
    pub number: usize,
    pub width: usize,
    columns: BTreeMap<usize, Column>,
    /// Where each role is first found.
    first: BTreeMap<Role, usize>,
    pub is_ours: bool,
    /// How the key's heading, or the template that the sheet was made from, says that keys are given.
    pub declared: Option<Way>,
    /// The number of the first choice, if the headings settle it.
    pub counts_from: Option<usize>,
    /// An index may count from 0 or from 1.
    pub key_is_index: bool,
}

struct Column {
    title: String,
    role: Role,
    /// Which choice it is about, from 0.
    slot: usize,
}

impl Header {
    pub fn read(row: &Row) -> Option<Self> {
        let headings: Vec<(usize, Heading)> =
            row.cells.iter().filter_map(|cell| Some((cell.column, Heading::read(&cell.text)?))).collect();
        let has_zero = headings.iter().any(|(_, heading)| matches!(heading, Heading::Numbered { label: Some(0), .. }));
        let places = places(&headings, usize::from(!has_zero));
        let has = |role| places.keys().any(|&(placed, _)| placed == role);
        let has_choices = places.contains_key(&(Role::Choice, 0)) && places.contains_key(&(Role::Choice, 1));
        if !has(Role::Prompt) || !(has_choices || [Role::Key, Role::Choices, Role::Reference].into_iter().any(has)) {
            return None;
        }

        let unknown = |cell: &Cell| (cell.column, Column { title: excerpt(&cell.text), role: Role::Unknown, slot: 0 });
        let (mut columns, mut first) = (row.cells.iter().map(unknown).collect::<BTreeMap<_, _>>(), BTreeMap::new());
        for (&(role, slot), &(_, index)) in &places {
            columns.entry(index).and_modify(|column| (column.role, column.slot) = (role, slot));
            first.entry(role).or_insert(index);
        }
        let name = |role| first.get(&role).map(|&column| squeezed(row.text(column))).unwrap_or_default();
        let key = name(Role::Key);
        let is_template = key.starts_with("correctanswers") && name(Role::Time).starts_with("timelimit")
            || name(Role::Time).starts_with("timeinseconds")
            || name(Role::Prompt).starts_with("questionmax");
        let declared = match key.as_str() {
            key if key.contains("letter") => Some(Way::Letter),
            key if is_template || key.contains("number") || key.contains("index") => Some(Way::Number),
            _ => None,
        };
        Some(Self {
            number: row.number,
            width: row.width,
            is_ours: key == squeezed(OUR_KEY),
            declared,
            counts_from: if has_zero { Some(0) } else { is_template.then_some(1) },
            key_is_index: key.contains("index"),
            columns,
            first,
        })
    }

    pub fn has(&self, role: Role) -> bool {
        self.first.contains_key(&role)
    }

    /// Without a heading, a cell can still be Kahoot's row number or Blooket's mark of a typed answer.
    pub fn role(&self, cell: &Cell) -> Role {
        match self.columns.get(&cell.column) {
            Some(column) => column.role,
            None if cell.text.trim().eq_ignore_ascii_case("typing") && !self.has(Role::Type) => Role::Type,
            None if cell.column == 0 && cell.text.trim().parse::<f64>().is_ok() => Role::Numbering,
            None => Role::Unknown,
        }
    }

    pub fn slot(&self, cell: &Cell) -> usize {
        self.columns.get(&cell.column).map_or(0, |column| column.slot)
    }

    /// `F ('Points')`.
    pub fn name(&self, column: usize) -> String {
        let title = self.columns.get(&column).map(|column| format!(" ('{}')", column.title));
        column_name(column) + &title.unwrap_or_default()
    }

    /// Whether this row is the header once more, or Quizizz's instructions below it.
    pub fn is_explained_by(&self, row: &Row) -> bool {
        let text = |role| self.first.get(&role).map_or("", |&column| row.text(column));
        let repeats = |cell: &Cell| self.columns.get(&cell.column).is_some_and(|own| own.title == excerpt(&cell.text));
        text(Role::Prompt).starts_with("Text of the question") && text(Role::Choice).starts_with("Text for option")
            || row.cells.len() == self.columns.len() && row.cells.iter().all(repeats)
    }
}

/// The rank and the index of the column that is read for each role and slot.
fn places(headings: &[(usize, Heading)], first_label: usize) -> BTreeMap<(Role, usize), (usize, usize)> {
    let (mut places, mut seen) = (BTreeMap::new(), BTreeMap::<Role, usize>::new());
    for &(index, ref heading) in headings {
        let (place, rank) = match *heading {
            Heading::Single { role, rank } => ((role, 0), rank),
            Heading::Numbered { role, label } => {
                let count = seen.entry(role).or_default();
                let slot = label.map_or(*count, |label| label.saturating_sub(first_label));
                *count += 1;
                ((role, slot), 0)
            }
        };
        if place.1 < MAX_SLOTS {
            let best = places.entry(place).or_insert((rank, index));
            *best = (rank, index).min(*best);
        }
    }
    places
}
