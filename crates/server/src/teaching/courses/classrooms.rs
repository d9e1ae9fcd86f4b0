use quizhall_api::courses::{Classroom, NewClassroom, Removal, Renaming};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{ClassroomId, CourseId};
use quizhall_core::text::checked_name;
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::removal::{self, Holder};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};

const SELECT: &str = "SELECT c.id, c.course_id AS \"courseId\", c.name, c.archived,
    (SELECT COUNT(*) FROM students s WHERE s.classroom_id = c.id AND NOT s.removed) AS \"studentCount\" FROM classrooms c";

/// Newest first.
pub async fn of_course(conn: &mut Conn, course: CourseId) -> Result<Vec<Classroom>, DbError> {
    sql(SELECT).with("WHERE c.course_id = $? ORDER BY c.id DESC", course).all(conn).await
}

async fn load_as(conn: &mut Conn, caller: &Caller, id: ClassroomId, needed: StaffRole) -> Result<Classroom, ApiError> {
    let classroom: Option<Classroom> = sql(SELECT).with("WHERE c.id = $?", id).optional(conn).await?;
    let classroom = classroom.ok_or_else(|| missing(Sought::Classroom))?;
    super::admit(conn, caller, classroom.course_id, needed, Sought::Classroom).await.map(|_| classroom)
}

/// A classroom of a course that the caller is on the staff of.
pub async fn load(conn: &mut Conn, caller: &Caller, id: ClassroomId) -> Result<Classroom, ApiError> {
    load_as(conn, caller, id, StaffRole::Assistant).await
}

/// Makes the writers of a classroom's roster take turns.
pub async fn lock_roster(conn: &mut Conn, id: ClassroomId) -> Result<(), DbError> {
    sql("SELECT id FROM classrooms WHERE id = $1").bind(id).locking().run(conn).await.map(drop)
}

pub async fn lock(conn: &mut Conn, caller: &Caller, id: ClassroomId) -> Result<Classroom, ApiError> {
    lock_roster(conn, id).await?;
    load(conn, caller, id).await
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Classroom>, ApiError> {
    load(&mut app.db.reader(), &caller, id).await.map(Json)
}

/// In a course that the caller is on the staff of.
pub async fn insert(change: &mut Change, course: CourseId, name: &str) -> Result<Classroom, ApiError> {
    let caller = change.caller.clone();
    super::lock(change, &caller, course, StaffRole::Assistant).await?;
    let insert = sql("INSERT INTO classrooms (course_id, name) VALUES ($1, $2) RETURNING id");
    let (id,) = insert.bind(course).bind(checked_name(name)?).one(change).await?;
    load(change, &caller, id).await
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id: course }): Path<ById<CourseId>>,
    Json(NewClassroom { name }): Json<NewClassroom>,
) -> Result<Created<Classroom>, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = insert(&mut change, course, &name).await?;
    change.commit(Action::ClassroomCreate, classroom.id, json!({ "classroom": classroom.name })).await?;
    Ok(Created(classroom))
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(Renaming { name, code, time_zone, archived }): Json<Renaming>,
) -> Result<Json<Classroom>, ApiError> {
    if time_zone.is_some() {
        return Err(Invalid::new("timeZone", t!("A classroom has the time zone of its course.")).into());
    }
    let mut change = app.change(&caller).await?;
    load_as(&mut change, &caller, id, if archived.is_some() { StaffRole::Owner } else { StaffRole::Assistant }).await?;
    if code.is_some() {
        return Err(Invalid::new("code", t!("A classroom has no code.")).into());
    }
    if archived == Some(true) {
        removal::refuse_if_under_way(&mut change, Holder::Classroom(id)).await?;
    }
    let update =
        sql("UPDATE classrooms SET name = COALESCE($2, name), archived = COALESCE($3, archived) WHERE id = $1");
    update.bind(id).bind(name.as_deref().map(checked_name).transpose()?).bind(archived).run(&mut change).await?;
    let classroom = load(&mut change, &caller, id).await?;
    change.commit(Action::ClassroomUpdate, id, json!({ "classroom": classroom.name, "archived": archived })).await?;
    Ok(Json(classroom))
}

pub async fn delete(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Removal>, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = load_as(&mut change, &caller, id, StaffRole::Owner).await?;
    let removal = removal::delete_or_archive(&mut change, Holder::Classroom(id)).await?;
    change
        .commit(Action::ClassroomDelete, id, json!({ "classroom": classroom.name, "archived": removal.archived }))
        .await?;
    Ok(Json(removal))
}
