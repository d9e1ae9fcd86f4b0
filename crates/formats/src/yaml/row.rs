//! Another program's question as a row, whose headings are the mapping's names.

use super::choices::{self, are_objects};
use super::node::{Node, Value};
use super::shape::role_of;
use crate::rows::header::{Header, cells};
use crate::rows::names::{Role, squeezed};
use crate::rows::{Columns, Entry};
use crate::table::Row;

/// No question has more, and a mapping of topics may have very many.
const MAX_FIELDS: usize = 300;

/// A question's values, with the role of each.
pub struct Named<'n, 'a> {
    fields: Vec<&'n (Node<'a>, Node<'a>)>,
    headings: Row,
    header: Header,
}

impl<'n, 'a> Named<'n, 'a> {
    pub fn of(entries: &'n [(Node<'a>, Node<'a>)]) -> Option<Self> {
        let is_filled = |(_, value): &&(Node, Node)| !value.is_null() && !value.is_empty();
        let fields: Vec<_> = entries.iter().take(MAX_FIELDS).filter(is_filled).collect();
        let roles: Vec<Option<Role>> = fields.iter().map(|(name, _)| role_of(name)).collect();
        let count = |role| roles.iter().filter(|&&other| other == Some(role)).count();
        let lacks_choices = count(Role::Choices) + count(Role::Distractors) + count(Role::Distractor) == 0
            && count(Role::Choice) < 2
            && count(Role::Key) < 2;
        let lists =
            fields.iter().filter(|(name, value)| role_of(name) == Some(Role::Choice) && !value.is_text()).count();
        let has_flags =
            fields.iter().any(|(name, value)| role_of(name) == Some(Role::Key) && choices::are_flags(value));
        let heading = |((name, value), role): (&&(Node, Node), &Option<Role>)| match (role, &value.value) {
            (Some(Role::Choice), Value::List(_)) if count(Role::Key) > 0 && lists == 1 => "options".to_owned(),
            (Some(Role::Choice | Role::Key) | None, Value::List(_)) if lacks_choices && choices::are_marked(value) => {
                "options".to_owned()
            }
            (Some(Role::Choice), Value::List(_)) if count(Role::Choice) == 1 => "answer".to_owned(),
            (None, Value::List(all)) if lacks_choices && all.len() > 1 && choices::hold_key(value, &fields) => {
                "options".to_owned()
            }
            // Beside a flag for each choice, a single key is often left stale.
            (Some(Role::Key), Value::Text { .. }) if has_flags => String::new(),
            (Some(Role::Choice), _) if count(Role::Choice) == 1 && squeezed(&name.text()) == "a" => "answer".to_owned(),
            (Some(Role::Prompt), Value::List(_)) if are_objects(value) => String::new(),
            _ => name.text(),
        };
        let headings = Row { cells: cells(fields.iter().zip(&roles).map(heading)), width: fields.len(), number: 0 };
        let header = Header::read(&headings)?;
        // `{text, correct}` is one choice, under a name that is not known.
        let is_choice = header.columns.has_key && lacks_choices && !header.has(Role::Choices) && {
            let names = || fields.iter().map(|(name, _)| squeezed(&name.text()));
            names().any(|name| name == "text") && names().any(|name| name == "correct" || name == "right")
        };
        (!is_choice).then_some(Self { fields, headings, header })
    }
}

/// A value where text belongs may be that text under its own name, or in several languages, or as a list of lines.
pub fn text_of(node: &Node) -> String {
    let inner = match &node.value {
        Value::Map(entries) if !entries.is_empty() && !node.is_typed_text() => {
            let is_text = |(name, _): &&(Node, Node)| role_of(name) == Some(Role::Prompt) || name.text() == "en";
            entries.iter().find(is_text).or(entries.first()).map(|(_, text)| text.text())
        }
        _ => None,
    };
    let text = inner.unwrap_or_else(|| node.text());
    // Code may start with an indent that matters.
    if text.contains('\n') { text.trim_end().trim_start_matches('\n') } else { text.trim() }.to_owned()
}

/// A card as a list of its two sides.
pub fn card(node: &Node, at: String) -> Option<Entry<'static>> {
    let Value::List(sides) = &node.value else { return None };
    let [front, back] = &**sides else { return None };
    let mut entry = Entry::new(at, Columns::default());
    entry.put(Role::Prompt, 0, text_of(front));
    entry.put(Role::Reference, 0, text_of(back));
    (front.is_text() && back.is_text()).then_some(entry)
}

pub fn entry<'a>(named: &Named<'_, 'a>, at: String, unread: &mut Vec<Node<'a>>) -> Entry<'static> {
    let Named { fields, headings, header } = named;
    let mut entry = Entry::new(at, Columns { makes_cards: true, ..header.columns });
    let names: Vec<String> = fields.iter().map(|(name, _)| name.as_key()).collect();
    entry.columns.hints.prefers_text =
        ["question", "choices", "answer"].iter().all(|it| names.iter().any(|name| name == it));
    for ((name, value), cell) in fields.iter().copied().zip(&headings.cells) {
        match (header.role(cell), &value.value) {
            (Role::Numbering, _) => {}
            (Role::Unknown | Role::Time, _) => {
                entry.may_have_unread_choices |= !value.is_text();
                unread.push(name.clone());
            }
            (Role::Choices, Value::List(_) | Value::Map(_)) => choices::put(value, &mut entry),
            (Role::Key, _) if choices::are_flags(value) => choices::put_each(Role::IsRight, value, &mut entry),
            (Role::Distractors | Role::Distractor, Value::List(_)) => {
                choices::put_each(Role::Distractor, value, &mut entry)
            }
            (role @ (Role::Key | Role::Tags), Value::List(_)) => choices::put_each(role, value, &mut entry),
            (Role::Explanation, Value::Map(all)) if all.iter().all(|(name, _)| role_of(name) == Some(Role::Choice)) => {
                choices::put_by_letter(Role::Feedback, all, &mut entry);
            }
            (role, Value::List(lines)) if role != Role::Choice && lines.iter().all(Node::is_text) => {
                entry.put(role, header.slot(cell), lines.iter().map(Node::text).collect::<Vec<_>>().join("\n"));
            }
            (Role::Code, _) => entry.put(Role::Code, 0, value.text()),
            (role, _) => entry.put(role, header.slot(cell), text_of(value)),
        }
    }
    if let Some(name) = names.iter().enumerate().find_map(|(at, name)| names[..at].contains(name).then_some(name)) {
        entry.fault = Some(format!("`{name}` comes twice. Is the '-' before a question missing?"));
    }
    entry.finished()
}
