//! The order in which one learner is shown a question's choices.

use serde::{Deserialize, Serialize};

/// For each of a question's lists, the written position of what is shown first, second, and so on.
///
/// It is stored as it serialises. The same shape says where a correction has moved each choice.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Layout(pub Vec<Vec<usize>>);

impl Layout {
    pub fn list(&self, list: usize) -> &[usize] {
        self.0.get(list).map_or(&[], Vec::as_slice)
    }

    pub(super) fn written_position(&self, list: usize, shown: usize) -> Option<usize> {
        self.list(list).get(shown).copied()
    }

    pub(super) fn shown_position(&self, list: usize, written: usize) -> Option<usize> {
        self.list(list).iter().position(|&position| position == written)
    }

    /// One list's entries, in the order in which they are shown.
    pub(super) fn arrange<'a, T>(&'a self, list: usize, written: &'a [T]) -> impl Iterator<Item = &'a T> {
        self.list(list).iter().filter_map(|&position| written.get(position))
    }

    fn renumbered(&self, to: impl Fn(usize, usize) -> Option<usize>) -> Self {
        let list = |(list, order): (usize, &Vec<usize>)| order.iter().filter_map(|&from| to(list, from)).collect();
        Self(self.0.iter().enumerate().map(list).collect())
    }

    /// The same order on the screen, for a correction that made these `moves`.
    pub fn after(&self, moves: &Self) -> Self {
        self.renumbered(|list, position| moves.written_position(list, position))
    }

    /// The reverse of [`Layout::after`].
    pub fn before(&self, moves: &Self) -> Self {
        self.renumbered(|list, position| moves.shown_position(list, position))
    }
}

/// Where each of the `old` texts stands among the `new` ones, if the two lists offer the same.
/// Texts that stand twice keep their order, or with `are_twins_one` are one choice.
pub(super) fn moves(old: &[&str], new: &[&str], are_twins_one: bool) -> Option<Vec<usize>> {
    let moved = |(position, text): (usize, &&str)| {
        let twins_before = old.iter().take(position).filter(|earlier| *earlier == text && !are_twins_one).count();
        new.iter().enumerate().filter(|(_, other)| *other == text).nth(twins_before).map(|(moved, _)| moved)
    };
    let has_no_more = if are_twins_one { new.iter().all(|text| old.contains(text)) } else { old.len() == new.len() };
    old.iter().enumerate().map(moved).collect::<Option<_>>().filter(|_| has_no_more)
}
