//! Leaving an evaluation out of one student's course grade.

use std::collections::HashMap;

use quizhall_core::access::StaffRole;
use quizhall_core::exam::State;
use quizhall_core::id::{ClassroomId, EvaluationId, StudentId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::require_owner_if;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Path};
use crate::teaching::exam::store::Editing;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExcusePath {
    id: EvaluationId,
    student_id: StudentId,
}

/// Who is excused, and how many attempts each had begun by then.
pub struct Excuses(HashMap<StudentId, u32>);

impl Excuses {
    pub async fn read(conn: &mut Conn, evaluation: EvaluationId) -> Result<Self, DbError> {
        let excuses = sql("SELECT student_id, attempts_begun FROM excuses WHERE evaluation_id = $1").bind(evaluation);
        Ok(Self(excuses.all(conn).await?.into_iter().collect()))
    }

    /// An excuse ends when its student sits the evaluation after all.
    pub fn holds(&self, student: StudentId, attempts_begun: u32) -> bool {
        self.0.get(&student).is_some_and(|&by_then| attempts_begun <= by_then)
    }
}

async fn set(app: App, caller: Caller, path: ExcusePath, is_excused: bool) -> Result<Done, ApiError> {
    let ExcusePath { id, student_id } = path;
    let Editing { mut change, evaluation, role } = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    require_owner_if(evaluation.state == State::Released, role)?;
    let line = sql(
        "SELECT c.id, c.name FROM students s JOIN classrooms c ON c.id = s.classroom_id WHERE c.id = $1 AND s.id = $2",
    );
    let (classroom, name): (ClassroomId, String) = line
        .bind(evaluation.classroom_id)
        .bind(student_id)
        .optional(&mut change)
        .await?
        .ok_or_else(|| missing(Sought::Student))?;
    let statement = if is_excused {
        "INSERT INTO excuses (evaluation_id, student_id, attempts_begun)
         VALUES ($1, $2, (SELECT COUNT(*) FROM attempts WHERE evaluation_id = $1 AND student_id = $2))
         ON CONFLICT (evaluation_id, student_id) DO UPDATE SET attempts_begun = excluded.attempts_begun"
    } else {
        "DELETE FROM excuses WHERE evaluation_id = $1 AND student_id = $2"
    };
    if sql(statement).bind(id).bind(student_id).run(&mut change).await? > 0 {
        let payload = json!({ "classroom": name, "evaluation": evaluation.title, "studentId": student_id, "excused": is_excused });
        change.commit(Action::ClassroomGrades, classroom, payload).await?;
    }
    Ok(Done)
}

pub async fn give(app: App, caller: Caller, Path(path): Path<ExcusePath>) -> Result<Done, ApiError> {
    set(app, caller, path, true).await
}

pub async fn take_back(app: App, caller: Caller, Path(path): Path<ExcusePath>) -> Result<Done, ApiError> {
    set(app, caller, path, false).await
}
