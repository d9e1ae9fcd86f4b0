//! Multiple choice in its short form: `choices`, and an `answer` that names them.

use quizhall_core::question::Config;
use quizhall_core::question::mcq::{Choice, MAX_CHOICES, Mcq, Policy};
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::fields::Fields;
use super::node::{Node, Value};
use super::{at, typed};
use crate::Bank;
use crate::rows::{Convention, Hints, Key, Slots};

/// A key that waits for the file's others, which may show it to be an index or a letter.
pub struct ShortKey {
    pub key: Key,
    /// What it names if it is taken alone, as the API takes it.
    alone: Result<Slots, String>,
}

impl ShortKey {
    fn of(choices: &[String], answers: &[String]) -> Self {
        let alone = Mcq::lettered(String::new(), choices.to_vec(), answers).map_err(|invalid| invalid.message);
        let alone: Result<Slots, String> = alone.map(|mcq| mcq.right_positions().collect());
        let slots: Vec<(usize, &str)> = choices.iter().map(String::as_str).enumerate().take(MAX_CHOICES).collect();
        let parts: Vec<&str> = answers.iter().map(|answer| answer.trim()).collect();
        let mut key = Key::of(&parts, &slots, &[], Hints { prefers_text: alone.is_ok(), ..Hints::default() });
        // An export names a choice as `(B)` where its text would name an earlier one.
        let is_in_full = |answer: &String| choices.contains(answer) || answer.len() == 3 && answer.starts_with('(');
        if answers.iter().all(is_in_full) {
            key.by_text = alone.clone().ok();
        }
        Self { key, alone }
    }

    pub fn mark(self, config: &mut Config, convention: &Convention) -> Result<(), String> {
        match convention.resolve(&self.key) {
            _ if convention.has_only_texts => self.mark_alone(config),
            Err(_) if !self.key.may_be_position() => self.mark_alone(config),
            resolved => resolved.map(|right| mark(config, &right)),
        }
    }

    pub fn mark_alone(self, config: &mut Config) -> Result<(), String> {
        self.alone.map(|right| mark(config, &right))
    }
}

fn mark(config: &mut Config, right: &Slots) {
    if let Config::Mcq(mcq) = config {
        mcq.choices.iter_mut().enumerate().for_each(|(slot, choice)| choice.correct = right.contains(&slot));
    }
}

pub fn read(fields: &mut Fields, bank: &mut Bank) -> Result<(Mcq, ShortKey), String> {
    let prompt = fields.text("question").unwrap_or_default();
    let listed = fields.required("choices")?;
    let choices: Vec<String> = match &listed.value {
        Value::List(choices) => choices.iter().map(Node::text).collect(),
        Value::Map(choices) => {
            choices.iter().map(|(letter, text)| format!("{}. {}", letter.text(), text.text())).collect()
        }
        Value::Text { .. } => return Err(t!("`choices` must be a list, with '- ' before each choice.").to_owned()),
    };
    let answer = fields.take("answers");
    let answer = fields.take("answer").or(answer).ok_or(t!("`answer` is missing."))?;
    let answers: Vec<String> = match (&answer.value, answer.text()) {
        // An unquoted `[1, 2]` is one answer if a choice was typed the same way.
        (Value::List(answers), whole) if !choices.contains(&whole) => answers.iter().map(Node::text).collect(),
        (_, whole) => vec![whole],
    };
    let key = ShortKey::of(&choices, &answers);
    let choices = choices.into_iter().map(|text| Choice::new(text, false)).collect();
    let mut mcq = Mcq { prompt, choices, ..Mcq::default() };
    (mcq.multiple, mcq.policy) = (fields.flag("multiple")?, fields.word("policy", Policy::ALL)?);
    mcq.shuffle = fields.flag("shuffle")?;

    for (letter, explanation) in by_letter(fields, "choice_explanations")? {
        if let Err(invalid) = mcq.explain_choice(&letter.text(), explanation.optional_text().unwrap_or_default()) {
            bank.warn(at(letter.line), t!("{invalid} It was left out.", invalid));
        }
    }
    for (letter, weight) in by_letter(fields, "choice_weights")? {
        let choice = mcq.choice_named(&letter.text());
        let choice = choice.ok_or_else(|| {
            t!("There is a weight for choice '{text}', but no such choice.", text = excerpt(&letter.text()))
        })?;
        choice.weight = Some(
            typed::number(&weight.text())
                .ok_or_else(|| t!("The weight '{text}' is not a number.", text = excerpt(&weight.text())))?,
        );
    }
    Ok((mcq, key))
}

fn by_letter<'n, 'a>(fields: &mut Fields<'n, 'a>, name: &str) -> Result<&'n [(Node<'a>, Node<'a>)], String> {
    match fields.take(name).filter(|node| !node.is_null()).map(|node| &node.value) {
        Some(Value::Map(entries)) => Ok(entries),
        Some(_) => Err(t!("`{name}` must give each value after its choice's letter, as `A: ...`.", name)),
        None => Ok(&[]),
    }
}
