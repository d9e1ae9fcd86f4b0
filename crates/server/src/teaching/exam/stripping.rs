//! Deleting what was answered and commented in an attempt, while its points stay.

use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;

use super::{settle, store};
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::error::ApiError;

/// For a few students' attempts at a time. One that is open ends, and an answer that waits for a grader gets no points.
pub async fn strip(conn: &mut Conn, attempts: &[AttemptId], now: Timestamp) -> Result<(), DbError> {
    let ids = Value::ids(attempts.iter().copied());
    let evaluations = sql("SELECT DISTINCT evaluation_id FROM attempts WHERE id IN ($1)").bind(&ids);
    let evaluations: Vec<EvaluationId> = evaluations.column(conn).await?;
    let evaluations = store::read_all_locked(conn, evaluations).await?;

    let end = sql("UPDATE attempts SET ended_at = $2, saves_until = $2 - 1 WHERE id IN ($1) AND ended_at IS NULL");
    let has_ended_any = end.bind(&ids).bind(now).run(conn).await? > 0;
    let mark =
        sql("UPDATE attempts SET stripped_at = COALESCE(stripped_at, $2), has_unsent = FALSE, device_session = NULL,
         device_browser = NULL, moves = 0 WHERE id IN ($1)");
    mark.bind(&ids).bind(now).run(conn).await?;
    for statement in [
        "UPDATE answers SET payload = 'null', verdicts = NULL, comment = NULL, part_grades = NULL, ticked = NULL, tried = NULL, checks = 0,
         flagged = FALSE, after_moves = 0, computed = COALESCE(computed, 0) WHERE attempt_id IN ($1)",
        "DELETE FROM answer_checks WHERE attempt_id IN ($1)",
        "DELETE FROM appeals WHERE attempt_id IN ($1)",
        "DELETE FROM grade_changes WHERE attempt_id IN ($1)",
        "DELETE FROM answer_aliases WHERE attempt_id IN ($1)",
        "DELETE FROM answer_flags WHERE attempt_id IN ($1)",
        "DELETE FROM attempt_files WHERE attempt_id IN ($1)",
        "DELETE FROM phone_files WHERE attempt_id IN ($1)",
        "DELETE FROM phone_links WHERE attempt_id IN ($1)",
        "DELETE FROM attempt_moves WHERE attempt_id IN ($1)",
        "DELETE FROM attempt_absences WHERE attempt_id IN ($1)",
        "DELETE FROM sheet_entries WHERE sheet_id IN (SELECT id FROM sheets WHERE attempt_id IN ($1))",
    ] {
        sql(statement).bind(&ids).run(conn).await?;
    }
    // Writing raises the generation, so a release or a regrade that has read these answers begins again.
    for mut evaluation in evaluations {
        if has_ended_any {
            settle::settle(conn, &mut evaluation, now).await?;
        }
        evaluation.write(conn).await?;
    }
    Ok(())
}

/// For whatever would change an attempt's answers or points.
pub async fn refuse_if_stripped(conn: &mut Conn, attempt: AttemptId) -> Result<(), ApiError> {
    if !sql("SELECT 1 FROM attempts WHERE id = $1 AND stripped_at IS NOT NULL").bind(attempt).exists(conn).await? {
        return Ok(());
    }
    Err(ApiError::conflict(
        "answers_deleted",
        t!("This attempt's answers have been deleted. Its points stay as they are, and cannot be changed."),
    ))
}
