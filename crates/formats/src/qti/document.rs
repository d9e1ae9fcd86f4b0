//! The way through a package's documents, one item at a time.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use quizhall_core::category::CategoryPath;
use quizhall_core::t;
use quizhall_core::text::{MAX_NAME_CHARS, excerpt, excerpt_to};

use super::package::Package;
use super::rich::Display;
use super::task::Task;
use super::{VERSION_3, build, v1, v2};
use crate::xml::{Element, Reader};
use crate::{Bank, Format, Item, MAX_UNPACKED_BYTES, Problem, Unreadable, decode, html, name};

/// Going back to the start of a broken item reads the rest of the document again, so it is done only so often.
const MAX_RESTARTS: usize = 10;
const MAX_DRAWS: usize = 10_000;

fn time_limit() -> &'static str {
    t!("The time limit was left out: questions do not hold one.")
}

pub struct Import<'a> {
    bank: Bank,
    package: Package<'a>,
    /// Each quiz or bank: its title, and how many questions were kept before it.
    collections: Vec<(String, usize)>,
    /// Of the items in this collection so far.
    count: usize,
    /// Of all the text so far, in which a passage that many questions share counts each time.
    length: usize,
    passages: v1::Passages,
    said: HashSet<&'static str>,
    bank_ids: HashSet<String>,
    /// By the id of each bank that a quiz draws on, where it first does.
    draws: BTreeMap<String, String>,
}

impl<'a> Import<'a> {
    pub fn new(package: Package<'a>) -> Self {
        let (collections, passages, said, bank_ids, draws) = Default::default();
        Self {
            bank: Bank::new(Format::Qti),
            package,
            collections,
            count: 0,
            length: 0,
            passages,
            said,
            bank_ids,
            draws,
        }
    }

    pub fn read_package(&mut self) -> Result<(), Unreadable> {
        let contents = self.package.contents()?;
        self.bank.title = contents.title;
        for index in contents.documents {
            let fault = match decode::text(&self.package.enter(index)?) {
                Ok(text) if self.read_document(&text)? => continue,
                Ok(_) => t!("The package lists this as a file of questions, but it is not QTI.").to_owned(),
                Err(cause) => cause.0,
            };
            if contents.listed.contains(&index) {
                self.bank.add(self.package.current().to_owned(), Err(fault))?;
            }
        }
        let reason = t!("The package lists this file of questions, but does not hold it.");
        contents
            .missing
            .iter()
            .try_for_each(|path| self.bank.add(excerpt_to(path, MAX_NAME_CHARS), Err(reason.to_owned())))
    }

    /// Says whether it was QTI.
    pub fn read_document(&mut self, text: &str) -> Result<bool, Unreadable> {
        let mut reader = Reader::new(text);
        match reader.next_start() {
            Ok(Some(root)) if root.is("questestinterop") => self.read_collections(reader),
            Ok(Some(root)) if root.is("assessmentItem") => {
                self.add(reader.finish(root).map_err(|cause| cause.0).and_then(|item| titled(v2::task(&item), &item)))
            }
            Ok(Some(root)) if root.is("assessmentTest") => {
                if let Ok(Some(limit)) = reader.next_named(&["timeLimits"]) {
                    self.say_once(limit.line, time_limit());
                }
                Ok(())
            }
            Ok(Some(root)) if root.is(VERSION_3) => {
                self.add(Err(t!("It is in QTI 3, which cannot be read. Export it as QTI 2.1 or 1.2.").to_owned()))
            }
            _ => return Ok(false),
        }?;
        Ok(true)
    }

    fn read_collections(&mut self, mut reader: Reader) -> Result<(), Unreadable> {
        let mut restarts = 0;
        loop {
            let start = match reader.next_start() {
                Ok(Some(start)) => start,
                Ok(None) => return Ok(()),
                Err(cause) => return self.add(Err(cause.0)),
            };
            let (restart, is_item) = (reader, start.is("item"));
            let read = match start.name.to_ascii_lowercase().as_str() {
                "item" | "qtimetadata" | "duration" | "rubric" | "presentation_material" | "sourcebank_ref" => {
                    reader.finish(start)
                }
                _ => Ok(start),
            };
            match read {
                Ok(element) if is_item => self.read_item(&element)?,
                Ok(element) => self.read_setting(&element),
                Err(cause) if restarts == MAX_RESTARTS => {
                    return self.add(Err(t!("{cause} With so many faults, the rest of the file was not read.", cause)));
                }
                Err(cause) => {
                    (reader, restarts) = (restart, restarts + 1);
                    self.add(Err(cause.0))?;
                }
            }
        }
    }

    fn read_item(&mut self, item: &Element) -> Result<(), Unreadable> {
        let task = v1::task(item, &mut self.passages);
        self.add(titled(task, item))
    }

    /// Takes note of what stands between the items.
    fn read_setting(&mut self, element: &Element) {
        let attribute = |name| element.attribute(name).unwrap_or_default().trim().to_owned();
        match element.name.to_ascii_lowercase().as_str() {
            "assessment" | "objectbank" => {
                self.collections.push((excerpt_to(&attribute("title"), MAX_NAME_CHARS), self.bank.items.len()));
                self.bank_ids.insert(attribute("ident"));
                self.count = 0;
            }
            "qtimetadata" => {
                if let (Some(title), Some(last)) = (v1::field(element, "bank_title"), self.collections.last_mut()) {
                    last.0 = excerpt_to(&title, MAX_NAME_CHARS);
                }
                if v1::field(element, "qmd_timelimit").is_some_and(|minutes| minutes != "0") {
                    self.say_once(element.line, time_limit());
                }
            }
            "duration" if element.text().contains(|digit| matches!(digit, '1'..='9')) => {
                self.say_once(element.line, time_limit());
            }
            "rubric" | "presentation_material" if !v1::material(element).is_blank() => {
                self.say_once(element.line, t!("Text that introduces a quiz or a section was left out."));
            }
            "selection_number" => {
                self.say_once(element.line, t!("Random draws were left out, but not their questions."))
            }
            "sourcebank_ref" => self.note_draw(element.line, element.text().trim().to_owned()),
            "bankentry_item" => self.note_draw(element.line, attribute("sourcebank_ref")),
            "itemref" | "sectionref" => {
                self.say_once(
                    element.line,
                    t!("Questions that a quiz only refers to are imported if the file has them."),
                );
            }
            _ => {}
        }
    }

    fn note_draw(&mut self, line: usize, bank_id: String) {
        if self.draws.len() < MAX_DRAWS && !self.draws.contains_key(&bank_id) {
            self.draws.insert(bank_id, self.line(line));
        }
    }

    fn add(&mut self, task: Result<Task, String>) -> Result<(), Unreadable> {
        self.count += 1;
        let title = self.collections.last().map(|(title, _)| title.as_str()).filter(|title| !title.is_empty());
        let at = self.place(t!("item {number}", number = self.count), title);
        let (room, mut length) = (MAX_UNPACKED_BYTES.saturating_sub(self.length), 0);
        let read = task.and_then(|task| {
            html::question(&mut self.bank, &at, |texts| {
                let mut display = Display { texts, package: &mut self.package, room, length: 0 };
                let read = build::item(&task, &mut display).map_err(|reason| task.refusal(reason));
                length = display.length;
                read
            })
            .map(|item| Item { name: name::telling(&task.title, &item.content), ..item })
        });
        if length > room {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(Unreadable(t!("The file's questions unpack to more than the limit of {limit} MiB.", limit)));
        }
        self.length += length;
        self.bank.add(at, read)
    }

    fn place(&self, place: String, title: Option<&str>) -> String {
        match self.package.current() {
            "" if self.collections.len() < 2 => place,
            path => t!(
                "{place} of '{title}'",
                place,
                title = title.map_or_else(|| excerpt_to(path, MAX_NAME_CHARS), excerpt)
            ),
        }
    }

    fn line(&self, line: usize) -> String {
        match self.package.current() {
            "" => crate::lines::at(line),
            _ => self.place(crate::lines::at(line), None),
        }
    }

    fn say_once(&mut self, line: usize, loss: &'static str) {
        if self.said.insert(loss) {
            self.bank.warn(self.line(line), loss);
        }
    }

    pub fn finish(self) -> Bank {
        let Self { mut bank, mut package, collections, bank_ids, draws, .. } = self;
        for (_, at) in draws.into_iter().filter(|(id, _)| !bank_ids.contains(id)) {
            let reason = t!("The quiz draws on a question bank that is not in the file. Export the whole course.");
            bank.rejected.push(Problem { at, reason: reason.to_owned() });
        }
        if let [(title, _)] = collections.as_slice() {
            bank.title = Some(title.clone()).filter(|title| !title.is_empty()).or(bank.title);
        } else {
            let mut end = bank.items.len();
            for (title, start) in collections.iter().rev() {
                let category = CategoryPath::of_names([title.as_str()]).unwrap_or_default();
                for (_, item) in bank.items.get_mut(*start..end).unwrap_or_default() {
                    item.category = item.category.take().or_else(|| category.clone());
                }
                end = *start;
            }
        }
        let mut images = package.take_images();
        let shown: BTreeSet<_> = bank.items.iter().flat_map(|(_, item)| item.content.images()).collect();
        images.retain(|id, _| shown.contains(id));
        bank.images.append(&mut images);
        bank
    }
}

fn titled(task: Result<Task, String>, item: &Element) -> Result<Task, String> {
    Ok(Task { title: item.attribute("title").unwrap_or_default().to_owned(), ..task? })
}
