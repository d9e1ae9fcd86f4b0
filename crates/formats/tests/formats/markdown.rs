use proptest::prelude::*;
use quizhall_core::question::{Config, TextFormat};
use quizhall_formats::{Bank, Format, read};

use crate::generate;
use crate::saved::check_however_saved;
use crate::text_files::{check_problems, choices, prompts};

const FILE: &str = "# Révision\n\n<!-- brouillon -->\n## Q1. Où est la gare de Zürich ?\n\n- [ ] à côté\n- [x] très loin\n  > Très.\n\n## Q2. Et `ça` ?\n\n- [x]\n\n```c\nfermé();\n```\n\n- [ ] ouvert\n\nVoilà.\n";

fn bank(text: &str) -> Bank {
    read(text.as_bytes(), "", Format::Markdown.into()).unwrap()
}

#[track_caller]
fn check(text: &str, prompt: &str, expected: &[&str], explanation: Option<&str>) {
    let bank = bank(text);
    assert_eq!(bank.rejected, []);
    assert_eq!(prompts(&bank), [prompt]);
    assert_eq!(choices(&bank, 0), expected);
    assert_eq!(bank.items[0].1.content.explanation.as_deref(), explanation);
}

#[test]
fn questions_may_be_laid_out_in_many_ways() {
    for text in [
        "### One?\n\n- [x] a\n- [ ] b\n\n### Two?\n\n- [ ] c\n- [x] d",
        "#### Q1. One?\n* [X] a\n* [] b\n#### Q2: Two?\n+ [ ]c\n+ [x ] d",
        "## Question 1\n\nOne?\n\n### Options\n\n1. [x] a\n2. [ ] b\n\n## Question 2\nTwo?\n1. [ ] c\n1. [x] d",
        "# Quiz\n\nAn introduction.\n\n1. One?\n   - [x] a\n   - [ ] b\n2. Two?\n   - [ ] c\n   - [x] d",
        "# Quiz\n\nOne?\n\n- [x] a\n- [ ] b\n\nTwo?\n\n- [ ] c\n- [x] d",
        "### Frage 1: One?\n- [x] a\n- [ ] b\n### 问题2。Two?\n- [ ] c\n- [x] d",
        "### P1. One?\n- [x] a\n- [ ] b\n###P2. Two?\n- [ ] c\n- [x] d",
        "**Q1.** One?\n- [x] a\n- [ ] b\n\n---\n\n**Question 2:** Two?\n- [ ] c\n- [x] d",
        "---\ntitle: x\n---\nOne?\n---\n- [x] a\n- [ ] b\n<!--\n## No?\n- [x] e\n-->\n\nTwo?\n---\n- [ ] c\n- [x] d",
    ] {
        let bank = bank(text);
        assert_eq!((prompts(&bank), &*bank.rejected), (vec!["One?", "Two?"], &[][..]), "{text}");
        assert_eq!([choices(&bank, 0), choices(&bank, 1)], [["*a", "b"], ["c", "*d"]], "{text}");
        assert!(bank.items.iter().all(|(_, item)| item.content.format == TextFormat::Plain));
    }
}

#[test]
fn code_belongs_to_the_question_or_the_choice_above_it() {
    let stem = "## Output?\n\n```sh\n# no heading\n- [ ] no choice\n```\n\n- [x] 1\n- [ ] 2";
    check(stem, "Output?\n\n```sh\n# no heading\n- [ ] no choice\n```", &["*1", "2"], None);
    let expected = ["```\na\n\n  b\n```", "*```\nc\n```"];
    let flush = "## Which?\n- [ ] &shy;\n\n```\na\n\n  b\n```\n\n- [x] &shy;\n\n```\nc\n```\n\nSo.";
    check(flush, "Which?", &expected, Some("So."));
    check("## Which?\n- [ ]\n  ```\n  a\n\n    b\n  ```\n- [x] ```\n  c\n  ```", "Which?", &expected, None);
    check("## Which?\n- [x] a\n- [ ] b\n\n```\nwhy\n```", "Which?", &["*a", "b"], Some("```\nwhy\n```"));
}

#[test]
fn a_quarter_is_no_question_number() {
    check("## Best?\n\nQ1: 5\n\nQ2: 7\n\n- [ ] Q1\n- [x] Q2", "Best?\n\nQ1: 5\n\nQ2: 7", &["Q1", "*Q2"], None);
}

#[test]
fn a_name_with_a_digit_is_no_question_number() {
    for prompt in ["S3: which class?", "V2.1 adds what?", "Windows 10. Which key?"] {
        check(&format!("## {prompt}\n- [x] a\n- [ ] b"), prompt, &["*a", "b"], None);
    }
}

#[test]
fn what_follows_the_choices_explains_them() {
    let link = "[Docs](https://example.org)";
    check(&format!("## Which?\n- [x] a\n- [x] b\n      {link}"), "Which?", &["*a", "*b"], Some(link));
    check(
        "## Which?\n- [x] a\n- [ ] b\n\n### Explanation\nSo.\n\n**[Top](#top)**",
        "Which?",
        &["*a", "b"],
        Some("So."),
    );
    let Config::Mcq(mcq) = &bank(FILE).items[0].1.content.config.clone() else { panic!() };
    assert_eq!((&*mcq.choices[1].text, mcq.choices[1].feedback.as_deref()), ("très loin", Some("Très.")));
}

#[test]
fn a_choice_shows_as_it_did_after_its_box() {
    check("## Which?\n- [x] #\n- [ ] 1. go\n- [ ] *\n- [ ] \\*p", "Which?", &["*#", "1. go", "*", "*p"], None);
    check("## `x`?\n- [x] > 5\n- [ ] Vec<u8>\n- [ ] <br>", "`x`?", &["*\\> 5", "Vec<u8>", "<br>"], None);
    check("## Is <b>it</b><script>x()</script>?\n- [x] a\n- [ ] b", "Is **it**?", &["*a", "b"], None);
}

#[test]
fn other_headings_give_the_title_and_the_categories() {
    let question = "\n- [x] a\n- [ ] b\n\n";
    let bank = bank(&format!(
        "# The *quiz*\n\n## Why take it?\n\nProse.\n\n## Contents\n\n- [One](#one)\n\n### One?{question}## Birds\n\n### Owls\n\n#### Two?{question}## Fish\n\n### Three?{question}"
    ));
    assert_eq!((bank.title.as_deref(), &*bank.rejected), (Some("The quiz"), &[][..]));
    let categories: Vec<_> = bank.items.iter().map(|(_, item)| item.category.as_ref().map(|it| it.as_str())).collect();
    assert_eq!(categories, [None, Some("Birds / Owls"), Some("Fish")]);
}

#[test]
fn a_missing_image_is_named() {
    let bank = bank("## What is it?\n\n![a cell](images/cell.png)\n\n- [x] a\n- [ ] b");
    check_problems(&bank.warnings, &[(1, "cell.png")]);
}

#[test]
fn a_bad_question_is_named_and_spares_its_neighbours() {
    for (bad, words) in [
        ("## Q2. Bad?\n- [ ] x\n- [ ] y", "No choice is marked"),
        ("## Q2. Bad?\n- x\n- y", "no choices"),
        ("## Bad", "no choices"),
        ("## Q2. Bad?\n- [x] x\n- [?] y", "line 7 must be"),
        ("## Q2. Bad?\n- [x] x\n- [ ] y\n```\n- [ ] z", "never closed"),
        ("## Q2. Bad?\n- [x] u\n- [ ] v\n- [ ] w\n\n- [x] x\n- [ ] y\n- [ ] z", "starts on line 10"),
        ("Bad\n- [x] x\n- [ ] y", "its own heading"),
    ] {
        let bank = bank(&format!("## Q1. One?\n- [x] a\n- [ ] b\n\n{bad}\n## Q3. Two?\n- [ ] c\n- [x] d"));
        check_problems(&bank.rejected, &[(5, words)]);
        assert_eq!([choices(&bank, 0), choices(&bank, 1)], [["*a", "b"], ["c", "*d"]]);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    check_however_saved(FILE, Format::Markdown);
}

fn scraps() -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<&str> =
        "\n¦\n\n¦\n- [x] ¦\n- [ ] ¦\n## ¦\n```¦Q1.¦1. ¦  ¦---¦>¦<!--¦-->¦**¦é¦?".split('¦').collect();
    proptest::collection::vec(proptest::sample::select(pieces), 0..40).prop_map(|pieces| pieces.concat().into_bytes())
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn no_input_makes_the_reader_panic(bytes in prop_oneof![any::<Vec<u8>>(), scraps(), generate::damaged(FILE.into())]) {
        generate::check_survives(&bytes, Format::Markdown);
    }
}
