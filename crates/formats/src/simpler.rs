//! Questions made simple enough for formats that have no variables, parts or algebra, with a sentence for each loss.

use std::borrow::Cow;
use std::collections::BTreeSet;

use quizhall_core::points::Points;
use quizhall_core::question::accepted::Accepted;
use quizhall_core::question::open::Open;
use quizhall_core::question::parts::label;
use quizhall_core::question::{Config, Content};
use quizhall_core::t;
use quizhall_core::text::{MAX_NAME_CHARS, excerpt_to};
use quizhall_core::variables::DecimalMark;

use crate::{Export, Item, Problem, Written};

pub type Losses = BTreeSet<String>;
/// What a question lost as it was written, or why it was not.
pub type Outcome = Result<Losses, String>;

fn any_answer(content: &Content, has: impl Fn(&Accepted) -> bool) -> bool {
    content.config.answers().into_iter().flatten().any(has)
}

/// With one draw of its values, keys that are numbers, and tolerances that are absolute.
pub fn fixed<'a>(item: &'a Item, losses: &mut Losses) -> Cow<'a, Item> {
    let content = &item.content;
    let is_relative =
        any_answer(content, |answer| answer.tolerance_percent.is_some() || answer.significant_digits.is_some());
    let loss = match content.variation.is_empty() {
        false => t!("Its values no longer vary: the file has one draw of them, with the keys of that draw."),
        true if is_relative => t!("Its tolerance became an absolute one that reaches as far."),
        true if any_answer(content, |answer| answer.formula.is_some()) => {
            t!("Its formula became the number that it gives.")
        }
        true => return Cow::Borrowed(item),
    };
    losses.insert(loss.to_owned());
    Cow::Owned(Item { content: content.posed(&content.plain_layout(), DecimalMark::Point).frozen(), ..item.clone() })
}

/// A question for each part, under the text that they share. The explanation may give any key away, so the last has it.
pub fn split<'a>(item: &'a Item, losses: &mut Losses) -> Vec<Cow<'a, Item>> {
    let Config::Parts(parts) = &item.content.config else { return vec![Cow::Borrowed(item)] };
    losses.insert(t!("Each of its parts became a question of its own, under the text that they share.").to_owned());
    let are_even = parts.parts.windows(2).all(|pair| pair[0].weight() == pair[1].weight());
    let questions = parts.parts.iter().zip(parts.shares()).enumerate().map(|(position, (part, share))| {
        let (mut config, whole, letter) = (part.config.clone(), &item.content, label(position));
        config.set_prompt(format!("{}\n\n({letter}) {}", parts.prompt, part.config.rules().prompt()));
        let by_weight = (!are_even).then(|| Points::whole(part.weight().into()));
        let content = Content {
            config,
            explanation: whole.explanation.clone().filter(|_| position + 1 == parts.parts.len()),
            points: whole.points.map(|points| points.share(share)).or(by_weight),
            ..whole.clone()
        };
        let name = item.name.as_ref().map(|name| format!("{} ({letter})", excerpt_to(name, MAX_NAME_CHARS - 5)));
        Cow::Owned(Item { content, name, ..item.clone() })
    });
    questions.collect()
}

/// Compared as text, an expression would mark most right answers wrong.
pub fn without_algebra(item: &mut Cow<Item>, losses: &mut Losses) -> Result<(), String> {
    if matches!(&item.content.config, Config::Cloze(_)) && item.content.config.rules().validate().is_err() {
        return Err(t!("The text that its parts share has what would be taken for a blank.").to_owned());
    }
    if !any_answer(&item.content, |answer| answer.expression.is_some()) {
        return Ok(());
    }
    for answers in item.to_mut().content.config.answers_mut() {
        let best = answers.iter().map(Accepted::share).max();
        if answers.iter().any(|answer| answer.expression.is_some() && Some(answer.share()) == best) {
            return Err(t!("Its answer is algebra, which this format cannot judge.").to_owned());
        }
        answers.retain(|answer| answer.expression.is_none());
    }
    losses.insert(t!("Its answers that are algebra were left out: this format cannot judge them.").to_owned());
    Ok(())
}

/// For a format whose essay is only a text.
pub fn lost_of_essay(open: &Open) -> impl Iterator<Item = &'static str> + use<> {
    let losses = [
        (!open.criteria.is_empty(), t!("Its criteria were left out.")),
        (open.most_files() > 0, t!("Its answer no longer takes photos or PDFs.")),
        (open.language.is_some(), t!("Its answer is no longer typed in a code box.")),
        (open.word_limit.is_some(), t!("Its word limit was left out.")),
    ];
    losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss))
}

/// Where no unit can be required, the 90 of 90 km/h would be right by itself beside 25 m/s.
fn with_optional_units(item: &mut Cow<Item>, losses: &mut Losses) {
    if any_answer(&item.content, |answer| answer.convert_units) {
        losses.insert(t!("Answers in other units are no longer converted.").to_owned());
    }
    if !any_answer(&item.content, |answer| answer.unit_required) {
        return;
    }
    for answers in item.to_mut().content.config.answers_mut() {
        let (own, count) = (
            answers.iter().find(|it| it.unit.is_some() && it.credit != Some(0.0)).and_then(|it| it.unit.clone()),
            answers.len(),
        );
        answers.retain(|answer| !answer.unit_required || answer.unit == own);
        losses.extend((answers.len() < count).then(|| t!("Its answers in further units were left out.").to_owned()));
        losses.extend(
            answers.iter().any(|answer| answer.unit_required).then(|| t!("Its unit is no longer required.").to_owned()),
        );
    }
}

impl Written {
    /// Takes note of what became of the item at `position`, which has an outcome for each question that it became.
    pub(crate) fn note(&mut self, position: usize, item: &Item, mut losses: Losses, outcomes: Vec<Outcome>) {
        let problem = |reason: &String| Problem::of_item(position, item, reason);
        if outcomes.iter().all(Result::is_err) {
            return self.left_out.extend(outcomes.iter().find_map(|outcome| outcome.as_ref().err()).map(problem));
        }
        losses.extend(
            item.content
                .config
                .carries_errors()
                .then(|| t!("An error in one of its parts is no longer carried into the later ones.").to_owned()),
        );
        let is_last_lost = outcomes.last().is_some_and(Result::is_err) && item.content.explanation.is_some();
        losses.extend(is_last_lost.then(|| t!("Its explanation was left out with its last part.").to_owned()));
        for (part, outcome) in outcomes.into_iter().enumerate() {
            losses.extend(outcome.unwrap_or_else(|reason| {
                [t!("Part {letter} was left out. {reason}", letter = label(part), reason)].into()
            }));
        }
        self.warnings.extend(losses.iter().map(problem));
    }
}

/// Gives `write` each question, for a format that has no hints either and cannot require a unit.
pub fn write_each(export: &Export, has_points: bool, mut write: impl FnMut(&Item) -> Outcome) -> Written {
    let mut written = Written::default();
    for (position, item) in export.items.iter().enumerate() {
        let mut losses = Losses::new();
        let fixed = fixed(item, &mut losses);
        let outcome = |mut question: Cow<Item>| -> Outcome {
            let (mut losses, content) = (Losses::new(), &question.content);
            losses.extend((!content.hints.is_empty()).then(|| t!("Its hints were left out.").to_owned()));
            losses.extend(content.points.filter(|_| !has_points).map(|_| t!("Its points were left out.").to_owned()));
            without_algebra(&mut question, &mut losses)?;
            with_optional_units(&mut question, &mut losses);
            write(&question).map(|more| &losses | &more)
        };
        let outcomes = split(&fixed, &mut losses).into_iter().map(outcome).collect();
        written.note(position, item, losses, outcomes);
    }
    written
}
