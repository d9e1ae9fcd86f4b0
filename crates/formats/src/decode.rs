//! The one place where a file's bytes become text.

use std::borrow::Cow;
use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use quizhall_core::t;
use quizhall_core::text::{excerpt, excerpt_to};

use crate::foreign::{self, Wanted};
use crate::{Refusal, Remedy, Unreadable, archive};

/// The detector is slow, and sure of its guess long before it has seen this much.
const SAMPLE_BYTES: usize = 64 * 1024;
const SHOWN_WORDS: usize = 8;
const SHOWN_WORD_CHARS: usize = 24;

fn not_text() -> &'static str {
    t!("The file is not text in one encoding. Save it as UTF-8.")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// By any label of the WHATWG Encoding Standard.
    pub fn named(label: &str) -> Result<Self, String> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            let label = excerpt(label);
            t!("The encoding '{label}' is unknown. Use a name such as utf-8, windows-1252, macintosh or gbk.", label)
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0.name())
    }
}

/// How a file was read whose bytes do not prove their encoding.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decoded {
    pub encoding: Encoding,
    /// Some words that another encoding would spell differently, by which a person can tell whether this one is right.
    pub sample: Vec<String>,
}

pub fn is_binary(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_none() && bytes.contains(&0)
}

fn guess(bytes: &[u8]) -> Encoding {
    if str::from_utf8(bytes).is_ok() {
        return Encoding(UTF_8);
    }
    let sample = bytes.get(..encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES).unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    Encoding(detector.guess(None, Utf8Detection::Allow))
}

/// A byte order mark overrules `encoding`.
fn text_in(bytes: &[u8], encoding: Encoding) -> Option<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding.0.decode(bytes);
    (!is_malformed && !text.contains('\0')).then_some(text)
}

pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    let Some(text) = text_in(bytes, guess(bytes)) else {
        foreign::refuse(bytes, Wanted::Questions)?;
        let packed = t!("This is a workbook or a zip, and not text. Import it without naming a format.");
        return Err(Unreadable(if archive::is_zip(bytes) { packed } else { not_text() }.to_owned()));
    };
    Ok(text)
}

/// Gives `read` a text file in UTF-8, from the encoding that was `said` or else guessed, and any other file as it is.
pub fn in_utf8<T>(
    bytes: &[u8],
    said: Option<Encoding>,
    read: impl FnOnce(&[u8]) -> Result<T, Refusal>,
) -> Result<(T, Option<Decoded>), Refusal> {
    let may_hold_zeros = said.is_some_and(|Encoding(said)| said == UTF_16LE || said == UTF_16BE);
    if archive::is_zip(bytes) || is_binary(bytes) && !may_hold_zeros {
        return Ok((read(bytes)?, None));
    }
    let encoding = said.unwrap_or_else(|| guess(bytes));
    let Some(text) = text_in(bytes, encoding) else {
        let reason =
            said.map_or(not_text().to_owned(), |said| t!("The file is not text in the encoding {said}.", said));
        return Err(Refusal { reason, remedy: Some(Remedy::SayEncoding) });
    };
    let is_certain = text.as_bytes() == bytes || encoding_rs::Encoding::for_bom(bytes).is_some();
    match read(text.as_bytes()) {
        Ok(read) => Ok((read, (!is_certain).then(|| Decoded { encoding, sample: telling_words(&text) }))),
        // With the wrong letters, a header or the word before a key is not found.
        Err(Refusal { reason, remedy: None }) if !is_certain && !foreign::is_foreign(text.as_bytes()) => Err(Refusal {
            reason: t!("{reason} The file was read in the encoding {encoding}.", reason, encoding),
            remedy: Some(Remedy::SayEncoding),
        }),
        Err(refusal) => Err(refusal),
    }
}

fn telling_words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| character.is_ascii() && !character.is_ascii_alphanumeric());
    let mut sample = Vec::new();
    for word in words.filter(|word| !word.is_ascii()).map(|word| excerpt_to(word, SHOWN_WORD_CHARS)) {
        if sample.len() == SHOWN_WORDS {
            break;
        }
        if !sample.contains(&word) {
            sample.push(word);
        }
    }
    sample
}
