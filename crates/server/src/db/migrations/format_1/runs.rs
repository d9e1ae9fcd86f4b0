//! The layout and the answer of each question of each practice run.

use quizhall_core::id::{QuestionId, RunId};

use super::Question;
use super::shuffling::{layout, seed_for};
use crate::db::{Bind, Conn, DbError, Stored, Value, sql, update_rows};

/// One version at a time, so that its patterns are compiled once however often it was asked.
pub async fn convert(conn: &mut Conn) -> Result<(), DbError> {
    let asked = sql("SELECT DISTINCT question_id, version FROM run_items");
    for (id, version) in asked.all::<(QuestionId, i64)>(conn).await? {
        let content = sql("SELECT content FROM question_versions WHERE question_id = $1 AND number = $2");
        let question = Question::new(content.bind(id).bind(version).one::<(_,)>(conn).await?.0);
        let items = sql("SELECT i.run_id, i.position, i.answer, r.seed, r.shuffle_choices
             FROM run_items i JOIN runs r ON r.id = i.run_id WHERE i.question_id = $1 AND i.version = $2");
        let items: Vec<(RunId, i64, Option<Stored<_>>, _, _)> = items.bind(id).bind(version).all(conn).await?;
        let mut rows = Vec::new();
        for (run, position, answer, seed, shuffle_choices) in items {
            let layout = layout(&question.content, seed_for(seed, id.0), shuffle_choices);
            let converted = answer.map(|Stored(answer)| question.convert(&layout, &answer)).transpose()?;
            let (answer, verdicts) = converted.unwrap_or((Value::NULL, Value::NULL));
            rows.push([run.value(), position.value(), Stored(layout).value(), answer, verdicts]);
        }
        let set = "run_items SET layout = changed.column3, answer = changed.column4, verdicts = changed.column5";
        update_rows(conn, set, "run_id = changed.column1 AND position = changed.column2", rows).await?;
    }
    Ok(())
}
