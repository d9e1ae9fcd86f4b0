//! Assistants can read a pool's statistics. They come from a table that holds no student, and only from large groups.

use quizhall_core::exam::State;
use quizhall_core::statistics::MIN_ANSWERS;
use serde::de::IgnoredAny;
use serde_json::json;

use super::questions;
use crate::db::{Bind, Conn, DbError, insert_rows, sql};
use crate::teaching::exam::sheet::Sheet;
use crate::teaching::exam::store::Evaluation;

/// Makes the pools' statistics agree with an evaluation as it now is, released or not.
pub async fn publish(conn: &mut Conn, evaluation: &Evaluation) -> Result<(), DbError> {
    sql("DELETE FROM question_statistics WHERE evaluation_id = $1").bind(evaluation.id).run(conn).await?;
    if evaluation.state != State::Released {
        return Ok(());
    }
    let sheet = Sheet::read(conn, evaluation).await?;
    let large = questions::figures(conn, evaluation, &sheet)
        .await?
        .into_iter()
        .filter(|(_, answered)| *answered >= MIN_ANSWERS);
    let rows = large.map(|(item, _)| {
        [evaluation.id.value(), item.figures.question_id.value(), json!(item.figures).to_string().value()]
    });
    insert_rows::<IgnoredAny>(conn, "question_statistics (evaluation_id, question_id, figures)", rows.collect(), "")
        .await
        .map(drop)
}
