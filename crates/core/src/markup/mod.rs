//! What a question's texts show once their markup is drawn: the words that a search finds, and what cannot be drawn.

mod markdown;
pub mod ruby;
mod tex;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::image::ImageId;
use crate::question::{Content, QuestionType, TextFormat};
use crate::t;
use crate::text::{excerpt, fold};
use crate::variables::DecimalMark;

static BLANK: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\{\{[1-9][0-9]*\}\}").ok());

fn words(text: &str, format: TextFormat, question_type: QuestionType) -> Cow<'_, str> {
    let blank = BLANK.as_ref().filter(|_| question_type == QuestionType::Cloze || question_type == QuestionType::Parts);
    let text = blank.map_or(text.into(), |blank| blank.replace_all(text, "…"));
    match format {
        TextFormat::Markdown => markdown::read(&text).words.into(),
        TextFormat::Plain if text.contains('`') => {
            let is_fence = |line: &str| line.trim_start().strip_prefix("```").is_some_and(|rest| !rest.contains('`'));
            text.lines().filter(|line| !is_fence(line)).collect::<Vec<_>>().join("\n").replace('`', "").into()
        }
        TextFormat::Plain => text,
    }
}

/// The words by which a search finds a question. They are stored, so a change here needs a migration.
pub fn search_text(content: &Content) -> String {
    let (rules, question_type) = (content.config.rules(), content.config.question_type());
    let (choices, key) = (rules.choices(), rules.key());
    let shown = |text| words(text, content.format, question_type);
    let is_typed = matches!(question_type, QuestionType::Short | QuestionType::Cloze | QuestionType::Parts);
    let mut parts: Vec<Cow<str>> = choices.iter().copied().map(shown).collect();
    let key = key.iter().map(String::as_str).filter(|part| !choices.contains(part));
    parts.extend(key.map(|part| if is_typed { part.into() } else { shown(part) }));
    parts.extend([rules.prompt()].into_iter().chain(content.explanation.as_deref()).map(shown));
    fold(&parts.join("\n"))
}

/// Each text in a config, whose shape need not be right, and whether it is an answer that a learner types.
fn texts(value: &Value, is_typed: bool) -> Vec<(&str, bool)> {
    match value {
        Value::String(text) => vec![(text, is_typed)],
        Value::Array(items) => items.iter().flat_map(|item| texts(item, is_typed)).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| !matches!(name.as_str(), "policy" | "type" | "gives"))
            .flat_map(|(name, field)| texts(field, name == "answers" || is_typed && name != "feedback"))
            .collect(),
        _ => Vec::new(),
    }
}

/// As [`search_text`], for a question that need not be valid.
pub fn search_text_of_draft(
    question_type: QuestionType,
    config: &Value,
    format: TextFormat,
    explanation: Option<&str>,
) -> String {
    let all = texts(config, false).into_iter().chain(explanation.map(|text| (text, false)));
    let parts = all.map(|(text, is_typed)| if is_typed { text.into() } else { words(text, format, question_type) });
    fold(&parts.collect::<Vec<Cow<str>>>().join("\n"))
}

/// A part of a question that learners may not see as its author meant it.
#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    /// A picture or a sound. It shows only if the question's pool has it.
    Picture(ImageId),
    /// A picture that is named by a file's name or a web address. Those are never loaded.
    OutsidePicture(String),
    Formula {
        tex: String,
        fault: String,
    },
}

impl Doubt {
    /// What goes wrong in a pool that has these pictures, if anything does.
    pub fn warning(&self, stored: &BTreeSet<ImageId>) -> Option<String> {
        Some(match self {
            Self::Picture(id) if stored.contains(id) => return None,
            Self::Picture(id) if id.is_sound() => {
                t!("The sound '{address}' is missing from this quiz.", address = id.url())
            }
            Self::Picture(id) => t!("The picture '{address}' is missing from this quiz.", address = id.url()),
            Self::OutsidePicture(address) => {
                t!(
                    "The picture '{address}' is not stored in this quiz, so it does not show.",
                    address = excerpt(address)
                )
            }
            Self::Formula { tex, fault } => {
                t!("The formula '{tex}' cannot be drawn. {fault}", tex = excerpt(tex), fault)
            }
        })
    }

    pub fn picture(&self) -> Option<&ImageId> {
        if let Self::Picture(id) = self { Some(id) } else { None }
    }
}

/// A question with more has been told of enough.
const MOST_FAULTS: usize = 10;

pub fn doubts(content: &Content) -> Vec<Doubt> {
    if content.format == TextFormat::Plain {
        return Vec::new();
    }
    // In maths, `[[a]]` becomes one group.
    let one_draw = || json!(content.posed(&content.plain_layout(), DecimalMark::Point).frozen());
    let whole =
        if content.variation.is_empty() { json!(content) } else { json!([one_draw(), content.variation.datasets]) };
    let (mut stored, mut faults) = (BTreeSet::new(), Vec::new());
    let mut note = |fault| {
        if faults.len() < MOST_FAULTS && !faults.contains(&fault) {
            faults.push(fault);
        }
    };
    for (text, _) in texts(&whole, false).into_iter().filter(|(text, is_typed)| !is_typed && text.contains(['$', '!']))
    {
        let markdown::Shown { formulas, pictures, .. } = markdown::read(text);
        for address in pictures {
            match ImageId::of_url(&address) {
                Some(id) => _ = stored.insert(id),
                None => note(Doubt::OutsidePicture(address)),
            }
        }
        for tex in formulas {
            if let Some(fault) = tex::fault(&tex) {
                note(Doubt::Formula { tex, fault });
            }
        }
    }
    stored.into_iter().map(Doubt::Picture).chain(faults).collect()
}
