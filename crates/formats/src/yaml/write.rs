use std::collections::BTreeMap;
use std::ops::Not;

use quizhall_core::question::mcq::Mcq;
use quizhall_core::question::{Config, Rules, TextFormat};
use serde::Serialize;
pub use serde_saphyr::SerializeError as WriteError;

use crate::Item;

#[derive(Serialize)]
struct Written<'a> {
    question: &'a str,
    choices: Vec<&'a str>,
    answer: Answer,
    #[serde(skip_serializing_if = "Not::not")]
    multiple: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<TextFormat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    category: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    choice_explanations: BTreeMap<char, &'a str>,
    #[serde(skip_serializing_if = "Not::not")]
    disabled: bool,
    #[serde(skip_serializing_if = "Not::not")]
    important: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    One(String),
    Several(Vec<String>),
}

pub fn write(items: &[Item]) -> Result<String, WriteError> {
    let written: Vec<Written> = items.iter().map(written).collect();
    serde_saphyr::to_string_with_options(&written, serde_saphyr::ser_options! { folded_wrap_chars: usize::MAX })
}

fn written(item: &Item) -> Written<'_> {
    let Config::Mcq(mcq) = &item.content.config;
    let answer = answer(mcq);
    Written {
        question: &mcq.prompt,
        choices: mcq.choices(),
        multiple: mcq.multiple && matches!(answer, Answer::One(_)),
        answer,
        format: Some(item.content.format).filter(|&format| format != TextFormat::Plain),
        category: item.category.as_ref().map(|category| category.as_str()),
        explanation: item.content.explanation.as_deref(),
        choice_explanations: mcq.explanations_by_letter().collect(),
        disabled: item.marks.disabled,
        important: item.marks.important,
    }
}

fn answer(mcq: &Mcq) -> Answer {
    let letters = mcq.letters();
    // A choice's text would name its earlier twin, if it has one; its letter does not.
    let name = |(position, text): (usize, String)| match letters.letter(position) {
        Some(letter) if letters.find(&text) != Ok(position) => format!("({letter})"),
        _ => text,
    };
    let names: Vec<String> = mcq.right_positions().zip(mcq.key()).map(name).collect();
    <[String; 1]>::try_from(names).map_or_else(Answer::Several, |[name]| Answer::One(name))
}
