use quizhall_api::courses::Classroom;
use quizhall_api::grading::{Gradebook, GradebookColumn, GradebookRow};
use quizhall_core::exam::State;
use quizhall_core::id::ClassroomId;
use quizhall_core::slug::Slug;
use quizhall_core::text::fold;
use quizhall_formats::table::Value;
use serde_json::json;

use super::results::grade_cell;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, File, Json, Path, SheetKind};
use crate::teaching::courses::classrooms;
use crate::teaching::exam::sheet::Sheet;
use crate::teaching::exam::store::{self, Evaluation};

/// Over the evaluations that have come at least as far as `from`.
async fn read(app: &App, caller: &Caller, id: ClassroomId, from: State) -> Result<(Classroom, Gradebook), ApiError> {
    let classroom = classrooms::load(&mut app.db.reader(), caller, id).await?;
    let mut evaluations = store::read_classroom(app, id).await?;
    evaluations.retain(|evaluation| evaluation.state >= from && !evaluation.archived);
    Ok((classroom, app.heavy(over(app.clone(), id, evaluations)).await?))
}

async fn over(app: App, id: ClassroomId, evaluations: Vec<Evaluation>) -> Result<Gradebook, ApiError> {
    let mut conn = app.db.reader();
    let lines =
        sql("SELECT id, email, name, removed FROM students WHERE classroom_id = $1").bind(id).all(&mut conn).await?;
    let row = |(id, email, name, removed)| GradebookRow {
        id,
        email,
        name,
        removed,
        outcomes: Vec::new(),
        unfinished: Vec::new(),
    };
    let mut book = Gradebook { evaluations: Vec::new(), students: lines.into_iter().map(row).collect() };
    for evaluation in evaluations {
        let sheet = Sheet::read(&app, &evaluation).await?;
        for student in &mut book.students {
            student.outcomes.push(sheet.kept(student.id).map(|script| script.outcome.clone()));
            if sheet.kept(student.id).is_none() && sheet.attempt_ids.contains_key(&student.id) {
                student.unfinished.push(evaluation.id);
            }
        }
        let Evaluation { id, title, mode, state, .. } = evaluation;
        book.evaluations.push(GradebookColumn { id, title, mode, state });
    }
    book.students.retain(|student| !student.removed || student.outcomes.iter().any(Option::is_some));
    book.students.sort_by_cached_key(|student| (fold(&student.name), student.id));
    Ok(book)
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Gradebook>, ApiError> {
    Ok(Json(read(&app, &caller, id, State::Running).await?.1))
}

pub async fn released(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Gradebook>, ApiError> {
    Ok(Json(read(&app, &caller, id, State::Released).await?.1))
}

async fn export(app: App, caller: Caller, id: ClassroomId, kind: SheetKind) -> Result<File, ApiError> {
    let (classroom, Gradebook { evaluations, students }) = read(&app, &caller, id, State::Running).await?;
    let header =
        ["email", "name"].into_iter().chain(evaluations.iter().map(|column| column.title.as_str())).map(Value::from);
    let row = |GradebookRow { email, name, outcomes, unfinished, .. }| {
        let grades = outcomes
            .iter()
            .zip(&evaluations)
            .map(|(outcome, column)| grade_cell(outcome.as_ref(), unfinished.contains(&column.id), column.state));
        [email, name].map(Value::from).into_iter().chain(grades).collect()
    };
    let rows = [header.collect()].into_iter().chain(students.into_iter().map(row)).collect();
    app.change(&caller).await?.commit(Action::ClassroomExport, id, json!({ "classroom": classroom.name })).await?;
    File::sheet(&app, Slug::from_title(&format!("gradebook {}", classroom.name)).as_str(), kind, rows).await
}

pub async fn csv(app: App, caller: Caller, Path(ById { id }): Path<ById<ClassroomId>>) -> Result<File, ApiError> {
    export(app, caller, id, SheetKind::Csv).await
}

pub async fn xlsx(app: App, caller: Caller, Path(ById { id }): Path<ById<ClassroomId>>) -> Result<File, ApiError> {
    export(app, caller, id, SheetKind::Xlsx).await
}
