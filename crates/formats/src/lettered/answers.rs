//! What stands below a question's choices: its keys, and the notes that explain them.

use std::iter::Peekable;

use super::choice::Marked;
use super::key::starts_with_letters;
use super::label::Label;
use super::line::{Line, fence, paragraphs};
use super::sign::{Sign, is_letters};
use super::words::{RIGHT, pattern};
use crate::rows::names::judgement;

pattern!(SAID_RIGHT, r"^\W*(?:option )?((?-i:[A-H]))[.)]? (?:\((?:{RIGHT})\)|is (?:the )?correct\b)");

#[derive(Default)]
pub struct Answers<'l, 'a> {
    /// As they are written.
    pub keys: Vec<String>,
    pub notes: Vec<&'l Line<'a>>,
    /// Whether its key is the back of a card, with no word such as "Answer" before it.
    pub is_unnamed: bool,
    pub stray: Option<&'l Line<'a>>,
}

fn content(line: &Line) -> String {
    let code = || line.source.lines().skip(1).take_while(|code| fence(code).is_none()).collect::<Vec<_>>().join("\n");
    if line.is_code() { code() } else { line.text() }
}

fn repeats_choice(line: &Line, choices: &[Marked]) -> bool {
    let is_listed = line.sign == Sign::Bullet || line.label().is_some();
    is_listed && choices.iter().any(|choice| choice.bare() == Marked::of(line).bare())
}

/// Whether a line is the key that a bare "Answer", or a fold, `above` it announces.
fn is_value(above: &Line, line: &Line, choices: &[Marked]) -> bool {
    let text = content(line);
    let is_lettered = if line.is_code() { is_letters(&text) } else { starts_with_letters(&text) };
    let names_choice =
        is_lettered || repeats_choice(line, choices) || choices.iter().any(|choice| choice.bare() == text);
    let is_answer = above.is_key() && (line.is_bullet() || judgement(&text).is_some());
    !matches!(line.sign, Sign::Key | Sign::Note | Sign::Unfold) && (names_choice || is_answer)
}

/// Several right choices may be given in full, each on its line.
fn with_further_lines<'l, 'a: 'l>(
    mut key: String,
    is_bullet: bool,
    rest: &mut Peekable<impl Iterator<Item = &'l Line<'a>>>,
    choices: &[Marked],
) -> String {
    let is_bare = is_letters(&key);
    let mut last =
        Label::starting(&key).filter(|(label, length)| label.is_sure && *length < key.len()).map(|(label, _)| label);
    while let Some(more) = rest.next_if(|next| {
        let has_later_label =
            next.label().zip(last).is_some_and(|(own, last)| own.is_like(last) && own.letter > last.letter);
        !is_bare && repeats_choice(next, choices) || next.adjoins && (has_later_label || is_bullet && next.is_bullet())
    }) {
        last = more.label();
        key.extend(["\n", &more.text()]);
    }
    key
}

impl<'l, 'a> Answers<'l, 'a> {
    pub fn of(lines: &'l [Line<'a>], choices: &[Marked]) -> Self {
        let mut answers = Self::default();
        // What follows a last rule, such as a chat's closing words, is about no question.
        let is_own = |line: &Line| matches!(line.sign, Sign::Key | Sign::Note | Sign::Fold | Sign::Unfold);
        let rule =
            lines.iter().rposition(|line| line.sign == Sign::Rule).filter(|&rule| !lines[rule..].iter().any(is_own));
        let (lines, after) = lines.split_at(rule.unwrap_or(lines.len()));
        answers.stray = after.iter().find(|line| line.is_sentence());
        let mut rest = lines.iter().filter(|line| line.sign != Sign::Furniture).peekable();
        while let Some(line) = rest.next() {
            let key = match line.sign {
                Sign::Key if !line.value().is_empty() => Some((line.value(), false)),
                Sign::Key | Sign::Fold => {
                    rest.next_if(|next| is_value(line, next, choices)).map(|value| (content(value), value.is_bullet()))
                }
                _ => {
                    answers.notes.push(line);
                    None
                }
            };
            let key = key.filter(|(key, _)| !key.is_empty());
            answers.keys.extend(key.map(|(key, is_bullet)| with_further_lines(key, is_bullet, &mut rest, choices)));
        }
        answers
    }

    /// The lines of a question without choices, as its text and its answers.
    pub fn of_card(lines: &'l [Line<'a>]) -> (&'l [Line<'a>], Self) {
        let key = lines.iter().skip(1).position(|line| matches!(line.sign, Sign::Key | Sign::Fold)).map(|key| key + 1);
        let (front, back) = lines.split_at(key.or_else(|| unnamed_back(lines)).unwrap_or(lines.len()));
        match back {
            [first, rest @ ..] if key.is_none() && !first.is_code() => {
                let start = if first.label().is_some_and(|label| label.mark == ':') {
                    first.sign_end()
                } else {
                    first.sign_start()
                };
                let mut answers = Self { is_unnamed: true, ..Self::of(rest, &[]) };
                answers.keys.insert(0, first.styled().part(start..usize::MAX, 0));
                (front, answers)
            }
            _ => (front, Self::of(back, &[])),
        }
    }

    /// The key that the notes give in passing, as in "B is correct because…".
    pub fn key_in_notes(&self) -> Option<String> {
        let said = self.notes.iter().filter_map(|line| Some(SAID_RIGHT.captures(&line.styled().bare)?[1].to_owned()));
        Some(said.collect::<Vec<_>>().join(", ")).filter(|letters| !letters.is_empty())
    }
}

/// Where the answer starts below a question that has neither choices nor a word before its answer. It is one point,
/// one piece of code, or what follows `A:`. Several points may well be choices.
fn unnamed_back(lines: &[Line]) -> Option<usize> {
    let mut parts = paragraphs(lines);
    let (front, back) = (parts.next()?, parts.next()?.first()?);
    let is_alone = parts.next().is_none() && (back.is_bullet() || back.is_code() && front.iter().any(Line::asks));
    let is_named = back.label().is_some_and(|label| label.is_at(0) && label.mark == ':');
    (is_alone || is_named).then_some(front.len())
}
