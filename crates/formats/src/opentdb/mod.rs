//! Open Trivia DB's JSON: one response, several, or only their results.

mod encoding;
mod json;

use encoding::Encoding;
use json::Shallow;
use quizhall_core::category::CategoryPath;
use quizhall_core::question::mcq::{Choice, Mcq};
use quizhall_core::question::{Config, TextFormat};
use quizhall_core::t;
use quizhall_core::tags::Tags;
use quizhall_core::text::excerpt;
use serde_json::value::RawValue;

use crate::bank::about;
use crate::rows::in_neutral_order;
use crate::{Bank, Format, Item, Unreadable};

/// A list of responses, a response, its results, and one of them.
const MAX_DEPTH: usize = 4;

pub fn recognises(sample: &str) -> bool {
    let has_key = |key: &&str| {
        let sample = sample.to_ascii_lowercase();
        sample.split(&format!("\"{key}\"")).skip(1).any(|rest| rest.trim_start().starts_with(':'))
    };
    sample.trim_start().starts_with(['{', '[']) && ["incorrect_answers", "response_code"].iter().any(has_key)
}

pub fn read(text: &str) -> Result<Bank, Unreadable> {
    let mut bank = Bank::new(Format::OpenTdb);
    for document in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let document = document.map_err(|error| Unreadable(t!("The file is not valid JSON: {error}.", error)))?;
        read_value(document, 1, &mut bank)?;
    }
    match bank.warnings.first() {
        Some(failure) if bank.items.is_empty() && bank.rejected.is_empty() => Err(Unreadable(failure.reason.clone())),
        _ => Ok(bank),
    }
}

fn read_value(json: &RawValue, depth: usize, bank: &mut Bank) -> Result<(), Unreadable> {
    let at = t!("item {number}", number = bank.items.len() + bank.rejected.len() + 1);
    let value = Shallow::of(json)?;
    if let Some(code) = value.text("response_code").filter(|code| code != "0") {
        bank.warn(
            at.clone(),
            t!("Open Trivia DB sent the error code {code} in place of questions.", code = excerpt(&code)),
        );
    }
    match (&value, value.field("results")) {
        (Shallow::List(values), _) if depth < MAX_DEPTH => {
            values.iter().try_for_each(|value| read_value(value, depth + 1, bank))
        }
        (_, Some(results)) if depth < MAX_DEPTH => read_value(results, depth + 1, bank),
        _ if value.field("response_code").is_some() => Ok(()),
        _ => {
            let read = item(&value, |warning| bank.warn(at.clone(), warning));
            bank.add(at, read)
        }
    }
}

fn item(result: &Shallow, mut warn: impl FnMut(String)) -> Result<Item, String> {
    let question = result.text("question").ok_or(t!("It has no `question`."))?;
    let (right, wrong) = (result.text("correct_answer"), result.texts("incorrect_answers"));
    let [kind, category, difficulty] =
        ["type", "category", "difficulty"].map(|key| result.text(key).unwrap_or_default());
    let others = right.iter().chain(wrong.iter().flatten()).chain([&category]);
    let encoding = Encoding::of(&kind, &question, others);
    let prompt = encoding.decode(&question)?;
    let named = |reason: &str| about(&prompt, reason);

    let right = right.ok_or_else(|| named(t!("It needs one `correct_answer`.")))?;
    let wrong = wrong.ok_or_else(|| named(t!("It needs a list of texts as its `incorrect_answers`.")))?;
    let answers = [(&right, true)].into_iter().chain(wrong.iter().map(|text| (text, false)));
    let choices = answers.map(|(text, correct)| Ok(Choice::new(encoding.decode(text)?, correct)));
    let choices = choices.collect::<Result<_, String>>().map_err(|reason| named(&reason))?;

    let category = CategoryPath::of_names(encoding.decode(&category)?.splitn(2, ": ")).unwrap_or_else(|invalid| {
        warn(named(&t!("Its category was left out. {invalid}", invalid)));
        None
    });
    let tags = Tags::parse([encoding.decode(&difficulty)?]).unwrap_or_else(|invalid| {
        warn(named(&t!("Its difficulty was left out. {invalid}", invalid)));
        Tags::default()
    });
    let mcq = Mcq { prompt, choices: in_neutral_order(choices), ..Mcq::default() };
    Ok(Item { category, tags, ..Item::new(Config::Mcq(mcq), TextFormat::Plain) })
}
