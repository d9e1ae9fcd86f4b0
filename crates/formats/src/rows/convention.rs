//! What a key means. Among 2, 4, 6 and 8, the key `2` may be the first choice, the second or the third. That is decided
//! once for a whole file, from its headings and all its keys, or else by the person who imports it.

use quizhall_core::t;
use quizhall_core::text::excerpt;

use super::key::{Key, Slots, Way, letters_of};
use crate::{Keys, Refusal, Remedy};

/// How many times more keys must point one way than the other for the rest to be slips.
const CLEAR_MAJORITY: usize = 10;

/// How one file gives its keys.
pub struct Convention {
    said: Option<Keys>,
    /// The number of the first choice, if that is certain.
    first: Option<usize>,
    /// For each way, how many keys can be read in no other.
    votes: [usize; 3],
    /// How many keys are texts that name no choice.
    strays: usize,
    has_numbers: bool,
    /// The number of the first choice, if the headings say it.
    first_by_headings: Option<usize>,
    /// Whether every key is the text of a choice, in a file whose shape says that it may be.
    pub has_only_texts: bool,
}

/// A key of 0 can only count from 0, and one of 4 among four choices only from 1.
fn first_number<'a>(keys: impl Iterator<Item = &'a Key> + Clone) -> Option<usize> {
    let numbers = keys.clone().filter(|key| key.numbers.is_some() && key.hints.counts_from.is_none());
    let sure = numbers.clone().filter(|key| key.by_text.is_none() || key.hints.declared == Some(Way::Number));
    let zeros = sure.clone().filter(|key| key.numbers.iter().any(|all| all.contains(&0))).count();
    let lasts = sure.clone().filter(|key| key.by_number(1).is_some() && key.by_number(0).is_none()).count();
    let mut usual = numbers.map(|key| key.hints.usually_from);
    let usual = usual.next().flatten().filter(|&first| usual.all(|other| other == Some(first)));
    // Where people count from 1, a 0 here and there may stand for "not known yet".
    let zeros_are_few = usual == Some(1) && (zeros < 2 || zeros * CLEAR_MAJORITY < sure.count());
    match (zeros, lasts) {
        (0, 0) => usual,
        (_, 0) => (!zeros_are_few).then_some(0),
        _ if zeros * CLEAR_MAJORITY <= lasts || zeros_are_few && zeros <= lasts => Some(1),
        _ => (lasts * CLEAR_MAJORITY <= zeros).then_some(0),
    }
}

impl Convention {
    pub fn of<'a>(keys: impl Iterator<Item = &'a Key> + Clone, said: Option<Keys>) -> Result<Self, Refusal> {
        let whole = keys.clone().filter(|key| !key.is_decimal);
        let mut convention = Self {
            said,
            first: said.map(|said| usize::from(said != Keys::FromZero)).or_else(|| first_number(whole.clone())),
            votes: [0; 3],
            strays: whole.clone().filter(|key| key.numbers.is_none() && key.all(1).is_empty()).count(),
            has_numbers: whole.clone().any(Key::may_be_position),
            first_by_headings: whole.clone().find(|key| key.may_be_position()).and_then(|key| key.hints.counts_from),
            has_only_texts: said.is_none() && keys.clone().all(|key| key.hints.prefers_text && key.by_text.is_some()),
        };
        for key in whole.clone() {
            let first = convention.first_for(key).unwrap_or(usize::from(key.by_number(0).is_none()));
            if let [(way, _)] = key.all(first)[..] {
                convention.votes[way as usize] += 1;
            }
        }
        let [texts, letters, numbers] = convention.votes;
        let is_open = |key: &&Key| {
            let first = convention.first_for(key);
            first.is_none() && numbers >= texts + letters && key.may_be_position()
                || texts + letters + numbers == 0 && key.all(first.unwrap_or(1)).len() > 1
        };
        match whole.filter(is_open).find_map(|key| convention.resolve(key).err()) {
            Some(cause) => Err(Refusal {
                reason: t!("Nothing in the file settles what its keys mean. {cause}", cause),
                remedy: Some(Remedy::SayKeys),
            }),
            None => Ok(convention),
        }
    }

    /// How numbers were read, so that a person can check it and say otherwise.
    pub fn counted(&self) -> Option<Keys> {
        let are_texts = self.has_only_texts || self.votes[Way::Text as usize] > self.votes[Way::Number as usize];
        let found = match self.first_by_headings.or(self.first) {
            _ if are_texts => Keys::Text,
            Some(0) => Keys::FromZero,
            _ => Keys::FromOne,
        };
        self.has_numbers.then_some(self.said.unwrap_or(found))
    }

    fn first_for(&self, key: &Key) -> Option<usize> {
        key.hints.counts_from.filter(|_| self.said.is_none()).or(self.first)
    }

    fn prefers(&self, key: &Key, way: Way, other: Way) -> bool {
        let (votes, against) = (self.votes[way as usize], self.votes[other as usize]);
        match self.said {
            Some(said) => (way == Way::Text) == (said == Keys::Text),
            None if key.hints.declared == Some(way) => votes >= against,
            // In the manual's shape a number is text, until another key of the file can only be a position.
            None if key.hints.prefers_text && (way, other) == (Way::Text, Way::Number) && against == 0 => true,
            None => votes > against * CLEAR_MAJORITY,
        }
    }

    /// Whether a number can be a choice's position at all. Where keys are texts, one that is no choice is a slip.
    fn may_count(&self, key: &Key) -> bool {
        let (texts, numbers) = (self.votes[Way::Text as usize], self.votes[Way::Number as usize]);
        let is_slip =
            key.choices_are_numbers && texts > numbers || key.hints.declared.is_none() && self.strays > numbers;
        match self.said {
            Some(said) => said != Keys::Text,
            None if key.is_decimal => self.prefers(key, Way::Number, Way::Text),
            None if key.by_text.is_some() => !self.prefers(key, Way::Text, Way::Number),
            None => !is_slip,
        }
    }

    pub fn resolve(&self, key: &Key) -> Result<Slots, String> {
        let (shown, first, may_count) = (excerpt(&key.text), self.first_for(key), self.may_count(key));
        if let Some(slots) = key.by_text.as_ref().filter(|_| self.has_only_texts) {
            return Ok(slots.clone());
        }
        if first.is_none() && may_count && key.may_be_position() {
            return Err(match &key.either {
                Some([zero, one]) => {
                    t!(
                        "The key '{shown}' may count from 0 or from 1, and so mean '{zero}' or '{one}'.",
                        shown,
                        zero,
                        one
                    )
                }
                None => t!("The key '{shown}' may count from 0 or from 1.", shown),
            });
        }
        let mut all = key.all(first.unwrap_or(1));
        all.retain(|(way, _)| may_count || *way != Way::Number);
        let wins = |(way, slots): &&(Way, Slots)| {
            all.iter().all(|(other, same)| same == slots || self.prefers(key, *way, *other))
        };
        match (all.iter().find(wins), all.as_slice()) {
            (Some((_, slots)), _) => Ok(slots.clone()),
            (None, [(_, by_text), (_, other), ..]) => Err(t!(
                "The key '{shown}' could be the text of choice {one} or stand for choice {other}.",
                shown,
                one = letters_of(by_text),
                other = letters_of(other)
            )),
            (None, _) => Err(t!("The key '{shown}' is not the letter, the number or the text of a choice.", shown)),
        }
    }
}
