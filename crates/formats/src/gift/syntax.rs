//! GIFT's control characters: escapes, names, and the braces around answers.

use std::ops::Range;

use crate::lines::after_keyword;

const CONTROL: [char; 7] = ['\\', ':', '#', '=', '{', '}', '~'];

/// Where any of these control characters stands without a backslash before it.
pub fn unescaped<'a>(text: &'a str, wanted: &'a [u8]) -> impl Iterator<Item = (usize, u8)> + 'a {
    let mut is_escaped = false;
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let is_wanted = !is_escaped && wanted.contains(&byte);
        is_escaped = !is_escaped && byte == b'\\';
        is_wanted
    })
}

/// A backslash before anything else is text, as in `\(x\)`.
pub fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        plain.push(match characters.next_if(|next| character == '\\' && (CONTROL.contains(next) || *next == 'n')) {
            Some('n') => '\n',
            escaped => escaped.unwrap_or(character),
        });
    }
    plain
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in crate::lines::with_lf(text.trim()).chars() {
        match character {
            '\n' => escaped.push_str("\\n"),
            _ if CONTROL.contains(&character) => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// What stands before the first `#`, and the feedback after it.
pub fn split_feedback(text: &str) -> (&str, &str) {
    unescaped(text, b"#").next().map_or((text.trim(), ""), |(at, _)| (text[..at].trim(), text[at + 1..].trim()))
}

/// Splits `::name::` off the start.
pub fn split_name(text: &str) -> (Option<&str>, &str) {
    let named = text.strip_prefix("::").and_then(|rest| {
        let (end, _) = unescaped(rest, b":").find(|&(at, _)| rest[at..].starts_with("::"))?;
        Some((Some(&rest[..end]), &rest[end + 2..]))
    });
    named.unwrap_or((None, text))
}

pub fn category(line: &str) -> Option<&str> {
    after_keyword(line, "$CATEGORY:")
}

pub fn truth(word: &str) -> Option<bool> {
    let is_any = |words: [&str; 2]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    if is_any(["T", "TRUE"]) { Some(true) } else { is_any(["F", "FALSE"]).then_some(false) }
}

/// The start of a blank in Moodle's cloze questions, as `1:MC:`, which people also type into GIFT files.
pub struct ClozeStart<'a> {
    pub weight: Option<u32>,
    pub kind: &'a str,
    pub rest: &'a str,
}

pub fn cloze_start(text: &str) -> Option<ClozeStart<'_>> {
    let after_weight = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let named = after_weight.strip_prefix(':')?;
    let after_kind = named.trim_start_matches(|letter: char| letter.is_ascii_uppercase() || letter == '_');
    let kind = &named[..named.len() - after_kind.len()];
    let is_known =
        ["SA", "MW", "SHORTANSWER", "NM", "NUMERICAL", "MC", "MULTICHOICE"].iter().any(|it| kind.starts_with(it));
    let weight = text[..text.len() - after_weight.len()].parse().ok();
    Some(ClozeStart { weight, kind, rest: after_kind.strip_prefix(':').filter(|_| is_known)? })
}

/// Whether the brace at `at` plainly opens answers, and not a part of a formula or a program.
pub fn opens_answers(text: &str, at: usize) -> bool {
    let inside = text[at + 1..].trim_start();
    let rest = inside.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let is_truth = truth(&inside[..inside.len() - rest.len()]).is_some() && rest.trim_start().starts_with(['#', '}']);
    let is_essay = inside.strip_prefix('}').map(|after| after.trim_start_matches([' ', '\t']));
    inside.starts_with(['=', '~', '#'])
        || cloze_start(inside).is_some()
        || is_truth && !text[..at].ends_with('^')
        || is_essay.is_some_and(|after| after.is_empty() || after.starts_with('\n'))
}

pub struct Group {
    /// With its braces.
    pub range: Range<usize>,
    pub is_answers: bool,
}

impl Group {
    pub fn inside<'a>(&self, text: &'a str) -> &'a str {
        text[self.range.start + 1..self.range.end - 1].trim()
    }
}

/// The outermost pairs of braces, and `None` for a brace that is never closed.
pub fn groups(text: &str) -> impl Iterator<Item = Option<Group>> {
    let mut braces = unescaped(text, b"{}");
    std::iter::from_fn(move || {
        let (start, _) = braces.find(|&(_, brace)| brace == b'{')?;
        let mut depth = 1_usize;
        let end = braces.find(|&(_, brace)| {
            depth = if brace == b'{' { depth + 1 } else { depth - 1 };
            depth == 0
        });
        Some(end.map(|(end, _)| Group { range: start..end + 1, is_answers: opens_answers(text, start) }))
    })
}
