//! Choices with boxes. No letter says which is the first, so the text between two of them must.

use super::{Run, gathered};
use crate::lettered::choice::is_placeholder;
use crate::lettered::line::{Line, paragraphs};
use crate::lettered::sign::Sign;

pub fn of(lines: &[Line]) -> Vec<Run> {
    let is_box = |place: usize| lines[place].is_box();
    gathered(lines, is_box, |open, place| is_box(place) && !starts_question(lines, open, place))
}

/// Whether a choice has a sentence below it that is not indented into it.
fn has_sentence(choice: &[Line]) -> bool {
    let Some(first) = choice.first() else { return false };
    let is_sentence = |line: &Line| {
        (line.is_text() || line.is_numbered())
            && !line.is_quotation()
            && !line.source.trim_start().starts_with(['!', '<'])
    };
    let own = 1 + usize::from(is_placeholder(&first.value()));
    paragraphs(choice)
        .skip(own)
        .filter_map(<[_]>::first)
        .any(|line| line.indent() <= first.indent() && is_sentence(line))
}

/// Whether the lines from the last box up to the one at `place` hold the start of another question.
fn starts_question(lines: &[Line], open: &[usize], place: usize) -> bool {
    let Some((&last, earlier)) = open.split_last() else { return false };
    let (indent, between) = (lines[last].indent(), &lines[last + 1..place]);
    let holds_list = |line: &Line| {
        !line.goes_on && !line.is_code() && line.sign != Sign::Note && line.indent() < indent.min(lines[place].indent())
    };
    let asks = between.iter().any(|line| line.asks() && line.indent() <= indent);
    // Where the choice before has such text as well, it is how this question lays out its choices.
    let is_layout = || earlier.last().is_none_or(|&before| has_sentence(&lines[before..last]));
    between.iter().any(holds_list)
        || asks && !earlier.is_empty()
        || has_sentence(&lines[last..place]) && (asks || !is_layout())
}
