//! Splits a student's run of letters, such as `axsinx`, into the names and functions that it is made of.

use super::letters::{GREEK, KEYWORDS, unified};
use super::{Fault, Function};
use crate::{language, t};

const MAX_WORD: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece<'a> {
    Name(&'a str),
    Function(Function),
}

/// What a piece costs. The cheapest split wins: one that is spelled as declared, and then one of few pieces.
const EXACT: u32 = 10;
const RESPELLED: u32 = 11;
const OTHER_CASE: u32 = 1000;

pub(super) struct Vocabulary<'a> {
    names: &'a [&'a str],
    spellings: Vec<(Vec<char>, &'a str, u32)>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(names: &'a [&'a str]) -> Self {
        let mut spellings = Vec::new();
        for &name in names.iter().chain(&["pi", "e"]).filter(|name| !name.is_empty()) {
            spellings.push((name.chars().collect(), name, if names.contains(&name) { EXACT } else { RESPELLED }));
            spellings.extend(respellings(name).into_iter().map(|spelling| (spelling, name, RESPELLED)));
        }
        Self { names, spellings }
    }

    pub fn declares(&self, name: &str) -> bool {
        self.names.contains(&name)
    }

    /// Whether the word is nothing but declared names, as they were declared.
    pub fn is_product(&self, word: &[char]) -> bool {
        let mut reached = vec![false; word.len() + 1];
        reached[0] = true;
        for start in 0..word.len() {
            for (spelling, ..) in self.spellings.iter().filter(|(.., cost)| *cost == EXACT) {
                if reached[start] && word[start..].starts_with(spelling) {
                    reached[start + spelling.len()] = true;
                }
            }
        }
        reached[word.len()]
    }

    /// The pieces with their lengths, up to the first digit or `_` that is part of none. `next` follows the word.
    pub fn split(&self, word: &[char], next: Option<char>, at: usize) -> Result<Vec<(Piece<'a>, usize)>, Fault> {
        if word.len() > MAX_WORD {
            return Err(Fault::new(at, t!("This run of letters is too long. Put * between them.")));
        }
        // For each start, the cost of the cheapest split from there on, and its first piece.
        let mut best = vec![None; word.len() + 1];
        best[word.len()] = Some((0, None));
        for start in (0..word.len()).rev() {
            best[start] = if word[start].is_alphabetic() {
                let ways = self
                    .pieces(&word[start..], next)
                    .filter_map(|(piece, length, cost)| Some((cost + best[start + length]?.0, Some((piece, length)))));
                ways.min_by_key(|(cost, _)| *cost)
            } else {
                Some((2 * OTHER_CASE, None))
            };
        }
        let (mut pieces, mut start) = (Vec::new(), 0);
        while let Some((_, Some((piece, length)))) = best[start] {
            self.refuse_two_readings(piece, &word[start..start + length], at + start)?;
            pieces.push((piece, length));
            start += length;
        }
        if pieces.is_empty() { Err(self.unknown(word, at)) } else { Ok(pieces) }
    }

    fn pieces(&self, rest: &[char], next: Option<char>) -> impl Iterator<Item = (Piece<'a>, usize, u32)> {
        let names = self.spellings.iter().filter_map(move |(spelling, name, cost)| {
            let typed = rest.get(..spelling.len())?;
            let pairs = || typed.iter().zip(spelling).map(|(one, other)| (unified(*one), unified(*other)));
            let cost = if typed == spelling {
                *cost
            } else if pairs().all(|(one, other)| one == other) {
                RESPELLED
            } else {
                pairs().all(|(one, other)| one.to_lowercase().eq(other.to_lowercase())).then_some(OTHER_CASE + cost)?
            };
            Some((Piece::Name(name), spelling.len(), cost))
        });
        let functions = Function::SPELLINGS.iter().filter_map(move |&(spelling, function)| {
            let typed = rest.get(..spelling.len())?;
            if !typed.iter().zip(spelling.chars()).all(|(one, other)| one.to_ascii_lowercase() == other) {
                return None;
            }
            let ends_word = rest.len() == spelling.len();
            let is_called = ends_word && next == Some('(');
            let has_operand = !ends_word || next.is_some_and(|next| !"+*/)]},;=<>".contains(next));
            // `log25` is the logarithm of 25.
            let takes_digit =
                spelling.ends_with(|last: char| last.is_ascii_digit()) && (!ends_word || next == Some('-'));
            let cost = match () {
                () if is_called => EXACT - 1,
                () if takes_digit || !function.may_go_bare() && !ends_word => return None,
                () if has_operand && function.may_go_bare() => RESPELLED,
                // Only so that the parser can say what is missing.
                () => 4 * OTHER_CASE,
            };
            Some((Piece::Function(function), spelling.len(), cost))
        });
        names.chain(functions)
    }

    fn refuse_two_readings(&self, piece: Piece, typed: &[char], at: usize) -> Result<(), Fault> {
        if let (Piece::Function(function), ['a', rest @ ..]) = (piece, typed)
            && self.declares("a")
            && let Some(plain) = Function::named(&String::from_iter(rest))
        {
            let (plain, inverse) = (plain.name(), function.name());
            return Err(Fault::new(
                at,
                t!("a{plain} has two readings here. Write a*{plain} or {inverse}.", plain, inverse),
            ));
        }
        Ok(())
    }

    fn unknown(&self, word: &[char], at: usize) -> Fault {
        let (word, names) = (String::from_iter(word), language::comma_list(self.names.iter()));
        let message = match self.names.len() {
            0 => t!("“{word}” is not known here. Use only numbers, pi, e and functions.", word),
            1 => t!("“{word}” is not known here. The letter to use is {names}.", word, names),
            _ => t!("“{word}” is not known here. The letters to use are {names}.", word, names),
        };
        Fault::new(at, message)
    }
}

/// `v_0` may be typed `v0`, and `theta` may be typed `θ`, and the other way round.
fn respellings(name: &str) -> Vec<Vec<char>> {
    let name: String = name.chars().map(unified).collect();
    let digits = || name.find(|letter: char| letter.is_ascii_digit()).map(|at| name.split_at(at));
    let (stem, index) = name.split_once('_').or_else(digits).unwrap_or((&name, ""));
    let mut stems = vec![stem.to_owned()];
    for (word, letter) in GREEK {
        stems.extend(stem.strip_prefix(word).map(|rest| format!("{letter}{rest}")));
        stems.extend(stem.strip_prefix(letter).map(|rest| format!("{word}{rest}")));
    }
    let joints: &[&str] = if index.is_empty() { &[""] } else { &["", "_"] };
    let spellings = stems.iter().flat_map(|stem| joints.iter().map(move |joint| format!("{stem}{joint}{index}")));
    let usable = |spelling: &String| !spelling.is_empty() && !KEYWORDS.contains(&spelling.as_str());
    spellings.filter(usable).map(|spelling| spelling.chars().collect()).collect()
}
