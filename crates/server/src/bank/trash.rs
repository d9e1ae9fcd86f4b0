//! Deleting moves things here. Only purging, which no tool does, and the passing of 30 days are final.

use quizhall_api::pools::Trashed;
use quizhall_api::trash::{Restored, TrashEntry, TrashKind};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId, TrashId, UserId};
use quizhall_core::slug::Slug;
use quizhall_core::time::{DAY, Timestamp};
use serde::Deserialize;
use serde_json::json;

use super::pools::{self, Locked, SHARED_AS};
use super::questions;
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::work;

pub(super) const KEPT_DAYS: u32 = 30;
const QUESTIONS_PER_STEP: usize = 500;

async fn add_entry(
    change: &mut Change,
    pool: &Locked,
    kind: TrashKind,
    label: &str,
    count: usize,
) -> Result<TrashId, DbError> {
    let insert = "INSERT INTO trash (pool_id, kind, label, question_count, deleted_by, deleted_at) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id";
    let query = sql(insert)
        .bind(pool.id)
        .bind(kind.as_str())
        .bind(label)
        .bind(count as u64)
        .bind(change.caller.user)
        .bind(change.now);
    Ok(query.one::<(TrashId,)>(change).await?.0)
}

pub async fn put_pool(change: &mut Change, pool: &Locked) -> Result<TrashId, DbError> {
    let (count,) = sql("SELECT COUNT(*) FROM live_questions WHERE pool_id = $1").bind(pool.id).one(change).await?;
    sql("UPDATE pools SET state = 'trashed' WHERE id = $1").bind(pool.id).run(change).await?;
    add_entry(change, pool, TrashKind::Quiz, &pool.name, count).await
}

/// `ids` are questions that were loaded through `pool`.
pub async fn put_questions(change: &mut Change, pool: &Locked, ids: &[QuestionId]) -> Result<Option<TrashId>, DbError> {
    let Some(&first) = ids.first() else { return Ok(None) };
    let label = questions::excerpt_of(change, first).await?;
    let entry = add_entry(change, pool, TrashKind::Questions, &label, ids.len()).await?;
    put_into(change, entry, ids).await.map(|_| Some(entry))
}

/// Gives how many were not in the trash already.
async fn put_into(conn: &mut Conn, entry: TrashId, ids: &[QuestionId]) -> Result<u64, DbError> {
    let update = sql("UPDATE questions SET trash_id = $1 WHERE id IN ($2) AND trash_id IS NULL");
    update.bind(entry).bind(Value::ids(ids.iter().copied())).run(conn).await
}

/// As [`put_questions`], and commits. Many questions follow the first ones in short steps, so a crash may leave some
/// where they were.
pub async fn put_many(
    mut change: Change,
    pool: &Locked,
    mut ids: Vec<QuestionId>,
) -> Result<Option<TrashId>, ApiError> {
    let (app, pool_id, count) = (change.app.clone(), pool.id, ids.len());
    let rest = ids.split_off(count.min(QUESTIONS_PER_STEP));
    let entry = put_questions(&mut change, pool, &ids).await?;
    change.commit(Action::PoolDeleteQuestions, pool.id, json!({ "quiz": pool.slug, "count": count })).await?;
    let Some(entry) = entry else { return Ok(None) };
    work::to_the_end(async move {
        for step in rest.chunks(QUESTIONS_PER_STEP) {
            let mut tx = app.db.begin().await?;
            let hold = sql("UPDATE trash SET label = label WHERE id = $1 AND deleted_at > 0");
            if hold.bind(entry).run(&mut tx).await? == 0 {
                break;
            }
            sql("UPDATE pools SET writes = writes + 1 WHERE id = $1").bind(pool_id).run(&mut tx).await?;
            let put = put_into(&mut tx, entry, step).await?;
            sql("UPDATE trash SET question_count = question_count + $2 WHERE id = $1")
                .bind(entry)
                .bind(put)
                .run(&mut tx)
                .await?;
            tx.commit_step().await?;
        }
        Ok(Some(entry))
    })
    .await
}

#[derive(Deserialize)]
struct Entry {
    id: TrashId,
    kind: TrashKind,
    label: String,
    question_count: u64,
    deleted_at: Timestamp,
    pool_id: PoolId,
    slug: Slug,
    pool_is_live: bool,
    owner_id: UserId,
    shared_as: Option<PoolRole>,
}

impl Entry {
    /// Whoever could have deleted it may bring it back.
    fn is_for(&self, caller: &Caller) -> bool {
        let needed = if self.kind == TrashKind::Quiz { PoolRole::Owner } else { PoolRole::Contributor };
        pools::role_of(caller, self.owner_id, self.shared_as) >= Some(needed)
    }
}

async fn entries(
    conn: &mut Conn,
    caller: &Caller,
    now: Timestamp,
    only: Option<TrashId>,
) -> Result<Vec<Entry>, DbError> {
    let mut entries: Vec<Entry> =
        sql(format!("SELECT t.id, t.kind, t.label, t.question_count, t.deleted_at, t.pool_id, p.slug,
                p.state = 'live' AS pool_is_live, p.owner_id, {SHARED_AS} AS shared_as
         FROM trash t JOIN pools p ON p.id = t.pool_id WHERE (p.owner_id = $1 OR t.deleted_by = $1) AND t.deleted_at > $2"))
        .bind(caller.user)
        .bind(now - DAY * KEPT_DAYS)
        .with_some("AND t.id = $?", only)
        .then("ORDER BY t.id DESC")
        .all(conn)
        .await?;
    entries.retain(|entry| entry.is_for(caller));
    Ok(entries)
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<TrashEntry>>, ApiError> {
    let listed = |Entry { id, kind, label, question_count, deleted_at, slug, .. }| TrashEntry {
        id,
        kind,
        quiz: slug,
        label,
        question_count,
        deleted_at,
        expires_at: deleted_at + DAY * KEPT_DAYS,
    };
    Ok(Json(entries(&mut app.db.reader(), &caller, app.now(), None).await?.into_iter().map(listed).collect()))
}

/// Holding the row keeps a purge, or a second restore, from running at the same time.
async fn hold(app: &App, caller: &Caller, id: TrashId) -> Result<(Change, Entry), ApiError> {
    let mut change = app.change(caller).await?;
    sql("UPDATE trash SET label = label WHERE id = $1").bind(id).run(&mut change).await?;
    let entry = entries(&mut change, caller, app.now(), Some(id)).await?.pop();
    Ok((change, entry.ok_or_else(|| ApiError::not_found(format!("Your trash has no entry {id}.")))?))
}

/// Many questions come back in short steps, and those that a crash leaves are still in the entry.
async fn restore_entry(app: App, caller: Caller, id: TrashId) -> Result<Restored, ApiError> {
    let ids: Vec<QuestionId> =
        sql("SELECT id FROM questions WHERE trash_id = $1").bind(id).column(&mut app.db.reader()).await?;
    let (mut steps, mut count) = (ids.chunks(QUESTIONS_PER_STEP), 0);
    loop {
        let (mut change, entry) = hold(&app, &caller, id).await?;
        let step = match entry.kind {
            TrashKind::Quiz => restore_pool(&mut change, entry).await?,
            TrashKind::Questions => restore_questions(&mut change, entry, steps.next().unwrap_or_default()).await?,
        };
        count += step.restored;
        // A deletion that is still going on may have added to the entry.
        let empty = sql("DELETE FROM trash WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM questions WHERE trash_id = $1)");
        empty.bind(id).run(&mut change).await?;
        sql("UPDATE trash SET question_count = $2 WHERE id = $1")
            .bind(id)
            .bind(step.duplicates)
            .run(&mut change)
            .await?;
        if steps.len() == 0 {
            change.commit(Action::TrashRestore, id, json!({ "quiz": step.quiz, "restored": count })).await?;
            return Ok(Restored { restored: count, ..step });
        }
        change.commit_step().await?;
    }
}

pub async fn restore(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<TrashId>>,
) -> Result<Json<Restored>, ApiError> {
    work::to_the_end(restore_entry(app, caller, id)).await.map(Json)
}

async fn restore_pool(change: &mut Change, entry: Entry) -> Result<Restored, ApiError> {
    let slug = pools::free_slug(change, entry.owner_id, entry.slug).await?;
    pools::bring_to_life(change, entry.pool_id, &slug).await?;
    Ok(Restored { quiz: slug, restored: entry.question_count, duplicates: 0 })
}

async fn restore_questions(change: &mut Change, entry: Entry, ids: &[QuestionId]) -> Result<Restored, ApiError> {
    if !entry.pool_is_live {
        let message = format!("The quiz '{}' is in the trash too. Restore it first.", entry.slug);
        return Err(ApiError::conflict("quiz_in_trash", message));
    }
    pools::lock(change, entry.pool_id, PoolRole::Contributor).await?;
    let restored = sql("UPDATE questions SET trash_id = NULL WHERE id IN ($2) AND +trash_id = $1 AND (version = 0 OR NOT EXISTS (
             SELECT 1 FROM live_questions twin WHERE twin.pool_id = questions.pool_id AND twin.fingerprint = questions.fingerprint
         ))")
    .bind(entry.id).bind(Value::ids(ids.iter().copied())).run(change)
    .await?;
    Ok(Restored { quiz: entry.slug, restored, duplicates: entry.question_count.saturating_sub(restored) })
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
    let trash_id = put_questions(&mut change, &pool, &[id])
        .await?
        .ok_or_else(|| ApiError::internal("a question left no trash entry"))?;
    change.commit(Action::QuestionDelete, id, json!({ "quiz": pool.slug })).await?;
    Ok(Json(Trashed { trash_id }))
}
