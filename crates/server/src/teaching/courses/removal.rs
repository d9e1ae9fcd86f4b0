//! Whatever holds attempts is archived, and never deleted with them.

use quizhall_api::courses::Removal;
use quizhall_core::exam::State;
use quizhall_core::id::{ClassroomId, CourseId, EvaluationId};
use quizhall_core::t;

use crate::db::{Conn, Value, sql};
use crate::platform::error::ApiError;

#[derive(Clone, Copy)]
pub enum Holder {
    Course(CourseId),
    Classroom(ClassroomId),
    Evaluation(EvaluationId),
}

impl Holder {
    /// Its table, the column by which an evaluation names it, and its id.
    fn place(self) -> (&'static str, &'static str, i64) {
        match self {
            Self::Course(id) => ("courses", "course_id", id.0),
            Self::Classroom(id) => ("classrooms", "classroom_id", id.0),
            Self::Evaluation(id) => ("all_evaluations", "id", id.0),
        }
    }
}

pub async fn refuse_if_under_way(conn: &mut Conn, holder: Holder) -> Result<(), ApiError> {
    let (_, column, id) = holder.place();
    let under_way = sql(format!(
        "SELECT title, CASE state WHEN 'closed' THEN 'scheduled' ELSE state END FROM all_evaluations
         WHERE {column} = $1 AND (state IN ('scheduled', 'running', 'paused') OR next_opening IS NOT NULL)"
    ));
    match under_way.bind(id).optional::<(String, State)>(conn).await? {
        Some((title, state)) => Err(ApiError::conflict(
            "under_way",
            match state {
                State::Running => t!("'{title}' is running, so nothing that holds it can be archived yet.", title),
                State::Paused => t!("'{title}' is paused, so nothing that holds it can be archived yet.", title),
                _ => t!("'{title}' is scheduled, so nothing that holds it can be archived yet.", title),
            },
        )),
        None => Ok(()),
    }
}

pub async fn delete_or_archive(conn: &mut Conn, holder: Holder) -> Result<Removal, ApiError> {
    let (table, column, id) = holder.place();
    let held = sql(format!("SELECT id FROM all_evaluations WHERE {column} = $1 ORDER BY id")).bind(id).locking();
    let held = Value::ids(held.column::<EvaluationId>(conn).await?);
    let archived = sql("SELECT 1 FROM attempts WHERE evaluation_id IN ($1) AND student_id IS NOT NULL")
        .bind(&held)
        .exists(conn)
        .await?;
    if archived {
        refuse_if_under_way(conn, holder).await?;
        sql(format!("UPDATE {table} SET archived = TRUE WHERE id = $1")).bind(id).run(conn).await?;
    } else {
        sql("DELETE FROM attempts WHERE evaluation_id IN ($1) AND student_id IS NULL").bind(&held).run(conn).await?;
        sql(format!("DELETE FROM {table} WHERE id = $1")).bind(id).run(conn).await?;
    }
    Ok(Removal { archived })
}
