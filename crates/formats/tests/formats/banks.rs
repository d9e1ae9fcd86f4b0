//! JSON and YAML banks in other programs' shapes.

use proptest::prelude::*;
use quizhall_core::question::QuestionType;
use quizhall_formats::{Bank, Format, Keys, Reading, Refusal, Remedy, read};
use serde_json::{Value, json};

use crate::generate;
use crate::saved::check_however_saved;
use crate::text_files::{choices, prompts};

fn told(file: impl ToString, keys: Option<Keys>) -> Result<Bank, Refusal> {
    read(file.to_string().as_bytes(), "", Reading { keys, ..Reading::default() })
}

fn bank(file: impl ToString) -> Bank {
    told(file, None).unwrap()
}

fn keys(bank: &Bank) -> Vec<String> {
    bank.items.iter().map(|(_, item)| item.content.config.rules().key().join(" + ")).collect()
}

fn categories(bank: &Bank) -> Vec<&str> {
    bank.items.iter().map(|(_, item)| item.category.as_ref().map_or("", |category| category.as_str())).collect()
}

fn listed(name: &str, keys: &[(Value, Value)]) -> Value {
    keys.iter().map(|(choices, key)| json!({ "question": "Q", name: choices, "answer": key })).collect()
}

#[test]
fn choices_and_keys_come_in_many_shapes() {
    for question in [
        r#""prompt": "Q", "options": ["oak", "elm", "ash"], "correctAnswer": "elm""#,
        r#""title": "Q", "answer_1": "oak", "answer_2": "elm", "answer_3": "ash", "right_answer": "elm""#,
        r#""question": "Q", "option1": "oak", "option2": "elm", "option3": "ash", "answer": 2"#,
        r#""q": "Q", "a": "oak", "b": "elm", "c": "ash", "correct": "b""#,
        r#""q": "Q", "g": true, "a": ["oak", "elm", "ash"], "correct": "b""#,
        r#""frage": "Q", "antworten": ["oak", "elm", "ash"], "richtig": ["B"]"#,
        r#""question": {"text": "Q"}, "options": {"C": "ash", "A": "oak", "B": "elm"}, "answer": "B""#,
        r#""question": "Q", "choices": {"1": "oak", "2": "elm", "3": "ash"}, "answer": 2"#,
        r#""question": "Q", "options": {"oak": false, "elm": true, "ash": false}"#,
        r#""stem": "Q", "options": [["oak", false], ["elm", true], ["ash", false]]"#,
        r#""question": "Q", "options": ["oak", "elm", "ash"], "correct": [false, true, false]"#,
        r#""question": "Q", "options": ["oak", "elm", "ash"], "correct": [0, 1, 0]"#,
        r#""type": "mcq", "question": "Q", "choices": [{"text": "oak"}, {"text": "elm", "correct": true}, "ash"]"#,
        r#""questionText": "Q", "answers": [{"answerText": "oak", "isCorrect": false},
            {"answerText": "elm", "isCorrect": true}, {"answerText": "ash", "isCorrect": false}]"#,
        r#""picks": [{"text": "oak", "correct": false}, {"text": "elm", "correct": true},
            {"text": "ash", "correct": false}], "text": "Q""#,
        r#""question": "Q", "picks": ["oak", "elm", "ash"], "answer": "elm""#,
        r#""text": "Q", "answer": ["oak", "elm", "ash"], "correct_answer": "elm""#,
        r#""Domanda": "Q", "Risposte": {"1": "oak", "2": "elm", "3": "ash"}, "Soluzione": "2""#,
        r#""pytanie": "Q", "wybory": {"A": "oak", "B": "elm", "C": "ash"}, "poprawne_odpowiedzi": ["B"]"#,
        r#""q": "Q", "a": ["oak", {"correct": "elm"}, "ash"]"#,
        r#""text": "Q", "correct_answer": "B", "answers": [{"option": "A", "value": "oak"},
            {"option": "B", "value": "elm"}, {"option": "C", "value": "ash"}]"#,
        r#""question": "Q", "correctOptionId": 1, "options": [{"id": 3, "label": "oak", "selected": true},
            {"id": 1, "label": "elm", "selected": false}, {"id": 2, "label": "ash", "selected": false}]"#,
        r#""question": "Q", "correct_answer": "answer_a",
            "answers": {"answer_a": "oak", "answer_b": "elm", "answer_c": "ash", "answer_d": null},
            "correct_answers": {"answer_a_correct": "false", "answer_b_correct": "true", "answer_c_correct": "false"}"#,
    ] {
        let bank = bank(format!("[{{{question}}}]"));
        assert_eq!((bank.format, &*bank.rejected, prompts(&bank)), (Format::Yaml, &[][..], vec!["Q"]), "{question}");
        assert_eq!(choices(&bank, 0), ["oak", "*elm", "ash"], "{question}");
    }
}

#[test]
fn several_choices_may_be_right() {
    let trees = json!(["oak", "elm", "ash"]);
    for key in [json!("AC"), json!("A, C"), json!(["a", "c"]), json!([0, 2]), json!([1, 3]), json!(["oak", "ash"])] {
        for name in ["choices", "options"] {
            assert_eq!(keys(&bank(listed(name, &[(trees.clone(), key.clone())]))), ["oak + ash"], "{key}");
        }
    }
}

#[test]
fn all_the_keys_of_a_file_say_how_each_counts() {
    let (trees, numbers) = (json!(["oak", "elm", "ash"]), json!(["1", "2", "3", "4"]));
    for name in ["choices", "options"] {
        let beside = |key| bank(listed(name, &[(numbers.clone(), json!(2)), (trees.clone(), key)]));
        for (key, expected, counted) in [
            (json!(0), ["3", "oak"], Keys::FromZero),
            (json!(3), ["2", "ash"], Keys::FromOne),
            (json!("elm"), ["2", "elm"], Keys::Text),
        ] {
            let bank = beside(key);
            assert_eq!((keys(&bank), bank.keys), (expected.map(String::from).to_vec(), Some(counted)));
        }
        let letters = [(json!(["C", "Go", "Lua"]), json!("C")), (trees.clone(), json!("A"))];
        assert_eq!(keys(&bank(listed(name, &letters))), ["Lua", "oak"]);
    }
}

#[test]
fn keys_that_stay_ambiguous_are_refused_until_a_person_says() {
    let trees = json!(["oak", "elm", "ash"]);
    let middle = listed("options", &[(trees.clone(), json!(1)), (trees.clone(), json!(2))]);
    let both_ends = listed("choices", &[(trees.clone(), json!(0)), (trees, json!(3))]);
    let sums = listed("options", &[(json!([2, 4, 1, 8]), json!(2))]);
    for file in [&middle, &both_ends, &sums] {
        assert_eq!(told(file, None).unwrap_err().remedy, Some(Remedy::SayKeys), "{file}");
    }
    assert_eq!(keys(&told(&middle, Some(Keys::FromOne)).unwrap()), ["oak", "elm"]);
    assert_eq!(told(&middle, Some(Keys::Text)).unwrap().rejected.len(), 2);
    for (said, key) in [(Keys::FromZero, "1"), (Keys::FromOne, "4"), (Keys::Text, "2")] {
        assert_eq!(keys(&told(&sums, Some(said)).unwrap()), [key]);
    }
}

#[test]
fn keys_in_the_manuals_shape_that_all_match_a_text_are_texts() {
    let sums = listed("choices", &[(json!([2, 4, 1, 8]), json!(2)), (json!(["C", "Go", "Lua"]), json!("C"))]);
    assert_eq!(keys(&bank(&sums)), ["2", "C"]);
    assert_eq!(keys(&told(&sums, Some(Keys::FromOne)).unwrap()), ["4", "Lua"]);
    let beside_letters = listed("choices", &[(json!([2, 4, 1, 8]), json!(2)), (json!(["oak", "elm"]), json!("B"))]);
    assert_eq!(keys(&bank(beside_letters)), ["2", "elm"]);
}

#[test]
fn topics_become_categories() {
    let card = json!({ "question": "Q", "answer": "x" });
    let by_name = bank(json!({ "school": { "birds": { "owls": [card], "data": [card] }, "fish": { "1": card } } }));
    assert_eq!(categories(&by_name), ["birds / owls", "birds", "fish"]);
    let own = json!({ "question": "Q", "answer": "x", "topic": "Own" });
    let topics = json!([{ "questions": [card], "name": "Birds" }, { "name": "Fish", "questions": [card, own] }]);
    let by_title = bank(json!({ "title": "Nature", "topics": topics }));
    assert_eq!((by_title.title.as_deref(), categories(&by_title)), (Some("Nature"), vec!["Birds", "Fish", "Own"]));
}

#[test]
fn a_question_and_an_answer_alone_are_a_card() {
    for file in [
        r#"[{"question": "hand", "answer": "Hand"}]"#,
        r#"{"cards": [{"front": "hand", "back": "Hand"}, {"id": 2, "front": "", "back": ""}]}"#,
        r#"[{"english": "hand", "german": "Hand"}]"#,
        r#"[["hand", "Hand"]]"#,
        "{\"q\": \"hand\", \"a\": \"Hand\"}\n{\"q\": \"\", \"a\": \"\"}\n",
        "words:\n  - term: hand\n    definition: Hand\n",
    ] {
        let bank = bank(file);
        assert_eq!(
            (prompts(&bank), keys(&bank), &*bank.rejected),
            (vec!["hand"], vec!["Hand".into()], &[][..]),
            "{file}"
        );
        assert_eq!(bank.items[0].1.content.config.question_type(), QuestionType::Open);
    }
    assert_eq!(choices(&bank(r#"[{"question": "Is it?", "answer": false}]"#), 0), ["True", "*False"]);
}

#[test]
fn code_and_explanations_are_kept_and_other_names_are_told_once() {
    let question = json!({ "question": "Out?", "code": "  f(a_b)", "options": ["x", "y"], "answer": "y",
        "rationale": "So\u{84}.", "level": 1 });
    let bank = bank(json!([question, question]));
    assert_eq!(prompts(&bank)[0], "Out?\n\n````\n  f(a_b)\n````");
    assert_eq!(bank.items[0].1.content.explanation.as_deref(), Some("So\u{84}."));
    assert!(matches!(&*bank.warnings, [only] if only.reason.contains("'level'")), "{:?}", bank.warnings);
}

#[test]
fn what_cannot_be_read_is_named() {
    for (question, cause) in [
        (json!({ "question": "Q", "picks": ["oak", "elm"], "answer": "B" }), "no choices"),
        (json!({ "question": "Q", "options": ["oak", "elm"] }), "Correct answer"),
        (json!({ "u": "Q", "v": "oak" }), "Its names (u, v)"),
        (json!({ "question": "Q", "options": [["x", true], ["y", false]], "answer": "y" }), "not marked as right"),
    ] {
        let rejected = bank(json!([question])).rejected;
        assert!(rejected[0].reason.contains(cause), "{rejected:?}");
    }
    let named = |file: &str| read(file.as_bytes(), "bank.json", Reading::default()).unwrap_err().reason;
    assert!(named("const bank = [];").contains("JavaScript"));
    assert!(named("[{\"question\": \"Q\" \"answer\": 1}]").contains("not valid JSON"));
    assert!(named(&format!("{}1{}", "{\"t\": ".repeat(40), "}".repeat(40))).contains("limit of 32 levels"));
}

const FILE: &str = r#"{"Été": [
{"question": "Où est Zürich ?", "options": [{"id": "a", "text": "à côté"}, {"id": "b", "text": "très loin"}], "answer": "b"}
], "Hiver": [["né", "née"], {"q": "Et ça ?", "options": ["fermé", "là"], "correctIndex": [0]}]}"#;

#[test]
fn encodings_and_line_ends_change_nothing() {
    check_however_saved(FILE, Format::Yaml);
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn a_key_is_read_as_it_was_meant_or_not_at_all(
        questions in prop::collection::vec((Just(vec!["0", "1", "2", "3", "A", "B", "oak", "elm"]).prop_shuffle(), 0..4_usize), 1..12),
        way in 0..4_usize,
    ) {
        let key = |choices: &[&str], right: usize| [json!(right), json!(right + 1), json!(&"ABCD"[right..=right]), json!(choices[right])][way].clone();
        let file: Vec<_> = questions.iter().map(|(all, right)| (json!(all[..4]), key(all, *right))).collect();
        let meant: Vec<&str> = questions.iter().map(|(all, right)| all[*right]).collect();
        let said = [Keys::FromZero, Keys::FromOne, Keys::FromOne, Keys::Text][way];
        prop_assert_eq!(keys(&told(listed("options", &file), Some(said)).unwrap()), meant.clone());
        match told(listed("options", &file), None) {
            Ok(bank) => prop_assert_eq!(keys(&bank), meant),
            Err(refusal) => prop_assert_eq!(refusal.remedy, Some(Remedy::SayKeys)),
        }
    }

    #[test]
    fn a_damaged_file_gives_valid_questions_or_a_reason(bytes in generate::damaged(FILE.into())) {
        generate::check_survives(&bytes, Format::Yaml);
    }
}
