use proptest::prelude::*;
use quizhall_formats::{Bank, Format, read};

use crate::generate;
use crate::saved::{check_however_saved, items};

mod cards;

const EXPORT: &str = "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:7
\"#a1\"\tBasic\tFrench::Food\tle café préféré\t\"the <b>favourite</b> \"\"coffee\"\"\"\t\tnoun drink
b2\tCloze\tFrench\tIl {{c1::a été::être}} là.\tPassé composé\t\t
";

fn bank(file: &str) -> Bank {
    let bank = read(file.as_bytes(), "x.txt", Default::default()).unwrap();
    assert_eq!(bank.format, Format::Anki);
    bank
}

/// Each question as `prompt => key`, and then its explanation in brackets.
#[track_caller]
fn check(file: &str, expected: &[&str]) {
    let described = |item: quizhall_formats::Item| {
        let rules = item.content.config.rules();
        let explanation = item.content.explanation.as_ref().map(|text| format!(" [{text}]")).unwrap_or_default();
        format!("{} => {}{explanation}", rules.prompt(), rules.key().join(", "))
    };
    assert_eq!(items(bank(file)).into_iter().map(described).collect::<Vec<_>>(), expected);
}

#[test]
fn headers_say_which_columns_are_fields() {
    check(EXPORT, &["le café préféré => the **favourite** \"coffee\"", "Il {{1}} (être) là. => a été [Passé composé]"]);
    let bank = bank(EXPORT);
    let (at, first) = &bank.items[0];
    assert_eq!((at.as_str(), first.category.as_ref().unwrap().as_str()), ("line 7", "French / Food"));
    assert_eq!(first.tags.iter().collect::<Vec<_>>(), ["drink", "noun"]);
    check("#separator:;\n#columns:Id;Back;Front;Note\n7;b;a;c", &["a => b [Id: 7\n\nNote: c]"]);
}

#[test]
fn headers_may_hold_for_every_note() {
    let bank = bank("#deck:Rivers\n#tags:a b\n#tags column:3\nNile|Egypt|c\n");
    assert_eq!(bank.title.as_deref(), Some("Rivers"));
    assert_eq!(bank.items[0].1.tags.iter().collect::<Vec<_>>(), ["a", "b", "c"]);
}

#[test]
fn a_file_gives_the_same_questions_however_it_is_saved() {
    check_however_saved(EXPORT, Format::Anki);
    check_however_saved("le café\tthe coffee\nl'été dernier\t\"last\nsummer\"\n", Format::Anki);
    for file in [
        EXPORT.replace('\t', ";").replace(":tab", ":Semicolon;;;"),
        EXPORT.replace('\t', ";"),
        EXPORT.replace('\t', ",").replace("#separator:tab\n", ""),
        EXPORT.replace("#html:true", "#HTML: True").replace("deck column", "Deck Column"),
        format!("My cards\n\n{}", EXPORT.replace('\n', "\n\t\t\n\n")),
    ] {
        assert_eq!(items(bank(&file)), items(bank(EXPORT)), "{file}");
    }
    check("Rivers\n\nNile;Egypt, Sudan\nPo;Italy\n", &["Nile => Egypt, Sudan", "Po => Italy"]);
}

#[test]
fn text_that_is_not_html_stays_as_typed() {
    check("#html:false\n<b>a</b>\t&amp;  *b*", &["<b>a</b> => &amp;  *b*"]);
    check(
        "\"Hi\" means\thello\n\"open\tquote\n# a comment\n#if\tC",
        &["\"Hi\" means => hello", "\"open => quote", "#if => C"],
    );
    check("a<br>b\tc<script>d</script>", &["a\nb => c"]);
    check("#html:false\n[$]x^2[/$]\t\\(a<b\\)", &["$x^2$ => $a<b$"]);
}

#[test]
fn each_number_of_a_cloze_note_is_a_question() {
    check(
        "{{c1::Bern}}, {{c2::Swiss}} {{c1::city}}",
        &["{{1}}, Swiss {{2}} => Bern, city", "Bern, {{1}} city => Swiss"],
    );
    check("{{c1::New {{c2::<i>York</i>}}}}!", &["{{1}}! => New York", "New {{1}}! => York"]);
    check("{{c1,2::a}} {{c2::b}}", &["{{1}} b => a", "{{1}} {{2}} => a, b"]);
}

#[test]
fn a_deletion_that_cannot_be_typed_makes_a_flashcard() {
    check("Area: {{c1::\\(r^2\\)}}", &["Area: \\[...\\] => Area: $r^2$"]);
    check("\\(1+{{c1::2}}=3\\)", &["$1+[...]=3$ => $1+2=3$"]);
}

#[test]
fn what_is_left_out_is_named() {
    let file = "#notetype column:1\nBasic\talone\nCloze\t{{c1::open\t\nBasic (and reversed card)\ta[sound:a.mp3]\t<img src=b.png>\nBasic\t<img src=c.png>\tPeru";
    let bank = bank(file);
    let problems = bank.rejected.iter().chain(&bank.warnings).map(|it| format!("{}: {}", it.at, it.reason));
    assert_eq!(
        problems.collect::<Vec<_>>(),
        [
            "line 2: 'alone' has no second field for its answer.",
            "line 3: '{{c1::open': A deletion is not closed by '}}'.",
            "line 5: 'Peru': Its front is only an image or a sound, which a text export lacks.",
            "line 4: Here and below, a note with a reversed card became one question, from front to back.",
            "line 4: 'a': The image 'b.png' is not in the file.",
            "line 4: 'a': The sound 'a.mp3' was left out.",
        ]
    );
}

#[test]
fn prose_and_wide_tables_are_not_taken_for_notes() {
    for file in [
        "\ta\n\tb\n",
        "a&nbsp;b\nc&lt;d\n",
        "One, two.\nThree, four.\n",
        "Up?\ta\tb\tc\t2\nDown?\ta\tb\tc\t1\n",
        "# Deck: cards\n\nSome words.\n",
    ] {
        assert!(
            !read(file.as_bytes(), "x.txt", Default::default()).is_ok_and(|bank| bank.format == Format::Anki),
            "{file}"
        );
    }
}

#[test]
fn a_note_cannot_multiply_past_the_limit() {
    let deletions: String = (1..=100).map(|number| format!("{{{{c{number}::a}}}}")).collect();
    let refusal = read((deletions + &"a".repeat(3 << 20)).as_bytes(), "", Format::Anki.into()).unwrap_err();
    assert!(refusal.reason.contains("limit of 256 MiB"));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn any_file_gives_valid_questions_or_a_reason(bytes in generate::damaged(EXPORT.into()), noise in generate::text()) {
        generate::check_survives(&bytes, Format::Anki);
        generate::check_survives(noise.as_bytes(), Format::Anki);
    }
}
