use anyhow::{Result, ensure};
use quizhall_api::practice::MarkChanges;
use quizhall_core::number;
use quizhall_core::question::View;
use quizhall_core::schedule::Rating;

use crate::input;
use crate::output::note;

pub const COMMANDS: &str = "An empty line passes. :star, :unstar and :never mark a question, and :q finishes early. For the \
    question that you last answered, there are :undo, :right (I was right), :note TEXT and :edit.";

/// About the question that was last answered.
pub enum Afterthought {
    Undo,
    Right,
    Note(String),
    Unnote,
    Edit,
}

pub enum Reply {
    Words(Vec<String>),
    Rating(Rating),
    Mark(MarkChanges),
    Afterthought(Afterthought),
    Stop,
}

/// A line's text, unless it is a command or the input has ended.
fn line(prompt: &str) -> Result<Result<String, Reply>> {
    let line = loop {
        match input::line(prompt)? {
            Some(line) if line == ":help" => note(COMMANDS),
            Some(line) => break line,
            None => return Ok(Err(Reply::Stop)),
        }
    };
    let mark = |important, disabled| Err(Reply::Mark(MarkChanges { important, disabled }));
    let after = |thought| Err(Reply::Afterthought(thought));
    Ok(match line.as_str() {
        ":q" | ":quit" => Err(Reply::Stop),
        ":star" => mark(Some(true), None),
        ":unstar" => mark(Some(false), None),
        ":never" => mark(None, Some(true)),
        ":undo" => after(Afterthought::Undo),
        ":right" => after(Afterthought::Right),
        ":unnote" => after(Afterthought::Unnote),
        ":edit" => after(Afterthought::Edit),
        _ => match format!("{line} ").strip_prefix(":note ") {
            Some(text) => after(Afterthought::Note(text.trim().to_owned())),
            None => Ok(line),
        },
    })
}

/// Reads what is typed after a prompt.
type Lines<'a> = &'a mut dyn FnMut(&str) -> Result<Result<String, Reply>>;

/// The text respelt as it was meant, if it is a number with two readings.
fn settled(text: String, line: Lines) -> Result<Result<String, Reply>> {
    let Some([decimals, thousands]) = number::two_readings(&text) else { return Ok(Ok(text)) };
    let prompt = format!("Do you mean (a) {}, with decimals, or (b) {}", decimals.value, thousands.value);
    loop {
        match line(&prompt)?.map(|letter| letter.to_lowercase()) {
            Ok(letter) if letter == "a" => return Ok(Ok(decimals.text)),
            Ok(letter) if letter == "b" => return Ok(Ok(thousands.text)),
            Ok(_) => note("Type a or b."),
            Err(command) => return Ok(Err(command)),
        }
    }
}

/// A pipe cannot be asked what it meant: its next line is for the next question.
fn answer_from(view: &View, is_person: bool, line: Lines) -> Result<Reply> {
    let prompts = match view {
        View::Cloze(cloze) => (1..=cloze.blanks.len()).map(|number| format!("Blank {number}")).collect(),
        other => vec![format!("Answer ({})", other.worded().hint)],
    };
    let mut words = Vec::new();
    for (position, prompt) in prompts.iter().enumerate() {
        let typed = match line(prompt)? {
            Ok(text) if is_person && view.takes_number(position) => settled(text, line)?,
            other => other,
        };
        match typed {
            Ok(text) => words.push(text),
            Err(command) => return Ok(command),
        }
    }
    Ok(Reply::Words(words))
}

pub fn answer(view: &View) -> Result<Reply> {
    answer_from(view, input::is_person(), &mut line)
}

/// The last answer, too, may be undone or noted.
pub fn at_the_end() -> Result<Reply> {
    Ok(line("That was the last. Enter shows your score")?.err().unwrap_or(Reply::Stop))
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_person_is_asked_which_number_they_mean_and_a_pipe_is_not() {
        let blanks = json!([{ "kind": "number" }, { "kind": "text" }, { "kind": "number" }]);
        let view = json!({ "type": "cloze", "view": { "prompt": "", "blanks": blanks } });
        let view: View = serde_json::from_value(view).unwrap();
        for (is_person, typed, sent) in [
            (true, &["4,905 m", "", "A", "1,000", "16.000", "b"][..], ["4,9050 m", "1,000", "16000"]),
            (false, &["4,905 m", "1,000", "16.000"], ["4,905 m", "1,000", "16.000"]),
        ] {
            let mut lines = typed.iter();
            let reply = answer_from(&view, is_person, &mut |_| Ok(Ok(lines.next().unwrap().to_string()))).unwrap();
            assert!(matches!(reply, Reply::Words(words) if words == sent), "{typed:?}");
        }
    }
}
