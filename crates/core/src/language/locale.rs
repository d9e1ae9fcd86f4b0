//! Numbers, lists and punctuation. Their patterns are messages like any other, so a catalogue holds all of a language.

use std::fmt::Display;

use super::current;
use crate::t;

/// A whole or decimal number. English has it as it displays itself, "1234.5", which is also how it is typed.
pub fn number(value: impl Display) -> String {
    if current().is_some() { grouped(value) } else { value.to_string() }
}

/// As [`number`], with its digits in groups in English too: "1,234.5".
pub fn grouped(value: impl Display) -> String {
    with_separators(&value.to_string())
}

fn with_separators(written: &str) -> String {
    let (sign, unsigned) = written.strip_prefix('-').map_or(("", written), |unsigned| ("-", unsigned));
    let (whole, decimals) = unsigned.split_once('.').map_or((unsigned, None), |(whole, rest)| (whole, Some(rest)));
    if whole.is_empty() || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return written.to_owned();
    }
    let groups = whole.as_bytes().rchunks(3).rev().map(|group| String::from_utf8_lossy(group).into_owned());
    let whole = groups.reduce(|thousands, units| t!("{thousands},{units}", thousands, units)).unwrap_or_default();
    match decimals {
        Some(decimals) => format!("{sign}{}", t!("{whole}.{decimals}", whole, decimals)),
        None => format!("{sign}{whole}"),
    }
}

/// "a, b and c"
pub fn and_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(texts(items), |others, last| t!("{others} and {last}", others, last))
}

/// "a, b or c"
pub fn or_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(texts(items), |others, last| t!("{others} or {last}", others, last))
}

/// "a, b, c", as after a colon.
pub fn comma_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(texts(items), with_comma)
}

fn texts(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn with_comma(others: String, next: String) -> String {
    t!("{others}, {next}", others, next)
}

fn list(mut items: Vec<String>, with_last: fn(String, String) -> String) -> String {
    let last = items.pop().unwrap_or_default();
    match items.into_iter().reduce(with_comma) {
        Some(others) => with_last(others, last),
        None => last,
    }
}

/// "Choice 2: Its text is empty."
pub fn labelled(label: impl Display, text: impl Display) -> String {
    t!("{label}: {text}", label, text)
}

/// For the items of a list. A sentence has its quotation marks in its own text.
pub fn quoted(text: impl Display) -> String {
    t!("'{text}'", text)
}
