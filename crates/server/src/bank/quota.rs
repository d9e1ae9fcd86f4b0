//! What an account may store. A pool counts toward its owner's quota, and the view `pool_sizes` says by how much.
//! Answers, runs and the schedule are no part of it.

use quizhall_api::pools::{PoolSize, Storage};
use quizhall_core::id::{PoolId, UserId};
use quizhall_core::t;

use crate::db::{Conn, DbError, Party, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;
use crate::platform::settings::Quotas;

/// An empty pool counts for this much, which keeps the sum over an account's pools quick.
pub const POOL_BYTES: i64 = 16 << 10;
const ROW_BYTES: i64 = 256;

/// What a row counts for that holds so many bytes.
pub fn row_of(bytes: usize) -> i64 {
    ROW_BYTES + bytes as i64
}

/// A tag stands in its table and in that table's index.
pub fn tag_of(tag: &str) -> i64 {
    64 + 2 * tag.len() as i64
}

pub fn name_of(name: &str, folded: &str) -> i64 {
    64 + (name.len() + folded.len()) as i64
}

async fn usage(conn: &mut Conn, quotas: Quotas, owner: UserId) -> Result<(i64, Option<i64>), DbError> {
    let usage = sql(
        "SELECT (SELECT CAST(COALESCE(SUM(stored_bytes), 0) AS BIGINT) FROM pools WHERE owner_id = $1), role FROM users WHERE id = $1",
    );
    let (used, role) = usage.bind(owner).one(conn).await?;
    Ok((used, quotas.of(role)))
}

/// Refuses `more_bytes` that would not fit, before any of them is written.
pub async fn check_room(conn: &mut Conn, quotas: Quotas, owner: UserId, more_bytes: i64) -> Result<(), ApiError> {
    let (used, quota) = usage(conn, quotas, owner).await?;
    let Some(mebibytes) = quota.filter(|&quota| used + more_bytes > quota).map(|quota| quota >> 20) else {
        return Ok(());
    };
    let message = if Party::current() == Party::Account(owner) {
        t!(
            "Nothing was saved, because you would store more than your {mebibytes} MiB. Add less, or delete quizzes or \
             questions with pictures. What you delete counts until you empty the trash, on the Trash page. Settings lists \
             your largest quizzes.",
            mebibytes
        )
    } else {
        t!(
            "Nothing was saved, because the quiz's owner would store more than their {mebibytes} MiB. To make room, the \
             owner can delete quizzes or questions with pictures, and then empty the trash. Their Settings page \
             lists their largest quizzes.",
            mebibytes
        )
    };
    Err(ApiError::conflict("quota_exceeded", message))
}

/// Where the bytes that a transaction writes to one pool are counted.
#[derive(Clone, Copy)]
pub struct Bill {
    pub pool: PoolId,
    pub quotas: Quotas,
}

impl Bill {
    /// A refusal must end the transaction. Giving bytes back, by a negative number, is never refused.
    pub async fn add(self, conn: &mut Conn, bytes: i64) -> Result<(), ApiError> {
        match self.count(conn, bytes).await? {
            Some(owner) if bytes > 0 => check_room(conn, self.quotas, owner, 0).await,
            _ => Ok(()),
        }
    }

    /// For moving things into the trash and out of it, which a full quota must not stop.
    pub async fn add_unchecked(self, conn: &mut Conn, bytes: i64) -> Result<(), DbError> {
        self.count(conn, bytes).await.map(drop)
    }

    /// Gives the owner, if there was anything to count.
    async fn count(self, conn: &mut Conn, bytes: i64) -> Result<Option<UserId>, DbError> {
        if bytes == 0 {
            return Ok(None);
        }
        let add = sql("UPDATE pools SET stored_bytes = stored_bytes + $2 WHERE id = $1 RETURNING owner_id");
        Ok(add.bind(self.pool).bind(bytes).column(conn).await?.pop())
    }
}

/// Counts a pool afresh, after rows of it were destroyed.
pub async fn recount(app: &App, pool: PoolId) -> Result<(), DbError> {
    let counted = sql("SELECT stored_bytes, counted_bytes FROM pool_sizes WHERE id = $1").bind(pool);
    // The count is taken outside the lock, and holds only if nothing was added since.
    while let Some((before, now)) = counted.clone().optional::<(i64, i64)>(&mut app.db.reader()).await? {
        let mut tx = app.db.begin().await?;
        let update = sql("UPDATE pools SET stored_bytes = $3 WHERE id = $1 AND stored_bytes = $2");
        if update.bind(pool).bind(before).bind(now).run(&mut tx).await? == 1 {
            return tx.commit().await;
        }
    }
    Ok(())
}

pub async fn show(app: App, caller: Caller) -> Result<Json<Storage>, ApiError> {
    let mut conn = app.db.reader();
    let (used, quota) = usage(&mut conn, app.settings.quotas, caller.user).await?;
    let largest = sql(r#"SELECT id, name, stored_bytes AS bytes, state = 'trashed' AS "inTrash" FROM pools
         WHERE owner_id = $1 AND state <> 'importing' ORDER BY stored_bytes DESC, id LIMIT 10"#);
    let largest: Vec<PoolSize> = largest.bind(caller.user).all(&mut conn).await?;
    Ok(Json(Storage { used, quota, largest }))
}
