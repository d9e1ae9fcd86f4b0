use quizhall_api::questions::{Draft, QuestionDetail, QuestionEdit, Revision};
use quizhall_core::Invalid;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::Content;
use quizhall_core::tags::Tags;
use serde_json::json;

use super::{detail, drafts, store};
use crate::bank::pools::{self, Locked, QuestionPath};
use crate::bank::{categories, prepared, tags};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};

fn draft_of(edit: &QuestionEdit) -> Draft {
    Draft {
        question_type: edit.question_type,
        config: edit.config.clone(),
        format: edit.format,
        explanation: edit.explanation.clone(),
    }
}

/// The content that an edit publishes, if it does. Validating may be slow, so it comes before the transaction.
async fn to_publish(
    app: &App,
    caller: &Caller,
    pool: PoolId,
    edit: &QuestionEdit,
) -> Result<Option<Content>, ApiError> {
    if !edit.publish {
        return Ok(None);
    }
    pools::load_as(&mut app.db.lookup(), caller, pool, PoolRole::Contributor).await?;
    prepared::validated(app, draft_of(edit).parsed()?).await.map(Some)
}

async fn save(
    mut change: Change,
    pool: &Locked,
    question: QuestionDetail,
    edit: QuestionEdit,
    published: Option<Content>,
    action: Action,
) -> Result<QuestionDetail, ApiError> {
    let (draft, QuestionEdit { category_id, tags, .. }) = (draft_of(&edit), edit);
    if published.is_some() || question.published.is_some() && draft.parsed().ok() == question.published {
        drafts::discard(&mut change, pool, question.id).await?;
    } else {
        drafts::save(&mut change, pool, &question, draft).await?;
    }
    if let Some(content) = &published {
        store::publish(&mut change, pool, &question, content).await?;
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
    let published = to_publish(&app, &caller, id, &edit).await?;
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    let insert = sql(
        "INSERT INTO questions (pool_id, type, version, fingerprint, created_at) VALUES ($1, $2, 0, '', $3) RETURNING id",
    );
    let (question,) = insert.bind(id).bind(edit.question_type).bind(change.now).one(&mut change).await?;
    let question = detail::load(&mut change, &pool, question).await?;
    save(change, &pool, question, edit, published, Action::QuestionCreate).await.map(Created)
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
    let published = to_publish(&app, &caller, path.id, &edit).await?;
    let mut change = app.change(&caller).await?;
    let (pool, question) = detail::lock(&mut change, &path, revision).await?;
    save(change, &pool, question, edit, published, Action::QuestionUpdate).await.map(Json)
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
    drafts::discard(&mut change, &pool, question.id).await?;
    commit(change, &pool, question.id, Action::QuestionUpdate).await.map(Json)
}
