//! Each poll's layout, and its votes for choices.

use quizhall_core::id::PollId;
use quizhall_core::question::mcq::McqAnswer;
use serde::Deserialize;
use serde_json::json;

use super::as_written;
use super::shuffling::layout;
use crate::db::{Bind, Conn, DbError, Stored, sql, update_rows};

pub async fn convert(conn: &mut Conn) -> Result<(), DbError> {
    for poll in sql("SELECT id FROM polls").column::<PollId>(conn).await? {
        let (Stored(content),) = sql("SELECT content FROM polls WHERE id = $1").bind(poll).one(conn).await?;
        let (layout, mut rows) = (layout(&content, 0, false), Vec::new());
        let votes = sql("SELECT id, vote FROM poll_votes WHERE poll_id = $1").bind(poll);
        for (id, Stored(vote)) in votes.all::<(i64, _)>(conn).await? {
            let vote = as_written(&content, &layout, &vote)?;
            if let Ok(McqAnswer { selected }) = McqAnswer::deserialize(&vote) {
                rows.push([id.value(), json!(selected).to_string().value(), Stored(vote).value()]);
            }
        }
        update_rows(
            conn,
            "poll_votes SET gist = changed.column2, vote = changed.column3",
            "id = changed.column1",
            rows,
        )
        .await?;
        sql("UPDATE polls SET layout = $2 WHERE id = $1").bind(poll).bind(Stored(layout)).run(conn).await?;
    }
    Ok(())
}
