//! One question's values, sorted by what they hold.

use std::borrow::Cow;
use std::collections::BTreeMap;

use quizhall_core::question::mcq::MAX_CHOICES;
use quizhall_core::t;

use super::key::{Hints, Key, is_pointer};
use super::list::List;
use super::names::{MAX_SLOTS, Role, Type};
use crate::lettered::choices_in;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Markup {
    /// Plain text, in which `<b>` may well be a choice. Only a rich-text editor wraps a whole question in a tag.
    #[default]
    Typed,
    /// From a platform that shows whatever tags a text has.
    Html,
    /// Our own export, whose text is taken to the letter.
    Ours,
}

/// What the names of the values say, beyond each one's role.
#[derive(Clone, Copy, Default)]
pub struct Columns {
    pub hints: Hints,
    pub markup: Markup,
    /// Whether there is a column for keys, filled in or not.
    pub has_key: bool,
    pub has_choices: bool,
    /// Whether `Correct` stands beside `Answer`, as when each row is one choice.
    pub judges_answers: bool,
    /// Whether a lone answer is the back of a card, however short.
    pub makes_cards: bool,
}

#[derive(Default)]
pub struct Entry<'a> {
    /// Its place in the file.
    pub at: String,
    pub columns: Columns,
    /// By role and slot.
    texts: BTreeMap<(Role, usize), Cow<'a, str>>,
    pub named_type: Option<Type>,
    /// What its key could mean, if it has one and there are choices.
    pub key: Option<Key>,
    /// Why its values cannot be trusted.
    pub fault: Option<String>,
    pub warnings: Vec<String>,
    pub may_have_unread_choices: bool,
    pub is_split_at_commas: bool,
}

impl<'a> Entry<'a> {
    pub fn new(at: String, columns: Columns) -> Self {
        Self { at, columns, ..Self::default() }
    }

    /// A blank text is not kept, but its slot counts.
    pub fn put(&mut self, role: Role, slot: usize, text: impl Into<Cow<'a, str>>) {
        let text = text.into();
        if slot >= MAX_SLOTS {
            self.fault = Some(t!("It has more parts than the limit of {max}.", max = MAX_SLOTS));
        } else if !text.trim().is_empty() {
            self.texts.insert((role, slot), text);
        }
    }

    /// Once all its values are in.
    pub fn finished(mut self) -> Self {
        self.spread(Role::Choices, Role::Choice);
        self.spread(Role::Distractors, Role::Distractor);
        self.split_prompt();
        self.named_type = self.named_type.or_else(|| self.text(Role::Type).and_then(Type::named));
        let choices: Vec<(usize, &str)> = self.all(Role::Choice).collect();
        let parts: Vec<&str> = self.all(Role::Key).map(|(_, part)| part.trim()).collect();
        let ids: Vec<(usize, &str)> = self.all(Role::ChoiceId).collect();
        let has_key = !parts.is_empty() && (1..=MAX_CHOICES).contains(&choices.len());
        self.key = has_key.then(|| Key::of(&parts, &choices, &ids, self.columns.hints));
        self
    }

    /// Beside a key that is a letter, choices that have no column are in the question's own cell.
    fn split_prompt(&mut self) {
        let is_lettered = !self.has(Role::Choice)
            && self.text(Role::Key).is_some_and(is_pointer)
            && self.columns.markup != Markup::Ours;
        let Some(whole) = self.text(Role::Prompt).filter(|_| is_lettered).map(str::to_owned) else { return };
        let Some((prompt, choices)) = choices_in(&whole) else { return };
        self.put(Role::Prompt, 0, prompt.to_owned());
        choices.into_iter().enumerate().for_each(|(slot, choice)| self.put(Role::Choice, slot, choice.to_owned()));
    }

    /// Gives a slot to each of the choices that share one cell.
    fn spread(&mut self, together: Role, each: Role) {
        let Some(list) = self.text(together).filter(|_| !self.has(each)).map(List::of) else { return };
        list.choices.into_iter().enumerate().for_each(|(slot, choice)| self.put(each, slot, choice));
        self.texts.remove(&(together, 0));
        self.is_split_at_commas |= list.is_split_at_commas;
    }

    pub fn has(&self, role: Role) -> bool {
        self.all(role).next().is_some()
    }

    pub fn text(&self, role: Role) -> Option<&str> {
        self.at(role, 0)
    }

    pub fn at(&self, role: Role, slot: usize) -> Option<&str> {
        self.texts.get(&(role, slot)).map(AsRef::as_ref)
    }

    /// The values of a role that are not blank, each with its slot.
    pub fn all(&self, role: Role) -> impl Iterator<Item = (usize, &str)> {
        self.texts.range((role, 0)..=(role, MAX_SLOTS)).map(|(&(_, slot), text)| (slot, text.as_ref()))
    }
}
