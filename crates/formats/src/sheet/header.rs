//! The row that says what each column holds.

use std::collections::BTreeMap;

use quizhall_core::text::excerpt;

use super::key::Way;
use super::names::{Heading, MAX_SLOTS, Role, says_answers, squeezed};
use crate::table::{Cell, Kind, Row, column_name};

/// The heading that marks a sheet as our own export, whose text is taken to the letter.
pub const OUR_KEY: &str = "Correct letters";

/// The columns that Blooket's and Kahoot's templates share.
const TEMPLATE: [&str; 8] =
    ["No", "Question", "Answer 1", "Answer 2", "Answer 3", "Answer 4", "Time limit", "Correct answers"];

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
    /// Whether `Correct` stands beside `Answer`, as when each row is one choice.
    pub judges_answers: bool,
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
        let mut places = places(&headings, usize::from(!has_zero));
        let key_column = places.get(&(Role::Key, 0)).map(|&(_, column)| column);
        let answers = row.cells.iter().find(|cell| says_answers(&cell.text) && Some(cell.column) != key_column);
        if let Some(answers) = answers.filter(|_| !places.contains_key(&(Role::Choice, 0))) {
            places.entry((Role::Choices, 0)).or_insert((0, answers.column));
        }
        // In `Correct answer, Option 2, Option 3`, the key is the first choice itself.
        let follows_key = |&(_, column): &(usize, usize)| key_column.is_some_and(|key| key + 1 == column);
        if !places.contains_key(&(Role::Choice, 0)) && places.get(&(Role::Choice, 1)).is_some_and(follows_key) {
            let wrong = |role| if role == Role::Choice { Role::Distractor } else { role };
            places = places.into_iter().map(|((role, slot), column)| ((wrong(role), slot), column)).collect();
        }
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
            judges_answers: key == "correct" && row.cells.iter().any(|cell| squeezed(&cell.text) == "answer"),
            columns,
            first,
        })
    }

    /// Blooket goes by position and passes over the header, so programs that write for it leave that out.
    pub fn implied_by(row: &Row) -> Option<Self> {
        let is_within = |text: &str, most| text.trim().parse().is_ok_and(|number: u32| (1..=most).contains(&number));
        let fits = is_within(row.text(0), u32::MAX)
            && (1..=3).all(|column| !row.text(column).is_empty())
            && is_within(row.text(6), 300)
            && !is_within(row.text(6), 4)
            && row.text(7).split(',').all(|key| is_within(key, 4))
            && row.cells.iter().all(|cell| cell.column < TEMPLATE.len())
            && row.text(1).contains(char::is_alphabetic);
        let cell = |(column, text): (usize, &str)| Cell { column, text: text.to_owned(), kind: Kind::Text };
        let cells = fits.then(|| TEMPLATE.into_iter().enumerate().map(cell).collect())?;
        Self::read(&Row { cells, ..*row })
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
