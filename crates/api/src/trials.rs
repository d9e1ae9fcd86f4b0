//! Trying an answer to a question, as its author does to check the key.

use http::Method;
use quizhall_core::Invalid;
use quizhall_core::id::QuestionId;
use quizhall_core::question::{Answer, Content, Graded, Layout, Part, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::questions::Draft;
use crate::{Call, FieldError};

#[derive(Clone, Deserialize, JsonSchema)]
pub struct Trial {
    #[serde(flatten)]
    pub draft: Draft,
    /// Shuffles the choices. Without one they stay as written; what is to be matched or ordered is always scrambled.
    pub seed: Option<u32>,
    /// An answer to the view that the same draft and seed give.
    #[schemars(with = "Option<Answer>")]
    pub answer: Option<Value>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TrialOutcome {
    /// What keeps the draft from being published, or the answer from being graded.
    pub problem: Option<FieldError>,
    /// As a learner would see it. Null if the config has not even its type's shape.
    pub shown: Option<View>,
    /// The key in words, once the draft is valid.
    pub key: Vec<String>,
    pub graded: Option<GradedAnswer>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GradedAnswer {
    /// What it earns of one point, in hundredths. Null when a person must grade it.
    pub hundredths: Option<i64>,
    /// One for each choice, blank, prompt or item as shown, or one for a typed answer.
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TypedNumber {
    pub text: String,
    /// The learner's, as `de-CH`. It settles a number with two readings, such as `16,000`.
    pub locale: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct NumberReading {
    /// Null unless the text is one number, with or without a unit.
    pub value: Option<f64>,
    /// Empty if it has none.
    pub unit: String,
}

impl GradedAnswer {
    /// It prepares the question, which may take seconds.
    pub fn of(content: &Content, layout: &Layout, answer: &Value) -> Result<Self, Invalid> {
        let Graded { share, verdicts } = content.try_answer(layout, answer)?;
        Ok(Self { hundredths: share.map(|share| share.of_points(100)), parts: content.parts(layout, Some(&verdicts)) })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WordsToTry {
    /// The answer in words, or a JSON list with one text for each of its parts.
    pub answer: String,
    /// As `de-CH`, and by default English. It settles a number with two readings, such as `16,000`.
    pub locale: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct TriedAnswer {
    /// What a letter in the answer was taken to name.
    pub shown: View,
    pub key: Vec<String>,
    pub graded: GradedAnswer,
}

pub fn try_answer(question: QuestionId, words: &[String], locale: Option<&str>) -> Call<TriedAnswer> {
    let (answer, locale) = (serde_json::json!(words).to_string(), locale.map(str::to_owned));
    Call::new(Method::GET, format!("/app/api/questions/{question}/try")).query(&WordsToTry { answer, locale })
}
