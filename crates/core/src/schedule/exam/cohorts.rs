//! Questions that are remembered alike are planned together, so that a large quiz takes no longer than a small one.

use std::collections::BTreeMap;

use crate::day::Day;
use crate::schedule::{Card, Memory};

const MOST_COHORTS: usize = 120;

pub struct Cohort {
    /// The weakest first.
    pub members: Vec<usize>,
    /// That of its middle member. None for the unseen questions.
    pub card: Option<Card>,
    /// Its mean recall at the exam, if it is not asked again.
    pub known: f32,
    /// It is among what is left of today's work.
    pub is_listed: bool,
}

pub fn of(cards: &[Option<Card>], listed: &[usize], memory: &Memory, today: Day, exam: Day) -> Vec<Cohort> {
    let mut is_listed = vec![false; cards.len()];
    for &position in listed {
        is_listed[position] = true;
    }
    let place = |card: &Option<Card>| {
        card.map(|card| {
            let age = today.since(card.last_day).max(0) as f32;
            ((card.missed, card.was_reviewed()), [card.stability.ln(), (11.0 - card.difficulty).ln(), age.ln_1p()])
        })
    };
    let places: Vec<_> = cards.iter().map(place).collect();
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    'coarser: for width in [0.1, 0.2, 0.3, 0.45, 0.7, 1.0, 1.5, 2.5, f32::INFINITY] {
        groups.clear();
        for (position, (place, is_listed)) in places.iter().zip(&is_listed).enumerate() {
            let cell = place.map(|(kind, place)| (kind, place.map(|along| (along / width).round() as i32)));
            groups.entry((*is_listed, cell)).or_default().push(position);
            if groups.len() > MOST_COHORTS {
                continue 'coarser;
            }
        }
        break;
    }
    let known: Vec<f32> = cards.iter().map(|&card| memory.known(card, exam)).collect();
    let cohort = |((is_listed, _), mut members): (_, Vec<usize>)| {
        members.sort_by(|&one, &other| known[one].total_cmp(&known[other]));
        let known = members.iter().map(|&position| known[position]).sum::<f32>() / members.len() as f32;
        Cohort { card: cards[members[members.len() / 2]], members, known, is_listed }
    };
    groups.into_iter().map(cohort).collect()
}
