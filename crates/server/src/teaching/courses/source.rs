//! A course takes its questions from the pools that are linked to it, and from nowhere else.

use std::collections::{BTreeMap, HashMap};

use quizhall_api::evaluations::Draw;
use quizhall_core::id::{CourseId, PoolId, QuestionId};
use quizhall_core::language::number;
use quizhall_core::question::Content;
use quizhall_core::t;
use serde::Deserialize;

use crate::bank::categories;
use crate::bank::questions::WITH_CONTENT;
use crate::db::{self, Conn, DbError, Stored, Value, sql};
use crate::platform::error::ApiError;

pub const NOT_LINKED: &str = "question_not_linked";
const MAX_CANDIDATES: usize = 1000;

/// A question's latest published version.
#[derive(Deserialize)]
pub struct Published {
    pub id: QuestionId,
    pub pool_id: PoolId,
    pub version: i64,
    pub content: Stored<Content>,
}

fn linked(course: CourseId) -> db::Query {
    sql(format!(
        "SELECT q.id, q.pool_id, q.version, v.content FROM {WITH_CONTENT} JOIN pools p ON p.id = q.pool_id
         JOIN course_pools l ON l.pool_id = p.id WHERE l.course_id = $1 AND p.state = 'live'"
    ))
    .bind(course)
}

/// Those of the questions that the course can reach.
pub async fn find(
    conn: &mut Conn,
    course: CourseId,
    ids: Vec<QuestionId>,
) -> Result<HashMap<QuestionId, Published>, DbError> {
    let found: Vec<Published> = linked(course).with("AND q.id IN ($?)", Value::ids(ids)).all(conn).await?;
    Ok(found.into_iter().map(|question| (question.id, question)).collect())
}

/// It says the same of a question that does not exist.
pub fn out_of_reach(id: QuestionId) -> ApiError {
    let message = t!(
        "Question {id} is not a published question of a pool that is linked to this course. Link its pool first.",
        id
    );
    ApiError::invalid(message).with_code(NOT_LINKED)
}

pub async fn by_pool(
    conn: &mut Conn,
    course: CourseId,
    ids: &[QuestionId],
) -> Result<BTreeMap<PoolId, Vec<QuestionId>>, ApiError> {
    let found = find(conn, course, ids.to_vec()).await?;
    let mut pools: BTreeMap<PoolId, Vec<QuestionId>> = BTreeMap::new();
    for &id in ids {
        pools.entry(found.get(&id).ok_or_else(|| out_of_reach(id))?.pool_id).or_default().push(id);
    }
    Ok(pools)
}

/// What a draw is from, in words, and its candidates.
pub async fn candidates(conn: &mut Conn, course: CourseId, draw: Draw) -> Result<(String, Vec<Published>), ApiError> {
    let pool = sql(
        "SELECT p.name FROM course_pools l JOIN pools p ON p.id = l.pool_id WHERE l.course_id = $1 AND p.id = $2 AND p.state = 'live'",
    );
    let pool: Option<String> = pool.bind(course).bind(draw.pool_id).column(conn).await?.pop();
    let pool = pool.ok_or_else(|| {
        ApiError::invalid(t!("A draw is from pool {pool}, which is not linked to this course.", pool = draw.pool_id))
    })?;
    let category = categories::path_of(conn, draw.pool_id, draw.category_id).await?;
    let path = category.as_ref().map(|path| path.as_str());
    let query = categories::within(linked(course).with("AND q.pool_id = $?", draw.pool_id), "q.category", path);
    let candidates = query.with("ORDER BY q.id LIMIT $?", MAX_CANDIDATES + 1).all(conn).await?;
    let name = path.map_or(pool, str::to_owned);
    if candidates.len() > MAX_CANDIDATES {
        return Err(ApiError::invalid(t!(
            "A draw has at most {max} candidates, and '{name}' has more. Draw from a category.",
            max = number(MAX_CANDIDATES),
            name
        )));
    }
    Ok((name, candidates))
}
