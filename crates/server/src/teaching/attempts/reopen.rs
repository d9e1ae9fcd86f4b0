use quizhall_api::attempts::Reopening;
use quizhall_core::Invalid;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::State;
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::time::MINUTE;
use serde_json::json;

use crate::db::{Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::teaching::exam::store::Editing;
use crate::teaching::exam::{access, rows};

const MAX_MINUTES: u32 = 7 * 24 * 60;

/// Reopens those of the students' latest attempts that are wanted, and gives them.
async fn reopen_latest(
    Editing { change, evaluation, .. }: &mut Editing,
    minutes: u32,
    is_wanted: impl Fn(&rows::Attempt) -> bool,
) -> Result<Vec<AttemptId>, ApiError> {
    if !(1..=MAX_MINUTES).contains(&minutes) {
        return Err(Invalid::new("minutes", "Reopen it for a minute to a week.").into());
    }
    if evaluation.state == State::Released {
        return Err(ApiError::conflict(
            "illegal_transition",
            "The results are released, so no attempt can be reopened.",
        ));
    }
    let latest = rows::latest_attempts(change, evaluation).await?;
    let ids: Vec<AttemptId> = latest.into_values().filter(is_wanted).map(|attempt| attempt.id).collect();
    let until = evaluation.paused_at.unwrap_or(change.now) + MINUTE * minutes;
    let update = sql(
        "UPDATE attempts SET ended_at = NULL, timed_out = FALSE, saves_until = NULL, reopened_until = $2 WHERE id IN ($1)",
    );
    update.bind(Value::ids(ids.iter().copied())).bind(until).run(change).await?;
    Ok(ids)
}

pub async fn one(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
    Json(Reopening { minutes }): Json<Reopening>,
) -> Result<Done, ApiError> {
    let (mut editing, _) = access::lock_as_staff(&app, &caller, id).await?;
    if reopen_latest(&mut editing, minutes, |attempt| attempt.id == id).await?.is_empty() {
        return Err(ApiError::conflict("not_the_latest", "Only a student's latest attempt can be reopened."));
    }
    editing.commit(&app, Action::EvaluationReopen, json!({ "attemptId": id, "minutes": minutes })).await?;
    Ok(Done)
}

/// For an outage that lasted past the deadline, and left a whole room's answers in their browsers.
pub async fn all_timed_out(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(Reopening { minutes }): Json<Reopening>,
) -> Result<Done, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let count =
        reopen_latest(&mut editing, minutes, |attempt| attempt.timed_out && attempt.holder.is_some()).await?.len();
    if count == 0 {
        return Err(ApiError::conflict("none_timed_out", "Nobody's time has run out."));
    }
    editing.commit(&app, Action::EvaluationReopen, json!({ "count": count, "minutes": minutes })).await?;
    Ok(Done)
}
