//! The question that a row holds.

use quizhall_core::category::CategoryPath;
use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::criteria::Criterion;
use quizhall_core::question::matching::{Match, Pair};
use quizhall_core::question::mcq::{Choice, MAX_CHOICES, Mcq};
use quizhall_core::question::open::Open;
use quizhall_core::question::order::Order;
use quizhall_core::question::short::Short;
use quizhall_core::tags::Tags;
use quizhall_core::text::{excerpt, optional_name};
use quizhall_core::{language, number, t};

use super::convention::Convention;
use super::entry::{Entry, Markup};
use super::key::{Slots, is_pointer};
use super::names::{Role, Type, is_right, judgement, truth};
use super::quantity::{self, decimal};
use super::{criteria, in_neutral_order, losses, settings};
use crate::bank::about;
use crate::html::{self, Texts};
use crate::lettered::choices_in;
use crate::markup::{has_html, shows_something, with_formulas};
use crate::table::column_name;
use crate::{Bank, Item, Unreadable, name};
use quizhall_core::question::cloze::{Blank, Cloze};

/// Nobody types a longer answer to the letter, so it makes a flashcard.
const MAX_TYPED_CHARS: usize = 40;

struct Reader<'a, 't> {
    entry: &'a Entry<'a>,

    convention: &'a Convention,
    texts: &'a mut Texts<'t>,
    is_markdown: bool,
    is_html: bool,
}

pub fn add(entry: &Entry, convention: &Convention, bank: &mut Bank) -> Result<(), Unreadable> {
    let prompt = entry.text(Role::Prompt).unwrap_or_default();
    let is_markdown = settings::words(entry.text(Role::Settings)).any(|word| word == settings::MARKDOWN);
    let is_html = entry.columns.markup == Markup::Typed && is_from_editor(prompt);
    let read =
        html::question(bank, &entry.at, |texts| Reader { entry, convention, texts, is_markdown, is_html }.item());
    bank.add(entry.at.clone(), read.map_err(|reason| about(prompt, reason)))
}

fn is_from_editor(text: &str) -> bool {
    ["<p>", "<p ", "<div"].iter().any(|tag| text.starts_with(tag))
        && ["</p>", "</div>"].iter().any(|tag| text.ends_with(tag))
}

impl Reader<'_, '_> {
    fn item(&mut self) -> Result<Item, String> {
        let entry = self.entry;
        if let Some(fault) = &entry.fault {
            return Err(fault.clone());
        }
        let mut item = Item::new(self.config()?, self.texts.format());
        item.content.explanation = self.shown_at(Role::Explanation, 0);
        item.name = match entry.text(Role::Name) {
            Some(name) if entry.columns.markup != Markup::Ours => name::telling(name, &item.content),
            name => optional_name(name).map_err(|invalid| invalid.message)?,
        };
        item.category =
            CategoryPath::parse(entry.text(Role::Category).unwrap_or_default()).map_err(|invalid| invalid.message)?;
        let separators: &[char] = if entry.columns.markup == Markup::Ours { &[','] } else { &[',', ';'] };
        item.tags = Tags::parse(entry.all(Role::Tags).flat_map(|(_, tags)| tags.split(separators)))
            .map_err(|invalid| invalid.message)?;
        for word in settings::words(entry.text(Role::Settings)) {
            if !settings::apply(&word, &mut item) {
                self.texts.warn(t!("The setting '{word}' does not apply, and was left out.", word = excerpt(&word)));
            }
        }
        for loss in losses::of(entry, &item.content.config) {
            self.texts.warn(loss);
        }
        Ok(item)
    }

    fn shown(&mut self, text: &str) -> String {
        match text {
            _ if self.is_markdown => self.texts.markdown(text),
            _ if self.is_html && is_from_editor(text) => self.texts.html(text),
            _ if self.entry.columns.markup != Markup::Html => self.texts.plain(text),
            _ if has_html(text) && shows_something(text) => self.texts.html(text),
            _ => with_formulas(self.texts, text),
        }
    }

    fn prompt(&mut self) -> Result<String, String> {
        let text = self.shown_at(Role::Prompt, 0).ok_or(t!("The question's text is missing."))?;
        let code = self.entry.text(Role::Code).map(|code| match code.trim_start().starts_with("```") {
            true => self.texts.markdown(code),
            false => self.texts.markdown(&format!("````\n{code}\n````")),
        });
        Ok([self.shown_at(Role::Passage, 0), Some(text), code].into_iter().flatten().collect::<Vec<_>>().join("\n\n"))
    }

    fn shown_at(&mut self, role: Role, slot: usize) -> Option<String> {
        self.entry.at(role, slot).map(|text| self.shown(text))
    }

    fn key(&self) -> Result<&str, String> {
        self.entry.text(Role::Key).ok_or_else(|| match self.entry.columns.has_key {
            true => t!("Its correct answer is not filled in.").to_owned(),
            false => t!("It has no key under a heading or a name such as 'Correct answer'.").to_owned(),
        })
    }

    /// For a row that does not name its type.
    fn inferred_type(&self) -> Result<Type, String> {
        // Where the other choices' cells were left empty, the one that remains is to be typed.
        let is_lone = self.entry.columns.has_choices && self.entry.all(Role::Choice).map(|(slot, _)| slot).eq([0]);
        if is_lone
            && self.entry.key.is_some()
            && self.entry.columns.hints.counts_from.is_none()
            && choices_in(self.entry.text(Role::Choice).unwrap_or_default()).is_none()
        {
            return Ok(Type::Short);
        }
        if self.entry.has(Role::Choice) || self.entry.has(Role::Distractor) {
            return Ok(Type::Choice);
        }
        if self.entry.has(Role::Reference) && !self.entry.has(Role::Key) {
            return Ok(Type::Open);
        }
        let columns = self.entry.columns;
        match self.key()? {
            key if columns.judges_answers && (truth(key).is_some() || matches!(key, "0" | "1")) => {
                Err(t!("Its row seems to hold one choice. Put a question's choices side by side, in one row.")
                    .to_owned())
            }
            key if judgement(key).is_some() => Ok(Type::TrueFalse),
            key if is_pointer(key) && (columns.has_choices || self.entry.may_have_unread_choices) => Err(t!(
                "It has the key '{key}', but no choices under headings like 'Option A'. \
                 For a typed answer, give it the Type 'short'.",
                key = excerpt(key)
            )),
            _ if self.entry.at(Role::Key, 1).is_some() => Ok(Type::Short),
            _ if columns.makes_cards => Ok(Type::Open),
            key if decimal(key).is_some_and(|value| number::show(value) == key.replace(',', ".")) => Ok(Type::Number),
            key if key.chars().count() <= MAX_TYPED_CHARS && !key.contains('\n') => Ok(Type::Short),
            _ => Ok(Type::Open),
        }
    }

    fn config(&mut self) -> Result<Config, String> {
        let entry = self.entry;
        let prompt = self.prompt()?;
        if let (Some(name), None) = (entry.text(Role::Type), entry.named_type) {
            self.texts.warn(t!("The type '{name}' is unknown, so it was read by its cells.", name = excerpt(name)));
        }
        Ok(match entry.named_type.map_or_else(|| self.inferred_type(), Ok)? {
            Type::Ungraded => return Err(t!("A poll or a drawing has no right answer.").to_owned()),
            Type::TrueFalse if !self.entry.has(Role::Choice) && !self.entry.has(Role::Distractor) => {
                self.true_or_false(prompt)?
            }
            named @ (Type::Choice | Type::Checkbox | Type::TrueFalse) => {
                let choices = self.choices()?;
                let is_lone = choices.iter().filter(|choice| choice.correct).count() == 1;
                let multiple = (named == Type::Checkbox && is_lone).then_some(true);
                Config::Mcq(Mcq { prompt, choices, multiple, ..Mcq::default() })
            }
            named @ (Type::Short | Type::Number) => {
                Config::Short(Short { prompt, answers: self.answers(named)?, ..Short::default() })
            }
            Type::Match | Type::Order if self.entry.has(Role::Key) => {
                return Err(
                    t!("Put its options in their right order, or each beside its match, and give no key.").to_owned()
                );
            }
            Type::Match => self.matching(prompt)?,
            Type::Order => {
                let items = entry.all(Role::Choice).map(|(_, text)| self.shown(text)).collect();
                Config::Order(Order { prompt, items, policy: None })
            }
            Type::Blanks => {
                let blank = |(_, all): (usize, &str)| Blank {
                    answers: all.lines().map(Accepted::text).collect(),
                    ..Blank::default()
                };
                Config::Cloze(Cloze { prompt, blanks: entry.all(Role::Blank).map(blank).collect(), ..Cloze::default() })
            }
            Type::Open => {
                let reference = self.shown_at(Role::Reference, 0).or_else(|| self.shown_at(Role::Key, 0));
                let (rubric, criteria) = (self.shown_at(Role::Rubric, 0), self.criteria());
                Config::Open(Open { rubric, criteria, ..Open::card(prompt, reference) })
            }
        })
    }

    /// Other programs' columns of this name hold prose, which is no reason to refuse a question.
    fn criteria(&mut self) -> Vec<Criterion> {
        let mut all = criteria::read(self.entry.text(Role::Criteria).unwrap_or_default()).unwrap_or_else(|reason| {
            self.texts.warn(t!("Its criteria were left out. {reason}", reason));
            Vec::new()
        });
        all.iter_mut().flat_map(Criterion::texts_mut).for_each(|text| *text = self.shown(text));
        all
    }

    fn true_or_false(&self, prompt: String) -> Result<Config, String> {
        let key = self.key()?.trim();
        let initial = ["f", "t"].iter().position(|initial| key.eq_ignore_ascii_case(initial)).map(|at| at == 1);
        let is_true = judgement(key)
            .or(initial)
            .ok_or_else(|| t!("The key '{key}' is neither True nor False.", key = excerpt(key)))?;
        let choices = vec![Choice::new("True", is_true), Choice::new("False", !is_true)];
        Ok(Config::Mcq(Mcq { prompt, choices, ..Mcq::default() }))
    }

    fn right_slots(&self) -> Result<Slots, String> {
        let mut marked = Slots::new();
        for (slot, mark) in self.entry.all(Role::IsRight) {
            let unclear =
                || t!("'{mark}' does not say whether its choice is correct or incorrect.", mark = excerpt(mark));
            marked.extend(is_right(mark).ok_or_else(unclear)?.then_some(slot));
        }
        if self.entry.has(Role::IsRight) && (!marked.is_empty() || !self.entry.has(Role::Key)) {
            let by_key = self.entry.key.as_ref().and_then(|key| self.convention.resolve(key).ok());
            let differs = by_key.is_some_and(|slots| !slots.is_subset(&marked));
            return if differs {
                Err(t!("Its key names a choice that is not marked as right.").to_owned())
            } else {
                Ok(marked)
            };
        }
        self.key()?;
        let key = self
            .entry
            .key
            .as_ref()
            .ok_or_else(|| t!("It must have from 2 to {max} choices.", max = language::number(MAX_CHOICES)))?;
        self.convention.resolve(key)
    }

    fn choices(&mut self) -> Result<Vec<Choice>, String> {
        let entry = self.entry;
        if self.entry.has(Role::Distractor) && !self.entry.has(Role::Choice) {
            self.key()?;
            let right = entry.all(Role::Key).map(|(_, text)| (text, true));
            let all = right.chain(entry.all(Role::Distractor).map(|(_, text)| (text, false)));
            return Ok(in_neutral_order(all.map(|(text, correct)| Choice::new(self.shown(text), correct)).collect()));
        }
        let right = self.right_slots()?;
        let choice = |(slot, text)| {
            let (weight, feedback) = (self.weight(slot)?, self.shown_at(Role::Feedback, slot));
            Ok(Choice { text: self.shown(text), correct: right.contains(&slot), weight, feedback })
        };
        entry.all(Role::Choice).map(choice).collect()
    }

    /// The options are the accepted answers, unless a key picks among them or stands alone.
    fn answers(&mut self, named: Type) -> Result<Vec<Accepted>, String> {
        let entry = self.entry;
        let mut typed: Vec<(usize, &str)> = entry.all(Role::Choice).collect();
        if typed.is_empty() {
            self.key()?;
            typed.extend(entry.all(Role::Key));
        } else if self.entry.has(Role::Key) && entry.columns.hints.counts_from != Some(1) {
            let right = self.right_slots()?;
            if right.len() < typed.len() {
                self.texts.warn(t!("The options that its key does not name were left out."));
            }
            typed.retain(|(slot, _)| right.contains(slot));
        }
        let answer = |(slot, text): (usize, &str)| {
            let answer = match entry.at(Role::Pattern, slot) {
                Some(pattern) => Accepted { regex: Some(pattern.to_owned()), ..Accepted::default() },
                None if named == Type::Number => quantity::read(text)?,
                None => Accepted::text(text),
            };
            Ok(Accepted { credit: self.weight(slot)?, feedback: self.shown_at(Role::Feedback, slot), ..answer })
        };
        typed.into_iter().map(answer).collect()
    }

    /// A match without an option beside it is a decoy.
    fn matching(&mut self, prompt: String) -> Result<Config, String> {
        let entry = self.entry;
        let pair = |(slot, text)| {
            let target = self.shown_at(Role::Target, slot);
            let target = target.ok_or_else(|| {
                t!("'{text}' has nothing under 'Match {slot}'.", text = excerpt(text), slot = column_name(slot))
            })?;
            Ok(Pair { prompt: self.shown(text), target })
        };
        let pairs = entry.all(Role::Choice).map(pair).collect::<Result<_, String>>()?;
        let decoys = entry.all(Role::Target).filter(|&(slot, _)| entry.at(Role::Choice, slot).is_none());
        Ok(Config::Match(Match { prompt, pairs, decoys: decoys.map(|(_, text)| self.shown(text)).collect() }))
    }

    fn weight(&self, slot: usize) -> Result<Option<f64>, String> {
        let read = |text: &str| {
            let (digits, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
            let weight = digits.trim().replace(',', ".").parse::<f64>();
            weight
                .map(|weight| weight / whole)
                .map_err(|_| t!("The weight '{text}' is not a number.", text = excerpt(text)))
        };
        self.entry.at(Role::Weight, slot).map(read).transpose()
    }
}
