//! A pool's latest moves and taggings. Any contributor may undo one, for as long as the trash keeps a deletion.

use std::collections::BTreeSet;

use quizhall_api::bulk::{BulkChange, BulkChangeKind};
use quizhall_core::access::PoolRole;
use quizhall_core::category::CategoryPath;
use quizhall_core::id::PoolId;
use quizhall_core::time::DAY;
use serde::{Deserialize, Serialize};

use super::way_back::WayBack;
use crate::bank::pools::{self, KEPT_DAYS, Locked};
use crate::db::{DbError, Storable, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Change;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// No quota counts them, so a pool keeps only so many.
const KEPT: usize = 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Summary {
    Move { category: Option<CategoryPath> },
    Tag { added: BTreeSet<String>, removed: BTreeSet<String> },
}

impl Storable for Summary {}

pub async fn add(
    change: &mut Change,
    pool: &Locked,
    summary: Summary,
    count: u64,
    way_back: WayBack,
) -> Result<i64, DbError> {
    let insert = sql("INSERT INTO bulk_changes (pool_id, made_by, made_at, question_count, summary, way_back)
         VALUES ($1, $2, $3, $4, $5, $6) RETURNING id");
    let insert = insert.bind(pool.id).bind(change.caller.user).bind(change.now).bind(count);
    let (id,) = insert.bind(Stored(summary)).bind(Stored(way_back)).one(change).await?;
    let forget = sql("DELETE FROM bulk_changes WHERE pool_id = $1
         AND id <= (SELECT id FROM bulk_changes WHERE pool_id = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)");
    forget.bind(pool.id).bind(KEPT).run(change).await?;
    Ok(id)
}

pub async fn take(change: &mut Change, pool: &Locked, id: i64) -> Result<WayBack, ApiError> {
    let take = sql("DELETE FROM bulk_changes WHERE pool_id = $1 AND id = $2 AND made_at > $3 RETURNING way_back");
    let taken = take.bind(pool.id).bind(id).bind(change.now - DAY * KEPT_DAYS).column(change).await?.pop();
    let gone = || ApiError::not_found("That change has been undone already, or is too old to undo.");
    taken.map(|Stored(way_back)| way_back).ok_or_else(gone)
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<BulkChange>>, ApiError> {
    let mut conn = app.db.reader();
    pools::load_as(&mut conn, &caller, id, PoolRole::Contributor).await?;
    let changes = sql("SELECT c.id, u.name, c.made_at, c.question_count, c.summary FROM bulk_changes c
         JOIN users u ON u.id = c.made_by WHERE c.pool_id = $1 AND c.made_at > $2 ORDER BY c.id DESC");
    let listed = |(id, made_by, made_at, count, Stored(summary))| {
        let kind = match summary {
            Summary::Move { category } => {
                BulkChangeKind::Move { category: category.map(|path| path.as_str().to_owned()) }
            }
            Summary::Tag { added, removed } => BulkChangeKind::Tag { added, removed },
        };
        BulkChange { id, made_by, made_at, count, kind }
    };
    let changes = changes.bind(id).bind(app.now() - DAY * KEPT_DAYS).all(&mut conn).await?;
    Ok(Json(changes.into_iter().map(listed).collect()))
}
