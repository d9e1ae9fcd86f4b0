//! The pieces in which names are compared: a word, a number, or one character of a script that has no spaces.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::text::fold;

/// A word also ends before a capital, as in `AnnaBerg`. Korean counts as unspaced, since it attaches words to a name.
static UNIT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let unspaced = r"[\p{L}&&[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]]";
    // Korean vowels and finals that were typed apart, and half-width kana's voicing marks, belong to the letter before.
    let attached = r"[\p{M}\x{1160}-\x{11ff}\x{ff9e}\x{ff9f}]";
    // The range is of apostrophes, which Unicode counts as letters.
    let small = format!(r"(?:[\p{{L}}--[\p{{Lu}}\x{{2b9}}-\x{{2bf}}{unspaced}]][\p{{M}}\p{{Cf}}]*)");
    let capital = r"(?:\p{Lu}[\p{M}\p{Cf}]*)";
    Regex::new(&format!(r"{unspaced}{attached}*|\p{{N}}+|{capital}+{small}*|{small}+")).ok()
});

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Capitalised,
    LowerCase,
    /// A word of a script that has spaces and no case, such as Arabic.
    Caseless,
    Number,
    Ideograph,
    KoreanSyllable,
    /// One letter of kana, Thai or the like.
    UnspacedLetter,
}

impl Kind {
    fn of(first: char) -> Self {
        match first {
            '々' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'.. => Self::Ideograph,
            '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}' | '\u{ac00}'..='\u{d7ff}' => Self::KoreanSyllable,
            _ if first.is_numeric() => Self::Number,
            '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3000}'..='\u{31ff}' | '\u{ff66}'..='\u{ff9f}' => {
                Self::UnspacedLetter
            }
            _ if first.is_uppercase() => Self::Capitalised,
            _ if first.is_lowercase() => Self::LowerCase,
            _ => Self::Caseless,
        }
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Capitalised | Self::LowerCase | Self::Caseless)
    }

    pub fn is_syllable(self) -> bool {
        matches!(self, Self::Ideograph | Self::KoreanSyllable)
    }

    pub fn is_unspaced(self) -> bool {
        self.is_syllable() || self == Self::UnspacedLetter
    }
}

pub struct Unit {
    pub span: Range<usize>,
    /// The same however the unit was typed.
    pub key: String,
    pub kind: Kind,
}

impl Unit {
    pub fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }
}

/// One of the letters that stand for each other in a name. `None` for what only changes how a name is drawn.
fn usual_letter(letter: char) -> Option<char> {
    match letter {
        'ァ'..='ヶ' => char::from_u32(u32::from(letter) - u32::from('ァ') + u32::from('ぁ')),
        'ي' | 'ى' => Some('ی'),
        'ك' => Some('ک'),
        'ة' => Some('ه'),
        'ı' => Some('i'),
        '\u{640}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'.. => None,
        _ => Some(letter),
    }
}

pub fn units(text: &str) -> Vec<Unit> {
    let unit = |found: regex::Match| {
        let kind = Kind::of(found.as_str().chars().next()?);
        // In the unspaced scripts a mark is a vowel or another consonant, so it stays.
        let key: String = match kind.is_unspaced() {
            true => found.as_str().nfkc().filter_map(usual_letter).collect(),
            false => fold(found.as_str())
                .chars()
                .filter(|letter| letter.is_alphanumeric())
                .filter_map(usual_letter)
                .collect(),
        };
        (!key.is_empty()).then(|| Unit { span: found.range(), key, kind })
    };
    UNIT.iter().flat_map(|pattern| pattern.find_iter(text)).filter_map(unit).collect()
}
