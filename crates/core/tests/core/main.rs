#![allow(clippy::unwrap_used)]

mod exams;
mod grading;
mod placeholders;
mod properties;
mod review;
mod schedule;
mod shuffling;
mod validation;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use quizhall_core::question::{Content, Sitting};
use serde_json::{Value, json};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn unchecked(question_type: &str, mut config: Value) -> Content {
    config.as_object_mut().unwrap().entry("prompt").or_insert(json!("Which?"));
    serde_json::from_value(json!({ "type": question_type, "config": config })).unwrap()
}

#[track_caller]
fn question(question_type: &str, config: Value) -> Content {
    let content = unchecked(question_type, config);
    content.validate().unwrap();
    content
}

/// Choices of which those that start with `*` are right.
fn choices(texts: &[&str]) -> Value {
    texts.iter().map(|text| json!({ "text": text.trim_start_matches('*'), "correct": text.starts_with('*') })).collect()
}

fn shuffled(seed: u64) -> Sitting {
    Sitting { seed, shuffle_choices: true, negative_marking: false }
}

/// The texts of one list in a view.
fn shown(content: &Content, sitting: Sitting, list: &str) -> Vec<String> {
    let view = json!(content.view(sitting));
    view["view"]
        .pointer(list)
        .unwrap()
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["text"].as_str().unwrap().to_owned())
        .collect()
}
