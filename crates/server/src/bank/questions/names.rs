//! What authors call their questions. As with tags, a change makes no new version.

use quizhall_core::id::QuestionId;
use quizhall_core::text::fold;
use serde::de::IgnoredAny;

use crate::bank::quota::{self, Bill};
use crate::db::{Bind, Conn, Value, insert_rows, sql};
use crate::platform::error::ApiError;

/// Joins the name of each question `q`, as `n`.
pub const WITH_NAME: &str = "LEFT JOIN question_names n ON n.question_id = q.id";

/// The SQL for the words of `text`, and those of the name `n`.
pub fn and_name(text: &str) -> String {
    format!("({text} || ' ' || COALESCE(n.search_name, ''))")
}

/// Gives each question this name, or none. Returns the names that they had.
pub async fn set(
    conn: &mut Conn,
    bill: Bill,
    named: &[(QuestionId, Option<&str>)],
) -> Result<Vec<(QuestionId, String)>, ApiError> {
    if named.is_empty() {
        return Ok(Vec::new());
    }
    let delete = sql("DELETE FROM question_names WHERE question_id IN ($1) RETURNING question_id, name, search_name");
    let old: Vec<(QuestionId, String, String)> = delete.bind(Value::ids(named.iter().map(|it| it.0))).all(conn).await?;
    let mut growth = -old.iter().map(|(_, name, folded)| quota::name_of(name, folded)).sum::<i64>();
    let mut rows = Vec::new();
    for (id, name) in named.iter().filter_map(|&(id, name)| Some((id, name?))) {
        let folded = fold(name);
        growth += quota::name_of(name, &folded);
        rows.push([id.value(), name.value(), folded.value()]);
    }
    bill.add(conn, growth).await?;
    insert_rows::<IgnoredAny>(conn, "question_names (question_id, name, search_name)", rows, "").await?;
    Ok(old.into_iter().map(|(id, name, _)| (id, name)).collect())
}
