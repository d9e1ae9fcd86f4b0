//! What a rewording leaves alone: a text's numbers, signs and negations.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::text::{fold, word_spans};

fn listed(words: &str) -> HashSet<String> {
    words.split_whitespace().map(fold).collect()
}

static NEGATIONS: LazyLock<HashSet<String>> = LazyLock::new(|| listed(include_str!("negations.txt")));
/// Without the words for 1, most of which are articles too. A change from 1 still shows in the other number.
static NUMBERS: LazyLock<HashSet<String>> = LazyLock::new(|| listed(include_str!("numbers.txt")));
static FILLERS: LazyLock<HashSet<String>> = LazyLock::new(|| listed(include_str!("fillers.txt")));

/// In the scripts that write no spaces, or join a negation to its word.
const NEGATIONS_WITHIN_WORDS: &[&str] = &[
    "不",
    "没",
    "沒",
    "无",
    "無",
    "非",
    "未",
    "否",
    "除",
    "错",
    "錯",
    "誤",
    "误",
    "以外",
    "ない",
    "なかっ",
    "なく",
    "ません",
    "ず",
    "않",
    "아니",
    "아닌",
    "없",
    "못",
    "틀린",
    " 안 ",
    "ไม่",
    "ยกเว้น",
    "ห้าม",
];
const NEGATING_PREFIXES: &[&str] = &[
    "un", "in", "im", "il", "ir", "non", "dis", "mis", "anti", "a", "an", "ab", "de", "des", "on", "o", "ne", "nie",
    "не", "без",
];
const NEGATING_ENDINGS: &[&str] = &[
    "less", "los", "lose", "losen", "loser", "loses", "loos", "maz", "mez", "siz", "suz", "miyor", "muyor", "mayan",
    "meyen", "madi", "medi", "mamistir",
];
const SIGNS: &str = "+<>=%^&|#¬≠≤≥×÷√±∞";

/// Whether a folded word says nothing of what a question is about.
pub fn is_filler(word: &str) -> bool {
    FILLERS.contains(word)
}

/// Whether one folded word is the other's negation, as "invalid" and "stateless" are.
pub fn are_opposites(one: &str, other: &str) -> bool {
    let negates = |negated: &str, plain: &str| {
        let shared = plain.chars().zip(negated.chars()).take_while(|(one, other)| one == other).count();
        let has_ending = |ending: &&str| negated.ends_with(ending) && !plain.ends_with(ending);
        negated.strip_suffix(plain).is_some_and(|prefix| plain.len() > 3 && NEGATING_PREFIXES.contains(&prefix))
            || shared > 2 && NEGATING_ENDINGS.iter().any(has_ending)
    };
    negates(one, other) || negates(other, one)
}

/// Two texts that differ in this ask different things, however alike they read.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Meaning {
    /// The numbers and signs as they are written, in their order.
    figures: Vec<String>,
    /// Each number in words, and each negation with the word that it stands before.
    words: Vec<String>,
}

fn figures(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let (mut figures, mut goes_on) = (Vec::<String>::new(), false);
    for (position, &character) in characters.iter().enumerate() {
        let at =
            |position: Option<usize>| position.and_then(|position| characters.get(position)).copied().unwrap_or(' ');
        let (before, after) = (at(position.checked_sub(1)), at(Some(position + 1)));
        let is_between_numbers = || {
            let [earlier, later] = [at(position.checked_sub(2)), at(Some(position + 2))];
            (before.is_numeric() || before == ' ' && earlier.is_numeric())
                && (after.is_numeric() || after == ' ' && later.is_numeric())
        };
        let counts = match character {
            '-' | '−' => is_between_numbers() || after.is_numeric() && !before.is_alphabetic(),
            '*' | '/' => is_between_numbers(),
            '.' => after.is_numeric() && !before.is_alphabetic(),
            ',' | ':' => before.is_numeric() && after.is_numeric(),
            '!' => after == '=' || after.is_alphanumeric() || before.is_numeric(),
            _ => character.is_numeric() || SIGNS.contains(character),
        };
        match figures.last_mut() {
            Some(figure) if counts && goes_on => figure.push(character),
            _ if counts => figures.push(character.into()),
            _ => {}
        }
        // "2+2" and "2 + 2" are the same, and "1 2" is not "12".
        goes_on = counts
            && (character.is_numeric() || matches!(character, '.' | ',' | ':'))
            && (after.is_numeric() || matches!(after, '.' | ',' | ':'));
    }
    figures
}

/// A text's words, folded, with "can't" and "cannot" as "can not".
pub fn words_of(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in word_spans(text).into_iter().map(|span| fold(&text[span])) {
        match (words.last_mut(), word.as_str()) {
            (Some(verb), "t") if verb.len() > 2 && verb.ends_with('n') => {
                if verb != "can" {
                    verb.pop();
                }
                words.push("not".to_owned());
            }
            (_, "cannot") => words.extend(["can", "not"].map(str::to_owned)),
            _ => words.push(word),
        }
    }
    words
}

impl Meaning {
    pub fn of(text: &str) -> Self {
        Self::with_words(text, &words_of(text))
    }

    pub fn with_words(text: &str, all: &[String]) -> Self {
        let (mut words, mut negates) = (Vec::new(), false);
        for word in all {
            let is_negation = NEGATIONS.contains(word);
            if is_negation || NUMBERS.contains(word) || negates && !is_filler(word) {
                words.push(word.clone());
                negates = is_negation;
            }
        }
        if !text.is_ascii() {
            words.extend(NEGATIONS_WITHIN_WORDS.iter().flat_map(|negation| text.matches(negation)).map(str::to_owned));
        }
        Self { figures: figures(text), words }
    }
}
