//! The types in which a learner picks from what is shown.

use quizhall_core::question::matching::Match;
use quizhall_core::question::mcq::{Choice, Mcq, Policy};
use quizhall_core::question::order::{Order, OrderPolicy};
use quizhall_core::{language, t};

use super::target::Target;
use crate::moodle::limits;
use crate::moodle::scoring::{nearest_allowed, right_ones, shares, write_percent};

pub fn check_key(target: &mut Target, choices: &[Choice], shares: &[f64], is_multiple: bool) {
    if !choices.iter().map(|choice| choice.correct).eq(right_ones(shares, is_multiple)) {
        target.warn(t!("Moodle goes by the weights alone, and they name other choices as right than the key does."));
    }
}

pub fn multichoice(target: &mut Target, mcq: &Mcq) {
    let (shares, is_multiple) = (shares(mcq), mcq.is_multiple());
    check_key(target, &mcq.choices, &shares, is_multiple);
    let has_true_and_false = mcq.choices.iter().map(|choice| choice.text.as_str()).eq(["True", "False"]);
    if has_true_and_false
        && target.calculated.is_none()
        && !is_multiple
        && (shares == [1.0, 0.0] || shares == [0.0, 1.0])
    {
        target.start("truefalse");
        for (choice, &share) in mcq.choices.iter().zip(&shares) {
            let percent = target.percent(share);
            target.open("answer", &[("fraction", &percent)], &choice.text.to_lowercase());
            target.optional("feedback", choice.feedback.as_deref());
            target.document.close();
        }
        return;
    }
    if is_multiple && mcq.effective_policy() == Policy::AllOrNothing && mcq.right_positions().count() > 1 {
        target.warn(t!("Moodle has no all-or-nothing grading, so some of the right choices earn part of the marks."));
    }
    let earned = shares.iter().map(|&share| nearest_allowed(share).max(0.0));
    let best = if is_multiple { earned.sum() } else { earned.fold(0.0, f64::max) };
    if (best - 1.0).abs() >= 0.005 {
        target.warn(t!(
            "In Moodle its best answer earns {percent}%, where Moodle expects 100%.",
            percent = language::number(write_percent(best))
        ));
    }
    target.start(if target.calculated.is_some() { "calculatedmulti" } else { "multichoice" });
    let has_labels = mcq.letters().bare().into_iter().zip(&mcq.choices).any(|(bare, it)| bare.trim() != it.text.trim());
    let is_shuffled = !has_labels && target.item.content.shuffles_freely();
    target.document.leaf("single", &[], &(!is_multiple).to_string());
    target.document.leaf("shuffleanswers", &[], &is_shuffled.to_string());
    target.document.leaf("answernumbering", &[], if has_labels { "none" } else { "ABCD" });
    for (choice, share) in mcq.choices.iter().zip(shares) {
        let percent = target.percent(share);
        target.start_answer(&[&choice.text, choice.feedback.as_deref().unwrap_or_default()], None);
        target.shown("answer", &[("fraction", &percent)], &choice.text);
        target.optional("feedback", choice.feedback.as_deref());
        target.end_answer(None);
    }
}

pub fn matching(target: &mut Target, config: &Match) -> Result<(), String> {
    let pairs = config.pairs.iter().map(|pair| (pair.prompt.as_str(), &pair.target));
    let all = pairs.chain(config.decoys.iter().map(|decoy| ("", decoy)));
    let all: Vec<(&str, String)> = all.map(|(prompt, text)| (prompt, target.in_menu(text))).collect();
    all.iter().try_for_each(|(_, html)| limits::check_target(html))?;
    target.forget_images();
    target.start("matching");
    target.document.leaf("shuffleanswers", &[], "true");
    for (prompt, html) in all {
        target.shown("subquestion", &[], prompt);
        target.open("answer", &[], &html).close().close();
    }
    Ok(())
}

pub fn ordering(target: &mut Target, order: &Order) {
    let grading = match order.policy {
        Some(OrderPolicy::Pairs) => "RELATIVE_ALL_PREVIOUS_AND_NEXT",
        Some(OrderPolicy::AllOrNothing) | None => "ALL_OR_NOTHING",
    };
    target.start("ordering");
    target.document.leaf("layouttype", &[], "VERTICAL").leaf("selecttype", &[], "ALL");
    target.document.leaf("selectcount", &[], &order.items.len().to_string()).leaf("gradingtype", &[], grading);
    target.document.leaf("showgrading", &[], "SHOW").leaf("numberingstyle", &[], "none");
    // Without this element, Moodle 4.4 stops with a database error.
    target.document.leaf("shownumcorrect", &[], "");
    for (position, item) in order.items.iter().enumerate() {
        target.shown("answer", &[("fraction", &(position + 1).to_string())], item).close();
    }
}
