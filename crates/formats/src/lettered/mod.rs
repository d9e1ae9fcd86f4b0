//! The one reader of questions that are typed out, each above its choices: Aiken and other plain text, Markdown, and Word.
//!
//! It goes in steps. [`lines`] gives each line its sign, [`key_list`] takes out the keys that stand apart, [`runs`] finds
//! the choices, [`drafts`] shares out what lies between them, and [`key`] decides which choices are right. A sign alone
//! proves little, so each step goes by what most of the file's questions do.

mod answers;
mod choice;
mod cuts;
mod drafts;
mod faults;
mod item;
mod key;
mod key_list;
mod label;
mod line;
mod lines;
mod numbering;
mod outline;
mod question;
pub mod recognise;
mod runs;
mod sign;
mod starts;
mod styled;
mod text;
mod words;

use std::collections::BTreeSet;

use drafts::Paper;
use key::Telling;
pub use label::choices_in;
use line::Line;
use question::Question;
use quizhall_core::t;
use sign::{Numbering, Sign};

use crate::bank::about;
use crate::html::{self, Texts};
use crate::lines::{at, with_lf};
use crate::markup::with_formulas;
use crate::rows::Convention;
use crate::{Bank, Format, Keys, Refusal, Unreadable, word};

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
        if self == Self::Word { t!("paragraph {number}", number = line) } else { at(line) }
    }
}

/// Turns a text of a dialect into one of a question.
type Show<'s> = &'s mut dyn FnMut(&mut Texts, &str) -> String;

pub fn read_plain(text: &str, keys: Option<Keys>) -> Result<Bank, Refusal> {
    read(&with_lf(text), Dialect::Plain, keys, Bank::new(Format::Aiken), &mut with_formulas)
}

pub fn read_markdown(text: &str, keys: Option<Keys>) -> Result<Bank, Refusal> {
    read(&with_lf(text), Dialect::Markdown, keys, Bank::new(Format::Markdown), &mut text::shown)
}

pub fn read_word(bytes: &[u8], keys: Option<Keys>) -> Result<Bank, Refusal> {
    let is_label = |text: &str| {
        let line = Line::new(0, text.into(), Dialect::Plain, None);
        let is_named = matches!(line.sign, Sign::Number { numbering: Numbering::Named, .. });
        (is_named || line.sure_label().is_some()) && line.value().chars().nth(1).is_some()
    };
    let word::Document { text, warnings, mut pictures } = word::read(bytes, is_label)?;
    let mut show = |texts: &mut Texts, text: &str| {
        let html = format!("<p>{}</p>", text.replace("\n\n", "</p><p>").replace('\n', "<br>"));
        texts.html_with(&html, &mut |source| pictures.read(source))
    };
    let (mut bank, mut told) = (read(&text, Dialect::Word, keys, Bank::new(Format::Docx), &mut show)?, BTreeSet::new());
    for (line, loss) in warnings.into_iter().filter(|(_, loss)| told.insert(loss.clone())) {
        bank.warn(Dialect::Word.place(line), loss);
    }
    Ok(bank)
}

/// Where many questions have no other key, it may be in their text or in how a choice looks.
fn find_unwritten_keys(questions: &mut [Question]) -> Telling {
    let keyless = questions.iter().filter_map(Question::doubtful_marks).count();
    let are_usual =
        questions.iter().filter_map(Question::key_in_stem).count() * 2 > keyless.max(3).min(questions.len());
    questions
        .iter_mut()
        .filter(|question| are_usual || question.choices.is_empty())
        .for_each(Question::take_key_from_stem);
    let doubtful: Vec<_> = questions.iter().filter_map(Question::doubtful_marks).collect();
    let telling = if doubtful.len() * 5 >= questions.len() { Telling::of(&doubtful) } else { Telling::default() };
    let all: Vec<_> = questions.iter().map(|question| &question.marks[..]).filter(|marks| !marks.is_empty()).collect();
    if all.len() > 1 { telling.beside_keys(Telling::of(&all)) } else { telling }
}

fn read(text: &str, dialect: Dialect, keys: Option<Keys>, mut bank: Bank, show: Show) -> Result<Bank, Refusal> {
    let (mut lines, lists) = key_list::apart(text, dialect)?;
    let Paper { drafts, outline, .. } = Paper::of(&mut lines)?;
    if drafts.is_empty() {
        return Err(Unreadable::unrecognised().into());
    }
    let listed = key_list::matched(&lists, &drafts);
    for key in key_list::unmatched(&lists, &listed) {
        let reason = t!(
            "The key that is listed for question {number} fits no one question, and was left out.",
            number = key.number
        );
        bank.warn(dialect.place(key.line), reason);
    }
    let mut questions: Vec<Question> = drafts.iter().zip(listed).map(|(draft, key)| Question::of(draft, key)).collect();
    let telling = find_unwritten_keys(&mut questions);
    let convention = Convention::of(questions.iter().filter_map(Question::written_key), keys)?;
    (bank.keys, bank.title) = (convention.counted(), outline.title);
    let mut reader = item::Reader { telling, convention, dialect, show };
    for question in &questions {
        if let Some(stray) = question.draft.stray.first() {
            let reason =
                t!("This text was left out. If it belongs to the next question, remove the blank line after it.");
            bank.warn(dialect.place(stray.number), about(&stray.source, reason));
        }
        if let Some(stray) = question.answers.stray {
            bank.warn(
                dialect.place(stray.number),
                about(&stray.text(), t!("This text stands between questions, and was left out.")),
            );
        }
        let at = dialect.place(question.draft.line());
        if let Some(first) = question.stem.first().filter(|_| question.is_prose()) {
            bank.warn(at, about(&first.value(), t!("This text has neither choices nor an answer, and was left out.")));
            continue;
        }
        let read = html::question(&mut bank, &at, |texts| reader.item(question, texts));
        bank.add(at, read)?;
    }
    Ok(bank)
}
