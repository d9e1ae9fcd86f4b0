//! Missing words, selected or dragged: `[[2]]` is a gap for the second choice, among those of that choice's group.

use std::collections::HashSet;

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::cloze::{Blank, Cloze};
use quizhall_core::question::mcq::Choice;
use quizhall_core::{language, t};

use super::cloze::MAX_PARTS;
use super::source::{Source, setting, shuffle_of, text_of};
use crate::html::{self, Texts};

/// Every gap gets a copy of its group's choices.
const MAX_CHOICE_CHARS: usize = 1000;

struct Word {
    written: String,
    text: String,
    group: String,
}

/// The number in each gap, and the pieces of text around them.
fn gaps(text: &str) -> (Vec<usize>, Vec<&str>) {
    let (mut numbers, mut pieces, mut taken) = (Vec::new(), Vec::new(), 0);
    for (end, closing) in text.match_indices("]]") {
        let before = text[..end].trim_end_matches(|character: char| character.is_ascii_digit());
        if let (Some(before), Ok(number)) = (before.strip_suffix("[["), text[before.len()..end].parse()) {
            numbers.push(number);
            pieces.push(&text[taken..before.len()]);
            taken = end + closing.len();
        }
    }
    pieces.push(&text[taken..]);
    (numbers, pieces)
}

fn blank(number: usize, words: &[Word], texts: &mut Texts) -> Result<Blank, String> {
    let right = number.checked_sub(1).and_then(|position| words.get(position));
    let right = right.ok_or_else(|| t!("Its text has [[{number}]], but there is no such choice.", number))?;
    let choices_of = |group: Option<&String>| {
        let mut seen = HashSet::new();
        let offered = words.iter().filter(|word| group.is_none_or(|group| word.group == *group));
        let offered = offered.filter(|word| !word.text.is_empty() && seen.insert(&word.text)).take(MAX_PARTS + 1);
        offered.map(|word| Choice::new(&word.text, word.text == right.text)).collect::<Vec<_>>()
    };
    let mut choices = choices_of(Some(&right.group));
    // A dropdown with one choice would ask nothing.
    if choices.len() == 1 {
        choices = choices_of(None);
        if choices.len() == 1 {
            texts.warn(t!("It has only one choice, so here the learner types it."));
            return Ok(Blank { answers: vec![Accepted::text(html::to_typed(&right.written))], ..Blank::default() });
        }
        texts.warn(t!("A gap whose group has only one choice now offers the choices of all groups."));
    }
    Ok(Blank { choices, ..Blank::default() })
}

/// `element` is the name that this type gives a choice.
pub fn read(source: &mut Source, element: &str) -> Result<Config, String> {
    let written = source.prompt_as_written();
    let (numbers, pieces) = gaps(&written);
    if !(1..=MAX_PARTS).contains(&numbers.len()) {
        return Err(t!(
            "Its text needs 1 to {max} gaps, such as [[1]], and has {count}.",
            max = MAX_PARTS,
            count = numbers.len()
        ));
    }
    let mut words = Vec::new();
    for choice in source.question.children(element) {
        let written = text_of(choice);
        let text = source.texts.html(&written);
        if text.chars().nth(MAX_CHOICE_CHARS).is_some() {
            return Err(t!(
                "A choice is longer than the limit of {max} characters.",
                max = language::number(MAX_CHOICE_CHARS)
            ));
        }
        words.push(Word { written, text, group: setting(choice, "group").unwrap_or_else(|| "1".to_owned()) });
    }
    let blanks = numbers.into_iter().map(|number| blank(number, &words, source.texts)).collect::<Result<_, _>>()?;
    let prompt = source.prompt_from(&html::with_markers(&pieces));
    Ok(Config::Cloze(Cloze { prompt, blanks, shuffle: shuffle_of(source.question) }))
}
