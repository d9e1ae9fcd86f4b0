//! Which questions a run gets.

use std::collections::HashSet;

use quizhall_api::practice::{Mark, RunMode, RunOptions};
use quizhall_core::Invalid;
use quizhall_core::category::CategoryPath;
use quizhall_core::id::QuestionId;
use quizhall_core::random::{Shuffle, shuffled};
use quizhall_core::text::{excerpt, fold};

use super::cards::Studied;
use super::due::Due;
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
    those(&|path| path == wanted.as_str())
        .or_else(|| those(&|path| fold(path) == folded))
        .ok_or_else(|| ApiError::not_found(format!("No question is in the category '{}'.", excerpt(wanted.as_str()))))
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
            "This quiz has no questions yet."
        } else if options.marked.is_none() {
            "Each of these questions is hidden by 'Never show again'."
        } else {
            "No question has the marks asked for."
        }));
    }
    let (from, to) = (options.from.unwrap_or(1), options.to.unwrap_or(usize::MAX));
    if !(1..=to.min(questions.len())).contains(&from) {
        let message = format!("The range must start from 1 to {}, and not after its end.", questions.len());
        return Err(Invalid::new("from", message).into());
    }
    Ok(questions.into_iter().take(to).skip(from - 1).collect())
}

/// What the picking depends on, beside the options.
pub struct Occasion {
    /// For a run of today's work.
    pub due: Option<Due>,
    /// The questions that a retake is about.
    pub retaken: Option<HashSet<QuestionId>>,
}

pub fn questions<'a>(
    all: &'a [Studied],
    options: &RunOptions,
    occasion: &Occasion,
    chance: &mut dyn Shuffle,
) -> Result<Vec<&'a Studied>, ApiError> {
    let count = options.count.unwrap_or(MAX_QUESTIONS);
    if !(1..=MAX_QUESTIONS).contains(&count) {
        return Err(Invalid::new("count", format!("A run has 1 to {MAX_QUESTIONS} questions.")).into());
    }
    let mut picked = filtered(all, options)?;
    match (&occasion.retaken, options.mode) {
        (Some(retaken), _) => picked.retain(|question| retaken.contains(&question.id)),
        (None, RunMode::Mistakes) => picked.retain(|question| question.card.is_some_and(|card| card.missed)),
        (None, RunMode::Due) => picked = occasion.due.iter().flat_map(|due| due.among(&picked, all)).collect(),
        (None, RunMode::Random | RunMode::Ordered) => {}
    }
    if picked.is_empty() {
        return Err(nothing(match options.mode {
            RunMode::Due => "Nothing more is due today.",
            RunMode::Mistakes => "There are no mistakes to practise.",
            RunMode::Random | RunMode::Ordered => "None of those questions is left.",
        }));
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
