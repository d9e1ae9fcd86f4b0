//! Searching a pool. A question with a draft is shown, and found, as that draft.

use quizhall_api::questions::{QuestionPage, QuestionSearch, QuestionState, QuestionSummary};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::question::{Excerpt, TextFormat};
use quizhall_core::text::{excerpt, fold};
use serde::Deserialize;

use crate::bank::{categories, pools, tags};
use crate::db::{self, Conn, DbError, Stored, Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};

const MAX_SEARCH_WORDS: usize = 20;
const DEFAULT_LIMIT: u64 = 100;
const MAX_LIMIT: u64 = 500;
const WITH_DRAFT: &str = "live_questions q LEFT JOIN drafts d ON d.question_id = q.id";
const LATEST_VERSION: &str = "LEFT JOIN question_versions v ON v.question_id = q.id AND v.number = q.version";

/// Narrows a query to the rows whose folded `text` has every word of `search`. A word may be part of a longer one,
/// which is also what finds it in a script without spaces.
pub fn matching_words(mut query: db::Query, text: &str, search: Option<&str>) -> Result<db::Query, ApiError> {
    for (position, word) in fold(search.unwrap_or_default()).split_whitespace().enumerate() {
        if position == MAX_SEARCH_WORDS {
            return Err(ApiError::invalid(format!("A search takes at most {MAX_SEARCH_WORDS} words.")));
        }
        query = query.with(&format!(r"AND {text} LIKE $? ESCAPE '\'"), Value::containing(word));
    }
    Ok(query)
}

/// The query for the ids that a search finds.
async fn found(conn: &mut Conn, caller: &Caller, pool: PoolId, search: &QuestionSearch) -> Result<db::Query, ApiError> {
    pools::load(conn, caller, pool).await?;
    let category = categories::path_of(conn, pool, search.category_id).await?;
    let query = sql(format!("SELECT q.id FROM {WITH_DRAFT} {LATEST_VERSION} WHERE q.pool_id = $1"))
        .bind(pool)
        .with_some("AND COALESCE(d.type, q.type) = $?", search.question_type)
        .with_some(
            "AND EXISTS (SELECT 1 FROM question_tags t WHERE t.question_id = q.id AND t.tag = $?)",
            search.tag.as_ref(),
        )
        .then(match search.state {
            Some(QuestionState::Published) => "AND q.version > 0",
            Some(QuestionState::Draft) => "AND d.question_id IS NOT NULL",
            None => "",
        });
    let query = categories::within(query, "q.category", category.as_ref().map(|path| path.as_str()));
    matching_words(query, "COALESCE(d.search_text, v.search_text)", search.search.as_deref())
}

pub async fn summaries(conn: &mut Conn, ids: Vec<QuestionId>) -> Result<Vec<QuestionSummary>, DbError> {
    let rows = sql(format!(
        "SELECT q.id, COALESCE(d.type, q.type), q.category, q.version, d.question_id IS NOT NULL, COALESCE(d.content, v.content)
         FROM {WITH_DRAFT} {LATEST_VERSION} WHERE q.id IN ($1) ORDER BY q.id"
    ));
    let rows = rows.bind(Value::ids(ids.iter().copied())).all(conn).await?;
    let mut tags = tags::of(conn, ids).await?;
    let summary = |(id, question_type, category, version, has_draft, Stored::<serde_json::Value>(content))| {
        let format = TextFormat::deserialize(&content["format"]).unwrap_or_default();
        let excerpt = Excerpt::of(content["config"]["prompt"].as_str().unwrap_or_default(), format);
        QuestionSummary {
            id,
            question_type,
            excerpt,
            category,
            tags: tags.remove(&id).unwrap_or_default(),
            version,
            has_draft,
        }
    };
    Ok(rows.into_iter().map(summary).collect())
}

pub async fn excerpt_of(conn: &mut Conn, id: QuestionId) -> Result<String, DbError> {
    Ok(summaries(conn, vec![id]).await?.pop().map(|question| excerpt(&question.excerpt.text)).unwrap_or_default())
}

pub async fn page(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(search): Query<QuestionSearch>,
) -> Result<Json<QuestionPage>, ApiError> {
    let mut conn = app.db.reader();
    let query = found(&mut conn, &caller, id, &search).await?;
    let (total,) = query.clone().counted().one(&mut conn).await?;
    let limit = search.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT);
    let ids = query
        .with("ORDER BY q.id LIMIT $?", limit)
        .with("OFFSET $?", search.offset.unwrap_or(0))
        .column(&mut conn)
        .await?;
    Ok(Json(QuestionPage { total, items: summaries(&mut conn, ids).await? }))
}

pub async fn ids(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(search): Query<QuestionSearch>,
) -> Result<Json<Vec<QuestionId>>, ApiError> {
    let mut conn = app.db.reader();
    Ok(Json(found(&mut conn, &caller, id, &search).await?.then("ORDER BY q.id").column(&mut conn).await?))
}
