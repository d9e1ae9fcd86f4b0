//! A row for each question, under the columns that at least one of them needs.

use std::collections::{BTreeMap, BTreeSet};

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::{language, t};

use crate::rows::header::OUR_KEY;
use crate::rows::names::{Role, Type};
use crate::rows::{criteria, letters_of, quantity, settings};
use crate::table::{self, MAX_CELL_CHARS, Value, column_name};
use crate::{Export, Item, Unwritable, Written, simpler};

const COLUMNS: [(Role, &str); 15] = [
    (Role::Prompt, "Question"),
    (Role::Type, "Type"),
    (Role::Choice, "Option"),
    (Role::Key, OUR_KEY),
    (Role::Target, "Match"),
    (Role::Reference, "Model answer"),
    (Role::Rubric, "Rubric"),
    (Role::Criteria, "Criteria"),
    (Role::Explanation, "Explanation"),
    (Role::Feedback, "Feedback"),
    (Role::Weight, "Weight"),
    (Role::Name, "Name"),
    (Role::Category, "Category"),
    (Role::Tags, "Tags"),
    (Role::Settings, "Settings"),
];

/// By role and slot.
#[derive(Default)]
struct Cells(BTreeMap<(Role, usize), Value>);

pub fn write_csv(export: &Export) -> Result<Written, Unwritable> {
    let (rows, written) = rows(export, usize::MAX);
    Ok(Written { bytes: table::write_csv(grid(rows))?, ..written })
}

pub fn write_workbook(export: &Export) -> Result<Written, Unwritable> {
    let (rows, written) = rows(export, MAX_CELL_CHARS);
    Ok(Written { bytes: table::write_workbook("Questions", grid(rows))?, ..written })
}

fn rows(export: &Export, max_chars: usize) -> (Vec<Cells>, Written) {
    let is_too_long = |value: &Value| matches!(value, Value::Text(text) if text.len() > max_chars && text.encode_utf16().count() > max_chars);
    let mut rows = Vec::new();
    let written = simpler::write_each(export, false, |item| {
        let cells = Cells::of(item)?;
        if cells.0.values().any(is_too_long) {
            return Err(t!("A cell holds at most {max} characters.", max = language::number(max_chars)));
        }
        rows.push(cells);
        let open = item.content.config.open_at(None);
        let losses = [
            (
                open.is_some_and(|open| criteria::cell(&open.criteria).is_none()),
                t!("Its criteria were left out, because a sheet needs each of their texts as one plain line."),
            ),
            (!item.content.images().is_empty(), t!("Its pictures are not in the file, only their addresses.")),
            (item.tags.iter().any(|tag| tag.contains(',')), t!("A tag with a comma will be read as several.")),
        ];
        Ok(losses.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, loss)| loss.to_owned()).collect())
    });
    (rows, written)
}

fn grid(rows: Vec<Cells>) -> impl Iterator<Item = Vec<Value>> {
    let always = [(Role::Prompt, 0), (Role::Type, 0), (Role::Choice, 1), (Role::Key, 0)];
    let used: BTreeSet<(Role, usize)> = rows.iter().flat_map(|cells| cells.0.keys().copied()).chain(always).collect();
    let (mut header, mut places) = (Vec::new(), Vec::new());
    for (role, name) in COLUMNS {
        let count = used.iter().filter(|(other, _)| *other == role).map(|(_, slot)| slot + 1).max().unwrap_or(0);
        for slot in 0..count {
            places.push((role, slot));
            header.push(Value::Text(match role {
                Role::Choice | Role::Target | Role::Feedback | Role::Weight if slot < 26 => {
                    format!("{name} {}", column_name(slot))
                }
                _ if slot >= 26 => format!("{name} {}", slot + 1),
                _ => name.to_owned(),
            }));
        }
    }
    let values = move |mut cells: Cells| places.iter().map(|place| cells.0.remove(place).into()).collect();
    [header].into_iter().chain(rows.into_iter().map(values))
}

impl Cells {
    fn of(item: &Item) -> Result<Self, &'static str> {
        let mut cells = Self::default();
        let named = cells.put_config(&item.content.config)?;
        cells.put(Role::Type, [named.name()]);
        cells.put(Role::Prompt, [item.content.config.rules().prompt()]);
        cells.put(Role::Explanation, item.content.explanation.as_deref());
        cells.put(Role::Name, item.name.as_deref());
        cells.put(Role::Category, item.category.as_ref().map(|category| category.as_str()));
        cells.put(Role::Tags, [item.tags.iter().collect::<Vec<_>>().join(", ")]);
        cells.put(Role::Settings, [settings::of(item)]);
        Ok(cells)
    }

    fn put(&mut self, role: Role, values: impl IntoIterator<Item = impl Into<Value>>) {
        let placed = values.into_iter().enumerate().map(|(slot, value)| ((role, slot), value.into()));
        self.0.extend(placed.filter(|(_, value)| *value != Value::from("")));
    }

    fn put_config(&mut self, config: &Config) -> Result<Type, &'static str> {
        match config {
            Config::Mcq(mcq) => {
                self.put(Role::Choice, mcq.choices.iter().map(|choice| choice.text.as_str()));
                self.put(Role::Feedback, mcq.choices.iter().map(|choice| choice.feedback.as_deref()));
                self.put(Role::Weight, mcq.choices.iter().map(|choice| choice.weight));
                self.put(Role::Key, [letters_of(&mcq.right_positions().collect())]);
                Ok(Type::Choice)
            }
            Config::Short(short) => {
                let all =
                    |text: fn(&Accepted) -> Option<String>| short.answers.iter().map(text).collect::<Option<Vec<_>>>();
                let texts = all(|answer| answer.text.clone()).map(|texts| (Type::Short, texts));
                let (named, answers) = (texts.or_else(|| Some((Type::Number, all(quantity::show)?))))
                    .ok_or(t!("A sheet holds typed answers that are all texts or all numbers, and no patterns."))?;
                self.put(Role::Choice, answers);
                self.put(Role::Feedback, short.answers.iter().map(|answer| answer.feedback.as_deref()));
                self.put(Role::Weight, short.answers.iter().map(|answer| answer.credit));
                Ok(named)
            }
            Config::Match(matching) => {
                self.put(Role::Choice, matching.pairs.iter().map(|pair| pair.prompt.as_str()));
                self.put(Role::Target, matching.pairs.iter().map(|pair| &pair.target).chain(&matching.decoys).cloned());
                Ok(Type::Match)
            }
            Config::Order(order) => {
                self.put(Role::Choice, order.items.iter().cloned());
                Ok(Type::Order)
            }
            Config::Open(open) => {
                self.put(Role::Reference, open.reference.as_deref());
                self.put(Role::Rubric, open.rubric.as_deref());
                self.put(Role::Criteria, criteria::cell(&open.criteria));
                Ok(Type::Open)
            }
            Config::Parts(_) => Err(t!("A sheet cannot hold a question with parts.")),
            Config::Cloze(_) => Err(t!("A sheet cannot hold a text with blanks.")),
        }
    }
}
