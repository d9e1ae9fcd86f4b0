use std::collections::HashMap;

use quizhall_api::FieldError;
use quizhall_api::courses::Classroom;
use quizhall_api::rosters::{RosterChange, RosterOptions, RosterReport, Student, StudentLine};
use quizhall_core::Invalid;
use quizhall_core::email::Email;
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::text::{checked_name, counted, fold};
use quizhall_formats::roster::{self, MAX_EXTRA_PERCENT, MAX_STUDENTS};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::letters;
use crate::db::{Bind, Conn, DbError, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Done, Json, Path, Query, Upload};
use crate::teaching::courses::{claims, classrooms};
use crate::teaching::exam::settle;

const LISTED_CHANGES: usize = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StudentPath {
    pub id: ClassroomId,
    pub student_id: StudentId,
}

/// By name.
pub async fn students(conn: &mut Conn, classroom: ClassroomId) -> Result<Vec<Student>, DbError> {
    let students = sql("SELECT s.id, s.email, s.name, s.extra_percent AS \"extraTime\", u.email AS \"claimedBy\",
                s.invitation_expires_at AS \"invitationExpiresAt\"
         FROM students s LEFT JOIN users u ON u.id = s.user_id WHERE s.classroom_id = $1 AND NOT s.removed");
    let mut students: Vec<Student> = students.bind(classroom).all(conn).await?;
    students.sort_by_cached_key(|student| (fold(&student.name), student.id));
    Ok(students)
}

pub async fn student(
    conn: &mut Conn,
    classroom: ClassroomId,
    is_it: impl Fn(&Student) -> bool,
) -> Result<Student, ApiError> {
    students(conn, classroom).await?.into_iter().find(is_it).ok_or_else(|| missing("student"))
}

/// Extra time moves deadlines, so whatever is under way in the classroom hears of the change.
pub async fn commit(
    app: &App,
    mut change: Change,
    classroom: &Classroom,
    action: Action,
    mut payload: Value,
) -> Result<(), ApiError> {
    payload["classroom"] = json!(classroom.name);
    let under_way = settle::reconsider_classroom(&mut change, classroom.id, app.now()).await?;
    change.commit(action, classroom.id, payload).await?;
    for topic in under_way {
        app.announce(&topic).await;
    }
    Ok(())
}

/// Adds the students that are new, and brings the others up to date. Nobody is removed.
async fn merge(conn: &mut Conn, classroom: ClassroomId, given: &[roster::Student]) -> Result<RosterReport, ApiError> {
    let known = students(conn, classroom).await?;
    let known: HashMap<&str, &Student> = known.iter().map(|student| (student.email.as_str(), student)).collect();
    let extras = sql("SELECT email, extra_percent FROM students WHERE classroom_id = $1").bind(classroom);
    let extras: HashMap<String, u16> = extras.all(conn).await?.into_iter().collect();
    let (mut rows, mut changes) = (Vec::new(), Vec::new());
    for roster::Student { email, name, extra_percent } in given {
        let before = known.get(email.as_str());
        let extra = extra_percent.or(extras.get(email.as_str()).copied()).unwrap_or(0);
        if before.is_none_or(|before| (&before.name, before.extra_time) != (name, extra)) {
            let before = before.copied().cloned();
            changes.push(RosterChange { email: email.to_string(), name: name.clone(), extra_time: extra, before });
        }
        rows.push([classroom.value(), email.value(), name.value(), i64::from(extra).value()]);
    }
    let added = changes.iter().filter(|change| change.before.is_none()).count();
    let (updated, unchanged) = (changes.len() - added, given.len() - changes.len());
    changes.sort_by_key(|change| change.before.is_none());
    changes.truncate(LISTED_CHANGES);
    if known.len() + added > MAX_STUDENTS {
        return Err(ApiError::invalid(format!("A classroom has at most {MAX_STUDENTS} students.")));
    }
    let update = "ON CONFLICT (classroom_id, email) DO UPDATE SET name = excluded.name, extra_percent = excluded.extra_percent, removed = FALSE";
    insert_rows::<IgnoredAny>(conn, "students (classroom_id, email, name, extra_percent)", rows, update).await?;
    claims::by_address(conn, claims::Of::Classroom(classroom)).await?;
    Ok(RosterReport { added, updated, unchanged, ignored_columns: Vec::new(), changes })
}

fn checked(StudentLine { email, name, extra_time }: StudentLine) -> Result<roster::Student, Invalid> {
    if extra_time > MAX_EXTRA_PERCENT {
        return Err(Invalid::new("extraTime", format!("Extra time is at most {MAX_EXTRA_PERCENT} percent.")));
    }
    Ok(roster::Student {
        email: Email::parse(&email)?,
        name: checked_name(&name)?.to_owned(),
        extra_percent: Some(extra_time),
    })
}

fn listed_already(email: &Email) -> ApiError {
    ApiError::conflict(
        "already_exists",
        format!("{email} has a line in this roster already. If it was removed, add that address again."),
    )
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Vec<Student>>, ApiError> {
    classrooms::load(&mut app.db.reader(), &caller, id).await?;
    claims::catch_up(&app, claims::Of::Classroom(id)).await?;
    let mut students = students(&mut app.db.reader(), id).await?;
    letters::note_unsent(&mut app.db.reader(), &mut students).await?;
    Ok(Json(students))
}

pub async fn import(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Query(RosterOptions { dry_run }): Query<RosterOptions>,
    upload: Upload,
) -> Result<Json<RosterReport>, ApiError> {
    classrooms::load(&mut app.db.reader(), &caller, id).await?;
    let _turn = app.file_turn().await?;
    let file = app.heavy(async move { Ok(roster::read(&upload.content)?) }).await?;
    if let Some(first) = file.rejected.first() {
        let message = format!(
            "Nothing was imported: {} with a fault. The first is {}: {}",
            counted(file.rejected.len(), "row"),
            first.at,
            first.reason
        );
        let rows = file.rejected.into_iter().map(|problem| FieldError { field: problem.at, message: problem.reason });
        return Err(ApiError::invalid(message).with_details(rows.collect()));
    }
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    let report =
        RosterReport { ignored_columns: file.ignored_columns, ..merge(&mut change, id, &file.students).await? };
    if !dry_run {
        commit(
            &app,
            change,
            &classroom,
            Action::ClassroomEnrol,
            json!({ "added": report.added, "updated": report.updated }),
        )
        .await?;
    }
    Ok(Json(report))
}

pub async fn add(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(line): Json<StudentLine>,
) -> Result<Created<Student>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, line) = (classrooms::lock(&mut change, &caller, id).await?, checked(line)?);
    if merge(&mut change, id, std::slice::from_ref(&line)).await?.added == 0 {
        return Err(listed_already(&line.email));
    }
    let added = student(&mut change, id, |student| student.email == line.email.as_str()).await?;
    commit(&app, change, &classroom, Action::ClassroomEnrol, json!({ "added": 1, "updated": 0 })).await?;
    Ok(Created(added))
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
    Json(line): Json<StudentLine>,
) -> Result<Json<Student>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, line) = (classrooms::lock(&mut change, &caller, id).await?, checked(line)?);
    if student(&mut change, id, |student| student.id == student_id).await?.email != line.email.as_str() {
        claims::free(&mut change, student_id).await?;
        let update = sql("UPDATE students SET email = $2 WHERE id = $1")
            .bind(student_id)
            .bind(&line.email)
            .run(&mut change)
            .await;
        update.map_err(|error| if error.is_duplicate() { listed_already(&line.email) } else { error.into() })?;
    }
    merge(&mut change, id, &[line]).await?;
    let changed = student(&mut change, id, |student| student.id == student_id).await?;
    commit(&app, change, &classroom, Action::ClassroomEnrol, json!({ "added": 0, "updated": 1 })).await?;
    Ok(Json(changed))
}

pub async fn remove(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    student(&mut change, id, |student| student.id == student_id).await?;
    let remove = sql(
        "UPDATE students SET removed = TRUE, invitation_hash = NULL, mailed_invitation_hash = NULL, invitation_expires_at = NULL WHERE id = $1",
    );
    remove.bind(student_id).run(&mut change).await?;
    commit(&app, change, &classroom, Action::ClassroomRemoveStudent, json!({ "studentId": student_id })).await?;
    Ok(Done)
}

/// For an invitation that reached the wrong person. The line's attempts go to whoever claims it next.
pub async fn free_line(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    student(&mut change, id, |student| student.id == student_id).await?;
    claims::free(&mut change, student_id).await?;
    commit(&app, change, &classroom, Action::ClassroomFreeLine, json!({ "studentId": student_id })).await?;
    Ok(Done)
}
