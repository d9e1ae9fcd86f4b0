//! Searching a pool. To its authors, a question with a draft is shown as that draft, and found by the words of both.

use quizhall_api::questions::{QuestionPage, QuestionSearch, QuestionState, QuestionSummary};
use quizhall_core::id::{CategoryId, PoolId, QuestionId};
use quizhall_core::question::{Excerpt, TextFormat};
use quizhall_core::t;
use quizhall_core::text::fold;
use serde::Deserialize;

use super::names::{WITH_NAME, and_name};
use crate::bank::pools::{self, View};
use crate::bank::{categories, tags};
use crate::db::{self, Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};

const MAX_SEARCH_WORDS: usize = 20;
const DEFAULT_LIMIT: u64 = 100;
const MAX_LIMIT: u64 = 500;
const NO_CATEGORY: CategoryId = CategoryId(0);
const LATEST_VERSION: &str = "LEFT JOIN question_versions v ON v.question_id = q.id AND v.number = q.version";

/// Narrows a query to the rows whose folded `text` has every word of `search`. A word may be part of a longer one,
/// which is also what finds it in a script without spaces.
pub fn matching_words(mut query: db::Query, text: &str, search: Option<&str>) -> Result<db::Query, ApiError> {
    for (position, word) in fold(search.unwrap_or_default()).split_whitespace().enumerate() {
        if position == MAX_SEARCH_WORDS {
            return Err(ApiError::invalid(t!("A search takes at most {max} words.", max = MAX_SEARCH_WORDS)));
        }
        query = query.with(&format!(r"AND {text} LIKE $? ESCAPE '\'"), Value::containing(word));
    }
    Ok(query)
}

/// The questions `q`, each with its latest version `v` and its name `n`, and with its draft `d` if that is in view.
fn tables(view: View) -> String {
    let in_view = if view == View::WithDrafts { "" } else { "AND q.version = 0" };
    format!("live_questions q LEFT JOIN drafts d ON d.question_id = q.id {in_view} {LATEST_VERSION} {WITH_NAME}")
}

/// The query for the ids that a search finds, and the view in which it finds them.
async fn found(
    conn: &mut Conn,
    caller: &Caller,
    pool: PoolId,
    search: &QuestionSearch,
) -> Result<(db::Query, View), ApiError> {
    let (_, view) = pools::load_with_view(conn, caller, pool).await?;
    let view = if search.state == Some(QuestionState::Published) { View::Published } else { view };
    let category = categories::path_of(conn, pool, search.category_id.filter(|&id| id != NO_CATEGORY)).await?;
    let is_by_content = search.search.is_some() || search.question_type.is_some() || search.state.is_some();
    let tables = if is_by_content { tables(view) } else { "live_questions q".to_owned() };
    let query = sql(format!("SELECT q.id FROM {tables} WHERE q.pool_id = $1"))
        .bind(pool)
        .then(view.condition())
        .with_some("AND COALESCE(d.type, q.type) = $?", search.question_type)
        .with_some(
            "AND EXISTS (SELECT 1 FROM question_tags t WHERE t.question_id = q.id AND t.tag = $?)",
            search.tag.as_ref(),
        )
        .then(if search.state == Some(QuestionState::Draft) { "AND d.question_id IS NOT NULL" } else { "" })
        .then(if search.category_id == Some(NO_CATEGORY) { "AND q.category IS NULL" } else { "" });
    let query = categories::within(query, "q.category", category.as_ref().map(|path| path.as_str()));
    let words = and_name("COALESCE(d.search_text || ' ' || v.search_text, d.search_text, v.search_text)");
    Ok((matching_words(query, &words, search.search.as_deref())?, view))
}

/// What an excerpt needs of a question's content. A draft may have anything in these places, or nothing.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Start {
    format: serde_json::Value,
    config: Prompted,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Prompted {
    prompt: serde_json::Value,
}

fn excerpt_of(content: String) -> Excerpt {
    let Start { format, config } = serde_json::from_str(&content).unwrap_or_default();
    Excerpt::of(config.prompt.as_str().unwrap_or_default(), TextFormat::deserialize(format).unwrap_or_default())
}

/// In their published words, but for one that was never published.
pub async fn summaries(conn: &mut Conn, ids: Vec<QuestionId>) -> Result<Vec<QuestionSummary>, DbError> {
    summaries_in(conn, ids, View::Published).await
}

async fn summaries_in(conn: &mut Conn, ids: Vec<QuestionId>, view: View) -> Result<Vec<QuestionSummary>, DbError> {
    let rows = sql(format!(
        "SELECT q.id, COALESCE(d.type, q.type), n.name, q.category, q.version, d.content, v.content
         FROM {} WHERE q.id IN ($1) ORDER BY q.id",
        tables(view)
    ));
    let rows: Vec<(_, _, _, _, _, Option<_>, Option<_>)> = rows.bind(Value::ids(ids.iter().copied())).all(conn).await?;
    let mut tags = tags::of(conn, ids).await?;
    let summaries = rows.into_iter().filter_map(|(id, question_type, name, category, version, draft, published)| {
        let (draft, published) = (draft.map(excerpt_of), published.map(excerpt_of));
        Some(QuestionSummary {
            id,
            question_type,
            name,
            category,
            tags: tags.remove(&id).unwrap_or_default(),
            version,
            has_draft: draft.is_some(),
            published_excerpt: draft.as_ref().and(published.as_ref()).map(|excerpt| excerpt.text.clone()),
            excerpt: draft.or(published)?,
        })
    });
    Ok(summaries.collect())
}

pub async fn page(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(search): Query<QuestionSearch>,
) -> Result<Json<QuestionPage>, ApiError> {
    let (query, view) = found(&mut app.db.lookup(), &caller, id, &search).await?;
    let mut conn = app.db.reader();
    let (total,) = query.clone().counted().one(&mut conn).await?;
    let limit = search.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT);
    let ids = query
        .with("ORDER BY q.id LIMIT $?", limit)
        .with("OFFSET $?", search.offset.unwrap_or(0))
        .column(&mut conn)
        .await?;
    Ok(Json(QuestionPage { total, items: summaries_in(&mut conn, ids, view).await? }))
}

pub async fn ids(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(search): Query<QuestionSearch>,
) -> Result<Json<Vec<QuestionId>>, ApiError> {
    let (query, _) = found(&mut app.db.lookup(), &caller, id, &search).await?;
    Ok(Json(query.then("ORDER BY q.id").column(&mut app.db.reader()).await?))
}
