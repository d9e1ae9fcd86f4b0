use quizhall_api::questions::{QuestionDetail, Revision, Version};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;

use super::derived::Derived;
use super::{detail, edit, store};
use crate::bank::pools::{self, QuestionPath};
use crate::db::{Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct VersionPath {
    id: PoolId,
    question_id: QuestionId,
    number: i64,
}

async fn versions(conn: &mut Conn, question: QuestionId, only: Option<i64>) -> Result<Vec<Version>, DbError> {
    let query = sql(
        "SELECT v.number, v.created_at, u.name, v.content FROM question_versions v JOIN users u ON u.id = v.created_by",
    );
    let rows = query
        .with("WHERE v.question_id = $?", question)
        .with_some("AND v.number = $?", only)
        .then("ORDER BY v.number DESC")
        .all(conn)
        .await?;
    Ok(rows
        .into_iter()
        .map(|(number, created_at, author_name, Stored(content))| Version { number, created_at, author_name, content })
        .collect())
}

pub async fn list(app: App, caller: Caller, Path(path): Path<QuestionPath>) -> Result<Json<Vec<Version>>, ApiError> {
    let mut conn = app.db.reader();
    let question = detail::load_for(&mut conn, &caller, &path).await?;
    Ok(Json(versions(&mut conn, question.id, None).await?))
}

/// A draft stays as it is: it is someone's work, and no version holds it.
pub async fn restore(
    app: App,
    caller: Caller,
    Path(VersionPath { id, question_id, number }): Path<VersionPath>,
    Json(Revision { revision }): Json<Revision>,
) -> Result<Json<QuestionDetail>, ApiError> {
    let mut conn = app.db.reader();
    let pool = pools::load(&mut conn, &caller, id).await?;
    detail::load(&mut conn, &pool, question_id).await?;
    let version = versions(&mut conn, question_id, Some(number)).await?.pop();
    let content =
        version.ok_or_else(|| ApiError::not_found(t!("The question has no version {number}.", number)))?.content;
    let (derived, content) = app.heavy(async move { Ok((Derived::of(&content), content)) }).await?;

    let mut change = app.change(&caller).await?;
    let (pool, question) = detail::lock(&mut change, &QuestionPath { id, question_id }, revision).await?;
    store::publish(&mut change, &pool, &question, &(content, derived)).await?;
    edit::commit(change, &pool, question.id, Action::QuestionUpdate).await.map(Json)
}
