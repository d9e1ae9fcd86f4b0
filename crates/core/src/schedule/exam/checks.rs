//! Spot checks. The least work may have no review for weeks, and would learn how fast this learner forgets only when
//! it is too late to keep the days level.

use std::collections::BTreeMap;

use crate::day::Day;
use crate::random::{Random, shuffled};
use crate::schedule::Study;

/// Of a day's questions.
const CHECKED_PART: f32 = 0.3;
/// On a day with little work, one seen question in a hundred is checked, up to so many.
const CHECKS_A_DAY: f32 = 6.0;
/// With so many recent reviews to go by, more checks would tell little.
const ENOUGH_TESTS: f32 = 400.0;

impl Study<'_> {
    /// Questions drawn by chance, evenly from those last seen under 8, under 16, under 32 and so on days ago.
    pub(super) fn checks(&self, questions_today: f32, exam: Day) -> Vec<usize> {
        if self.memory.tests >= ENOUGH_TESTS || exam <= self.day.plus(1) {
            return Vec::new();
        }
        let mut by_age = BTreeMap::<u32, Vec<usize>>::new();
        for (position, card) in self.morning.iter().enumerate() {
            if let Some(age) = card.and_then(|card| self.day.since(card.last_day).checked_ilog2()) {
                by_age.entry(age.max(2)).or_default().push(position);
            }
        }
        let mut random = Random::new(self.day.0 as u64);
        let ages = shuffled(by_age.into_values(), &mut random);
        let mut drawn: Vec<(usize, usize)> =
            ages.into_iter().flat_map(|positions| shuffled(positions, &mut random).into_iter().enumerate()).collect();
        drawn.sort_by_key(|&(turn, _)| turn);
        let count = (questions_today * CHECKED_PART).max((drawn.len() as f32 / 100.0).min(CHECKS_A_DAY));
        drawn.into_iter().map(|(_, position)| position).take(count as usize).collect()
    }
}
