//! A learner's private note on a question.

use quizhall_api::learning::Note;
use quizhall_core::id::QuestionId;
use quizhall_core::text::check_optional;
use serde_json::json;

use crate::bank::questions::pool_of;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

const MAX_NOTE_CHARS: usize = 2000;

async fn load(conn: &mut Conn, caller: &Caller, question: QuestionId) -> Result<String, DbError> {
    let note = sql("SELECT text FROM notes WHERE question_id = $1 AND user_id = $2").bind(question).bind(caller.user);
    Ok(note.locking().column(conn).await?.pop().unwrap_or_default())
}

async fn write(
    app: &App,
    caller: &Caller,
    question: QuestionId,
    from_before: impl FnOnce(String) -> String,
) -> Result<Json<Note>, ApiError> {
    let mut change = app.change(caller).await?;
    let pool = pool_of(&mut change, caller, question).await?;
    let text = from_before(load(&mut change, caller, question).await?).trim().to_owned();
    check_optional("text", "The note", Some(&text), MAX_NOTE_CHARS)?;
    let write = if text.is_empty() {
        sql("DELETE FROM notes WHERE question_id = $1 AND user_id = $2").bind(question).bind(caller.user)
    } else {
        let upsert = "INSERT INTO notes (question_id, user_id, text) VALUES ($1, $2, $3)
             ON CONFLICT (question_id, user_id) DO UPDATE SET text = $3";
        sql(upsert).bind(question).bind(caller.user).bind(&text)
    };
    write.run(&mut change).await?;
    change.commit(Action::QuestionNote, question, json!({ "quiz": pool.slug })).await?;
    Ok(Json(Note { text }))
}

pub async fn set(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<QuestionId>>,
    Json(Note { text }): Json<Note>,
) -> Result<Json<Note>, ApiError> {
    write(&app, &caller, id, |_| text).await
}

/// This is all that an assistant may do to a note, so it loses nothing. A repeat adds nothing.
pub async fn add_to(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<QuestionId>>,
    Json(Note { text }): Json<Note>,
) -> Result<Json<Note>, ApiError> {
    let line = text.trim();
    let added = |before: String| {
        if format!("\n{before}").ends_with(&format!("\n{line}")) { before } else { format!("{before}\n{line}") }
    };
    write(&app, &caller, id, added).await
}
