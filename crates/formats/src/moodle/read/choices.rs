//! The types in which a learner picks from what is shown.

use quizhall_core::question::Config;
use quizhall_core::question::matching::{Match, Pair};
use quizhall_core::question::mcq::{Choice, Mcq, Policy};
use quizhall_core::question::order::{Order, OrderPolicy};
use quizhall_core::{language, t};

use super::source::{Source, setting, share_of, shuffle_of, switch, text_of};
use crate::moodle::scoring::{self, graded, is_near, simplified};

/// An editor that was only clicked in leaves a paragraph behind. A lone `<br>` or `<p>` is an answer about HTML.
fn is_left_empty(html: &str) -> bool {
    let inside = html.strip_prefix("<p").and_then(|rest| rest.split_once('>')?.1.strip_suffix("</p>"));
    html.is_empty() || inside.is_some_and(|inside| ["", "<br>", "<br/>", "<br />", "&nbsp;"].contains(&inside.trim()))
}

/// Moodle passes over the answers that were left empty in its form.
fn weighted_choices(source: &mut Source) -> Result<Vec<(Choice, f64)>, String> {
    let mut choices = Vec::new();
    for answer in source.question.children("answer") {
        let share = share_of(answer)?;
        if share > 0.0 || !is_left_empty(&text_of(answer)) {
            let (text, feedback) =
                source.within(answer, |source| (source.shown(answer), source.optional(answer, "feedback")));
            choices.push((Choice { text, feedback, ..Choice::default() }, share));
        }
    }
    Ok(choices)
}

fn mcq(prompt: String, choices: Vec<Choice>, is_multiple: bool) -> Mcq {
    let mcq = Mcq { prompt, choices, ..Mcq::default() };
    Mcq { multiple: (mcq.is_multiple() != is_multiple).then_some(is_multiple), ..mcq }
}

pub fn multichoice(source: &mut Source) -> Result<Config, String> {
    let is_multiple = switch(source.question, "single") == Some(false);
    let mcq = simplified(mcq(source.prompt(), graded(weighted_choices(source)?, is_multiple), is_multiple));
    let earned = scoring::shares(&mcq).into_iter().filter(|&share| share > 0.0);
    let best = if is_multiple { earned.sum() } else { earned.fold(0.0, f64::max) };
    if best < 1.0 && !is_near(best, 1.0) {
        source.texts.warn(t!(
            "Its best answer earns only {percent}% of the marks.",
            percent = language::number(scoring::write_percent(best))
        ));
    }
    Ok(Config::Mcq(Mcq { shuffle: shuffle_of(source.question), ..mcq }))
}

/// The types of two widespread plugins, in which a fraction only says whether a choice is right.
pub fn right_or_wrong(source: &mut Source, policy: Option<Policy>) -> Result<Config, String> {
    let choices =
        weighted_choices(source)?.into_iter().map(|(choice, share)| Choice { correct: share > 0.0, ..choice });
    Ok(Config::Mcq(Mcq {
        policy,
        shuffle: shuffle_of(source.question),
        ..mcq(source.prompt(), choices.collect(), true)
    }))
}

pub fn true_or_false(source: &mut Source) -> Result<Config, String> {
    let mut choices = Vec::new();
    for answer in source.question.children("answer") {
        // Old files have the two words in the teacher's language.
        let text = match text_of(answer).to_lowercase().as_str() {
            "true" => "True".to_owned(),
            "false" => "False".to_owned(),
            _ => source.shown(answer),
        };
        let feedback = source.optional(answer, "feedback");
        choices.push(Choice { feedback, ..Choice::new(text, share_of(answer)? > 0.0) });
    }
    match choices.as_slice() {
        [only] if only.text == "True" => choices.push(Choice::new("False", !only.correct)),
        [only] if only.text == "False" => choices.push(Choice::new("True", !only.correct)),
        [one, other] if one.correct != other.correct => {}
        _ => return Err(t!("It needs two answers, exactly one of them with fraction=\"100\".").to_owned()),
    }
    choices.sort_by_key(|choice| choice.text != "True");
    Ok(Config::Mcq(mcq(source.prompt(), choices, false)))
}

pub fn matching(source: &mut Source) -> Config {
    let mut config = Match { prompt: source.prompt(), ..Match::default() };
    for subquestion in source.question.children("subquestion") {
        let prompt = source.shown(subquestion);
        let target = source.texts.html(&subquestion.child("answer").map(text_of).unwrap_or_default());
        match (prompt.is_empty(), target.is_empty()) {
            (true, true) => {}
            (true, false) => config.decoys.push(target),
            (false, _) => config.pairs.push(Pair { prompt, target }),
        }
    }
    Config::Match(config)
}

/// The items stand in their right order, whatever their fractions say.
pub fn ordering(source: &mut Source) -> Config {
    let question = source.question;
    let answers = question.children("answer").filter(|answer| !text_of(answer).is_empty());
    let items: Vec<String> = answers.map(|answer| source.shown(answer)).collect();
    let policy = match setting(question, "gradingtype").as_deref() {
        Some("all_or_nothing" | "-1") => None,
        _ => Some(OrderPolicy::Pairs),
    };
    let shown = setting(question, "selectcount").and_then(|count| count.parse::<usize>().ok());
    let is_subset = setting(question, "selecttype").is_some_and(|kind| !matches!(kind.as_str(), "all" | "exact" | "0"));
    if is_subset && shown.is_some_and(|shown| (1..items.len()).contains(&shown)) {
        source.texts.warn(t!("Moodle shows only some of its items, and here all are shown."));
    }
    Config::Order(Order { prompt: source.prompt(), items, policy })
}
