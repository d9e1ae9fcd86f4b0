//! Which of a quiz's questions each of a file's is.

use std::collections::HashMap;
use std::hash::Hash;

use super::likeness;
use crate::question::{Content, Fingerprint};
use crate::text::canonical;
use crate::words;

words! {
    pub enum MatchedBy {
        Id = "id",
        Name = "name",
        Text = "text",
        Likeness = "likeness",
    }
}

/// A question of the file, or one state of a question of the quiz.
#[derive(Clone, Copy)]
pub struct Offered<'a> {
    /// What the file's own program knows it by.
    pub source_id: Option<&'a str>,
    pub name: Option<&'a str>,
    pub content: &'a Content,
    pub fingerprint: &'a Fingerprint,
}

/// A question of the quiz. A file may follow from the last one, or from an export, so either state of it may match.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub now: Offered<'a>,
    pub as_loaded: Offered<'a>,
    /// Only its id or its very text finds it there.
    pub is_in_trash: bool,
}

struct Pairing<'a> {
    held: &'a [Held<'a>],
    file: &'a [Offered<'a>],
    pairs: Vec<Option<(usize, MatchedBy)>>,
    is_taken: Vec<bool>,
}

/// The place of each key that stands once.
fn unique<Key: Hash + Eq>(keys: impl Iterator<Item = (usize, Option<Key>)>) -> HashMap<Key, Option<usize>> {
    let mut places = HashMap::new();
    for (place, key) in keys.filter_map(|(place, key)| Some((place, key?))) {
        places.entry(key).and_modify(|twice| *twice = None).or_insert(Some(place));
    }
    places
}

impl<'a> Pairing<'a> {
    fn link(&mut self, held: usize, offered: usize, by: MatchedBy) {
        if !self.is_taken[held] && self.pairs[offered].is_none() {
            (self.is_taken[held], self.pairs[offered]) = (true, Some((held, by)));
        }
    }

    /// Their source has said that they are two, if it gave each an id and those have not matched.
    fn may_be_one(&self, held: usize, offered: usize) -> bool {
        self.held[held].as_loaded.source_id.and(self.file[offered].source_id).is_none()
    }

    fn states(&self, is_in_trash: bool) -> [Vec<(usize, Offered<'a>)>; 2] {
        let held = || self.held.iter().enumerate().filter(|(_, held)| held.is_in_trash == is_in_trash);
        [
            held().map(|(place, held)| (place, held.now)).collect(),
            held().map(|(place, held)| (place, held.as_loaded)).collect(),
        ]
    }

    fn is_done(&self) -> bool {
        !self.pairs.contains(&None) || !self.is_taken.contains(&false)
    }

    /// For a key that proves two questions to be one. Of several that have it, the last is taken.
    fn by_proof<Key: Hash + Eq>(&mut self, by: MatchedBy, is_in_trash: bool, key: impl Fn(Offered<'a>) -> Option<Key>) {
        for state in self.states(is_in_trash) {
            let free = state.into_iter().filter(|&(place, _)| !self.is_taken[place]);
            let places: HashMap<Key, usize> = free.filter_map(|(place, held)| Some((key(held)?, place))).collect();
            for (offered, &question) in self.file.iter().enumerate() {
                if let Some(&held) = key(question).and_then(|key| places.get(&key)) {
                    self.link(held, offered, by);
                }
            }
        }
    }

    /// For a key that says nothing if two questions of one side share it, as "Which of these is true?" does.
    fn by_unique<Key: Hash + Eq>(&mut self, by: MatchedBy, key: impl Fn(Offered<'a>) -> Option<Key>) {
        if self.is_done() {
            return;
        }
        let in_file = unique(self.file.iter().map(|&offered| key(offered)).enumerate());
        for state in self.states(false) {
            for (key, held) in unique(state.into_iter().map(|(place, held)| (place, key(held)))) {
                if let (Some(held), Some(&Some(offered))) = (held, in_file.get(&key))
                    && (by == MatchedBy::Id || self.may_be_one(held, offered))
                {
                    self.link(held, offered, by);
                }
            }
        }
    }

    /// Whether a matched question now has the name that was another's alone. Then the other names prove nothing either.
    fn have_names_shifted(&self) -> bool {
        let [now, _] = self.states(false);
        let owners = unique(now.into_iter().map(|(place, held)| (place, held.name)));
        self.file.iter().zip(&self.pairs).any(|(offered, pair)| {
            let owner = offered.name.and_then(|name| *owners.get(name)?);
            owner.zip(*pair).is_some_and(|(owner, (held, _))| owner != held)
        })
    }

    fn by_likeness(&mut self) {
        let [now, mut as_loaded] = self.states(false);
        as_loaded.retain(|&(place, state)| state.content != self.held[place].now.content);
        let old = now.into_iter().chain(as_loaded).filter(|&(place, _)| !self.is_taken[place]);
        let old: Vec<_> = old.map(|(place, held)| (place, held.content)).collect();
        let new = self.file.iter().enumerate().filter(|&(place, _)| self.pairs[place].is_none());
        let new: Vec<_> = new.map(|(place, offered)| (place, offered.content)).collect();
        for (held, offered) in likeness::pairs(&old, &new, |held, offered| self.may_be_one(held, offered)) {
            self.link(held, offered, MatchedBy::Likeness);
        }
    }
}

/// For each of the file's questions, the place in `held` of the one that it is. No place is given twice. Unless the file
/// `is_whole` quiz, only an id or the very text makes a match, since the rest may well be new questions.
pub fn pair(held: &[Held], file: &[Offered], is_whole: bool) -> Vec<Option<(usize, MatchedBy)>> {
    let mut pairing = Pairing { held, file, pairs: vec![None; file.len()], is_taken: vec![false; held.len()] };
    pairing.by_unique(MatchedBy::Id, |question| question.source_id);
    // A name gives way to the very same question, because names such as Q1 and Q2 shift when one is put between.
    pairing.by_proof(MatchedBy::Text, false, |question| Some(question.fingerprint));
    if is_whole && !pairing.have_names_shifted() {
        pairing.by_unique(MatchedBy::Name, |question| question.name);
    }
    pairing.by_proof(MatchedBy::Id, false, |question| question.source_id);
    pairing.by_proof(MatchedBy::Id, true, |question| question.source_id);
    pairing.by_proof(MatchedBy::Text, true, |question| Some(question.fingerprint));
    if is_whole {
        pairing.by_unique(MatchedBy::Text, |question| Some(canonical(question.content.config.rules().prompt())));
        pairing.by_likeness();
    }
    pairing.pairs
}
