//! The letter before a choice.

use std::ops::Range;

use quizhall_core::question::mcq::MAX_CHOICES;

use super::words::pattern;

const ALPHABETS: [&str; 4] = ["abcdefghijklmnopqrstuvwxyz", "абвгдежзиклм", "αβγδεζ", "①②③④⑤⑥⑦⑧"];
pub const LETTER: &str = "[a-zａ-ｈа-мсα-ζ①-⑧]";

pattern!(
    LABEL,
    r"^(?:option |opción |opção )?(?:[(（\[] ?({LETTER}) ?([)）\]])[.:]?|({LETTER}) ?(\.\)|\)\.|\.-|[.):、．）：。]|[-–—] |/ )|({LETTER})(\s)|([①-⑧])())"
);
pattern!(WITHIN, r"(?:^|[^a-z0-9а-я.'’/-])([(（]?{LETTER}[.)、．）])");

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    pub letter: char,
    /// What follows the letter.
    pub mark: char,
    /// False for what starts ordinary sentences too, as "A dog" and "e.g." do.
    pub is_sure: bool,
}

/// The small Latin letter that it looks like. Other keyboards give letters that nobody can tell from those.
pub fn look(letter: char) -> char {
    match letter.to_lowercase().next().unwrap_or(letter) {
        'а' | 'α' => 'a',
        'в' | 'β' => 'b',
        'с' => 'c',
        'е' | 'ε' => 'e',
        wide @ 'ａ'..='ｚ' => char::from_u32(u32::from(wide) - 0xfee0).unwrap_or(wide),
        other => other,
    }
}

/// The places that a letter may have, from 0: in its own alphabet, and as it looks.
pub fn places(letter: char) -> impl Iterator<Item = usize> {
    let place = |letter: char| ALPHABETS.iter().find_map(|alphabet| alphabet.chars().position(|own| own == letter));
    letter.to_lowercase().chain([look(letter)]).filter_map(place)
}

impl Label {
    /// The label that starts a text, and its length.
    pub fn starting(text: &str) -> Option<(Self, usize)> {
        let found = LABEL.captures(text)?;
        let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str().chars().next());
        let (letter, mark, length) = (parts.next()??, parts.next()?.unwrap_or('.'), found.get(0)?.end());
        let is_set_off = !text[length..].starts_with(|next: char| next.is_ascii_graphic());
        let (mark, is_sure) = match mark {
            ')' | '）' | ']' => (')', true),
            '.' | '、' | '．' | '。' => ('.', is_set_off || !letter.is_lowercase()),
            ':' | '：' => (':', is_set_off),
            _ if mark.is_whitespace() && letter.is_lowercase() => return None,
            _ if mark.is_whitespace() => (' ', false),
            _ => ('-', false),
        };
        Some((Self { letter, mark, is_sure }, length))
    }

    pub fn is_at(self, place: usize) -> bool {
        places(self.letter).any(|own| own == place)
    }

    pub fn follows(self, other: Self) -> bool {
        places(other.letter).any(|place| self.is_at(place + 1))
    }

    pub fn is_like(self, other: Self) -> bool {
        self.mark == other.mark && self.letter.is_lowercase() == other.letter.is_lowercase()
    }
}

/// A tab or a wide space, as between columns.
pub fn ends_in_gap(text: &str) -> bool {
    let gap = &text[text.trim_end().len()..];
    gap.len() > 2 || gap.contains('\t')
}

/// The labels of several choices on one line, with their places: `first` and those after it, or else from the first A.
pub fn in_turn(text: &str, first: Option<(Label, Range<usize>)>) -> Vec<(Label, Range<usize>)> {
    let mut found = Vec::from_iter(first);
    for start in WITHIN.all(text).filter_map(|within| Some(within.get(1)?.start())) {
        let Some((label, length)) = Label::starting(&text[start..]) else { continue };
        let is_next = match found.last() {
            Some((last, range)) => {
                let has_text = text
                    .get(range.end..start)
                    .is_some_and(|between| !between.trim_matches([' ', '\t', ',']).is_empty());
                let is_set_off = ends_in_gap(&text[..start]) && found.len() < MAX_CHOICES;
                (label.follows(*last) && !text[start + length..].trim().is_empty() || is_set_off)
                    && label.is_like(*last)
                    && has_text
            }
            None => label.is_at(0) && !text[start + length..].trim().is_empty(),
        };
        if is_next && (label.is_sure || ends_in_gap(&text[..start])) {
            found.push((label, start..start + length));
        }
    }
    found
}

/// The text before its choices, and those with their labels, where one cell of a sheet holds them all.
pub fn choices_in(text: &str) -> Option<(&str, Vec<&str>)> {
    let labels = in_turn(text, None);
    let ends = labels.iter().skip(1).map(|(_, label)| label.start).chain([text.len()]);
    let choices: Vec<&str> = labels.iter().zip(ends).map(|((_, label), end)| text[label.end..end].trim()).collect();
    Some((text[..labels.first()?.1.start].trim(), choices)).filter(|(_, choices)| choices.len() > 1)
}
