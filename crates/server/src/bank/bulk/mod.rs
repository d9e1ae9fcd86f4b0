//! Moving, tagging, copying or deleting many questions at once.

mod undo;

use quizhall_api::bulk::{Bulk, BulkAction, BulkOutcome};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::tags::Tags;
use serde_json::json;

use crate::bank::import::{self, Mode, Target};
use crate::bank::{categories, export, large, pools, tags, trash};
use crate::db::{Conn, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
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
    let reader = caller.clone();
    let gathering = async move { export::gather(&mut conn, &reader, &source, Some(ids)).await };
    let copies = import::copies_of(&app, gathering).await?;
    let report = import::run(app, caller, Target::Existing(target), copies, Mode::default()).await?;
    Ok(BulkOutcome { count: report.imported, trash_id: None, undo: Vec::new() })
}

pub async fn run(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(Bulk { mut ids, action }): Json<Bulk>,
) -> Result<Json<BulkOutcome>, ApiError> {
    ids.sort_unstable();
    ids.dedup();
    if let BulkAction::Copy { pool_id } = action {
        return copy(app, caller, id, ids, pool_id).await.map(Json);
    }
    pools::load_as(&mut app.db.lookup(), &caller, id, PoolRole::Contributor).await?;
    check_all_in(&mut app.db.reader(), id, &ids).await?;
    let rows_each = match &action {
        BulkAction::Tag { add, .. } => TAGS_READ_FOR_EACH + add.len(),
        BulkAction::Move { .. } => 1,
        BulkAction::Delete | BulkAction::Copy { .. } => 0,
    };
    large::refuse_during_exams(&app, ids.len().saturating_mul(rows_each)).await?;

    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    let mut touch = sql("UPDATE questions SET revision = revision + 1");
    let mut undo = Vec::new();
    match action {
        BulkAction::Move { category_id } => {
            undo = undo::of_move(&mut change, &ids, category_id).await?;
            touch = touch.with(", category = $?", categories::path_of(&mut change, id, category_id).await?)
        }
        BulkAction::Tag { add, remove } => {
            let before = tags::of(&mut change, ids.clone()).await?;
            tags::add_and_remove(&mut change, pool.bill(), &ids, &Tags::parse(add)?, remove).await?;
            undo = undo::of_tagging(&ids, &before, &tags::of(&mut change, ids.clone()).await?);
        }
        BulkAction::Delete => {
            let (count, trash_id) = (ids.len() as u64, trash::put_many(change, &pool, ids).await?);
            return Ok(Json(BulkOutcome { count, trash_id, undo }));
        }
        BulkAction::Copy { .. } => {}
    }
    let count = touch.with("WHERE id IN ($?)", Value::ids(ids)).run(&mut change).await?;
    change.commit(Action::PoolOrganise, id, json!({ "quiz": pool.slug, "count": count })).await?;
    Ok(Json(BulkOutcome { count, trash_id: None, undo }))
}
