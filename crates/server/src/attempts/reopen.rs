use quizhall_api::attempts::Reopening;
use quizhall_core::Invalid;
use quizhall_core::exam::State;
use quizhall_core::id::AttemptId;
use quizhall_core::time::MINUTE;
use serde_json::json;

use super::access;
use crate::ApiError;
use crate::app::App;
use crate::audit::Action;
use crate::db::sql;
use crate::evaluations::store::Editing;
use crate::gate::Caller;
use crate::http::{ById, Done, Json, Path};

const MAX_MINUTES: u32 = 7 * 24 * 60;

pub async fn reopen(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
    Json(Reopening { minutes }): Json<Reopening>,
) -> Result<Done, ApiError> {
    let (mut editing, attempt) = access::lock_as_staff(&app, &caller, id).await?;
    let Editing { change, evaluation, .. } = &mut editing;
    if !(1..=MAX_MINUTES).contains(&minutes) {
        return Err(Invalid::new("minutes", "Reopen it for a minute to a week.").into());
    }
    if evaluation.state == State::Released {
        return Err(ApiError::conflict(
            "illegal_transition",
            "The results are released, so no attempt can be reopened.",
        ));
    }
    let later = sql("SELECT 1 FROM attempts WHERE evaluation_id = $1 AND student_id = $2 AND id > $3");
    if later.bind(evaluation.id).bind(attempt.student_id).bind(id).exists(change).await? {
        return Err(ApiError::conflict("not_the_latest", "Only a student's latest attempt can be reopened."));
    }
    let until = evaluation.paused_at.unwrap_or(change.now) + MINUTE * minutes;
    sql("UPDATE attempts SET ended_at = NULL, timed_out = FALSE, reopened_until = $2 WHERE id = $1")
        .bind(id)
        .bind(until)
        .run(change)
        .await?;
    editing.commit(&app, Action::EvaluationReopen, json!({ "attemptId": id, "minutes": minutes })).await?;
    Ok(Done)
}
