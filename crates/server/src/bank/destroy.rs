//! Deleting for good, in steps so short that no save waits for them. What is deleted must be out of sight already.

use quizhall_core::id::PoolId;

use crate::db::{Bind, DbError, Value, sql};
use crate::platform::app::App;

pub const QUESTIONS_PER_STEP: usize = 100;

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
        tx.commit().await?;
    }
    Ok(!ids.is_empty())
}

pub async fn pool(app: &App, pool: PoolId) -> Result<(), DbError> {
    for (table, per_step) in [("runs", 2), ("scores", 1000), ("questions", QUESTIONS_PER_STEP), ("categories", 1000)] {
        rows(app, table, "pool_id = $1", pool, per_step).await?;
    }
    rows(app, "pools", "id = $1", pool, 1).await.map(drop)
}
