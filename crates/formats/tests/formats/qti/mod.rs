mod package;
mod v1;
mod v2;
mod write;

use quizhall_formats::{Bank, Format, Problem};
use serde_json::Value;

const PNG: &[u8] = b"\x89PNG and no more";

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Bank {
    let bank = quizhall_formats::read(bytes.as_ref(), "x.txt", Default::default()).unwrap();
    assert_eq!(bank.format, Format::Qti);
    bank
}

/// Each problem has, in its reason, the words at its position.
#[track_caller]
fn check_problems(problems: &[Problem], words: &[&str]) {
    let agree = problems.iter().zip(words).all(|(problem, words)| problem.reason.contains(words));
    assert!(agree && problems.len() == words.len(), "{problems:#?}");
}

/// Reads one question, and compares its config, with any `explanation` among its fields, and its warnings.
#[track_caller]
fn check(file: &str, expected: Value, warnings: &[&str]) {
    let bank = read(file);
    check_problems(&bank.rejected, &[]);
    let content = serde_json::to_value(&bank.items[0].1.content).unwrap();
    let mut config = content["config"].clone();
    if let Some(explanation) = content.get("explanation") {
        config["explanation"] = explanation.clone();
    }
    assert_eq!(config, expected);
    check_problems(&bank.warnings, warnings);
}

#[track_caller]
fn check_rejected(file: &str, reason: &str) {
    let bank = read(file);
    assert_eq!(bank.items, []);
    check_problems(&bank.rejected, &[reason]);
}

fn prompts(bank: &Bank) -> Vec<&str> {
    bank.items.iter().map(|(_, item)| item.content.config.rules().prompt()).collect()
}
