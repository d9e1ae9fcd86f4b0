//! Which questions a run gets.

use std::collections::HashSet;

use quizhall_api::practice::{Mark, RunMode, RunOptions};
use quizhall_core::category::CategoryPath;
use quizhall_core::id::QuestionId;
use quizhall_core::random::{Shuffle, shuffled};
use quizhall_core::text::{excerpt, fold};
use quizhall_core::{Invalid, t};

use super::cards::Studied;
use super::categories::Weighted;
use super::due::Due;
use super::twins::Twins;
use crate::platform::error::ApiError;

const MAX_QUESTIONS: usize = 5000;

fn nothing(message: impl Into<String>) -> ApiError {
    ApiError::conflict("nothing_to_practise", message)
}

fn in_category<'a>(all: &'a [Studied], name: Option<&str>) -> Result<Vec<&'a Studied>, ApiError> {
    let Some(wanted) = CategoryPath::parse(name.unwrap_or_default())? else { return Ok(all.iter().collect()) };
    let those = |is_wanted: &dyn Fn(&str) -> bool| {
        let is_in = |question: &&Studied| question.category.iter().flat_map(CategoryPath::lineage).any(is_wanted);
        Some(all.iter().filter(is_in).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    let folded = fold(wanted.as_str());
    those(&|path| path == wanted.as_str()).or_else(|| those(&|path| fold(path) == folded)).ok_or_else(|| {
        ApiError::not_found(t!("No question is in the category '{name}'.", name = excerpt(wanted.as_str())))
    })
}

fn filtered<'a>(all: &'a [Studied], options: &RunOptions) -> Result<Vec<&'a Studied>, ApiError> {
    let mut questions = in_category(all, options.category.as_deref())?;
    questions.retain(|Studied { marks, .. }| match options.marked {
        Some(Mark::Disabled) => marks.disabled,
        Some(Mark::Important) => marks.important && !marks.disabled,
        None => !marks.disabled || options.retake.is_some(),
    });
    if questions.is_empty() {
        return Err(nothing(if all.is_empty() {
            t!("This quiz has no questions yet.")
        } else if options.marked.is_none() {
            t!("Each of these questions is hidden by 'Never show again'.")
        } else {
            t!("No question has the marks asked for.")
        }));
    }
    let (from, to) = (options.from.unwrap_or(1), options.to.unwrap_or(usize::MAX));
    if !(1..=to.min(questions.len())).contains(&from) {
        let message = t!("The range must start from 1 to {last}, and not after its end.", last = questions.len());
        return Err(Invalid::new("from", message).into());
    }
    Ok(questions.into_iter().take(to).skip(from - 1).collect())
}

/// What the picking depends on, beside the options.
pub struct Occasion {
    /// For a run of today's work.
    pub due: Option<(Due, Twins)>,
    /// The questions that a retake is about, or that are often missed.
    pub only: Option<HashSet<QuestionId>>,
}

pub fn questions<'a>(
    all: &'a [Studied],
    options: &RunOptions,
    occasion: &Occasion,
    weighted: Option<&Weighted>,
    chance: &mut dyn Shuffle,
) -> Result<Vec<&'a Studied>, ApiError> {
    let count = options.count.unwrap_or(MAX_QUESTIONS);
    if !(1..=MAX_QUESTIONS).contains(&count) {
        return Err(Invalid::new("count", t!("A run has 1 to {max} questions.", max = MAX_QUESTIONS)).into());
    }
    let mut picked = filtered(all, options)?;
    picked.retain(|question| occasion.only.as_ref().is_none_or(|only| only.contains(&question.id)));
    match options.mode {
        RunMode::Mistakes => picked.retain(|question| question.card.is_some_and(|card| card.missed)),
        RunMode::Due if options.retake.is_none() => {
            picked = occasion.due.iter().flat_map(|(due, twins)| twins.apart(due.among(&picked, all))).collect()
        }
        RunMode::Due | RunMode::Random | RunMode::Ordered => {}
    }
    if picked.is_empty() {
        return Err(nothing(match options.mode {
            _ if options.often_missed => t!("There are no questions that you keep missing."),
            RunMode::Due => t!("Nothing more is due today."),
            RunMode::Mistakes => t!("There are no mistakes to practise."),
            RunMode::Random | RunMode::Ordered => t!("None of those questions is left."),
        }));
    }
    if let Some(weighted) = weighted {
        if options.mode != RunMode::Random {
            return Err(
                Invalid::new("weights", t!("Weights are for a random draw, and no other mode takes them.")).into()
            );
        }
        picked = weighted.draw(picked, (options.count, MAX_QUESTIONS), chance)?;
    }
    let is_drawn = matches!(options.mode, RunMode::Random | RunMode::Mistakes);
    if is_drawn {
        picked = shuffled(picked, chance);
    }
    picked.truncate(count);
    match (is_drawn, options.shuffle_questions) {
        (true, Some(false)) => picked.sort_by_key(|question| question.id),
        (false, Some(true)) => picked = shuffled(picked, chance),
        _ => {}
    }
    Ok(picked)
}
