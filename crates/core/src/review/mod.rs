//! The flaws that make questions bad, found by counting and comparing.

mod near_duplicates;

use std::collections::{BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::QuestionId;
use crate::image::ImageId;
use crate::markup::{Doubt, doubts};
use crate::question::mcq::Mcq;
use crate::question::{Config, Content, TextFormat};
use crate::text::excerpt;
use crate::{t, words};

words! {
    pub enum FlawKind {
        LikelyWrongKey = "likely_wrong_key",
        MissingPicture = "missing_picture",
        BrokenFormula = "broken_formula",
        RepeatedChoice = "repeated_choice",
        NearDuplicate = "near_duplicate",
        LongestKey = "longest_key",
        BunchedKeys = "bunched_keys",
        MissingExplanation = "missing_explanation",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Flaw {
    pub kind: FlawKind,
    /// Null for a flaw of the pool as a whole.
    pub question_id: Option<QuestionId>,
    /// The start of that question.
    pub excerpt: Option<String>,
    pub format: TextFormat,
    /// For a near duplicate, the earlier question.
    pub other_id: Option<QuestionId>,
    pub message: String,
}

impl Flaw {
    fn of(kind: FlawKind, (id, content): &(QuestionId, Content), message: String) -> Self {
        Self {
            kind,
            question_id: Some(*id),
            excerpt: Some(content.excerpt().text),
            format: content.format,
            other_id: None,
            message,
        }
    }
}

fn as_mcq(content: &Content) -> Option<&Mcq> {
    if let Config::Mcq(mcq) = &content.config { Some(mcq) } else { None }
}

/// The position of the key, in a question with one right choice among three or more.
fn lone_key(mcq: &Mcq) -> Option<usize> {
    mcq.right_positions().next().filter(|_| mcq.choices.len() > 2 && mcq.right_positions().count() == 1)
}

fn key_is_much_the_longest(mcq: &Mcq) -> bool {
    let mut lengths: Vec<usize> = mcq.letters().bare().iter().map(|text| text.chars().count()).collect();
    let Some(key) = lone_key(mcq).map(|position| lengths.remove(position)) else { return false };
    lengths.iter().all(|&other| key * 2 >= other * 3 && key >= other + 15)
}

/// A position that holds the key three standard deviations more often than chance would have it.
fn bunched_keys(questions: &[(QuestionId, Content)]) -> Option<Flaw> {
    let keys: Vec<(usize, usize)> = questions
        .iter()
        .filter_map(|(_, content)| as_mcq(content).and_then(|mcq| Some((lone_key(mcq)?, mcq.choices.len()))))
        .collect();
    ('A'..='Z').enumerate().find_map(|(position, letter)| {
        let chances = keys.iter().filter(|(_, choices)| position < *choices).map(|(_, choices)| 1.0 / *choices as f64);
        let (expected, variance) =
            chances.fold((0.0, 0.0), |(sum, variance), chance| (sum + chance, variance + chance * (1.0 - chance)));
        let count = keys.iter().filter(|(key, _)| *key == position).count();
        (count >= 5 && count as f64 > (expected + 3.0 * variance.sqrt()).max(1.25 * expected)).then(|| {
            let message = t!(
                "The key is choice {letter} in {count} of {total} questions. Unshuffled, that can be guessed.",
                letter,
                count,
                total = keys.len()
            );
            Flaw {
                kind: FlawKind::BunchedKeys,
                question_id: None,
                excerpt: None,
                format: TextFormat::Plain,
                other_id: None,
                message,
            }
        })
    })
}

fn lacks_explanation(content: &Content) -> bool {
    let explains_itself = match &content.config {
        Config::Mcq(mcq) => mcq.choices.iter().any(|choice| choice.feedback.is_some()),
        Config::Parts(_) => false,
        Config::Open(open) => open.reference.is_some() || open.rubric.is_some() || !open.criteria.is_empty(),
        _ => false,
    };
    !explains_itself && content.explanation.as_deref().is_none_or(|text| text.trim().is_empty())
}

/// One flaw for a question's pictures and one for its formulas, so that each kind counts questions.
fn undrawn(question: &(QuestionId, Content), pictures: &BTreeSet<ImageId>) -> impl Iterator<Item = Flaw> {
    let (of_formulas, of_pictures): (Vec<Doubt>, _) =
        doubts(&question.1).into_iter().partition(|doubt| matches!(doubt, Doubt::Formula { .. }));
    let flaw = |(kind, doubts): (FlawKind, Vec<Doubt>)| {
        let warnings: Vec<String> = doubts.iter().filter_map(|doubt| doubt.warning(pictures)).collect();
        (!warnings.is_empty()).then(|| Flaw::of(kind, question, warnings.join(" ")))
    };
    [(FlawKind::MissingPicture, of_pictures), (FlawKind::BrokenFormula, of_formulas)].into_iter().filter_map(flaw)
}

/// The flaws of the questions of a pool that has these pictures, the gravest kind first.
pub fn review(
    questions: &[(QuestionId, Content)],
    likely_keys: &HashMap<QuestionId, String>,
    pictures: &BTreeSet<ImageId>,
) -> Vec<Flaw> {
    let mut flaws: Vec<Flaw> = bunched_keys(questions).into_iter().collect();
    for question @ (id, content) in questions {
        flaws.extend(undrawn(question, pictures));
        if let Some(choice) = likely_keys.get(id) {
            let message =
                t!("Most of the stronger students picked '{choice}', which is not the key.", choice = excerpt(choice));
            flaws.push(Flaw::of(FlawKind::LikelyWrongKey, question, message));
        }
        if let Some(text) = as_mcq(content).and_then(Mcq::repeated_choice) {
            flaws.push(Flaw::of(
                FlawKind::RepeatedChoice,
                question,
                t!("The choice '{text}' stands twice.", text = excerpt(text)),
            ));
        }
        if as_mcq(content).is_some_and(key_is_much_the_longest) {
            flaws.push(Flaw::of(
                FlawKind::LongestKey,
                question,
                t!("The right choice is much the longest, which gives it away.").to_owned(),
            ));
        }
        if lacks_explanation(content) {
            flaws.push(Flaw::of(
                FlawKind::MissingExplanation,
                question,
                t!("Nothing tells the learner why the key is right.").to_owned(),
            ));
        }
    }
    for (later, (earlier, content)) in near_duplicates::find(questions) {
        let message = t!("It has nearly the same words as '{other}'.", other = excerpt(&content.excerpt().text));
        flaws.push(Flaw { other_id: Some(*earlier), ..Flaw::of(FlawKind::NearDuplicate, later, message) });
    }
    flaws.sort_by_key(|flaw| flaw.kind);
    flaws
}
