//! A missed question comes back in its run until it is right.

use serde_json::json;

use super::items::Item;
use super::runs::RunRow;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;

/// So many answers come between a miss and its return, if the run has them, so that the key is recalled and not copied.
const ANSWERS_BETWEEN: i64 = 10;

/// Whether the question has been answered again since, in this run.
pub async fn is_followed(conn: &mut Conn, run: &RunRow, item: &Item) -> Result<bool, DbError> {
    let later =
        sql("SELECT 1 FROM run_items WHERE run_id = $1 AND repeats = $2 AND position > $3 AND answer IS NOT NULL");
    later.bind(run.id).bind(item.first_position()).bind(item.position).exists(conn).await
}

/// Makes the question wait for another turn exactly if this, its latest answer, is wrong.
pub async fn follow(app: &App, conn: &mut Conn, run: &RunRow, item: &Item) -> Result<(), ApiError> {
    if !run.repeat_missed || run.finished_at.is_some() || is_followed(conn, run, item).await? {
        return Ok(());
    }
    let waiting = sql("DELETE FROM run_items WHERE run_id = $1 AND repeats = $2 AND position > $3");
    waiting.bind(run.id).bind(item.first_position()).bind(item.position).run(conn).await?;
    if item.hundredths.is_none_or(|hundredths| hundredths == 100) {
        return Ok(());
    }
    let layout = item.content.0.lay_out(run.shuffle_choices, &mut *app.shuffler()?);
    let again = sql("INSERT INTO run_items (run_id, position, question_id, version, layout, repeats, waits_for)
         SELECT $1, MAX(position) + 1, $2, $3, $4, $5, COUNT(answer) + $6 FROM run_items WHERE run_id = $1");
    let again = again.bind(run.id).bind(item.question_id).bind(item.version).bind(json!(layout).to_string());
    again.bind(item.first_position()).bind(ANSWERS_BETWEEN).run(conn).await?;
    Ok(())
}
