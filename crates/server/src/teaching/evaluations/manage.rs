use quizhall_api::courses::Removal;
use quizhall_api::evaluations::{Evaluation, EvaluationSummary, NewEvaluation};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Mode, Settings};
use quizhall_core::id::{ClassroomId, CourseId, EvaluationId};
use serde_json::json;

use super::describe::describe;
use super::edit::{apply, checked_title};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};
use crate::teaching::courses::removal::{self, Holder};
use crate::teaching::courses::{self, classrooms};
use crate::teaching::exam::items::{self, Current};
use crate::teaching::exam::store::{self, Editing};

/// Where a draft lives: in a classroom, or as a template on the course itself.
type Home = (CourseId, Option<ClassroomId>);

pub async fn insert(
    mut change: Change,
    (course, classroom): Home,
    title: &str,
    mode: Mode,
    settings: &Settings,
) -> Result<Editing, ApiError> {
    let (id,) = sql("INSERT INTO all_evaluations (course_id, classroom_id, title, mode, state, settings) VALUES ($1, $2, $3, $4, 'draft', $5) RETURNING id")
        .bind(course)
        .bind(classroom)
        .bind(checked_title(title)?)
        .bind(mode.as_str())
        .bind(json!(settings).to_string())
        .one(&mut change)
        .await?;
    Editing::within(change, id, StaffRole::Assistant).await
}

async fn create_in(app: &App, change: Change, home: Home, new: NewEvaluation) -> Result<Created<Evaluation>, ApiError> {
    let mut editing = insert(change, home, &new.title, new.mode, &Settings::default()).await?;
    let wanted = items::of_questions(new.question_ids, None);
    items::write(&mut editing.change, &mut editing.evaluation, &Current::default(), &wanted).await?;
    if let Some(changes) = &new.changes {
        apply(app, &mut editing, changes).await?;
    }
    editing.finish(app, Action::EvaluationCreate, json!({ "template": home.1.is_none() })).await.map(Created)
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(new): Json<NewEvaluation>,
) -> Result<Created<Evaluation>, ApiError> {
    let mut change = app.change(&caller).await?;
    let course = classrooms::lock(&mut change, &caller, id).await?.course_id;
    create_in(&app, change, (course, Some(id)), new).await
}

pub async fn create_template(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<CourseId>>,
    Json(new): Json<NewEvaluation>,
) -> Result<Created<Evaluation>, ApiError> {
    let mut change = app.change(&caller).await?;
    courses::admit(&mut change, &caller, id, StaffRole::Assistant, Sought::Course).await?;
    create_in(&app, change, (id, None), new).await
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Evaluation>, ApiError> {
    let (evaluation, role) = store::load(&app, &caller, id).await?;
    describe(&app, &caller, &evaluation, role).await.map(Json)
}

pub async fn of_classroom(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Vec<EvaluationSummary>>, ApiError> {
    classrooms::load(&mut app.db.reader(), &caller, id).await?;
    Ok(Json(store::read_classroom(&app, id).await?.iter().rev().map(store::Evaluation::summary).collect()))
}

pub async fn templates(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<CourseId>>,
) -> Result<Json<Vec<EvaluationSummary>>, ApiError> {
    let mut conn = app.db.reader();
    courses::admit(&mut conn, &caller, id, StaffRole::Assistant, Sought::Course).await?;
    let templates = store::select().then("WHERE course_id = $1 AND classroom_id IS NULL ORDER BY id DESC").bind(id);
    Ok(Json(templates.all(&mut conn).await?.iter().map(store::Evaluation::summary).collect()))
}

pub async fn delete(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Removal>, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Owner).await?;
    let removal = removal::delete_or_archive(&mut editing.change, Holder::Evaluation(id)).await?;
    editing.commit_quietly(Action::EvaluationDelete, json!({ "archived": removal.archived })).await?;
    app.announce(&store::topic(id)).await;
    Ok(Json(removal))
}
