use quizhall_api::questions::{Draft, QuestionDetail, QuestionEdit, Revision};
use quizhall_core::Invalid;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::image::ImageId;
use quizhall_core::tags::Tags;
use quizhall_core::text::fold;
use serde_json::{Value, json};

use super::{detail, store};
use crate::bank::pools::{self, Locked, QuestionPath};
use crate::bank::{categories, images, tags};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};

/// Every text in a draft, whose shape cannot be relied on.
fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => fields.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

async fn save_draft(change: &mut Change, question: &QuestionDetail, draft: &Draft) -> Result<(), ApiError> {
    if !draft.config.is_object() {
        return Err(Invalid::new("config", "`config` must be an object.").into());
    }
    let words = texts(&draft.config).into_iter().chain(draft.explanation.as_deref()).collect::<Vec<_>>().join("\n");
    sql("INSERT INTO drafts (question_id, base_version, type, search_text, content) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (question_id) DO UPDATE SET base_version = $2, type = $3, search_text = $4, content = $5")
    .bind(question.id)
    .bind(question.version)
    .bind(draft.question_type)
    .bind(fold(&words))
    .bind(json!(draft).to_string())
    .run(change)
    .await?;
    Ok(images::note_use(change, vec![(question.id, ImageId::all_in(&words).collect())]).await?)
}

async fn drop_draft(change: &mut Change, question: QuestionId) -> Result<(), ApiError> {
    sql("DELETE FROM drafts WHERE question_id = $1").bind(question).run(change).await?;
    Ok(())
}

async fn save(
    mut change: Change,
    pool: &Locked,
    question: QuestionDetail,
    edit: QuestionEdit,
    action: Action,
) -> Result<QuestionDetail, ApiError> {
    let QuestionEdit { question_type, config, format, explanation, category_id, tags, publish, .. } = edit;
    let draft = Draft { question_type, config, format, explanation };
    if publish {
        store::publish(&mut change, pool, &question, &draft.validated()?).await?;
    }
    if publish || question.published.is_some() && draft.parsed().ok() == question.published {
        drop_draft(&mut change, question.id).await?;
    } else {
        save_draft(&mut change, &question, &draft).await?;
    }
    let category = categories::path_of(&mut change, pool.id, category_id).await?;
    sql("UPDATE questions SET category = $2 WHERE id = $1").bind(question.id).bind(category).run(&mut change).await?;
    tags::set(&mut change, vec![(question.id, &Tags::parse(tags)?)]).await?;
    commit(change, pool, question.id, action).await
}

pub(super) async fn commit(
    mut change: Change,
    pool: &Locked,
    id: QuestionId,
    action: Action,
) -> Result<QuestionDetail, ApiError> {
    let question = detail::load(&mut change, pool, id).await?;
    change.commit(action, id, json!({ "quiz": pool.slug, "version": question.version })).await?;
    Ok(question)
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(edit): Json<QuestionEdit>,
) -> Result<Created<QuestionDetail>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    let insert = sql(
        "INSERT INTO questions (pool_id, type, version, fingerprint, created_at) VALUES ($1, $2, 0, '', $3) RETURNING id",
    );
    let (question,) = insert.bind(id).bind(edit.question_type).bind(change.now).one(&mut change).await?;
    let question = detail::load(&mut change, &pool, question).await?;
    save(change, &pool, question, edit, Action::QuestionCreate).await.map(Created)
}

pub async fn show(app: App, caller: Caller, Path(path): Path<QuestionPath>) -> Result<Json<QuestionDetail>, ApiError> {
    let mut conn = app.db.reader();
    let pool = pools::load(&mut conn, &caller, path.id).await?;
    detail::load(&mut conn, &pool, path.question_id).await.map(Json)
}

pub async fn update(
    app: App,
    caller: Caller,
    Path(path): Path<QuestionPath>,
    Json(edit): Json<QuestionEdit>,
) -> Result<Json<QuestionDetail>, ApiError> {
    let revision =
        edit.revision.ok_or_else(|| Invalid::new("revision", "Give the `revision` of the question that you read."))?;
    let mut change = app.change(&caller).await?;
    let (pool, question) = detail::lock(&mut change, &path, revision).await?;
    save(change, &pool, question, edit, Action::QuestionUpdate).await.map(Json)
}

pub async fn discard_draft(
    app: App,
    caller: Caller,
    Path(path): Path<QuestionPath>,
    Json(Revision { revision }): Json<Revision>,
) -> Result<Json<QuestionDetail>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (pool, question) = detail::lock(&mut change, &path, revision).await?;
    if question.published.is_none() {
        return Err(ApiError::conflict(
            "never_published",
            "The draft is all that this question has. Delete the question instead.",
        ));
    }
    drop_draft(&mut change, question.id).await?;
    commit(change, &pool, question.id, Action::QuestionUpdate).await.map(Json)
}
