//! Releasing results, which stores each student's total and grade, and withdrawing them.

use quizhall_api::appeals::ReleaseOptions;
use quizhall_api::evaluations::Evaluation;
use quizhall_api::grading::Outcome;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Move, State};
use quizhall_core::id::EvaluationId;
use quizhall_core::{plural, t};
use serde_json::json;

use super::life_cycle::cannot;
use crate::bank::statistics;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, OptionalJson, Path};
use crate::platform::work;
use crate::teaching::appeals::{letters, period};
use crate::teaching::courses::require_role;
use crate::teaching::exam::score_sheet::ScoreSheet;
use crate::teaching::exam::sittings::exceptions;
use crate::teaching::exam::store::{self, Editing};
use crate::teaching::exam::{arrivals, printed, released};
use crate::teaching::statistics::PublishStatistics;

async fn final_outcomes(app: App, evaluation: store::Evaluation) -> Result<Vec<Outcome>, ApiError> {
    let sheet = ScoreSheet::read(&app, &evaluation).await?;
    if sheet.has_open_attempts {
        return Err(ApiError::conflict(
            "attempts_open",
            t!("An attempt was reopened, and has not ended yet. Wait for it, or close again."),
        ));
    }
    match sheet.scripts.iter().map(|script| script.outcome.ungraded).sum::<usize>() {
        0 => Ok(sheet.scripts.into_iter().map(|script| script.outcome).collect()),
        ungraded => Err(ApiError::conflict(
            "ungraded_answers",
            plural!(
                ungraded,
                "Release waits for the grading of {count} open answer.",
                "Release waits for the grading of {count} open answers."
            ),
        )),
    }
}

fn after(state: State, step: Move) -> Result<State, ApiError> {
    state.after(step, false).ok_or_else(|| cannot(state, step))
}

async fn try_release(
    app: &App,
    caller: &Caller,
    id: EvaluationId,
    options: &ReleaseOptions,
) -> Result<Option<Evaluation>, ApiError> {
    let (read, role) = store::load(app, caller, id).await?;
    require_role(role, StaffRole::Owner)?;
    if read.next_opening.is_some() || read.state < State::Closed && read.is_own_sitting_closed {
        let message =
            t!("Some students have a sitting that has not ended. Release after it, or remove their exception.");
        return Err(ApiError::conflict("sitting_to_come", message));
    }
    let state = after(read.state, Move::Release)?;
    let outcomes = app.heavy(final_outcomes(app.clone(), read.clone())).await?;

    arrivals::wait_for_evaluation(app, id).await;
    let mut editing = Editing::begin(app, caller, id, StaffRole::Owner).await?;
    if editing.evaluation.generation != read.generation {
        return Ok(None);
    }
    printed::refuse_unfinished(&mut editing.change, &editing.evaluation).await?;
    let mut payload = json!({ "move": Move::Release, "state": state });
    if let Some(until) = options.appeals_until {
        period::set(&mut editing, until).await?;
        payload["appealsUntil"] = json!(until);
    }
    letters::note_release(&mut editing.change, id).await?;
    released::add(&mut editing.change, &outcomes, app.now()).await?;
    editing.change.enqueue(&PublishStatistics { evaluation: id }).await?;
    exceptions::close_opened(&mut editing.change, &mut editing.evaluation, app.now()).await?;
    editing.evaluation.state = state;
    editing.finish(app, Action::EvaluationRelease, payload).await.map(Some)
}

pub async fn release(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    OptionalJson(options): OptionalJson<ReleaseOptions>,
) -> Result<Json<Evaluation>, ApiError> {
    work::until_current(|| try_release(&app, &caller, id, &options)).await.map(Json)
}

pub async fn withdraw(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Evaluation>, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Owner).await?;
    let state = after(editing.evaluation.state, Move::Unrelease)?;
    statistics::replace(&mut editing.change, id, Vec::new()).await?;
    letters::note_withdrawal(&mut editing.change, id).await?;
    let forget = sql("UPDATE attempts SET counts_if_blank = FALSE WHERE evaluation_id = $1 AND counts_if_blank");
    forget.bind(id).run(&mut editing.change).await?;
    editing.evaluation.state = state;
    editing
        .finish(&app, Action::EvaluationUnrelease, json!({ "move": Move::Unrelease, "state": state }))
        .await
        .map(Json)
}
