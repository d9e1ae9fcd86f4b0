//! Each person's own marks on questions.

use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::question::Marks;
use serde::de::IgnoredAny;

use crate::db::{Bind, Conn, DbError, insert_rows};

async fn write(
    conn: &mut Conn,
    user: UserId,
    marks: Vec<(QuestionId, Marks)>,
    on_conflict: &str,
) -> Result<(), DbError> {
    let row =
        |(id, marks): (QuestionId, Marks)| [id.value(), user.value(), marks.disabled.value(), marks.important.value()];
    let tail = format!("ON CONFLICT (question_id, user_id) DO UPDATE SET {on_conflict}");
    let into = "marks (question_id, user_id, disabled, important)";
    insert_rows::<IgnoredAny>(conn, into, marks.into_iter().map(row).collect(), &tail).await.map(drop)
}

/// Sets the marks that are true, and takes none away.
pub async fn add(conn: &mut Conn, user: UserId, mut marks: Vec<(QuestionId, Marks)>) -> Result<(), DbError> {
    marks.retain(|(_, marks)| marks.any());
    write(
        conn,
        user,
        marks,
        "disabled = marks.disabled OR excluded.disabled, important = marks.important OR excluded.important",
    )
    .await
}

pub async fn set(conn: &mut Conn, user: UserId, question: QuestionId, marks: Marks) -> Result<(), DbError> {
    write(conn, user, vec![(question, marks)], "disabled = excluded.disabled, important = excluded.important").await
}
