//! A reading that is shown above its word, as `[雨](ruby: "あめ")`. It is spelt as a link so that every Markdown parser
//! knows where it ends, and so that no text which was written without ruby in mind can be taken for it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// The link's address. Its title is the reading.
pub const ADDRESS: &str = "ruby:";

static RUBY: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"\[((?:\\.|[^\[\]\\])+)\]\(ruby: +"((?:\\.|[^"\\])*)"\)"#).ok());

/// `word` is Markdown, and `reading` is plain text on one line.
pub fn markdown(word: &str, reading: &str) -> String {
    let escaped = |character: char| "\\\"&$|`".contains(character).then_some('\\').into_iter().chain([character]);
    format!("[{word}]({ADDRESS} \"{}\")", reading.chars().flat_map(escaped).collect::<String>())
}

fn respelt(text: &str, spell: impl Fn(&Captures) -> String) -> Cow<'_, str> {
    RUBY.as_ref().filter(|_| text.contains(ADDRESS)).map_or(text.into(), |ruby| ruby.replace_all(text, spell))
}

/// For where nothing can stand above a line: `雨(あめ)`.
pub fn in_brackets(text: &str) -> Cow<'_, str> {
    respelt(text, |found| format!("{}({})", &found[1], &found[2]))
}

pub fn without_readings(text: &str) -> Cow<'_, str> {
    respelt(text, |found| found[1].to_owned())
}
