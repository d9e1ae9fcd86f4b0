//! What a pool had before a load, and how it gets that back. A question that was changed since is left alone.

use std::collections::{HashMap, HashSet};

use quizhall_api::imports::{Problem, Undone};
use quizhall_core::category::CategoryPath;
use quizhall_core::id::{PoolId, QuestionId, UserId};
use quizhall_core::merge::{Claim, refused_claims};
use quizhall_core::question::Content;
use quizhall_core::t;
use quizhall_core::text::excerpt;
use serde::{Deserialize, Serialize};

use super::candidates::MOST_NAMED;
use crate::bank::pools::Locked;
use crate::bank::questions::{self, Labels, Provenance, Rewrite, Standing};
use crate::bank::{quota, trash};
use crate::db::{Bind, Conn, DbError, Storable, Stored, Value, sql};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rewritten {
    id: QuestionId,
    /// The version that it had, if the load gave it the next.
    version: Option<i64>,
    /// Before and after, if they changed.
    labels: Option<[Labels; 2]>,
    provenance: Provenance,
    was_in_trash: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WayBack {
    /// The first and the last of each run of ids.
    added: Vec<[QuestionId; 2]>,
    rewritten: Vec<Rewritten>,
    removed: Vec<QuestionId>,
    new_categories: Vec<String>,
    /// The edition of its deck that the pool had.
    pub deck_edition: Option<i64>,
}

impl Storable for WayBack {}

/// What undoing does to one question.
enum Step {
    Nothing,
    Revert(Box<Rewrite>),
    /// With what it had there before, if the load took it out.
    ToTrash(Option<Box<Rewrite>>),
    OutOfTrash,
    Leave(String),
}

pub struct Undoing {
    steps: Vec<(Standing, Step)>,
    /// Questions that the load removed, and that were purged since.
    gone: u64,
    unused_categories: Vec<String>,
    deck_edition: Option<i64>,
}

fn changed_since() -> Step {
    Step::Leave(t!("It was changed after the load, so it stays as it is.").to_owned())
}

/// `None` if the load changed it, and someone has changed it again.
fn reverted<T: PartialEq + Clone>(before: &T, after: &T, now: &T) -> Option<T> {
    if before == after {
        return Some(now.clone());
    }
    (now == after || now == before).then(|| before.clone())
}

impl Rewritten {
    /// `contents` are those of the versions before and after.
    fn undo(self, question: &Standing, contents: Option<[Content; 2]>) -> Option<Box<Rewrite>> {
        let content = match contents {
            Some([before, after]) => reverted(&before, &after, &question.content)?,
            None => question.content.clone(),
        };
        let now = &question.labels;
        let labels = match &self.labels {
            Some([before, after]) => Labels {
                name: reverted(&before.name, &after.name, &now.name)?,
                category: reverted(&before.category, &after.category, &now.category)?,
                tags: reverted(&before.tags, &after.tags, &now.tags)?,
                disabled: reverted(&before.disabled, &after.disabled, &now.disabled)?,
                important: reverted(&before.important, &after.important, &now.important)?,
            },
            None => now.clone(),
        };
        Some(Box::new(Rewrite::of(question, content, labels, self.provenance)))
    }
}

/// A mark is no change to the question, and stays with it in the trash.
fn is_as_loaded(question: &Standing) -> bool {
    let (loaded, now) = (question.loaded_labels(), &question.labels);
    !question.has_draft
        && *question.loaded_content() == question.content
        && (&loaded.name, &loaded.category, &loaded.tags) == (&now.name, &now.category, &now.tags)
}

/// The version that each question had before the load, and the next.
async fn versions_around(
    conn: &mut Conn,
    rewritten: &[Rewritten],
) -> Result<HashMap<(QuestionId, i64), Content>, DbError> {
    const QUESTIONS_PER_QUERY: usize = 200;
    let wanted: Vec<_> = rewritten.iter().filter_map(|it| Some([it.id.value(), it.version?.value()])).collect();
    let mut contents = HashMap::new();
    for step in wanted.chunks(QUESTIONS_PER_QUERY) {
        let Some(query) = sql("SELECT v.question_id, v.number, v.content FROM").values(step.to_vec()) else { continue };
        let query = query.then("AS wanted JOIN question_versions v ON v.question_id = wanted.column1 AND v.number BETWEEN wanted.column2 AND wanted.column2 + 1");
        let rows: Vec<(QuestionId, i64, Stored<Content>)> = query.all(conn).await?;
        contents.extend(rows.into_iter().map(|(id, number, Stored(content))| ((id, number), content)));
    }
    Ok(contents)
}

impl WayBack {
    pub fn of(
        added: Vec<QuestionId>,
        rewrites: &[(&Standing, &Rewrite)],
        removed: Vec<QuestionId>,
        new_categories: Vec<String>,
    ) -> Option<Self> {
        let runs = added.chunk_by(|one, next| one.0 + 1 == next.0);
        let added = runs.filter_map(|run| Some([*run.first()?, *run.last()?])).collect();
        let rewritten = rewrites.iter().map(|(old, new)| Rewritten {
            id: old.id,
            version: new.content.is_some().then_some(old.version),
            labels: (old.labels != new.labels).then(|| [old.labels.clone(), new.labels.clone()]),
            provenance: old.provenance.clone(),
            was_in_trash: old.deleted.is_some(),
        });
        Some(Self { added, rewritten: rewritten.collect(), removed, new_categories, deck_edition: None })
            .filter(|way_back| way_back.counts() != [0; 3])
    }

    fn added(&self) -> impl Iterator<Item = QuestionId> {
        self.added.iter().flat_map(|[first, last]| (first.0..=last.0).map(QuestionId))
    }

    /// The questions that the load added or brought back, updated and removed.
    pub fn counts(&self) -> [usize; 3] {
        let (restored, others): (Vec<_>, Vec<_>) = self.rewritten.iter().partition(|it| it.was_in_trash);
        let updated = others.iter().filter(|it| it.version.is_some() || it.labels.is_some()).count();
        [self.added().count() + restored.len(), updated, self.removed.len()]
    }

    /// Works out the undo, which is heavy work. The load set the marks of `learner`.
    pub async fn plan(self, conn: &mut Conn, pool: PoolId, learner: UserId) -> Result<Undoing, ApiError> {
        let ids =
            self.added().chain(self.rewritten.iter().map(|it| it.id)).chain(self.removed.iter().copied()).collect();
        let held = questions::standing(conn, pool, learner, Some(ids)).await?;
        let mut contents = versions_around(conn, &self.rewritten).await?;
        let mut rewritten: HashMap<_, _> = self.rewritten.into_iter().map(|it| (it.id, it)).collect();
        let mut removed: HashSet<_> = self.removed.into_iter().collect();
        let mut steps = Vec::with_capacity(held.len());
        for question in held.into_iter().filter(|question| question.deleted.is_none_or(|it| !it.is_purged)) {
            let (id, is_deleted) = (question.id, question.deleted.is_some());
            let step = match rewritten.remove(&id) {
                _ if removed.remove(&id) => {
                    if is_deleted {
                        Step::OutOfTrash
                    } else {
                        Step::Nothing
                    }
                }
                Some(was) => {
                    let mut content = |number| contents.remove(&(id, number));
                    let around = was.version.and_then(|version| Some([content(version)?, content(version + 1)?]));
                    let goes = was.was_in_trash && !is_deleted;
                    match was.undo(&question, around) {
                        Some(rewrite) if goes && !question.has_draft => Step::ToTrash(Some(rewrite)),
                        Some(rewrite) if !goes => Step::Revert(rewrite),
                        _ => changed_since(),
                    }
                }
                None if is_deleted => Step::Nothing,
                None if is_as_loaded(&question) => Step::ToTrash(None),
                None => changed_since(),
            };
            steps.push((question, step));
        }
        let mut undoing = Undoing {
            steps,
            gone: removed.len() as u64,
            unused_categories: Vec::new(),
            deck_edition: self.deck_edition,
        };
        undoing.refuse_duplicates(conn, pool, learner).await?;
        undoing.find_unused(conn, pool, self.new_categories).await?;
        Ok(undoing)
    }
}

/// What a question asks for, if it is to be in the pool afterwards.
fn claim_of<'a>(question: &'a Standing, step: &'a Step) -> Option<Claim<'a>> {
    let has = question.deleted.is_none().then_some(&question.fingerprint);
    let wants = match step {
        Step::ToTrash(_) => None,
        Step::OutOfTrash => Some(&question.fingerprint),
        Step::Revert(rewrite) => has.map(|has| rewrite.fingerprint().unwrap_or(has)),
        Step::Nothing | Step::Leave(_) => has,
    };
    Some(Claim { has, wants: wants? })
}

impl Undoing {
    async fn refuse_duplicates(&mut self, conn: &mut Conn, pool: PoolId, learner: UserId) -> Result<(), DbError> {
        let wanted = self.steps.iter().filter_map(|(question, step)| claim_of(question, step));
        let wanted = wanted.filter(|claim| claim.has != Some(claim.wants)).map(|claim| claim.wants).collect();
        let mut twins = questions::ids_of_twins(conn, pool, wanted).await?;
        twins.retain(|id| self.steps.binary_search_by_key(id, |(question, _)| question.id).is_err());
        let twins = questions::standing(conn, pool, learner, Some(twins)).await?;
        self.steps.extend(twins.into_iter().map(|twin| (twin, Step::Nothing)));

        let claims = self
            .steps
            .iter()
            .enumerate()
            .filter_map(|(place, (question, step))| Some((place, claim_of(question, step)?)));
        let (places, claims): (Vec<usize>, Vec<Claim>) = claims.unzip();
        for (&place, twin) in places.iter().zip(refused_claims(&claims)) {
            if let Some(twin) = twin.map(|twin| self.steps[places[twin]].0.id) {
                self.steps[place].1 =
                    Step::Leave(t!("It would be a duplicate of question {twin}, so it stays as it is.", twin));
            }
        }
        Ok(())
    }

    /// Of the categories that the load made, those that will hold nothing.
    async fn find_unused(&mut self, conn: &mut Conn, pool: PoolId, made: Vec<String>) -> Result<(), DbError> {
        if made.is_empty() {
            return Ok(());
        }
        let leaving = self.steps.iter().filter(|(_, step)| matches!(step, Step::Revert(_) | Step::ToTrash(_)));
        let used =
            sql("SELECT category FROM live_questions WHERE pool_id = $1 AND category IS NOT NULL AND NOT (id IN ($2))
             UNION SELECT path FROM categories WHERE pool_id = $1 AND NOT (path IN ($3))");
        let used =
            used.bind(pool).bind(Value::ids(leaving.map(|(question, _)| question.id))).bind(Value::Texts(made.clone()));
        let used: Vec<CategoryPath> = used.column(conn).await?;
        let arriving = self.steps.iter().filter_map(|(question, step)| match step {
            Step::Revert(rewrite) => rewrite.labels.category.as_ref(),
            Step::OutOfTrash => question.labels.category.as_ref(),
            _ => None,
        });
        let used: HashSet<&str> = used.iter().chain(arriving).flat_map(CategoryPath::lineage).collect();
        self.unused_categories = made.into_iter().filter(|path| !used.contains(path.as_str())).collect();
        Ok(())
    }

    fn ids(&self, takes: impl Fn(&Step) -> bool) -> Vec<QuestionId> {
        self.steps.iter().filter(|(_, step)| takes(step)).map(|(question, _)| question.id).collect()
    }

    /// About how many rows it writes.
    pub fn rows(&self) -> usize {
        let of_step = |(_, step): &(Standing, Step)| match step {
            Step::Revert(rewrite) | Step::ToTrash(Some(rewrite)) => rewrite.rows(),
            Step::ToTrash(None) | Step::OutOfTrash => 1,
            Step::Nothing | Step::Leave(_) => 0,
        };
        self.unused_categories.len() + self.steps.iter().map(of_step).sum::<usize>()
    }

    pub fn outcome(&self) -> Undone {
        let mut undone = Undone { gone: self.gone, ..Undone::default() };
        for (question, step) in &self.steps {
            match step {
                Step::Nothing => {}
                Step::Revert(rewrite) => undone.reverted += u64::from(rewrite.shows_in(question)),
                Step::ToTrash(_) => undone.removed += 1,
                Step::OutOfTrash => undone.restored += 1,
                Step::Leave(reason) => {
                    undone.left += 1;
                    if undone.reasons.len() < MOST_NAMED {
                        let reason =
                            t!("'{question}': {reason}", question = excerpt(&question.content.excerpt().text), reason);
                        undone.reasons.push(Problem { at: t!("question {number}", number = question.id), reason });
                    }
                }
            }
        }
        undone
    }

    pub async fn apply(&self, change: &mut Change, pool: &Locked, learner: UserId) -> Result<(), ApiError> {
        let mut rewrites = Vec::new();
        for (question, step) in &self.steps {
            if let Step::Revert(rewrite) | Step::ToTrash(Some(rewrite)) = step {
                rewrites.push((question, &**rewrite));
            }
        }
        questions::rewrite(change, pool, learner, &rewrites).await?;
        trash::take_out(change, pool, self.ids(|step| matches!(step, Step::OutOfTrash))).await?;
        trash::put_for_load(change, pool, &self.ids(|step| matches!(step, Step::ToTrash(_)))).await?;
        let delete = sql("DELETE FROM categories WHERE pool_id = $1 AND path IN ($2) RETURNING path").bind(pool.id);
        let deleted: Vec<String> = delete.bind(Value::Texts(self.unused_categories.clone())).column(change).await?;
        pool.bill().add(change, -deleted.iter().map(|path| quota::row_of(path.len())).sum::<i64>()).await?;
        let edition = sql("UPDATE pools SET deck_edition = COALESCE($2, deck_edition) WHERE id = $1").bind(pool.id);
        Ok(edition.bind(self.deck_edition).run(change).await.map(drop)?)
    }
}
