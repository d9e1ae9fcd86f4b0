//! The one reader of questions that are typed out, each above its choices: Aiken and other plain text, Markdown, and Word.
//!
//! It goes in steps. [`lines`] gives each line its sign, [`key_list`] takes out the keys that stand apart, [`runs`] finds
//! the choices, [`drafts`] shares out what lies between them, and [`key`] decides which choices are right.

mod choice;
mod drafts;
mod key;
mod key_list;
mod label;
mod lines;
mod numbering;
mod outline;
mod question;
pub mod recognise;
mod runs;
mod sign;
mod styled;
mod text;
mod words;

pub use label::choices_in;
use std::collections::BTreeSet;

use key::Telling;
use key_list::KeyList;
use lines::Line;
use outline::Outline;
use question::Question;
use sign::Sign;

use crate::bank::about;
use crate::html::{self, Texts};
use crate::lines::{at, with_lf};
use crate::markup::with_formulas;
use crate::rows::Convention;
use crate::rows::names::judgement;
use crate::{Bank, Format, Keys, MAX_QUESTIONS, Refusal, Unreadable, word};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// All its text shows as typed.
    Plain,
    Markdown,
    /// A line of HTML for each paragraph.
    Word,
}

impl Dialect {
    fn place(self, line: usize) -> String {
        if self == Self::Word { format!("paragraph {line}") } else { at(line) }
    }
}

pub fn read_plain(text: &str, keys: Option<Keys>) -> Result<Bank, Refusal> {
    read(&with_lf(text), Dialect::Plain, keys, Bank::new(Format::Aiken), &mut with_formulas)
}

pub fn read_markdown(text: &str, keys: Option<Keys>) -> Result<Bank, Refusal> {
    read(&with_lf(text), Dialect::Markdown, keys, Bank::new(Format::Markdown), &mut text::shown)
}

pub fn read_word(bytes: &[u8], keys: Option<Keys>) -> Result<Bank, Refusal> {
    let is_label = |text: &str| {
        let line = Line::new(0, text.into(), Dialect::Plain, None);
        let is_named = matches!(line.sign, Sign::Number { numbering: sign::Numbering::Named, .. });
        (is_named || line.label().is_some_and(|label| label.is_sure)) && line.value().chars().nth(1).is_some()
    };
    let word::Document { text, warnings, mut pictures } = word::read(bytes, is_label)?;
    let mut show = |texts: &mut Texts, text: &str| {
        let html = format!("<p>{}</p>", text.replace("\n\n", "</p><p>").replace('\n', "<br>"));
        texts.html_with(&html, &mut |source| pictures.read(source))
    };
    let mut bank = read(&text, Dialect::Word, keys, Bank::new(Format::Docx), &mut show)?;
    let mut told = BTreeSet::new();
    for (line, loss) in warnings.into_iter().filter(|(_, loss)| told.insert(loss.clone())) {
        bank.warn(Dialect::Word.place(line), loss);
    }
    Ok(bank)
}

/// What only looked like a list of keys, since few of them fit a question, stays among the lines.
fn take_lists(text: &str, dialect: Dialect) -> Result<(Vec<Line<'_>>, Vec<KeyList<'_>>), Unreadable> {
    let (mut lines, lists) = key_list::take(lines::of(text, dialect)?, |_| false);
    if lists.is_empty() {
        return Ok((lines, lists));
    }
    let (runs, mut outline) = (runs::of(&mut lines), Outline::of(&lines));
    let listed = key_list::matched(&lists, &drafts::of(&lines, runs, &mut outline));
    let fitting: BTreeSet<usize> = listed
        .iter()
        .flatten()
        .filter(|it| key::starts_with_letters(&it.key) || judgement(&it.key).is_some())
        .map(|it| it.line)
        .collect();
    let is_true =
        |list: &&KeyList| list.keys.iter().filter(|key| fitting.contains(&key.line)).count() * 5 > list.keys.len();
    let starts: BTreeSet<usize> = lists.iter().filter(is_true).map(|list| list.line).collect();
    Ok(key_list::take(lines::of(text, dialect)?, |line| !starts.contains(&line)))
}

/// `show` turns a text of the dialect into one of a question.
fn read(
    text: &str,
    dialect: Dialect,
    keys: Option<Keys>,
    mut bank: Bank,
    show: &mut dyn FnMut(&mut Texts, &str) -> String,
) -> Result<Bank, Refusal> {
    let (mut lines, lists) = take_lists(text, dialect)?;
    let runs = runs::of(&mut lines);

    let mut outline = Outline::of(&lines);
    let drafts = drafts::of(&lines, runs, &mut outline);
    if drafts.is_empty() {
        return Err(Unreadable::unrecognised().into());
    }
    if drafts.len() > MAX_QUESTIONS {
        return Err(Unreadable::too_many().into());
    }
    let listed = key_list::matched(&lists, &drafts);
    for listed in key_list::unmatched(&lists, &listed) {
        let reason =
            format!("The key that is listed for question {} fits no one question, and was left out.", listed.number);
        bank.warn(dialect.place(listed.line), reason);
    }
    let mut questions: Vec<Question> =
        drafts.iter().zip(listed).map(|(draft, listed)| Question::of(draft, listed)).collect();
    let keyless = questions.iter().filter_map(Question::doubtful_marks).count();
    if questions.iter().filter_map(Question::key_in_stem).count() * 2 > keyless.max(3).min(questions.len()) {
        questions.iter_mut().for_each(Question::take_key_from_stem);
    }
    let doubtful: Vec<_> = questions.iter().filter_map(Question::doubtful_marks).collect();
    let telling = if doubtful.len() * 5 >= questions.len() { Telling::of(&doubtful) } else { Telling::default() };
    let convention = Convention::of(questions.iter().flat_map(Question::written_keys), keys)?;
    let place = |line| dialect.place(line);
    bank.keys = convention.counted();
    for question in &questions {
        if let Some(stray) = question.draft.stray.first() {
            let reason = "This text was left out. If it belongs to the next question, remove the blank line after it.";
            bank.warn(place(stray.number), about(&stray.source, reason));
        }
        let at = place(question.draft.line());
        let read = html::question(&mut bank, &at, |texts| question.read(telling, &convention, texts, show));
        bank.add(at, read)?;
    }
    Ok(Bank { title: outline.title, ..bank })
}
