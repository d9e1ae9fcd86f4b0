//! A change that must happen all at once cannot be written in steps. One that is large waits until no exam is being sat.

use quizhall_core::t;
use quizhall_core::time::MINUTE;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::ApiError;

/// So many rows are written in a few hundredths of a second.
pub const MOST_ROWS: usize = 5000;

pub async fn refuse_during_exams(app: &App, rows: usize) -> Result<(), ApiError> {
    let being_sat = sql("SELECT 1 FROM all_evaluations e JOIN attempts a ON a.evaluation_id = e.id
         WHERE e.state = 'running' AND e.mode = 'exam' AND a.student_id IS NOT NULL AND a.ended_at IS NULL AND a.seen_at > $1");
    if rows <= MOST_ROWS
        || !app.db.has_one_writer()
        || !being_sat.bind(app.now() - MINUTE).exists(&mut app.db.lookup()).await?
    {
        return Ok(());
    }
    let message =
        t!("Students are sitting an exam on this server, and a change of this size would hold up their answers. \
                   Nothing was changed. Change fewer questions at a time, or try again after the exam.");
    Err(ApiError::conflict("exam_under_way", message))
}
