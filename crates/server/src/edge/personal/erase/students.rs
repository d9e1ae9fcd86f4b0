//! Erasing one line of a roster, with its work. The account that held it is left as it is.

use quizhall_api::erasure::{Erasure, ErasureOptions};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::lines::{self, Line};
use super::{Erase, names, report};
use crate::db::Conn;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path, Query};
use crate::teaching::courses::{self, classrooms};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LinePath {
    id: ClassroomId,
    student_id: StudentId,
}

async fn erasable(conn: &mut Conn, caller: &Caller, path: &LinePath) -> Result<Line, ApiError> {
    let classroom = classrooms::load(conn, caller, path.id).await?;
    courses::admit(conn, caller, classroom.course_id, StaffRole::Owner, Sought::Classroom).await?;
    let line = lines::one(conn, path.id, path.student_id).await?.ok_or_else(|| missing(Sought::Student))?;
    if !line.removed && !line.is_archived {
        let message =
            t!("{name} is still on the roster. Remove them first, or archive the classroom.", name = line.name);
        return Err(ApiError::conflict("on_roster", message));
    }
    Ok(line)
}

pub async fn erase(
    app: App,
    caller: Caller,
    Path(path): Path<LinePath>,
    Query(ErasureOptions { dry_run }): Query<ErasureOptions>,
) -> Result<Json<Erasure>, ApiError> {
    let line = erasable(&mut app.db.reader(), &caller, &path).await?;
    let report = report::of_lines(&app, line.name.clone(), line.email.clone(), &[line]).await?;
    if dry_run {
        return Ok(Json(report));
    }

    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, path.id).await?;
    let (line, now) = (erasable(&mut change, &caller, &path).await?, change.now);
    let job = Erase { user: None, lines: vec![line.id] };
    names::of_lines(&mut change, &[line], now).await?;
    job.enqueue_in_case(&mut change).await?;
    let payload = json!({ "classroom": classroom.name, "studentId": path.student_id });
    change.commit(Action::ClassroomEraseStudent, path.id, payload).await?;

    Ok(Json(Erasure { dry_run: false, finished: job.run_now(&app, &caller).await, ..report }))
}
