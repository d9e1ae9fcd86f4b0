//! Multiple choice in its short form: `choices`, and an `answer` that names them.

use quizhall_core::question::mcq::Mcq;
use quizhall_core::text::excerpt;

use super::fields::Fields;
use super::node::{Node, Value};
use super::{at, typed};
use crate::Bank;

pub fn read(fields: &mut Fields, bank: &mut Bank) -> Result<Mcq, String> {
    let prompt = fields.text("question").unwrap_or_default();
    let listed = fields.required("choices")?;
    let choices: Vec<String> = match &listed.value {
        Value::List(choices) => choices.iter().map(Node::text).collect(),
        Value::Map(choices) => {
            choices.iter().map(|(letter, text)| format!("{}. {}", letter.text(), text.text())).collect()
        }
        Value::Text { .. } => return Err("`choices` must be a list, with '- ' before each choice.".to_owned()),
    };
    let answer = fields.take("answers");
    let answer = fields.take("answer").or(answer).ok_or("`answer` is missing.")?;
    let answers = match (&answer.value, answer.text()) {
        // An unquoted `[1, 2]` is one answer if a choice was typed the same way.
        (Value::List(answers), whole) if !choices.contains(&whole) => answers.iter().map(Node::text).collect(),
        (_, whole) => vec![whole],
    };
    let mut mcq = Mcq::lettered(prompt, choices, &answers).map_err(|invalid| invalid.message)?;
    (mcq.multiple, mcq.policy) = (fields.flag("multiple")?, fields.word("policy")?);
    mcq.shuffle = fields.flag("shuffle")?;

    for (letter, explanation) in by_letter(fields, "choice_explanations")? {
        if let Err(invalid) = mcq.explain_choice(&letter.text(), explanation.optional_text().unwrap_or_default()) {
            bank.warn(at(letter.line), format!("{invalid} It was left out."));
        }
    }
    for (letter, weight) in by_letter(fields, "choice_weights")? {
        let choice = mcq.choice_named(&letter.text());
        let choice = choice.ok_or_else(|| {
            format!("There is a weight for choice '{}', but no such choice.", excerpt(&letter.text()))
        })?;
        choice.weight = Some(
            typed::number(&weight.text())
                .ok_or_else(|| format!("The weight '{}' is not a number.", excerpt(&weight.text())))?,
        );
    }
    Ok(mcq)
}

fn by_letter<'n, 'a>(fields: &mut Fields<'n, 'a>, name: &str) -> Result<&'n [(Node<'a>, Node<'a>)], String> {
    match fields.take(name).filter(|node| !node.is_null()).map(|node| &node.value) {
        Some(Value::Map(entries)) => Ok(entries),
        Some(_) => Err(format!("`{name}` must give each value after its choice's letter, as `A: ...`.")),
        None => Ok(&[]),
    }
}
