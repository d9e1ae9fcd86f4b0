//! A package's pictures and sounds. Only one is in memory at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use prost::Message;
use quizhall_core::image::{Image, ImageId, MAX_IMAGE_BYTES};
use quizhall_core::text::excerpt;
use quizhall_core::{language, t};
use unicode_normalization::UnicodeNormalization;

use super::budget::{Budget, Growing};
use super::container::Container;
use super::{damaged, export_again};
use crate::Unreadable;

const MAX_LIST_BYTES: u64 = 32 << 20;
const MAX_FILES: usize = 250_000;
/// What stands before each entry of the new list: field 1, with a length.
const ENTRY_KEY: u8 = 0x0a;

#[derive(Message)]
struct Entry {
    #[prost(string, tag = "1")]
    name: String,
}

/// The pictures and sounds that a package's questions show, which are still in the package.
pub struct Media<'a> {
    container: Container<'a>,
    /// Each one's number in the zip, and its size.
    files: BTreeMap<ImageId, (usize, usize)>,
}

impl Media<'_> {
    pub fn sizes(&self) -> impl Iterator<Item = (&ImageId, usize)> {
        self.files.iter().map(|(id, &(_, size))| (id, size))
    }

    pub fn load(&mut self, id: &ImageId) -> Result<Image, Unreadable> {
        let &(number, _) = self
            .files
            .get(id)
            .ok_or_else(|| export_again(t!("The Anki package is damaged (a picture is missing).")))?;
        let mut budget = Budget::new(self.container.size(), Growing::Media);
        Image::new(self.bytes(number, &mut budget)?).map_err(damaged)
    }

    fn bytes(&mut self, number: usize, budget: &mut Budget) -> Result<Vec<u8>, Unreadable> {
        let mut bytes = Vec::new();
        self.container.unpack(&number.to_string(), MAX_IMAGE_BYTES as u64 + 1, budget, &mut bytes)?;
        Ok(bytes)
    }
}

/// Finds the files that cards name, and reads each once.
pub struct Finder<'a> {
    media: Media<'a>,
    numbers: BTreeMap<String, usize>,
    /// Each file's id, or why it is of no use.
    found: HashMap<usize, Result<ImageId, String>>,
    budget: Budget,
    /// What was wrong with the package itself. It is kept until the card in hand is done.
    failure: Option<Unreadable>,
}

fn new_list(mut bytes: &[u8]) -> Result<Vec<(usize, String)>, Unreadable> {
    let mut names = Vec::new();
    while let [ENTRY_KEY, rest @ ..] = bytes
        && names.len() <= MAX_FILES
    {
        bytes = rest;
        names.push((names.len(), Entry::decode_length_delimited(&mut bytes).map_err(damaged)?.name));
    }
    Ok(names)
}

fn names(container: &mut Container, budget: &mut Budget) -> Result<Vec<(usize, String)>, Unreadable> {
    // AnkiDroid once wrote no list.
    if !container.has("media") {
        return Ok(Vec::new());
    }
    let mut list = Vec::new();
    container.unpack("media", MAX_LIST_BYTES, budget, &mut list)?;
    if container.is_new() {
        return new_list(&list);
    }
    let by_number: Option<HashMap<usize, String>> = (list.iter().filter(|&&byte| byte == b':').count() <= MAX_FILES)
        .then(|| serde_json::from_slice(&list).ok())
        .flatten();
    let mut names: Vec<_> = by_number
        .ok_or_else(|| export_again(t!("The Anki package is damaged (its list of media cannot be read).")))?
        .into_iter()
        .collect();
    names.sort_unstable();
    Ok(names)
}

impl<'a> Finder<'a> {
    pub fn new(mut container: Container<'a>) -> Result<Self, Unreadable> {
        let mut budget = Budget::new(container.size(), Growing::Media);
        let names = names(&mut container, &mut budget)?;
        if names.len() > MAX_FILES {
            return Err(Unreadable(t!(
                "The package has more pictures and sounds than the limit of {max}.",
                max = language::number(MAX_FILES)
            )));
        }
        // No name ever becomes a path here, but only a package that means harm has such a one.
        let is_path = |name: &str| name.contains(['/', '\0']) || name.split('\\').any(|part| part == "..");
        if let Some((_, name)) = names.iter().find(|(_, name)| is_path(name)) {
            let name = excerpt(&name.replace('\0', " "));
            return Err(Unreadable(t!(
                "The package names the media file '{name}' by a path, which Anki never does.",
                name
            )));
        }
        let held = names.into_iter().filter(|(number, _)| container.has(&number.to_string()));
        let numbers = held.map(|(number, name)| (name.nfc().collect(), number)).collect();
        let media = Media { container, files: BTreeMap::new() };
        Ok(Self { media, numbers, found: HashMap::new(), budget, failure: None })
    }

    /// The file that a card names, or a warning.
    pub fn find(&mut self, name: &str) -> Result<ImageId, String> {
        let decoded = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
        let number =
            [name, &decoded].iter().find_map(|name| self.numbers.get(&name.nfc().collect::<String>()).copied());
        let number = number.ok_or_else(|| t!("The file '{name}' is not in the package.", name = excerpt(name)))?;
        self.identify(number).map_err(|cause| t!("'{name}' was left out. {cause}", name = excerpt(name), cause))
    }

    /// Finds a file that Quizhall exported, which is named by its id.
    pub fn find_exported(&mut self, id: &ImageId) {
        let stem = format!("{}.", id.as_str());
        if let Some((_, &number)) =
            self.numbers.range(stem.clone()..).next().filter(|(name, _)| name.starts_with(&stem))
        {
            // The importer names any picture that a question shows and nobody has.
            drop(self.identify(number));
        }
    }

    fn identify(&mut self, number: usize) -> Result<ImageId, String> {
        if let Some(known) = self.found.get(&number) {
            return known.clone();
        }
        if self.failure.is_some() {
            return Err(String::new());
        }
        let bytes = self.media.bytes(number, &mut self.budget).map_err(|failure| self.failure = Some(failure));
        let found = Image::new(bytes.unwrap_or_default()).map_err(|invalid| invalid.to_string()).map(|image| {
            self.media.files.insert(image.id.clone(), (number, image.bytes.len()));
            image.id
        });
        self.found.insert(number, found.clone());
        found
    }

    pub fn check(&mut self) -> Result<(), Unreadable> {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn keeping(mut self, shown: &BTreeSet<ImageId>) -> Media<'a> {
        self.media.files.retain(|id, _| shown.contains(id));
        self.media
    }
}
