use quizhall_api::questions::QuestionDetail;
use quizhall_core::access::PoolRole;
use quizhall_core::id::QuestionId;
use quizhall_core::t;

use super::drafts::StoredDraft;
use crate::bank::pools::{self, Locked, Pool, QuestionPath, View};
use crate::bank::tags;
use crate::db::{Conn, Stored, sql};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;

fn missing(id: QuestionId) -> ApiError {
    ApiError::not_found(t!("The pool has no question {id}.", id))
}

pub fn edit_conflict() -> ApiError {
    ApiError::conflict("edit_conflict", t!("Someone has changed this question since you opened it."))
}

/// Loads a question through its pool, so that another pool's address does not reach it.
pub async fn load(conn: &mut Conn, pool: &Pool, id: QuestionId) -> Result<QuestionDetail, ApiError> {
    let row =
        sql("SELECT q.revision, n.name, c.id, q.version, v.content, d.content, (d.base_version < q.version) IS TRUE
         FROM live_questions q
         LEFT JOIN question_versions v ON v.question_id = q.id AND v.number = q.version
         LEFT JOIN question_names n ON n.question_id = q.id
         LEFT JOIN drafts d ON d.question_id = q.id
         LEFT JOIN categories c ON c.pool_id = q.pool_id AND c.path = q.category
         WHERE q.pool_id = $1 AND q.id = $2");
    let row: Option<(_, _, _, _, Option<Stored<_>>, Option<Stored<StoredDraft>>, _)> =
        row.bind(pool.id).bind(id).optional(conn).await?;
    let (revision, name, category_id, version, published, draft, draft_is_behind) = row.ok_or_else(|| missing(id))?;
    Ok(QuestionDetail {
        id,
        pool_id: pool.id,
        revision,
        name,
        category_id,
        tags: tags::of(conn, vec![id]).await?.remove(&id).unwrap_or_default(),
        version,
        published: published.map(|Stored(content)| content),
        draft: draft.map(|Stored(draft)| draft.into()),
        draft_is_behind,
        warnings: Vec::new(),
    })
}

/// As much of a question as the caller is shown.
pub async fn load_for(conn: &mut Conn, caller: &Caller, path: &QuestionPath) -> Result<QuestionDetail, ApiError> {
    let (pool, view) = pools::load_with_view(conn, caller, path.id).await?;
    let question = load(conn, &pool, path.question_id).await?;
    match view {
        View::WithDrafts => Ok(question),
        View::Published if question.published.is_none() => Err(missing(question.id)),
        View::Published => Ok(QuestionDetail { draft: None, draft_is_behind: false, ..question }),
    }
}

/// Loads a question for a change that was made to `revision` of it, so that no editor overwrites another unawares.
pub async fn lock(
    change: &mut Change,
    path: &QuestionPath,
    revision: i64,
) -> Result<(Locked, QuestionDetail), ApiError> {
    let pool = pools::lock(change, path.id, PoolRole::Contributor).await?;
    let question = advance(change, &pool, path.question_id, Some(revision)).await?;
    Ok((pool, question))
}

/// Loads a question, and raises its revision. That must be `expected`, if one is given.
pub async fn advance(
    conn: &mut Conn,
    pool: &Locked,
    id: QuestionId,
    expected: Option<i64>,
) -> Result<QuestionDetail, ApiError> {
    let question = load(conn, pool, id).await?;
    if expected.is_some_and(|expected| expected != question.revision) {
        return Err(edit_conflict());
    }
    sql("UPDATE questions SET revision = revision + 1 WHERE id = $1").bind(id).run(conn).await?;
    Ok(question)
}
