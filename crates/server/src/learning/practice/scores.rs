use quizhall_api::study::Score;
use quizhall_core::id::{PoolId, ScoreId, UserId};
use quizhall_core::score::Tally;
use quizhall_core::time::{StudyTime, Timestamp};

use crate::db::{Conn, DbError, sql};
use crate::platform::error::ApiError;

fn score(id: ScoreId, pool: PoolId, tally: Tally, taken_at: Timestamp) -> Score {
    Score {
        id,
        set_id: pool,
        score: tally.score(),
        total: tally.total(),
        pct: tally.percent(),
        taken_at: StudyTime(taken_at),
    }
}

pub async fn newest(conn: &mut Conn, user: UserId, pool: PoolId, limit: u64) -> Result<Vec<Score>, ApiError> {
    let rows = sql("SELECT id, score, total, taken_at FROM scores WHERE pool_id = $1 AND user_id = $2
         ORDER BY taken_at DESC, id DESC LIMIT $3")
    .bind(pool)
    .bind(user)
    .bind(limit)
    .all(conn)
    .await?;
    rows.into_iter()
        .map(|(id, right, total, taken_at)| Ok(score(id, pool, Tally::new(right, total)?, taken_at)))
        .collect()
}

pub async fn insert(
    conn: &mut Conn,
    user: UserId,
    pool: PoolId,
    tally: Tally,
    taken_at: Timestamp,
) -> Result<Score, DbError> {
    let (id,) =
        sql("INSERT INTO scores (pool_id, user_id, score, total, taken_at) VALUES ($1, $2, $3, $4, $5) RETURNING id")
            .bind(pool)
            .bind(user)
            .bind(tally.score())
            .bind(tally.total())
            .bind(taken_at)
            .one(conn)
            .await?;
    Ok(score(id, pool, tally, taken_at))
}
