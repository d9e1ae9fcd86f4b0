//! Keys that stand apart from their questions, in a list or a table by number.

mod compact;
mod find;

use std::collections::{BTreeMap, BTreeSet};

pub use find::take;

use super::Dialect;
use super::drafts::{Draft, Paper};
use super::key::starts_with_letters;
use super::line::Line;
use super::lines;
use crate::Unreadable;
use crate::rows::names::judgement;

pub struct Listed<'a> {
    pub line: usize,
    pub number: usize,
    pub key: String,
    /// The lines below it.
    pub notes: Vec<Line<'a>>,
}

/// The lists that stand together, and the line at which they start.
pub struct KeyList<'a> {
    pub line: usize,
    pub keys: Vec<Listed<'a>>,
}

/// A file's lines without its lists of keys, and those. What only looked like such a list, since few of its keys fit a
/// question, stays among the lines.
pub fn apart(text: &str, dialect: Dialect) -> Result<(Vec<Line<'_>>, Vec<KeyList<'_>>), Unreadable> {
    let (mut lines, lists) = take(lines::of(text, dialect)?, |_| true);
    if lists.is_empty() {
        return Ok((lines, lists));
    }
    let is_plain = |listed: &&Listed| starts_with_letters(&listed.key) || judgement(&listed.key).is_some();
    let fitting = matched(&lists, &Paper::of(&mut lines)?.drafts).into_iter().flatten().filter(is_plain);
    let fitting: BTreeSet<usize> = fitting.map(|listed| listed.line).collect();
    let fits =
        |list: &KeyList| list.keys.iter().filter(|key| fitting.contains(&key.line)).count() * 5 > list.keys.len();
    let starts: BTreeSet<usize> = lists.into_iter().filter(fits).map(|list| list.line).collect();
    drop(lines);
    Ok(take(lines::of(text, dialect)?, |line| starts.contains(&line)))
}

/// The listed key of each draft. A list is about the questions since the list before it. Where their numbers start
/// anew, the list's must do so just as often, and a key that could be for either of two questions is for neither.
pub fn matched<'k, 'a>(lists: &'k [KeyList<'a>], drafts: &[Draft]) -> Vec<Option<&'k Listed<'a>>> {
    let mut found = vec![None; drafts.len()];
    let mut start = 0;
    for list in lists {
        let end = drafts.partition_point(|draft| draft.line() < list.line).max(start);
        let is_unnumbered =
            drafts[start..end].iter().all(|draft| draft.number().is_none()) && end - start == list.keys.len();
        let mut by_number = BTreeMap::<usize, (Vec<usize>, Vec<&Listed>)>::new();
        for (position, draft) in (start..).zip(&drafts[start..end]) {
            let number = draft.number().or(is_unnumbered.then_some(position - start + 1));
            number.into_iter().for_each(|number| by_number.entry(number).or_default().0.push(position));
        }
        list.keys.iter().for_each(|listed| by_number.entry(listed.number).or_default().1.push(listed));
        for (mut positions, mut keys) in by_number.into_values() {
            if positions.len() != keys.len() {
                positions.retain(|&position| !drafts[position].may_be_prose);
            }
            if positions.len() != keys.len() {
                positions.retain(|&position| !drafts[position].choices.is_empty());
                keys.retain(|listed| starts_with_letters(&listed.key));
            }
            // A table of keys is often followed by the same keys, explained.
            if positions.len() == 1
                && keys.windows(2).all(|pair| pair[0].key.chars().next() == pair[1].key.chars().next())
            {
                keys.drain(..keys.len().saturating_sub(1));
            }
            if positions.len() == keys.len() {
                positions.into_iter().zip(keys).for_each(|(position, listed)| found[position] = Some(listed));
            }
        }
        start = end;
    }
    found
}

/// The keys whose number is that of no question that got one.
pub fn unmatched<'k, 'a>(lists: &'k [KeyList<'a>], matched: &[Option<&Listed>]) -> Vec<&'k Listed<'a>> {
    let used: BTreeSet<(usize, usize)> =
        matched.iter().flatten().map(|it| (lists.partition_point(|list| list.line <= it.line), it.number)).collect();
    let of_list = |(list, position): (&'k KeyList<'a>, usize)| list.keys.iter().map(move |listed| (position, listed));
    lists
        .iter()
        .zip(1..)
        .flat_map(of_list)
        .filter(|(position, listed)| !used.contains(&(*position, listed.number)))
        .map(|(_, listed)| listed)
        .collect()
}
