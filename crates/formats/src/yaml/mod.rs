//! YAML and JSON. A question in the manual's shape is read here, and any other becomes an entry for the reader of rows.

mod amend;
mod choices;
mod config;
mod extras;
mod fields;
mod item;
mod mcq;
mod node;
mod placeholders;
mod row;
mod shape;
mod typed;
mod walk;
mod write;

use std::borrow::Cow;

pub use amend::{amended, fields_in_use};
use quizhall_core::category::CategoryPath;
use quizhall_core::t;
use walk::{Question, Walk};
pub use write::write;

use crate::bank::about;
use crate::lines::at;
use crate::rows::names::{Heading, Role};
use crate::rows::{self, Convention};
use crate::{Bank, Format, Keys, Refusal, Unreadable};

/// JSON, or YAML in which a question's name starts a line.
pub fn recognises(sample: &str) -> bool {
    let is_prompt = |line: &str| {
        let name = line.trim_start_matches([' ', '\t', '-', '{']).split_once(':').map(|(name, _)| name);
        matches!(name.and_then(Heading::read), Some(Heading::Single { role: Role::Prompt, .. }))
    };
    let mut lines = (sample.lines().map(str::trim_end))
        .filter(|line| !line.is_empty() && !line.trim_start().starts_with(['#', '%']) && *line != "---");
    let Some(first) = lines.clone().next().map(str::trim_start) else { return false };
    let is_nested = |line: &str| line.starts_with([' ', '-']) && is_prompt(line);
    match first.strip_prefix(['[', '{']).map(str::trim_start) {
        Some(rest) if rest.is_empty() || rest.starts_with(['[', '"', ']']) || first.starts_with("[{") => true,
        Some(_) => sample.split(['{', ',']).any(is_prompt),
        None if first.starts_with("- {") => sample.split(['{', ',']).any(is_prompt),
        None if first.starts_with('-') => lines.any(is_prompt),
        // "Question: ..." also starts a question in lettered text, where it is not indented below a name.
        None => {
            let is_outer = |line: &str| line.starts_with([' ', '-']) || line.contains(':');
            lines.clone().any(|line| line.eq_ignore_ascii_case("questions:") || line.starts_with("questions: ["))
                || lines.clone().take(20).all(is_outer) && lines.any(is_nested)
        }
    }
}

/// JSON allows control characters in a text that YAML takes only as escapes.
fn with_escapes(text: &str) -> Cow<'_, str> {
    let is_control = |character: char| ('\u{7f}'..='\u{9f}').contains(&character);
    if !text.trim_start().starts_with(['[', '{']) || !text.contains(is_control) {
        return text.into();
    }
    let escaped = |part: &str| match part.chars().next_back().filter(|&last| is_control(last)) {
        Some(last) => format!("{}\\u{:04x}", part.trim_end_matches(last), u32::from(last)),
        None => part.to_owned(),
    };
    text.split_inclusive(is_control).map(escaped).collect()
}

pub fn read(text: &str, keys: Option<Keys>) -> Result<Bank, Refusal> {
    let script = ["//", "/*", "const ", "let ", "var ", "export ", "module.exports"];
    if script.iter().any(|start| text.trim_start().starts_with(start)) {
        let advice =
            t!("This is JavaScript, and not JSON. Keep only its list of questions, from [ to ], without comments.");
        return Err(Unreadable(advice.to_owned()).into());
    }
    let text = &*with_escapes(text);
    let Walk { mut bank, mut found, doubts, .. } = Walk::through(text, Bank::new(Format::Yaml))?;
    rows::doubt_lone_keys(found.iter_mut().filter_map(|found| found.question.as_row()));
    let convention = Convention::of(found.iter().filter_map(|found| found.question.key()), keys)?;
    bank.keys = convention.counted();
    // A name that is around every question is no topic, but the bank's own.
    let outermost = found.first().and_then(|found| found.topics.last()).cloned();
    let is_shared = found.iter().all(|found| found.topics.last() == outermost.as_ref());
    for found in found {
        let kept = bank.items.len();
        match found.question {
            Question::Row(entry) => rows::add(&entry, &convention, &mut bank)?,
            Question::Own(read) => {
                let keyed = read.and_then(|(mut item, key)| {
                    match key.map(|key| key.mark(&mut item.content.config, &convention)) {
                        Some(Err(reason)) => Err(about(item.content.config.rules().prompt(), reason)),
                        _ => Ok(item),
                    }
                });
                bank.add(at(found.line), keyed)?;
            }
        }
        if let Some((_, item)) = bank.items.get_mut(kept).filter(|(_, item)| item.category.is_none()) {
            let names = found.topics.iter().rev().skip(usize::from(is_shared)).map(AsRef::as_ref);
            item.category = CategoryPath::of_names(names).ok().flatten();
        }
    }
    for (line, reason) in doubts {
        bank.warn(at(line), reason);
    }
    Ok(bank)
}
