//! A first pass through `questions.xml`, since a question may come before its blanks, its newer versions or the
//! category that holds its own.

use std::collections::HashMap;

use quizhall_core::category::CategoryPath;
use quizhall_core::text::excerpt_to;
use quizhall_core::{Invalid, t};

use super::{id_of, text_in, value};
use crate::Unreadable;
use crate::allowance::Allowance;
use crate::xml::{Element, Reader};

/// About what is kept of a row beside its text.
pub const ROW_BYTES: usize = 256;
/// More than a path may have, so that a longer one is still refused.
const MAX_NAMES: usize = 20;
const MAX_NAME_CHARS: usize = 600;

/// A question of the bank, in its latest version.
pub struct Entry<'a> {
    pub category: u64,
    /// Whether it is neither hidden nor a draft.
    pub is_ready: bool,
    version: u64,
    /// Stands before its row, which is read again in its turn so that only one is held at a time.
    reader: Reader<'a>,
}

impl Entry<'_> {
    pub fn row(&self) -> Result<Element, Unreadable> {
        let mut reader = self.reader;
        let start = reader.next_named(&["question"])?.unwrap_or_default();
        reader.finish(start)
    }
}

#[derive(Default)]
struct Category {
    name: Option<String>,
    parent: Option<u64>,
}

#[derive(Default)]
pub struct Contents<'a> {
    pub entries: Vec<Entry<'a>>,
    categories: HashMap<u64, Category>,
    /// Each blank of a cloze is a question of its own, whose text is what the author typed: `{1:SA:=Paris}`.
    blanks: HashMap<u64, String>,
}

fn number(text: &str) -> u64 {
    text.trim().parse().unwrap_or_default()
}

impl<'a> Contents<'a> {
    pub fn read(rows: &'a str, allowance: &mut Allowance) -> Result<Self, Unreadable> {
        let names = ["question_category", "name", "parent", "question_bank_entry", "version", "status", "question"];
        let (mut contents, mut reader) = (Self::default(), Reader::new(rows));
        let (mut category, mut version, mut is_ready) = (0, 0, true);
        // From Moodle 4 on, the versions of a question stand together. This is where their entry is, or will be.
        let mut place_of_versions = None;
        loop {
            let before = reader;
            let Some(start) = reader.next_named(&names)? else { break };
            match start.name.to_ascii_lowercase().as_str() {
                "question_category" => {
                    allowance.spend(ROW_BYTES)?;
                    (category, place_of_versions) = (number(id_of(&start)), None);
                }
                "question_bank_entry" => {
                    (place_of_versions, version, is_ready) = (Some(contents.entries.len()), 0, true)
                }
                "version" => version = number(&text_in(&reader.finish(start)?)),
                "status" => is_ready = text_in(&reader.finish(start)?) == "ready",
                "name" => {
                    let name = excerpt_to(&text_in(&reader.finish(start)?), MAX_NAME_CHARS);
                    contents.categories.entry(category).or_default().name.get_or_insert(name);
                }
                "parent" => {
                    let parent = number(&text_in(&reader.finish(start)?));
                    contents.categories.entry(category).or_default().parent.get_or_insert(parent);
                }
                _ if id_of(&start).is_empty() => {}
                _ => {
                    allowance.spend(ROW_BYTES)?;
                    // A row that cannot be read is named when its turn comes.
                    let row = reader.finish(start).unwrap_or_default();
                    let is_ready = is_ready && value(&row, "hidden") != "1";
                    contents.note(&row, Entry { category, is_ready, version, reader: before }, place_of_versions);
                }
            }
        }
        if !rows.trim_end().ends_with("question_categories>") && !contents.entries.is_empty() {
            return Err(Unreadable(t!("The backup's question bank is cut short. Make the backup again.").to_owned()));
        }
        Ok(contents)
    }

    fn note(&mut self, row: &Element, entry: Entry<'a>, place_of_versions: Option<usize>) {
        // It is a quiz's draw from a category, and no question.
        if value(row, "qtype") == "random" {
            return;
        }
        if number(&value(row, "parent")) != 0 {
            self.blanks.insert(number(id_of(row)), value(row, "questiontext"));
            return;
        }
        match place_of_versions.and_then(|place| self.entries.get_mut(place)) {
            Some(other) if other.version > entry.version => {}
            Some(other) => *other = entry,
            None => self.entries.push(entry),
        }
    }

    pub fn path_of(&self, category: &u64) -> Result<Option<CategoryPath>, Invalid> {
        let upwards = std::iter::successors(self.categories.get(category), |it| self.categories.get(&it.parent?));
        let mut names: Vec<&str> = upwards.take(MAX_NAMES).filter_map(|category| category.name.as_deref()).collect();
        names.pop_if(|root| *root == "top");
        CategoryPath::of_names(names.into_iter().rev())
    }

    /// A question's text, with the blank in place of each `{#1}` of a cloze. `None` if one is missing.
    pub fn with_blanks(&self, row: &Element, allowance: &mut Allowance) -> Result<Option<String>, Unreadable> {
        let text = value(row, "questiontext");
        if value(row, "qtype") != "multianswer" {
            return Ok(Some(text));
        }
        let sequence = row.descendants("sequence").first().map(|sequence| text_in(sequence)).unwrap_or_default();
        let ids: Vec<u64> = sequence.split(',').map(number).collect();
        let mut parts = text.split("{#");
        let mut whole = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let place = part.split_once('}').and_then(|(place, rest)| Some((place.parse::<usize>().ok()?, rest)));
            let Some((place, rest)) = place else {
                whole.extend(["{#", part]);
                continue;
            };
            let Some(blank) = ids.get(place.wrapping_sub(1)).and_then(|id| self.blanks.get(id)) else {
                return Ok(None);
            };
            allowance.spend(blank.len())?;
            whole.extend([blank, rest]);
        }
        Ok(Some(whole))
    }
}
