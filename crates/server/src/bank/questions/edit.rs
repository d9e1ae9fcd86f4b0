use quizhall_api::questions::{Draft, QuestionDetail, QuestionEdit};
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::Content;
use quizhall_core::tags::Tags;
use quizhall_core::text::{Subject, check_optional, optional_name};
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::derived::{self, Derived};
use super::drafts::{self, DraftRow};
use super::warnings::with_warnings;
use super::{detail, names, retries, store};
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
    check_optional("saveKey", Subject::Key, edit.save_key.as_deref(), retries::MAX_KEY_CHARS)?;
    let QuestionEdit { question_type, format, .. } = *edit;
    let (config, explanation, extras) = (edit.config.clone(), edit.explanation.clone(), edit.extras.clone());
    let draft = Draft { question_type, config, format, explanation, extras };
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
    let QuestionEdit { name, category_id, tags, save_key, .. } = edit;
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
    names::set(&mut change, pool.bill(), &[(question.id, optional_name(name.as_deref())?.as_deref())]).await?;
    retries::note(&mut change, question.id, save_key.as_deref()).await?;
    commit(change, pool, question.id, action).await
}

pub async fn commit(
    mut change: Change,
    pool: &Locked,
    id: QuestionId,
    action: Action,
) -> Result<QuestionDetail, ApiError> {
    let (app, question) = (change.app.clone(), detail::load(&mut change, pool, id).await?);
    change.commit(action, id, json!({ "quiz": pool.slug, "version": question.version })).await?;
    // The change is made, so a server that is too busy to look for flaws must not report a failure.
    Ok(with_warnings(&app, question.clone()).await.unwrap_or(question))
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
    if let Some(made) = retries::made_by(&mut change, &pool, edit.save_key.as_deref()).await? {
        let question = detail::advance(&mut change, &pool, made, None).await?;
        return save(change, &pool, question, edit, ready, Action::QuestionUpdate).await.map(Created);
    }
    let insert = sql("INSERT INTO questions (pool_id, type, version, fingerprint, created_at, first_save_key)
         VALUES ($1, $2, 0, '', $3, $4) RETURNING id");
    let insert = insert.bind(id).bind(edit.question_type).bind(change.now).bind(&edit.save_key);
    let (question,) = insert.one(&mut change).await?;
    let question = detail::load(&mut change, &pool, question).await?;
    save(change, &pool, question, edit, ready, Action::QuestionCreate).await.map(Created)
}

pub async fn show(app: App, caller: Caller, Path(path): Path<QuestionPath>) -> Result<Json<QuestionDetail>, ApiError> {
    with_warnings(&app, detail::load_for(&mut app.db.reader(), &caller, &path).await?).await.map(Json)
}

pub async fn update(
    app: App,
    caller: Caller,
    Path(path): Path<QuestionPath>,
    Json(edit): Json<QuestionEdit>,
) -> Result<Json<QuestionDetail>, ApiError> {
    let revision = edit
        .revision
        .ok_or_else(|| Invalid::new("revision", t!("Give the `revision` of the question that you read.")))?;
    let ready = make_ready(&app, &caller, path.id, &edit).await?;
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, path.id, PoolRole::Contributor).await?;
    let left = retries::revision_left_by(&mut change, path.question_id, edit.save_key.as_deref()).await?;
    let question = detail::advance(&mut change, &pool, path.question_id, left.or(Some(revision))).await?;
    save(change, &pool, question, edit, ready, Action::QuestionUpdate).await.map(Json)
}
