//! Works out each version's and each draft's search text again.

use quizhall_core::markup::{search_text, search_text_of_draft};
use quizhall_core::question::{QuestionType, TextFormat};
use serde::Deserialize;
use serde_json::Value;

use super::dialect;
use crate::db::query::script;
use crate::db::{Bind, Conn, DbError, Stored, sql, update_rows};

const ROWS_AT_ONCE: usize = 250;

pub async fn renew(conn: &mut Conn) -> Result<(), DbError> {
    renew_versions(conn).await?;
    renew_drafts(conn).await?;
    let recount =
        "UPDATE pools SET stored_bytes = (SELECT counted_bytes FROM pool_sizes WHERE pool_sizes.id = pools.id)";
    sql(recount).run(conn).await?;
    script(conn, dialect::for_engine("{FORBID UPDATE ON question_versions};", conn.is_sqlite())).await
}

async fn renew_versions(conn: &mut Conn) -> Result<(), DbError> {
    let mut after = (0_i64, 0_i64);
    loop {
        let page = sql("SELECT question_id, number, search_text, content FROM question_versions
             WHERE (question_id, number) > ($1, $2) ORDER BY question_id, number LIMIT $3");
        let page: Vec<(i64, i64, String, _)> = page.bind(after.0).bind(after.1).bind(ROWS_AT_ONCE).all(conn).await?;
        let Some(&(question, number, ..)) = page.last() else { return Ok(()) };
        after = (question, number);
        let renewed = |(question, number, old, Stored(content)): (i64, i64, String, _)| {
            let new = search_text(&content);
            (new != old).then(|| [question.value(), number.value(), new.value()])
        };
        let (set, matching) = (
            "question_versions SET search_text = changed.column3",
            "question_id = changed.column1 AND number = changed.column2",
        );
        update_rows(conn, set, matching, page.into_iter().filter_map(renewed).collect()).await?;
    }
}

async fn renew_drafts(conn: &mut Conn) -> Result<(), DbError> {
    for question in sql("SELECT question_id FROM drafts").column::<i64>(conn).await? {
        let draft = sql("SELECT type, content FROM drafts WHERE question_id = $1").bind(question);
        let (question_type, Stored(draft)): (QuestionType, Stored<Value>) = draft.one(conn).await?;
        let format = TextFormat::deserialize(&draft["format"]).unwrap_or_default();
        let words = search_text_of_draft(question_type, &draft["config"], format, draft["explanation"].as_str());
        sql("UPDATE drafts SET search_text = $2 WHERE question_id = $1").bind(question).bind(words).run(conn).await?;
    }
    Ok(())
}
