use std::io::{Cursor, Read};

use proptest::prelude::*;
use quizhall_core::day::Day;
use quizhall_core::image::Image;
use quizhall_core::question::Content;
use quizhall_core::schedule::{Rating, Review};
use quizhall_core::time::Timestamp;
use quizhall_formats::{Bank, Export, ExportFormat, Item, Moment, read, write};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::{GIF, MP3, check_said, described};
use crate::archive::zip_of;
use crate::generate;
use crate::saved::items;

const MADE: Moment = Moment { at: Timestamp(1_800_000_000_000), utc_offset: 120 };

fn item(kind: &str, config: Value) -> Item {
    serde_json::from_value::<Content>(json!({ "type": kind, "format": "markdown", "config": config })).unwrap().into()
}

fn export_of(items: Vec<Item>) -> Export {
    let items = items.into_iter().zip(1..).map(|(item, id)| Item { source_id: Some(format!("q{id}")), ..item });
    Export { title: "Rocks".to_owned(), items: items.collect(), made: MADE, ..Export::default() }
}

fn read_back(export: &Export) -> Bank {
    read(&write(export, ExportFormat::Apkg).unwrap().bytes, "", Default::default()).unwrap()
}

/// The export after `sql` has changed its collection.
fn edited(export: &Export, sql: &str) -> Bank {
    let mut zip = zip::ZipArchive::new(Cursor::new(write(export, ExportFormat::Apkg).unwrap().bytes)).unwrap();
    let (mut collection, mut db) = (Vec::new(), Connection::open_in_memory().unwrap());
    zip.by_name("collection.anki21").unwrap().read_to_end(&mut collection).unwrap();
    db.deserialize_read_exact("main", &*collection, collection.len(), false).unwrap();
    db.execute_batch(sql).unwrap();
    read(&zip_of(&[("collection.anki21", &db.serialize("main").unwrap())]), "", Default::default()).unwrap()
}

#[test]
fn each_type_makes_a_card_and_what_is_lost_is_said() {
    let choices = json!([{ "text": "A. slate" }, { "text": "B. basalt", "correct": true, "feedback": "Lava" }]);
    let export = export_of(vec![
        item("open", json!({ "prompt": "Why [sound:x]?", "reference": "$a$" })),
        item("short", json!({ "prompt": "Glass?", "answers": [{ "text": "obsidian" }, { "text": "a<b" }] })),
        item("short", json!({ "prompt": "Mohs?", "answers": [{ "number": 7, "tolerance": 1 }] })),
        item("cloze", json!({ "prompt": "{{1}} {{c2::x}}", "blanks": [{ "answers": [{ "text": "a::b}}" }] }] })),
        item("mcq", json!({ "prompt": "Dark?", "choices": choices, "shuffle": false })),
        item(
            "match",
            json!({ "prompt": "Pair", "pairs": [{ "prompt": "a", "target": "x" }, { "prompt": "b", "target": "y" }] }),
        ),
        item("order", json!({ "prompt": "Sort", "items": ["talc", "quartz"] })),
    ]);
    let warnings = write(&export, ExportFormat::Apkg).unwrap().warnings;
    check_said(
        &warnings,
        &["grade yourself (3 questions)", "grade yourself (2 questions)", "on the back (1 question)"],
    );
    let cards = described(&edited(&export, "UPDATE notes SET flds = rtrim(flds, replace(flds, char(31), ''))"));
    let expected = [
        r"open: Why \[sound:x\]? => $a$",
        "short: Glass? => obsidian [obsidian\nAlso right: a<b]",
        "open: Mohs? => 7 ± 1",
        "cloze: {{1}} {{c2::x}} => a::b}}",
        "open: Dark?\n\n1. slate\n2. basalt => B. basalt  \nB: Lava",
    ];
    assert_eq!(cards[..5], expected);
    assert!(cards[5].ends_with(" => - a → x\n- b → y"), "{}", cards[5]);
    assert_eq!(cards[6], "open: Sort\n\n- quartz\n- talc => 1. talc\n2. quartz");
}

#[test]
fn a_note_that_was_edited_in_anki_comes_back_as_its_card_shows_it() {
    let export = export_of(vec![item("order", json!({ "prompt": "Sort", "items": ["talc", "quartz"] }))]);
    let bank = edited(&export, "UPDATE notes SET flds = 'Now: ' || flds, tags = ' hard '");
    assert!(described(&bank)[0].starts_with("open: Now: Sort"));
    assert_eq!((bank.items[0].1.source_id.as_deref(), bank.items[0].1.tags.iter().next()), (Some("q1"), Some("hard")));
    check_said(&bank.warnings, &["edited in Anki"]);
}

#[test]
fn media_and_history_come_back() {
    let images = [GIF, MP3].map(|bytes| Image::new(bytes.to_vec()).unwrap());
    let prompt = format!("![a rock]({}) ![its ring]({})", images[0].id.url(), images[1].id.url());
    let review = |rating, hours: i64| {
        let at = Timestamp(MADE.at.0 - hours * 3_600_000);
        Review::new(rating, at, Day::at(at, MADE.utc_offset))
    };
    let last = Review { due: Some(Day::at(MADE.at, 0).plus(40)), ..review(Rating::Easy, 9) };
    let history = vec![
        review(Rating::Again, 900),
        review(Rating::Good, 899),
        review(Rating::Again, 500),
        review(Rating::Hard, 499),
        last,
    ];
    let studied = |prompt: &str| Item { history: history.clone(), ..item("open", json!({ "prompt": prompt })) };
    let mut export = export_of(vec![studied(&prompt), studied("At the same times")]);
    export.images = images.map(|image| (image.id.clone(), image)).into();
    let bank = read_back(&export);
    assert_eq!((&bank.images, &bank.warnings), (&export.images, &vec![]));
    export.items[1].history.iter_mut().for_each(|review| review.at.0 += 1);
    assert_eq!(items(bank), export.items);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..generate::seeded() })]

    #[test]
    fn any_question_comes_back_as_it_was(written in prop::collection::vec(generate::item(generate::text()), 1..4)) {
        let export = export_of(written);
        prop_assert_eq!(items(read_back(&export)), export.items);
    }
}
