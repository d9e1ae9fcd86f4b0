use std::collections::HashMap;
use std::sync::Arc;

use quizhall_api::grading::{GradingTask, Outcome, Results, StudentResult};
use quizhall_core::exam::{Item, ItemQuestion, Paper, State};
use quizhall_core::id::{EvaluationId, ItemQuestionId};
use quizhall_core::points::Points;
use quizhall_core::slug::Slug;
use quizhall_formats::table::Value;
use serde_json::json;

use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, File, Json, Path, SheetKind};
use crate::teaching::exam::rows::Seat;
use crate::teaching::exam::sheet::Sheet;
use crate::teaching::exam::store::{self, Evaluation};

fn results(sheet: &Sheet) -> Results {
    let mut counts: HashMap<ItemQuestionId, (usize, usize)> = HashMap::new();
    for earned in sheet.scripts.iter().flat_map(|script| &script.earned) {
        let (answers, ungraded) = counts.entry(earned.question).or_default();
        *answers += 1;
        *ungraded += usize::from(earned.counted().is_none());
    }
    let task = |(item, question): (&Item, &ItemQuestion)| {
        let (&(answers, ungraded), config) = (counts.get(&question.id)?, &question.content.config);
        let excerpt = question.content.excerpt();
        Some(GradingTask {
            id: question.id,
            item_id: item.id,
            question_type: config.question_type(),
            excerpt,
            answers,
            ungraded,
        })
    };
    let student = |seat: &Seat| StudentResult {
        id: seat.id,
        email: seat.email.clone(),
        name: seat.name.clone(),
        removed: seat.removed,
        attempt_ids: sheet.attempt_ids.get(&seat.id).cloned().unwrap_or_default(),
        outcome: sheet.kept(seat.id).map(|script| script.outcome.clone()),
        points: sheet
            .kept(seat.id)
            .iter()
            .flat_map(|script| sheet.paper.items.iter().map(|item| script.points_of(item.id)))
            .collect(),
    };
    Results {
        maximum: sheet.paper.maximum(),
        questions: sheet.paper.questions().filter_map(task).collect(),
        students: sheet.seats.iter().map(student).collect(),
    }
}

async fn read(app: &App, evaluation: &Evaluation) -> Result<(Arc<Paper>, Results), ApiError> {
    let (own_app, evaluation) = (app.clone(), evaluation.clone());
    app.heavy(async move {
        let sheet = Sheet::read(&own_app, &evaluation).await?;
        Ok((sheet.paper.clone(), results(&sheet)))
    })
    .await
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Results>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    Ok(Json(read(&app, &evaluation).await?.1))
}

/// A number where the grade is one, so that a spreadsheet can sum it.
pub fn grade_cell(outcome: Option<&Outcome>, has_begun: bool, state: State) -> Value {
    match outcome.map(|outcome| &outcome.grade) {
        Some(Some(grade)) if grade.text.starts_with(|first: char| first.is_ascii_digit()) => {
            grade.text.parse::<f64>().map_or_else(|_| grade.text.as_str().into(), Value::from)
        }
        Some(Some(grade)) => grade.text.as_str().into(),
        Some(None) => "not graded".into(),
        None if has_begun => "in progress".into(),
        None if state >= State::Closed => "absent".into(),
        None => "".into(),
    }
}

async fn export(app: App, caller: Caller, id: EvaluationId, kind: SheetKind) -> Result<File, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    let (paper, results) = read(&app, &evaluation).await?;
    let items = &paper.items;
    let title = |(item, number): (&Item, usize)| match item {
        Item { neutralised: true, .. } => format!("item {number} (neutralised)"),
        Item { bonus: true, .. } => format!("item {number} (bonus {})", item.maximum()),
        _ => format!("item {number} (of {})", item.maximum()),
    };
    let titles = items.iter().zip(1..).map(title).map(Value::from);
    let header =
        ["email", "name"].map(Value::from).into_iter().chain(titles).chain(["total", "grade"].map(Value::from));
    let row = |StudentResult { email, name, outcome, attempt_ids, mut points, .. }| {
        points.resize(items.len(), None);
        points.push(outcome.as_ref().map(|outcome| outcome.total));
        let grade = grade_cell(outcome.as_ref(), !attempt_ids.is_empty(), evaluation.state);
        let points = points.into_iter().map(|points| points.map(Points::to_decimal).into());
        [email, name].map(Value::from).into_iter().chain(points).chain([grade]).collect()
    };
    let rows = [header.collect()].into_iter().chain(results.students.into_iter().map(row)).collect();
    app.change(&caller).await?.commit(Action::EvaluationExport, id, json!({ "evaluation": evaluation.title })).await?;
    File::sheet(&app, Slug::from_title(&evaluation.title).as_str(), kind, rows).await
}

pub async fn csv(app: App, caller: Caller, Path(ById { id }): Path<ById<EvaluationId>>) -> Result<File, ApiError> {
    export(app, caller, id, SheetKind::Csv).await
}

pub async fn xlsx(app: App, caller: Caller, Path(ById { id }): Path<ById<EvaluationId>>) -> Result<File, ApiError> {
    export(app, caller, id, SheetKind::Xlsx).await
}
