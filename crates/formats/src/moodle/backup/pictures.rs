//! `files.xml` says which text each file belongs to, and its content lies under its hash.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use quizhall_core::t;
use quizhall_core::text::excerpt;
use regex::{Captures, Regex};

use super::contents::ROW_BYTES;
use super::{package, value};
use crate::allowance::Allowance;
use crate::xml::Reader;
use crate::{Bank, Unreadable};

/// A picture's address in HTML or in Markdown, after what leads up to it.
static ADDRESS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"((?i:src)=")@@PLUGINFILE@@([^"<>]*)|((?i:src)=(?:'|\\"|&quot;)?|\]\()@@PLUGINFILE@@([^"'<>\s)\\&]*)"#)
        .ok()
});

pub struct Pictures {
    /// The name in the package, by `component/area/item/path`.
    stored_as: HashMap<String, String>,
    /// By that name, until a text shows them.
    contents: HashMap<String, Vec<u8>>,
    /// By that name, so that a picture which many questions show is looked at once.
    addresses: HashMap<String, String>,
}

impl Pictures {
    pub fn read(backup: &[u8], list: &str, allowance: &mut Allowance) -> Result<Self, Unreadable> {
        let (mut reader, mut stored_as) = (Reader::new(list), HashMap::new());
        while let Some(start) = reader.next_named(&["file"])? {
            let file = reader.finish_record(start)?;
            let [component, area, item, folder, name, hash, kind] =
                ["component", "filearea", "itemid", "filepath", "filename", "contenthash", "mimetype"]
                    .map(|column| value(&file, column));
            if (component == "question" || component.starts_with("qtype_")) && kind.starts_with("image/") {
                allowance.spend(ROW_BYTES)?;
                let stored = format!("files/{}/{hash}", hash.get(..2).unwrap_or_default());
                stored_as.insert(format!("{component}/{area}/{item}{folder}{name}"), stored);
            }
        }
        let wanted: HashSet<&str> = stored_as.values().map(String::as_str).collect();
        let contents =
            if wanted.is_empty() { HashMap::new() } else { package::unpack(backup, &|name| wanted.contains(name))? };
        Ok(Self { stored_as, contents, addresses: HashMap::new() })
    }

    /// Adds to the bank the pictures of the text at `component/area/item`, and gives it with their addresses there.
    pub fn shown_in(&mut self, text: &str, place: &str, bank: &mut Bank, at: &str) -> String {
        let Some(address) = ADDRESS.as_ref() else { return text.to_owned() };
        let replaced = address.replace_all(text, |found: &Captures| {
            let (whole, [lead, path]) = found.extract();
            let path = percent_decode_str(path.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
            let Some(stored) = self.stored_as.get(&format!("{place}{path}")) else { return whole.to_owned() };
            match self.contents.remove(stored).map(|bytes| bank.add_image(bytes)) {
                Some(Ok(address)) => _ = self.addresses.insert(stored.clone(), address),
                Some(Err(cause)) => {
                    bank.warn(
                        at.to_owned(),
                        t!("'{name}' was left out. {cause}", name = excerpt(path.trim_matches('/')), cause),
                    );
                }
                None => {}
            }
            self.addresses.get(stored).map_or_else(|| whole.to_owned(), |address| format!("{lead}{address}"))
        });
        replaced.into_owned()
    }
}
