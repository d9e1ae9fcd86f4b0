//! Asks for one question, line by line, so that it works through a pipe as it does at a terminal.

use anyhow::Result;
use quizhall_api::study::{self, QuestionFields, QuestionFilter};
use quizhall_api::{Api, Text, Texts};
use quizhall_core::question::mcq::Mcq;
use quizhall_core::slug::Slug;

use crate::input;
use crate::output::{note, say};

/// Gives `None` for an empty line, and at the end of the input.
fn ask(prompt: &str) -> Result<Option<String>> {
    Ok(input::line(prompt)?.filter(|line| !line.is_empty()))
}

fn ask_choices() -> Result<Vec<String>> {
    let mut choices = Vec::new();
    for letter in 'A'..='Z' {
        let hint = if choices.len() < 2 { "" } else { " (Enter if there is no more)" };
        let Some(text) = ask(&format!("Choice {letter}{hint}"))? else { break };
        let label = format!("{letter}. ");
        choices.push(format!("{label}{}", text.strip_prefix(&label).unwrap_or(&text)));
    }
    Ok(choices)
}

fn ask_answers(choices: &[String]) -> Result<Vec<String>> {
    let check = |answers: &[String]| Mcq::lettered(String::new(), choices.to_vec(), answers);
    loop {
        let Some(line) = ask("Right choice (its letter, or several as A, C)")? else { return Ok(Vec::new()) };
        let letters: Vec<String> =
            line.split([',', ' ']).filter(|part| !part.is_empty()).map(|letter| format!("({letter})")).collect();
        let answers = if check(&letters).is_ok() { letters } else { vec![line] };
        match check(&answers) {
            // A person can try again without typing the whole question anew.
            Err(invalid) if invalid.field == "answer" && input::is_person() => note(invalid),
            _ => return Ok(answers),
        }
    }
}

pub async fn run(api: &Api, quiz: &Slug) -> Result<()> {
    // Says that the quiz is missing before anything is typed.
    api.call(study::list_questions(quiz, &QuestionFilter { limit: Some(1), ..QuestionFilter::default() })).await?;
    let Some(question) = ask("Question")? else { return Ok(say("Nothing was added.")?) };
    let choices = ask_choices()?;
    let fields = QuestionFields {
        question: Some(Text(question)),
        answer: Some(Texts(ask_answers(&choices)?)),
        choices: Some(choices.into_iter().map(Text).collect()),
        category: ask("Category (optional)")?.map(Text),
        explanation: ask("Explanation (optional)")?.map(Text),
        ..QuestionFields::default()
    };
    let added = api.call(study::add_question(quiz, &fields)).await?;
    Ok(say(format_args!("Added question {} to '{quiz}'.", added.id))?)
}
