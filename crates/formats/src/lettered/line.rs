//! One line of a file, with its sign.

use std::borrow::Cow;

use super::Dialect;
use super::label::Label;
use super::sign::{Sign, Signed, key_start};
use super::styled::Styled;

pub struct Line<'a> {
    pub number: usize,
    pub source: Cow<'a, str>,
    pub sign: Sign,
    /// Of a heading.
    pub level: Option<u8>,
    /// Where in the bare text its sign starts and ends.
    sign_range: (u16, u16),
    /// Whether no blank line stands above it.
    pub adjoins: bool,
    /// Whether it only goes on with the text of the line above.
    pub goes_on: bool,
    pub dialect: Dialect,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, source: Cow<'a, str>, dialect: Dialect, level: Option<usize>) -> Self {
        let Signed { sign, start, end, level } =
            Signed::of(&Styled::of(&source, dialect), dialect != Dialect::Plain, level);
        let short = |place: usize| u16::try_from(place).unwrap_or_default();
        let level = level.and_then(|level| level.try_into().ok());
        Self {
            number,
            source,
            sign,
            level,
            sign_range: (short(start), short(end)),
            adjoins: false,
            goes_on: false,
            dialect,
        }
    }

    /// A part of this line as a line of its own.
    pub fn part(&self, source: String, is_first: bool) -> Self {
        let part = Self::new(self.number, source.into(), self.dialect, None);
        Self { adjoins: self.adjoins || !is_first, goes_on: self.goes_on && is_first, ..part }
    }

    pub fn styled(&self) -> Styled<'_> {
        Styled::of(&self.source, self.dialect)
    }

    pub fn sign_start(&self) -> usize {
        self.sign_range.0.into()
    }

    pub fn sign_end(&self) -> usize {
        self.sign_range.1.into()
    }

    /// What follows its sign, without emphasis.
    pub fn value(&self) -> String {
        let bare = self.styled().bare;
        let text = bare.get(self.sign_end()..).unwrap_or_default().trim();
        let text = text.trim_end_matches("</details>").trim_end();
        // A fold that says "Answer" may hide "Answer: B".
        text[key_start(text).filter(|_| self.sign == Sign::Key).unwrap_or_default()..].to_owned()
    }

    /// Makes all its text a key, as a lone letter is below the choices.
    pub fn become_key(&mut self) {
        (self.sign, self.sign_range.1, self.goes_on) = (Sign::Key, self.sign_range.0, false);
    }

    /// In a list without labels, what looks like a sign is only how a choice starts.
    pub fn become_text(&mut self) {
        (self.sign, self.sign_range.1) = (if self.is_bullet() { Sign::Bullet } else { Sign::Prose }, self.sign_range.0);
    }

    pub fn is_bullet(&self) -> bool {
        let has_bullet =
            || self.styled().bare.get(..self.sign_start()).is_some_and(|lead| lead.contains(['-', '*', '+', '•']));
        self.sign == Sign::Bullet
            || matches!(self.sign, Sign::Number { .. } | Sign::Label(_) | Sign::Note) && has_bullet()
    }

    pub fn indent(&self) -> usize {
        indent_of(&self.source)
    }

    pub fn label(&self) -> Option<Label> {
        if let Sign::Label(label) = self.sign { Some(label) } else { None }
    }

    pub fn sure_label(&self) -> Option<Label> {
        self.label().filter(|label| label.is_sure)
    }

    pub fn is_key(&self) -> bool {
        self.sign == Sign::Key
    }

    pub fn is_box(&self) -> bool {
        matches!(self.sign, Sign::Box(_))
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.sign, Sign::Number { is_sure: true, .. })
    }

    /// A heading that may be a question or a section, unlike "Explanation".
    pub fn is_heading(&self) -> bool {
        self.level.is_some() && matches!(self.sign, Sign::Prose | Sign::Number { .. } | Sign::Label(_) | Sign::Asks)
    }

    /// Whether a question's text could start here.
    pub fn is_sentence(&self) -> bool {
        let may_be_text =
            matches!(self.sign, Sign::Prose | Sign::Number { .. } | Sign::Label(_) | Sign::Bullet | Sign::Asks);
        may_be_text && !self.source.trim_start().starts_with("![")
    }

    /// All its text after any marks of a heading or a list, without emphasis.
    pub fn text(&self) -> String {
        self.styled().bare.get(self.sign_start()..).unwrap_or_default().trim().trim_end_matches("</details>").to_owned()
    }

    pub fn become_code(&mut self, is_closed: bool) {
        (self.sign, self.sign_range) = (Sign::Code { is_closed }, (0, 0));
    }

    pub fn is_code(&self) -> bool {
        matches!(self.sign, Sign::Code { .. })
    }

    pub fn is_quotation(&self) -> bool {
        self.dialect == Dialect::Markdown && self.source.trim_start().starts_with('>')
    }

    pub fn asks(&self) -> bool {
        !self.is_code() && self.styled().bare.trim_end_matches(['*', '_', ' ']).ends_with(['?', '？'])
    }

    /// Whether its sign may be no more than how a sentence starts.
    pub fn is_text(&self) -> bool {
        match self.sign {
            Sign::Number { is_sure, .. } | Sign::Label(Label { is_sure, .. }) => !is_sure,
            sign => sign == Sign::Prose,
        }
    }
}

pub fn indent_of(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

pub fn paragraphs<'l, 'a>(lines: &'l [Line<'a>]) -> impl DoubleEndedIterator<Item = &'l [Line<'a>]> + Clone {
    lines.chunk_by(|_, next| next.goes_on)
}

/// The run of backticks or tildes that opens a code block.
pub fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    Some(&line[..line.len() - info.len()]).filter(|run| run.len() >= 3 && !info.contains(mark))
}
