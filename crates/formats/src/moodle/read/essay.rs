//! An essay, with what its answer may be.

use quizhall_core::question::Config;
use quizhall_core::question::open::{MAX_ATTACHMENTS, MAX_WORD_LIMIT, Open, PLAIN_CODE};
use quizhall_core::{language, t};

use super::source::{Source, setting, switch};
use crate::moodle::OWN_MARK;
use crate::xml::Element;

fn whole_number(question: &Element, name: &str) -> Option<i64> {
    setting(question, name)?.parse().ok().filter(|&number| number != 0)
}

/// Moodle counts words only in a text that it requires.
fn word_limit(question: &Element, name: &str) -> Option<u32> {
    let words = whole_number(question, name).filter(|_| switch(question, "responserequired") != Some(false));
    u32::try_from(words?).ok()
}

/// To Moodle, -1 is any number.
fn attachments(question: &Element) -> Option<u32> {
    whole_number(question, "attachments").map(|count| u32::try_from(count).unwrap_or(u32::MAX))
}

fn language(question: &Element) -> Option<String> {
    let is_code = setting(question, "responseformat")? == "monospaced";
    let own = question.child("responseformat")?.attribute(OWN_MARK);
    is_code.then(|| own.unwrap_or(PLAIN_CODE).to_owned())
}

pub fn read(source: &mut Source) -> Config {
    let question = source.question;
    Config::Open(Open {
        prompt: source.prompt(),
        reference: source.optional(question, "answer"),
        rubric: source.optional(question, "graderinfo"),
        criteria: Vec::new(),
        attachments: attachments(question).map(|count| count.min(MAX_ATTACHMENTS)),
        language: language(question),
        word_limit: word_limit(question, "maxwordlimit").filter(|&words| words <= MAX_WORD_LIMIT),
    })
}

pub fn losses(question: &Element) -> impl Iterator<Item = String> {
    let (files, most_words) = (attachments(question), word_limit(question, "maxwordlimit"));
    let losses = [
        (files.is_some(), t!("Its attachments can only be photos and PDFs here.").to_owned()),
        (files > Some(MAX_ATTACHMENTS), t!("It takes at most {max} attachments here.", max = MAX_ATTACHMENTS)),
        (
            files.is_some() && whole_number(question, "attachmentsrequired").is_some(),
            t!("Its attachments are no longer required.").to_owned(),
        ),
        (word_limit(question, "minwordlimit").is_some(), t!("Its minimum number of words was left out.").to_owned()),
        (
            most_words > Some(MAX_WORD_LIMIT),
            t!("Its word limit is above {max}, and was left out.", max = language::number(MAX_WORD_LIMIT)),
        ),
    ];
    losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss))
}
