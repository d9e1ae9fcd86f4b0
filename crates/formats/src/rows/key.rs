//! The choices that a key could name: by their text, their letters or their numbers.

use std::collections::BTreeSet;

use quizhall_core::question::mcq::{Choice, MAX_CHOICES, Mcq};

use quizhall_core::text::excerpt;

use super::names::{Heading, Role, truth};
use crate::table::column_name;

/// Choices by their columns, from 0. An empty column keeps its number.
pub type Slots = BTreeSet<usize>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Text,
    Letter,
    Number,
}

/// What a file's headings, or its shape, say about its keys.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub declared: Option<Way>,
    /// The number of the first choice, if the headings settle it.
    pub counts_from: Option<usize>,
    /// The same, if the keys show nothing else. People count from 1, and a program's list has no usual way.
    pub usually_from: Option<usize>,
    /// As in the manual's shape of YAML.
    pub prefers_text: bool,
}

/// All that one key could mean.
pub struct Key {
    pub text: String,
    pub hints: Hints,
    filled: Slots,
    pub by_text: Option<Slots>,
    pub by_letter: Option<Slots>,
    pub numbers: Option<BTreeSet<usize>>,
    /// `1.3`, which is what a spreadsheet with decimal commas makes of `1,3`.
    pub is_decimal: bool,
    /// The choices that a lone number names from 0 and from 1, by which a person can tell which is meant.
    pub either: Option<[String; 2]>,
    pub choices_are_numbers: bool,
}

impl Key {
    /// A key may be a list of `parts`, and may name choices by the `ids` that the file gives them.
    pub fn of(parts: &[&str], choices: &[(usize, &str)], ids: &[(usize, &str)], hints: Hints) -> Self {
        let read = |part: &&str| Self::of_one(part, choices, hints).with_ids(ids);
        let key = parts.iter().take(MAX_CHOICES + 1).map(read).reduce(Self::and);
        key.unwrap_or_else(|| read(&""))
    }

    fn and(self, other: Self) -> Self {
        let both = |one: Option<Slots>, other: Option<Slots>| Some(&one? | &other?);
        Self {
            text: format!("{}, {}", self.text, other.text),
            either: None,
            by_text: both(self.by_text, other.by_text),
            by_letter: both(self.by_letter, other.by_letter),
            numbers: both(self.numbers, other.numbers),
            ..self
        }
    }

    /// An id is a label, as a letter is, and then no position.
    fn with_ids(self, ids: &[(usize, &str)]) -> Self {
        let with_id = |name: &str| Some(ids.get(only(ids.iter().map(|(_, id)| id.eq_ignore_ascii_case(name)))?)?.0);
        match each([self.text.as_str()].into_iter(), with_id).or_else(|| each(parts(&self.text), with_id)) {
            Some(slots) => Self { by_letter: Some(slots), numbers: None, ..self },
            None => self,
        }
    }

    fn of_one(key: &str, choices: &[(usize, &str)], hints: Hints) -> Self {
        let mcq =
            Mcq { choices: choices.iter().map(|&(_, text)| Choice::new(text, false)).collect(), ..Mcq::default() };
        let (letters, filled) = (mcq.letters(), choices.iter().map(|&(slot, _)| slot).collect::<Slots>());
        let bare = letters.bare();
        let slot_at = |position: usize| choices.get(position).map(|&(slot, _)| slot);

        let with_text = |name: &str| {
            let exactly = bare.iter().position(|text| *text == name);
            let alike = || only(bare.iter().map(|text| is_alike(text, name)));
            let labelled = || letters.find(name).ok().filter(|_| letter(name).is_none());
            exactly.or_else(alike).or_else(labelled).and_then(slot_at)
        };
        let listed = |separator| each(key.split(separator).map(str::trim), with_text);
        let by_text = each([key].into_iter(), with_text).or_else(|| {
            ['\n', '|', ';', ','].into_iter().filter(|&separator| key.contains(separator)).find_map(listed)
        });

        let have_labels = bare.iter().zip(choices).all(|(bare, (_, text))| bare != text);
        let with_letter = |name: &str| match letter(name)? {
            letter if have_labels => (0..bare.len()).find(|&at| letters.letter(at) == Some(letter)).and_then(slot_at),
            letter => Some(letter as usize - 'A' as usize),
        };
        let is_run =
            by_text.is_none() && key.bytes().is_sorted_by(|one, next| one < next) && !key.contains(char::is_lowercase);
        let by_letter = each(parts(key), with_letter)
            .or_else(|| each(key.split_inclusive(|_| true).filter(|_| is_run), with_letter))
            .or_else(|| each(key.split([',', ';', '|']).map(str::trim), column_named))
            .filter(|slots| slots.is_subset(&filled));

        let numbers = each(whole(key).into_iter(), Some).or_else(|| each(parts(key), whole));
        let decimal = each(key.split('.').filter(|_| numbers.is_none() && key.len() == 3), whole);
        let named = |first: usize| Some(excerpt(choices.iter().find(|(slot, _)| Some(slot + first) == whole(key))?.1));
        let either = named(0).zip(named(1)).map(<[_; 2]>::from);
        let choices_are_numbers = bare.iter().any(|text| whole(text).is_some());
        Self {
            text: key.to_owned(),
            hints,
            filled,
            by_text,
            by_letter,
            either,
            is_decimal: decimal.is_some(),
            numbers: numbers.or(decimal),
            choices_are_numbers,
        }
    }

    pub fn by_number(&self, first: usize) -> Option<Slots> {
        each(self.numbers.as_ref()?.iter(), |number| number.checked_sub(first))
            .filter(|slots| slots.is_subset(&self.filled))
    }

    pub fn may_be_position(&self) -> bool {
        (0..=1).any(|first| self.by_number(first).is_some())
    }

    pub fn all(&self, first: usize) -> Vec<(Way, Slots)> {
        let ways = [
            (Way::Text, self.by_text.clone()),
            (Way::Letter, self.by_letter.clone()),
            (Way::Number, self.by_number(first)),
        ];
        ways.into_iter().filter_map(|(way, slots)| Some((way, slots?))).collect()
    }
}

/// `A, C`.
pub fn letters_of(slots: &Slots) -> String {
    slots.iter().map(|&slot| column_name(slot)).collect::<Vec<_>>().join(", ")
}

/// Whether a key looks like the letter or the number of a choice, or several of them.
pub fn is_pointer(key: &str) -> bool {
    let is_small = |part: &str| whole(part).is_some_and(|number| number <= 6);
    is_letters(key) || is_small(key) || parts(key).all(is_small)
}

/// As `B`, `a, c` and `ACD`.
pub fn is_letters(key: &str) -> bool {
    let is_run =
        key.bytes().all(|letter| (b'A'..=b'F').contains(&letter)) && key.bytes().is_sorted_by(|one, next| one < next);
    is_run || parts(key).all(|part| letter(part).is_some_and(|letter| letter <= 'F'))
}

/// What every part names, if there are parts and each names something.
fn each<T>(parts: impl Iterator<Item = T>, named: impl Fn(T) -> Option<usize>) -> Option<Slots> {
    let named: Vec<usize> = parts.take(MAX_CHOICES + 1).map(named).collect::<Option<_>>()?;
    (1..=MAX_CHOICES).contains(&named.len()).then(|| named.into_iter().collect())
}

fn only(matches: impl Iterator<Item = bool>) -> Option<usize> {
    let mut positions = matches.enumerate().filter(|&(_, is_match)| is_match).map(|(position, _)| position);
    positions.next().filter(|_| positions.next().is_none())
}

fn parts(key: &str) -> impl Iterator<Item = &str> {
    key.split([',', ';', '|', '&', '，', '、', '[', ']', '"', '\'', ' ', '\n', '\u{a0}'])
        .filter(|part| !matches!(*part, "" | "and"))
}

/// Reads `B`, `b)` and `(B)`.
fn letter(text: &str) -> Option<char> {
    let inside = text.trim_start_matches('(').trim_end_matches(['.', ')']);
    inside.parse().ok().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase())
}

/// Reads `4`, `4.0` and `4,00`, but not `4,000`.
fn whole(text: &str) -> Option<usize> {
    let (digits, zeros) = text.split_once(['.', ',']).unwrap_or((text, ""));
    digits.parse().ok().filter(|_| matches!(zeros, "" | "0" | "00") && !digits.starts_with('+'))
}

/// The same but for what a spreadsheet changes unasked: `TRUE` for `True`, `4.0` for `4`.
fn is_alike(choice: &str, key: &str) -> bool {
    choice.eq_ignore_ascii_case(key)
        || whole(key).is_some_and(|number| whole(choice) == Some(number))
        || key.len() < 20 && truth(key).is_some_and(|value| truth(choice) == Some(value))
}

/// Reads `Option B` and `answer2`.
fn column_named(key: &str) -> Option<usize> {
    let starts_with_word = key.chars().take_while(|character| character.is_alphabetic()).count() >= 3;
    match starts_with_word.then(|| Heading::read(key))?? {
        Heading::Numbered { role: Role::Choice, label } => label?.checked_sub(1),
        _ => None,
    }
}
