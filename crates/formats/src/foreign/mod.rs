//! Files that no reader takes. Each is refused by what it is, with what to do instead.

mod kinds;

use infer::MatcherType;
use kinds::Kind;

use crate::archive::{self, Glance};
use crate::{Unreadable, decode, table, xml};

/// Enough for any signature, and for what stands before the root of an XML file.
const START_BYTES: usize = 4096;
const MAX_MANIFEST_BYTES: usize = 4 << 20;
/// The container of Office's old formats, and of its new ones when they have a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const COMPOUND_ENTRY_BYTES: usize = 128;

#[derive(Clone, Copy)]
pub enum Wanted {
    Questions,
    ClassList,
}

pub fn refuse(bytes: &[u8], wanted: Wanted) -> Result<(), Unreadable> {
    let is_other_zip =
        || matches!(wanted, Wanted::ClassList) && Glance::at(bytes).is_some() && !table::is_workbook(bytes);
    let kind = kind_of(bytes).or_else(|| is_other_zip().then_some(kinds::ZIP));
    kind.map_or(Ok(()), |kind| Err(kind.refusal(wanted)))
}

pub fn is_foreign(bytes: &[u8]) -> bool {
    kind_of(bytes).is_some()
}

fn kind_of(bytes: &[u8]) -> Option<Kind> {
    let start = bytes.get(..START_BYTES).unwrap_or(bytes);
    if archive::is_zip(bytes) {
        of_zip(&mut Glance::at(bytes)?)
    } else if bytes.starts_with(COMPOUND_FILE) {
        Some(of_compound_file(bytes))
    } else if decode::is_binary(bytes) {
        // Only here, because many signatures are a few letters with which a text may start: `GIF`, `BM`, `MAC `.
        of_signature(start).or_else(|| of_text(start))
    } else {
        of_text(start)
    }
}

fn of_signature(start: &[u8]) -> Option<Kind> {
    let found = infer::get(start)?;
    Some(match (found.matcher_type(), found.extension()) {
        (_, "pdf") => kinds::PDF,
        (_, "sqlite") => kinds::SQLITE,
        (_, "rar") => kinds::RAR,
        (_, "7z") => kinds::SEVEN_ZIP,
        (_, "gz") => kinds::GZIP,
        (_, "tar" | "bz2" | "xz" | "zst" | "lz" | "lz4" | "cab") => kinds::ARCHIVE,
        (_, "exe" | "elf" | "mach" | "wasm" | "class" | "deb" | "rpm") => kinds::PROGRAM,
        (MatcherType::Image, _) => kinds::PICTURE,
        (MatcherType::Audio, _) => kinds::SOUND,
        (MatcherType::Video, _) => kinds::VIDEO,
        (MatcherType::Book, _) => kinds::BOOK,
        (MatcherType::Font, _) => kinds::FONT,
        _ => return None,
    })
}

fn of_text(start: &[u8]) -> Option<Kind> {
    let start = String::from_utf8_lossy(start).to_ascii_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let openings = [
        ("%pdf-", kinds::PDF),
        ("{\\rtf", kinds::RTF),
        ("<!doctype html", kinds::WEB_PAGE),
        ("mime-version:", kinds::WEB_PAGE),
        ("from: <saved by", kinds::WEB_PAGE),
        ("version https://git-lfs.", kinds::LFS_POINTER),
        ("[internetshortcut]", kinds::SHORTCUT),
        ("\\documentclass", kinds::LATEX),
    ];
    let by_root = || {
        let root = start.starts_with('<').then(|| xml::Reader::new(start).next_start().ok()?)??;
        Some(match root.name.as_str() {
            // A question about HTML may start with the bare tag too.
            "html" if !root.attributes.is_empty() || ["<head", "<body"].iter().any(|tag| start.contains(tag)) => {
                kinds::WEB_PAGE
            }
            "svg" if root.attribute("xmlns").is_some() => kinds::PICTURE,
            "qti-assessment-item" | "qti-assessment-test" => kinds::QTI_3,
            "pool" => kinds::BLACKBOARD_POOL,
            "workbook" => kinds::OTHER_WORKBOOK,
            "document" if start.contains("opendocument") => kinds::FLAT_OPEN_DOCUMENT,
            _ => return None,
        })
    };
    openings.into_iter().find(|(opening, _)| start.starts_with(opening)).map(|(_, kind)| kind).or_else(by_root)
}

/// By the name of its main stream, with which an entry of its directory starts.
fn of_compound_file(bytes: &[u8]) -> Kind {
    let streams = [
        ("EncryptedPackage", kinds::PROTECTED),
        ("WordDocument", kinds::OLD_WORD),
        ("PowerPoint Document", kinds::SLIDES),
        ("Workbook", kinds::OLD_EXCEL),
        ("Book", kinds::OLD_EXCEL),
    ];
    let has_stream = |name: &str| {
        let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
        bytes.chunks(COMPOUND_ENTRY_BYTES).any(|entry| entry.starts_with(&name))
    };
    streams.into_iter().find(|(name, _)| has_stream(name)).map_or(kinds::OLD_OFFICE, |(_, kind)| kind)
}

/// A workbook is of no foreign kind, and nor is a zip that may hold QTI.
fn of_zip(zip: &mut Glance) -> Option<Kind> {
    let parts = [
        ("word/document.xml", kinds::WORD),
        ("ppt/presentation.xml", kinds::SLIDES),
        ("xl/workbook.bin", kinds::OTHER_WORKBOOK),
        ("encrypted-package", kinds::PROTECTED),
        ("h5p.json", kinds::H5P),
        ("collection.anki2", kinds::ANKI),
        ("collection.anki21", kinds::ANKI),
        ("collection.anki21b", kinds::ANKI),
        ("index/document.iwa", kinds::IWORK),
        ("quicklook/thumbnail.jpg", kinds::IWORK),
        ("meta-inf/container.xml", kinds::BOOK),
    ];
    if let Some((_, kind)) = parts.into_iter().find(|(part, _)| zip.names().any(|name| name == *part)) {
        return Some(kind);
    }
    if let Some(kind) = zip.text("mimetype", START_BYTES)
        && let Some((_, kind)) = kind.split_once("opendocument.")
    {
        let manifest = zip.text("meta-inf/manifest.xml", MAX_MANIFEST_BYTES).unwrap_or_default();
        return match kind {
            _ if manifest.contains(":encryption-data") => Some(kinds::PROTECTED),
            kind if kind.starts_with("spreadsheet") => None,
            kind if kind.starts_with("presentation") => Some(kinds::SLIDES),
            kind if kind.starts_with("text") => Some(kinds::ODT),
            _ => Some(kinds::PICTURE),
        };
    }
    let Some(manifest) = zip.names().find(|name| name.rsplit('/').next() == Some("imsmanifest.xml")) else {
        let may_be_qti = |name: String| [".xml", ".qti", ".dat"].iter().any(|ending| name.ends_with(ending));
        return (!zip.names().any(may_be_qti)).then_some(kinds::ZIP);
    };
    let manifest = zip.text(&manifest, MAX_MANIFEST_BYTES)?;
    let lists = |kinds: &[&str]| kinds.iter().any(|kind| manifest.contains(kind));
    if lists(&["xmlv1p", "xmlv2p", "x-bb-qti"]) {
        return None;
    }
    let resources = [("xmlv3p", kinds::QTI_3), ("x-bb-pool", kinds::BLACKBOARD_POOL), ("adlcp:scorm", kinds::SCORM)];
    resources.into_iter().find(|(resource, _)| lists(&[resource])).map(|(_, kind)| kind)
}
