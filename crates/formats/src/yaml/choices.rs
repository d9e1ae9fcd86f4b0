//! The shapes in which banks list a question's choices: texts, pairs of a text and a flag, or objects, in a list or
//! under their letters.

use super::node::{Node, Value};
use super::row::text_of;
use super::shape::role_of;
use crate::rows::names::{Heading, MAX_SLOTS, Role, is_right, squeezed, truth};
use crate::rows::{Entry, Way};

const IDS: [&str; 9] = ["id", "key", "letter", "index", "number", "optionid", "choiceid", "answerid", "uuid"];
/// The likeliest first.
const TEXTS: [&str; 9] =
    ["text", "content", "answertext", "optiontext", "answer", "label", "option", "choice", "value"];
/// Flags that record what a learner did, or that mean the opposite.
const OTHER_FLAGS: [&str; 9] =
    ["select", "check", "chosen", "click", "disable", "active", "wrong", "incorrect", "html"];

/// One choice as the file has it.
#[derive(Default)]
struct Listed {
    text: String,
    id: Option<String>,
    flag: Option<String>,
    feedback: Option<String>,
}

fn is_boolean(node: &Node) -> bool {
    matches!(&node.value, Value::Text { text, .. } if truth(text).is_some())
}

fn values<'n, 'a>(node: &'n Node<'a>) -> Vec<&'n Node<'a>> {
    match &node.value {
        Value::List(all) => all.iter().collect(),
        Value::Map(all) => all.iter().map(|(_, value)| value).collect(),
        Value::Text { .. } => Vec::new(),
    }
}

/// Unlike `- A. replicas: 3` and `- {a: 1}`, which are texts that YAML has taken apart.
pub fn are_objects(choices: &Node) -> bool {
    values(choices).iter().any(|choice| match &choice.value {
        Value::Map(_) => !choice.is_typed_text(),
        Value::List(pair) => matches!(&**pair, [text, flag] if !is_boolean(text) && is_boolean(flag)),
        Value::Text { .. } => false,
    })
}

/// A flag for each choice, in place of a key.
pub fn are_flags(key: &Node) -> bool {
    let flags = values(key);
    let is_bit = |flag: &&Node| matches!(flag.text().as_str(), "0" | "1");
    flags.len() > 1 && flags.iter().all(|flag| is_boolean(flag)) || flags.len() > 2 && flags.iter().all(is_bit)
}

/// Whether a list is plainly one of choices, whatever its name, because each says if it is right.
pub fn are_marked(list: &Node) -> bool {
    (are_objects(list) || values(list).into_iter().any(is_named_right))
        && listed(list).iter().any(|choice| choice.flag.is_some())
}

/// The same, because the question's key is one of them, or one of their letters.
pub fn hold(list: &Node, key: &Node) -> bool {
    let key = values(key).first().map_or_else(|| key.text(), |first| first.text());
    listed(list).into_iter().any(|choice| choice.text == key || choice.id.as_ref() == Some(&key))
}

/// One small number without quotes, or a list of such.
pub fn are_indexes(key: &Node) -> bool {
    let is_index = |node: &Node| node.is_plain() && node.text().parse().is_ok_and(|index: usize| index < 6);
    is_index(key) || count(key) > 0 && values(key).into_iter().all(is_index)
}

pub fn are_lettered(list: &Node) -> bool {
    matches!(&list.value, Value::Map(all) if all.iter().all(|(name, _)| role_of(name) == Some(Role::Choice)))
}

pub fn count(list: &Node) -> usize {
    values(list).len()
}

/// As in `- correct: Oslo`, among bare texts.
fn is_named_right(choice: &Node) -> bool {
    matches!(&choice.value, Value::Map(fields) if matches!(&**fields, [(name, text)] if name.as_key() == "correct" && !is_boolean(text)))
}

fn object(fields: &[(Node, Node)]) -> Listed {
    let named: Vec<(String, &Node)> = fields.iter().map(|(name, value)| (squeezed(&name.text()), value)).collect();
    let role = |name: &str| Heading::read(name).map(|heading| heading.role());
    let says_right = |(name, value): &&(String, &Node)| {
        let word = name.strip_prefix("is").unwrap_or(name);
        role(word) == Some(Role::Key)
            && !TEXTS.contains(&name.as_str())
            && !IDS.contains(&word)
            && is_right(&value.text()).is_some()
    };
    let is_flag = |(name, value): &&(String, &Node)| {
        value.is_plain()
            && is_boolean(value)
            && named.len() > 1
            && !TEXTS[..4].contains(&name.as_str())
            && !OTHER_FLAGS.iter().any(|other| name.contains(other))
    };
    let only_flag = || named.iter().find(is_flag).filter(|_| named.iter().filter(is_flag).count() == 1);
    let flag = named.iter().find(says_right).or_else(only_flag);
    let feedback = named.iter().find(|(name, _)| role(name) == Some(Role::Explanation));
    let is_taken = |name: &String| [flag, feedback].iter().flatten().any(|(taken, _)| taken == name);
    let mut rest: Vec<_> = named.iter().filter(|(name, value)| !is_taken(name) && !value.is_null()).collect();
    // Of `{option: "A", value: "Oslo"}`, the letter is the id, whatever it is called.
    let rank = |(name, value): &&(String, &Node)| {
        let place = TEXTS.iter().position(|text| text == name);
        let is_letter = place.is_none_or(|place| place > 3) && value.text().trim_end_matches(['.', ')']).len() == 1;
        (IDS.contains(&name.as_str()), is_letter, place.unwrap_or(TEXTS.len()), role(name).is_none())
    };
    rest.sort_by_key(rank);
    let is_id = |field: &&&(String, &Node)| matches!(rank(field), (true, ..) | (_, true, ..)) || field.0 == "value";
    // Where there are both, a key more often names the letter than the number.
    let ids = || rest.iter().skip(1).filter(is_id).map(|(_, id)| id.text());
    Listed {
        text: rest.first().map(|(_, text)| text_of(text)).unwrap_or_default(),
        id: ids().find(|id| id.len() == 1 && id.parse::<u8>().is_err()).or_else(|| ids().next()),
        flag: flag.map(|(_, flag)| flag.text()),
        feedback: feedback.and_then(|(_, feedback)| feedback.optional_text()),
    }
}

fn listed(choices: &Node) -> Vec<Listed> {
    let are_objects = are_objects(choices);
    let one = |choice: &Node| match &choice.value {
        _ if is_named_right(choice) => Listed {
            text: values(choice).into_iter().map(text_of).collect(),
            flag: Some("true".to_owned()),
            ..Listed::default()
        },
        Value::Map(fields) if are_objects => match &**fields {
            [(name, text)] if is_boolean(text) => {
                Listed { text: name.text(), flag: Some(text.text()), ..Listed::default() }
            }
            fields => object(fields),
        },
        Value::List(pair) if are_objects => Listed {
            text: pair.first().map(text_of).unwrap_or_default(),
            flag: pair.get(1).map(Node::text),
            ..Listed::default()
        },
        _ if choice.is_null() => Listed::default(),
        _ => Listed { text: text_of(choice), ..Listed::default() },
    };
    match &choices.value {
        Value::Map(all) if are_flags(choices) && all.iter().any(|(name, _)| role_of(name) != Some(Role::Choice)) => all
            .iter()
            .map(|(text, flag)| Listed { text: text.text(), flag: Some(flag.text()), ..Listed::default() })
            .collect(),
        Value::Map(all) => {
            let mut listed: Vec<Listed> =
                all.iter().map(|(id, choice)| Listed { id: Some(id.text()), ..one(choice) }).collect();
            // A mapping has no order of its own, while "Both A and B" needs one.
            if are_lettered(choices) {
                listed.sort_by_cached_key(|choice| choice.id.clone().map(|id| (id.len(), id.to_lowercase())));
            }
            listed
        }
        _ => values(choices).into_iter().map(one).collect(),
    }
}

pub fn put(choices: &Node, entry: &mut Entry) {
    let choices = listed(choices);
    let counts_from =
        |first: &usize| choices.iter().zip(*first..).all(|(it, number)| it.id == Some(number.to_string()));
    // Numbers in their order are only a hint: a key beside them may still be an index from 0.
    let hints = &mut entry.columns.hints;
    hints.usually_from = (0..=1).find(counts_from).filter(|_| hints.usually_from.is_some());
    let are_ids_named = !(0..=1).any(|first| counts_from(&first)) && hints.declared != Some(Way::Number);
    for (slot, choice) in choices.into_iter().enumerate() {
        entry.put(Role::Choice, slot, choice.text);
        let id = choice.id.filter(|_| are_ids_named);
        for (role, text) in [(Role::ChoiceId, id), (Role::IsRight, choice.flag), (Role::Feedback, choice.feedback)] {
            entry.put(role, slot, text.unwrap_or_default());
        }
    }
}

pub fn put_each(role: Role, list: &Node, entry: &mut Entry) {
    for (slot, value) in values(list).into_iter().enumerate().take(MAX_SLOTS + 1).filter(|(_, value)| !value.is_null())
    {
        entry.put(role, slot, text_of(value));
    }
}

pub fn put_by_letter(role: Role, texts: &[(Node, Node)], entry: &mut Entry) {
    for (name, text) in texts {
        if let Some(Heading::Numbered { label: Some(label @ 1..), .. }) = Heading::read(&name.text()) {
            entry.put(role, label - 1, text_of(text));
        }
    }
}
