//! A run that is drawn by the weights of categories, and any run's score in each category.

use std::collections::{BTreeMap, BTreeSet};

use quizhall_api::practice::CategoryScore;
use quizhall_core::category::CategoryPath;
use quizhall_core::random::{Shuffle, shuffled};
use quizhall_core::score::Tally;
use quizhall_core::text::{excerpt, fold};
use quizhall_core::{Invalid, t, weighting};

use super::cards::Studied;
use super::runs::RunRow;
use crate::db::{Conn, DbError, Stored, sql};

const MAX_WEIGHTS: usize = 100;

/// Where the deepest of the `paths` stands that holds this category.
fn deepest(paths: &[String], category: Option<&CategoryPath>) -> Option<usize> {
    let place_of = |path: &str| paths.iter().position(|other| other == path);
    category.into_iter().flat_map(CategoryPath::lineage).filter_map(place_of).last()
}

/// The categories that have a weight, by their paths as the quiz spells them.
pub struct Weighted {
    pub paths: Vec<String>,
    weights: Vec<u16>,
}

impl Weighted {
    pub fn of(all: &[Studied], asked: &BTreeMap<String, u16>) -> Result<Self, Invalid> {
        if asked.len() > MAX_WEIGHTS || asked.values().all(|&weight| weight == 0) {
            return Err(Invalid::new("weights", t!("Give 1 to {max} categories a weight above 0.", max = MAX_WEIGHTS)));
        }
        let known: BTreeSet<&str> =
            all.iter().flat_map(|question| question.category.iter().flat_map(CategoryPath::lineage)).collect();
        let by_folded: BTreeMap<String, &str> = known.iter().map(|path| (fold(path), *path)).collect();
        let mut weights = BTreeMap::new();
        for (name, &weight) in asked {
            let path = known.get(name.trim()).or_else(|| by_folded.get(&fold(name.trim())));
            let unknown =
                || Invalid::new("weights", t!("No question is in the category '{name}'.", name = excerpt(name)));
            if weights.insert((*path.ok_or_else(unknown)?).to_owned(), weight).is_some() {
                return Err(Invalid::new(
                    "weights",
                    t!("The category '{name}' has two weights.", name = excerpt(name)),
                ));
            }
        }
        let (paths, weights) = weights.into_iter().unzip();
        Ok(Self { paths, weights })
    }

    /// Draws `count` questions, or else the most that keep to the weights, up to `most`.
    pub fn draw<'a>(
        &self,
        questions: Vec<&'a Studied>,
        (count, most): (Option<usize>, usize),
        chance: &mut dyn Shuffle,
    ) -> Result<Vec<&'a Studied>, Invalid> {
        let mut piles = vec![Vec::new(); self.paths.len()];
        for question in shuffled(questions, chance) {
            if let Some(pile) = deepest(&self.paths, question.category.as_ref()).and_then(|at| piles.get_mut(at)) {
                pile.push(question);
            }
        }
        let sizes: Vec<usize> = piles.iter().map(Vec::len).collect();
        let longest = weighting::longest(&self.weights, &sizes, count.unwrap_or(most));
        let wanted = count.unwrap_or(longest.max(1));
        let shares = weighting::shares(&self.weights, wanted);
        if let Some(((path, has), needs)) =
            self.paths.iter().zip(&sizes).zip(&shares).find(|((_, has), needs)| needs > has)
        {
            let message = t!(
                "A run of {wanted} with these weights needs {needs} from '{path}', which has {has}. The longest that they allow is {longest}.",
                wanted,
                needs,
                path = excerpt(path),
                has,
                longest
            );
            return Err(Invalid::new("count", message));
        }
        Ok(piles.into_iter().zip(shares).flat_map(|(pile, share)| pile.into_iter().take(share)).collect())
    }
}

/// The highest level of the tree at which the questions differ. A bank often has one category above all the rest.
fn first_level_that_differs(categories: &[&CategoryPath]) -> Vec<String> {
    let at = |depth: usize| {
        let paths = categories.iter().filter_map(|category| category.lineage().take(depth).last());
        paths.collect::<BTreeSet<_>>()
    };
    let depths = 1..=categories.iter().map(|category| category.lineage().count()).max().unwrap_or(0);
    depths.map(at).find(|paths| paths.len() > 1).into_iter().flatten().map(str::to_owned).collect()
}

/// Empty until the run is finished, and where its questions are all of one category.
pub async fn scores(conn: &mut Conn, run: &RunRow) -> Result<Vec<CategoryScore>, DbError> {
    if run.finished_at.is_none() {
        return Ok(Vec::new());
    }
    let counts = sql("SELECT q.category, COUNT(CASE WHEN i.hundredths = 100 THEN 1 END), COUNT(*)
         FROM run_items i JOIN questions q ON q.id = i.question_id
         WHERE i.run_id = $1 AND i.repeats IS NULL GROUP BY q.category");
    let counts: Vec<(Option<CategoryPath>, i64, i64)> = counts.bind(run.id).all(conn).await?;
    let paths = match &run.categories {
        Some(Stored(paths)) => paths.clone(),
        None => first_level_that_differs(&counts.iter().filter_map(|row| row.0.as_ref()).collect::<Vec<_>>()),
    };
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let mut sums: BTreeMap<Option<&String>, (i64, i64)> = BTreeMap::new();
    for (category, right, total) in &counts {
        let sum = sums.entry(deepest(&paths, category.as_ref()).and_then(|at| paths.get(at))).or_default();
        *sum = (sum.0 + right, sum.1 + total);
    }
    let score = |(category, (right, total)): (Option<&String>, _)| {
        let percent = Tally::new(right, total).ok()?.percent();
        Some(CategoryScore { category: category.cloned(), right, total, percent })
    };
    let mut scores: Vec<CategoryScore> = sums.into_iter().filter_map(score).collect();
    scores.sort_by_cached_key(|score| (score.category.is_none(), score.category.as_deref().map(fold)));
    Ok(scores)
}
