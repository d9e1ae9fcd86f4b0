use quizhall_api::questions::QuestionDetail;
use quizhall_core::access::PoolRole;
use quizhall_core::id::QuestionId;

use super::drafts::StoredDraft;
use crate::bank::pools::{self, Locked, Pool, QuestionPath};
use crate::bank::tags;
use crate::db::{Conn, Stored, sql};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;

/// Loads a question through its pool, so that another pool's address does not reach it.
pub async fn load(conn: &mut Conn, pool: &Pool, id: QuestionId) -> Result<QuestionDetail, ApiError> {
    let row = sql("SELECT q.revision, c.id, q.version, v.content, d.content, (d.base_version < q.version) IS TRUE
         FROM live_questions q
         LEFT JOIN question_versions v ON v.question_id = q.id AND v.number = q.version
         LEFT JOIN drafts d ON d.question_id = q.id
         LEFT JOIN categories c ON c.pool_id = q.pool_id AND c.path = q.category
         WHERE q.pool_id = $1 AND q.id = $2");
    let row: Option<(_, _, _, Option<Stored<_>>, Option<Stored<StoredDraft>>, _)> =
        row.bind(pool.id).bind(id).optional(conn).await?;
    let (revision, category_id, version, published, draft, draft_is_behind) =
        row.ok_or_else(|| ApiError::not_found(format!("The pool has no question {id}.")))?;
    Ok(QuestionDetail {
        id,
        pool_id: pool.id,
        revision,
        category_id,
        tags: tags::of(conn, vec![id]).await?.remove(&id).unwrap_or_default(),
        version,
        published: published.map(|Stored(content)| content),
        draft: draft.map(|Stored(draft)| draft.into()),
        draft_is_behind,
    })
}

/// Loads a question for a change that was made to `revision` of it, so that no editor overwrites another unawares.
pub async fn lock(
    change: &mut Change,
    path: &QuestionPath,
    revision: i64,
) -> Result<(Locked, QuestionDetail), ApiError> {
    let pool = pools::lock(change, path.id, PoolRole::Contributor).await?;
    let question = load(change, &pool, path.question_id).await?;
    if question.revision != revision {
        return Err(ApiError::conflict("edit_conflict", "Someone has changed this question since you opened it."));
    }
    sql("UPDATE questions SET revision = revision + 1 WHERE id = $1").bind(question.id).run(change).await?;
    Ok((pool, question))
}
