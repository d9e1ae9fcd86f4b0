//! What Moodle keeps with a question and we do not. Whole banks share these, so each is named once.

use std::collections::HashSet;

use quizhall_core::question::Config;
use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::source::{setting, text_of};
use crate::bank::about;
use crate::xml::Element;
use crate::{Item, html};

/// Says that a text was left out.
type Warning = fn(String) -> String;

const TEXTS: [(&str, Warning); 5] = [
    ("correctfeedback", |text| t!("Its feedback for any right answer, '{text}', was left out.", text)),
    ("partiallycorrectfeedback", |text| t!("Its feedback for any partly right answer, '{text}', was left out.", text)),
    ("incorrectfeedback", |text| t!("Its feedback for any wrong answer, '{text}', was left out.", text)),
    ("responsetemplate", |text| t!("Its response template, '{text}', was left out.", text)),
    ("instructions", |text| t!("Its instruction, '{text}', was left out.", text)),
];
const OF_AN_ITEM: Warning = |text| t!("Its feedback on an item, '{text}', was left out.", text);
/// What Moodle's form fills in.
const STOCK_FEEDBACK: [&str; 3] =
    ["Your answer is correct.", "Your answer is partially correct.", "Your answer is incorrect."];

#[derive(Default)]
pub struct Losses {
    named: HashSet<String>,
}

impl Losses {
    pub fn not_yet_named(&mut self, question: &Element, item: &Item) -> Vec<String> {
        let mut losses = lost_texts(question, item);
        losses.extend(lost_settings(question, item).map(str::to_owned));
        losses.extend(super::essay::losses(question).filter(|_| matches!(item.content.config, Config::Open(_))));
        losses.retain(|loss| self.named.len() < crate::MAX_QUESTIONS && self.named.insert(loss.clone()));
        let prompt = item.content.config.rules().prompt();
        losses.iter().map(|loss| about(prompt, t!("{loss} This is not repeated for other questions.", loss))).collect()
    }
}

fn lost_texts(question: &Element, item: &Item) -> Vec<String> {
    let own = TEXTS.into_iter().flat_map(|(name, warning)| question.children(name).map(move |field| (field, warning)));
    let of_items = question.children("answer").filter(|_| matches!(item.content.config, Config::Order(_)));
    let of_items = of_items.filter_map(|answer| Some((answer.child("feedback")?, OF_AN_ITEM)));
    let lost = |(field, warning): (&Element, Warning)| {
        let text = html::to_typed(&text_of(field));
        let is_lost = !text.is_empty() && !STOCK_FEEDBACK.contains(&text.as_str());
        is_lost.then(|| warning(excerpt(&text)))
    };
    own.chain(of_items).filter_map(lost).collect()
}

fn lost_settings(question: &Element, item: &Item) -> impl Iterator<Item = &'static str> {
    let number = |name| setting(question, name).and_then(|value| value.replace(',', ".").parse::<f64>().ok());
    let config = &item.content.config;
    let by_pairs_or_whole = ["all_or_nothing", "-1", "relative_all_previous_and_next", "4"];
    let losses = [
        (
            number("synchronize").is_some_and(|setting| setting != 0.0),
            t!("Moodle gives it the same values as other questions of a quiz, and here it draws its own."),
        ),
        (
            number("hidden").is_some_and(|hidden| hidden != 0.0),
            t!("It is hidden or a draft in Moodle, and became an ordinary question."),
        ),
        (
            matches!(config, Config::Order(_))
                && !setting(question, "gradingtype").is_some_and(|kind| by_pairs_or_whole.contains(&kind.as_str())),
            t!("Its partial marks now follow the share of pairs that are in order."),
        ),
        (super::type_of(question) == "oumultiresponse", t!("Each wrong tick now costs its share of the marks.")),
    ];
    losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss))
}
