//! Checks and comparisons for text that people typed.

mod subject;

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::{Invalid, t};
pub use subject::Subject;

pub const MAX_NAME_CHARS: usize = 200;
pub const MAX_TEXT_CHARS: usize = 100_000;

/// Checks text that must say something.
pub fn check_required(field: &str, subject: Subject, text: &str, max_chars: usize) -> Result<(), Invalid> {
    if text.trim().is_empty() {
        return Err(Invalid::new(field, subject.empty()));
    }
    check_optional(field, subject, Some(text), max_chars)
}

pub fn checked_name(name: &str) -> Result<&str, Invalid> {
    check_required("name", Subject::Name, name, MAX_NAME_CHARS).map(|()| name.trim())
}

/// A question's name, on one line. A blank one is none.
pub fn optional_name(name: Option<&str>) -> Result<Option<String>, Invalid> {
    let name = name.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    check_optional("name", Subject::Name, Some(&name), MAX_NAME_CHARS)?;
    Ok(Some(name).filter(|name| !name.is_empty()))
}

pub fn check_optional(field: &str, subject: Subject, text: Option<&str>, max_chars: usize) -> Result<(), Invalid> {
    let text = text.unwrap_or_default();
    if text.len() > max_chars && text.chars().nth(max_chars).is_some() {
        return Err(Invalid::new(field, subject.longer_than(max_chars)));
    }
    if text.contains('\0') {
        return Err(Invalid::new(field, t!("The text holds a NUL character, which is not text.")));
    }
    Ok(())
}

/// The form in which text is searched and sorted: without case or accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let unmarked = text.nfkd().filter(|&character| !is_combining_mark(character)).map(plain_punctuation);
    without_case(&in_plain_letters(unmarked))
}

/// Where each word of a text is. Thai, Lao, Burmese, Khmer, Chinese and Japanese have no spaces, so there each character counts as one.
pub fn word_spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut goes_on) = (Vec::<Range<usize>>::new(), false);
    for (start, character) in text.char_indices() {
        let stands_alone = matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{9fff}')
            && !is_combining_mark(character);
        let is_letter = character.is_alphanumeric() || goes_on && is_combining_mark(character);
        match spans.last_mut() {
            Some(word) if is_letter && goes_on && !stands_alone => word.end = start + character.len_utf8(),
            _ if is_letter => spans.push(start..start + character.len_utf8()),
            _ => {}
        }
        goes_on = is_letter && !stands_alone;
    }
    spans
}

/// As a word limit counts, here and in the web app: what stands between spaces or long dashes and has a letter or a
/// digit, and each Chinese or Japanese character.
pub fn count_words(text: &str) -> usize {
    static WORD: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[^\s–—\p{Han}\p{Hiragana}\p{Katakana}]+").ok());
    let pieces = WORD.iter().flat_map(|word| word.find_iter(text));
    pieces.filter(|piece| piece.as_str().contains(char::is_alphanumeric)).count()
}

/// A text's words, folded.
pub fn words_in(text: &str) -> Vec<String> {
    word_spans(text).into_iter().map(|span| fold(&text[span])).collect()
}

/// Going through upper case makes "ß" meet "ss", and a final sigma meet the ordinary one.
pub(crate) fn without_case(text: &str) -> String {
    let dotless = text.chars().map(|character| if character == 'İ' { 'i' } else { character });
    dotless.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// The marks that writers may leave out. In the scripts of India and South-East Asia, a word needs its marks.
fn is_accent(character: char) -> bool {
    let is_hebrew_point = ('\u{591}'..='\u{5c7}').contains(&character) && is_combining_mark(character);
    // The madda and the hamza, U+0653 to U+0655, are parts of letters. U+0640 only stretches a word.
    let is_arabic_vowel = matches!(character, '\u{610}'..='\u{61a}' | '\u{640}' | '\u{64b}'..='\u{652}' | '\u{656}'..='\u{65f}' | '\u{670}')
        || ('\u{6d6}'..='\u{6ed}').contains(&character) && is_combining_mark(character);
    ('\u{300}'..='\u{36f}').contains(&character) || is_hebrew_point || is_arabic_vowel
}

pub(crate) fn without_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    in_plain_letters(text.nfd().filter(|&character| !is_accent(character)).nfc())
}

/// Respells the letters that Unicode does not take apart, as a keyboard without them types them.
fn in_plain_letters(characters: impl Iterator<Item = char>) -> String {
    const LETTERS: [(char, char, &str); 8] = [
        ('ł', 'Ł', "l"),
        ('ø', 'Ø', "o"),
        ('đ', 'Đ', "d"),
        ('ð', 'Ð', "d"),
        ('ħ', 'Ħ', "h"),
        ('æ', 'Æ', "ae"),
        ('œ', 'Œ', "oe"),
        ('þ', 'Þ', "th"),
    ];
    let mut text = String::new();
    for character in characters {
        match LETTERS.iter().find(|&&(small, capital, _)| character == small || character == capital) {
            Some(&(small, _, plain)) if character == small => text += plain,
            Some((.., plain)) => text += &plain.to_uppercase(),
            None => text.push(character),
        }
    }
    text
}

pub fn plain_punctuation(character: char) -> char {
    match character {
        '‘' | '’' | '‚' | 'ʼ' | '′' | '´' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '−' | '–' | '‐' => '-',
        '⁄' => '/',
        // Iberian keyboards have this key where others have the degree sign.
        'º' => '°',
        other => other,
    }
}

/// Unicode's default ignorable code points: direction marks, joiners, variation selectors and the like.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}' | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Arabic keyboards have twins of Persian letters and digits, and Hebrew ones type ASCII for Hebrew's punctuation.
fn without_twins(character: char) -> char {
    match character {
        '\u{64a}' => '\u{6cc}',
        '\u{643}' => '\u{6a9}',
        '\u{660}'..='\u{669}' => char::from_u32(u32::from(character) - 0x660 + 0x6f0).unwrap_or(character),
        '\u{5be}' => '-',
        '\u{5f3}' => '\'',
        '\u{5f4}' => '"',
        other => other,
    }
}

/// What one character counts as in a typed answer.
pub(crate) fn evened(character: char) -> String {
    match character {
        _ if is_invisible(character) => String::new(),
        // Raised and lowered digits mean something: 10² is not 102.
        '¹' | '²' | '³' | '\u{2070}'..='\u{209f}' => character.to_string(),
        _ => plain_punctuation(character).nfkc().map(plain_punctuation).map(without_twins).collect(),
    }
}

/// A typed answer with what keyboards and phones vary evened out: Unicode forms, spaces, quotes and dashes.
pub(crate) fn as_typed(text: &str) -> String {
    let mut even = String::new();
    for character in text.nfc() {
        // 1½ is 1 1/2, and not 11/2.
        if matches!(character, '¼'..='¾' | '⅐'..='⅞') && even.ends_with(|last: char| last.is_ascii_digit()) {
            even.push(' ');
        }
        even += &evened(character);
    }
    even.nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The form in which two typed answers are the same one, unless a question has other rules.
pub fn comparable(text: &str) -> String {
    without_case(&as_typed(text))
}

/// The form in which two texts are the same one: whatever an editor may change unasked is evened out.
pub fn canonical(text: &str) -> String {
    let text = text.trim().replace("\r\n", "\n");
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// The start of a text on one line, for naming it in a message.
pub fn excerpt(text: &str) -> String {
    excerpt_to(text, 60)
}

pub fn excerpt_to(text: &str, length: usize) -> String {
    let mut characters = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let start: String = characters.by_ref().take(length).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// "1 question", "2 questions", for the tools, which are in English. A translated message uses `plural!`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or_default();
    let ending = match noun {
        _ if count == 1 => "",
        "quiz" => "zes",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_and_accents_in_any_script() {
        for (one, other) in [
            ("Zürich", "ZURICH"),
            ("Straße", "strasse"),
            ("ΟΔΟΣ", "οδός"),
            ("Сеть", "сЕТЬ"),
            ("Łódź", "lodz"),
            ("SØREN", "Soren"),
            ("l’Œuvre", "l'oeuvre"),
        ] {
            assert_eq!(fold(one), fold(other));
        }
    }

    #[test]
    fn limits_count_characters_and_not_bytes() {
        assert!(check_required("name", Subject::Name, "ééé", 3).is_ok());
        assert!(check_required("name", Subject::Name, "éééé", 3).is_err());
    }

    #[test]
    fn an_excerpt_is_one_short_line() {
        assert_eq!(excerpt("  two\n  lines "), "two lines");
        assert_eq!(excerpt(&"é".repeat(61)), "é".repeat(60) + "…");
    }
}
