use anyhow::{Result, ensure};
use quizhall_api::practice::MarkChanges;
use quizhall_core::question::View;
use quizhall_core::schedule::Rating;

use crate::input;
use crate::output::note;

pub const COMMANDS: &str = "An empty line passes. :star, :unstar and :never mark a question, and :q finishes early.";

pub enum Reply {
    Words(Vec<String>),
    Rating(Rating),
    Mark(MarkChanges),
    Stop,
}

/// A line's text, unless it is a command or the input has ended.
fn line(prompt: &str) -> Result<Result<String, Reply>> {
    let Some(line) = input::line(prompt)? else { return Ok(Err(Reply::Stop)) };
    let mark = |important, disabled| Err(Reply::Mark(MarkChanges { important, disabled }));
    Ok(match line.as_str() {
        ":q" | ":quit" => Err(Reply::Stop),
        ":star" => mark(Some(true), None),
        ":unstar" => mark(Some(false), None),
        ":never" => mark(None, Some(true)),
        _ => Ok(line),
    })
}

pub fn answer(view: &View) -> Result<Reply> {
    let prompts = match view {
        View::Cloze(cloze) => (1..=cloze.blanks.len()).map(|number| format!("Blank {number}")).collect(),
        other => vec![format!("Answer ({})", other.worded().hint)],
    };
    let mut words = Vec::new();
    for prompt in prompts {
        match line(&prompt)? {
            Ok(text) => words.push(text),
            Err(command) => return Ok(command),
        }
    }
    Ok(Reply::Words(words))
}

pub fn rating() -> Result<Reply> {
    const HOW: &str = "Rate your recall: 1 again, 2 hard, 3 good, 4 easy";
    loop {
        let text = match line(HOW)? {
            Ok(text) => text,
            Err(command) => return Ok(command),
        };
        let numbered = text.parse::<usize>().ok().and_then(|number| Rating::ALL.get(number.checked_sub(1)?).copied());
        if let Some(rating) = numbered.or(text.parse().ok()) {
            return Ok(Reply::Rating(rating));
        }
        ensure!(input::is_person(), "'{text}' is no rating. {HOW}.");
        note("Type a number from 1 to 4.");
    }
}
