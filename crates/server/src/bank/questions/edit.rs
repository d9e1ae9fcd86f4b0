use quizhall_api::questions::{Draft, QuestionDetail, QuestionEdit, Revision};
use quizhall_core::Invalid;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::Content;
use quizhall_core::tags::Tags;
use serde_json::json;

use super::derived::{self, Derived};
use super::drafts::{self, DraftRow};
use super::{detail, store};
use crate::bank::pools::{self, Locked, QuestionPath};
use crate::bank::{categories, tags};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};

/// What an edit stores, made ready before the transaction.
enum Ready {
    Version((Content, Derived)),
    Draft(DraftRow),
}

async fn make_ready(app: &App, caller: &Caller, pool: PoolId, edit: &QuestionEdit) -> Result<Ready, ApiError> {
    pools::load_as(&mut app.db.lookup(), caller, pool, PoolRole::Contributor).await?;
    let QuestionEdit { question_type, format, .. } = *edit;
    let draft = Draft { question_type, config: edit.config.clone(), format, explanation: edit.explanation.clone() };
    match edit.publish {
        true => derived::validated(app, draft.parsed()?).await.map(Ready::Version),
        false => app.heavy(async move { Ok(Ready::Draft(DraftRow::of(draft)?)) }).await,
    }
}

async fn save(
    mut change: Change,
    pool: &Locked,
    question: QuestionDetail,
    edit: QuestionEdit,
    ready: Ready,
    action: Action,
) -> Result<QuestionDetail, ApiError> {
    let QuestionEdit { category_id, tags, .. } = edit;
    match ready {
        Ready::Version(version) => {
            drafts::discard(&mut change, pool, question.id).await?;
            store::publish(&mut change, pool, &question, &version).await?;
        }
        Ready::Draft(draft) => draft.save(&mut change, pool, &question).await?,
    }
    let category = categories::path_of(&mut change, pool.id, category_id).await?;
    sql("UPDATE questions SET category = $2 WHERE id = $1").bind(question.id).bind(category).run(&mut change).await?;
    tags::set(&mut change, pool.bill(), vec![(question.id, &Tags::parse(tags)?)]).await?;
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
    let ready = make_ready(&app, &caller, id, &edit).await?;
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    let insert = sql(
        "INSERT INTO questions (pool_id, type, version, fingerprint, created_at) VALUES ($1, $2, 0, '', $3) RETURNING id",
    );
    let (question,) = insert.bind(id).bind(edit.question_type).bind(change.now).one(&mut change).await?;
    let question = detail::load(&mut change, &pool, question).await?;
    save(change, &pool, question, edit, ready, Action::QuestionCreate).await.map(Created)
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
    let ready = make_ready(&app, &caller, path.id, &edit).await?;
    let mut change = app.change(&caller).await?;
    let (pool, question) = detail::lock(&mut change, &path, revision).await?;
    save(change, &pool, question, edit, ready, Action::QuestionUpdate).await.map(Json)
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
