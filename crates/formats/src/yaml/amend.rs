//! Changing one question by its fields, spelled as a file spells them.

use quizhall_core::text::excerpt;
use quizhall_core::{Invalid, t};
use serde_json::{Map, Value};

use super::node::Stream;
use super::write::{fields_of, without_defaults};
use super::{item, with_escapes};
use crate::{Bank, Format, Item, Unreadable};

/// The names of a type's key, of which a file may use any.
const KEY: [&str; 3] = ["answer", "answers", "reference"];
/// These go by the letters of the choices that they were written for.
const BY_LETTER: [&str; 2] = ["choice_explanations", "choice_weights"];

/// The question as an export writes it, without its pictures.
pub fn fields_in_use(item: &Item) -> Map<String, Value> {
    match without_defaults(fields_of(item)) {
        Value::Object(fields) => fields,
        _ => Map::new(),
    }
}

fn meaning(name: &str) -> String {
    match name.replace('_', "").to_lowercase().as_str() {
        "prompt" => "question".to_owned(),
        "hint" => "hints".to_owned(),
        name if KEY.contains(&name) => "answer".to_owned(),
        name => name.to_owned(),
    }
}

fn lay_over(fields: &mut Map<String, Value>, changes: &Map<String, Value>) {
    if let Some(choices) = changes.get("choices") {
        let marks_its_key = choices.get(0).is_some_and(Value::is_object);
        fields.retain(|name, _| !(BY_LETTER.contains(&name.as_str()) || marks_its_key && name == "answer"));
    }
    for (name, value) in changes.iter().filter(|(name, _)| *name != "config") {
        let meant = meaning(name);
        fields.retain(|old, _| meaning(old) != meant);
        if !value.is_null() {
            fields.insert(if meant == "question" { meant } else { name.clone() }, value.clone());
        }
    }
    if let Some(Value::Object(config)) = changes.get("config") {
        lay_over(fields, config);
    }
}

fn fault(message: impl Into<String>) -> Invalid {
    Invalid::new("fields", message)
}

/// Lays `changes` over a question, where null removes a field. Whatever an import would leave out with a warning is a
/// fault here. The result is still to be validated.
pub fn amended(item: &Item, changes: &Map<String, Value>) -> (Option<Item>, Result<(), Invalid>) {
    let mut fields = fields_in_use(item);
    lay_over(&mut fields, changes);
    let has_images = fields.shift_remove("images").is_some();
    let text = Value::Object(fields).to_string();
    let text = with_escapes(&text);
    let (mut stream, mut bank, mut unread) = (Stream::new(&text, None, 1), Bank::new(Format::Yaml), Vec::new());
    let node = stream.next_start().and_then(|start| stream.gather(start.ok_or_else(Unreadable::no_questions)?, 0));
    let read = node.map_err(|Unreadable(reason)| reason).and_then(|node| {
        let (mut item, key) = item::read(&node, &mut bank, &mut unread)?;
        key.map_or(Ok(()), |key| key.mark_alone(&mut item.content.config)).map(|()| item)
    });
    let unknown =
        unread.iter().map(|name| t!("This type of question has no field '{text}'.", text = excerpt(&name.text())));
    let faults = (read.as_ref().err().cloned().into_iter())
        .chain(unknown)
        .chain(bank.warnings.into_iter().map(|warning| warning.reason))
        .chain(has_images.then(|| t!("Pictures can only be added by an import, or in the web app.").to_owned()));
    let faults = Invalid::all(faults.map(|message| Err(fault(message))));
    (read.ok(), faults)
}
