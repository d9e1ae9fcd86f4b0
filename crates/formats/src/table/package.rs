//! The XML parts of an XLSX file, and the links between them.

use std::collections::HashMap;

use quizhall_core::t;
use quizhall_core::text::excerpt;

use crate::archive::Archive;
use crate::{Unreadable, xml};

pub const WORKBOOK: &str = "xl/workbook.xml";
const LINKS: &str = "xl/_rels/workbook.xml.rels";

pub struct Package<'a> {
    archive: Archive<'a>,
    unread: HashMap<String, usize>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let archive = Archive::open(bytes)?;
        let unread: HashMap<_, _> = archive.entries().map(|(index, name)| (name.to_lowercase(), index)).collect();
        Ok(Self { archive, unread })
    }

    /// Gives each part only once, so that many sheets cannot have one large part read over and over.
    pub fn take(&mut self, name: &str) -> Result<String, Unreadable> {
        let index = self
            .unread
            .remove(name)
            .ok_or_else(|| damaged(&t!("The workbook is damaged: '{name}' is missing.", name = excerpt(name))))?;
        String::from_utf8(self.archive.read(index)?)
            .map_err(|_| damaged(t!("The workbook is damaged: it is not in UTF-8.")))
    }

    /// A part that a workbook can do without is empty if it is not there.
    pub fn take_optional(&mut self, name: Option<&String>) -> Result<String, Unreadable> {
        name.filter(|name| self.unread.contains_key(*name)).map_or(Ok(String::new()), |name| self.take(name))
    }

    pub fn links(&mut self) -> Result<Links, Unreadable> {
        let (text, mut links) = (self.take(LINKS)?, Links::default());
        let mut reader = xml::Reader::new(&text);
        while let Some(link) = reader.next_named(&["Relationship"])? {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| link.attribute(name).unwrap_or_default());
            let from_root = target.strip_prefix('/').or_else(|| target.strip_prefix("../"));
            let part = from_root.map_or_else(|| format!("xl/{target}"), str::to_owned).to_lowercase();
            match kind.rsplit('/').next() {
                Some("sharedStrings") => links.strings = Some(part),
                Some("styles") => links.styles = Some(part),
                _ => drop(links.by_id.insert(id.to_owned(), part)),
            }
        }
        Ok(links)
    }
}

/// The names of the workbook's parts.
#[derive(Default)]
pub struct Links {
    pub strings: Option<String>,
    pub styles: Option<String>,
    pub by_id: HashMap<String, String>,
}

pub fn damaged(fault: &str) -> Unreadable {
    Unreadable(format!("{fault} {}", t!("Open it in a spreadsheet and save it again.")))
}
