//! A Word document as lines of HTML, one for each paragraph. Nothing here knows of questions.

mod body;
mod line;
mod look;
mod maths;
mod numbering;
mod numerals;
mod package;
mod runs;
mod styles;
mod symbols;
mod table;
#[cfg(test)]
mod tests;

pub use line::LOST;
pub use package::{Pictures, is_document};

use quizhall_core::{language, t};

use crate::xml::{Element, Reader};
use crate::{MAX_FILE_BYTES, Unreadable};

const MAX_WARNINGS: usize = 10_000;
/// Of styles, of lists and of links. Word itself stops far sooner.
const MAX_DEFINITIONS: usize = 100_000;

pub struct Document<'a> {
    pub text: String,
    /// Each with its line of `text`, counted from 1.
    pub warnings: Vec<(usize, String)>,
    pub pictures: Pictures<'a>,
}

/// `is_label` says whether a cell's text starts a question or a choice. A table with such a cell only lays text out.
pub fn read(bytes: &[u8], is_label: fn(&str) -> bool) -> Result<Document<'_>, Unreadable> {
    let (parts, pictures) = package::open(bytes)?;
    let mut body = body::Body::new(&parts, is_label)?;
    let (mut text, mut warnings, mut number) = (String::new(), Vec::new(), 0);
    let mut reader = Reader::new(&parts.document);
    while let Some(start) = reader.next_named(&["p", "tbl", "altChunk", "AlternateContent", "del", "moveFrom"])? {
        for line in body.block(&reader.finish(start)?, false) {
            number += 1;
            text.extend([&line.heading_mark(), &line.html(), "\n"]);
            let losses = line.losses.iter().map(|loss| (number, loss.warning().to_owned()));
            warnings.extend(losses.take(MAX_WARNINGS - warnings.len()));
        }
        if text.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(Unreadable(t!("The document's text comes to more than the limit of {limit} MiB.", limit)));
        }
    }
    text.extend(body.leftover().map(|line| line.html() + "\n"));
    Ok(Document { text, warnings, pictures })
}

/// Word keeps nearly every setting as `<name val="…"/>`.
fn value<'a>(parent: &'a Element, name: &str) -> Option<&'a str> {
    parent.child(name)?.attribute("val")
}

fn number(parent: &Element, name: &str) -> Option<u32> {
    value(parent, name)?.trim().parse().ok()
}

/// A switch is on by being there, unless it says otherwise.
fn switch(parent: &Element, name: &str) -> Option<bool> {
    parent.child(name).map(|switch| !matches!(switch.attribute("val"), Some("0" | "false" | "off" | "none")))
}

/// Hands over the elements of these names one at a time.
fn each_definition(part: &str, names: &[&str], mut take: impl FnMut(&Element)) -> Result<(), Unreadable> {
    let mut reader = Reader::new(part);
    for _ in 0..=MAX_DEFINITIONS {
        let Some(start) = reader.next_named(names)? else { return Ok(()) };
        take(&reader.finish(start)?);
    }
    Err(Unreadable(t!(
        "The document has more styles, lists or links than the limit of {max}.",
        max = language::number(MAX_DEFINITIONS)
    )))
}
