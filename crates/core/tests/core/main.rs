#![allow(clippy::unwrap_used)]

mod checks;
mod course_grade;
mod exams;
mod formula;
mod formula_algebra;
mod grader_means;
mod grading;
mod language;
mod markup;
mod merging;
mod numbers;
mod on_paper;
mod open;
mod part_points;
mod parts;
mod patterns;
mod placeholders;
mod properties;
mod review;
mod room;
mod rubrics;
mod schedule;
mod shuffling;
mod sign_on;
mod sittings;
mod units;
mod validation;
mod variables;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use quizhall_core::Invalid;
use quizhall_core::fraction::Fraction;
use quizhall_core::question::{Content, Layout, Marking, Part, Prepared, View};
use quizhall_core::random::Random;
use quizhall_core::variables::DecimalMark;
use serde_json::{Value, json};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A question as the API spells it, which need not be valid.
fn whole(question: Value) -> Content {
    serde_json::from_value(question).unwrap()
}

fn unchecked(question_type: &str, mut config: Value) -> Content {
    config.as_object_mut().unwrap().entry("prompt").or_insert(json!("Which?"));
    whole(json!({ "type": question_type, "config": config }))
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

/// How one learner meets a question.
#[derive(Debug, Clone, Copy, Default)]
struct Sitting {
    seed: u64,
    shuffle_choices: bool,
    negative_marking: bool,
}

struct Graded {
    share: Option<Fraction>,
    parts: Vec<Part>,
}

impl Sitting {
    fn layout(self, content: &Content) -> Layout {
        content.lay_out(self.shuffle_choices, &mut Random::new(self.seed))
    }

    fn view(self, content: &Content) -> View {
        content.posed(&self.layout(content), DecimalMark::Point).view()
    }

    /// Of an answer that names positions as shown.
    fn grade(self, content: &Content, answer: &Value) -> Result<Graded, Invalid> {
        let (layout, prepared) = (self.layout(content), Prepared::new(&content.config.rules().patterns()));
        let marking = Marking { prepared: &prepared, negative_marking: self.negative_marking };
        let graded = content.grade(marking, &layout.values, &content.as_written(&layout, answer)?)?;
        Ok(Graded {
            share: graded.share,
            parts: content.posed(&layout, DecimalMark::Point).parts(Some(&graded.verdicts)),
        })
    }
}

fn shuffled(seed: u64) -> Sitting {
    Sitting { seed, shuffle_choices: true, negative_marking: false }
}

/// The texts of one list in a view.
fn shown(content: &Content, sitting: Sitting, list: &str) -> Vec<String> {
    let view = json!(sitting.view(content));
    view["view"]
        .pointer(list)
        .unwrap()
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["text"].as_str().unwrap().to_owned())
        .collect()
}
