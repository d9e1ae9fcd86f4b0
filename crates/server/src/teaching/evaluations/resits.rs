//! A resit is a copy for some students, whose grade stands in the place of the first evaluation's.

use quizhall_api::evaluations::Evaluation;
use quizhall_api::sittings::{Audience, NewResit, ResitCandidate, ResitReason};
use quizhall_core::exam::State;
use quizhall_core::id::{ClassroomId, EvaluationId};
use quizhall_core::t;
use quizhall_core::text::MAX_NAME_CHARS;
use serde_json::json;

use super::copy;
use super::sittings::write_audience;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};
use crate::teaching::courses::classrooms;
use crate::teaching::exam::rows::Seat;
use crate::teaching::exam::score_sheet::ScoreSheet;
use crate::teaching::exam::store;

async fn load_closed(
    app: &App,
    caller: &Caller,
    id: EvaluationId,
) -> Result<(store::Evaluation, ClassroomId), ApiError> {
    let (evaluation, _) = store::load(app, caller, id).await?;
    match evaluation.classroom_id.filter(|_| evaluation.state >= State::Closed) {
        Some(classroom) => Ok((evaluation, classroom)),
        None => Err(ApiError::conflict("illegal_transition", t!("A resit can be made once it is closed."))),
    }
}

pub async fn link(conn: &mut Conn, resit: EvaluationId, first: EvaluationId) -> Result<(), DbError> {
    sql("INSERT INTO resits (evaluation_id, first_id) VALUES ($1, $2)")
        .bind(resit)
        .bind(first)
        .run(conn)
        .await
        .map(drop)
}

/// A student whose sitting is to come is not absent, and one whose grade may still change has not failed.
pub async fn propose(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Vec<ResitCandidate>>, ApiError> {
    let ((evaluation, _), own_app) = (load_closed(&app, &caller, id).await?, app.clone());
    app.heavy(async move {
        let (sheet, now) = (ScoreSheet::read(&own_app, &evaluation).await?, own_app.now());
        let candidate = |seat: &Seat| {
            let reason = match sheet.kept(seat.id).map(|script| &script.outcome) {
                Some(outcome) => {
                    (!outcome.provisional && !outcome.grade.as_ref()?.passed).then_some(ResitReason::Failed)?
                }
                None if sheet.attempt_ids.contains_key(&seat.id) => return None,
                None => (seat.state(&evaluation, now) >= State::Closed).then_some(ResitReason::Absent)?,
            };
            Some(ResitCandidate { id: seat.id, name: seat.name.clone(), reason })
        };
        Ok(Json(sheet.seats.iter().filter(|seat| !seat.removed).filter_map(candidate).collect()))
    })
    .await
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(NewResit { student_ids, counts, title }): Json<NewResit>,
) -> Result<Created<Evaluation>, ApiError> {
    let (first, classroom) = load_closed(&app, &caller, id).await?;
    let mut change = app.change(&caller).await?;
    classrooms::lock(&mut change, &caller, classroom).await?;
    let title =
        title.unwrap_or_else(|| t!("Resit of {title}", title = first.title).chars().take(MAX_NAME_CHARS).collect());
    let mut editing = copy::frozen(change, &first, classroom, &title, None).await?;
    let first_id = first.resit_of.unwrap_or(id);
    link(&mut editing.change, editing.evaluation.id, first_id).await?;
    (editing.evaluation.resit_of, editing.evaluation.resit_counts) = (Some(first_id), Some(counts));
    write_audience(&mut editing, Some(Audience { groups: Vec::new(), student_ids })).await?;
    editing.finish(&app, Action::EvaluationCreate, json!({ "resitOf": first_id })).await.map(Created)
}
