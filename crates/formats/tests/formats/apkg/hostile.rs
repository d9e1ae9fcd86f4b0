use proptest::prelude::*;
use quizhall_formats::{Format, read};

use super::package::{BASIC, CLOZE, Package, zstd};
use super::{GIF, check_said};
use crate::archive::zip_of;
use crate::generate;

fn basic() -> Package {
    Package::of(BASIC, "a|<img src=a.gif>").with_media(&[("a.gif", GIF)])
}

#[track_caller]
fn check_refused(file: &[u8], reason: &str) {
    let refusal = read(file, "deck.apkg", Default::default()).unwrap_err().reason;
    assert!(refusal.contains(reason), "{refusal}");
}

/// A zstd frame of so many blocks, each 128 KiB of one byte. `window` is the exponent of its window, less 10.
fn repeated(blocks: usize, window: u8) -> Vec<u8> {
    [&[0x28, 0xb5, 0x2f, 0xfd, 0, window << 3][..], &[2, 0, 16, 0].repeat(blocks - 1), &[3, 0, 16, 0]].concat()
}

#[test]
fn a_broken_package_is_refused_as_one() {
    let (whole, collection) = (basic().bytes(true), basic().collection(false));
    check_refused(&whole[..whole.len() / 2], "cannot be unpacked");
    check_refused(&zip_of(&[("collection.anki2", b"no database, though long enough for one")]), "damaged");
    check_refused(&zip_of(&[("collection.anki2", &collection[..5000])]), "damaged");
    check_refused(&zip_of(&[("collection.anki21b", &collection)]), "damaged");
    check_refused(&zip_of(&[("collection.anki2", &collection), ("media", b"[1")]), "list of media");
    check_refused(&zip_of(&[("collection.anki2", &collection), ("meta", &[8, 4])]), "newer format");
    basic().with_sql("DROP TABLE cards").check_refused("table of cards");
    basic().with_sql("INSERT INTO col SELECT * FROM col").check_refused("several collections");
}

#[test]
fn none_of_a_collections_own_sql_runs() {
    for sql in [
        "DROP TABLE revlog; CREATE VIEW revlog AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id FROM n)
         SELECT id, 1 cid, 1 ease, 1 ivl, 1 factor, 1 type FROM n WHERE id = 0",
        "CREATE TRIGGER t AFTER INSERT ON notes BEGIN DELETE FROM cards; END",
        "ALTER TABLE notes DROP COLUMN tags; ALTER TABLE notes ADD COLUMN tags AS (hex(zeroblob(9000000)))",
        "DROP TABLE notes; CREATE VIRTUAL TABLE NOTES USING fts5(id, guid, mid, tags, flds)",
    ] {
        basic().with_sql(sql).check_refused("views, triggers or computed tables");
    }
}

#[test]
fn what_unpacks_out_of_all_proportion_is_refused() {
    check_refused(&zip_of(&[("collection.anki21b", &repeated(100_000, 10))]), "collection unpacks to more than 32 MiB");
    check_refused(&zip_of(&[("collection.anki21b", &repeated(1, 20))]), "damaged");
    check_refused(&zip_of(&[("collection.anki2", &vec![0; 40 << 20])]), "collection unpacks to more than");

    let names = ["0", "1", "2", "3", "4"];
    let package = Package::of(BASIC, &names.map(|name| format!("<img src={name}>")).concat());
    let list: Vec<u8> = names.iter().flat_map(|name| [10, 3, 10, 1, name.as_bytes()[0]]).collect();
    let (collection, list, picture) = (zstd(&package.collection(true)), zstd(&list), repeated(100_000, 10));
    let files =
        [("collection.anki21b", &*collection), ("media", &list)].into_iter().chain(names.map(|name| (name, &*picture)));
    check_refused(&zip_of(&files.collect::<Vec<_>>()), "pictures and sounds unpack to more than");
}

#[test]
fn a_template_cannot_multiply_a_note_without_end() {
    let mut package = Package::of([&"{{Front}}".repeat(5000), ""], &"a".repeat(5000));
    check_said(&package.read().rejected, &["larger than the limit of 4 MiB"]);
    package.notes = vec![package.notes[0].clone(); 50];
    package.check_refused("templates and fields come to more than");

    let nested = format!("{}{{{{Front}}}}{}", "{{#Front}}".repeat(20_000), "{{/Front}}".repeat(20_000));
    assert_eq!(Package::of([&nested, &"{{<!--<script".repeat(5000)], "a").read().items.len(), 1);
}

#[test]
fn a_media_file_named_by_a_path_is_refused() {
    for name in ["../../outside.gif", "/outside.gif", "..\\outside.gif", "a\0.gif"] {
        basic().with_media(&[(name, GIF)]).check_refused("by a path");
    }
}

fn markup() -> impl Strategy<Value = String> {
    let pieces = "{{¦}}¦{{Front}}¦{{#Back}}¦{{^Back}}¦{{/Back}}¦{{cloze:Front}}¦{{type:Back}}¦{{hint:furigana:Extra}}¦\
        {{c1::¦::¦|¦<!--¦-->¦<script>¦</script>¦[anki:tts]¦[sound:¦[latex]¦[/latex]¦$¦[¦]¦<hr id=answer>¦<img src=a.gif>¦é¦字¦ ";
    prop::collection::vec(prop::sample::select(pieces.split('¦').collect::<Vec<_>>()), 0..10).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..generate::seeded() })]

    #[test]
    fn any_template_and_note_give_a_question_or_say_why_not(front in markup(), back in markup(), note in markup()) {
        let bank = Package { media: basic().media, ..Package::of([&front, &back], &note) }.read();
        let empty = bank.warnings.iter().filter(|warning| warning.reason.contains("empty front")).count();
        prop_assert_eq!(bank.items.len() + bank.rejected.len() + empty, 1);
    }

    #[test]
    fn a_damaged_collection_gives_valid_questions_or_a_refusal(
        is_new: bool,
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let package = Package::of(CLOZE, "a {{c1::b}}|c");
        let mut file = package.with_sql("UPDATE cards SET type = 2; INSERT INTO revlog VALUES (9, 10, 3, 1, 0, 0)").collection(is_new);
        let used: Vec<usize> = (0..file.len()).filter(|&at| file[at] != 0).collect();
        changes.iter().for_each(|(at, byte)| file[*at.get(&used)] = *byte);
        if let Ok(bank) = read(&zip_of(&[("collection.anki21", &file)]), "", Format::Apkg.into()) {
            prop_assert!(bank.items.iter().all(|(_, item)| item.content.validate().is_ok()));
        }
    }

    #[test]
    fn a_damaged_package_never_panics(file in generate::damaged(basic().bytes(true))) {
        generate::check_survives(&file, Format::Apkg);
    }
}
