//! Among 2, 4, 6 and 8, the key `2` may be the first choice or the second. The header or the sheet's other keys must
//! settle that, or the question is refused.

use quizhall_core::text::excerpt;

use super::entry::Entry;
use super::header::Header;
use super::key::{Readings, Slots, Way, is_pointer, letters_of};
use super::names::Role;
use crate::{Keys, Refusal, Remedy};

/// How one sheet gives its keys.
pub struct Convention {
    pub keys: Option<Keys>,
    declared: Option<Way>,
    /// The number of the first choice, if that is certain.
    first: Option<usize>,
    /// For each way, how many keys can be read in no other.
    votes: [usize; 3],
    /// How many keys are texts that name no choice.
    strays: usize,
    /// Whether every key looks like the letter or the number of a choice.
    pub has_only_pointers: bool,
}

impl Convention {
    pub fn of(header: &Header, entries: &[Entry], said: Option<Keys>) -> Result<Self, Refusal> {
        let keys = entries.iter().filter_map(|entry| entry.readings.as_ref()).filter(|key| !key.is_decimal);
        let numbers = keys.clone().filter(|key| key.by_text.is_none());
        let only_from = |first: usize| {
            numbers.clone().filter(|key| key.by_number(first).is_some() && key.by_number(1 - first).is_none()).count()
        };
        // A 0 here and there may stand for "not known yet", and must not shift all the other keys.
        let first = said.map(|keys| usize::from(keys != Keys::FromZero)).or(header.counts_from).or_else(|| {
            let zeros = numbers.clone().filter(|key| key.numbers.as_ref().is_some_and(|all| all.contains(&0))).count();
            match (zeros, only_from(1)) {
                (0, 0) if header.key_is_index => None,
                (zeros, lasts) if zeros <= lasts => Some(1),
                (zeros, 0) if header.key_is_index || zeros >= 2 && zeros * 10 >= numbers.clone().count() => Some(0),
                _ => None,
            }
        });
        if first.is_none() {
            let reason = "The file's keys may count from 0 or from 1.".to_owned();
            return Err(Refusal { reason, remedy: Some(Remedy::SayKeys) });
        }
        let counted = if first == Some(0) { Keys::FromZero } else { Keys::FromOne };
        let read_as = keys.clone().any(|key| key.numbers.is_some()).then_some(said.unwrap_or(counted));
        let strays = keys.clone().filter(|key| key.numbers.is_none() && key.all(1).is_empty()).count();
        let mut votes = [0; 3];
        for key in keys {
            if let [(way, _)] = key.all(first.unwrap_or(1))[..] {
                votes[way as usize] += 1;
            }
        }
        let has_only_pointers = entries.iter().filter_map(|entry| entry.text(Role::Key)).all(is_pointer);
        Ok(Self { keys: read_as, declared: header.declared, first, votes, strays, has_only_pointers })
    }

    pub fn counts_from_zero(&self) -> bool {
        self.first == Some(0)
    }

    fn prefers(&self, way: Way, other: Way) -> bool {
        let (votes, against) = (self.votes[way as usize], self.votes[other as usize]);
        if self.declared == Some(way) { votes >= against } else { votes > against * 10 }
    }

    pub fn resolve(&self, key: &str, readings: &Readings) -> Result<Slots, String> {
        let key = excerpt(key);
        if self.first.is_none() && (0..=1).any(|first| readings.by_number(first).is_some()) {
            return Err(format!("The key '{key}' may count from 0 or from 1. Give the keys as letters."));
        }
        let mut all = readings.all(self.first.unwrap_or(1));
        // Where keys are texts, a number that is none of the choices is a slip, and not a position.
        let (texts, numbers) = (self.votes[Way::Text as usize], self.votes[Way::Number as usize]);
        let is_slip =
            readings.choices_are_numbers && texts > numbers || self.declared.is_none() && self.strays > numbers;
        if readings.is_decimal && !self.prefers(Way::Number, Way::Text) || is_slip && readings.by_text.is_none() {
            all.retain(|(way, _)| *way != Way::Number);
        }
        let wins =
            |(way, slots): &&(Way, Slots)| all.iter().all(|(other, same)| same == slots || self.prefers(*way, *other));
        match (all.iter().find(wins), all.as_slice()) {
            (Some((_, slots)), _) => Ok(slots.clone()),
            (None, [(_, by_text), (way, other), ..]) => Err(format!(
                "The key '{key}' could be the text of choice {} or stand for choice {}. {}",
                letters_of(by_text),
                letters_of(other),
                match way {
                    Way::Number => "Give it as a letter.",
                    _ => "Give it as a number.",
                }
            )),
            (None, _) => Err(format!("The key '{key}' is not the letter, the number or the text of a choice.")),
        }
    }
}
