//! What an import will do to its pool. This is the one place that handles duplicates, for every format.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use quizhall_api::imports::{ImportReport, Problem};
use quizhall_core::category::CategoryPath;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::Fingerprint;
use quizhall_core::text::excerpt;
use quizhall_core::time::Timestamp;
use quizhall_formats::Item;

use super::problem_with;
use crate::bank::pools::Locked;
use crate::bank::questions::{self, Current, Incoming};
use crate::bank::{categories, marks, tags, trash};
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;

/// A file's questions, each once, with their places in it.
#[derive(Default)]
pub struct Candidates {
    distinct: Vec<(String, Incoming)>,
    repeats: u64,
    /// The first of the repeats.
    named_repeats: Vec<Problem>,
    /// One for each repeat that has another answer.
    warnings: Vec<Problem>,
}

/// A file may be one question 200,000 times.
const NAMED_DUPLICATES: usize = 1000;

fn duplicate(at: &str, item: &Item, twin: &str) -> Problem {
    problem_with(at, item, &format!("It is a duplicate of {twin}."))
}

fn other_key(at: &str, item: &Item, twin: &str) -> Problem {
    let question = excerpt(&item.content.excerpt().text);
    Problem {
        at: at.to_owned(),
        reason: format!("'{question}' was skipped as a duplicate of {twin}, but has another answer."),
    }
}

impl Candidates {
    pub fn of(items: impl IntoIterator<Item = (String, Item, Timestamp)>) -> Self {
        let mut candidates = Self::default();
        let mut positions = HashMap::new();
        for (at, item, created_at) in items {
            let question = Incoming::new(item, created_at);
            match positions.entry(question.derived.fingerprint.clone()) {
                Entry::Vacant(first) => {
                    first.insert(candidates.distinct.len());
                    candidates.distinct.push((at, question));
                }
                Entry::Occupied(first) => {
                    candidates.repeats += 1;
                    let Some((first_at, first)) = candidates.distinct.get(*first.get()) else { continue };
                    if candidates.named_repeats.len() < NAMED_DUPLICATES {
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

    pub async fn ids_in(&self, conn: &mut Conn, pool: PoolId) -> Result<Vec<QuestionId>, DbError> {
        let fingerprints = || self.distinct.iter().map(|(_, question)| &question.derived.fingerprint);
        let found = sql("SELECT fingerprint, id FROM live_questions WHERE pool_id = $1 AND fingerprint IN ($2)")
            .bind(pool)
            .bind(Value::Texts(fingerprints().map(|fingerprint| fingerprint.0.clone()).collect()));
        let ids: HashMap<Fingerprint, QuestionId> = found.all(conn).await?.into_iter().collect();
        Ok(fingerprints().filter_map(|fingerprint| ids.get(fingerprint).copied()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.distinct.is_empty()
    }
}

pub struct Plan<'a> {
    candidates: &'a Candidates,
    /// The candidates that the pool lacks.
    pub fresh: Vec<&'a Incoming>,
    /// Their categories, each once.
    categories: HashSet<&'a CategoryPath>,
    /// The fresh questions that are not staged.
    unwritten: Vec<&'a Incoming>,
    staged: Vec<(&'a Incoming, QuestionId)>,
    /// Staged questions that someone else has added meanwhile.
    overtaken: Vec<QuestionId>,
    /// The candidates that it has, each with its place and its twin.
    known: Vec<(&'a str, &'a Incoming, Current)>,
    /// When replacing, the pool's questions that the file lacks.
    stale: Option<Vec<QuestionId>>,
}

impl<'a> Plan<'a> {
    pub async fn make(
        conn: &mut Conn,
        pool: Option<PoolId>,
        candidates: &'a Candidates,
        replace: bool,
    ) -> Result<Self, DbError> {
        let (mut fresh, mut known, mut stale, mut twins) =
            (Vec::new(), Vec::new(), replace.then(Vec::new), HashMap::new());
        if let Some(pool) = pool {
            let fingerprints =
                candidates.distinct.iter().map(|(_, question)| question.derived.fingerprint.0.clone()).collect();
            let found = questions::twins(conn, pool, fingerprints).await?;
            if let Some(stale) = &mut stale {
                let staying: HashSet<QuestionId> = found.iter().map(|twin| twin.id).collect();
                *stale = questions::published_ids(conn, pool).await?;
                stale.retain(|id| !staying.contains(id));
            }
            twins.extend(found.into_iter().map(|twin| (twin.fingerprint.clone(), twin)));
        }
        for (at, question) in &candidates.distinct {
            match twins.remove(&question.derived.fingerprint) {
                Some(twin) => known.push((at.as_str(), question, twin)),
                None => fresh.push(question),
            }
        }
        let categories = fresh.iter().filter_map(|question| question.item.category.as_ref()).collect();
        let unwritten = fresh.clone();
        Ok(Self { candidates, fresh, categories, unwritten, staged: Vec::new(), overtaken: Vec::new(), known, stale })
    }

    /// `ids` are those of the fresh questions, in their order.
    pub fn note_staged(&mut self, ids: &[QuestionId]) {
        self.staged = self.unwritten.drain(..).zip(ids.iter().copied()).collect();
    }

    pub async fn make_again(&mut self, conn: &mut Conn, pool: PoolId) -> Result<(), DbError> {
        let mut again = Self::make(conn, Some(pool), self.candidates, self.replaces()).await?;
        let mut unwanted: HashMap<_, _> =
            self.staged.iter().map(|(question, id)| (&question.derived.fingerprint, *id)).collect();
        again.unwritten.retain(|question| unwanted.remove(&question.derived.fingerprint).is_none());
        (again.overtaken, again.staged) = (unwanted.into_values().collect(), std::mem::take(&mut self.staged));
        *self = again;
        Ok(())
    }

    /// About how many rows the last transaction writes, once the fresh questions are staged.
    pub fn rows_to_apply(&self) -> usize {
        let revised =
            self.known.iter().filter(|_| self.replaces()).filter_map(|(_, new, _)| new.item.category.as_ref());
        let categories: HashSet<&str> =
            self.categories.iter().copied().chain(revised).flat_map(CategoryPath::lineage).collect();
        let replaced =
            |stale: &Vec<QuestionId>| stale.len() + self.known.iter().map(|(_, new, _)| new.rows()).sum::<usize>();
        categories.len() + self.stale.as_ref().map_or(0, replaced)
    }

    /// About how many rows making it again reads.
    pub fn rows_to_make(&self) -> usize {
        self.candidates.distinct.iter().map(|(_, question)| question.rows()).sum()
    }

    pub fn replaces(&self) -> bool {
        self.stale.is_some()
    }

    pub async fn apply(&self, change: &mut Change, pool: &Locked) -> Result<(), ApiError> {
        let author = change.caller.user;
        sql("DELETE FROM questions WHERE id IN ($1)")
            .bind(Value::ids(self.overtaken.iter().copied()))
            .run(change)
            .await?;
        questions::insert(change, pool.bill(), author, None, &self.unwritten).await?;
        categories::ensure(change, pool, self.categories.iter().copied().collect()).await?;
        if let Some(stale) = &self.stale {
            trash::put_questions(change, pool, stale).await?;
            let staying: Vec<(&Current, &Incoming)> = self.known.iter().map(|(_, item, twin)| (twin, *item)).collect();
            questions::revise(change, pool, &staying).await?;
            // Most formats have no tags, so a file without them takes none away.
            tags::set(
                change,
                pool.bill(),
                staying
                    .iter()
                    .map(|(twin, new)| (twin.id, &new.item.tags))
                    .filter(|(_, tags)| !tags.is_empty())
                    .collect(),
            )
            .await?;
            marks::add(change, author, staying.iter().map(|(twin, new)| (twin.id, new.item.marks)).collect()).await?;
        }
        Ok(())
    }

    pub fn imported(&self) -> u64 {
        (self.fresh.len() + if self.replaces() { self.known.len() } else { 0 }) as u64
    }

    pub fn skipped(&self) -> u64 {
        self.candidates.repeats + if self.replaces() { 0 } else { self.known.len() as u64 }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        let disagreeing = self
            .known
            .iter()
            .filter(|(_, new, twin)| !self.replaces() && !twin.content.0.has_key_of(&new.item.content));
        let with_the_pool =
            disagreeing.map(|(at, new, twin)| other_key(at, &new.item, &format!("question {}", twin.id)));
        self.candidates.warnings.iter().cloned().chain(with_the_pool)
    }

    pub fn report_to(&self, report: &mut ImportReport) {
        (report.imported, report.skipped) = (self.imported(), self.skipped());
        report.removed = self.stale.as_ref().map(|stale| stale.len() as u64);
        let known = self.known.iter().filter(|_| !self.replaces());
        let known = known.map(|(at, new, twin)| duplicate(at, &new.item, &format!("question {}", twin.id)));
        report.duplicates = self.candidates.named_repeats.iter().cloned().chain(known).take(NAMED_DUPLICATES).collect();
        let disagreeing: Vec<Problem> = self.warnings().collect();
        report.with_another_answer = disagreeing.len() as u64;
        report.warnings.extend(disagreeing);
    }
}
