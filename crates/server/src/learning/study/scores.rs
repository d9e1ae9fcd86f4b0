use quizhall_api::study::{NewScore, Score, ScoreFilter};
use quizhall_core::id::{PoolId, ScoreId, UserId};
use quizhall_core::score::Tally;
use quizhall_core::time::{StudyTime, Timestamp};
use serde_json::json;

use super::QuizPath;
use crate::bank::pools;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Json, Path, Query};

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

pub(super) async fn list(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
    Query(filter): Query<ScoreFilter>,
) -> Result<Json<Vec<Score>>, ApiError> {
    crate::learning::practice::finish_overdue(&app, Some(caller.user)).await?;
    let mut conn = app.db.reader();
    let pool = pools::load_quiz(&mut conn, caller.user, &name).await?;
    let limit = Some(filter.limit.unwrap_or(app.settings.default_score_limit)).filter(|&limit| limit > 0);
    newest(&mut conn, caller.user, pool.id, limit.unwrap_or(u64::MAX)).await.map(Json)
}

pub(super) async fn record(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
    Json(NewScore { score, total }): Json<NewScore>,
) -> Result<Created<Score>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::load_quiz(&mut change, caller.user, &name).await?;
    let recorded = insert(&mut change, caller.user, pool.id, Tally::new(score, total)?, app.now()).await?;
    change.commit(Action::ScoreRecord, recorded.id, json!({ "quiz": name, "score": score, "total": total })).await?;
    Ok(Created(recorded))
}
