//! A pool's latest loads. Any contributor may undo them, the newest first, for as long as the trash keeps a deletion.

use quizhall_api::imports::{PastLoad, Undone};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, UserId};
use quizhall_core::t;
use quizhall_core::time::DAY;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::refuse_unless_free_to_remove;
use super::way_back::WayBack;
use crate::bank::large;
use crate::bank::pools::{self, KEPT_DAYS, Locked};
use crate::bank::quota::{self, Bill};
use crate::db::{Conn, DbError, Query, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::work;

const KEPT: usize = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LoadPath {
    id: PoolId,
    load_id: i64,
}

/// Runs a deletion of a pool's loads.
async fn forget(conn: &mut Conn, bill: Bill, delete: Query) -> Result<(), DbError> {
    let sizes: Vec<usize> = delete.then("RETURNING octet_length(way_back)").column(conn).await?;
    bill.add_unchecked(conn, -sizes.into_iter().map(quota::row_of).sum::<i64>()).await
}

pub async fn add(change: &mut Change, pool: &Locked, way_back: &WayBack) -> Result<i64, ApiError> {
    let oldest = sql("DELETE FROM loads WHERE pool_id = $1
         AND id <= (SELECT id FROM loads WHERE pool_id = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)");
    forget(change, pool.bill(), oldest.bind(pool.id).bind(KEPT - 1)).await?;
    let (json, [added, updated, removed]) =
        (serde_json::to_string(way_back).map_err(ApiError::internal)?, way_back.counts());
    pool.bill().add(change, quota::row_of(json.len())).await?;
    let insert = sql("INSERT INTO loads (pool_id, made_by, made_at, added, updated, removed, way_back)
         VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id");
    let insert = insert.bind(pool.id).bind(change.caller.user).bind(change.now).bind(added).bind(updated).bind(removed);
    Ok(insert.bind(json).one::<(i64,)>(change).await?.0)
}

pub async fn forget_expired(app: &App) -> Result<(), DbError> {
    let expired = sql("SELECT pool_id, id FROM loads WHERE made_at <= $1").bind(app.now() - DAY * KEPT_DAYS);
    for (pool, id) in expired.all::<(PoolId, i64)>(&mut app.db.reader()).await? {
        let mut tx = app.db.begin().await?;
        sql("SELECT id FROM pools WHERE id = $1").bind(pool).locking().run(&mut tx).await?;
        forget(&mut tx, Bill { pool, quotas: app.settings.quotas }, sql("DELETE FROM loads WHERE id = $1").bind(id))
            .await?;
        tx.commit_step().await?;
    }
    Ok(())
}

async fn newest_first(app: &App, pool: PoolId) -> Result<Vec<PastLoad>, DbError> {
    let loads = sql(r#"SELECT l.id, u.name AS "madeBy", l.made_at AS "madeAt", l.added, l.updated, l.removed
         FROM loads l JOIN users u ON u.id = l.made_by WHERE l.pool_id = $1 AND l.made_at > $2 ORDER BY l.id DESC"#);
    loads.bind(pool).bind(app.now() - DAY * KEPT_DAYS).all(&mut app.db.reader()).await
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<PastLoad>>, ApiError> {
    pools::load_as(&mut app.db.lookup(), &caller, id, PoolRole::Contributor).await?;
    Ok(Json(newest_first(&app, id).await?))
}

/// The newest load, which must be `wanted` if that is given.
async fn newest(app: &App, pool: PoolId, wanted: Option<i64>) -> Result<i64, ApiError> {
    let ids: Vec<i64> = newest_first(app, pool).await?.iter().map(|load| load.id).collect();
    match (ids.first(), wanted) {
        (_, Some(wanted)) if !ids.contains(&wanted) => {
            Err(ApiError::not_found(t!("That load has been undone already, or is too old to undo.")))
        }
        (Some(&newest), Some(wanted)) if newest != wanted => Err(ApiError::conflict(
            "later_load",
            t!("Load {newest} has changed the quiz since. Undo that one first.", newest),
        )),
        (Some(&newest), _) => Ok(newest),
        (None, _) => Err(ApiError::not_found(t!(
            "The quiz has no load to undo. One that changed an existing quiz can be undone for {kept_days} days.",
            kept_days = KEPT_DAYS
        ))),
    }
}

/// Gives `None` if the pool changed while the undo was worked out.
async fn try_to_undo(app: &App, caller: &Caller, id: PoolId, load: i64) -> Result<Option<Undone>, ApiError> {
    let read = pools::load_as(&mut app.db.lookup(), caller, id, PoolRole::Contributor).await?;
    newest(app, id, Some(load)).await?;
    let mut conn = app.db.reader();
    let planning = async move {
        let row = sql("SELECT made_by, way_back FROM loads WHERE id = $1").bind(load);
        let Some((learner, Stored(way_back))) = row.optional::<(UserId, Stored<WayBack>)>(&mut conn).await? else {
            return Ok(None);
        };
        let undoing = way_back.plan(&mut conn, id, learner).await?;
        Ok(Some((learner, undoing.outcome(), undoing)))
    };
    let Some((learner, undone, undoing)) = app.heavy(planning).await? else { return Ok(None) };
    large::refuse_during_exams(app, undoing.rows()).await?;
    let mut change = app.change(caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    if pool.writes != read.writes + 1 {
        return Ok(None);
    }
    if undone.removed > 0 {
        refuse_unless_free_to_remove(&mut change, caller, &pool).await?;
    }
    forget(&mut change, pool.bill(), sql("DELETE FROM loads WHERE id = $1").bind(load)).await?;
    undoing.apply(&mut change, &pool, learner).await?;
    change.commit(Action::PoolUndoLoad, id, json!({ "quiz": pool.slug })).await?;
    tokio::task::spawn_blocking(move || drop(undoing));
    Ok(Some(undone))
}

/// Without `load`, it undoes the newest.
pub async fn undo_load(app: &App, caller: &Caller, pool: PoolId, load: Option<i64>) -> Result<Undone, ApiError> {
    pools::load_as(&mut app.db.lookup(), caller, pool, PoolRole::Contributor).await?;
    let load = newest(app, pool, load).await?;
    let _turn = app.file_turn().await?;
    work::until_current(|| try_to_undo(app, caller, pool, load)).await
}

pub async fn undo(
    app: App,
    caller: Caller,
    Path(LoadPath { id, load_id }): Path<LoadPath>,
) -> Result<Json<Undone>, ApiError> {
    undo_load(&app, &caller, id, Some(load_id)).await.map(Json)
}
