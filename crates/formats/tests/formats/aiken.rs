use proptest::prelude::*;
use quizhall_core::question::TextFormat;
use quizhall_formats::{Bank, Format, read};

use crate::generate;
use crate::saved::check_however_saved;
use crate::text_files::{check_problems, choices, prompts};

const FILE: &str =
    "Où est la gare de Zürich ?\nA. à côté\nB. très loin\nANSWER: B\n\nEt le café ?\nA) fermé\nB) ouvert\nANSWER: A\n";

fn bank(text: &str) -> Bank {
    read(text.as_bytes(), "", Format::Aiken.into()).unwrap()
}

#[track_caller]
fn check(text: &str, prompt: &str, expected: &[&str]) {
    let bank = bank(text);
    assert_eq!(bank.rejected, []);
    assert_eq!(prompts(&bank), [prompt]);
    assert_eq!(choices(&bank, 0), expected);
}

#[test]
fn labels_and_answers_may_be_typed_in_many_ways() {
    for text in [
        "Which?\nA. one\nB. two\nANSWER: B",
        "Which?\nA)one\nB)two\nANSWER:B",
        "Which?\n\n  a) one\n\n  b) two\n\nAnswer : b.\n\n",
        "Which?\nA.one\nB.\ttwo\nANSWER: B. two",
    ] {
        check(text, "Which?", &["one", "*two"]);
    }
    check("Which?\nA. 1\nB. 2\nC. 3\nANSWER: A, C", "Which?", &["*1", "2", "*3"]);
    check("Which?\nA. 1\nC. 3\nD. 4\nANSWER: C", "Which?", &["1", "*3", "4"]);
}

#[test]
fn texts_may_take_several_lines_or_start_like_a_choice() {
    check("One\ntwo?\nA. a\nmore\nB. b\nstill\nANSWER: A", "One\ntwo?", &["*a\nmore", "b\nstill"]);
    check("Of (a) x (b) y (c) z?\nA. a\nB. b\nANSWER: A", "Of (a) x (b) y (c) z?", &["*a", "b"]);
    check("Type?\nA. int\nB. int *\nANSWER: A", "Type?", &["*int", "int *"]);
    check("Type?\nA. int\nB. int *\nANSWER: B", "Type?", &["int", "*int *"]);
    check("E. coli is?\nA. a\nB. b\nANSWER: A", "E. coli is?", &["*a", "b"]);
    check("A. Smith wrote?\nA. a\nB. b\nANSWER: A", "A. Smith wrote?", &["*a", "b"]);
    check("Judge:\na) x\nb) y\nA. both\nB. none\nANSWER: B", "Judge:\na) x\nb) y", &["both", "*none"]);
}

#[test]
fn other_keyboards_and_words_give_the_same_key() {
    check("Which?\n\u{410}. 1\nB. 2\n\u{421}) 3\nANSWER: \u{421}", "Which?", &["1", "2", "*3"]);
    check("Judge:\nА) x\nБ) y\nA) both\nB) none\nANSWER: B", "Judge:\nА) x\nБ) y", &["both", "*none"]);
    for answer in ["Correct Answer: B", "Ans: B", "ANSWER：B"] {
        check(&format!("Which?\nA. 1\nB. 2\n{answer}"), "Which?", &["1", "*2"]);
    }
}

#[test]
fn a_mistyped_label_does_not_join_two_choices() {
    for labelled in ["A. 1\nB: 2\nC. 3", "A. 1\nB. 2\nC 3", "A. 1 B. 2\nC. 3", "А. 1\nБ. 2\nВ. 3"] {
        check(&format!("Which?\n{labelled}\nANSWER: A"), "Which?", &["*1", "2", "3"]);
    }
    check("Which?\nA. Plan B. Really\nB. Plan C.\nANSWER: A", "Which?", &["*Plan B. Really", "Plan C."]);
}

#[test]
fn angle_brackets_are_text_and_tex_is_maths() {
    let tags = "Is <script>x()</script> & more?\nA. <b>\nB. &amp;\nANSWER: A";
    check(tags, "Is <script>x()</script> & more?", &["*<b>", "&amp;"]);
    assert_eq!(bank(tags).items[0].1.content.format, TextFormat::Plain);
    check("Is \\(x^2\\) even?\nA. 2*3\nB. no\nANSWER: A", "Is $x^2$ even?", &["*2\\*3", "no"]);
}

#[test]
fn a_bad_question_is_named_and_spares_its_neighbours() {
    for (bad, words) in [
        ("Bad?\nA. x\nB. y", "not followed by"),
        ("Bad?\nA. x\nANSWER: A", "two or more"),
        ("Bad?\nANSWER: A", "no choices"),
        ("A) Bad?\nANSWER: Bad", "no choices"),
        ("A. x\nB. y\nANSWER: A", "question is empty"),
        ("Bad?\nA. x\nB. y\nANSWER: C", "no choice has that letter"),
        ("Bad?\nA. x\nA. y\nANSWER: A", "several choices"),
        ("Bad?\nA. Paris\nB. Rome\nANSWER: Athens", "is not the letter"),
        ("Bad?\nA. Paris\nB. Rome\nANSWER: A. Rome", "the text another's"),
    ] {
        let bank = bank(&format!("One?\nA. a\nB. b\nANSWER: A\n{bad}\nTwo?\nA. c\nB. d\nANSWER: B"));
        check_problems(&bank.rejected, &[(5, words)]);
        assert_eq!(prompts(&bank), ["One?", "Two?"]);
        assert_eq!(choices(&bank, 1), ["c", "*d"]);
    }
}

#[test]
fn a_title_or_an_explanation_is_no_part_of_the_next_question() {
    let bank = bank("Week 3\n\nOne?\nA. a\nB. b\nANSWER: A\nExplanation: So.\nTwo?\nA. c\nB. d\nANSWER: B");
    assert_eq!(prompts(&bank), ["One?", "Two?"]);
    assert_eq!(bank.items[0].1.content.explanation.as_deref(), Some("So."));
    check_problems(&bank.warnings, &[(1, "Week 3")]);
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    check_however_saved(FILE, Format::Aiken);
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn no_input_makes_the_reader_panic(bytes in prop_oneof![any::<Vec<u8>>(), generate::damaged(FILE.into())]) {
        generate::check_survives(&bytes, Format::Aiken);
    }
}
