use quizhall_api::study::{EnabledCount, UnmarkedCount};
use serde_json::json;

use super::QuizPath;
use crate::ApiError;
use crate::app::App;
use crate::audit::Action;
use crate::bank::pools;
use crate::db::sql;
use crate::gate::Caller;
use crate::http::{Json, Path};

async fn clear(app: &App, caller: &Caller, quiz: &str, mark: &'static str) -> Result<u64, ApiError> {
    let mut change = app.change(caller).await?;
    let pool = pools::lock_quiz(&mut change, quiz).await?;
    let update = format!(
        "UPDATE marks SET {mark} = FALSE
         WHERE {mark} AND user_id = $1 AND question_id IN (SELECT id FROM live_questions WHERE pool_id = $2)"
    );
    let count = sql(update).bind(caller.user).bind(pool.id).run(&mut change).await?;
    change.commit(Action::PoolClearMarks, pool.id, json!({ "quiz": quiz, "mark": mark, "count": count })).await?;
    Ok(count)
}

pub async fn enable_all(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
) -> Result<Json<EnabledCount>, ApiError> {
    Ok(Json(EnabledCount { enabled_count: clear(&app, &caller, &name, "disabled").await? }))
}

pub async fn unmark_all(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
) -> Result<Json<UnmarkedCount>, ApiError> {
    Ok(Json(UnmarkedCount { unmarked_count: clear(&app, &caller, &name, "important").await? }))
}
