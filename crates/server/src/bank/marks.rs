//! Each person's own marks on questions.

use quizhall_api::practice::{Cleared, Mark, MarkChanges, OwnMarks};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId, UserId};
use quizhall_core::question::Marks;
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::pools::{self, Pool, QuestionPath};
use crate::db::{Bind, Conn, DbError, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};

#[derive(Deserialize, JsonSchema)]
pub struct MarkPath {
    id: PoolId,
    mark: Mark,
}

async fn write(
    conn: &mut Conn,
    user: UserId,
    marks: Vec<(QuestionId, Marks)>,
    on_conflict: &str,
) -> Result<(), DbError> {
    let row =
        |(id, marks): (QuestionId, Marks)| [id.value(), user.value(), marks.disabled.value(), marks.important.value()];
    let tail = format!("ON CONFLICT (question_id, user_id) DO UPDATE SET {on_conflict}");
    let into = "marks (question_id, user_id, disabled, important)";
    insert_rows::<IgnoredAny>(conn, into, marks.into_iter().map(row).collect(), &tail).await.map(drop)
}

/// Sets the marks that are true, and takes none away.
pub async fn add(conn: &mut Conn, user: UserId, mut marks: Vec<(QuestionId, Marks)>) -> Result<(), DbError> {
    marks.retain(|(_, marks)| marks.any());
    write(
        conn,
        user,
        marks,
        "disabled = marks.disabled OR excluded.disabled, important = marks.important OR excluded.important",
    )
    .await
}

pub async fn set(conn: &mut Conn, user: UserId, question: QuestionId, marks: Marks) -> Result<(), DbError> {
    write(conn, user, vec![(question, marks)], "disabled = excluded.disabled, important = excluded.important").await
}

/// Sets or clears one mark, and leaves the other as it is.
pub async fn set_on_all(
    conn: &mut Conn,
    user: UserId,
    questions: &[QuestionId],
    mark: Mark,
    is_set: bool,
) -> Result<(), DbError> {
    let marks = Marks { disabled: is_set && mark == Mark::Disabled, important: is_set && mark == Mark::Important };
    write(conn, user, questions.iter().map(|&id| (id, marks)).collect(), &format!("{mark} = excluded.{mark}")).await
}

/// Takes one of the caller's marks off all of a pool's questions, and gives how many had it.
pub async fn clear(mut change: Change, pool: &Pool, mark: Mark) -> Result<u64, DbError> {
    let update = format!(
        "UPDATE marks SET {mark} = FALSE
         WHERE {mark} AND user_id = $1 AND question_id IN (SELECT id FROM live_questions WHERE pool_id = $2)"
    );
    let count = sql(update).bind(change.caller.user).bind(pool.id).run(&mut change).await?;
    change.commit(Action::PoolClearMarks, pool.id, json!({ "quiz": pool.slug, "mark": mark, "count": count })).await?;
    Ok(count)
}

pub async fn clear_all(
    app: App,
    caller: Caller,
    Path(MarkPath { id, mark }): Path<MarkPath>,
) -> Result<Json<Cleared>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Reader).await?;
    Ok(Json(Cleared { count: clear(change, &pool, mark).await? }))
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, question_id }): Path<QuestionPath>,
    Json(MarkChanges { disabled, important }): Json<MarkChanges>,
) -> Result<Json<OwnMarks>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Reader).await?;
    let upsert = sql("INSERT INTO marks (question_id, user_id, disabled, important)
         SELECT id, $3, $4 IS TRUE, $5 IS TRUE FROM live_questions WHERE pool_id = $1 AND id = $2
         ON CONFLICT (question_id, user_id) DO UPDATE
         SET disabled = COALESCE($4, marks.disabled), important = COALESCE($5, marks.important)
         RETURNING disabled, important");
    let upsert = upsert.bind(id).bind(question_id).bind(caller.user).bind(disabled).bind(important);
    let marks = upsert.optional(&mut change).await?;
    let marks = marks.ok_or_else(|| ApiError::not_found(t!("The pool has no question {question_id}.", question_id)))?;
    change.commit(Action::QuestionMark, question_id, json!({ "quiz": pool.slug })).await?;
    Ok(Json(marks))
}
