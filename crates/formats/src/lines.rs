//! A text file's lines, for the formats that are read line by line.

use std::borrow::Cow;

use quizhall_core::t;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub start: usize,
    /// Without its line end.
    pub text: &'a str,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// With LF for CRLF and for CR.
pub fn with_lf(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The lines of a text whose line ends are LF.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split('\n').zip(1..).scan(0, |next, (text, number)| {
        let start = std::mem::replace(next, *next + text.len() + 1);
        Some(Line { number, start, text })
    })
}

pub fn at(line: usize) -> String {
    t!("line {line}", line)
}

/// A row of a sheet, as a problem's place.
pub fn row(number: usize) -> String {
    t!("row {number}", number)
}

/// What follows `keyword`, in whatever letter case that is written.
pub fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    text.split_at_checked(keyword.len()).filter(|(start, _)| start.eq_ignore_ascii_case(keyword)).map(|(_, rest)| rest)
}
