//! Cards as Quizlet exports them: a term, a separator that the person chose, and a definition.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use quizhall_core::t;

use crate::lines::{at, lines, with_lf};
use crate::rows::names::Role;
use crate::rows::{self, Columns, Entry};
use crate::{Bank, Format, Refusal, Unreadable};

/// Enough cards to see a file's shape by.
const SAMPLE_CARDS: usize = 200;
const MAX_SEPARATOR_BYTES: usize = 12;
/// Prose has commas and colons too, but further into its lines.
const MAX_TERM_WORDS: usize = 8;

#[derive(Clone, Copy)]
struct Separators<'a> {
    cards: &'static str,
    sides: &'a str,
}

/// Each card with its line.
fn cards<'a>(text: &'a str, between: &'static str) -> impl Iterator<Item = (usize, &'a str)> + Clone {
    let numbered = text.split(between).scan(1, move |line, card| {
        let breaks = |text: &str| text.matches('\n').count();
        let start = *line + breaks(&card[..card.len() - card.trim_start().len()]);
        *line += breaks(card) + breaks(between);
        Some((start, card.trim()))
    });
    numbered.filter(|(_, card)| !card.is_empty())
}

fn sides<'a>(card: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let (term, definition) = card.split_once(separator)?;
    Some((term.trim(), definition.trim())).filter(|(term, definition)| !term.is_empty() && !definition.is_empty())
}

/// The runs of symbols in a card, with and without the spaces around them.
fn candidates(card: &str) -> impl Iterator<Item = &str> {
    let is_of_a_word = |character: char| character.is_alphanumeric() || "\n.?!'’\"()".contains(character);
    let runs = card.split(is_of_a_word).filter(|run| run.len() <= MAX_SEPARATOR_BYTES).take(MAX_TERM_WORDS * 4);
    runs.flat_map(|run| [run, run.trim_matches(' ')]).filter(|run| !run.trim_matches(' ').is_empty())
}

/// Of how many cards this is the separator, if it is of nearly all.
fn fit(sample: &[&str], separator: &str) -> Option<usize> {
    let terms: Vec<&str> = sample.iter().filter_map(|card| Some(sides(card, separator)?.0)).collect();
    let is_usual = |count: usize| count * 5 >= sample.len() * 4 || count > 1 && count + 1 >= sample.len();
    let counts: Vec<usize> = sample.iter().map(|card| card.matches(separator).count()).collect();
    let once = counts.iter().filter(|&&count| count == 1).count();
    // The same number of separators on each line makes a table, whose second column need not be the answer.
    let widest = counts.last().filter(|&&last| last > 1);
    let is_table = widest.is_some_and(|last| is_usual(counts.iter().filter(|&count| count == last).count()));
    let are_short = is_usual(terms.iter().filter(|term| term.split_whitespace().count() <= MAX_TERM_WORDS).count());
    let fits = match separator.trim_matches(' ') {
        "," | ":" | "，" | "：" => are_short && terms.len() > 2 && once * 2 > terms.len(),
        "-" | "/" | "_" | "<" | ">" | "</" if !separator.ends_with(' ') => false,
        _ => is_usual(terms.len()),
    };
    (fits && !is_table && terms.len() > 1).then_some(terms.len())
}

fn separators(text: &str) -> Option<Separators<'_>> {
    let is_one_line = lines(text.trim()).nth(1).is_none();
    let between: &[&str] = if is_one_line { &[";"] } else { &["\n", "\n\n"] };
    between.iter().find_map(|&between| {
        let sample: Vec<&str> = cards(text, between).map(|(_, card)| card).take(SAMPLE_CARDS).collect();
        let tried: BTreeSet<&str> = sample.iter().take(5).flat_map(|card| candidates(card)).collect();
        // Of two that fit as well, the one that comes first in a card, and then the longer.
        let place = |sides: &str| sample.iter().map(|card| card.find(sides).unwrap_or(0)).sum::<usize>();
        let rank = |sides: &str| Some((fit(&sample, sides)?, sides.contains('\t'), Reverse(place(sides)), sides.len()));
        let (_, sides) = tried.into_iter().filter_map(|sides| Some((rank(sides)?, sides))).max()?;
        Some(Separators { cards: between, sides })
    })
}

pub fn recognises(sample: &str) -> bool {
    !sample.trim_start().starts_with(['{', '[', '<']) && separators(&with_lf(sample)).is_some()
}

pub fn read(text: &str) -> Result<Bank, Refusal> {
    let (text, mut bank) = (with_lf(text), Bank::new(Format::Quizlet));
    let unknown =
        t!("No separator was found. Each card needs a term, the same separator, such as a tab, and a definition.");
    let separators = separators(&text).ok_or_else(|| Unreadable(unknown.to_owned()))?;
    let mut cards = cards(&text, separators.cards).peekable();
    bank.title = cards.next_if(|(_, card)| !card.contains(separators.sides)).map(|(_, title)| title.to_owned());
    let is_header = |(term, definition): (&str, &str)| {
        term.eq_ignore_ascii_case("term") && definition.eq_ignore_ascii_case("definition")
    };
    cards.next_if(|(_, card)| sides(card, separators.sides).is_some_and(is_header));
    let entries = cards.map(|(line, card)| {
        let mut entry = Entry::new(at(line), Columns::default());
        let (term, definition) = sides(card, separators.sides).unwrap_or((card, ""));
        entry.put(Role::Prompt, 0, term);
        entry.put(Role::Reference, 0, definition);
        entry.fault = definition.is_empty().then(|| t!("It has no definition after its term.").to_owned());
        entry
    });
    rows::read(entries, None, &mut bank)?;
    Ok(bank)
}
