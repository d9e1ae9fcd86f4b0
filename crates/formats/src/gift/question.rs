//! One question of the file as one of ours.

use quizhall_core::question::Config;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::cloze::{Blank, Cloze, marker};
use quizhall_core::question::matching::{Match, Pair};
use quizhall_core::question::mcq::{Choice, Mcq};
use quizhall_core::question::open::Open;
use quizhall_core::question::short::Short;
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::answers::{Answers, Entry, Kind};
use super::numbers;
use super::syntax::{Group, cloze_start, escape, groups, split_feedback, split_name, unescape};
use super::text::Markup;
use crate::bank::about;
use crate::html::{self, Texts};
use crate::moodle::wildcard;
use crate::{Bank, Item};

/// What Moodle shows where the answers stood within the text.
pub const GAP: &str = "_____";
const MAX_BLANKS: usize = 100;

pub fn read(text: &str, bank: &mut Bank, at: &str) -> Result<Item, String> {
    let (name, body) = split_name(text);
    let (markup, body) = Markup::Moodle.of(body.trim());
    let named = |reason: String| about(&unescape(body), reason);
    let (groups, has_other_braces) = answer_groups(body).map_err(named)?;
    let parsed: Result<Vec<Answers>, String> = groups.iter().map(|group| Answers::parse(group.inside(body))).collect();
    let parsed = parsed.map_err(named)?;
    let read = html::question(bank, at, |texts| {
        if has_other_braces {
            texts.warn(t!("Braces that hold no answers were taken for text. Write them as \\{{ and \\}}."));
        }
        if parsed.iter().any(|answers| answers.has_equals_as_text) {
            texts.warn(t!(
                "An = within an answer's line was taken for text, and not for another answer. Write it as \\=."
            ));
        }
        let mut reader = Reader { texts, markup };
        let config = match (groups.as_slice(), parsed.as_slice()) {
            ([group], [answers]) if cloze_start(group.inside(body)).is_none() => {
                let (before, after) = (&body[..group.range.start], &body[group.range.end..]);
                let prompt = if after.is_empty() { before.to_owned() } else { [before, GAP, after].concat() };
                // Some files ask their question in its name.
                reader.config(name.filter(|_| prompt.trim().is_empty()).unwrap_or(&prompt), answers)?
            }
            _ => Config::Cloze(reader.cloze(body, &groups, &parsed)?),
        };
        let feedback: Vec<String> =
            parsed.iter().filter_map(|answers| reader.optional(answers.general_feedback)).collect();
        let mut item = Item::new(config, texts.format());
        item.content.explanation = (!feedback.is_empty()).then(|| feedback.join("\n\n"));
        Ok(item)
    });
    let name = |item: &Item| crate::name::telling(&unescape(markup.of(name?).1), &item.content);
    read.map(|item| Item { name: name(&item), ..item }).map_err(named)
}

/// The braces that hold answers, and whether there are others.
fn answer_groups(body: &str) -> Result<(Vec<Group>, bool), String> {
    let (mut answers, mut last_other, mut others) = (Vec::new(), None, 0);
    for group in groups(body) {
        match group
            .ok_or(t!("A {{ is never closed. End the answers with }}, and write a brace in the text as \\{{."))?
        {
            _ if answers.len() > MAX_BLANKS => {
                return Err(t!("It has more blanks than the limit of {max}.", max = MAX_BLANKS));
            }
            group if group.is_answers => answers.push(group),
            group => (last_other, others) = (Some(group), others + 1),
        }
    }
    match last_other {
        _ if !answers.is_empty() => Ok((answers, others > 0)),
        // A lone answer needs no `=`.
        Some(group) if others == 1 => Ok((vec![group], false)),
        Some(_) => {
            Err(t!("None of its braces starts with = or ~. Write a brace in the text as \\{{ or \\}}.").to_owned())
        }
        None => Err(t!("It has no answers between {{ and }}, so it is a description and not a question.").to_owned()),
    }
}

struct Reader<'a, 'b> {
    texts: &'a mut Texts<'b>,
    /// The question's, which its other texts have unless they name their own.
    markup: Markup,
}

impl Reader<'_, '_> {
    fn shown(&mut self, text: &str) -> String {
        self.markup.shown(self.texts, text)
    }

    fn optional(&mut self, text: &str) -> Option<String> {
        self.markup.shown_if_any(self.texts, text)
    }

    /// The text has lost its tag already, and what then starts it is not another.
    fn prompt(&mut self, text: &str) -> String {
        self.shown(&[self.markup.tag(), text].concat())
    }

    fn config(&mut self, prompt: &str, answers: &Answers) -> Result<Config, String> {
        let prompt = self.prompt(prompt);
        Ok(match answers.kind {
            Kind::Essay => Config::Open(Open { prompt, ..Open::default() }),
            Kind::TrueFalse(is_true) => {
                let (if_wrong, if_right) = split_feedback(split_feedback(answers.body).1);
                let choices = [("True", is_true), ("False", !is_true)].map(|(text, correct)| Choice {
                    feedback: self.optional(if correct { if_right } else { if_wrong }),
                    ..Choice::new(text, correct)
                });
                Config::Mcq(Mcq { prompt, choices: choices.into(), ..Mcq::default() })
            }
            Kind::Choices => {
                let is_single = answers.entries.iter().any(|entry| entry.marker == Some(b'=') && share(entry) == 1.0);
                let mut mcq = Mcq { prompt, choices: self.choices(&answers.entries, is_single), ..Mcq::default() };
                mcq.multiple = (mcq.is_multiple() == is_single).then_some(!is_single);
                Config::Mcq(mcq)
            }
            Kind::Texts | Kind::Numbers => {
                Config::Short(Short { prompt, answers: self.typed(answers)?, ..Short::default() })
            }
            Kind::Pairs => Config::Match(self.matching(prompt, &answers.entries)?),
        })
    }

    /// Where one choice is picked, one that earns a part is not a right one.
    fn choices(&mut self, entries: &[Entry], is_single: bool) -> Vec<Choice> {
        let choice = |entry: &Entry| {
            let share = share(entry);
            let correct = if is_single { share == 1.0 } else { share > 0.0 };
            let weight = (share != 0.0 && !(is_single && correct)).then_some(share);
            Choice { text: self.shown(entry.text), correct, weight, feedback: self.optional(entry.feedback) }
        };
        entries.iter().map(choice).collect()
    }

    fn typed(&mut self, answers: &Answers) -> Result<Vec<Accepted>, String> {
        let mut accepted = Vec::new();
        for entry in &answers.entries {
            let text = unescape(self.markup.of(entry.text).1);
            let credit = entry.weight.unwrap_or(if entry.marker == Some(b'~') { 0.0 } else { 1.0 });
            let answer = match (answers.kind, text.trim()) {
                (_, "") if entry.marker == Some(b'~') => wildcard::read("*"),
                (Kind::Numbers, text) => numbers::read(text)?,
                (_, text) => wildcard::read(text),
            };
            if credit < 0.0 {
                self.texts.warn(t!("A typed answer cannot cost marks, so its negative weight became 0."));
            }
            let credit = (credit != 1.0).then_some(credit.max(0.0));
            accepted.push(Accepted { credit, feedback: self.optional(entry.feedback), ..answer });
        }
        Ok(accepted)
    }

    fn matching(&mut self, prompt: String, entries: &[Entry]) -> Result<Match, String> {
        let mut matching = Match { prompt, ..Match::default() };
        for entry in entries {
            let no_arrow =
                || t!("With -> it is a matching question, but '{whole}' has none.", whole = excerpt(entry.whole));
            let (prompt, target) = entry.whole.split_once("->").ok_or_else(no_arrow)?;
            let target = self.markup.target(self.texts, target);
            match self.optional(prompt) {
                Some(prompt) => matching.pairs.push(Pair { prompt, target }),
                None => matching.decoys.push(target),
            }
        }
        Ok(matching)
    }

    fn cloze(&mut self, body: &str, groups: &[Group], parsed: &[Answers]) -> Result<Cloze, String> {
        let (mut prompt, mut blanks, mut end) = (String::new(), Vec::new(), 0);
        for (group, answers) in groups.iter().zip(parsed) {
            prompt.extend([&body[end..group.range.start], &escape(&marker(blanks.len()))]);
            end = group.range.end;
            let start = cloze_start(group.inside(body));
            let mut blank = Blank {
                weight: start.as_ref().and_then(|start| start.weight).filter(|&weight| weight != 1),
                case_sensitive: start.is_some_and(|start| ["SAC", "MWC", "SHORTANSWER_C"].contains(&start.kind)),
                ..Blank::default()
            };
            match answers.kind {
                Kind::Choices => blank.choices = self.choices(&answers.entries, true),
                Kind::Texts | Kind::Numbers => blank.answers = self.typed(answers)?,
                _ => return Err(t!("It has several sets of answers. Put a blank line between questions.").to_owned()),
            }
            blanks.push(blank);
        }
        Ok(Cloze { prompt: self.prompt(&(prompt + &body[end..])), blanks, shuffle: None })
    }
}

fn share(choice: &Entry) -> f64 {
    choice.weight.unwrap_or(if choice.marker == Some(b'=') { 1.0 } else { 0.0 })
}
