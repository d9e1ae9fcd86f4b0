//! The row that says what each column holds.

use std::collections::BTreeMap;

use quizhall_core::language;
use quizhall_core::text::excerpt;

use super::entry::{Columns, Markup};
use super::key::{Hints, Way};
use super::names::{Heading, MAX_SLOTS, Role, is_language, says_answers, squeezed};
use crate::table::{Cell, Kind, Row, column_name};

/// The heading that marks a sheet as our own export, whose text is taken to the letter.
pub const OUR_KEY: &str = "Correct letters";

/// The columns that Blooket's and Kahoot's templates share.
const TEMPLATE: [&str; 8] =
    ["No", "Question", "Answer 1", "Answer 2", "Answer 3", "Answer 4", "Time limit", "Correct answers"];

pub struct Header {
    pub width: usize,
    pub columns: Columns,
    by_index: BTreeMap<usize, Column>,
    /// Where each role is first found.
    first: BTreeMap<Role, usize>,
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
        // A lone `E` or `G` is not a choice's letter.
        let filled: Vec<usize> =
            places.keys().filter(|(role, _)| *role == Role::Choice).map(|&(_, slot)| slot).collect();
        places.retain(|&(role, slot), _| {
            role != Role::Choice || slot < 3 || filled.iter().any(|other| (slot - 2..slot).contains(other))
        });
        // A list of words may head its two sides with their languages.
        let mut languages = row.cells.iter().filter(|cell| is_language(&cell.text));
        if let Some((front, back)) =
            languages.next().zip(languages.next()).filter(|_| !places.contains_key(&(Role::Prompt, 0)))
        {
            places.extend([((Role::Prompt, 0), (0, front.column)), ((Role::Reference, 0), (0, back.column))]);
        }
        // Beside a question's text, its title is its name.
        let is_placed = |cell: &Cell| places.values().any(|&(_, column)| column == cell.column);
        if let Some(title) = row.cells.iter().find(|cell| squeezed(&cell.text).ends_with("title") && !is_placed(cell)) {
            let is_own = matches!(Heading::read(&title.text), Some(Heading::Single { role: Role::Prompt, .. }));
            places.extend(is_own.then_some(((Role::Name, 0), (0, title.column))));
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
        let is_index = ["index", "idx", "indeks"].iter().any(|word| key.contains(word));
        let declared = match key.as_str() {
            key if key.contains("letter") => Some(Way::Letter),
            key if is_template || is_index || key.contains("number") => Some(Way::Number),
            _ => None,
        };
        let hints = Hints {
            declared,
            counts_from: if has_zero { Some(0) } else { is_template.then_some(1) },
            usually_from: (!is_index).then_some(1),
            prefers_text: false,
        };
        let said = Columns {
            hints,
            markup: if key == squeezed(OUR_KEY) { Markup::Ours } else { Markup::Typed },
            has_key: has(Role::Key),
            has_choices: has(Role::Choice),
            judges_answers: key == "correct" && row.cells.iter().any(|cell| squeezed(&cell.text) == "answer"),
            makes_cards: false,
        };
        Some(Self { width: row.width, columns: said, by_index: columns, first })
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
        Self::read(&Row { cells: fits.then(|| cells(TEMPLATE))?, ..*row })
    }

    pub fn has(&self, role: Role) -> bool {
        self.first.contains_key(&role)
    }

    /// Without a heading, a cell can still be Kahoot's row number or Blooket's mark of a typed answer.
    pub fn role(&self, cell: &Cell) -> Role {
        match self.by_index.get(&cell.column) {
            Some(column) => column.role,
            None if cell.text.trim().eq_ignore_ascii_case("typing") && !self.has(Role::Type) => Role::Type,
            None if cell.column == 0 && cell.text.trim().parse::<f64>().is_ok() => Role::Numbering,
            None => Role::Unknown,
        }
    }

    pub fn slot(&self, cell: &Cell) -> usize {
        self.by_index.get(&cell.column).map_or(0, |column| column.slot)
    }

    /// `F ('Points')`.
    pub fn name(&self, column: usize) -> String {
        let title = self.by_index.get(&column).map(|column| format!(" ({})", language::quoted(&column.title)));
        column_name(column) + &title.unwrap_or_default()
    }

    /// Whether this row is the header once more, or Quizizz's instructions below it.
    pub fn is_explained_by(&self, row: &Row) -> bool {
        let text = |role| self.first.get(&role).map_or("", |&column| row.text(column));
        let repeats = |cell: &Cell| self.by_index.get(&cell.column).is_some_and(|own| own.title == excerpt(&cell.text));
        text(Role::Prompt).starts_with("Text of the question") && text(Role::Choice).starts_with("Text for option")
            || row.cells.len() == self.by_index.len() && row.cells.iter().all(repeats)
    }
}

/// Headings as the cells of a row.
pub fn cells(headings: impl IntoIterator<Item = impl Into<String>>) -> Vec<Cell> {
    (0..).zip(headings).map(|(column, text)| Cell { column, text: text.into(), kind: Kind::Text }).collect()
}

/// As in `option2, option4, option4`, where the columns' order is right and a number is mistyped.
fn repeats_a_label(headings: &[(usize, Heading)]) -> bool {
    let labels = headings.iter().filter_map(|(_, heading)| match heading {
        Heading::Numbered { role: Role::Choice, label } => *label,
        _ => None,
    });
    labels.clone().is_sorted() && !labels.is_sorted_by(|one, next| one < next)
}

/// The rank and the index of the column that is read for each role and slot.
fn places(headings: &[(usize, Heading)], first_label: usize) -> BTreeMap<(Role, usize), (usize, usize)> {
    let (mut places, mut seen) = (BTreeMap::new(), BTreeMap::<Role, usize>::new());
    let goes_by_order = repeats_a_label(headings);
    for &(index, ref heading) in headings {
        let (place, rank) = match *heading {
            Heading::Single { role, rank } => ((role, 0), rank),
            Heading::Numbered { role, label } => {
                let count = seen.entry(role).or_default();
                let slot = label.filter(|_| !goes_by_order).map_or(*count, |label| label.saturating_sub(first_label));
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
