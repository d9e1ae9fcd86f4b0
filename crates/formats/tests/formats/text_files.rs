//! Checks that the formats of typed text share.

use quizhall_formats::{Bank, Problem};

/// Each choice, with a star before a right one.
pub fn choices(bank: &Bank, position: usize) -> Vec<String> {
    let rules = bank.items[position].1.content.config.rules();
    let starred = |text: &str| format!("{}{text}", if rules.key().iter().any(|key| key == text) { "*" } else { "" });
    rules.choices().into_iter().map(starred).collect()
}

pub fn prompts(bank: &Bank) -> Vec<&str> {
    bank.items.iter().map(|(_, item)| item.content.config.rules().prompt()).collect()
}

/// Compares each problem's line, and some words of its reason.
#[track_caller]
pub fn check_problems(problems: &[Problem], expected: &[(usize, &str)]) {
    assert_eq!(problems.len(), expected.len(), "{problems:?}");
    for (problem, (line, words)) in problems.iter().zip(expected) {
        assert!(problem.at == format!("line {line}") && problem.reason.contains(words), "{problem:?}");
    }
}
