//! Seats for the teachers of an LMS course. A seat opens the whole course, so a launch gives one only where that is no
//! more than the tied classroom.

use quizhall_api::lms::WaitingTeacher;
use quizhall_core::access::StaffRole;
use quizhall_core::id::{ClassroomId, LtiPersonId, UserId};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::contexts::Tied;
use super::section;
use crate::db::{Conn, DbError, sql};
use crate::edge::lti::message::{Launch, LmsRole};
use crate::platform::app::App;
use crate::platform::audit::{self, Action, Actor};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Path};
use crate::teaching::courses;

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Seated,
    /// An owner made them one, and no launch raises that.
    Grader,
    Waiting,
    Removed,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StaffPath {
    id: ClassroomId,
    user_id: UserId,
}

pub async fn seat(
    conn: &mut Conn,
    launch: &Launch,
    tied: Tied,
    (person, user): (LtiPersonId, UserId),
    now: Timestamp,
) -> Result<Standing, DbError> {
    let facts = sql("SELECT k.name, k.platform_id IS NOT NULL AND k.platform_id = $5,
             EXISTS (SELECT 1 FROM course_staff WHERE course_id = k.id AND user_id = $2),
             EXISTS (SELECT 1 FROM course_undos WHERE course_id = k.id AND user_id = $2)
                 OR EXISTS (SELECT 1 FROM lti_staff t WHERE t.context_id = $3 AND t.person_id = $4 AND t.was_seated
                     AND NOT EXISTS (SELECT 1 FROM course_staff WHERE course_id = k.id AND user_id = t.user_id)),
             (SELECT COUNT(*) FROM classrooms WHERE course_id = k.id) > 1
         FROM courses k WHERE k.id = $1");
    let (course, is_platforms_own, is_seated, was_removed, has_other_classrooms): (String, bool, bool, bool, bool) =
        facts.bind(tied.course_id).bind(user).bind(tied.id).bind(person).bind(launch.platform.id).one(conn).await?;
    let is_grader = courses::graders::is_grader(conn, tied.course_id, user).await?;
    let standing = match (is_seated, was_removed, has_other_classrooms) {
        _ if is_grader => Standing::Grader,
        (false, true, _) => Standing::Removed,
        (false, false, true) => Standing::Waiting,
        _ => Standing::Seated,
    };
    if standing == Standing::Seated && !is_seated {
        // In a course that a launch made, the instructor who happened to click first is no more its owner than the rest.
        let is_owner = is_platforms_own && launch.role == LmsRole::Instructor;
        let role = if is_owner { StaffRole::Owner } else { StaffRole::Assistant };
        let insert =
            sql("INSERT INTO course_staff (course_id, user_id, role) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        insert.bind(tied.course_id).bind(user).bind(role.as_str()).run(conn).await?;
        let payload = json!({ "course": course, "userId": user, "role": role, "by": "launch" });
        audit::record(conn, Actor::anonymous(user, now), Action::CourseAppoint, tied.course_id, payload).await?;
    }
    sql("INSERT INTO lti_staff (context_id, person_id, user_id, was_seated) VALUES ($1, $2, $3, $4)
         ON CONFLICT (context_id, person_id) DO UPDATE SET user_id = $3, was_seated = $4")
    .bind(tied.id)
    .bind(person)
    .bind(user)
    .bind(standing != Standing::Waiting)
    .run(conn)
    .await?;
    Ok(standing)
}

pub async fn waiting(conn: &mut Conn, tied: Tied) -> Result<Vec<WaitingTeacher>, DbError> {
    let waiting = sql(r#"SELECT u.id AS "userId", u.name, p.email, t.was_seated AS "wasRemoved"
         FROM lti_staff t JOIN lti_people p ON p.id = t.person_id AND p.user_id = t.user_id JOIN users u ON u.id = t.user_id
         WHERE t.context_id = $1 AND u.role <> 'student' AND u.disabled_since IS NULL
           AND NOT EXISTS (SELECT 1 FROM course_staff WHERE course_id = $2 AND user_id = u.id)
           AND NOT EXISTS (SELECT 1 FROM course_graders WHERE course_id = $2 AND user_id = u.id) ORDER BY u.id"#);
    waiting.bind(tied.id).bind(tied.course_id).all(conn).await
}

pub async fn let_in(
    app: App,
    caller: Caller,
    Path(StaffPath { id, user_id }): Path<StaffPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let (_, tied) = section::lock(&mut change, id, StaffRole::Owner).await?;
    courses::lock(&mut change, &caller, tied.course_id, StaffRole::Owner).await?;
    if !waiting(&mut change, tied).await?.iter().any(|teacher| teacher.user_id == user_id) {
        return Err(ApiError::not_found(t!("That teacher is not waiting for a seat.")));
    }
    let note = sql("UPDATE lti_staff SET was_seated = TRUE WHERE context_id = $1 AND user_id = $2");
    note.bind(tied.id).bind(user_id).run(&mut change).await?;
    courses::staff::seat(change, tied.course_id, user_id, StaffRole::Assistant).await?;
    Ok(Done)
}
