use std::collections::BTreeSet;

use quizhall_core::question::Content;
use serde_json::json;

use crate::{choices, question, shown, shuffled};

fn orders(content: &Content) -> BTreeSet<Vec<String>> {
    (0..200).map(|seed| shown(content, shuffled(seed), "/choices")).collect()
}

fn mcq(texts: &[&str]) -> Content {
    question("mcq", json!({ "choices": choices(texts) }))
}

#[test]
fn every_order_comes_up_and_labels_are_dropped() {
    let orders = orders(&mcq(&["*A. a cat", "B. A dog", "C. vitamin C"]));
    assert_eq!(orders.len(), 6);
    assert!(orders.contains(&["vitamin C", "A dog", "a cat"].map(str::to_owned)[..]));
}

#[test]
fn a_seed_gives_the_order_that_saved_answers_rely_on() {
    assert_eq!(shown(&mcq(&["*v", "w", "x", "y", "z"]), shuffled(7), "/choices").concat(), "zwyvx");
}

#[test]
fn all_of_the_above_and_its_kin_stay_last() {
    for summary in [
        "All of the above",
        "none of these answers",
        "Keine der genannten",
        "Toutes les réponses",
        "Все перечисленное",
        "All answers are correct",
        "None of the options",
        "Two of the above",
        "以上都是",
        "Tutte le precedenti",
        " **All of the above**",
    ] {
        let orders = orders(&mcq(&["*x", "y", summary]));
        assert!(orders.len() == 2 && orders.iter().all(|order| order[2].trim() == summary.trim()), "{summary}");
    }
}

#[test]
fn a_question_that_refers_to_letters_keeps_its_order() {
    for choice in
        ["Both A and C", "A, B", "both a and b", "(a) only", "Only B", "A и C", "Both 1 and 2", "The first two"]
    {
        assert_eq!(orders(&mcq(&["*x", "y", "z", choice])).len(), 1, "{choice}");
    }
    for explanation in [
        "x is private, so D is correct.",
        "Option B confuses the two.",
        "The answer is C.",
        "Option **B** is right.",
        "Correct: B",
        "The correct one is C",
        "The answer is b.",
        "Antwort B ist richtig.",
        "The second option leaks.",
        "B: because x. C: no",
        "B works, while the rest fail.",
        "Why not A? Because.",
        "Choice b is right",
        "B - correct",
    ] {
        let content = Content { explanation: Some(explanation.to_owned()), ..mcq(&["*x", "y", "z"]) };
        assert_eq!(orders(&content).len(), 1, "{explanation}");
    }
}

#[test]
fn each_choices_feedback_follows_it() {
    let written =
        ["x", "y", "z"].map(|text| json!({ "text": text, "correct": text == "y", "feedback": format!("on {text}") }));
    let content = question("mcq", json!({ "choices": written }));
    for seed in 0..10 {
        let parts = shuffled(seed).grade(&content, &json!(null)).unwrap().parts;
        for (text, part) in shown(&content, shuffled(seed), "/choices").iter().zip(parts) {
            assert_eq!((part.feedback, part.right), (Some(format!("on {text}")), text == "y"));
        }
    }
}

#[test]
fn initials_are_shown() {
    for texts in [
        &["E. coli", "B. subtilis", "C. tetani", "S. aureus"][..],
        &["A. Lincoln", "G. Washington", "T. Jefferson"],
        &["A. thaliana", "C. elegans", "D. melanogaster", "E. coli"],
        &["Yeast", "B. subtilis", "Mould"],
        &["C: drive", "D: drive", "A: drive"],
        &["C. Brontë", "E. Brontë", "A. Brontë", "B. Brontë"],
    ] {
        let first = format!("*{}", texts[0]);
        let content = mcq(&[&[first.as_str()], &texts[1..]].concat());
        let shown: BTreeSet<String> = shown(&content, shuffled(1), "/choices").into_iter().collect();
        assert_eq!(shown, texts.iter().map(|text| text.to_string()).collect());
        assert_eq!(
            shuffled(1).grade(&content, &json!(null)).unwrap().parts.iter().filter(|part| part.right).count(),
            1
        );
    }
}

#[test]
fn labels_are_dropped_in_any_order_and_with_one_left_out() {
    let written = mcq(&["*A. Paris", "B. London", "C. Madrid"]);
    for texts in [["B. London", "*A. Paris", "C. Madrid"], ["*A. Paris", "B. London", "D. Madrid"]] {
        assert_eq!((orders(&mcq(&texts)), mcq(&texts).fingerprint()), (orders(&written), written.fingerprint()));
    }
}

#[test]
fn a_dropdown_has_no_letters_and_is_shuffled_whatever_the_explanation_says() {
    let cloze = question("cloze", json!({ "prompt": "{{1}}", "blanks": [{ "choices": choices(&["*x", "y"]) }] }));
    let cloze = Content { explanation: Some("Vitamins A and D dissolve in fat.".to_owned()), ..cloze };
    assert!((0..20).any(|seed| shown(&cloze, shuffled(seed), "/blanks/0/choices")[0] == "y"));
}
