//! What an import will do to its pool, and doing it.

use std::collections::HashSet;
use std::sync::Arc;

use quizhall_api::imports::{ImportReport, Problem};
use quizhall_core::category::CategoryPath;
use quizhall_core::id::{PoolId, QuestionId, UserId};
use quizhall_core::schedule::Review;
use quizhall_core::t;
use quizhall_formats::Item;

use super::candidates::{MOST_NAMED, duplicate, other_key};
use super::fates::{Fate, Fates, Merge};
use super::history::{self, REVIEWS_PER_ROW};
use super::way_back::WayBack;
use super::{Candidates, Mode, changes, problem_with};
use crate::bank::pools::Locked;
use crate::bank::questions::{self, Incoming, Standing};
use crate::bank::{categories, trash};
use crate::db::{Conn, Value, sql};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;

pub struct Plan {
    candidates: Arc<Candidates>,
    mode: Mode,
    fates: Fates,
    /// For each candidate, the question that was written for it.
    written: Vec<Option<QuestionId>>,
    /// The categories of the fresh questions, each once.
    categories: Vec<CategoryPath>,
    /// Those of the categories that it needs which the pool lacks.
    new_categories: Vec<String>,
    /// The reviews of questions that the pool has, which the log lacks.
    unlogged: Vec<(QuestionId, Review)>,
}

/// Where one of a file's questions is in the pool.
pub struct Placed<'a> {
    pub item: &'a Item,
    /// `None` for a new one that is not written yet, and for one that stays deleted.
    pub id: Option<QuestionId>,
    pub is_new: bool,
}

impl Plan {
    /// It is heavy work. The marks that it compares are those of `user`.
    pub async fn make(
        conn: &mut Conn,
        pool: Option<PoolId>,
        user: UserId,
        candidates: Arc<Candidates>,
        mode: Mode,
    ) -> Result<Self, ApiError> {
        let fates = match pool {
            Some(pool) => Fates::of(conn, pool, user, &candidates, mode).await?,
            None => Fates { of_file: candidates.distinct.iter().map(|_| Fate::Fresh).collect(), ..Fates::default() },
        };
        let mut plan = Self {
            written: vec![None; fates.of_file.len()],
            candidates,
            mode,
            fates,
            categories: Vec::new(),
            new_categories: Vec::new(),
            unlogged: Vec::new(),
        };
        let of_fresh = plan.placed().filter(|placed| placed.is_new).filter_map(|placed| placed.item.category.as_ref());
        plan.categories = of_fresh.collect::<HashSet<_>>().into_iter().cloned().collect();
        let rewritten = plan.fates.rewrites().into_iter().filter_map(|(_, new)| new.labels.category.as_ref());
        let needed: HashSet<&CategoryPath> = plan.categories.iter().chain(rewritten).collect();
        let mut new: HashSet<String> = needed.into_iter().flat_map(CategoryPath::lineage).map(str::to_owned).collect();
        let known = sql("SELECT path FROM categories WHERE pool_id = $1 AND path IN ($2)").bind(pool);
        for path in known.bind(Value::Texts(new.iter().cloned().collect())).column::<String>(conn).await? {
            new.remove(&path);
        }
        plan.new_categories = new.into_iter().collect();
        let studied = plan.placed().filter(|placed| !placed.item.history.is_empty());
        let histories = studied.filter_map(|placed| Some((placed.id?, placed.item.history.as_slice()))).collect();
        plan.unlogged = history::unlogged(conn, user, histories).await?;
        Ok(plan)
    }

    /// For a pool that has changed since.
    pub async fn make_again(self, conn: &mut Conn, pool: PoolId, user: UserId) -> Result<Self, ApiError> {
        let Self { candidates, mode, written, fates, .. } = self;
        drop(fates);
        Ok(Self { written, ..Self::make(conn, Some(pool), user, candidates, mode).await? })
    }

    fn each(&self) -> impl Iterator<Item = (&str, &Incoming, &Fate)> {
        self.candidates
            .distinct
            .iter()
            .zip(&self.fates.of_file)
            .map(|((at, question), fate)| (at.as_str(), question, fate))
    }

    /// Each of the file's questions, in its order and without its repeats.
    pub fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        self.each().zip(&self.written).map(|((_, question, fate), &written)| {
            let id = match fate {
                Fate::Fresh => written,
                Fate::Duplicate(held) | Fate::Merged(Merge { held, .. }) => Some(self.fates.held[*held].id),
                Fate::StaysDeleted(_) => None,
            };
            Placed { item: &question.item, id, is_new: matches!(fate, Fate::Fresh) }
        })
    }

    /// The candidates that the pool lacks, and that are not written yet.
    pub fn unwritten(&self) -> Vec<&Incoming> {
        let waiting =
            self.each().zip(&self.written).filter(|((.., fate), id)| matches!(fate, Fate::Fresh) && id.is_none());
        waiting.map(|((_, question, _), _)| question).collect()
    }

    /// `ids` are those of the unwritten questions, in their order.
    pub fn note_written(&mut self, ids: &[QuestionId]) {
        let waiting = self
            .fates
            .of_file
            .iter()
            .zip(&mut self.written)
            .filter(|(fate, id)| matches!(fate, Fate::Fresh) && id.is_none());
        waiting.zip(ids).for_each(|((_, written), &id)| *written = Some(id));
    }

    /// About how many rows the last transaction writes, once the fresh questions are staged.
    pub fn rows_to_apply(&self) -> usize {
        let rewritten: usize = self.fates.rewrites().iter().map(|(_, rewrite)| rewrite.rows()).sum();
        self.new_categories.len() + self.fates.removed.len() + rewritten + self.unlogged.len() / REVIEWS_PER_ROW
    }

    pub fn new_reviews(&self) -> usize {
        let fresh = self.placed().filter(|placed| placed.is_new);
        self.unlogged.len() + fresh.map(|placed| placed.item.history.len()).sum::<usize>()
    }

    /// About how many rows making it again reads.
    pub fn rows_to_make(&self) -> usize {
        self.fates.removed.len() + self.each().map(|(_, question, _)| question.rows()).sum::<usize>()
    }

    fn removed_ids(&self) -> Vec<QuestionId> {
        self.fates.removed.iter().map(|&place| self.fates.held[place].id).collect()
    }

    pub async fn apply(&mut self, change: &mut Change, pool: &Locked) -> Result<(), ApiError> {
        let author = change.caller.user;
        // Someone else has added these while they were being staged.
        let overtaken = self.fates.of_file.iter().zip(&self.written).filter(|(fate, _)| !matches!(fate, Fate::Fresh));
        let overtaken = Value::ids(overtaken.filter_map(|(_, id)| *id));
        sql("DELETE FROM questions WHERE id IN ($1)").bind(overtaken).run(change).await?;
        let ids = questions::insert(change, pool.bill(), author, None, &self.unwritten()).await?;
        history::log_of_new(change, author, &ids, &self.unwritten()).await?;
        history::log(change, author, &self.unlogged).await?;
        self.note_written(&ids);
        categories::ensure(change, pool, self.categories.iter().collect()).await?;

        let rewrites = self.fates.rewrites();
        let returning = rewrites.iter().filter(|(old, _)| old.deleted.is_some()).map(|(old, _)| old.id).collect();
        trash::take_out(change, pool, returning).await?;
        questions::rewrite(change, pool, author, &rewrites).await?;
        Ok(trash::put_for_load(change, pool, &self.removed_ids()).await?)
    }

    /// Once it is applied. It is `None` if a learner would see no difference.
    pub fn way_back(&self) -> Option<WayBack> {
        let added = self.placed().filter(|placed| placed.is_new).filter_map(|placed| placed.id).collect();
        WayBack::of(added, &self.fates.rewrites(), self.removed_ids(), self.new_categories.clone())
    }

    pub fn imported(&self) -> u64 {
        let counts = |fate: &&Fate| match fate {
            Fate::Fresh => true,
            Fate::Merged(Merge { held, rewrite, .. }) => {
                self.mode.replace || rewrite.as_ref().is_some_and(|rewrite| rewrite.shows_in(&self.fates.held[*held]))
            }
            Fate::Duplicate(_) | Fate::StaysDeleted(_) => false,
        };
        self.fates.of_file.iter().filter(counts).count() as u64
    }

    fn duplicates(&self) -> impl Iterator<Item = (&str, &Item, &Standing)> {
        self.each().filter_map(|(at, question, fate)| match fate {
            Fate::Duplicate(twin) => Some((at, &question.item, &self.fates.held[*twin])),
            _ => None,
        })
    }

    pub fn skipped(&self) -> u64 {
        self.candidates.repeats + self.duplicates().count() as u64
    }

    /// One for each duplicate that has another answer.
    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        let disagreeing = self.duplicates().filter(|(_, item, twin)| !twin.content.has_key_of(&item.content));
        let with_the_pool =
            disagreeing.map(|(at, item, twin)| other_key(at, item, &t!("question {number}", number = twin.id)));
        self.candidates.warnings.iter().cloned().chain(with_the_pool)
    }

    fn blocked(&self) -> impl Iterator<Item = Problem> {
        self.each().filter_map(|(at, question, fate)| {
            let Fate::Merged(Merge { held, blocked_by: Some(twin), .. }) = fate else { return None };
            let [own, twin] = [held, twin].map(|&place| self.fates.held[place].id);
            let reason = t!(
                "Question {own} stays as it is, because the change would make it a duplicate of question {twin}.",
                own,
                twin
            );
            Some(problem_with(at, &question.item, &reason))
        })
    }

    /// It is heavy work.
    pub fn report_to(&self, report: &mut ImportReport) -> Result<(), ApiError> {
        (report.imported, report.skipped) = (self.imported(), self.skipped());
        if let Some(package) = &mut report.package {
            package.new_reviews = self.new_reviews() as u64;
        }
        report.removed = self.mode.replace.then_some(self.fates.removed.len() as u64);
        let known =
            self.duplicates().map(|(at, item, twin)| duplicate(at, item, &t!("question {number}", number = twin.id)));
        report.duplicates = self.candidates.named_repeats.iter().cloned().chain(known).take(MOST_NAMED).collect();
        let disagreeing: Vec<Problem> = self.warnings().collect();
        report.with_another_answer = disagreeing.len() as u64;
        report.warnings.extend(disagreeing.into_iter().chain(self.blocked()));
        if self.mode.replace || self.fates.merges().next().is_some() {
            report.changes = Some(changes::of(&self.candidates, &self.fates)?);
        }
        Ok(())
    }
}
