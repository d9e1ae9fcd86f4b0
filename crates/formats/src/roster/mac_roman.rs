//! Excel on a Mac saves "CSV (Macintosh)" in Mac Roman, which the detector of encodings does not know. Such a list is refused,
//! because its names would be stored garbled: René as RenŽ.

use encoding_rs::{MACINTOSH, WINDOWS_1252};
use quizhall_core::text::excerpt;

use crate::Unreadable;

/// The words in which an encoding shows: those with both ASCII letters and other characters.
fn mixed_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| character.is_ascii() && !character.is_ascii_alphabetic());
    words.filter(|word| !word.is_ascii() && word.contains(|character: char| character.is_ascii()))
}

/// Latin letters in the case that a name has them in, also after `O’` or `D’`.
fn is_name(word: &str) -> bool {
    let name = word.split_once('’').filter(|(particle, _)| particle.len() <= 2).map_or(word, |(_, name)| name);
    let is_latin = |letter: char| letter.is_alphabetic() && letter < '\u{250}';
    let is_in_capitals = !name.contains(char::is_lowercase);
    let name = name.strip_prefix("Mc").unwrap_or(name);
    name.chars().all(is_latin) && (is_in_capitals || !name.chars().skip(1).any(char::is_uppercase))
}

pub fn refuse(bytes: &[u8]) -> Result<(), Unreadable> {
    if str::from_utf8(bytes).is_ok() || bytes.contains(&0) {
        return Ok(());
    }
    let [on_a_mac, on_windows] =
        [MACINTOSH, WINDOWS_1252].map(|encoding| encoding.decode_without_bom_handling(bytes).0);
    let is_mac_roman = mixed_words(&on_a_mac).all(is_name) && !mixed_words(&on_windows).all(is_name);
    match mixed_words(&on_a_mac).next().filter(|_| is_mac_roman).map(excerpt) {
        Some(name) => Err(Unreadable(format!(
            "The file seems to be in the old Mac Roman encoding, so names such as '{name}' would be garbled. \
             Save it as CSV UTF-8 or as XLSX."
        ))),
        None => Ok(()),
    }
}
