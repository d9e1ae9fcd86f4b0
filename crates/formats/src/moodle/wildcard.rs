//! Moodle's short answers, in which `*` stands for any text and `\*` for a star.

use quizhall_core::question::accepted::Accepted;
use quizhall_core::t;
use quizhall_core::text::plain_punctuation;

pub const ANYTHING: &str = ".*";

pub fn respelt() -> &'static str {
    t!("Moodle compares quotes, dashes and spaces exactly, so an answer was added with plain ones.")
}

pub fn read(answer: &str) -> Accepted {
    let marked = answer.replace("\\*", "\0");
    if !marked.contains('*') {
        return Accepted::text(marked.replace('\0', "*"));
    }
    let literals: Vec<String> = marked.split('*').map(|literal| regex::escape(&literal.replace('\0', "*"))).collect();
    Accepted { regex: Some(literals.join(ANYTHING)), ..Accepted::default() }
}

pub fn from_text(text: &str) -> String {
    text.trim().replace('*', "\\*")
}

/// An answer's text as a keyboard types it, unless one of `all` is that already.
pub fn as_typed(answer: &Accepted, all: &[Accepted]) -> Option<String> {
    let words: Vec<&str> = answer.text.as_deref()?.split_whitespace().collect();
    let typed: String = words.join(" ").chars().map(plain_punctuation).collect();
    all.iter().filter_map(|other| other.text.as_deref()).all(|text| text.trim() != typed).then_some(typed)
}

/// `None` unless the pattern is one that [`read`] makes.
pub fn from_regex(pattern: &str) -> Option<String> {
    let mut answer = String::new();
    let mut characters = pattern.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' if characters.next_if_eq(&'*').is_some() => answer.push_str("\\*"),
            '\\' => answer.extend(characters.next()),
            '.' if characters.next_if_eq(&'*').is_some() => answer.push('*'),
            literal => answer.push(literal),
        }
    }
    (read(answer.trim()).regex.as_deref() == Some(pattern)).then_some(answer)
}
