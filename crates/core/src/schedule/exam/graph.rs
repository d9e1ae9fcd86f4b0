//! What may become of the questions between today and the exam.
//!
//! A node is a state of memory. The first nodes are the cohorts. The others are points on a grid of stability and
//! difficulty, each just after an answer in one stretch, and an answer leads to the points around its true result.

use super::cohorts::{self, Cohort};
use super::stretches::{self, Stretch};
use crate::day::Day;
use crate::schedule::{Card, Study};

/// An axis of the grid, in equal steps of the logarithm.
struct Axis {
    least: f32,
    ratio: f32,
    points: usize,
}

const STABILITY: Axis = Axis { least: 0.03, ratio: 2.2, points: 15 };
/// Eleven less the difficulty, by which FSRS multiplies the growth of stability.
const EASE: Axis = Axis { least: 1.0, ratio: 2.154, points: 4 };

impl Axis {
    fn value(&self, point: usize) -> f32 {
        self.least * self.ratio.powi(point as i32)
    }

    /// The points on both sides of a value, each with its share.
    fn around(&self, value: f32) -> [(usize, f32); 2] {
        let along = (value / self.least).log(self.ratio).max(0.0).min((self.points - 1) as f32);
        let below = (along as usize).min(self.points - 2);
        let beyond = along - below as f32;
        [(below, 1.0 - beyond), (below + 1, beyond)]
    }
}

/// Asking a question that is in one state, in one stretch.
pub struct Asking {
    pub answers: f32,
    /// The nodes that it leads to, each with its chance.
    pub results: [(usize, f32); 8],
}

pub struct Graph {
    pub cohorts: Vec<Cohort>,
    pub stretches: Vec<Stretch>,
    /// For each node, its recall at the exam if it is not asked again.
    pub known: Vec<f32>,
    /// For each stretch, one for each node that has come about before it.
    pub askings: Vec<Vec<Asking>>,
    /// The first stretch is today, and asks the listed cohorts and no others.
    pub is_today_set: bool,
}

impl Graph {
    /// With `listed`, today's work is no longer to be chosen.
    pub fn new(study: &Study, cards: &[Option<Card>], listed: Option<&[usize]>, exam: Day) -> Self {
        let Study { plan, memory, day: today, .. } = *study;
        let began = cards.iter().flatten().map(|card| card.first_day).fold(today, Day::min);
        let stretches = stretches::until(exam, &plan, began, today);
        let cohorts = cohorts::of(cards, listed.unwrap_or_default(), memory, today, exam);
        let mut nodes: Vec<Option<Card>> = cohorts.iter().map(|cohort| cohort.card).collect();
        let mut askings = Vec::new();
        for &Stretch { middle: day, .. } in &stretches {
            // Questions that were just met are kept apart from those that were reviewed, as `Memory` tells them apart.
            let mut grids = [[[None; EASE.points]; STABILITY.points]; 2];
            let count = nodes.len();
            let ask = |node: usize| {
                let chance = memory.chance(nodes[node], day);
                let [right, wrong] = memory.model.outcomes(nodes[node], day);
                let (mut results, mut filled) = ([(0, 0.0); 8], 0);
                for (card, chance) in [(right, chance), (wrong, 1.0 - chance)] {
                    let grid = &mut grids[usize::from(card.was_reviewed())];
                    let eases = EASE.around(11.0 - card.difficulty);
                    for (row, of_row) in STABILITY.around(card.stability) {
                        for (column, of_column) in eases {
                            let point = *grid[row][column].get_or_insert_with(|| {
                                let (stability, difficulty) = (STABILITY.value(row), 11.0 - EASE.value(column));
                                nodes.push(Some(Card { stability, difficulty, ..card }));
                                nodes.len() - 1
                            });
                            results[filled] = (point, chance * of_row * of_column);
                            filled += 1;
                        }
                    }
                }
                Asking { answers: memory.answers_at(chance), results }
            };
            askings.push((0..count).map(ask).collect());
        }
        let on_the_grid = nodes.iter().skip(cohorts.len()).map(|&card| memory.known(card, exam));
        let known = cohorts.iter().map(|cohort| cohort.known).chain(on_the_grid).collect();
        Self { cohorts, stretches, known, askings, is_today_set: listed.is_some() && !plan.rests_on(today) }
    }

    /// The stretches whose work is still to be chosen start here.
    pub fn first_open(&self) -> usize {
        usize::from(self.is_today_set)
    }
}
