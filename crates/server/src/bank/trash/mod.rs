//! Deleting moves things here. Only purging, which no tool does, and the passing of 30 days are final.

mod entries;
mod restore;
mod subtree;

pub use entries::list;
use quizhall_api::pools::Trashed;
use quizhall_api::questions::{DraftDiscarded, Revision};
use quizhall_api::trash::TrashKind;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId, TrashId};
use quizhall_core::question::{Excerpt, TextFormat};
use quizhall_core::t;
pub use restore::{restore, take_out};
use serde_json::json;
use subtree::Subtree;

use super::pools::{self, Locked};
use super::questions::DiscardedDraft;
use super::{categories, questions, quota};
use crate::db::{Conn, DbError, Storable, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::work;

const QUESTIONS_PER_STEP: usize = 500;

fn named(name: &str) -> Excerpt {
    Excerpt { text: name.to_owned(), format: TextFormat::Plain }
}

async fn add_entry(
    change: &mut Change,
    pool: &Locked,
    kind: TrashKind,
    label: Excerpt,
    count: u64,
) -> Result<TrashId, DbError> {
    let insert = sql("INSERT INTO trash (pool_id, kind, label, label_format, question_count, deleted_by, deleted_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id");
    let insert = insert.bind(pool.id).bind(kind.as_str()).bind(label.text).bind(label.format.as_str()).bind(count);
    Ok(insert.bind(change.caller.user).bind(change.now).one::<(TrashId,)>(change).await?.0)
}

/// Stores what an entry holds of rows that are gone. A full quota never stops a deletion.
async fn fill(conn: &mut Conn, pool: &Locked, entry: TrashId, contents: &impl Storable) -> Result<(), DbError> {
    let contents = serde_json::to_string(contents)?;
    pool.bill().add_unchecked(conn, quota::row_of(contents.len())).await?;
    sql("UPDATE trash SET contents = $2 WHERE id = $1").bind(entry).bind(contents).run(conn).await.map(drop)
}

pub async fn put_pool(change: &mut Change, pool: &Locked) -> Result<TrashId, DbError> {
    let (count,) = sql("SELECT COUNT(*) FROM live_questions WHERE pool_id = $1").bind(pool.id).one(change).await?;
    sql("UPDATE pools SET state = 'trashed' WHERE id = $1").bind(pool.id).run(change).await?;
    add_entry(change, pool, TrashKind::Quiz, named(&pool.name), count).await
}

/// `ids` are questions that were loaded through `pool`. Gives the entry, and how many it took.
pub async fn put_questions(
    change: &mut Change,
    pool: &Locked,
    ids: &[QuestionId],
) -> Result<Option<(TrashId, u64)>, DbError> {
    let first = sql("SELECT id FROM questions WHERE id IN ($1) AND trash_id IS NULL ORDER BY id LIMIT 1");
    let first = first.bind(Value::ids(ids.iter().copied())).column(change).await?;
    let Some(first) = questions::summaries(change, first).await?.pop() else { return Ok(None) };
    let entry = add_entry(change, pool, TrashKind::Questions, first.excerpt, 0).await?;
    Ok(Some((entry, put_into(change, entry, ids).await?)))
}

/// As [`put_questions`], for a load or its undo. A later load may bring these back, where it would respect a person's deletion.
pub async fn put_for_load(change: &mut Change, pool: &Locked, ids: &[QuestionId]) -> Result<(), DbError> {
    if let Some((entry, _)) = put_questions(change, pool, ids).await? {
        sql("UPDATE trash SET by_load = TRUE WHERE id = $1").bind(entry).run(change).await?;
    }
    Ok(())
}

/// Gives how many were not in the trash already.
async fn put_into(conn: &mut Conn, entry: TrashId, ids: &[QuestionId]) -> Result<u64, DbError> {
    let update =
        sql("UPDATE questions SET trash_id = $1, revision = revision + 1 WHERE id IN ($2) AND trash_id IS NULL");
    let put = update.bind(entry).bind(Value::ids(ids.iter().copied())).run(conn).await?;
    sql("UPDATE trash SET question_count = question_count + $2 WHERE id = $1").bind(entry).bind(put).run(conn).await?;
    Ok(put)
}

/// As [`put_questions`], and commits. Many questions follow the first ones in short steps, so a crash may leave some
/// where they were.
pub async fn put_many(
    mut change: Change,
    pool: &Locked,
    ids: Vec<QuestionId>,
) -> Result<Option<(TrashId, u64)>, ApiError> {
    let (app, pool_id) = (change.app.clone(), pool.id);
    let first = put_questions(&mut change, pool, ids.get(..QUESTIONS_PER_STEP).unwrap_or(&ids)).await?;
    change.commit(Action::PoolDeleteQuestions, pool.id, json!({ "quiz": pool.slug, "count": ids.len() })).await?;
    let Some((entry, mut count)) = first else { return Ok(None) };
    work::to_the_end(async move {
        for step in ids.chunks(QUESTIONS_PER_STEP).skip(1) {
            let mut tx = app.db.begin().await?;
            let hold = sql("UPDATE trash SET label = label WHERE id = $1 AND deleted_at > 0");
            if hold.bind(entry).run(&mut tx).await? == 0 {
                break;
            }
            sql("UPDATE pools SET writes = writes + 1 WHERE id = $1").bind(pool_id).run(&mut tx).await?;
            count += put_into(&mut tx, entry, step).await?;
            tx.commit_step().await?;
        }
        Ok(Some((entry, count)))
    })
    .await
}

pub async fn delete_pool(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Trashed>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Owner).await?;
    let trash_id = put_pool(&mut change, &pool).await?;
    change.commit(Action::PoolDelete, id, json!({ "quiz": pool.slug })).await?;
    Ok(Json(Trashed { trash_id }))
}

pub async fn delete_question(
    app: App,
    caller: Caller,
    Path(path): Path<pools::QuestionPath>,
) -> Result<Json<Trashed>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, path.id, PoolRole::Contributor).await?;
    let id = questions::detail::load(&mut change, &pool, path.question_id).await?.id;
    let (trash_id, _) = put_questions(&mut change, &pool, &[id])
        .await?
        .ok_or_else(|| ApiError::internal("a question left no trash entry"))?;
    change.commit(Action::QuestionDelete, id, json!({ "quiz": pool.slug })).await?;
    Ok(Json(Trashed { trash_id }))
}

pub async fn delete_category(
    app: App,
    caller: Caller,
    Path(at): Path<categories::CategoryInPool>,
) -> Result<Json<Trashed>, ApiError> {
    let mut change = categories::begin(&app, &caller, &at).await?;
    let (pool, path) = categories::lock_with_path(&mut change, &at).await?;
    let (subtree, count) = Subtree::cut(&mut change, &pool, &path).await?;
    let trash_id = add_entry(&mut change, &pool, TrashKind::Category, named(path.as_str()), count).await?;
    fill(&mut change, &pool, trash_id, &subtree).await?;
    change
        .commit(Action::PoolOrganise, pool.id, json!({ "quiz": pool.slug, "category": null, "categoryBefore": path }))
        .await?;
    Ok(Json(Trashed { trash_id }))
}

pub async fn discard_draft(
    app: App,
    caller: Caller,
    Path(path): Path<pools::QuestionPath>,
    Json(Revision { revision }): Json<Revision>,
) -> Result<Json<DraftDiscarded>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (pool, question) = questions::detail::lock(&mut change, &path, revision).await?;
    if question.published.is_none() {
        return Err(ApiError::conflict(
            "never_published",
            t!("The draft is all that this question has. Delete the question instead."),
        ));
    }
    let mut trash_id = None;
    if let Some(draft) = DiscardedDraft::cut(&mut change, &pool, question.id).await? {
        let entry = add_entry(&mut change, &pool, TrashKind::Draft, draft.excerpt(), 1).await?;
        fill(&mut change, &pool, entry, &draft).await?;
        trash_id = Some(entry);
    }
    let question = questions::edit::commit(change, &pool, question.id, Action::QuestionUpdate).await?;
    Ok(Json(DraftDiscarded { question, trash_id }))
}
