use quizhall_api::study::{NewScore, Score, ScoreFilter};
use quizhall_core::score::Tally;
use serde_json::json;

use super::QuizPath;
use crate::bank::pools;
use crate::bank::quota::{self, Bill};
use crate::learning::practice;
use crate::learning::practice::scores::{insert, newest};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Json, Path, Query};

pub(super) async fn list(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
    Query(filter): Query<ScoreFilter>,
) -> Result<Json<Vec<Score>>, ApiError> {
    practice::catch_up(&app, caller.user).await?;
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
    Bill { pool: pool.id, quotas: app.settings.quotas }.add(&mut change, quota::row_of(0)).await?;
    let recorded = insert(&mut change, caller.user, pool.id, Tally::new(score, total)?, app.now()).await?;
    change.commit(Action::ScoreRecord, recorded.id, json!({ "quiz": name, "score": score, "total": total })).await?;
    Ok(Created(recorded))
}
