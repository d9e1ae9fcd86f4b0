use std::collections::HashMap;

use quizhall_api::pools::TagCount;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::t;
use quizhall_core::tags::{MAX_TAGS, Tags};
use quizhall_core::text::fold;
use serde::de::IgnoredAny;

use super::pools;
use super::quota::{self, Bill};
use crate::db::{Bind, Conn, DbError, Query, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// The tags of those of the questions that have any, in order.
pub async fn of(conn: &mut Conn, questions: Vec<QuestionId>) -> Result<HashMap<QuestionId, Vec<String>>, DbError> {
    let query = sql("SELECT question_id, tag FROM question_tags WHERE question_id IN ($1)").bind(Value::ids(questions));
    let mut rows: Vec<(QuestionId, String)> = query.all(conn).await?;
    rows.sort_unstable();
    let mut tags: HashMap<QuestionId, Vec<String>> = HashMap::new();
    rows.into_iter().for_each(|(question, tag)| tags.entry(question).or_default().push(tag));
    Ok(tags)
}

/// Runs a statement on `question_tags`, and gives what the rows that it touched count for in a quota.
async fn bytes_touched(conn: &mut Conn, statement: Query) -> Result<i64, DbError> {
    Ok(statement.then("RETURNING tag").column::<String>(conn).await?.iter().map(|tag| quota::tag_of(tag)).sum())
}

/// Gives each question these tags and no others.
pub async fn set(conn: &mut Conn, bill: Bill, tagged: Vec<(QuestionId, &Tags)>) -> Result<(), ApiError> {
    if tagged.is_empty() {
        return Ok(());
    }
    let delete =
        sql("DELETE FROM question_tags WHERE question_id IN ($1)").bind(Value::ids(tagged.iter().map(|(id, _)| *id)));
    let freed = bytes_touched(conn, delete).await?;
    bill.add(conn, tagged.iter().flat_map(|(_, tags)| tags.iter()).map(quota::tag_of).sum::<i64>() - freed).await?;
    let rows = tagged.iter().flat_map(|(id, tags)| tags.iter().map(|tag| [id.value(), tag.value()])).collect();
    Ok(insert_rows::<IgnoredAny>(conn, "question_tags (question_id, tag)", rows, "").await.map(drop)?)
}

pub async fn add_and_remove(
    conn: &mut Conn,
    bill: Bill,
    questions: &[QuestionId],
    add: &Tags,
    remove: Vec<String>,
) -> Result<(), ApiError> {
    let ids = Value::ids(questions.iter().copied());
    let delete = sql("DELETE FROM question_tags WHERE question_id IN ($1) AND tag IN ($2)").bind(&ids);
    let mut growth = -bytes_touched(conn, delete.bind(Value::Texts(remove))).await?;
    for tag in add.iter() {
        let insert = "INSERT INTO question_tags (question_id, tag) SELECT id, $2 FROM questions WHERE id IN ($1) ON CONFLICT DO NOTHING";
        growth += bytes_touched(conn, sql(insert).bind(&ids).bind(tag)).await?;
    }
    bill.add(conn, growth).await?;
    let crowded = sql(
        "SELECT question_id FROM question_tags WHERE question_id IN ($1) GROUP BY question_id HAVING COUNT(*) > $2 LIMIT 1",
    );
    match crowded.bind(&ids).bind(MAX_TAGS as u64).column::<QuestionId>(conn).await?.pop() {
        Some(question) => {
            Err(ApiError::invalid(t!("Question {question} would have more than {max} tags.", question, max = MAX_TAGS)))
        }
        None => Ok(()),
    }
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<TagCount>>, ApiError> {
    let mut conn = app.db.reader();
    let (_, view) = pools::load_with_view(&mut conn, &caller, id).await?;
    let counted =
        sql("SELECT t.tag, COUNT(*) AS count FROM live_questions q JOIN question_tags t ON t.question_id = q.id
         WHERE q.pool_id = $1");
    let mut tags: Vec<TagCount> = counted.bind(id).then(view.condition()).then("GROUP BY t.tag").all(&mut conn).await?;
    tags.sort_by_cached_key(|counted| (fold(&counted.tag), counted.tag.clone()));
    Ok(Json(tags))
}
