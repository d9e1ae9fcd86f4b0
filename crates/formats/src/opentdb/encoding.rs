//! A response has its texts in the encoding that was asked for, and does not say which.

use percent_encoding::percent_decode_str;
use quizhall_core::t;
use quizhall_core::text::excerpt;

use crate::{html, xml};

#[derive(Clone, Copy)]
pub enum Encoding {
    Entities,
    /// With a space as `%20` or as `+`. Both spell a plus sign `%2B`.
    Percent,
    Base64,
}

fn from_base64(text: &str) -> Option<String> {
    String::from_utf8(html::from_base64(text)?).ok()
}

impl Encoding {
    /// `kind` is the question's `type`, which may be missing.
    pub fn of<'a>(kind: &str, question: &'a String, others: impl Iterator<Item = &'a String> + Clone) -> Self {
        let is_made_of = |marks: &str| {
            let is_allowed = |character: char| character.is_ascii_alphanumeric() || marks.contains(character);
            others.clone().chain([question]).all(|text| text.chars().all(is_allowed))
        };
        let is_base64 = match kind {
            "" => is_made_of("+/=") && from_base64(question).is_some_and(|text| text.contains(' ')),
            kind => matches!(from_base64(kind).as_deref(), Some("multiple" | "boolean")),
        };
        let starts_with_byte = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
        let has_escapes = question.split('%').skip(1).any(starts_with_byte)
            || question.split('+').filter(|word| word.chars().filter(char::is_ascii_alphabetic).count() > 1).count()
                > 1;
        match (is_base64, has_escapes && is_made_of("%+-_.~!*'()")) {
            (true, _) => Self::Base64,
            (false, true) => Self::Percent,
            (false, false) => Self::Entities,
        }
    }

    pub fn decode(self, text: &str) -> Result<String, String> {
        let decoded = match self {
            Self::Entities => Some(xml::unescape(text)),
            Self::Percent => percent_decode_str(&text.replace('+', " ")).decode_utf8().ok().map(String::from),
            Self::Base64 => from_base64(text),
        };
        let damaged = || t!("'{text}' is not encoded as the rest of its question is.", text = excerpt(text));
        decoded.map(|text| text.trim().to_owned()).ok_or_else(damaged)
    }
}
