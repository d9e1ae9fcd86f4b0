use quizhall_core::id::QuestionId;
use quizhall_core::question::Content;
use quizhall_core::review::review;
use serde_json::json;

use crate::{choices, question};

fn explained(prompt: &str, texts: &[&str]) -> Content {
    Content {
        explanation: Some("Why.".to_owned()),
        ..question("mcq", json!({ "prompt": prompt, "choices": choices(texts) }))
    }
}

fn flaws(questions: Vec<Content>) -> Vec<String> {
    let numbered: Vec<_> = (1..).map(QuestionId).zip(questions).collect();
    review(&numbered, &Default::default(), &Default::default())
        .iter()
        .map(|flaw| format!("{} {:?}", flaw.kind, [flaw.question_id, flaw.other_id].map(|id| id.map_or(0, |id| id.0))))
        .collect()
}

#[test]
fn each_flaw_of_a_question_is_found_and_a_sound_one_has_none() {
    let found = flaws(vec![
        explained("Which protocol resends the segments that a network has lost?", &["*TCP", "UDP", "ARP"]),
        explained("Why is the sky blue?", &["Oceans", "*Air scatters short wavelengths the most", "Ozone"]),
        explained("Two and two?", &["A. 4", "B. 5", "*C. 4"]),
        explained("Which protocol resends segments that the network has lost", &["UDP", "*TCP", "ARP"]),
        Content { explanation: None, ..explained("Capital of Peru?", &["*Lima", "Quito"]) },
    ]);
    assert_eq!(
        found,
        ["repeated_choice [3, 0]", "near_duplicate [4, 1]", "longest_key [2, 0]", "missing_explanation [5, 0]"]
    );
}

#[test]
fn keys_on_one_position_are_found_and_spread_ones_are_not() {
    let pool = |key_of: fn(usize) -> usize| {
        let with_key = |number: usize| {
            let texts: Vec<String> = (0..4)
                .map(|place| format!("{}w{number}x{place}", if place == key_of(number) { "*" } else { "" }))
                .collect();
            explained(&format!("q{number}"), &texts.iter().map(String::as_str).collect::<Vec<_>>())
        };
        flaws((0..20).map(with_key).collect())
    };
    assert_eq!(pool(|number| if number < 14 { 1 } else { 3 }), ["bunched_keys [0, 0]"]);
    assert_eq!(pool(|number| number % 4), [""; 0]);
}
