use std::io::Cursor;

use quizhall_core::image::Image;
use quizhall_core::question::Marks;
use quizhall_formats::{Format, read, read_package};

use super::package::{BASIC, CLOZE, Package};
use super::{GIF, MP3, check_said, described};

#[track_caller]
fn check(template: [&str; 2], note: &str, expected: &str, warnings: &[&str]) {
    let bank = Package::of(template, note).read();
    assert_eq!(described(&bank), [expected], "{:?}", bank.rejected);
    check_said(&bank.warnings, warnings);
}

#[test]
fn each_card_is_a_question_with_its_deck_its_tags_and_a_lasting_identity() {
    let mut package = Package::of(BASIC, "").with_sql(
        "UPDATE notes SET tags = ' noun Marked a::b ' WHERE id = 1; UPDATE cards SET queue = -1 WHERE id = 11;
         UPDATE cards SET queue = -2, odid = did, did = 3 WHERE id = 20",
    );
    package.templates.push(["{{Back}}".to_owned(), "{{FrontSide}}<hr id=answer>{{Front}}".to_owned()]);
    package.notes = vec![("chat|<b>cat</b>".to_owned(), vec![0, 1]), ("eau|water".to_owned(), vec![0])];
    let bank = package.read();
    assert_eq!(described(&bank), ["open: chat => **cat**", "open: **cat** => chat", "open: eau => water"]);
    assert_eq!((bank.format, bank.title.as_deref(), &*bank.items[1].0), (Format::Apkg, Some("Languages"), "card 11"));
    let items = || bank.items.iter().map(|(_, item)| item);
    assert!(items().map(|item| item.source_id.as_deref().unwrap()).eq(["anki:g1:0", "anki:g1:1", "anki:g2:0"]));
    assert!(items().all(|item| item.category.as_ref().unwrap().as_str() == "Languages / French"));
    let marks =
        [(false, true), (true, true), (false, false)].map(|(disabled, important)| Marks { disabled, important });
    assert!(items().map(|item| item.marks).eq(marks));
    assert!(bank.items[0].1.tags.iter().eq(["a::b", "noun"]));
    assert_eq!(read(&package.bytes(true), "", Format::Anki.into()).unwrap().items, bank.items);
}

#[test]
fn new_cards_keep_their_order_and_notes_with_one_guid_stay_apart() {
    let mut package = Package::of(BASIC, "a|1").with_sql("UPDATE cards SET due = 9 - nid; UPDATE notes SET guid = 'g'");
    package.notes.push(("b|2".to_owned(), vec![0]));
    let bank = package.read();
    assert_eq!(described(&bank), ["open: b => 2", "open: a => 1"]);
    assert_ne!(bank.items[0].1.source_id, bank.items[1].1.source_id);
}

#[test]
fn a_template_says_what_a_card_shows() {
    let sections = "{{#Extra}}({{Extra}}) {{/Extra}}{{^Extra}}{{#Back}}bare {{/Back}}{{/Extra}}{{ Front }}";
    check([sections, "{{Back}}"], "a|b|c", "open: (c) a => b", &[]);
    check([sections, "{{Back}}"], "a|b|<br> <div></div>", "open: bare a => b", &[]);
    check(
        ["{{Subdeck}}, {{Type}}: {{text:Front}}", "{{FrontSide}}<hr>{{Back}}"],
        "<i>a</i> &lt;|b",
        "open: French, Words: a < => b",
        &[],
    );
    check(["{{Front}}", "{{Front}}<hr id=\"answer\">{{addon:Back}}"], "a|b", "open: a => b", &[]);
    check(["{{Front}}", "{{Front}}<br>{{Back}}"], "a|b", "open: a => b", &[]);
    check(["{{Front}}", "{{Back}}"], "a|apple", "open: a => apple", &[]);
    check(["{{=<% %>=}}<%Front%> {{x}}", "<!-- {{Gone}} -->{{Back}}"], "a|b", "open: a {{x}} => b", &[]);
    check(BASIC, "{{Back}}|b", "open: {{Back}} => b", &[]);
    check(["{{Front}}<script>if (a<b) f('{{Gone}}')</script>!", "{{Back}}"], "a|b", "open: a! => b", &["has scripts"]);
    check(["{{Front}} {{hint:Extra}}", BASIC[1]], "a|b|c", "open: a => b\n\nExtra: c", &["has hints"]);
    check(["{{tts fr_FR:Front}}", BASIC[1]], "a|b", "open: a => b", &["aloud"]);
}

#[test]
fn what_a_style_sheet_hides_stays_hidden() {
    let css = "/* key */ .key, #no { display: none } @media print { .word { display: none } }".to_owned();
    let front = "<p class=word>{{Front}}</p><p class='big key'>{{Back}}</p><button>Show</button>";
    assert_eq!(described(&Package { css, ..Package::of([front, "{{Back}}"], "a|b") }.read()), ["open: a => b"]);
}

#[test]
fn readings_and_formulas_are_kept() {
    let ruby = quizhall_core::markup::ruby::markdown("日本", "にほん");
    let template = ["{{kanji:Front}}", "{{furigana:Front}}<hr id=answer>{{kana:Front}}"];
    check(template, "この 日本[にほん]", &format!("open: この日本 => この{ruby}\n\nこのにほん"), &[]);
    check(BASIC, r"\(a&lt;b\) [$]c[/$]|[latex]so $d$[/latex] [$$]e[/$$]", "open: $a<b$ $c$ => so $d$ $$e$$", &[]);
}

#[test]
fn a_field_to_type_makes_a_short_answer() {
    let template = ["{{Front}}\n\n{{type:Back}}", "{{Front}}\n\n<hr id=answer>\n\n{{type:Back}}<br>{{Extra}}"];
    check(template, "a|R&amp;D", "short: a => R&D", &[]);
    check(template, "a|b|c", "short: a => b [b\nc]", &[]);
    check(template, r"a|\(b\)", "open: a => $b$", &[]);
}

#[test]
fn each_number_of_a_cloze_note_is_a_question() {
    let mut package = Package::of(CLOZE, "");
    package.notes =
        vec![(r"{{c1::Bern::city}} is in {{c2::\(CH\)}}, {{c1,2::Europe}}|Since 1848".to_owned(), vec![0, 1, 2])];
    let bank = package.read();
    let expected = [
        "cloze: {{1}} (city) is in $CH$, {{2}} => Bern, Europe [Since 1848]",
        r"open: Bern is in \[...\], \[...\] => Bern is in $CH$, Europe [Since 1848]",
    ];
    assert_eq!(described(&bank), expected);
    check_said(&bank.warnings, &["empty front were left out: 1 card."]);
    check(
        ["{{#c1}}One: {{/c1}}{{#c2}}Two: {{/c2}}{{cloze:Front}}{{type:cloze:Front}}", CLOZE[1]],
        "a {{c1::b}}",
        "cloze: One: a {{1}} => b",
        &[],
    );
    check(["{{kanji:cloze:Front}}", CLOZE[1]], "{{c1::雪[ゆき]}}が 降[ふ]る", "cloze: {{1}}が降る => 雪", &[]);
    check(["<div hidden>{{cloze:Front}}</div>", CLOZE[1]], "a {{c1::b}}", "cloze: a {{1}} => b", &[]);
}

#[test]
fn a_card_that_cannot_be_shown_is_named_and_the_others_are_kept() {
    for (front, reason) in [
        ("{{Gone}}", "the field 'Gone'"),
        ("{{#Front}}", "never closes"),
        ("{{#Front}}{{/Back}}", "not open"),
        ("<script>show('{{Front}}')</script>", "drawn by a script"),
    ] {
        let mut package = Package::of([front, ""], "");
        package.templates.push(BASIC.map(str::to_owned));
        package.notes = vec![("a|b".to_owned(), vec![0, 1])];
        let bank = package.read();
        assert_eq!(described(&bank), ["open: a => b"]);
        check_said(&bank.rejected, &[reason]);
    }
    check_said(&Package::of(CLOZE, "{{c1::image-occlusion:rect:left=.1}}").read().rejected, &["parts of an image"]);
    check_said(&Package::of(BASIC, "a|b").with_sql("DELETE FROM notes").read().rejected, &["note is not in"]);
}

#[test]
fn pictures_and_sounds_come_along_if_a_card_shows_them() {
    let note = "<img src=\"caf%C3%A9 #1.gif\">[sound:a&amp;b.mp3]|<audio><source src='a&amp;b.mp3'></audio><img src=gone.png>[sound:film.mp4]";
    let media = [("unused.gif", &b"GIF89a"[..]), ("cafe\u{301} #1.gif", GIF), ("a&b.mp3", MP3), ("film.mp4", b"film")];
    let package = Package::of(BASIC, note).with_media(&media);
    let (bank, [picture, sound]) = (package.read(), [GIF, MP3].map(|bytes| Image::new(bytes.to_vec()).unwrap()));
    let (seen, heard) = (picture.id.url(), sound.id.url());
    assert_eq!(described(&bank), [format!(r"open: ![]({seen})![]({heard}) => ![]({heard})\[image\]")]);
    assert!(bank.images.values().eq([&picture, &sound]));
    check_said(&bank.warnings, &["'gone.png' is not in the package", "'film.mp4' was left out"]);

    let (bank, mut media) = read_package(Cursor::new(package.bytes(true))).unwrap();
    assert!(bank.images.is_empty() && media.sizes().eq([(&picture.id, GIF.len()), (&sound.id, MP3.len())]));
    assert_eq!(media.load(&sound.id), Ok(sound));
}

#[test]
fn tags_past_the_limits_take_no_others_with_them() {
    let tags = format!("{} {}", "x".repeat(101), (10..70).map(|number| format!("t{number} ")).collect::<String>());
    let bank = Package::of(BASIC, "a|b").with_sql(&format!("UPDATE notes SET tags = '{tags}'")).read();
    assert_eq!(bank.items[0].1.tags.iter().count(), 50);
    check_said(&bank.warnings, &["Its tag 'xxx", "first 50 tags"]);
}
