//! Editing, copying or deleting many questions at once.

mod edit;

use std::collections::HashSet;

use quizhall_api::bulk::{Bulk, BulkAction, BulkEdit, BulkOutcome, NotCopied};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::language::comma_list;
use quizhall_core::t;
use serde_json::json;

use crate::bank::import::{self, Mode, Target};
use crate::bank::pools::Locked;
use crate::bank::questions::undo::history;
use crate::bank::{export, large, pools, trash};
use crate::db::{Conn, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

const MISSING_NAMED: usize = 20;

async fn check_all_in(conn: &mut Conn, pool: PoolId, ids: &[QuestionId]) -> Result<(), ApiError> {
    let select = |what| {
        let select = sql(format!("SELECT {what} FROM live_questions WHERE pool_id = $1 AND id IN ($2)"));
        select.bind(pool).bind(Value::ids(ids.iter().copied()))
    };
    if select("COUNT(*)").one::<(usize,)>(conn).await?.0 == ids.len() {
        return Ok(());
    }
    let found: HashSet<QuestionId> = select("id").column(conn).await?.into_iter().collect();
    let missing = ids.iter().filter(|id| !found.contains(id)).take(MISSING_NAMED);
    let missing = comma_list(missing);
    Err(ApiError::not_found(t!(
        "Some of these questions are not in the pool, or no longer: {missing}. Nothing was changed.",
        missing
    )))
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

async fn undo(app: &App, caller: &Caller, id: PoolId, change_id: i64) -> Result<BulkOutcome, ApiError> {
    let (mut change, pool) = begin(app, caller, id, &[], 0).await?;
    let way_back = history::take(&mut change, &pool, change_id).await?;
    large::refuse_during_exams(app, way_back.rows()).await?;
    let (count, changed_since) = way_back.follow(&mut change, &pool).await?;
    // One that could undo nothing is kept, for when the later change has been undone.
    if count > 0 {
        change.commit(Action::PoolOrganise, id, json!({ "quiz": pool.slug, "count": count })).await?;
    }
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
            let (mut change, pool) = begin(&app, &caller, id, &ids, 0).await?;
            if caller.is_tool() {
                pools::refuse_unless_private(&mut change, &pool).await?;
            }
            let (trash_id, count) = trash::put_many(change, &pool, ids).await?.unzip();
            BulkOutcome { count: count.unwrap_or(0), trash_id, ..BulkOutcome::default() }
        }
        BulkAction::Move { category_id } => {
            edit::run(&app, &caller, id, &ids, BulkEdit { category_id: Some(category_id), ..BulkEdit::default() })
                .await?
        }
        BulkAction::Tag { add, remove } => {
            edit::run(&app, &caller, id, &ids, BulkEdit { add, remove, ..BulkEdit::default() }).await?
        }
        BulkAction::Edit(wanted) => edit::run(&app, &caller, id, &ids, wanted).await?,
    };
    Ok(Json(outcome))
}
