//! A file's questions, each once, with their places in it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use quizhall_api::imports::Problem;
use quizhall_core::t;
use quizhall_core::text::excerpt;
use quizhall_core::time::Timestamp;
use quizhall_formats::Item;

use super::problem_with;
use crate::bank::questions::Incoming;

/// Two items with the same text and answers are one question, even with two source ids. The first stands, with the
/// longest history.
#[derive(Default)]
pub struct Candidates {
    pub(super) distinct: Vec<(String, Incoming)>,
    /// The position of each of those among the file's items.
    positions: Vec<usize>,
    pub(super) repeats: u64,
    /// The first of the repeats.
    pub(super) named_repeats: Vec<Problem>,
    /// One for each repeat that has another answer.
    pub(super) warnings: Vec<Problem>,
}

/// A file may be one question 200,000 times.
pub const MOST_NAMED: usize = 1000;

pub fn duplicate(at: &str, item: &Item, twin: &str) -> Problem {
    problem_with(at, item, &t!("It is a duplicate of {twin}.", twin))
}

pub fn other_key(at: &str, item: &Item, twin: &str) -> Problem {
    let question = excerpt(&item.content.excerpt().text);
    Problem {
        at: at.to_owned(),
        reason: t!("'{question}' was skipped as a duplicate of {twin}, but has another answer.", question, twin),
    }
}

impl Candidates {
    pub fn of(items: impl IntoIterator<Item = (String, Item, Timestamp)>) -> Self {
        let mut candidates = Self::default();
        let mut firsts = HashMap::new();
        for (position, (at, item, created_at)) in items.into_iter().enumerate() {
            let question = Incoming::loaded(item, created_at);
            match firsts.entry(question.derived.fingerprint.clone()) {
                Entry::Vacant(first) => {
                    first.insert(candidates.distinct.len());
                    candidates.distinct.push((at, question));
                    candidates.positions.push(position);
                }
                Entry::Occupied(first) => {
                    candidates.repeats += 1;
                    let Some((first_at, first)) = candidates.distinct.get_mut(*first.get()) else { continue };
                    if question.item.history.len() > first.item.history.len() {
                        first.item.history.clone_from(&question.item.history);
                    }
                    if candidates.named_repeats.len() < MOST_NAMED {
                        candidates.named_repeats.push(duplicate(&at, &question.item, first_at));
                    }
                    if !first.item.content.has_key_of(&question.item.content) {
                        candidates.warnings.push(other_key(&at, &question.item, first_at));
                    }
                }
            }
        }
        candidates
    }

    /// Gives the items these source ids, in their order, if there is one for each.
    pub fn identify(&mut self, source_ids: &[String]) {
        if source_ids.len() as u64 == self.distinct.len() as u64 + self.repeats {
            for ((_, question), &position) in self.distinct.iter_mut().zip(&self.positions) {
                question.item.source_id = source_ids.get(position).cloned();
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.distinct.is_empty()
    }
}
