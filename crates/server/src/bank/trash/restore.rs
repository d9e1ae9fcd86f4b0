//! Bringing back what one deletion took. Nothing that was made or changed since is overwritten.

use quizhall_api::trash::{Restored, RestoredCategory, TrashKind};
use quizhall_core::access::PoolRole;
use quizhall_core::category::CategoryPath;
use quizhall_core::id::{QuestionId, TrashId};
use quizhall_core::slug::Slug;
use quizhall_core::t;
use serde_json::json;

use super::QUESTIONS_PER_STEP;
use super::entries::{self, Entry};
use super::subtree::Subtree;
use crate::bank::pools::{self, Locked};
use crate::bank::questions::DiscardedDraft;
use crate::bank::{categories, large, quota};
use crate::db::{Query, Storable, Stored, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::work;

/// Holding the row keeps a purge, or a second restore, from running at the same time.
async fn hold(app: &App, caller: &Caller, id: TrashId) -> Result<(Change, Entry), ApiError> {
    let mut change = app.change(caller).await?;
    sql("UPDATE trash SET label = label WHERE id = $1").bind(id).run(&mut change).await?;
    let entry = entries::read(&mut change, caller, app.now(), Some(id)).await?.pop();
    let missing = || ApiError::not_found(t!("Your trash has no entry {id}. Someone may have restored it already.", id));
    Ok((change, entry.ok_or_else(missing)?))
}

async fn lock_pool(change: &mut Change, entry: &Entry) -> Result<Locked, ApiError> {
    if !entry.pool_is_live {
        let message = t!("The quiz '{quiz}' is in the trash too. Restore it first.", quiz = entry.slug);
        return Err(ApiError::conflict("quiz_in_trash", message));
    }
    pools::lock(change, entry.pool_id, PoolRole::Contributor).await
}

async fn take_contents<T: Storable>(change: &mut Change, entry: &Entry) -> Result<(Locked, T), ApiError> {
    let pool = lock_pool(change, entry).await?;
    let contents = sql("SELECT contents, octet_length(contents) FROM trash WHERE id = $1").bind(entry.id);
    let (Stored(contents), bytes) = contents.one(change).await?;
    pool.bill().add(change, -quota::row_of(bytes)).await?;
    Ok((pool, contents))
}

fn whole(quiz: Slug, restored: u64) -> Restored {
    Restored { quiz, restored, duplicates: 0, category: None, draft_of: None }
}

async fn restore_pool(change: &mut Change, entry: Entry) -> Result<Restored, ApiError> {
    let slug = pools::free_slug(change, entry.owner_id, entry.slug).await?;
    pools::bring_to_life(change, entry.pool_id, &slug).await?;
    Ok(whole(slug, entry.question_count))
}

/// Runs an update that takes questions out of the trash, and counts them. An undone load leaves some without their category.
async fn bring_back(change: &mut Change, pool: &Locked, update: Query) -> Result<u64, ApiError> {
    let paths: Vec<Option<CategoryPath>> = update.then("RETURNING category").column(change).await?;
    categories::ensure(change, pool, paths.iter().flatten().collect()).await?;
    Ok(paths.len() as u64)
}

/// Takes these questions out of whichever entries hold them. None may be a duplicate of one in the pool.
pub async fn take_out(change: &mut Change, pool: &Locked, ids: Vec<QuestionId>) -> Result<(), ApiError> {
    if ids.is_empty() {
        return Ok(());
    }
    let (count, ids) = (ids.len() as u64, Value::ids(ids));
    let hold = sql("UPDATE trash SET label = label
         WHERE deleted_at > 0 AND id IN (SELECT trash_id FROM questions WHERE id IN ($1)) RETURNING id");
    let entries = Value::ids(hold.bind(&ids).column::<TrashId>(change).await?);
    let update =
        sql("UPDATE questions SET trash_id = NULL WHERE id IN ($1) AND +trash_id IN ($2)").bind(ids).bind(&entries);
    if bring_back(change, pool, update).await? != count {
        // The trash was emptied meanwhile.
        return Err(ApiError::overtaken());
    }
    let recount =
        "UPDATE trash SET question_count = (SELECT COUNT(*) FROM questions WHERE trash_id = trash.id) WHERE id IN ($1)";
    sql(recount).bind(&entries).run(change).await?;
    sql("DELETE FROM trash WHERE id IN ($1) AND question_count = 0").bind(entries).run(change).await?;
    Ok(())
}

async fn restore_questions(change: &mut Change, entry: Entry, ids: &[QuestionId]) -> Result<Restored, ApiError> {
    let pool = lock_pool(change, &entry).await?;
    let restore = sql("UPDATE questions SET trash_id = NULL WHERE id IN ($2) AND +trash_id = $1 AND (version = 0 OR NOT EXISTS (
             SELECT 1 FROM live_questions twin WHERE twin.pool_id = questions.pool_id AND twin.fingerprint = questions.fingerprint
         ))");
    let restored = bring_back(change, &pool, restore.bind(entry.id).bind(Value::ids(ids.iter().copied()))).await?;
    Ok(Restored { duplicates: entry.question_count.saturating_sub(restored), ..whole(entry.slug, restored) })
}

async fn restore_category(change: &mut Change, entry: Entry) -> Result<Restored, ApiError> {
    let (pool, subtree) = take_contents::<Subtree>(change, &entry).await?;
    large::refuse_during_exams(&change.app, subtree.rows()).await?;
    let (path, restored, moved_since) = subtree.put_back(change, &pool).await?;
    let category = RestoredCategory { path: path.as_str().to_owned(), moved_since };
    Ok(Restored { category: Some(category), ..whole(entry.slug, restored) })
}

async fn restore_draft(change: &mut Change, entry: Entry) -> Result<Restored, ApiError> {
    let (pool, draft) = take_contents::<DiscardedDraft>(change, &entry).await?;
    Ok(Restored { draft_of: Some(draft.put_back(change, &pool).await?), ..whole(entry.slug, 1) })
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
            TrashKind::Category => restore_category(&mut change, entry).await?,
            TrashKind::Draft => restore_draft(&mut change, entry).await?,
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
            let mut details = json!({ "quiz": step.quiz, "restored": count });
            if let Some(category) = &step.category {
                details["category"] = json!(category.path);
            } else if let Some(question) = step.draft_of {
                details["draftOf"] = json!(question);
            }
            change.commit(Action::TrashRestore, id, details).await?;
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
