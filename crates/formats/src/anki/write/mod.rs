//! Writes an `.apkg` in the older layout, which every version of Anki and AnkiDroid imports.

mod note;
mod schedule;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};

use note::{Loss, Note, file_name};
use quizhall_core::category::CategoryPath;
use quizhall_core::day::Day;
use quizhall_core::image::Image;
use rusqlite::{Connection, params};
use schedule::Schedule;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::MARKED_TAG;
use super::origin::{self, Origin};
use crate::{Export, Item, Problem, Unwritable, Written, html};

const SECONDS_OF_A_DAY: i64 = 86_400;

/// The quiz is a deck, and its categories are decks inside it. One that came from Anki is there already.
fn deck_of(title: &str, category: Option<&CategoryPath>) -> String {
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or("Quizhall");
    let mut names = category.into_iter().flat_map(CategoryPath::names).peekable();
    names.next_if_eq(&title);
    let spelt = |name: &str| {
        let name = name.replace(|character: char| character.is_control(), " ");
        let name = name.split(':').map(str::trim_end).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(":");
        Some(name.trim().to_owned()).filter(|name| !name.is_empty()).unwrap_or_else(|| "_".to_owned())
    };
    [title].into_iter().chain(names).map(spelt).collect::<Vec<_>>().join("::")
}

fn tags_of(item: &Item) -> String {
    let tags = item.tags.iter().chain(item.marks.important.then_some(MARKED_TAG));
    tags.map(|tag| format!(" {}", origin::spelt_as_tag(tag))).collect::<String>() + " "
}

/// Gives each loss with the first question that has it, and how many do.
fn fill(db: &Connection, export: &Export) -> rusqlite::Result<BTreeMap<Loss, (usize, usize)>> {
    db.execute_batch(include_str!("schema.sql"))?;
    // Anki takes an id for the time of making, and refuses one that lies ahead.
    let first_id = (export.made.at.0 - export.items.len() as i64).max(2);
    let seconds = export.made.at.0 / 1000;
    let mut schedule = Schedule::new(&export.items, Day::at(export.made.at, export.made.utc_offset));
    // By their names in lower case, which is how Anki tells them apart.
    let mut decks = BTreeMap::from([("default".to_owned(), (1, "Default".to_owned()))]);
    let mut losses = BTreeMap::new();
    let mut insert = db.prepare("INSERT INTO notes VALUES (?, ?, ?, ?, 0, ?, ?, ?, 0, 0, '')")?;
    for ((position, item), id) in export.items.iter().enumerate().zip(first_id..) {
        let (note, deck) = (Note::of(&item.content, &export.images), deck_of(&export.title, item.category.as_ref()));
        let from_anki = item.source_id.as_deref().and_then(origin::note_of).map(|_| Loss::OriginalNote);
        for loss in note.losses.iter().copied().chain(from_anki) {
            losses.entry(loss).or_insert((position, 0)).1 += 1;
        }
        let source_id =
            item.source_id.clone().unwrap_or_else(|| format!("{}-{position}", item.content.fingerprint().0));
        let fields = format!("{}\x1f{}", note.fields.join("\x1f"), Origin::write(item, &deck, &note.fields));
        let sorted_by = html::to_typed(&note.fields[0]);
        insert.execute(params![
            id,
            origin::guid(&source_id),
            note.note_type.id(),
            seconds,
            tags_of(item),
            fields,
            sorted_by
        ])?;
        let (deck, _) = decks.entry(deck.to_lowercase()).or_insert((id, deck));
        schedule.write(db, item, id, *deck, id - first_id + 1)?;
    }
    db.execute(
        "INSERT INTO col VALUES (1, ?1, ?2, ?2, 11, 0, 0, 0, ?3, ?4, ?5, ?6, '{}')",
        params![
            schedule.first_day.0 * SECONDS_OF_A_DAY,
            export.made.at.0,
            settings::options(export.made.utc_offset),
            settings::note_types(),
            settings::decks(decks.values().map(|(id, name)| (*id, name.as_str()))),
            settings::deck_options(),
        ],
    )?;
    Ok(losses)
}

fn pack(collection: &[u8], media: &[&Image]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let names: BTreeMap<usize, String> = media.iter().map(|image| file_name(image)).enumerate().collect();
    let options = SimpleFileOptions::default();
    zip.start_file("collection.anki21", options)?;
    zip.write_all(collection)?;
    zip.start_file("media", options)?;
    serde_json::to_writer(&mut zip, &names).map_err(std::io::Error::from)?;
    for (number, image) in media.iter().enumerate() {
        zip.start_file(number.to_string(), options.compression_method(CompressionMethod::Stored))?;
        zip.write_all(&image.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn write(export: &Export) -> Result<Written, Unwritable> {
    let mut db = Connection::open_in_memory().map_err(Unwritable::because)?;
    let filled = db.transaction().and_then(|tx| fill(&tx, export).and_then(|losses| tx.commit().map(|()| losses)));
    let warning = |(loss, (first, count)): (Loss, (usize, usize))| {
        Some(Problem::of_item(first, export.items.get(first)?, loss.warning(count)))
    };
    let warnings = filled.map_err(Unwritable::because)?.into_iter().filter_map(warning).collect();
    let shown: BTreeSet<_> = export.items.iter().flat_map(|item| item.content.images()).collect();
    let media: Vec<&Image> = shown.iter().filter_map(|id| export.images.get(id)).collect();
    let bytes = pack(&db.serialize("main").map_err(Unwritable::because)?, &media).map_err(Unwritable::because)?;
    Ok(Written { bytes, left_out: Vec::new(), warnings })
}
