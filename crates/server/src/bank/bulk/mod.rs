//! Moving, tagging, copying or deleting many questions at once.

mod history;
mod way_back;

use history::Summary;
pub use history::list as recent;
use quizhall_api::bulk::{Bulk, BulkAction, BulkOutcome, NotCopied};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::tags::Tags;
use serde_json::json;
use way_back::WayBack;

use crate::bank::import::{self, Mode, Target};
use crate::bank::pools::Locked;
use crate::bank::{categories, export, large, pools, tags, trash};
use crate::db::{Conn, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// Tagging reads the tags that each question has, before and after, to work out its undo.
const TAGS_READ_FOR_EACH: usize = 5;

async fn check_all_in(conn: &mut Conn, pool: PoolId, ids: &[QuestionId]) -> Result<(), ApiError> {
    let count = sql("SELECT COUNT(*) FROM live_questions WHERE pool_id = $1 AND id IN ($2)")
        .bind(pool)
        .bind(Value::ids(ids.iter().copied()));
    if count.one::<(usize,)>(conn).await?.0 == ids.len() {
        return Ok(());
    }
    Err(ApiError::not_found("Some of these questions are not in the pool, or no longer. Nothing was changed."))
}

/// Locks a pool that has all of these questions, for a change that writes about so many rows at once.
async fn begin(
    app: &App,
    caller: &Caller,
    id: PoolId,
    ids: &[QuestionId],
    rows: usize,
) -> Result<(Change, Locked), ApiError> {
    let read = pools::load_as(&mut app.db.lookup(), caller, id, PoolRole::Contributor).await?;
    check_all_in(&mut app.db.reader(), id, ids).await?;
    large::refuse_during_exams(app, rows).await?;
    let mut change = app.change(caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    // Checking many ids takes a while, so it is repeated under the lock only if someone has written meanwhile.
    if pool.writes != read.writes + 1 {
        check_all_in(&mut change, id, ids).await?;
    }
    Ok((change, pool))
}

async fn copy(
    app: App,
    caller: Caller,
    from: PoolId,
    ids: Vec<QuestionId>,
    to: PoolId,
) -> Result<BulkOutcome, ApiError> {
    let mut conn = app.db.reader();
    let source = pools::load(&mut conn, &caller, from).await?;
    let target = pools::load_as(&mut conn, &caller, to, PoolRole::Contributor).await?;
    check_all_in(&mut conn, from, &ids).await?;
    let (reader, selected) = (caller.clone(), ids.len() as u64);
    let gathering = async move { export::gather(&mut conn, &reader, &source, Some(ids)).await };
    let copies = import::copies_of(&app, gathering).await?;
    let report =
        import::run(app, caller, Target::Existing(target), copies, Mode { add_only: true, ..Mode::default() }).await?;
    let not_copied = NotCopied {
        unpublished: selected.saturating_sub(report.imported + report.skipped),
        duplicates: report.skipped - report.with_another_answer,
        with_another_answer: report.with_another_answer,
        warnings: report.warnings,
    };
    Ok(BulkOutcome { count: report.imported, not_copied: Some(not_copied), ..BulkOutcome::default() })
}

/// Ends a move or a tagging, which changed the questions that `way_back` names.
async fn commit(
    mut change: Change,
    pool: &Locked,
    summary: Summary,
    way_back: WayBack,
) -> Result<BulkOutcome, ApiError> {
    let changed = way_back.questions();
    let count = changed.len() as u64;
    if count == 0 {
        return Ok(BulkOutcome::default());
    }
    way_back::raise_revisions(&mut change, changed).await?;
    let change_id = history::add(&mut change, pool, summary, count, way_back).await?;
    change.commit(Action::PoolOrganise, pool.id, json!({ "quiz": pool.slug, "count": count })).await?;
    let undo = vec![Bulk { ids: Vec::new(), action: BulkAction::Undo { change_id } }];
    Ok(BulkOutcome { count, undo, ..BulkOutcome::default() })
}

async fn undo(app: &App, caller: &Caller, id: PoolId, change_id: i64) -> Result<BulkOutcome, ApiError> {
    let (mut change, pool) = begin(app, caller, id, &[], 0).await?;
    let way_back = history::take(&mut change, &pool, change_id).await?;
    large::refuse_during_exams(app, way_back.rows()).await?;
    let (count, changed_since) = way_back.follow(&mut change, &pool).await?;
    change.commit(Action::PoolOrganise, id, json!({ "quiz": pool.slug, "count": count })).await?;
    Ok(BulkOutcome { count, changed_since: Some(changed_since), ..BulkOutcome::default() })
}

pub async fn run(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(Bulk { mut ids, action }): Json<Bulk>,
) -> Result<Json<BulkOutcome>, ApiError> {
    ids.sort_unstable();
    ids.dedup();
    let outcome = match action {
        BulkAction::Copy { pool_id } => copy(app, caller, id, ids, pool_id).await?,
        BulkAction::Undo { change_id } => undo(&app, &caller, id, change_id).await?,
        BulkAction::Delete => {
            let (change, pool) = begin(&app, &caller, id, &ids, 0).await?;
            let (trash_id, count) = trash::put_many(change, &pool, ids).await?.unzip();
            BulkOutcome { count: count.unwrap_or(0), trash_id, ..BulkOutcome::default() }
        }
        BulkAction::Move { category_id } => {
            let (mut change, pool) = begin(&app, &caller, id, &ids, ids.len()).await?;
            let category = categories::path_of(&mut change, id, category_id).await?;
            let way_back = WayBack::of_move(&mut change, &ids, category_id).await?;
            let update = sql("UPDATE questions SET category = $1 WHERE id IN ($2)").bind(&category);
            update.bind(Value::ids(way_back.questions())).run(&mut change).await?;
            commit(change, &pool, Summary::Move { category }, way_back).await?
        }
        BulkAction::Tag { add, remove } => {
            let rows = ids.len().saturating_mul(TAGS_READ_FOR_EACH + add.len());
            let (mut change, pool) = begin(&app, &caller, id, &ids, rows).await?;
            let before = tags::of(&mut change, ids.clone()).await?;
            tags::add_and_remove(&mut change, pool.bill(), &ids, &Tags::parse(add)?, remove).await?;
            let way_back = WayBack::of_tagging(&ids, &before, &tags::of(&mut change, ids.clone()).await?);
            let (added, removed) = way_back.tags();
            commit(change, &pool, Summary::Tag { added, removed }, way_back).await?
        }
    };
    Ok(Json(outcome))
}
