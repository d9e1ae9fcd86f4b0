//! A backup (`.mbz`) of a course or a quiz, from Moodle 2 on. Its `questions.xml` has the rows of the question bank.

mod contents;
mod element;
mod package;
mod pictures;

use contents::Contents;
pub use package::is_backup;
use package::{MANIFEST, QUESTIONS};
use pictures::Pictures;
use quizhall_core::t;
use quizhall_core::text::{MAX_NAME_CHARS, excerpt_to};

use super::read::Questions;
use crate::bank::about;
use crate::xml::{Element, Reader};
use crate::{Bank, Format, Unreadable};

/// What a backup has for a column without a value.
const NULL: &str = "$@NULL@$";

fn text_in(column: &Element) -> String {
    Some(column.embedded_html().trim().to_owned()).filter(|text| text != NULL).unwrap_or_default()
}

/// One column of a row, which is empty if the row lacks it.
fn value(row: &Element, column: &str) -> String {
    row.child(column).map(text_in).unwrap_or_default()
}

fn id_of(row: &Element) -> &str {
    row.attribute("id").unwrap_or_default()
}

fn title_in(manifest: &str) -> Option<String> {
    let mut reader = Reader::new(manifest);
    let start = reader.next_named(&["original_course_fullname"]).ok()??;
    Some(excerpt_to(&text_in(&reader.finish(start).ok()?), MAX_NAME_CHARS - 1)).filter(|title| !title.is_empty())
}

pub fn read_backup(bytes: &[u8]) -> Result<Bank, Unreadable> {
    let mut lists = package::unpack(bytes, &|name| [MANIFEST, QUESTIONS, "files.xml"].contains(&name))?;
    let mut text = |name: &str| {
        let damaged = |_| Unreadable(t!("The backup's {name} is damaged. Make the backup again.", name));
        lists.remove(name).map(String::from_utf8).transpose().map_err(damaged)
    };
    let no_bank = t!("The backup has no question bank. Make it again, with 'Include question bank' ticked.");
    let rows = text(QUESTIONS)?.ok_or_else(|| Unreadable(no_bank.to_owned()))?;
    let mut questions = Questions::new(Format::Mbz);
    questions.bank.title = text(MANIFEST)?.and_then(|manifest| title_in(&manifest));
    let mut pictures = Pictures::read(bytes, &text("files.xml")?.unwrap_or_default(), &mut questions.allowance)?;
    let contents = Contents::read(&rows, &mut questions.allowance)?;
    let mut category = (None, None);
    for (entry, number) in contents.entries.iter().zip(1..) {
        let at = t!("question {number}", number);
        if category.0 != Some(&entry.category) {
            let path = contents.path_of(&entry.category).unwrap_or_else(|invalid| {
                questions.bank.warn(at.clone(), t!("The questions of its category have none here. {invalid}", invalid));
                None
            });
            category = (Some(&entry.category), path);
        }
        let row = match entry.row() {
            Ok(row) => row,
            Err(Unreadable(fault)) => {
                questions.bank.add(at, Err(fault))?;
                continue;
            }
        };
        let prompt = contents.with_blanks(&row, &mut questions.allowance)?;
        let Some(prompt) = prompt else {
            questions
                .bank
                .add(at, Err(about(&value(&row, "name"), t!("One of its blanks is missing from the backup."))))?;
            continue;
        };
        let mut shown = |text: &str, place: &str| pictures.shown_in(text, place, &mut questions.bank, &at);
        let question = element::of(&row, &prompt, entry.is_ready, &mut shown);
        questions.add(&at, &question, category.1.as_ref())?;
    }
    Ok(questions.bank)
}
