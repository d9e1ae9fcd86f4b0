//! What the rest of an exam must know of its printed papers.

use std::collections::HashSet;

use quizhall_core::id::{AttemptId, EvaluationId, StudentId};
use quizhall_core::{plural, t};

use super::rows;
use super::store::Evaluation;
use crate::db::{Conn, DbError, sql};
use crate::platform::error::ApiError;

pub async fn has_sheets(conn: &mut Conn, evaluation: EvaluationId) -> Result<bool, DbError> {
    sql("SELECT 1 FROM sheets WHERE evaluation_id = $1 AND NOT is_discarded").bind(evaluation).exists(conn).await
}

/// A sheet names the evaluation's own copies of its questions, and tells its student how they are marked.
pub async fn refuse_change(conn: &mut Conn, evaluation: EvaluationId) -> Result<(), ApiError> {
    if !has_sheets(conn, evaluation).await? {
        return Ok(());
    }
    Err(ApiError::conflict(
        "has_sheets",
        t!(
            "Papers have been printed, so the questions, the mode, the shuffling and the marking cannot change. Discard the papers first, under On paper."
        ),
    ))
}

pub async fn refuse_unfinished(conn: &mut Conn, evaluation: &Evaluation) -> Result<(), ApiError> {
    let begun = sql("SELECT p.student_id FROM sheets p WHERE p.evaluation_id = $1 AND p.attempt_id IS NULL
         AND EXISTS (SELECT 1 FROM sheet_entries n WHERE n.sheet_id = p.id)");
    let begun: Vec<StudentId> = begun.bind(evaluation.id).column(conn).await?;
    match rows::seats(conn, evaluation, Some(&begun)).await?.iter().filter(|seat| !seat.removed).count() {
        0 => Ok(()),
        count => Err(ApiError::conflict(
            "papers_unfinished",
            plural!(
                count,
                "Release waits for {count} half-entered paper. Finish or clear each one under On paper.",
                "Release waits for {count} half-entered papers. Finish or clear each one under On paper."
            ),
        )),
    }
}

/// Those that were entered from paper.
pub async fn attempts(conn: &mut Conn, evaluation: EvaluationId) -> Result<HashSet<AttemptId>, DbError> {
    let entered = sql("SELECT attempt_id FROM sheets WHERE evaluation_id = $1 AND attempt_id IS NOT NULL");
    Ok(entered.bind(evaluation).column(conn).await?.into_iter().collect())
}

/// Who typed in an attempt's answers, by name. For an attempt that its student made online, nobody did.
pub async fn entered_by(conn: &mut Conn, attempt: AttemptId) -> Result<Vec<String>, DbError> {
    let names = sql("SELECT name FROM users WHERE id IN (
             SELECT n.entered_by FROM sheets p JOIN sheet_entries n ON n.sheet_id = p.id WHERE p.attempt_id = $1
         ) ORDER BY name");
    names.bind(attempt).column(conn).await
}

pub async fn refuse_reopening(conn: &mut Conn, attempt: AttemptId) -> Result<(), ApiError> {
    if !sql("SELECT 1 FROM sheets WHERE attempt_id = $1").bind(attempt).exists(conn).await? {
        return Ok(());
    }
    Err(ApiError::conflict(
        "entered_from_paper",
        t!("This attempt was entered from paper, so its student cannot go on with it. Correct it under On paper."),
    ))
}
