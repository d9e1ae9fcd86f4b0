//! What stands between the braces, taken apart. Every text in it still has its escapes.

use quizhall_core::{language, t};

use super::syntax::{cloze_start, split_feedback, truth, unescaped};

/// Far more than any type allows, so that memory does not follow a file of nothing but markers.
const MAX_ENTRIES: usize = 1000;

pub struct Entry<'a> {
    /// `=`, `~`, or none before the first entry.
    pub marker: Option<u8>,
    pub weight: Option<f64>,
    pub text: &'a str,
    pub feedback: &'a str,
    /// All that follows the marker.
    pub whole: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Essay,
    TrueFalse(bool),
    Choices,
    Texts,
    Numbers,
    Pairs,
}

pub struct Answers<'a> {
    pub kind: Kind,
    /// All but the general feedback.
    pub body: &'a str,
    pub entries: Vec<Entry<'a>>,
    pub general_feedback: &'a str,
    /// Whether an `=` that Moodle would take for the start of a right answer was taken for text.
    pub has_equals_as_text: bool,
}

impl<'a> Answers<'a> {
    pub fn parse(inside: &'a str) -> Result<Self, String> {
        let general = unescaped(inside, b"#").filter(|&(at, _)| inside[at..].starts_with("####")).last();
        let (body, general_feedback) = general.map_or((inside, ""), |(at, _)| (inside[..at].trim(), &inside[at + 4..]));
        let has = |marker: &[u8]| unescaped(body, marker).next().is_some();
        let (kind, body) = match (cloze_start(body), body.strip_prefix('#')) {
            (Some(start), _) if start.kind.starts_with('N') => (Kind::Numbers, start.rest),
            (Some(start), _) if ["MC", "MU"].iter().any(|it| start.kind.starts_with(it)) => (Kind::Choices, start.rest),
            (Some(start), _) => (Kind::Texts, start.rest),
            (_, Some(numbers)) => (Kind::Numbers, numbers),
            _ if body.is_empty() => (Kind::Essay, body),
            _ if has(b"~") => (Kind::Choices, body),
            _ if has(b"=") && body.contains("->") => (Kind::Pairs, body),
            _ => (truth(split_feedback(body).0).map_or(Kind::Texts, Kind::TrueFalse), body),
        };
        let mut answers = Self { kind, body, entries: Vec::new(), general_feedback, has_equals_as_text: false };
        if !matches!(kind, Kind::TrueFalse(_)) {
            answers.split()?;
        }
        Ok(answers)
    }

    fn split(&mut self) -> Result<(), String> {
        let body = self.body;
        let is_one_a_line = is_one_a_line(body);
        let (mut start, mut marker) = (0, None);
        for (at, next) in unescaped(body, b"=~").chain([(body.len(), b'~')]) {
            if next == b'=' && is_one_a_line && is_within_text(&body[start..at], &body[at + 1..], marker) {
                self.has_equals_as_text = true;
                continue;
            }
            // Nothing stands before the first marker, or within `~=`.
            let whole = body[start..at].trim();
            if !whole.is_empty() || marker == Some(b'=') && self.kind == Kind::Choices {
                self.entries.push(Entry::new(marker, whole));
            }
            if self.entries.len() > MAX_ENTRIES {
                return Err(t!("It has more than {max} answers.", max = language::number(MAX_ENTRIES)));
            }
            (start, marker) = (at + 1, Some(next));
        }
        self.keep_sharps();
        Ok(())
    }

    /// The choice `C#` is a language or a note, unless the file ends every choice with a mark for its feedback.
    fn keep_sharps(&mut self) {
        if self.kind != Kind::Choices || self.entries.iter().all(|entry| entry.whole.contains('#')) {
            return;
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.feedback.is_empty()) {
            let last_word = entry.text.rsplit(' ').next().unwrap_or_default();
            let sharp = entry.whole.strip_suffix('#').and_then(|rest| rest.strip_suffix(entry.text));
            if let (Some(before), [b'A'..=b'G']) = (sharp, last_word.as_bytes()) {
                entry.text = &entry.whole[before.len()..];
            }
        }
    }
}

/// Whether several answers start a line each, and one of those is marked as right.
fn is_one_a_line(body: &str) -> bool {
    let marked = || body.lines().map(str::trim_start).filter(|line| line.starts_with(['=', '~']));
    marked().nth(1).is_some() && marked().any(|line| ["=", "~=", "~%"].iter().any(|start| line.starts_with(start)))
}

/// Tells the `=` of `2+2=4` or `x = 3` from one that starts a line, or is set off as in `~no =yes`.
fn is_within_text(before: &str, after: &str, marker: Option<u8>) -> bool {
    let line = before.trim_end_matches(|space: char| space.is_whitespace() && space != '\n');
    let is_first = line.ends_with('\n') || line.is_empty() && marker != Some(b'=');
    let is_set_off = line.len() < before.len() && after.starts_with(|next: char| !next.is_whitespace() && next != '=');
    !is_first && !is_set_off
}

impl<'a> Entry<'a> {
    fn new(marker: Option<u8>, whole: &'a str) -> Self {
        let (weight, rest) = split_weight(whole).map_or((None, whole), |(weight, rest)| (Some(weight), rest));
        let (text, feedback) = split_feedback(rest);
        Self { marker, weight, text, feedback, whole }
    }
}

/// Only a number between percent signs is a weight: `%reset` is an answer.
fn split_weight(text: &str) -> Option<(f64, &str)> {
    let (percent, rest) = text.strip_prefix('%')?.split_once('%')?;
    // The exponent moves the point without the error that a division would add.
    Some((format!("{}e-2", percent.replace(',', ".")).parse().ok()?, rest))
}
