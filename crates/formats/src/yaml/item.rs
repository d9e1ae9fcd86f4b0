//! One question, from its mapping.

use quizhall_core::category::CategoryPath;
use quizhall_core::question::mcq::Mcq;
use quizhall_core::question::{Config, Content, Marks, TextFormat};
use quizhall_core::text::excerpt;

use super::at;
use super::node::{Node, Value};
use crate::{Bank, Item};

/// What a reply of the study API adds to a question. A saved reply imports without a warning for each.
const REPLY_KEYS: [&str; 5] = ["id", "set_id", "created_at", "type", "answers"];

pub fn unknown_key(key: &Node) -> String {
    format!("The key '{}' is unknown, and was left out.", excerpt(&key.text()))
}

struct Fields<'n, 'a>(Vec<(String, &'n Node<'a>, &'n Node<'a>)>);

impl<'n, 'a> Fields<'n, 'a> {
    fn of(node: &'n Node<'a>) -> Result<Self, String> {
        let Value::Map(entries) = &node.value else {
            return Err(format!(
                "Expected a question with `question`, `choices` and `answer`, not '{}'.",
                excerpt(&node.text())
            ));
        };
        let mut fields: Vec<_> = entries.iter().map(|(key, value)| (key.as_key(), key, value)).collect();
        fields.sort_by(|one, other| one.0.cmp(&other.0));
        if let Some([_, (name, key, _)]) = fields.array_windows().find(|[one, other]| one.0 == other.0) {
            return Err(format!(
                "`{}` comes again on line {}. Is the '-' before a question missing?",
                excerpt(name),
                key.line
            ));
        }
        let mut fields = Self(fields);
        // `<<: *defaults` fills in what the question does not say itself.
        if let Some(Node { value: Value::Map(defaults), .. }) = fields.take("<<") {
            let own = fields.0.len();
            for (key, value) in defaults.iter() {
                let name = key.as_key();
                if fields.0[..own].binary_search_by(|field| field.0.cmp(&name)).is_err() {
                    fields.0.push((name, key, value));
                }
            }
        }
        Ok(fields)
    }

    fn take(&mut self, name: &str) -> Option<&'n Node<'a>> {
        let position = self.0.iter().position(|field| field.0 == name)?;
        Some(self.0.remove(position).2)
    }

    fn required(&mut self, name: &str) -> Result<&'n Node<'a>, String> {
        self.take(name).ok_or_else(|| format!("`{name}` is missing."))
    }

    fn text(&mut self, name: &str) -> Option<String> {
        self.take(name).and_then(Node::optional_text)
    }

    fn flag(&mut self, name: &str) -> Result<bool, String> {
        let Some(text) = self.text(name) else { return Ok(false) };
        match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(format!("`{name}` must be true or false, not '{}'.", excerpt(&text))),
        }
    }
}

/// Reads a question, and adds to the bank's warnings what it had to leave out.
pub fn read(node: &Node, bank: &mut Bank) -> Result<Item, String> {
    let mut fields = Fields::of(node)?;
    let prompt = fields.required("question")?.optional_text().unwrap_or_default();
    let name_it = |reason: String| if prompt.is_empty() { reason } else { format!("'{}': {reason}", excerpt(&prompt)) };
    let item = read_fields(&mut fields, prompt.clone(), bank).map_err(name_it)?;
    fields.0.sort_by_key(|(_, key, _)| key.line);
    for (_, key, _) in fields.0.iter().filter(|field| !REPLY_KEYS.contains(&field.0.as_str())) {
        bank.warn(at(key.line), unknown_key(key));
    }
    Ok(item)
}

fn read_fields(fields: &mut Fields, prompt: String, bank: &mut Bank) -> Result<Item, String> {
    let mut mcq = read_mcq(prompt, fields.required("choices")?, fields.required("answer")?)?;
    mcq.multiple |= fields.flag("multiple")?;
    if let Some(explanations) = fields.take("choice_explanations").filter(|node| !node.is_null()) {
        let Value::Map(entries) = &explanations.value else {
            return Err("`choice_explanations` must give each explanation after its letter, as `A: text`.".to_owned());
        };
        for (letter, explanation) in entries.iter() {
            if let Err(invalid) = mcq.explain_choice(&letter.text(), explanation.optional_text().unwrap_or_default()) {
                bank.warn(at(letter.line), format!("{invalid} It was left out."));
            }
        }
    }
    let format = fields.text("format").map_or(Ok(TextFormat::Plain), |format| format.parse());
    let content = Content {
        config: Config::Mcq(mcq),
        format: format.map_err(|expected| format!("`format`: {expected}."))?,
        explanation: fields.text("explanation"),
    };
    Ok(Item {
        content,
        category: CategoryPath::parse(&fields.text("category").unwrap_or_default())
            .map_err(|invalid| invalid.message)?,
        marks: Marks { disabled: fields.flag("disabled")?, important: fields.flag("important")? },
    })
}

fn read_mcq(prompt: String, choices: &Node, answer: &Node) -> Result<Mcq, String> {
    let choices: Vec<String> = match &choices.value {
        Value::List(choices) => choices.iter().map(Node::text).collect(),
        Value::Map(choices) => {
            choices.iter().map(|(letter, text)| format!("{}. {}", letter.text(), text.text())).collect()
        }
        Value::Text { .. } => return Err("`choices` must be a list, with '- ' before each choice.".to_owned()),
    };
    let whole = answer.text();
    let answers = match &answer.value {
        // An unquoted `[1, 2]` is one answer if a choice was typed the same way.
        Value::List(answers) if !choices.contains(&whole) => answers.iter().map(Node::text).collect(),
        _ => vec![whole],
    };
    Mcq::lettered(prompt, choices, &answers).map_err(|invalid| invalid.message)
}
