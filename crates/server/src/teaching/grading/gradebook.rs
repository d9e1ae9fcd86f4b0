use quizhall_api::courses::Classroom;
use quizhall_api::grading::{Gradebook, GradebookColumn, GradebookRow};
use quizhall_core::exam::State;
use quizhall_core::id::ClassroomId;

use quizhall_core::text::fold;

use crate::db::sql;
use crate::platform::app::App;

use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::courses::classrooms;
use crate::teaching::exam::sheet::Sheet;
use crate::teaching::exam::store::{self, Evaluation};

/// Over the evaluations that have come at least as far as `from`.
pub async fn read(
    app: &App,
    caller: &Caller,
    id: ClassroomId,
    from: State,
) -> Result<(Classroom, Gradebook), ApiError> {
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
        let Evaluation { id, title, mode, state, settings, .. } = evaluation;
        book.evaluations.push(GradebookColumn { id, title, mode, state, scale: settings.0.grading_scale });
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
