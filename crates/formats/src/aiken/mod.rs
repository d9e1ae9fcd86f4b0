//! Aiken: a question, its choices as `A.` or `A)`, and a line `ANSWER: B`.

mod draft;

use draft::{Draft, Labelled, latin};
use quizhall_core::question::Config;
use quizhall_core::question::mcq::{Choice, Mcq};
use quizhall_core::text::excerpt;

use crate::bank::about;
use crate::lines::{after_keyword, at, lines, with_lf};
use crate::markup::with_formulas;
use crate::{Bank, Format, Item, Unreadable, html};

fn value_of<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    Some(after_keyword(line.trim(), keyword)?.trim_start().strip_prefix([':', '：'])?.trim())
}

fn answer_of(line: &str) -> Option<&str> {
    ["answer", "correct answer", "ans"].into_iter().find_map(|keyword| value_of(line, keyword))
}

/// A choice, and then the line that gives the answer.
pub fn recognises(sample: &str) -> bool {
    let sample = with_lf(sample);
    let filled = || sample.lines().filter(|line| !line.trim().is_empty());
    filled().zip(filled().skip(1)).any(|(one, next)| Labelled::of(one).is_some() && answer_of(next).is_some())
}

pub fn read(text: &str) -> Result<Bank, Unreadable> {
    let text = with_lf(text);
    let mut bank = Bank::new(Format::Aiken);
    let mut draft = Draft::default();
    let mut lines = lines(&text).filter(|line| !line.text.trim().is_empty()).peekable();
    while let Some(line) = lines.next() {
        let Some(answer) = answer_of(line.text) else {
            if let Some(unfinished) = draft.push(line) {
                add(&mut bank, &text, &unfinished, None, None)?;
            }
            continue;
        };
        // No part of Aiken, but often added, and it must not become the start of the next question.
        let note = |text| value_of(text, "explanation").or_else(|| value_of(text, "feedback"));
        let explanation = lines.next_if(|next| note(next.text).is_some()).and_then(|next| note(next.text));
        add(&mut bank, &text, &std::mem::take(&mut draft).ended_at(line), Some(answer), explanation)?;
    }
    if draft.line().is_some() {
        add(&mut bank, &text, &draft, None, None)?;
    }
    Ok(bank)
}

fn add(
    bank: &mut Bank,
    file: &str,
    draft: &Draft,
    answer: Option<&str>,
    explanation: Option<&str>,
) -> Result<(), Unreadable> {
    if let Some(stray) = draft.stray {
        let reason = "This text was left out. If it belongs to the next question, remove the blank line after it.";
        bank.warn(at(stray.line), about(stray.text(file), reason));
    }
    let place = at(draft.line().unwrap_or(1));
    let (prompt, choices) = (draft.prompt(file), draft.choices(file));
    let read = key(&choices, answer).map_err(|reason| about(prompt, reason)).and_then(|key| {
        html::question(bank, &place, |texts| {
            let choices = (choices.iter())
                .map(|choice| Choice::new(with_formulas(texts, choice.text), key.contains(&choice.letter)))
                .collect();
            let mcq = Mcq { prompt: with_formulas(texts, prompt), choices, ..Mcq::default() };
            let mut item = Item::new(Config::Mcq(mcq), texts.format());
            item.content.explanation =
                explanation.filter(|text| !text.is_empty()).map(|text| with_formulas(texts, text));
            Ok(item)
        })
    });
    bank.add(place, read)
}

/// The letters of the right choices.
fn key(choices: &[Labelled], answer: Option<&str>) -> Result<Vec<char>, String> {
    if choices.is_empty() {
        return Err("It has no choices. Each needs a line of its own, starting with 'A.' or 'A)'.".to_owned());
    }
    if let Some(label) = hidden_label(choices) {
        return Err(format!(
            "'{label}' seems to start a choice within another. Each needs a line of its own, starting with a Latin letter and '.' or ')'."
        ));
    }
    let answer = answer.ok_or("Its choices are not followed by a line such as 'ANSWER: B'.")?;
    let names_choice =
        |named: &Labelled| choices.iter().any(|choice| (choice.letter, choice.text) == (named.letter, named.text));
    let letters = letters(answer).or_else(|| Labelled::of(answer).filter(names_choice).map(|named| vec![named.letter]));
    let letters = letters.ok_or_else(|| format!("Its answer '{}' must be a choice's letter.", excerpt(answer)))?;
    for &letter in &letters {
        match choices.iter().filter(|choice| choice.letter == letter).count() {
            0 => return Err(format!("Its answer is {letter}, but no choice has that letter.")),
            1 => {}
            _ => return Err(format!("Its answer is {letter}, but several choices have that letter.")),
        }
    }
    Ok(letters)
}

/// A mistyped label, which would join two choices: `C:`, a letter of another alphabet, or one in mid-line.
fn hidden_label<'a>(choices: &[Labelled<'a>]) -> Option<&'a str> {
    let parts = |word: &str| {
        let mut characters = word.chars();
        Some((characters.next()?, characters.next(), characters.next().is_none()))
    };
    choices.iter().enumerate().find_map(|(position, choice)| {
        let next = (choice.letter..).nth(1).filter(|&next| choices.iter().all(|other| other.letter != next));
        let mut starts = choice.text.lines().skip(1).filter_map(|line| line.split_whitespace().next());
        let at_start = starts.find(|word| match parts(word) {
            Some((letter, Some(')'), _) | (letter, Some('.'), true)) => letter.is_uppercase(),
            Some((letter, None | Some(':' | '-' | ','), true)) => next.is_some() && latin(letter) == next,
            _ => false,
        });
        // In the last choice, "Vitamin D. Nothing else" is more likely than a lost label.
        let is_skipped = |word: &&str| {
            position + 1 < choices.len()
                && matches!(parts(word), Some((letter, Some('.' | ')'), true)) if Some(letter) == next)
        };
        at_start.or_else(|| choice.text.split_whitespace().find(is_skipped))
    })
}

/// Reads `B`, `b)` or `A, C`.
fn letters(answer: &str) -> Option<Vec<char>> {
    let words = answer.split([',', ';', '&', '.', '(', ')', ' ', '\t']).filter(|word| !["", "and"].contains(word));
    let letter = |word: &str| word.parse().ok().and_then(latin).map(|one| one.to_ascii_uppercase());
    let letters: std::collections::BTreeSet<char> = words.map(letter).collect::<Option<_>>()?;
    (!letters.is_empty()).then(|| letters.into_iter().collect())
}
