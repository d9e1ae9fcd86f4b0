//! Blackboard's upload file: on each line a type, a question and its answers, between tabs.

use quizhall_core::t;
use quizhall_core::text::excerpt;

use crate::lines::at;
use crate::rows::names::{Role, Type};
use crate::rows::{self, Columns, Entry, Markup};
use crate::table::{self, Row};
use crate::{Bank, Format, Refusal};

const TYPES: [(&str, Type); 14] = [
    ("MC", Type::Choice),
    ("MA", Type::Checkbox),
    ("TF", Type::TrueFalse),
    ("FIB", Type::Short),
    ("NUM", Type::Number),
    ("MAT", Type::Match),
    ("ORD", Type::Order),
    ("ESS", Type::Open),
    ("SR", Type::Open),
    ("FIL", Type::Open),
    ("FIB_PLUS", Type::Blanks),
    ("JUMBLED_SENTENCE", Type::Blanks),
    ("OP", Type::Ungraded),
    ("QUIZ_BOWL", Type::Short),
];

fn type_of(row: &Row) -> Option<(&'static str, Type)> {
    TYPES.into_iter().find(|(code, _)| row.text(0).eq_ignore_ascii_case(code))
}

/// A glossary may also have a line that starts with `MC` or `OP`.
fn is_question(row: &Row) -> bool {
    type_of(row).is_some_and(|(code, named)| match named {
        Type::Choice | Type::Checkbox => ["correct", "incorrect"].contains(&&*row.text(3).to_lowercase()),
        _ => row.cells.len() > 2 || code == "ESS" && row.cells.len() == 2,
    })
}

pub fn recognises(sample: &str) -> bool {
    let Ok(sheet) = table::read_text(sample, is_question) else { return false };
    let mut rows = sheet.rows.iter().filter(|row| row.cells.len() > 1).peekable();
    rows.peek().is_some_and(|first| type_of(first).is_some()) && rows.take(3).any(is_question)
}

pub fn read(text: &str) -> Result<Bank, Refusal> {
    let (sheet, mut bank) = (table::read_text(text, is_question)?, Bank::new(Format::Blackboard));
    let questions = sheet.rows.iter().skip_while(|row| type_of(row).is_none() && row.cells.len() == 1);
    rows::read(questions.map(entry), None, &mut bank)?;
    Ok(bank)
}

fn entry(row: &Row) -> Entry<'_> {
    let mut entry = Entry::new(at(row.number), Columns { markup: Markup::Html, has_key: true, ..Columns::default() });
    entry.put(Role::Prompt, 0, row.text(1));
    let end = row.cells.last().map_or(0, |cell| cell.column + 1);
    let values: Vec<&str> = (2..end).map(|column| row.text(column)).collect();
    let mut deal = |roles: &[Role], values: &[_]| {
        for (slot, group) in values.chunks(roles.len()).enumerate() {
            roles.iter().zip(group).for_each(|(&role, &value)| entry.put(role, slot, value));
        }
    };
    let named = type_of(row);
    match named {
        Some((code @ ("JUMBLED_SENTENCE" | "QUIZ_BOWL"), _)) => {
            entry.fault = Some(t!("Blackboard's type {code} is not read.", code));
        }
        Some((_, Type::Choice | Type::Checkbox)) if values.len() % 2 == 1 => {
            entry.fault = Some(t!("Each choice needs a tab and 'correct' or 'incorrect' after it.").to_owned());
        }
        Some((_, Type::Choice | Type::Checkbox)) => deal(&[Role::Choice, Role::IsRight], &values),
        Some((_, Type::Match)) => deal(&[Role::Choice, Role::Target], &values),
        Some((_, Type::TrueFalse)) => entry.put(Role::Key, 0, row.text(2)),
        Some(("FIL", _)) => {
            entry.put(Role::Settings, 0, format!("{}=1", rows::settings::ATTACHMENTS));
            entry.warnings.push(t!("Its file can only be a photo or a PDF here.").to_owned());
        }
        Some((_, Type::Open)) => entry.put(Role::Reference, 0, row.text(2)),
        Some((_, Type::Number)) if row.text(3).is_empty() => entry.put(Role::Key, 0, row.text(2)),
        Some((_, Type::Number)) => entry.put(Role::Key, 0, format!("{} ± {}", row.text(2), row.text(3))),
        Some((_, Type::Blanks)) => put_blanks(row.text(1), &values, &mut entry),
        Some(_) => deal(&[Role::Choice], &values),
        None => {
            let start = excerpt(row.text(0));
            entry.fault = Some(t!("The line must start with a type such as MC and a tab, not with '{start}'.", start));
        }
    }
    entry.named_type = named.map(|(_, named)| named);
    entry
}

/// Each blank is its name and its answers, with an empty field before the next. The text has the name in brackets.
fn put_blanks<'a>(prompt: &str, values: &[&'a str], entry: &mut Entry<'a>) {
    let mut prompt = prompt.to_owned();
    for (slot, (name, answers)) in values.split(|value| value.is_empty()).filter_map(<[_]>::split_first).enumerate() {
        entry.put(Role::Blank, slot, answers.join("\n"));
        if entry.fault.is_none() {
            prompt = prompt.replacen(&format!("[{name}]"), &format!("{{{{{}}}}}", slot + 1), 1);
        }
    }
    entry.put(Role::Prompt, 0, prompt);
}
