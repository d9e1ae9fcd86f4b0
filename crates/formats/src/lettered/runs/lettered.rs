//! Choices whose letters follow each other.

use super::{Run, gathered};
use crate::lettered::label::Label;
use crate::lettered::line::Line;

pub fn of(lines: &[Line]) -> Vec<Run> {
    gathered(lines, |place| starts(lines, place), |open, place| joins(lines, open, place).unwrap_or(false))
}

fn label_at(lines: &[Line], place: usize) -> Option<Label> {
    lines.get(place)?.label()
}

/// "A company…" is no choice, unless a B follows it.
fn starts(lines: &[Line], place: usize) -> bool {
    let Some(own) = label_at(lines, place).filter(|own| own.is_at(0)) else { return false };
    let [next, after] = [1, 2].map(|ahead| label_at(lines, place + ahead));
    own.is_sure
        || [next, after].into_iter().flatten().any(|other| other.follows(own) && other.is_like(own))
        || next.is_some_and(|next| next.follows(own)) && after.is_some() && !lines[place].goes_on
}

fn joins(lines: &[Line], open: &[usize], place: usize) -> Option<bool> {
    let (line, &last_place) = (&lines[place], open.last()?);
    let (own, last) = (line.label()?, lines[last_place].label()?);
    let is_next_line = place == last_place + 1;
    let is_followed = label_at(lines, place + 1).is_some_and(|next| next.follows(own));
    let is_due = own.follows(last) || own.is_at(open.len());
    Some(match (is_due, own.is_sure && last.is_sure) {
        _ if line.level.is_some() && lines[last_place].level.is_none() => false,
        (true, true) => true,
        (true, false) if own.is_like(last) => is_next_line || own.mark != ' ',
        (true, false) => is_next_line && (open.len() > 1 || is_followed),
        // After an A, another starts the real choices, as below "A. Smith wrote…", unless the key comes next.
        (false, true) if own.is_at(0) => is_next_line && open.len() == 1 && lines.get(place + 1)?.is_key(),
        // A mistyped letter matters only if the key names it.
        (false, true) => {
            let is_near = lines[last_place + 1..place].iter().all(|between| between.goes_on);
            is_near && own.is_like(last) && !line.value().is_empty() && !line.asks()
        }
        (false, false) => false,
    })
}
