//! Everything that the students of some rosters may be called, and where a text has it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::{Bound, Range};

use deunicode::deunicode;
use unicode_normalization::UnicodeNormalization;

use super::likeness::Likeness;
use super::units::{Kind, Unit, units};
use crate::id::StudentId;

/// Anything shorter before an address's @ is too often a word or a number.
const MIN_LOGIN_CHARS: usize = 5;
const MAX_PARTS_IN_A_ROW: usize = 4;
const MAX_UNSPACED_PART: usize = 8;
/// With one of these after it, a single character of a name is not an everyday word.
const TITLES: [&str; 9] = ["さん", "くん", "君", "ちゃん", "同学", "同學", "씨", "학생", " 학생"];

#[derive(Default)]
struct Meaning {
    is_address: bool,
    people: BTreeSet<StudentId>,
    /// Where in the key one unit ends and the next begins. A text may leave out what parts them.
    breaks: BTreeSet<usize>,
}

pub struct Found {
    pub span: Range<usize>,
    pub is_address: bool,
    pub people: BTreeSet<StudentId>,
}

pub struct Names {
    /// By their units' keys, joined.
    meanings: BTreeMap<String, Meaning>,
    likeness: Likeness,
    everyday: &'static HashSet<String>,
}

/// A name as it is written, and as it is typed on a keyboard that lacks its letters.
fn spellings(name: &str) -> BTreeSet<String> {
    let spell_out = |letter: char| match letter {
        'ä' | 'ö' | 'ü' | 'ø' | 'Ä' | 'Ö' | 'Ü' | 'Ø' => format!("{letter}e"),
        'å' | 'Å' => format!("{letter}a"),
        _ => letter.to_string(),
    };
    let is_greek_or_cyrillic = name.chars().any(|letter| matches!(letter, '\u{370}'..='\u{52f}'));
    let in_latin = is_greek_or_cyrillic.then(|| deunicode(name));
    [name.to_owned(), name.nfc().map(spell_out).collect()].into_iter().chain(in_latin).collect()
}

/// Whether someone may be called by this part alone. Not by an initial, nor by the `van` of `Eva van Dijk`.
fn is_called_by(name: &str, all: &[Unit], part: &[Unit]) -> bool {
    let [unit] = part else { return true };
    let letters = name[unit.span.clone()].chars().filter(|letter| letter.is_alphabetic()).count();
    let next = all.iter().find(|next| next.span.start >= unit.span.end);
    match unit.kind {
        Kind::Number => false,
        Kind::Ideograph | Kind::KoreanSyllable => true,
        Kind::LowerCase if unit.key.is_ascii() && next.is_some() && name.chars().any(char::is_uppercase) => letters > 3,
        // Nor by the `De` of `DeShawn`.
        _ if next.is_some_and(|next| next.kind.is_word() && unit.touches(next)) => letters > 2,
        _ => letters > 1,
    }
}

impl Names {
    /// One of the `everyday` words is taken for a name only where it has a capital.
    pub fn new(everyday: &'static HashSet<String>) -> Self {
        Self { meanings: BTreeMap::new(), likeness: Likeness::default(), everyday }
    }

    fn learn<'a>(&mut self, person: StudentId, is_address: bool, called: impl IntoIterator<Item = &'a Unit>) {
        let (mut key, mut breaks, mut is_words) = (String::new(), Vec::new(), true);
        for unit in called {
            key += &unit.key;
            breaks.push(key.len());
            is_words &= unit.kind.is_word();
        }
        if key.is_empty() {
            return;
        }
        if is_words && !is_address && !self.meanings.contains_key(&key) {
            self.likeness.learn(&key);
        }
        let meaning = self.meanings.entry(key).or_insert_with(|| Meaning { is_address, ..Meaning::default() });
        meaning.people.insert(person);
        meaning.breaks.extend(breaks);
    }

    pub fn learn_address(&mut self, person: StudentId, address: &str) {
        self.learn(person, true, &units(address));
        if let Some(login) = address.split('@').next().filter(|login| login.len() >= MIN_LOGIN_CHARS) {
            self.learn(person, false, &units(login));
        }
    }

    pub fn learn_name(&mut self, person: StudentId, name: &str) {
        for name in spellings(name) {
            let all = units(&name);
            let in_one_part =
                |one: &Unit, next: &Unit| one.touches(next) && one.kind.is_unspaced() && next.kind.is_unspaced();
            let parts: Vec<&[Unit]> = all.chunk_by(in_one_part).collect();
            let stands_alone: Vec<bool> = parts.iter().map(|part| is_called_by(&name, &all, part)).collect();
            for start in 0..parts.len() {
                for end in (start + 1..=parts.len()).take(MAX_PARTS_IN_A_ROW) {
                    if stands_alone[start..end].contains(&true) {
                        self.learn(person, false, parts[start..end].iter().copied().flatten());
                    }
                }
            }
            self.learn(person, false, &all);
            if let Some((last, others)) = parts.split_last().filter(|_| stands_alone.contains(&true)) {
                self.learn(person, false, last.iter().chain(others.iter().copied().flatten()));
            }
            let mut unspaced = parts.iter().filter(|part| part.iter().all(|unit| unit.kind.is_unspaced()));
            if let (Some(only), None) = (unspaced.next(), unspaced.next()) {
                self.learn_both_ends(person, only);
            }
            let ends = all.first().into_iter().chain(all.last()).filter(|unit| unit.kind.is_syllable());
            for (end, title) in ends.flat_map(|end| TITLES.map(|title| (end, title))) {
                self.learn(person, false, [end].into_iter().chain(&units(title)));
            }
        }
    }

    /// Nothing shows where the family name ends and the given name begins, so it may be anywhere.
    fn learn_both_ends(&mut self, person: StudentId, name: &[Unit]) {
        for length in 2..name.len().min(MAX_UNSPACED_PART + 1) {
            for part in [&name[..length], &name[name.len() - length..]] {
                if length > 2 || part.iter().any(|unit| unit.kind.is_syllable()) {
                    self.learn(person, false, part);
                }
            }
        }
    }

    /// The longest name or address that these units start with, and how many of them it takes.
    fn longest_at(&self, units: &[Unit]) -> Option<(&Meaning, usize)> {
        // `Xiao Ming` is Xiaoming, but `is a` is not Isa.
        let (mut key, mut doubtful_breaks, mut longest) = (String::new(), Vec::new(), None);
        for (position, unit) in units.iter().enumerate() {
            if position > 0 && [units[position - 1].kind, unit.kind].contains(&Kind::LowerCase) {
                doubtful_breaks.push(key.len());
            }
            key += &unit.key;
            let mut from_key_on = self.meanings.range::<str, _>((Bound::Included(key.as_str()), Bound::Unbounded));
            let Some((known, meaning)) = from_key_on.next().filter(|(known, _)| known.starts_with(&key)) else { break };
            if *known == key && doubtful_breaks.iter().all(|at| meaning.breaks.contains(at)) {
                longest = Some((meaning, position + 1));
            }
        }
        longest
    }

    /// The meanings of what starts at this unit, and how many units it takes.
    fn meanings_at(&self, units: &[Unit], at: usize) -> (Vec<&Meaning>, usize) {
        let unit = &units[at];
        let is_everyday = unit.kind.is_word() && self.everyday.contains(&unit.key);
        let touches_another = |pair: &[Unit]| pair[0].touches(&pair[1]);
        let is_within_word = units[at.saturating_sub(1)..units.len().min(at + 2)].windows(2).any(touches_another);
        let is_too_common = match unit.kind {
            Kind::LowerCase => is_everyday,
            Kind::KoreanSyllable => is_within_word,
            _ => false,
        };
        // As in "Zoës Note", and "Zoes grade" typed in haste.
        let possessive = || Some((self.meanings.get(unit.key.strip_suffix('s')?)?, 1));
        match self.longest_at(&units[at..]).or_else(possessive) {
            Some((meaning, count)) if count > 1 || !is_too_common => (vec![meaning], count),
            _ if is_everyday || !unit.kind.is_word() => (Vec::new(), 1),
            _ => (self.likeness.names_like(unit).iter().filter_map(|name| self.meanings.get(name)).collect(), 1),
        }
    }

    pub fn found_in(&self, text: &str) -> Vec<Found> {
        let (units, mut found, mut at) = (units(text), Vec::new(), 0);
        while at < units.len() {
            let (meanings, count) = self.meanings_at(&units, at);
            if let Some(first) = meanings.first() {
                let people = meanings.iter().flat_map(|meaning| &meaning.people).copied().collect();
                let span = units[at].span.start..units[at + count - 1].span.end;
                found.push(Found { span, is_address: first.is_address, people });
            }
            at += count;
        }
        found
    }
}
