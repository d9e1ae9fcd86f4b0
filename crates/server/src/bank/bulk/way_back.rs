//! What each question had before a move or a tagging, and how it gets that back.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use quizhall_core::category::CategoryPath;
use quizhall_core::id::{CategoryId, QuestionId};
use quizhall_core::tags::Tags;
use serde::{Deserialize, Serialize};

use crate::bank::pools::Locked;
use crate::bank::{categories, tags};
use crate::db::{Conn, DbError, Storable, Value, sql};
use crate::platform::error::{ApiError, IfFound};

type TagsByQuestion = HashMap<QuestionId, Vec<String>>;

/// What happened to one question.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    Moved { from: Option<CategoryId>, to: Option<CategoryId> },
    Tagged { gained: Vec<String>, lost: Vec<String> },
}

/// Each different step, with the questions that took it.
#[derive(Serialize, Deserialize)]
pub struct WayBack(Vec<(Step, Vec<QuestionId>)>);

impl Storable for WayBack {}

pub async fn raise_revisions(conn: &mut Conn, ids: Vec<QuestionId>) -> Result<(), DbError> {
    sql("UPDATE questions SET revision = revision + 1 WHERE id IN ($1)").bind(Value::ids(ids)).run(conn).await.map(drop)
}

/// Those of the questions that are in the category `id`, or in none.
async fn still_in(conn: &mut Conn, ids: &[QuestionId], id: Option<CategoryId>) -> Result<Vec<QuestionId>, DbError> {
    Ok(places(conn, ids).await?.into_iter().filter(|(_, place)| *place == id).map(|(question, _)| question).collect())
}

async fn places(conn: &mut Conn, ids: &[QuestionId]) -> Result<Vec<(QuestionId, Option<CategoryId>)>, DbError> {
    let places = sql(
        "SELECT q.id, c.id FROM questions q LEFT JOIN categories c ON c.pool_id = q.pool_id AND c.path = q.category
         WHERE q.id IN ($1) ORDER BY q.id",
    );
    places.bind(Value::ids(ids.iter().copied())).all(conn).await
}

impl Step {
    /// Takes it back for the questions that are still as it left them, and gives those.
    async fn undo(&self, conn: &mut Conn, pool: &Locked, ids: &[QuestionId]) -> Result<Vec<QuestionId>, ApiError> {
        match self {
            Self::Moved { from, to } => {
                let found: Option<Option<CategoryPath>> = categories::path_of(conn, pool.id, *from).await.if_found()?;
                let Some(path) = found else { return Ok(Vec::new()) };
                let ids = still_in(conn, ids, *to).await?;
                let update = sql("UPDATE questions SET category = $1 WHERE id IN ($2)").bind(path);
                update.bind(Value::ids(ids.iter().copied())).run(conn).await?;
                Ok(ids)
            }
            Self::Tagged { gained, lost } => {
                let now = tags::of(conn, ids.to_vec()).await?;
                let is_as_left = |id: &QuestionId| {
                    let has = |tag| now.get(id).is_some_and(|tags| tags.contains(tag));
                    gained.iter().all(has) && !lost.iter().any(has)
                };
                let ids: Vec<QuestionId> = ids.iter().copied().filter(is_as_left).collect();
                tags::add_and_remove(conn, pool.bill(), &ids, &Tags::parse(lost)?, gained.clone()).await?;
                Ok(ids)
            }
        }
    }
}

impl WayBack {
    fn of(steps: impl Iterator<Item = (QuestionId, Step)>) -> Self {
        let mut groups: BTreeMap<Step, Vec<QuestionId>> = BTreeMap::new();
        steps.for_each(|(id, step)| groups.entry(step).or_default().push(id));
        Self(groups.into_iter().collect())
    }

    /// To be called before the move.
    pub async fn of_move(conn: &mut Conn, ids: &[QuestionId], to: Option<CategoryId>) -> Result<Self, DbError> {
        let moving = places(conn, ids).await?.into_iter().filter(|(_, from)| *from != to);
        Ok(Self::of(moving.map(|(id, from)| (id, Step::Moved { from, to }))))
    }

    pub fn of_tagging(ids: &[QuestionId], before: &TagsByQuestion, after: &TagsByQuestion) -> Self {
        let only_in = |one: &TagsByQuestion, other: &TagsByQuestion, id| -> Vec<String> {
            let is_in_other = |tag: &String| other.get(&id).is_some_and(|tags| tags.contains(tag));
            one.get(&id).into_iter().flatten().filter(|tag| !is_in_other(tag)).cloned().collect()
        };
        let changed = ids.iter().filter(|id| before.get(id) != after.get(id));
        Self::of(
            changed
                .map(|&id| (id, Step::Tagged { gained: only_in(after, before, id), lost: only_in(before, after, id) })),
        )
    }

    pub fn questions(&self) -> Vec<QuestionId> {
        self.0.iter().flat_map(|(_, ids)| ids).copied().collect()
    }

    /// The tags that any question gained, and those that any lost.
    pub fn tags(&self) -> (BTreeSet<String>, BTreeSet<String>) {
        let (mut added, mut removed) = (BTreeSet::new(), BTreeSet::new());
        for (step, _) in &self.0 {
            if let Step::Tagged { gained, lost } = step {
                added.extend(gained.iter().cloned());
                removed.extend(lost.iter().cloned());
            }
        }
        (added, removed)
    }

    /// About how many rows following it writes.
    pub fn rows(&self) -> usize {
        let of_one = |step: &Step| match step {
            Step::Moved { .. } => 1,
            Step::Tagged { lost, .. } => super::TAGS_READ_FOR_EACH + lost.len(),
        };
        self.0.iter().map(|(step, ids)| of_one(step) * ids.len()).sum()
    }

    /// Gives how many questions went back, and how many stay because of a later change.
    pub async fn follow(self, conn: &mut Conn, pool: &Locked) -> Result<(u64, u64), ApiError> {
        let mut undone = Vec::new();
        for (step, ids) in &self.0 {
            undone.extend(step.undo(conn, pool, ids).await?);
        }
        let (count, all) = (undone.len() as u64, self.questions().len() as u64);
        raise_revisions(conn, undone).await?;
        Ok((count, all - count))
    }
}
