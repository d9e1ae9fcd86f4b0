use quizhall_api::courses::{Course, CourseDetail, NewCourse, Removal, Renaming};
use quizhall_core::Invalid;
use quizhall_core::access::StaffRole;
use quizhall_core::day::Calendar;
use quizhall_core::id::CourseId;
use quizhall_core::text::{Subject, check_required, checked_name, fold};
use serde_json::json;

use super::classrooms;
use super::removal::{self, Holder};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};

pub const MAX_CODE_CHARS: usize = 40;

fn checked_code(code: &str) -> Result<&str, Invalid> {
    check_required("code", Subject::Code, code, MAX_CODE_CHARS).map(|()| code.trim())
}

fn checked_zone(name: Option<String>) -> Result<Option<String>, Invalid> {
    let calendar = name.as_deref().map(Calendar::in_zone).transpose()?;
    Ok(calendar.as_ref().and_then(Calendar::zone).map(str::to_owned))
}

async fn visible(conn: &mut Conn, caller: &Caller, only: Option<CourseId>) -> Result<Vec<Course>, ApiError> {
    let rows = sql("SELECT c.id, c.name, c.code, s.role, c.archived, c.time_zone FROM courses c
         LEFT JOIN course_staff s ON s.course_id = c.id AND s.user_id = $1 WHERE (s.role IS NOT NULL OR $2) AND")
    .then(&caller.reaches("c.id"));
    let rows =
        rows.bind(caller.user).bind(caller.has_super_powers()).with_some("AND c.id = $?", only).all(conn).await?;
    let course = |(id, name, code, seat, archived, time_zone)| {
        Some(Course { id, name, code, role: super::role_of(caller, seat)?, archived, time_zone })
    };
    Ok(rows.into_iter().filter_map(course).collect())
}

pub(super) async fn described(conn: &mut Conn, caller: &Caller, id: CourseId) -> Result<CourseDetail, ApiError> {
    let course = visible(conn, caller, Some(id)).await?.pop().ok_or_else(|| missing(Sought::Course))?;
    // A grader may be a student, so no tool is told of one.
    let staff = sql(r#"SELECT u.id, u.email, u.name, s.role, FALSE AS "isSuspended"
         FROM course_staff s JOIN users u ON u.id = s.user_id WHERE s.course_id = $1
         UNION ALL
         SELECT u.id, u.email, u.name, 'grader', EXISTS (SELECT 1 FROM grader_lines WHERE course_id = $1 AND user_id = u.id)
         FROM course_graders g JOIN users u ON u.id = g.user_id WHERE g.course_id = $1 AND NOT $2 ORDER BY 1"#);
    let pools = sql("SELECT p.id, p.name, l.mode, (SELECT COUNT(*) FROM live_questions q WHERE q.pool_id = p.id AND q.version > 0) AS \"questionCount\"
         FROM course_pools l JOIN pools p ON p.id = l.pool_id WHERE l.course_id = $1 AND p.state = 'live' ORDER BY p.id");
    let (staff, pools) = (staff.bind(id).bind(caller.is_tool()).all(conn).await?, pools.bind(id).all(conn).await?);
    Ok(CourseDetail { course, staff, pools, classrooms: classrooms::of_course(conn, id).await? })
}

/// Commits a change, and gives the course as it then is.
pub(super) async fn commit(
    mut change: Change,
    id: CourseId,
    action: Action,
    mut payload: serde_json::Value,
) -> Result<CourseDetail, ApiError> {
    let caller = change.caller.clone();
    let detail = described(&mut change, &caller, id).await?;
    payload["course"] = json!(detail.course.name);
    change.commit(action, id, payload).await?;
    Ok(detail)
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<Course>>, ApiError> {
    let mut courses = visible(&mut app.db.reader(), &caller, None).await?;
    courses.sort_by_cached_key(|course| (course.archived, fold(&course.name), course.id));
    Ok(Json(courses))
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<CourseId>>,
) -> Result<Json<CourseDetail>, ApiError> {
    described(&mut app.db.reader(), &caller, id).await.map(Json)
}

pub async fn create(
    app: App,
    caller: Caller,
    Json(NewCourse { name, code, time_zone }): Json<NewCourse>,
) -> Result<Created<CourseDetail>, ApiError> {
    caller.require_teacher()?;
    caller.require_full_sign_in()?;
    let insert = sql("INSERT INTO courses (name, code, time_zone) SELECT $1, $2, COALESCE($3, time_zone) FROM users WHERE id = $4 RETURNING id")
        .bind(checked_name(&name)?)
        .bind(checked_code(&code)?)
        .bind(checked_zone(time_zone)?)
        .bind(caller.user);
    let mut change = app.change(&caller).await?;
    let (id,): (CourseId,) = insert.one(&mut change).await?;
    super::staff::make_owner(&mut change, id, caller.user).await?;
    commit(change, id, Action::CourseCreate, json!({})).await.map(Created)
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<CourseId>>,
    Json(Renaming { name, code, time_zone, archived }): Json<Renaming>,
) -> Result<Json<CourseDetail>, ApiError> {
    let mut change = app.change(&caller).await?;
    super::lock(&mut change, &caller, id, StaffRole::Owner).await?;
    if archived == Some(true) {
        removal::refuse_if_under_way(&mut change, Holder::Course(id)).await?;
    }
    sql("UPDATE courses SET name = COALESCE($2, name), code = COALESCE($3, code), archived = COALESCE($4, archived),
         time_zone = COALESCE($5, time_zone) WHERE id = $1")
    .bind(id)
    .bind(name.as_deref().map(checked_name).transpose()?)
    .bind(code.as_deref().map(checked_code).transpose()?)
    .bind(archived)
    .bind(checked_zone(time_zone)?)
    .run(&mut change)
    .await?;
    commit(change, id, Action::CourseUpdate, json!({ "archived": archived })).await.map(Json)
}

pub async fn delete(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<CourseId>>,
) -> Result<Json<Removal>, ApiError> {
    let mut change = app.change(&caller).await?;
    super::lock(&mut change, &caller, id, StaffRole::Owner).await?;
    let name = described(&mut change, &caller, id).await?.course.name;
    let removal = removal::delete_or_archive(&mut change, Holder::Course(id)).await?;
    change.commit(Action::CourseDelete, id, json!({ "course": name, "archived": removal.archived })).await?;
    Ok(Json(removal))
}
