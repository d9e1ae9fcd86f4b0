use anyhow::Result;
use console::{Style, Term};
use quizhall_api::practice::{CategoryScore, Outcome, Run, RunItem, RunMode, RunSummary};
use quizhall_core::image::named_in_words;
use quizhall_core::markup::ruby;
use quizhall_core::number;
use quizhall_core::question::{TextFormat, Worded, letter};
use quizhall_core::text::counted;

use super::ask::COMMANDS;
use crate::input;
use crate::output::{say, say_in};

const DIM: Style = Style::new().dim();
const BOLD: Style = Style::new().bold();

/// Breaks lines between words, where a terminal would break them within one. A pipe gets them whole.
fn fitted(text: &str, indent: usize) -> String {
    let text = &*ruby::in_brackets(text);
    let columns = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns).saturating_sub(indent));
    columns.map_or_else(|| text.to_owned(), |columns| textwrap::fill(text, columns))
}

/// Lines after the first stand under its text, and not under its label.
fn labelled(label: &str, text: &str) -> String {
    let start = format!("  {label} ");
    format!("{start}{}", fitted(text, start.len()).replace('\n', &format!("\n{}", " ".repeat(start.len()))))
}

fn in_words(item: &RunItem, text: &str) -> String {
    if item.format == TextFormat::Markdown { named_in_words(text) } else { text.to_owned() }
}

pub fn opening(Run { summary, pool_name, .. }: &Run) -> Result<()> {
    say_in(&BOLD, format_args!("{pool_name}: {}", counted(summary.total, "question")))?;
    if input::is_person() {
        say_in(&DIM, fitted(COMMANDS, 0))?;
        say_in(&DIM, format_args!("If you leave with Ctrl+C, `quiz run --resume {}` goes on from there.", summary.id))?;
    }
    Ok(())
}

pub fn question(run: &RunSummary, item: &RunItem) -> Result<()> {
    let Worded { text, prompts, choices, .. } = item.shown.worded();
    let category = item.category.as_ref().map(|category| format!(" · {category}")).unwrap_or_default();
    let star = if item.marks.important { " ★" } else { "" };
    let place = match item.repeats {
        Some(first) => format!("Question {first} again"),
        None => format!("{} of {}", item.position, run.total),
    };
    say_in(&DIM, format_args!("\n{place}{category}{star}"))?;
    let shown = |text: &str| in_words(item, text);
    say_in(&BOLD, fitted(&shown(&text), 0))?;
    for (prompt, number) in prompts.iter().zip(1..) {
        say(labelled(&format!("{number}."), &shown(prompt)))?;
    }
    if !prompts.is_empty() {
        say("")?;
    }
    for (position, choice) in choices.iter().enumerate() {
        say(labelled(&format!("{}.", letter(position)), &shown(choice)))?;
    }
    Ok(())
}

pub fn result(item: &RunItem) -> Result<()> {
    let Some(result) = &item.result else { return Ok(()) };
    match item.outcome {
        Outcome::Right => say_in(&BOLD.green(), "✓ Right"),
        Outcome::Partly => {
            say_in(&BOLD.yellow(), format_args!("~ Partly right ({} %). The answer:", result.hundredths.unwrap_or(0)))
        }
        Outcome::Wrong | Outcome::Unanswered => say_in(&BOLD.red(), "✗ Wrong. The answer:"),
        Outcome::Answered if result.key.is_empty() => say("This question has no reference answer."),
        Outcome::Answered => say("The reference:"),
    }?;
    if item.outcome != Outcome::Right {
        result.key.iter().try_for_each(|part| {
            say_in(&Style::new().green(), textwrap::indent(&fitted(&in_words(item, part), 2), "  "))
        })?;
    }
    for number in result.parts.iter().filter(|part| !part.right).filter_map(|part| part.read_as) {
        say_in(&DIM, format_args!("Your number was read as {}.", number::show(number)))?;
    }
    let is_lettered = !item.shown.worded().choices.is_empty();
    for (position, part) in result.parts.iter().enumerate() {
        if let Some(feedback) = &part.feedback {
            say_in(
                &DIM,
                labelled(
                    &if is_lettered { format!("{}:", letter(position)) } else { "-".to_owned() },
                    &in_words(item, feedback),
                ),
            )?;
        }
    }
    result.explanation.iter().try_for_each(|text| say(fitted(&in_words(item, text), 0)))?;
    Ok(result.note.iter().try_for_each(|note| say_in(&Style::new().cyan(), labelled("Your note:", note)))?)
}

pub fn closing(Run { summary: run, categories, .. }: &Run) -> Result<()> {
    let (Some(right), Some(percent)) = (run.right, run.percent) else { return Ok(say("\nNothing was answered.")?) };
    say_in(&BOLD, format_args!("\nScore: {right} / {} ({percent} %)", run.total))?;
    for CategoryScore { category, right, total, percent } in categories {
        say(format_args!("  {}: {right} / {total} ({percent} %)", category.as_deref().unwrap_or("No category")))?;
    }
    if run.mode == RunMode::Mistakes {
        say_in(&DIM, "A run of mistakes is not recorded among your scores.")?;
    }
    if run.mistakes > Some(0) {
        say_in(&DIM, "`quiz run QUIZ --mistakes` asks again what you got wrong.")?;
    }
    Ok(())
}
