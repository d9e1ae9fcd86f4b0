//! A question's parts as an item of a bank: multiple choice, or without choices a statement to judge or a card.

use quizhall_core::question::Config;
use quizhall_core::question::mcq::{Choice, Mcq};
use quizhall_core::question::open::Open;
use quizhall_core::t;

use super::choice::Marked;
use super::key::{Telling, decide, starts_with_letters};
use super::line::Line;
use super::question::Question;
use super::text::{joined, prompt};
use super::words::pattern;
use super::{Dialect, Show, faults};
use crate::bank::about;
use crate::html::Texts;
use crate::rows::Convention;
use crate::rows::names::judgement;
use crate::{Item, name};

pattern!(TRUTH_LINE, r"^\W*(?:[ab][.)]\s*)?(?:true|false|正确|错误)(?:\W+(?:true|false|正确|错误))?\W*$");

/// Holds what the whole file has shown about its keys.
pub struct Reader<'r> {
    pub telling: Telling,
    pub convention: Convention,
    pub dialect: Dialect,
    pub show: Show<'r>,
}

fn explanation(question: &Question, start: String) -> String {
    joined(start, question.answers.notes.iter().copied(), usize::MAX)
}

impl Reader<'_> {
    pub fn item(&mut self, question: &Question, texts: &mut Texts) -> Result<Item, String> {
        let is_truth_line = |line: &&Line| question.choices.is_empty() && TRUTH_LINE.fits(&line.styled().bare);
        let stem: Vec<&Line> = question.stem.iter().copied().filter(|line| !is_truth_line(line)).collect();
        let (text, name) = prompt(&stem, question.draft.is_numbered);
        let prompt = (self.show)(texts, &question.without_key(text));
        let read = match faults::of(question) {
            Some(fault) => Err(fault),
            None if question.choices.is_empty() => self.without_choices(question, prompt.clone(), stem.len(), texts),
            None => self.multiple_choice(question, prompt.clone(), texts),
        };
        let (config, explanation) = read.map_err(|reason| about(&prompt, reason))?;
        faults::doubts(question).for_each(|doubt| texts.warn(doubt));
        let mut item = Item { category: question.draft.category.clone(), ..Item::new(config, texts.format()) };
        item.content.explanation = Some((self.show)(texts, &explanation)).filter(|text| !text.trim().is_empty());
        item.name = name.and_then(|name| name::telling(&name, &item.content));
        Ok(item)
    }

    fn multiple_choice(
        &mut self,
        question: &Question,
        prompt: String,
        texts: &mut Texts,
    ) -> Result<(Config, String), String> {
        let right = decide(&question.written, &question.marks, self.telling, &self.convention)?;
        let hidden = self.telling.to_hide(&question.marks, &right);
        let choice = |(place, lines): (usize, &&[Line])| {
            let (text, feedback) = Marked::of(&lines[0]).texts(&lines[1..], hidden);
            let feedback = feedback.map(|feedback| (self.show)(texts, &feedback));
            Choice { feedback, ..Choice::new((self.show)(texts, &text), right.contains(&place)) }
        };
        let mut choices: Vec<Choice> = question.choices.iter().enumerate().map(choice).collect();
        // A form may have more labels than this question needs.
        while choices.pop_if(|last| last.text.is_empty() && !last.correct).is_some() {}
        let besides = question.written.iter().map(|written| written.besides.clone()).find(|text| !text.is_empty());
        Ok((Config::Mcq(Mcq { prompt, choices, ..Mcq::default() }), explanation(question, besides.unwrap_or_default())))
    }

    fn without_choices(
        &mut self,
        question: &Question,
        prompt: String,
        lines: usize,
        texts: &mut Texts,
    ) -> Result<(Config, String), String> {
        let key = question.answers.keys.first().cloned().unwrap_or_default();
        if let Some(is_true) = judgement(&key) {
            let choices = vec![Choice::new("True", is_true), Choice::new("False", !is_true)];
            return Ok((Config::Mcq(Mcq { prompt, choices, ..Mcq::default() }), explanation(question, String::new())));
        }
        // Below several lines, a small number is likelier the key to choices that were not recognised.
        let has_lone_choice = question.stem.iter().any(|line| line.sure_label().is_some_and(|label| label.is_at(0)));
        let points_at_choice = has_lone_choice
            || starts_with_letters(&key) && !(question.answers.is_unnamed && lines == 1)
            || lines > 2 && key.parse::<u8>().is_ok();
        let back = Some(explanation(question, key)).filter(|back| !back.is_empty() && !points_at_choice);
        let back = back.ok_or(match self.dialect {
            Dialect::Markdown => {
                t!("It has no choices. It needs two or more, each on a line that starts with '- [ ]', '- \
                 [x]' or a letter such as 'A.'.")
            }
            _ => t!("It has no choices. It needs two or more, each on a line that starts with a letter such \
                 as 'A.' or 'A)'."),
        })?;
        Ok((Config::Open(Open::card(prompt, Some((self.show)(texts, &back)))), String::new()))
    }
}
