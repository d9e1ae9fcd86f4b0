use quizhall_api::courses::{Appointment, Course, CourseDetail, SeatChange, TakenAway};
use quizhall_core::access::StaffRole;
use quizhall_core::email::Email;
use quizhall_core::id::{CourseId, UserId};
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::undos::{self, Subject};
use super::{graders, manage};
use crate::db::{Conn, DbError, sql};
use crate::identity::accounts::users;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StaffPath {
    id: CourseId,
    user_id: UserId,
}

async fn refuse_if_ownerless(conn: &mut Conn, course: CourseId) -> Result<(), ApiError> {
    let owners = sql("SELECT 1 FROM course_staff s JOIN users u ON u.id = s.user_id
         WHERE s.course_id = $1 AND s.role = 'owner' AND u.role <> 'student' AND u.disabled_since IS NULL");
    if owners.bind(course).exists(conn).await? {
        return Ok(());
    }
    Err(ApiError::conflict("last_owner", t!("A course must have an owner. Make someone else one first.")))
}

pub async fn appoint(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<CourseId>>,
    Json(Appointment { email, role }): Json<Appointment>,
) -> Result<Json<CourseDetail>, ApiError> {
    let mut change = app.change(&caller).await?;
    super::lock(&mut change, &caller, id, StaffRole::Owner).await?;
    let email = Email::parse(&email)?;
    let user = match role {
        StaffRole::Grader => graders::account_with(&mut change, &email).await?,
        _ => users::teacher_with(&mut change, &email).await?.0,
    };
    seat(change, id, user, role).await.map(Json)
}

/// By id, since a colleague who came from an LMS has no address.
pub async fn change_role(
    app: App,
    caller: Caller,
    Path(StaffPath { id, user_id }): Path<StaffPath>,
    Json(SeatChange { role }): Json<SeatChange>,
) -> Result<Json<CourseDetail>, ApiError> {
    let mut change = app.change(&caller).await?;
    super::lock(&mut change, &caller, id, StaffRole::Owner).await?;
    let seated = sql("SELECT 1 FROM course_staff WHERE course_id = $1 AND user_id = $2").bind(id).bind(user_id);
    let is_grader = graders::is_grader(&mut change, id, user_id).await?;
    if !is_grader && !seated.exists(&mut change).await? {
        return Err(not_on_staff());
    }
    let student = sql("SELECT 1 FROM users WHERE id = $1 AND role = 'student'").bind(user_id);
    if is_grader && role > StaffRole::Grader && student.exists(&mut change).await? {
        let message = t!("A student's account can only be a grader. An admin can make it a teacher's.");
        return Err(Invalid::new("role", message).into());
    }
    seat(change, id, user_id, role).await.map(Json)
}

fn not_on_staff() -> ApiError {
    ApiError::not_found(t!("That account is not on the staff."))
}

/// Gives the role that the account had.
async fn unseat(conn: &mut Conn, id: CourseId, user: UserId) -> Result<Option<StaffRole>, DbError> {
    let delete = |table| sql(format!("DELETE FROM {table} WHERE course_id = $1 AND user_id = $2")).bind(id).bind(user);
    let was_grader = delete("course_graders").run(conn).await? > 0;
    let role = delete("course_staff").then("RETURNING role").column(conn).await?.pop();
    Ok(role.or(was_grader.then_some(StaffRole::Grader)))
}

/// Makes an account an owner, in a course that is locked or new.
pub async fn make_owner(conn: &mut Conn, id: CourseId, user: UserId) -> Result<(), DbError> {
    undos::forget(conn, id, Subject::Seat(user)).await?;
    unseat(conn, id, user).await?;
    add(conn, id, user, StaffRole::Owner).await
}

async fn add(conn: &mut Conn, id: CourseId, user: UserId, role: StaffRole) -> Result<(), DbError> {
    let upsert = sql(
        "INSERT INTO course_staff (course_id, user_id, role) VALUES ($1, $2, $3) ON CONFLICT (course_id, user_id) DO UPDATE SET role = $3",
    );
    upsert.bind(id).bind(user).bind(role.as_str()).run(conn).await.map(drop)
}

/// Commits a change that holds the course's lock.
pub async fn seat(mut change: Change, id: CourseId, user: UserId, role: StaffRole) -> Result<CourseDetail, ApiError> {
    undos::forget(&mut change, id, Subject::Seat(user)).await?;
    let caller = change.caller.clone();
    let before = manage::described(&mut change, &caller, id).await?;
    unseat(&mut change, id, user).await?;
    if role == StaffRole::Grader {
        graders::add(&mut change, id, user).await?;
    } else {
        add(&mut change, id, user, role).await?;
    }
    refuse_if_ownerless(&mut change, id).await?;
    let payload = json!({ "course": before.course.name, "userId": user, "role": role });
    if user != caller.user || role > StaffRole::Grader || caller.has_super_powers() {
        return manage::commit(change, id, Action::CourseAppoint, payload).await;
    }
    // An owner who steps down to grader can no longer read the course.
    change.commit(Action::CourseAppoint, id, payload).await?;
    let course = Course { role, ..before.course };
    Ok(CourseDetail { course, staff: Vec::new(), pools: Vec::new(), classrooms: Vec::new() })
}

pub async fn remove(
    app: App,
    caller: Caller,
    Path(StaffPath { id, user_id }): Path<StaffPath>,
) -> Result<Json<TakenAway>, ApiError> {
    let mut change = app.change(&caller).await?;
    let is_leaving = user_id == caller.user;
    super::lock(&mut change, &caller, id, if is_leaving { StaffRole::Grader } else { StaffRole::Owner }).await?;
    let role = unseat(&mut change, id, user_id).await?.ok_or_else(not_on_staff)?;
    let taken_away = undos::note(&mut change, id, Subject::Seat(user_id), role.as_str()).await?;
    refuse_if_ownerless(&mut change, id).await?;
    let (course,): (String,) = sql("SELECT name FROM courses WHERE id = $1").bind(id).one(&mut change).await?;
    change.commit(Action::CourseDismiss, id, json!({ "course": course, "userId": user_id })).await?;
    Ok(Json(taken_away))
}
