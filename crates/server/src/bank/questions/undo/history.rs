//! A pool's latest edits, which can be undone for as long as the trash keeps a deletion. Any contributor may undo one,
//! unless it touched the marks or the note of whoever made it.

use quizhall_api::bulk::BulkChange;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, UserId};
use quizhall_core::t;
use quizhall_core::time::DAY;

use super::step::Step;
use super::summary::Summary;
use super::way_back::WayBack;
use crate::bank::pools::{self, KEPT_DAYS, Locked};
use crate::db::{DbError, Stored, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Change;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// No quota counts them, so a pool keeps only so many of those that people made themselves.
const KEPT: usize = 20;
/// A tool's are all kept, since nobody may have seen them yet. So much is room for over 10,000 of one account's.
const MOST_BYTES_BY_TOOLS: i64 = 16 << 20;
const FORGOTTEN_PER_STEP: usize = 100;

async fn make_room(change: &mut Change, pool: &Locked) -> Result<(), ApiError> {
    if !change.caller.is_tool() {
        let forget = sql("DELETE FROM bulk_changes WHERE pool_id = $1 AND NOT by_tool AND id <= (
             SELECT id FROM bulk_changes WHERE pool_id = $1 AND NOT by_tool ORDER BY id DESC LIMIT 1 OFFSET $2)");
        return Ok(forget.bind(pool.id).bind(KEPT).run(change).await.map(drop)?);
    }
    let used = sql("SELECT CAST(COALESCE(SUM(1024 + octet_length(summary) + octet_length(way_back)), 0) AS BIGINT)
         FROM bulk_changes WHERE made_by = $1 AND by_tool AND made_at > $2");
    let (used,): (i64,) = used.bind(change.caller.user).bind(change.now - DAY * KEPT_DAYS).one(change).await?;
    if used <= MOST_BYTES_BY_TOOLS {
        return Ok(());
    }
    let message =
        t!("Your assistants have made so many edits in 30 days that no more can be kept for undoing. Nothing was \
                   changed. Make this edit in the web app.");
    Err(ApiError::conflict("too_many_edits", message))
}

pub async fn add(change: &mut Change, pool: &Locked, way_back: WayBack) -> Result<i64, ApiError> {
    let (user, summary) = (change.caller.user, Summary::of(change, pool.id, &way_back).await?);
    let private_to = way_back.steps().any(Step::is_private).then_some(user);
    let former_note = way_back.steps().find_map(|step| match step {
        Step::Noted { from, .. } => Some(from.clone()),
        _ => None,
    });
    let insert = sql("INSERT INTO bulk_changes
             (pool_id, made_by, made_at, by_tool, private_to, former_note, question_count, summary, way_back)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id");
    let insert = insert.bind(pool.id).bind(user).bind(change.now).bind(change.caller.is_tool()).bind(private_to);
    let insert = insert.bind(former_note).bind(way_back.questions().len());
    let (id,) = insert.bind(Stored(summary)).bind(Stored(way_back)).one(change).await?;
    make_room(change, pool).await?;
    Ok(id)
}

pub async fn take(change: &mut Change, pool: &Locked, id: i64) -> Result<WayBack, ApiError> {
    let take = sql("DELETE FROM bulk_changes
         WHERE pool_id = $1 AND id = $2 AND made_at > $3 AND COALESCE(private_to, $4) = $4 RETURNING way_back");
    let take = take.bind(pool.id).bind(id).bind(change.now - DAY * KEPT_DAYS).bind(change.caller.user);
    let gone = || ApiError::not_found(t!("That change has been undone already, or is too old to undo."));
    take.column(change).await?.pop().map(|Stored(way_back)| way_back).ok_or_else(gone)
}

pub async fn forget_expired(app: &App) -> Result<(), DbError> {
    let expired = sql("SELECT id FROM bulk_changes WHERE made_at <= $1").bind(app.now() - DAY * KEPT_DAYS);
    for step in expired.column::<i64>(&mut app.db.reader()).await?.chunks(FORGOTTEN_PER_STEP) {
        let mut tx = app.db.begin().await?;
        sql("DELETE FROM bulk_changes WHERE id IN ($1)").bind(Value::Integers(step.to_vec())).run(&mut tx).await?;
        tx.commit_step().await?;
    }
    Ok(())
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<BulkChange>>, ApiError> {
    let mut conn = app.db.reader();
    pools::load_as(&mut conn, &caller, id, PoolRole::Contributor).await?;
    let changes = sql("SELECT c.id, u.id, u.name, c.made_at, c.by_tool, c.question_count, c.summary, c.former_note
         FROM bulk_changes c JOIN users u ON u.id = c.made_by
         WHERE c.pool_id = $1 AND c.made_at > $2 AND COALESCE(c.private_to, $3) = $3 ORDER BY c.id DESC");
    let changes: Vec<(_, UserId, _, _, _, _, Stored<Summary>, _)> =
        changes.bind(id).bind(app.now() - DAY * KEPT_DAYS).bind(caller.user).all(&mut conn).await?;
    let listed = changes.into_iter().map(|(id, maker, made_by, made_at, by_assistant, count, summary, former_note)| {
        let (is_own, kind) = (maker == caller.user, summary.0.shown(former_note));
        BulkChange { id, made_by, made_at, by_assistant, is_own, count, kind }
    });
    Ok(Json(listed.collect()))
}
