//! When an evaluation is open to graders. They may be students, so they read no exam before or while it is sat.

use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Mode, State};
use quizhall_core::t;

use super::store::Evaluation;
use crate::db::{Conn, DbError, sql};
use crate::platform::error::{ApiError, Sought, missing};

#[derive(Clone, Copy, PartialEq)]
pub enum ForGraders {
    /// Nobody has handed it in, or it is archived.
    Hidden,
    BeingSat,
    Open,
    Released,
}

pub async fn for_graders(conn: &mut Conn, evaluation: &Evaluation) -> Result<ForGraders, DbError> {
    let has_work = sql("SELECT 1 FROM classrooms c JOIN courses k ON k.id = c.course_id
         WHERE c.id = $1 AND NOT c.archived AND NOT k.archived AND EXISTS (
             SELECT 1 FROM attempts WHERE evaluation_id = $2 AND student_id IS NOT NULL AND ended_at IS NOT NULL)");
    if evaluation.archived || !has_work.bind(evaluation.classroom_id).bind(evaluation.id).exists(conn).await? {
        return Ok(ForGraders::Hidden);
    }
    Ok(match evaluation.state {
        State::Draft => ForGraders::Hidden,
        State::Released => ForGraders::Released,
        State::Closed => ForGraders::Open,
        _ if evaluation.mode == Mode::Exercise => ForGraders::Open,
        _ => ForGraders::BeingSat,
    })
}

/// Lets the other roles pass. `what` names the thing that was asked for in the 404.
pub async fn admit(conn: &mut Conn, evaluation: &Evaluation, role: StaffRole, what: Sought) -> Result<(), ApiError> {
    if role > StaffRole::Grader {
        return Ok(());
    }
    let closed = |message| Err(ApiError::forbidden("marking_closed", message));
    match for_graders(conn, evaluation).await? {
        ForGraders::Open => Ok(()),
        ForGraders::Hidden => Err(missing(what)),
        ForGraders::BeingSat => closed(t!("Students are sitting this exam. You can mark it once it is closed.")),
        ForGraders::Released => closed(t!("The results are released, so there is nothing left to mark.")),
    }
}
