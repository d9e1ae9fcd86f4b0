use quizhall_core::question::{Config, QuestionType};
use serde_json::json;

use crate::{choices, question, unchecked};

#[test]
fn a_refusal_names_the_field_at_fault() {
    let pair = |prompt, target| json!({ "prompt": prompt, "target": target });
    for (question_type, config, field) in [
        ("open", json!({ "prompt": " " }), "prompt"),
        ("mcq", json!({ "choices": choices(&["a", "b"]) }), "choices"),
        ("mcq", json!({ "choices": choices(&["*a", ""]) }), "choices.1.text"),
        (
            "mcq",
            json!({ "choices": [{ "text": "a", "correct": true, "weight": 50 }, { "text": "b" }] }),
            "choices.0.weight",
        ),
        ("short", json!({ "answers": [] }), "answers"),
        ("short", json!({ "answers": [{ "text": "a", "number": 1 }] }), "answers.0.text"),
        ("short", json!({ "answers": [{ "regex": "a)|(b" }] }), "answers.0.regex"),
        ("short", json!({ "answers": [{ "number": 1, "tolerance": -1 }] }), "answers.0.tolerance"),
        ("short", json!({ "answers": [{ "text": "a", "credit": 0 }] }), "answers"),
        ("cloze", json!({ "blanks": [{ "answers": [{ "text": "a" }] }] }), "prompt"),
        ("cloze", json!({ "prompt": "{{1}} {{2}}", "blanks": [{ "answers": [{ "text": "a" }] }] }), "blanks"),
        ("cloze", json!({ "prompt": "{{1}}", "blanks": [{ "answers": [{ "text": "" }] }] }), "blanks.0.answers.0.text"),
        ("match", json!({ "pairs": [pair("a", "x"), pair("b", "x")] }), "pairs"),
        ("match", json!({ "pairs": [pair("a", "x"), pair("a", "y")] }), "pairs.0.prompt"),
        ("order", json!({ "items": ["a", "b", "b "] }), "items.1"),
    ] {
        assert_eq!(
            unchecked(question_type, config.clone()).validate().unwrap_err().field,
            format!("config.{field}"),
            "{config}"
        );
    }
    let misspelt = json!({ "prompt": "?", "choices": [{ "text": "a", "corect": true }] });
    assert_eq!(Config::read(QuestionType::Mcq, &misspelt).unwrap_err().field, "choices.0.corect");
}

#[test]
fn without_choices_a_duplicate_has_the_same_key() {
    let short = |answer| question("short", json!({ "answers": [{ "text": answer }] })).fingerprint();
    assert_eq!(short("Bern"), short("Bern\n"));
    assert_ne!(short("Bern"), short("Basel"));

    let (forward, backward) =
        (question("order", json!({ "items": ["a", "b"] })), question("order", json!({ "items": ["b", "a"] })));
    assert!(forward.fingerprint() == backward.fingerprint() && !forward.has_key_of(&backward));
}
