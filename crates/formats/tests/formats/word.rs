use proptest::prelude::*;
use quizhall_formats::{Bank, Format, read};

use crate::generate;
use crate::text_files::{choices, prompts};
use crate::word_file::{PICTURE, WordFile, in_list, list, paragraph, run};

fn file(body: &str) -> Vec<u8> {
    let numbering = list(1, &[("decimal", "%1."), ("lowerLetter", "%2)")]);
    WordFile { body, numbering: &numbering, picture: b"GIF89a, more or less", ..WordFile::default() }.bytes()
}

fn bank(body: &str) -> Bank {
    let bank = read(&file(body), "", Default::default()).unwrap();
    assert_eq!(bank.format, Format::Docx);
    bank
}

fn typed(lines: &str) -> String {
    lines.split('\n').map(|line| paragraph("", &run("", line))).collect()
}

/// Two questions in Word's own numbering. Every choice has the look `all`, and the right ones `right` too.
fn numbered(all: &str, right: &str) -> String {
    let question = |(text, key): (&str, &str)| {
        let look = |tree| if tree == key { format!("{all}{right}") } else { all.to_owned() };
        let choices = ["oak", "elm"].map(|tree| paragraph(&in_list(1, 1), &run(&look(tree), tree)));
        paragraph(&in_list(1, 0), &run("<w:b/>", text)) + &choices.concat()
    };
    [("One?", "elm"), ("Two?", "oak")].map(question).concat()
}

#[track_caller]
fn check(body: &str) {
    let bank = bank(body);
    assert_eq!((prompts(&bank), &*bank.rejected), (vec!["One?", "Two?"], &[][..]));
    assert_eq!([choices(&bank, 0), choices(&bank, 1)], [["oak", "*elm"], ["*oak", "elm"]]);
}

#[test]
fn the_look_that_sets_a_choice_apart_is_its_key_and_is_taken_off() {
    let (yellow, red) = (r#"<w:highlight w:val="yellow"/>"#, r#"<w:color w:val="FF0000"/>"#);
    for (all, right) in
        [("", "<w:b/>"), ("", yellow), ("", r#"<w:u w:val="single"/>"#), ("<w:b/>", red), (yellow, "<w:i/>")]
    {
        check(&numbered(all, right));
    }
    assert_eq!(bank(&numbered("<w:b/>", "")).rejected.len(), 2);
}

#[test]
fn choices_may_share_a_line_with_only_a_label_marked() {
    let line = |first, second| {
        paragraph(
            "",
            &[run(first, "A"), run("", ". oak"), "<w:r><w:tab/></w:r>".to_owned(), run(second, "B. "), run("", "elm")]
                .concat(),
        )
    };
    let underlined = r#"<w:u w:val="single"/>"#;
    check(&[typed("Câu 1: One?"), line("", underlined), typed("Câu 2: Two?"), line(underlined, "")].concat());
}

#[test]
fn keys_may_be_typed_or_in_a_table() {
    check(&typed("One?\nA. oak\nB. elm\nANSWER: B\nTwo?\nA. oak\nB. elm\nANSWER: A"));
    let row = |cells: [&str; 2]| {
        format!("<w:tr>{}</w:tr>", cells.map(|cell| format!("<w:tc>{}</w:tc>", typed(cell))).concat())
    };
    check(&format!("{}{}<w:tbl>{}{}</w:tbl>", numbered("", ""), typed("Answer key"), row(["1", "2"]), row(["b", "a"])));
}

#[test]
fn pictures_and_equations_are_kept_and_text_stays_text() {
    let half =
        "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>";
    let body = [
        typed("1. Is <b> 2**3?"),
        paragraph("", PICTURE),
        paragraph("", &(run("", "A. ") + half)),
        typed("B. no\nAnswer: A"),
    ];
    let bank = bank(&body.concat());
    let picture = bank.images.keys().next().unwrap().url();
    assert_eq!(prompts(&bank), [format!("Is \\<b> 2\\*\\*3?  \n![A cell]({picture})")]);
    assert_eq!(choices(&bank, 0), ["*$\\frac{1}{2}$", "no"]);
}

#[test]
fn a_question_that_lacks_a_part_is_rejected() {
    let metafile = PICTURE.replace("\"picture\"", "\"metafile\"");
    let bank =
        bank(&[typed("1. Which?"), paragraph("", &(run("", "A. ") + &metafile)), typed("B. no\nAnswer: A")].concat());
    assert!(bank.rejected[0].at == "paragraph 1" && bank.rejected[0].reason.contains("cannot be read"));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn a_damaged_document_gives_valid_questions_or_a_reason(body in generate::damaged(numbered("<w:i/>", "<w:b/>").into())) {
        generate::check_survives(&file(&String::from_utf8_lossy(&body)), Format::Docx);
    }
}
