//! A draft's lines, sorted into its text, its choices, its keys and its explanation.

use quizhall_core::question::mcq::MAX_CHOICES;

use super::answers::Answers;
use super::choice::{Marked, Marks, SURE, own_lines};
use super::drafts::Draft;
use super::key::Written;
use super::key_list::Listed;
use super::line::Line;
use super::words::pattern;
use crate::rows::Key;
use crate::rows::names::judgement;

pattern!(KEY_IN_BRACKETS, r"[(（]\s*((?-i:[A-H](?:[,、， ]?[A-H])*)|true|false|正确|错误|[对错√×])\s*[)）]");

pub struct Question<'l, 'a> {
    pub draft: &'l Draft<'l, 'a>,
    pub stem: Vec<&'l Line<'a>>,
    /// Each with its own lines.
    pub choices: Vec<&'l [Line<'a>]>,
    pub marks: Vec<Marks>,
    pub answers: Answers<'l, 'a>,
    /// What each of its keys could mean, if it has choices.
    pub written: Vec<Written>,
    has_key_in_stem: bool,
}

fn marked<'l>(choices: &[&'l [Line<'l>]]) -> Vec<Marked<'l>> {
    choices.iter().take(MAX_CHOICES + 1).map(|lines| Marked::of(&lines[0])).collect()
}

impl<'l, 'a> Question<'l, 'a> {
    pub fn of(draft: &'l Draft<'l, 'a>, listed: Option<&'l Listed<'a>>) -> Self {
        let mut choices = draft.choices.clone();
        let (stem, answers) = match choices.pop() {
            Some(last) => {
                let (own, after) = last.split_at(own_lines(last, &choices).min(last.len()));
                choices.push(own);
                (draft.stem, Answers::of(after, &marked(&choices)))
            }
            None => Answers::of_card(draft.stem),
        };
        let marks = marked(&choices).iter().map(|choice| choice.marks).collect();
        let stem = stem.iter().collect();
        let mut question = Self { draft, stem, choices, marks, answers, written: Vec::new(), has_key_in_stem: false };
        question.take_leading_key();
        if question.lacks_key() {
            question.answers.keys.extend(question.answers.key_in_notes());
        }
        if let Some(listed) = listed {
            question.answers.keys.push(listed.key.clone());
            question.answers.notes.extend(&listed.notes);
        }
        question.read_keys();
        question
    }

    pub fn is_prose(&self) -> bool {
        self.draft.may_be_prose && self.choices.is_empty() && self.answers.keys.is_empty()
    }

    fn lacks_key(&self) -> bool {
        self.answers.keys.is_empty() && self.marks.iter().all(|marks| marks & SURE == 0)
    }

    /// A key that stands before the choices, and the bare "Answers:" that may head them, are no part of the text.
    fn take_leading_key(&mut self) {
        let is_leading = |line: &&Line| line.is_key() && (self.lacks_key() || line.value().is_empty());
        if let Some(place) = self.stem.iter().rposition(is_leading).filter(|&place| place > 0) {
            self.answers.keys.extend(Some(self.stem.remove(place).value()).filter(|key| !key.is_empty()));
        }
    }

    fn read_keys(&mut self) {
        let choices = marked(&self.choices);
        let keys = self.answers.keys.iter().take(MAX_CHOICES).filter(|_| !choices.is_empty());
        self.written = keys.map(|key| Written::of(key, &choices)).collect();
    }

    pub fn written_key(&self) -> Option<&Key> {
        self.written.iter().find_map(|written| written.key.as_ref().ok())
    }

    /// The marks on its choices, if nothing else gives its key.
    pub fn doubtful_marks(&self) -> Option<&[Marks]> {
        (!self.choices.is_empty() && self.lacks_key()).then_some(&self.marks)
    }

    /// Chinese papers fill the key into the brackets that stand for the blank.
    pub fn key_in_stem(&self) -> Option<String> {
        let texts: Vec<_> = self.stem.iter().filter(|_| self.lacks_key()).map(|line| line.styled().bare).collect();
        let mut found = texts.iter().flat_map(|text| KEY_IN_BRACKETS.all(text)).map(|found| found[1].to_owned());
        found.next().filter(|key| found.next().is_none() && (!self.choices.is_empty() || judgement(key).is_some()))
    }

    pub fn take_key_from_stem(&mut self) {
        let Some(key) = self.key_in_stem() else { return };
        self.answers.keys.push(key);
        self.has_key_in_stem = true;
        self.read_keys();
    }

    /// Its text with the brackets emptied again, if they held its key.
    pub fn without_key(&self, mut text: String) -> String {
        let Some(found) = KEY_IN_BRACKETS.captures(&text).filter(|_| self.has_key_in_stem) else { return text };
        // A statement to judge needs no blank.
        let (part, blank) = if self.choices.is_empty() { (0, "") } else { (1, " ") };
        if let Some(range) = found.get(part).map(|key| key.range()) {
            text.replace_range(range, blank);
        }
        text.trim().to_owned()
    }
}
