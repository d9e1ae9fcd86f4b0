//! A student's name and family name, from one column or two.

use quizhall_core::roster::family_and_given;
use quizhall_core::t;
use quizhall_core::text::{MAX_NAME_CHARS, Subject, canonical, check_required, excerpt_to, words_in};

use crate::table::Row;

#[derive(Clone, Copy)]
pub enum Names {
    Halves {
        given: usize,
        family: usize,
    },
    /// With the column, if any, that repeats one half of it.
    Whole {
        whole: usize,
        given: Option<usize>,
        family: Option<usize>,
    },
}

fn is_chinese(name: &str) -> bool {
    name.chars().all(|character| matches!(character, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}'))
}

fn on_one_line(text: &str) -> String {
    canonical(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn joined(given: &str, family: &str) -> String {
    if is_chinese(given) && is_chinese(family) { format!("{family}{given}") } else { format!("{given} {family}") }
}

/// Whether most of a column's cells are a part of another's.
fn is_repeated(rows: &[Row], half: usize, whole: usize) -> bool {
    let words = |text: &str| words_in(&excerpt_to(text, MAX_NAME_CHARS));
    let repeats = |row: &&Row| {
        let (half, whole) = (words(row.text(half)), words(row.text(whole)));
        !half.is_empty() && whole.windows(half.len()).any(|part| part == half)
    };
    2 * rows.iter().filter(repeats).count() > rows.iter().filter(|row| !row.text(half).is_empty()).count()
}

impl Names {
    pub fn columns(self) -> impl Iterator<Item = usize> {
        let columns = match self {
            Self::Halves { given, family } => [Some(given), Some(family), None],
            Self::Whole { whole, given, family } => [Some(whole), given, family],
        };
        columns.into_iter().flatten()
    }

    /// Beside a column of half names, one that mostly repeats them holds whole names.
    pub fn prefer_whole(&mut self, rows: &[Row]) {
        let Self::Halves { given, family } = *self else { return };
        if is_repeated(rows, family, given) {
            *self = Self::Whole { whole: given, given: None, family: Some(family) };
        } else if is_repeated(rows, given, family) {
            *self = Self::Whole { whole: family, given: Some(given), family: None };
        }
    }

    pub fn name(self, row: &Row) -> String {
        on_one_line(&match self {
            Self::Halves { given, family } => joined(row.text(given), row.text(family)),
            Self::Whole { whole, .. } => match family_and_given(row.text(whole)) {
                Some((family, given)) => joined(given, family),
                None => row.text(whole).to_owned(),
            },
        })
    }

    pub fn checked_name(self, row: &Row) -> Result<String, String> {
        let name = self.name(row);
        check_required("name", Subject::Name, &name, MAX_NAME_CHARS).map_err(|invalid| invalid.message)?;
        if self.columns().any(|column| on_one_line(row.text(column)).contains(char::is_control)) {
            return Err(t!(
                "The name holds a control character. The file may be in another encoding, such as Mac Roman."
            )
            .to_owned());
        }
        Ok(name)
    }

    /// `None` if the row does not tell.
    pub fn family_name(self, row: &Row) -> Option<Option<String>> {
        let family = match self {
            Self::Halves { family, .. } | Self::Whole { family: Some(family), .. } => row.text(family),
            Self::Whole { whole, given, .. } => {
                let whole = row.text(whole);
                let beside_given = || {
                    let given = Some(row.text(given?)).filter(|given| !given.is_empty())?;
                    whole.strip_prefix(given).or_else(|| whole.strip_suffix(given))
                };
                family_and_given(whole).map(|(family, _)| family).or_else(beside_given)?
            }
        };
        Some(Some(canonical(&excerpt_to(family, MAX_NAME_CHARS - 1))).filter(|family| !family.is_empty()))
    }
}
