//! An editor that never got the reply to a save sends it again, with the same key. That must neither make a second
//! question nor count as someone else's change.

use http::header::LOCATION;
use quizhall_core::id::QuestionId;

use crate::bank::pools::Locked;
use crate::db::{Conn, DbError, sql};
use crate::platform::error::ApiError;

pub const MAX_KEY_CHARS: usize = 100;

/// The question's revision, if the last change to it was a save with this key.
pub async fn revision_left_by(conn: &mut Conn, id: QuestionId, key: Option<&str>) -> Result<Option<i64>, DbError> {
    let left =
        sql("SELECT revision FROM questions WHERE id = $1 AND last_save_key = $2 AND last_save_revision = revision");
    Ok(left.bind(id).bind(key).column(conn).await?.pop())
}

/// The question that an earlier try of this save made. One that someone has changed since is a conflict.
pub async fn made_by(conn: &mut Conn, pool: &Locked, key: Option<&str>) -> Result<Option<QuestionId>, ApiError> {
    let made = sql("SELECT id FROM questions WHERE pool_id = $1 AND first_save_key = $2 AND trash_id IS NULL");
    let Some(id) = made.bind(pool.id).bind(key).column(conn).await?.pop() else { return Ok(None) };
    if revision_left_by(conn, id, key).await?.is_none() {
        let address = format!("/app/api/pools/{}/questions/{id}", pool.id);
        return Err(super::detail::edit_conflict().with_header(LOCATION, &address));
    }
    Ok(Some(id))
}

pub async fn note(conn: &mut Conn, id: QuestionId, key: Option<&str>) -> Result<(), DbError> {
    let note = sql("UPDATE questions SET last_save_key = $2, last_save_revision = revision WHERE id = $1");
    note.bind(id).bind(key).run(conn).await.map(drop)
}
