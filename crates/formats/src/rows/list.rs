//! Several choices in one cell.

use std::collections::BTreeMap;

use super::names::MAX_SLOTS;
use crate::lettered::choices_in;

/// No list of valid choices is longer, and a parser's tree takes many times the memory of its text.
const MAX_LITERAL_BYTES: usize = 64 * 1024;

pub struct List {
    /// By slot. An empty one keeps its place, since a key may count it.
    pub choices: Vec<String>,
    /// A comma may as well stand within a choice.
    pub is_split_at_commas: bool,
}

impl List {
    pub fn of(cell: &str) -> Self {
        let split = |separator| cell.split(separator).take(MAX_SLOTS).map(|choice| choice.trim().to_owned()).collect();
        let separated = || ['|', ';'].into_iter().find(|&separator| cell.contains(separator)).map(split);
        let lines = || cell.contains('\n').then(|| split('\n'));
        // Chinese banks put two lettered choices on each line.
        let crowded = || {
            choices_in(cell).filter(|(before, all)| {
                before.is_empty()
                    && (cell.contains('\n') && all.len() > cell.lines().count() || cell.contains(['．', '、']))
            })
        };
        let crowded = || crowded().map(|(_, all)| all.into_iter().map(str::to_owned).collect());
        match literal(cell).or_else(crowded).or_else(lines).or_else(|| labelled(cell)).or_else(separated) {
            Some(choices) => Self { choices, is_split_at_commas: false },
            None => Self { choices: split(','), is_split_at_commas: cell.contains(',') },
        }
    }
}

/// Whether a cell under an unknown heading could be a list.
pub fn resembles_list(cell: &str) -> bool {
    cell.contains(['\n', '|', ';']) || cell.matches(',').nth(1).is_some()
}

/// `["x", "y"]` or `{"A": "x", "B": "y"}`. YAML reads both JSON's quotes and Python's.
fn literal(cell: &str) -> Option<Vec<String>> {
    match (cell.chars().next()?, cell.chars().next_back()?) {
        _ if cell.len() > MAX_LITERAL_BYTES => None,
        ('[', ']') => serde_saphyr::from_str(cell).ok(),
        ('{', '}') => {
            let by_letter: BTreeMap<char, String> = serde_saphyr::from_str(cell).ok()?;
            let is_in_turn = by_letter.keys().zip('A'..).all(|(own, letter)| own.eq_ignore_ascii_case(&letter));
            is_in_turn.then(|| by_letter.into_values().collect())
        }
        _ => None,
    }
}

/// `A) x, B) y`, where a separator within a choice does no harm.
fn labelled(cell: &str) -> Option<Vec<String>> {
    let mut start = cell.chars();
    let first = start.next().filter(|letter| matches!(letter, 'A' | 'a'))?;
    let mark = start.next().filter(|mark| matches!(mark, '.' | ')'))?;
    // Where the choices are parted by more than a space, "Vitamin C." starts none.
    let separator = ['|', ';', ','].into_iter().find(|&separator| {
        let second = format!("{}{mark}", if first == 'A' { 'B' } else { 'b' });
        cell.split(separator).any(|part| part.trim_start().starts_with(&second))
    });
    let ends_choice = |text: &str| separator.map_or(text.ends_with(' '), |it| text.trim_end().ends_with(it));
    let (mut choices, mut rest) = (Vec::new(), cell);
    for letter in (first..).take(26).skip(1) {
        let label = format!("{letter}{mark}");
        let mut places = rest.match_indices(&label).map(|(place, _)| rest.split_at(place));
        let Some((choice, after)) = places.find(|(before, _)| ends_choice(before)) else { break };
        choices.push(choice.trim_end().trim_end_matches(separator.unwrap_or(' ')).trim_end().to_owned());
        rest = after;
    }
    choices.push(rest.to_owned());
    (choices.len() > 1).then_some(choices)
}
