//! Tying an LMS course to a classroom, at its instructor's first launch.

use http::HeaderMap;
use quizhall_api::courses::Classroom;
use quizhall_api::lms::{ArrivalStep, NewTie, TieableCourse};
use quizhall_core::access::StaffRole;
use quizhall_core::day::Calendar;
use quizhall_core::id::CourseId;
use quizhall_core::t;
use quizhall_core::text::excerpt_to;
use serde_json::json;

use super::{contexts, pending};
use crate::db::sql;
use crate::edge::lti::message::Launch;
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Change};
use crate::platform::error::{ApiError, Sought};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::courses::{self, MAX_CODE_CHARS, classrooms};

pub async fn choices(
    app: App,
    caller: Caller,
    headers: HeaderMap,
    Path(ById { id }): Path<ById<i64>>,
) -> Result<Json<Vec<TieableCourse>>, ApiError> {
    let mut conn = app.db.reader();
    pending::load_own(&app, &mut conn, (&caller, &headers), id, ArrivalStep::Tie).await?;
    let owned = sql(format!(
        "SELECT k.id, k.name FROM courses k JOIN course_staff s ON s.course_id = k.id
         WHERE s.user_id = $1 AND s.role = 'owner' AND NOT k.archived AND {} ORDER BY k.id DESC",
        caller.reaches("k.id")
    ));
    let mut choices = Vec::new();
    for (id, name) in owned.bind(caller.user).all(&mut conn).await? {
        let free = sql("SELECT id, name FROM classrooms c WHERE course_id = $1 AND NOT archived
                 AND NOT EXISTS (SELECT 1 FROM lti_contexts WHERE classroom_id = c.id) ORDER BY id DESC");
        choices.push(TieableCourse { id, name, classrooms: free.bind(id).all(&mut conn).await? });
    }
    Ok(Json(choices))
}

/// A browser may name a zone that the server does not know, which is no reason to stop here.
async fn make_course(change: &mut Change, launch: &Launch, zone: Option<&str>) -> Result<CourseId, ApiError> {
    let (name, actor) = (contexts::title(launch), change.actor());
    let calendar = zone.and_then(|zone| Calendar::in_zone(zone).ok());
    let (id,): (CourseId,) = sql("INSERT INTO courses (name, code, time_zone, platform_id)
         SELECT $1, $2, COALESCE(time_zone, $3), $4 FROM users WHERE id = $5 RETURNING id")
    .bind(&name)
    .bind(excerpt_to(&contexts::label(launch).unwrap_or_else(|| name.clone()), MAX_CODE_CHARS - 1))
    .bind(calendar.as_ref().and_then(Calendar::zone))
    .bind(launch.platform.id)
    .bind(actor.user)
    .one(change)
    .await?;
    let owner = change.caller.user;
    courses::staff::make_owner(change, id, owner).await?;
    audit::record(change, actor, Action::CourseCreate, id, json!({ "course": name })).await?;
    Ok(id)
}

async fn make_classroom(change: &mut Change, launch: &Launch, course: CourseId) -> Result<Classroom, ApiError> {
    let name = contexts::label(launch).unwrap_or_else(|| contexts::title(launch));
    let (classroom, actor) = (classrooms::insert(change, course, &name).await?, change.actor());
    audit::record(change, actor, Action::ClassroomCreate, classroom.id, json!({ "classroom": classroom.name })).await?;
    Ok(classroom)
}

pub async fn tie(
    app: App,
    caller: Caller,
    headers: HeaderMap,
    Path(ById { id }): Path<ById<i64>>,
    Json(wanted): Json<NewTie>,
) -> Result<Json<Classroom>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pending = pending::load_own(&app, &mut change, (&caller, &headers), id, ArrivalStep::Tie).await?;
    caller.require_teacher()?;
    let launch = pending.launch();
    let classroom = match wanted {
        NewTie::NewCourse { time_zone } => {
            let course = make_course(&mut change, launch, time_zone.as_deref()).await?;
            make_classroom(&mut change, launch, course).await?
        }
        NewTie::NewClassroom { course_id } => make_classroom(&mut change, launch, course_id).await?,
        NewTie::Classroom { classroom_id } => classrooms::lock(&mut change, &caller, classroom_id).await?,
    };
    courses::admit(&mut change, &caller, classroom.course_id, StaffRole::Owner, Sought::Classroom).await?;
    let insert = sql("INSERT INTO lti_contexts (platform_id, deployment_id, external_id, title, classroom_id)
         VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING")
    .bind(launch.platform.id)
    .bind(&launch.deployment_id)
    .bind(&launch.context.id)
    .bind(contexts::title(launch))
    .bind(classroom.id);
    if insert.run(&mut change).await? == 0 {
        return Err(match contexts::find(&mut change, launch).await? {
            Some(_) => {
                ApiError::conflict("already_tied", t!("This LMS course has been tied to a classroom meanwhile."))
            }
            None => ApiError::conflict(
                "classroom_tied",
                t!("Another LMS course is tied to that classroom. Each needs its own."),
            ),
        });
    }
    let payload =
        json!({ "classroom": classroom.name, "platform": launch.platform.name, "lmsCourse": contexts::title(launch) });
    change.commit(Action::ClassroomTie, classroom.id, payload).await?;
    Ok(Json(classroom))
}
