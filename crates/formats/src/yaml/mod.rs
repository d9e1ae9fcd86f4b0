//! YAML and JSON: a list of questions, or a mapping with `questions` and optionally `quiz_name`.

mod fields;
mod item;
mod mcq;
mod node;
mod typed;
mod write;

use node::{Node, Start, Stream};
use quizhall_core::text::excerpt;
pub use write::write;

use crate::lines::at;
use crate::{Bank, Format, Unreadable};

const EXPECTED: &str = "a list of questions, each after '- ', or a mapping with `questions`";

/// A key of ours at the start of a line, or anywhere in a file that opens as JSON or a list of flow mappings does.
pub fn recognises(sample: &str) -> bool {
    let starts_with_key = |text: &str| {
        let key =
            text.trim_start_matches([' ', '\t', '\r', '\n', '-', '"', '\'']).split(':').next().unwrap_or_default();
        text.contains(':')
            && ["question", "questions", "quiz_name", "prompt"]
                .iter()
                .any(|ours| key.trim_end_matches(['"', '\'', ' ']).eq_ignore_ascii_case(ours))
    };
    let mut lines = sample
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['#', '%']) && *line != "---");
    match lines.next() {
        Some("[]") => true,
        Some(first) if first.starts_with(['[', '{']) || first.starts_with("- {") => {
            sample.split(['{', ',']).any(starts_with_key)
        }
        // "Question: ..." also starts a question in plain-text formats, where it has no dash and no `questions` above it.
        Some(first) if first.starts_with('-') => sample.lines().any(starts_with_key),
        Some(_) => sample
            .lines()
            .any(|line| line.get(.."questions:".len()).is_some_and(|key| key.eq_ignore_ascii_case("questions:"))),
        None => false,
    }
}

pub fn read(text: &str) -> Result<Bank, Unreadable> {
    let mut bank = Bank::new(Format::Yaml);
    let mut stream = Stream::new(text);
    while let Some(start) = stream.next_document()? {
        match start {
            Start::List(_) => read_questions(&mut stream, &mut bank)?,
            Start::Map(opening) => read_wrapper(&mut stream, &mut bank, opening.line)?,
            Start::Whole(node) if node.is_null() => {}
            Start::Whole(node) => return Err(Unreadable(format!("Line {}: expected {EXPECTED}.", node.line))),
        }
    }
    for (line, lost, taken_for) in stream.doubts() {
        let reason =
            format!("YAML took '{}' for {taken_for}. If it is text, put the whole value in quotes.", excerpt(&lost));
        bank.warn(at(line), reason);
    }
    Ok(bank)
}

/// Takes the questions one at a time, so that only one is ever held as a tree.
fn read_questions(stream: &mut Stream, bank: &mut Bank) -> Result<(), Unreadable> {
    while let Some(node) = stream.next_whole()? {
        if !node.is_null() {
            let read = item::read(&node, bank);
            bank.add(at(node.line), read)?;
        }
    }
    Ok(())
}

fn read_wrapper(stream: &mut Stream, bank: &mut Bank, line: usize) -> Result<(), Unreadable> {
    let mut has_questions = false;
    while let Some(key) = stream.next_whole()? {
        match (key.as_key().as_str(), stream.next_start()?) {
            ("questions", Some(Start::List(_))) => {
                has_questions = true;
                read_questions(stream, bank)?;
            }
            ("questions", Some(Start::Whole(value))) if value.is_null() => has_questions = true,
            ("questions", _) => return Err(Unreadable(format!("Line {}: `questions` must be a list.", key.line))),
            (name, start) => {
                let value = start.map(|start| stream.finish(start)).transpose()?;
                match name {
                    "quiz_name" => bank.title = value.as_ref().and_then(Node::optional_text),
                    _ => bank.warn(at(key.line), item::unknown_key(&key)),
                }
            }
        }
    }
    if has_questions { Ok(()) } else { Err(Unreadable(format!("Line {line}: expected {EXPECTED}."))) }
}
