//! Exam papers and dumps, as people type them in Markdown or plain text.

use proptest::prelude::*;
use quizhall_core::question::Config;
use quizhall_formats::{Bank, Format, read};

use crate::generate;
use crate::saved::check_however_saved;
use crate::text_files::{check_problems, choices, prompts};

fn bank(text: &str) -> Bank {
    read(text.as_bytes(), "", Default::default()).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"))
}

fn explanations(bank: &Bank) -> Vec<&str> {
    bank.items.iter().map(|(_, item)| item.content.explanation.as_deref().unwrap_or_default()).collect()
}

/// The layout of a question, for its `{n}`umber, its `{q}`uestion, and its key as `{K}`, `{k}`, `{1}` or `{t}`ext. What
/// stands in `«»` is only there on the line of the right choice.
fn laid_out(layout: &str, number: usize, question: &str, right: usize) -> String {
    let trees = ["oak", "elm", "ash"];
    let line = |line: &str| {
        let is_right = line.contains(trees[right]);
        let parts = line.split(['«', '»']).enumerate().filter(|(place, _)| is_right || place % 2 == 0);
        parts.map(|(_, part)| part).collect::<String>() + "\n"
    };
    let text: String = layout.split('\n').map(line).collect();
    let values = [
        ("{n}", &*number.to_string()),
        ("{q}", question),
        ("{K}", &"ABC"[right..=right]),
        ("{k}", &"abc"[right..=right]),
        ("{1}", &"123"[right..=right]),
        ("{t}", trees[right]),
    ];
    values.iter().fold(text, |text, (name, value)| text.replace(name, value))
}

const LAYOUTS: [&str; 43] = [
    "{q}\nA. oak\nB. elm\nC. ash\nANSWER: {K}",
    "{q}\n\nA. oak\n\nB. elm\n\nC. ash\n\n{K}\n\n",
    "{n}. {q}\n«*»a) oak\n«*»b) elm\n«*»c) ash\n",
    "{n}) {q}\n«! »А) oak\n«! »Б) elm\n«! »В) ash",
    "{n}. {q}\n(a) oak\n(b) elm\n(c) ash\nAns [{k}]",
    "{n}. {q}\nA - oak«*»\nB - elm«*»\nC - ash«*»",
    "{n}. {q} A. oak B. elm C. ash Correct Answer: {K}\n",
    "{n}、{q}\nA．oak    B．elm\nC．ash\n【答案】{K}",
    "Câu {n}\n{q}\nA. oak\nB. elm\nC. ash\nĐáp án: {K}\n",
    "QUESTION NO: {n}\n{q}\nAnswer: {K}\nA. oak\nB. elm\nC. ash",
    "Frage {n}: {q}\nA: oak\nB: elm\nC: ash\nRichtige\u{a0}Antwort: {t}",
    "#Q {q}\n^ {t}\nA oak\nB elm\nC ash\n",
    "{n}. {q}\n1) oak\n2) elm\n3) ash\nОтвет: {1}",
    "{q}\noak\nelm\nash\nBENAR={K}\n---",
    "{n}. {q}\nA. oak\nB. elm\nC. ash\n我的答案:A 正确答案:{K}",
    "PREGUNTA: {q}\nA: oak\nB: elm\nC: ash\nCORRECTA: {K}\n",
    "{n}. {q}\n\n- oak«*»\n- elm«*»\n- ash«*»\n",
    "{n}. {q}\n- A. oak\n- B. elm\n- C. ash\n\n答：\n```\n{K}\n```\n",
    "{n}. {q}\na.oak\t\tb.elm\nc.ash\nAnswer: {k}",
    "{n}. {q}\nA. oak\nB. elm\nC. ash\n<details><summary>Show answer</summary>Ans: {K}</details>\n",
    "{n}) {q}\nA) oak« (Resposta Correta)»\nB) elm« (Resposta Correta)»\nC) ash« (Resposta Correta)»\n",
    "{q}\nA) oak\nB) elm\nC) ash\nThe correct answer is {K}.\n",
    "## Question {n}\n\n{q}\n\nA. oak\n\nB. elm\n\nC. ash\n\n**Answer: {K}**\n\n---\n",
    "## Question {n}\n**Question:**  \n{q}\n\n**Options:**\n\nA. oak  \nB. elm  \nC. ash\n\n**Correct Answer:** {K}\n",
    "**{n}. {q}**\n- a) oak\n- b) elm\n- c) ash\n\n**Answer: {k}) {t}**\n",
    "**Q{n}.** {q}\n\n«**»A. oak«**»\n«**»B. elm«**»\n«**»C. ash«**»\n",
    "### {q}\n- A. «**»oak«**»\n- B. «**»elm«**»\n- C. «**»ash«**»\n",
    "### {n}) {q}\n- «**»oak«**»\n- «**»elm«**»\n- «**»ash«**»",
    "### {n}. {q}\n- a) oak« ✅»\n- b) elm« ✅»\n- c) ash« ✅»\n",
    "### {n}. {q}\n- a) oak« (correct)»\n- b) elm« (correct)»\n- c) ash« (correct)»\n",
    "### {n}. {q}\n- a) oak« X»\n- b) elm« X»\n- c) ash« X»\n",
    "### {n}. {q}\n1. oak\n2. elm\n3. ash\n\n> Answer: {1}\n",
    "### {n}. {q}\n- [ ] oak\n- [ ] elm\n- [ ] ash\n\nAnswer: {K}\n",
    "### {n}. {q}\n1. a) oak\n2. b) elm\n3. c) ash\n\n#### Answer\n\n{k}\n",
    "### {n}. Trees\n\n题目：{q}\n\n- A. oak\n- B. elm\n- C. ash\n\n答案：{K}\n",
    "1. {q}\n    - A. oak\n    - B. elm\n    - C. ash\n\n    <details markdown=1><summary>Answer</summary>\n      Correct answer: {K}\n    </details>\n",
    "###### {n}. {q}\n\n- A: oak\n- B: elm\n- C: ash\n\n<details><summary><b>Answer</b></summary>\n<p>\n\n#### Answer: {K}\n\n</p>\n</details>\n\n---\n",
    "{q}\n\n- A. oak\n- B. elm\n- C. ash\n\n<details>\n<summary>Show the answer</summary>\n\n**{K}. {t}**\n\n</details>\n",
    "{q}\n\n- A. oak\n- B. elm\n- C. ash\n\n<details><summary>Answer</summary>{K}</details>\n",
    "{n}. {q}\n\n```diff\n«+ »a) oak\n«+ »b) elm\n«+ »c) ash\n```\n",
    "- {q}\n    - [«x»] oak\n    - [«x»] elm\n    - [«x»] ash",
    "> {q}\n\n* A. oak\n* B. elm\n* C. ash\n\n**Correct answer**\n\n* {K}. {t}\n\n---",
    "{n}. {q}\n   - oak\n   - elm\n   - ash\n\n   **Answer:** {t}\n",
];

#[track_caller]
fn check_read(file: &str, questions: &[(&str, usize)]) {
    let bank = bank(file);
    assert_eq!((prompts(&bank), &*bank.rejected), (questions.iter().map(|it| it.0).collect(), &[][..]), "{file:?}");
    for (position, &(_, right)) in questions.iter().enumerate() {
        let mut expected = ["oak", "elm", "ash"].map(String::from);
        expected[right].insert(0, '*');
        assert_eq!(choices(&bank, position), expected, "{file:?}");
    }
}

fn file_of(layout: &str, questions: &[(&str, usize)]) -> String {
    (1..).zip(questions).map(|(number, &(question, right))| laid_out(layout, number, question, right)).collect()
}

const THREE: [(&str, usize); 3] = [("One?", 1), ("A tree?", 2), ("2 trees?", 0)];

#[test]
fn every_layout_gives_the_same_questions() {
    for layout in LAYOUTS {
        let file = file_of(layout, &THREE);
        check_read(&file, &THREE);
        assert_eq!(explanations(&bank(&file)), [""; 3], "{file:?}");
        check_read(&format!("# Trees\n\n\n{}\n\n", file.replace('\n', " \r\n")), &THREE);
    }
}

#[test]
fn keys_may_be_listed_at_the_end() {
    let paper = file_of("{n}. {q}\nA. oak\nB. elm\nC. ash\n", &THREE);
    for list in [
        "Answers:\n1. B\n2. C\n3. A",
        "ANSWER KEY\n3-a 1-b 2-c",
        "参考答案\n1-3 BCA",
        "## Answers\nEasy: 1-B, 2-C\n3-A",
        "## Gabarito\n\n1 → b\n2 → c\n3 → a",
        "## Answers\n\n| # | Topic | Answer |\n|---|---|---|\n| 1 | x | **B** |\n| 2 | y | C |\n| 3 | z | A |",
        "## Đáp án\n\n| Câu | 1 | 2 | 3 |\n|-|-|-|-|\n| ĐA | B | C | A |",
        "## Solutions\n\n### Question 1\n**Answer: B**\n### Question 2\nAnswer: C. ash\n### Question 3\nA",
    ] {
        check_read(&format!("{paper}{list}"), &THREE);
        check_read(&format!("{paper}{list}\n\n{paper}{list}"), &[THREE, THREE].concat());
    }
    let explained = bank(&format!("{paper}## Answers\n\n1. B - It is tall.\n2. C\n\n   It is grey.\n3. A"));
    assert_eq!(explanations(&explained), ["It is tall.", "It is grey.", ""]);
    assert_eq!(explanations(&bank(&format!("{paper}Answers\n1. B - elm is tall\n2. C\n3. A")))[0], "elm is tall");
}

#[test]
fn a_listed_key_that_could_be_for_two_questions_is_for_neither() {
    let paper = file_of("{n}. {q}\nA. oak\nB. elm\nC. ash\n", &THREE);
    let bank = bank(&format!("{paper}{paper}Answers\n1. B\n2. C\n3. A"));
    assert_eq!((bank.items.len(), bank.rejected.len()), (0, 6));
}

#[test]
fn lists_and_code_stay_in_the_text_or_the_explanation() {
    let question = |number| {
        format!(
            "{number}. Consider:\n\n1. x\n2. y\n\n```\nA. code\nB. code\n```\n\nA. oak\nB. elm\n\nAnswer: B\n\n\
             Explanation: First\n\n1. this\n2. that\n\nA. is too hard.\nB. is soft.\n\n"
        )
    };
    let bank = bank(&(1..=4).map(question).collect::<String>());
    assert_eq!(
        (prompts(&bank), &*bank.rejected),
        (vec!["Consider:\n\n1. x\n2. y\n\n```\nA. code\nB. code\n```"; 4], &[][..])
    );
    assert_eq!(explanations(&bank), ["First\n\n1. this\n2. that\n\nA. is too hard.  \nB. is soft."; 4]);
    assert!((0..4).all(|position| choices(&bank, position) == ["oak", "*elm"]));
}

#[test]
fn a_wrapped_choice_goes_on_as_commonmark_says() {
    let bank = bank("Which?\n\n- [x] a\n- [ ] b that\nwraps\n- [x] c\n\nWhy?\n\n- [ ] d\n- [x] e that\nwraps\n");
    assert_eq!(
        [choices(&bank, 0), choices(&bank, 1)],
        [vec!["*a", "b that\nwraps", "*c"], vec!["d", "*e that\nwraps"]]
    );
}

#[test]
fn a_key_is_read_whole_or_not_at_all() {
    let keyed = |key: &str| bank(&format!("Which?\nA. oak\nB. elm\nC. ash\nAnswer: {key}"));
    for key in [
        "AC",
        "A and C",
        "a, c",
        "A C",
        "A. oak, C. ash",
        "A) oak\nC) ash",
        "a-T, b-F, c-T",
        "oak; ash",
        "Y, N, Y",
        "ac",
    ] {
        assert_eq!(choices(&keyed(key), 0), ["*oak", "elm", "*ash"], "{key}");
    }
    for key in [
        "A or C",
        "A/C?",
        "A-C",
        "A) tall, C) grey",
        "A. elm",
        "A tree",
        "B?",
        "A, C is wrong",
        "A (also C)",
        "D",
        "A. tall\nC. grey",
    ] {
        let bank = keyed(key);
        assert_eq!((bank.items.len(), bank.rejected.len()), (0, 1), "{key}");
    }
    assert_eq!(choices(&keyed("(c) - It is as hard as an oak."), 0), ["oak", "elm", "*ash"]);
    assert_eq!(explanations(&keyed("B, because it is soft.")), ["because it is soft."]);
}

#[test]
fn keys_that_disagree_or_could_mean_two_choices_are_rejected() {
    for (question, cause) in [
        ("*A. x\nB. y\nAnswer: B", "twice: as A, and as B"),
        ("A. x\nB. y\nAnswer: A\nAnswer: B", "twice"),
        ("А) x\nБ) y\nВ) z\nAnswer: B", "several choices"),
        ("A. x\nB. y\nAnswer: A\nC. z", "Another choice"),
    ] {
        check_problems(&bank(&format!("1. Which?\n{question}")).rejected, &[(1, cause)]);
    }
}

#[test]
fn emphasis_is_a_key_only_where_the_file_uses_it_so() {
    let plain = "### Which?\n- A. oak\n- B. elm\n\n";
    assert_eq!(bank(&format!("{}### Which?\n- A. **oak**\n- B. elm", plain.repeat(4))).items.len(), 0);
    let keyed = bank(
        "1. Which?\n- A. **oak**\n- B. elm\n\nAnswer: B\n\n2. Which?\n- A. **Not** an oak\n- B. OS X\n\nAnswer: A",
    );
    assert_eq!([choices(&keyed, 0), choices(&keyed, 1)], [["oak", "*elm"], ["***Not** an oak", "OS X"]]);
}

#[test]
fn a_key_in_the_blank_is_taken_out_of_it() {
    let bank = bank("1、树是（ B ）。\nA、甲\nB、乙\n2、草是（AB）\nA、甲\nB、乙");
    assert_eq!(prompts(&bank), ["树是（   ）。", "草是（ ）"]);
    assert_eq!([choices(&bank, 0), choices(&bank, 1)], [["甲", "*乙"], ["*甲", "*乙"]]);
}

#[test]
fn a_question_without_choices_is_a_statement_or_a_card() {
    let bank = bank(
        "1. Oaks bark.\nAnswer: False\n2. What do bees make?\nAnswer: Honey\n3. Which?\nAnswer: B\n4. Which?\nA. x\nB. y\nAnswer: B",
    );
    assert_eq!(choices(&bank, 0), ["True", "*False"]);
    assert_eq!(bank.items[1].1.content.config.rules().key(), ["Honey"]);
    check_problems(&bank.rejected, &[(5, "no choices")]);
    assert_eq!(self::bank("Q: One?\nA: Honey\n\nQ: Which vitamin?\nA: C\n\nQ: Three?\nA: Milk").items.len(), 3);
}

#[test]
fn no_question_is_lost_in_the_explanation_of_another() {
    let paper = file_of("{n}. {q}\nA. oak\nB. elm\nC. ash\nAnswer: {K}\n", &THREE);
    let numbered =
        |each: &str| (1..=20).map(|number| format!("{number}. Tree {number} is tall.{each}\n")).collect::<String>();
    let judged = bank(&format!("{paper}{}{paper}", numbered("\nAnswer: True")));
    assert_eq!((judged.items.len(), judged.rejected.len()), (26, 0));
    let unread = bank(&format!("{paper}{}", numbered("")));
    assert_eq!((unread.items.len(), unread.rejected.len()), (3, 20));
    let cards = bank(&format!("{paper}Short answers\n{}", numbered("\nAnswer: So it is.")));
    assert_eq!(cards.items.len(), 23);
}

#[test]
fn a_section_may_number_its_questions_anew() {
    let choices = "## Choices\n1. Which?\nA. oak\nB. elm\n\n";
    let (judged, short) = ("## Statements\n1. Oaks bark.\n2. Elms grow.\n\n", "Short answer\n1. Name a tree.\n\n");
    let keys =
        |bank: &Bank| bank.items.iter().flat_map(|(_, item)| item.content.config.rules().key()).collect::<Vec<_>>();
    let listed = bank(&format!("{judged}{choices}{short}## Answers\n1. False\n2. True\n\n1. B\n\n1. Ash"));
    assert_eq!(
        (keys(&listed), &*listed.warnings),
        (["False", "True", "elm", "Ash"].map(String::from).to_vec(), &[][..])
    );
    let bracketed = bank(&format!("{choices}Answer: B\n\nTrue or false\n1. Oaks bark. (False)\n2. Elms grow. (True)"));
    assert_eq!(
        (prompts(&bracketed), keys(&bracketed).concat()),
        (vec!["Which?", "Oaks bark.", "Elms grow."], "elmFalseTrue".into())
    );
    let unkeyed = bank(&format!("{judged}{choices}Answer: B\n\n---\nShall I go on?"));
    assert_eq!((prompts(&unkeyed), explanations(&unkeyed), &*unkeyed.rejected), (vec!["Which?"], vec![""], &[][..]));
    check_problems(&unkeyed.warnings, &[(2, "Oaks bark."), (3, "Elms grow."), (13, "Shall I go on?")]);
}

#[test]
fn no_choice_keeps_a_mark_that_gives_its_key_away() {
    for (elm, feedback) in [
        ("elm ✅ Correct!", None),
        ("elm (Correct – it is tall)", Some("it is tall")),
        ("**elm** ✅ (it is tall)", Some("it is tall")),
        ("elm - correct answer", None),
        ("elm *", None),
    ] {
        for key in ["", "Answer: B\n"] {
            let bank =
                bank(&format!("## 1. Which?\nA) oak ❌\nB) {elm}\n{key}\n## 2. Which?\nA) oak\nB) {elm}\n{key}"));
            let Config::Mcq(mcq) = &bank.items[0].1.content.config else { panic!() };
            assert_eq!(
                (choices(&bank, 0), mcq.choices[1].feedback.as_deref()),
                (vec!["oak".into(), "*elm".into()], feedback),
                "{elm}"
            );
        }
    }
}

#[test]
fn a_listed_key_that_fits_no_question_is_named() {
    let paper = file_of("{n}. {q}\nA. oak\nB. elm\nC. ash\n", &THREE);
    check_problems(&bank(&format!("{paper}Answers\n1. B\n2. C\n3. A\n4. B")).warnings, &[(20, "question 4")]);
}

#[test]
fn a_number_that_starts_a_text_is_kept() {
    let bank = bank("120 : 6 = ?\n20 m\n2 m\nAnswer: A\n\n5 t in kg?\n50\n5000\nAnswer: B\n");
    assert_eq!(
        (prompts(&bank), choices(&bank, 0)),
        (vec!["120 : 6 = ?", "5 t in kg?"], vec!["*20 m".into(), "2 m".into()])
    );
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let file =
        "**1. Où est la gare de Zürich ?**\n- a) à côté\n- b) très loin\n\n## Réponses\n\n1. b - Voilà, c'est ça.\n";
    check_however_saved(file, Format::Markdown);
}

fn scraps() -> impl Strategy<Value = String> {
    let pieces = "\n¦\n¦\n\n¦\nA. ¦\nB. ¦\nb) ¦ C. ¦\n- ¦\n- [x] ¦\n## ¦\n1. ¦\n2. ¦\nAnswer: ¦\nAnswers\n¦\nExplanation:¦<details>¦</details>¦\
        <b>¦</b>¦**¦*¦\n```¦|¦B¦é¦题¦？¦?¦ X¦✅¦  ¦---¦>";
    let pieces: Vec<&str> = pieces.split('¦').collect();
    prop::collection::vec(prop::sample::select(pieces), 0..50).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn any_questions_in_any_layout_keep_their_keys(
        layout in prop::sample::select(&LAYOUTS[..]),
        questions in prop::collection::vec((prop::sample::select(&["Why?", "A tall one?", "3 or 4?", "E. coli?", "Answer what?"][..]), 0..3_usize), 2..8),
    ) {
        check_read(&file_of(layout, &questions), &questions);
    }

    #[test]
    fn no_input_makes_the_reader_panic(text in scraps()) {
        generate::check_survives(text.as_bytes(), Format::Aiken);
        generate::check_survives(text.as_bytes(), Format::Markdown);
    }
}
