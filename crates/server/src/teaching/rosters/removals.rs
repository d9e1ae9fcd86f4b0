//! Taking a student off a roster, and bringing them back. Their line stays, with its attempts and its account.

use quizhall_api::rosters::{RemovedStudent, Restoring, Student};
use quizhall_core::id::ClassroomId;
use quizhall_core::t;
use quizhall_core::text::fold;
use serde_json::json;

use super::letters::{self, MailInvitation};
use super::roster::{self, StudentPath};
use super::{lines, merge};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::jobs;
use crate::teaching::courses::claims::{self, NO_INVITATION};
use crate::teaching::courses::{classrooms, graders};

const COLUMNS: &str = "id, name, removals AS removal,
    COALESCE(email, (SELECT p.email FROM lti_people p WHERE p.id = students.lti_person_id)) AS email";

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Vec<RemovedStudent>>, ApiError> {
    let mut conn = app.db.reader();
    classrooms::load(&mut conn, &caller, id).await?;
    let removed =
        sql(format!("SELECT {COLUMNS} FROM students WHERE classroom_id = $1 AND removed AND erased_at IS NULL"))
            .bind(id);
    let mut removed: Vec<RemovedStudent> = removed.all(&mut conn).await?;
    removed.sort_by_cached_key(|student| (fold(&student.name), student.id));
    Ok(Json(removed))
}

/// Their invitation opens nothing while they are off the roster. One that has not been mailed yet ends for good.
pub async fn remove(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
) -> Result<Json<RemovedStudent>, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    let mut student = lines::student(&mut change, id, student_id).await?;
    letters::note_unsent(&mut change, std::slice::from_mut(&mut student)).await?;
    if let Some(expires_at) = student.unsent_email.and(student.invitation_expires_at) {
        jobs::cancel(&mut change, &MailInvitation { student: student_id, expires_at }).await?;
        sql(format!("UPDATE students SET {NO_INVITATION} WHERE id = $1")).bind(student_id).run(&mut change).await?;
    }
    let remove = sql(format!(
        "UPDATE students SET removed = TRUE, has_left_lms = FALSE, removals = removals + 1 WHERE id = $1 RETURNING {COLUMNS}"
    ));
    let removed = remove.bind(student_id).one(&mut change).await?;
    let payload = json!({ "studentId": student_id });
    roster::commit(&app, change, &classroom, Action::ClassroomRemoveStudent, payload).await?;
    Ok(Json(removed))
}

pub async fn restore(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
    Json(Restoring { removal }): Json<Restoring>,
) -> Result<Json<Student>, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    let line =
        sql("SELECT name, removed, removals FROM students WHERE classroom_id = $1 AND id = $2 AND erased_at IS NULL");
    let (name, is_removed, latest): (String, bool, i64) =
        line.bind(id).bind(student_id).optional(&mut change).await?.ok_or_else(|| missing(Sought::Student))?;
    if !is_removed {
        return Err(ApiError::conflict("changed_since", t!("{name} is back on the roster already.", name)));
    }
    if latest != removal {
        let message = t!("Nothing was undone, because {name} has been brought back and removed again since.", name);
        return Err(ApiError::conflict("changed_since", message));
    }
    merge::refuse_if_over_limit(classroom.student_count as usize + 1)?;
    sql("UPDATE students SET removed = FALSE WHERE id = $1").bind(student_id).run(&mut change).await?;
    claims::by_address(&mut change, claims::Of::Classroom(id)).await?;
    graders::refuse_line(&mut change, student_id).await?;
    let student = lines::student(&mut change, id, student_id).await?;
    roster::commit(&app, change, &classroom, Action::ClassroomEnrol, json!({ "added": 1, "updated": 0 })).await?;
    Ok(Json(student))
}
