use quizhall_api::study::{Deleted, NewQuiz, Quiz};
use quizhall_core::text::fold;
use quizhall_core::time::StudyTime;
use serde_json::json;

use super::QuizPath;
use crate::bank::{pools, trash};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Json, Path};

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<Quiz>>, ApiError> {
    let mut quizzes: Vec<Quiz> = sql("SELECT p.id, p.slug AS name, p.name AS label, p.created_at,
                (SELECT COUNT(*) FROM live_questions q WHERE q.pool_id = p.id AND q.version > 0) AS question_count
         FROM pools p WHERE p.owner_id = $1 AND p.state = 'live'")
    .bind(caller.user)
    .all(&mut app.db.reader())
    .await?;
    quizzes.sort_by_cached_key(|quiz| (fold(&quiz.label), quiz.id));
    Ok(Json(quizzes))
}

pub async fn create(
    app: App,
    caller: Caller,
    Json(NewQuiz { name, label }): Json<NewQuiz>,
) -> Result<Created<Quiz>, ApiError> {
    let mut change = app.change(&caller).await?;
    let now = change.now;
    let pool = pools::create(&mut change, &name, &label, now).await?;
    change.commit(Action::PoolCreate, pool.id, json!({ "quiz": name })).await?;
    Ok(Created(Quiz { id: pool.id, name, label, question_count: 0, created_at: StudyTime(now) }))
}

pub async fn delete(
    app: App,
    caller: Caller,
    Path(QuizPath { name }): Path<QuizPath>,
) -> Result<Json<Deleted>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::lock_quiz(&mut change, &name).await?;
    pools::refuse_unless_private(&mut change, &pool).await?;
    trash::put_pool(&mut change, &pool).await?;
    change.commit(Action::PoolDelete, pool.id, json!({ "quiz": name })).await?;
    Ok(Json(Deleted { deleted: name }))
}
