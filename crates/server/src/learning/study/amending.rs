//! Lays what a request gives over a question of any type, and finds every rule that the result breaks.

use quizhall_api::study::QuestionFields;
use quizhall_api::{Flag, Text, Texts};
use quizhall_core::category::CategoryPath;
use quizhall_core::question::{Config, QuestionType};
use quizhall_core::{Invalid, t};
use quizhall_formats::Item;
use serde_json::{Map, Value};

use super::examples;

const KEY_FIELDS: [&str; 4] = ["choices", "answer", "answers", "config"];
const VALUE_FIELDS: [&str; 2] = ["variables", "datasets"];

fn has_any(more: &Map<String, Value>, names: &[&str]) -> bool {
    names.iter().any(|name| more.contains_key(*name))
}

fn type_in(more: &Map<String, Value>) -> Result<Option<QuestionType>, Invalid> {
    match more.get("type").filter(|named| !named.is_null()) {
        Some(named) => Invalid::read_within("type", named).map(Some),
        None => Ok(has_any(more, &["parts"]).then_some(QuestionType::Parts)),
    }
}

fn set_key(fields: &mut QuestionFields, config: &mut Config) -> Result<(), Invalid> {
    let answers = fields.answer.take().map(|Texts(answers)| answers);
    let choices = fields.choices.take().map(|choices| choices.into_iter().map(|Text(text)| text).collect::<Vec<_>>());
    match (config, choices) {
        (Config::Mcq(mcq), Some(choices)) => mcq.set_choices(choices, answers.as_deref()),
        // Other types list choices too, which may be sent back as they were read.
        (other, Some(choices)) if choices != other.rules().choices() => {
            let kind = other.question_type();
            Err(Invalid::new(
                "choices",
                t!("A question of the type '{kind}' takes no `choices`. Give `answer` or `fields`.", kind),
            ))
        }
        (config, _) => answers.map_or(Ok(()), |answers| config.set_key(&answers)),
    }
}

fn explain_choices(fields: &mut QuestionFields, config: &mut Config) -> Result<(), Invalid> {
    match (fields.choice_explanations.take(), config) {
        (Some(explanations), Config::Mcq(mcq)) => {
            mcq.choices.iter_mut().for_each(|choice| choice.feedback = None);
            let texts = explanations.into_iter().map(|(letter, text)| (letter, text.map(|Text(text)| text)));
            Invalid::all(texts.map(|(letter, text)| mcq.explain_choice(&letter, text.unwrap_or_default())))
        }
        (Some(explanations), _) if !explanations.is_empty() => {
            Err(Invalid::new("choice_explanations", t!("Only a multiple-choice question has `choice_explanations`.")))
        }
        _ => Ok(()),
    }
}

/// What a multiple-choice question that has no choices yet must be given.
fn check_complete(fields: &QuestionFields, more: &Map<String, Value>, config: &Config) -> Result<(), Invalid> {
    if !matches!(config, Config::Mcq(mcq) if mcq.choices.is_empty()) || has_any(more, &KEY_FIELDS) {
        return Ok(());
    }
    let has_question = fields.question.is_some() || !config.rules().prompt().is_empty();
    let given =
        [("question", has_question), ("choices", fields.choices.is_some()), ("answer", fields.answer.is_some())];
    Invalid::all(given.into_iter().filter(|(_, is_given)| !is_given).map(|(name, _)| {
        Err(Invalid::new(
            name,
            t!("A new question needs `question`, `choices` and `answer`, and `{name}` is missing.", name),
        ))
    }))
}

/// It validates, which is heavy work.
pub fn amended(mut fields: QuestionFields, mut item: Item) -> Result<Item, Invalid> {
    let mut more = fields.fields.take().unwrap_or_default();
    let wanted = type_in(&more)?;
    more.shift_remove("type");
    let before = item.content.clone();
    examples::restore(&mut fields, &before);
    let other_type = wanted.filter(|&wanted| wanted != before.config.question_type());
    let config = &mut item.content.config;
    if let Some(other) = other_type {
        *config = Config::empty(other);
        config.set_prompt(before.config.rules().prompt().to_owned());
    }
    let completeness = check_complete(&fields, &more, config);
    let key = completeness.clone().and_then(|()| set_key(&mut fields, config));
    let mut has_key = key.is_ok();
    let mut checks = vec![key.and_then(|()| explain_choices(&mut fields, config))];
    if let Some(Text(prompt)) = fields.question {
        config.set_prompt(prompt);
    }
    if let Some(Text(explanation)) = fields.explanation {
        item.content.explanation = Some(explanation).filter(|text| !text.is_empty());
    }
    if other_type.is_none() && !has_any(&more, &VALUE_FIELDS) {
        checks.push(examples::check_kept(&before, &item.content));
    }
    if let Some(Text(category)) = fields.category {
        checks.push(CategoryPath::parse(&category).map(|path| item.category = path));
    }
    item.marks.disabled = fields.disabled.map_or(item.marks.disabled, |Flag(flag)| flag);
    item.marks.important = fields.important.map_or(item.marks.important, |Flag(flag)| flag);
    if has_key && !more.is_empty() {
        let (amended, faults) = quizhall_formats::amended(&item, &more);
        has_key = amended.is_some();
        item = amended.unwrap_or(item);
        checks.push(faults);
    }
    // Where the key could not be set, what the rest says of it would only mislead.
    let is_told = |fault: &Invalid| {
        has_key
            || !fault.field.starts_with("config")
            || fault.field == "config.prompt" && completeness.is_ok() && more.is_empty()
    };
    let faults = item.content.validate().err().into_iter().flat_map(Invalid::each).filter(is_told);
    Invalid::all(checks.into_iter().chain(faults.map(Err))).map(|()| item)
}
