//! Words that are nearly a name: inflected, or misspelt.

use std::collections::HashMap;

use super::units::{Kind, Unit};

const MAX_ENDING_LETTERS: usize = 3;
/// Arabic and Hebrew attach a preposition to the front.
const MAX_PREFIX_LETTERS: usize = 2;
/// Few other words start with so many letters of a name, so any ending may follow.
const TELLING_LETTERS: usize = 6;
const LETTERS_FOR_TWO_SLIPS: usize = 9;

/// The one-word names, by what is left of them in a word that is like them.
#[derive(Default)]
pub struct Likeness {
    names: Vec<Vec<char>>,
    by_stem: HashMap<Vec<char>, Vec<usize>>,
    /// One slip leaves the first letter or the last as it was.
    by_end_letter: HashMap<char, Vec<usize>>,
}

/// A slip is a letter that was left out, added, swapped with the next or, if `may_replace`, replaced.
fn is_within(slips: usize, may_replace: bool, one: &[char], other: &[char]) -> bool {
    if one.len().abs_diff(other.len()) > slips {
        return false;
    }
    let same = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    let (one, other) = (&one[same..], &other[same..]);
    if one.is_empty() || other.is_empty() {
        return true;
    }
    let then = |skip, skip_other| is_within(slips - 1, may_replace, &one[skip..], &other[skip_other..]);
    let is_swapped = matches!((one, other), ([a, b, ..], [c, d, ..]) if a == d && b == c);
    slips > 0 && (then(1, 0) || then(0, 1) || may_replace && then(1, 1) || is_swapped && then(2, 2))
}

/// The shorter a name is, the more ordinary words are one slip away from it.
fn is_misspelling(word: &[char], kind: Kind, name: &[char]) -> bool {
    match (kind, name.len()) {
        (Kind::Capitalised, LETTERS_FOR_TWO_SLIPS..) => is_within(2, true, word, name),
        (Kind::Capitalised, 4..) => is_within(1, name.len() > 4, word, name),
        (Kind::Caseless, 5..) => is_within(1, true, word, name),
        (Kind::LowerCase, TELLING_LETTERS..) => word.first() == name.first() && is_within(1, true, word, name),
        _ => false,
    }
}

impl Likeness {
    pub fn learn(&mut self, name: &str) {
        let (letters, number) = (name.chars().collect::<Vec<_>>(), self.names.len());
        // Inflection often replaces the last letter.
        let shortest = letters.len().saturating_sub(1).max(if name.is_ascii() { 4 } else { 3 });
        for length in shortest..=letters.len() {
            self.by_stem.entry(letters[..length].to_vec()).or_default().push(number);
        }
        for &letter in letters.first().into_iter().chain(letters.last()) {
            self.by_end_letter.entry(letter).or_default().push(number);
        }
        self.names.push(letters);
    }

    /// As in `Łukasza`, `Ивана` and `لمحمد`.
    fn inflected(&self, word: &[char], kind: Kind) -> Option<&Vec<usize>> {
        let is_plain_word = kind == Kind::LowerCase && word.first().is_some_and(char::is_ascii);
        let most_before = if kind == Kind::Caseless { MAX_PREFIX_LETTERS } else { 0 };
        let mut cuts = (1..=word.len().min(64)).rev().flat_map(|end| (0..=most_before).map(move |start| (start, end)));
        cuts.find_map(|(start, end)| {
            let stem = word.get(start..end)?;
            let has_short_ending = !is_plain_word && word.len() - end <= MAX_ENDING_LETTERS;
            self.by_stem.get(stem).filter(|_| has_short_ending || stem.len() >= TELLING_LETTERS)
        })
    }

    /// The names that this word may stand for.
    pub fn names_like(&self, word: &Unit) -> Vec<String> {
        let letters: Vec<char> = word.key.chars().collect();
        let name = |&number: &usize| &self.names[number];
        if let Some(numbers) = self.inflected(&letters, word.kind) {
            return numbers.iter().map(name).map(String::from_iter).collect();
        }
        let ends = letters.first().into_iter().chain(letters.last());
        let near = ends.filter_map(|letter| self.by_end_letter.get(letter)).flatten().map(name);
        near.filter(|name| is_misspelling(&letters, word.kind, name)).map(String::from_iter).collect()
    }
}
