//! Deleting for good, in steps so short that no save waits for them. What is deleted must be out of sight already.

use quizhall_core::id::PoolId;

use crate::db::{Bind, DbError, Value, sql};
use crate::platform::app::App;

const QUESTIONS_PER_STEP: usize = 100;
/// Such a step frees a few megabytes at most, if larger versions and long histories have gone before.
const LARGE_VERSION_BYTES: usize = 16 << 10;
const VERSIONS_KEPT_FOR_THE_STEP: usize = 5;
const BYTES_PER_STEP: usize = 2 << 20;

/// Deletes the rows of which `condition` holds, with `$1` in it standing for `value`. Gives whether there were any.
pub async fn rows(app: &App, table: &str, condition: &str, value: impl Bind, per_step: usize) -> Result<bool, DbError> {
    let value = value.value();
    let ids: Vec<i64> =
        sql(format!("SELECT id FROM {table} WHERE {condition}")).bind(&value).column(&mut app.db.reader()).await?;
    for step in ids.chunks(per_step) {
        let mut tx = app.db.begin().await?;
        // The plus makes SQLite go by the ids, and not through all that the condition picks.
        let delete = sql(format!("DELETE FROM {table} WHERE id IN ($2) AND +{condition}"));
        delete.bind(&value).bind(Value::Integers(step.to_vec())).run(&mut tx).await?;
        tx.commit_step().await?;
    }
    Ok(!ids.is_empty())
}

/// As [`rows`], for questions. What one holds may be as large as a whole quota, so most of that goes first.
pub async fn questions(app: &App, condition: &str, value: impl Bind) -> Result<bool, DbError> {
    let (value, doomed) = (
        value.value(),
        format!("EXISTS (SELECT 1 FROM questions WHERE id = question_versions.question_id AND +{condition})"),
    );
    let versions = sql(format!(
        "SELECT question_id, number, 256 + octet_length(content) FROM question_versions
         WHERE question_id IN (SELECT id FROM questions WHERE {condition})
           AND (number > {VERSIONS_KEPT_FOR_THE_STEP} OR octet_length(content) > {LARGE_VERSION_BYTES})"
    ));
    let mut versions =
        versions.bind(&value).all::<(i64, i64, usize)>(&mut app.db.reader()).await?.into_iter().peekable();
    while versions.peek().is_some() {
        let (mut tx, mut freed) = (app.db.begin().await?, 0);
        for (question, number, bytes) in versions.by_ref().take(QUESTIONS_PER_STEP) {
            let delete =
                sql(format!("DELETE FROM question_versions WHERE question_id = $2 AND number = $3 AND {doomed}"));
            delete.bind(&value).bind(question).bind(number).run(&mut tx).await?;
            freed += bytes;
            if freed >= BYTES_PER_STEP {
                break;
            }
        }
        tx.commit_step().await?;
    }
    rows(app, "questions", condition, value, QUESTIONS_PER_STEP).await
}

pub async fn pool(app: &App, pool: PoolId) -> Result<(), DbError> {
    for (table, per_step) in [("runs", 2), ("scores", 1000), ("categories", 1000)] {
        rows(app, table, "pool_id = $1", pool, per_step).await?;
    }
    questions(app, "pool_id = $1", pool).await?;
    rows(app, "pools", "id = $1", pool, 1).await.map(drop)
}
