//! Each person's private note on a question. An empty one is none.

use quizhall_core::Invalid;
use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::text::{Subject, check_optional};

use crate::db::{Conn, DbError, sql};

const MAX_NOTE_CHARS: usize = 2000;

pub fn checked(text: &str) -> Result<String, Invalid> {
    check_optional("text", Subject::Note, Some(text.trim()), MAX_NOTE_CHARS).map(|()| text.trim().to_owned())
}

pub async fn load(conn: &mut Conn, user: UserId, question: QuestionId) -> Result<String, DbError> {
    let note = sql("SELECT text FROM notes WHERE question_id = $1 AND user_id = $2").bind(question).bind(user);
    Ok(note.locking().column(conn).await?.pop().unwrap_or_default())
}

pub async fn set(conn: &mut Conn, user: UserId, question: QuestionId, text: &str) -> Result<(), DbError> {
    let write = if text.is_empty() {
        sql("DELETE FROM notes WHERE question_id = $1 AND user_id = $2").bind(question).bind(user)
    } else {
        let upsert = "INSERT INTO notes (question_id, user_id, text) VALUES ($1, $2, $3)
             ON CONFLICT (question_id, user_id) DO UPDATE SET text = $3";
        sql(upsert).bind(question).bind(user).bind(text)
    };
    write.run(conn).await.map(drop)
}
