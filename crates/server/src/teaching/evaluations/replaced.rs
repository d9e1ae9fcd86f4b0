//! A title or instructions that a tool has replaced. They have no versions, so these rows are the way back.

use quizhall_api::evaluations::{EvaluationChanges, ReplacedText, TextField};
use quizhall_core::t;
use quizhall_core::time::{DAY, Timestamp};

use crate::bank::pools::KEPT_DAYS;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::teaching::exam::store::{Editing, Evaluation};

/// No quota counts them, so an evaluation keeps only so many.
const KEPT: usize = 50;

fn text_of(evaluation: &Evaluation, field: TextField) -> &str {
    match field {
        TextField::Title => &evaluation.title,
        TextField::Instructions => evaluation.settings().instructions.as_deref().unwrap_or_default(),
    }
}

/// Newest first.
pub async fn list(conn: &mut Conn, evaluation: &Evaluation, now: Timestamp) -> Result<Vec<ReplacedText>, DbError> {
    let rows = sql("SELECT id, field, former, replacement, replaced_at FROM replaced_texts
         WHERE evaluation_id = $1 AND replaced_at > $2 ORDER BY id DESC");
    let rows = rows.bind(evaluation.id).bind(now - DAY * KEPT_DAYS).all(conn).await?;
    let listed = |(id, field, former, replacement, replaced_at): (_, _, _, String, _)| {
        let can_undo = text_of(evaluation, field) == replacement;
        ReplacedText { id, field, former, replaced_at, can_undo }
    };
    Ok(rows.into_iter().map(listed).collect())
}

/// To be called once `editing` holds the new texts.
pub async fn remember(Editing { change, evaluation, .. }: &mut Editing, before: &Evaluation) -> Result<(), DbError> {
    for field in [TextField::Title, TextField::Instructions] {
        let (former, replacement) = (text_of(before, field), text_of(evaluation, field));
        if !change.caller.is_tool() || former.is_empty() || former == replacement {
            continue;
        }
        let insert = sql("INSERT INTO replaced_texts (evaluation_id, field, former, replacement, replaced_at)
             VALUES ($1, $2, $3, $4, $5)");
        let insert = insert.bind(evaluation.id).bind(field.as_str()).bind(former).bind(replacement);
        insert.bind(change.now).run(change).await?;
        let forget = sql("DELETE FROM replaced_texts WHERE evaluation_id = $1
             AND id <= (SELECT id FROM replaced_texts WHERE evaluation_id = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)");
        forget.bind(evaluation.id).bind(KEPT).run(change).await?;
    }
    Ok(())
}

/// Uses up the row `id`, and adds its former text to `changes`.
pub async fn take_back(
    Editing { change, evaluation, .. }: &mut Editing,
    id: i64,
    changes: &mut EvaluationChanges,
) -> Result<(), ApiError> {
    if changes.title.is_some() || changes.instructions.is_some() {
        return Err(ApiError::invalid(t!("Give `undoText` without `title` and `instructions`.")));
    }
    let now = change.now;
    let text = list(change, evaluation, now).await?.into_iter().find(|text| text.id == id);
    let text =
        text.ok_or_else(|| ApiError::not_found(t!("That change has been undone already, or is too old to undo.")))?;
    if !text.can_undo {
        return Err(ApiError::conflict(
            "changed_since",
            t!("Nothing was undone, because that text has been changed again since."),
        ));
    }
    match text.field {
        TextField::Title => changes.title = Some(text.former),
        TextField::Instructions => changes.instructions = Some(Some(text.former)),
    }
    Ok(sql("DELETE FROM replaced_texts WHERE id = $1").bind(id).run(change).await.map(drop)?)
}

pub async fn forget_expired(app: &App) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    sql("DELETE FROM replaced_texts WHERE replaced_at <= $1").bind(app.now() - DAY * KEPT_DAYS).run(&mut tx).await?;
    tx.commit_step().await
}
