//! What a classroom's staff see and change of its LMS course.

use quizhall_api::courses::Classroom;
use quizhall_api::lms::{ActivityTarget, ClassroomLms, LmsActivity, Tie};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{ClassroomId, LtiLinkId};
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::contexts::{self, Tied};
use super::{activities, staff};
use crate::db::sql;
use crate::edge::lti::grades;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::platform::work;
use crate::teaching::courses::{self, classrooms};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActivityPath {
    id: ClassroomId,
    activity_id: LtiLinkId,
}

pub async fn lock(change: &mut Change, id: ClassroomId, needed: StaffRole) -> Result<(Classroom, Tied), ApiError> {
    let caller = change.caller.clone();
    let classroom = classrooms::lock(change, &caller, id).await?;
    courses::admit(change, &caller, classroom.course_id, needed, Sought::Classroom).await?;
    let tied = contexts::of_classroom(change, id).await?;
    Ok((classroom, tied.ok_or_else(|| ApiError::not_found(t!("This classroom is not tied to an LMS course.")))?))
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<ClassroomLms>, ApiError> {
    let mut conn = app.db.reader();
    classrooms::load(&mut conn, &caller, id).await?;
    let untied = || Ok(Json(ClassroomLms { tie: None }));
    let Some(tied) = contexts::of_classroom(&mut conn, id).await? else { return untied() };
    let names =
        sql("SELECT p.name, x.title FROM lti_contexts x JOIN lti_platforms p ON p.id = x.platform_id WHERE x.id = $1");
    let Some((platform_name, course_title)) = names.bind(tied.id).optional(&mut conn).await? else { return untied() };
    let (activities, waiting) = (activities::all(&mut conn, tied.id).await?, staff::waiting(&mut conn, tied).await?);
    Ok(Json(ClassroomLms { tie: Some(Tie { platform_name, course_title, activities, waiting }) }))
}

/// The roster, the staff and the attempts stay. A line keeps its person, so tying again gives nobody a second one.
pub async fn untie(app: App, caller: Caller, Path(ById { id }): Path<ById<ClassroomId>>) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, tied) = lock(&mut change, id, StaffRole::Owner).await?;
    let being_sat = sql("SELECT e.title FROM all_evaluations e WHERE e.classroom_id = $1 AND e.mode = 'exam'
         AND e.state IN ('running', 'paused') LIMIT 1");
    if let Some(title) = being_sat.bind(id).column::<String>(&mut change).await?.pop() {
        let message = t!("'{title}' is under way, and untying would lock its students out. Close it first.", title);
        return Err(ApiError::conflict("under_way", message));
    }
    change.commit_step().await?;
    work::to_the_end(async move {
        grades::forget(&app, tied.id).await?;
        let mut change = app.change(&caller).await?;
        classrooms::lock(&mut change, &caller, id).await?;
        sql("DELETE FROM lti_contexts WHERE id = $1").bind(tied.id).run(&mut change).await?;
        change.commit(Action::ClassroomUntie, id, json!({ "classroom": classroom.name })).await?;
        Ok(Done)
    })
    .await
}

pub async fn aim(
    app: App,
    caller: Caller,
    Path(ActivityPath { id, activity_id }): Path<ActivityPath>,
    Json(target): Json<ActivityTarget>,
) -> Result<Json<LmsActivity>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, tied) = lock(&mut change, id, StaffRole::Assistant).await?;
    let activity = activities::all(&mut change, tied.id).await?.into_iter().find(|activity| activity.id == activity_id);
    let activity = activity.ok_or_else(|| missing(Sought::Activity))?;
    if !activities::is_in(&mut change, id, target).await? {
        return Err(activities::not_in_classroom());
    }
    activities::aim(&mut change, activity_id, Some(target)).await?;
    let payload = json!({ "classroom": classroom.name, "activity": activity.title, "target": target });
    change.commit(Action::ClassroomAimActivity, id, payload).await?;
    Ok(Json(LmsActivity { target: Some(target), ..activity }))
}
