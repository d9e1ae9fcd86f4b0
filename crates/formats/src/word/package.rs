//! The parts of a DOCX file, and the pictures beside them.

use std::collections::HashMap;

use quizhall_core::t;

use super::each_definition;
use crate::archive::{self, Archive};
use crate::{MAX_UNPACKED_BYTES, Unreadable, decode};

/// An address is written out wherever its picture stands.
const MAX_ADDRESS_BYTES: usize = 500;

pub struct Parts {
    pub document: String,
    pub styles: String,
    pub numbering: String,
    /// The `src` of each picture, by the id of its link.
    pub pictures: HashMap<String, String>,
}

pub struct Pictures<'a> {
    archive: Archive<'a>,
    entries: HashMap<String, usize>,
    /// So that many questions cannot have one large picture unpacked without end.
    unpacked: usize,
}

pub fn is_document(bytes: &[u8]) -> bool {
    archive::is_zip(bytes) && archive::names(bytes).iter().any(|name| is_main_part(&name.to_lowercase()))
}

/// Word for the web calls it `document2.xml`.
fn is_main_part(name: &str) -> bool {
    let suffix = name.strip_prefix("word/document").and_then(|rest| rest.strip_suffix(".xml"));
    suffix.is_some_and(|suffix| suffix.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn open(bytes: &[u8]) -> Result<(Parts, Pictures<'_>), Unreadable> {
    let other_kind =
        || Unreadable(t!("The file is not a DOCX document, or has a password. Save it as .docx without one.").into());
    if !archive::is_zip(bytes) {
        return Err(other_kind());
    }
    let mut archive = Archive::open(bytes)?;
    let entries: HashMap<_, _> = archive.entries().map(|(index, name)| (name.to_lowercase(), index)).collect();
    let main = entries.keys().filter(|name| is_main_part(name)).min().ok_or_else(other_kind)?;
    let mut text_of = |name: &str| match entries.get(name) {
        Some(&index) => {
            String::from_utf8(archive.read(index)?).or_else(|other| decode::text(other.as_bytes()).map(String::from))
        }
        None => Ok(String::new()),
    };
    let (mut styles, mut numbering, mut pictures) = (String::new(), String::new(), HashMap::new());
    each_definition(&text_of(&format!("{}.rels", main.replace("word/", "word/_rels/")))?, &["Relationship"], |link| {
        let [id, kind, target] = ["Id", "Type", "Target"].map(|name| link.attribute(name).unwrap_or_default());
        let address = if link.attribute("TargetMode") == Some("External") { target.into() } else { part_name(target) };
        match kind.rsplit('/').next() {
            Some("styles") => styles = address,
            Some("numbering") => numbering = address,
            Some("image") if address.len() <= MAX_ADDRESS_BYTES => drop(pictures.insert(id.to_owned(), address)),
            _ => {}
        }
    })?;
    let parts =
        Parts { document: text_of(main)?, styles: text_of(&styles)?, numbering: text_of(&numbering)?, pictures };
    Ok((parts, Pictures { archive, entries, unpacked: 0 }))
}

fn part_name(target: &str) -> String {
    let from_root = target.strip_prefix('/').or_else(|| target.strip_prefix("../"));
    from_root.map_or_else(|| format!("word/{}", target.trim_start_matches("./")), str::to_owned).to_lowercase()
}

impl Pictures<'_> {
    pub fn read(&mut self, src: &str) -> Option<Vec<u8>> {
        let index = self.entries.get(src).or_else(|| self.entries.get(&src.replace(' ', "%20")));
        let bytes = self.archive.read(*index.filter(|_| self.unpacked < 4 * MAX_UNPACKED_BYTES)?).ok()?;
        self.unpacked += bytes.len();
        Some(bytes)
    }
}
