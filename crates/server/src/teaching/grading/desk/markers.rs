//! Giving a question to particular people.

use quizhall_api::desk::{CourseMarker, GivenTo};
use quizhall_core::access::StaffRole;
use quizhall_core::id::CourseId;
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::Desk;
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Json, Path};
use crate::teaching::exam::store::Editing;
use crate::teaching::grading::pile::QuestionPath;

pub async fn of_course(conn: &mut Conn, course: CourseId) -> Result<Vec<CourseMarker>, DbError> {
    let seats = sql("SELECT u.id, u.name, s.role FROM course_seats s JOIN users u ON u.id = s.user_id
         WHERE s.course_id = $1 ORDER BY u.name, u.id");
    seats.bind(course).all(conn).await
}

pub async fn give(
    app: App,
    caller: Caller,
    Path(path): Path<QuestionPath>,
    Json(GivenTo { mut user_ids }): Json<GivenTo>,
) -> Result<Done, ApiError> {
    let desk = Desk::open(&app, &caller, path).await?;
    let (item, _) = desk.asked()?;
    user_ids.sort();
    user_ids.dedup();
    let mut editing = Editing::begin(&app, &caller, desk.evaluation.id, StaffRole::Owner).await?;
    let change = &mut editing.change;
    if editing.evaluation.revision != desk.evaluation.revision {
        return Err(ApiError::overtaken());
    }
    let people = of_course(change, desk.evaluation.course_id).await?;
    if !user_ids.iter().all(|&id| people.iter().any(|person| person.id == id)) {
        return Err(Invalid::new("userIds", t!("A question can be given only to people on the course's staff.")).into());
    }
    sql("DELETE FROM question_markers WHERE item_id = $1").bind(item.id).run(change).await?;
    for &user in &user_ids {
        sql("INSERT INTO question_markers (item_id, user_id) VALUES ($1, $2)")
            .bind(item.id)
            .bind(user)
            .run(change)
            .await?;
    }
    if !user_ids.is_empty() {
        let give_back = sql(
            "DELETE FROM marking_holds WHERE item_question_id IN (SELECT id FROM item_questions WHERE item_id = $1)
             AND user_id IN ($2)",
        );
        let shut_out =
            people.iter().filter(|person| person.role == StaffRole::Grader && !user_ids.contains(&person.id));
        let shut_out = Value::ids(shut_out.map(|person| person.id));
        give_back.bind(item.id).bind(shut_out).run(change).await?;
    }
    editing
        .commit_quietly(Action::EvaluationAssign, json!({ "itemId": desk.question, "people": user_ids.len() }))
        .await?;
    Ok(Done)
}
