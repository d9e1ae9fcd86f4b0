//! Another program's question as a row, whose headings are the mapping's names.

use std::cmp::Reverse;

use quizhall_core::t;
use quizhall_core::text::excerpt;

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

/// The heading of each field: its own name, unless its shape says more.
fn headings(fields: &[&(Node, Node)]) -> Vec<String> {
    let mut names: Vec<String> = fields.iter().map(|(name, _)| name.text()).collect();
    let mut roles: Vec<Option<Role>> = fields.iter().map(|(name, _)| role_of(name)).collect();
    // Without `b` or a key beside it, `a` is the answer.
    let count = |wanted| roles.iter().filter(|&&role| role == Some(wanted)).count();
    if let Some(place) = roles
        .iter()
        .position(|&role| role == Some(Role::Choice))
        .filter(|_| count(Role::Choice) == 1 && count(Role::Key) == 0)
    {
        (names[place], roles[place]) = ("answer".to_owned(), Some(Role::Key));
    }
    let all = || fields.iter().map(|(_, value)| value).zip(roles.iter().copied()).enumerate();
    let having =
        |wanted| all().filter(move |(_, (_, role))| *role == Some(wanted)).map(|(place, (value, _))| (place, value));
    let mut rename = |place: usize, name: &str| names[place] = name.to_owned();

    let has_choices =
        [Role::Choices, Role::Distractors, Role::Distractor].into_iter().any(|role| having(role).next().is_some())
            || having(Role::Choice).filter(|(_, choice)| choices::count(choice) < 2).nth(1).is_some();
    let lists = all().filter(|(_, (value, role))| role.is_none() && choices::count(value) > 1).count();
    let is_list = |&(place, (value, role)): &(usize, (&Node, Option<Role>))| {
        let mut keys = having(Role::Key).filter(|&(other, _)| other != place).map(|(_, key)| key);
        match role {
            _ if choices::count(value) < 2 || role == Some(Role::Key) && choices::are_flags(value) => false,
            Some(Role::Key) if choices::are_lettered(value) && keys.clone().next().is_none() => true,
            None if lists == 1 && keys.clone().any(choices::are_indexes) => true,
            None => choices::are_marked(value) || keys.any(|key| choices::hold(value, key)),
            Some(Role::Choice | Role::Key) => {
                choices::are_marked(value) || keys.any(|key| choices::count(key) <= choices::count(value))
            }
            Some(_) => false,
        }
    };
    let list = all()
        .filter(is_list)
        .max_by_key(|(place, (value, role))| (role.is_some(), choices::count(value), Reverse(*place)));
    list.into_iter().filter(|_| !has_choices).for_each(|(place, _)| rename(place, "options"));
    // Beside a flag for each choice, a single key is often left stale.
    if having(Role::Key).any(|(_, key)| choices::are_flags(key)) {
        having(Role::Key).filter(|(_, key)| key.is_text()).for_each(|(place, _)| rename(place, ""));
    }
    having(Role::Prompt)
        .filter(|(_, value)| matches!(value.value, Value::List(_)) && are_objects(value))
        .for_each(|(place, _)| rename(place, ""));
    let unnamed = all().filter(|(_, (value, role))| role.is_none() && value.is_text() && !value.is_plain());
    let longest = unnamed
        .max_by_key(|(_, (value, _))| value.text().len())
        .filter(|(_, (value, _))| value.text().contains([' ', '?']));
    if let Some((place, _)) =
        longest.filter(|_| having(Role::Prompt).next().is_none() && has_choices && having(Role::Key).next().is_some())
    {
        rename(place, "question");
    }
    names
}

impl<'n, 'a> Named<'n, 'a> {
    pub fn of(entries: &'n [(Node<'a>, Node<'a>)]) -> Option<Self> {
        let is_filled = |(_, value): &&(Node, Node)| !value.is_null() && !value.is_empty();
        let fields: Vec<_> = entries.iter().take(MAX_FIELDS).filter(is_filled).collect();
        let headings = Row { cells: cells(headings(&fields)), width: fields.len(), number: 0 };
        let header = Header::read(&headings)?;
        // `{text, correct}` is one choice, under a name that is not known.
        let is_choice = ![Role::Choices, Role::Choice, Role::Distractors].into_iter().any(|role| header.has(role)) && {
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
            (Role::Key, Value::Map(all))
                if all.len() > 1 && !all.iter().any(|(name, _)| role_of(name) == Some(Role::Prompt)) =>
            {
                entry.fault = Some(t!("`{text}` must be a key or a list of keys.", text = excerpt(&name.text())));
            }
            (Role::Distractors | Role::Distractor, Value::List(_)) => {
                choices::put_each(Role::Distractor, value, &mut entry)
            }
            (role @ (Role::Key | Role::Tags), Value::List(_)) => choices::put_each(role, value, &mut entry),
            (Role::Explanation, Value::Map(all)) if choices::are_lettered(value) => {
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
        entry.fault = Some(t!("`{name}` comes twice. Is the '-' before a question missing?", name));
    }
    entry.finished()
}
