//! Setting the period in which students can appeal.

use std::time::Duration;

use quizhall_api::appeals::AppealPeriod;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Feedback, State};
use quizhall_core::id::EvaluationId;
use quizhall_core::time::{DAY, Timestamp};
use quizhall_core::{Invalid, t};
use serde_json::json;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::exam::store::{Editing, Evaluation};

const LONGEST: Duration = DAY.saturating_mul(366);

/// A student who is not shown the questions can neither contest one nor read a reply.
pub(super) fn require_questions_shown(evaluation: &Evaluation) -> Result<(), ApiError> {
    if evaluation.settings().feedback < Feedback::Points {
        let message = t!(
            "Appeals need a feedback setting that shows students their points for each question. Change that under Settings first."
        );
        return Err(ApiError::conflict("questions_hidden", message));
    }
    Ok(())
}

pub async fn set(Editing { change, evaluation, .. }: &mut Editing, until: Option<Timestamp>) -> Result<(), ApiError> {
    if let Some(until) = until {
        if until <= change.now || until > change.now + LONGEST {
            return Err(Invalid::new("appealsUntil", t!("Give a time that lies ahead, by a year at most.")).into());
        }
        require_questions_shown(evaluation)?;
    }
    let update = sql("UPDATE all_evaluations SET appeals_until = $2 WHERE id = $1");
    update.bind(evaluation.id).bind(until).run(change).await?;
    Ok(())
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(period): Json<AppealPeriod>,
) -> Result<Json<AppealPeriod>, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Owner).await?;
    if editing.evaluation.state != State::Released {
        let message =
            t!("The results are not released. Set the period for appeals as you release them, or afterwards.");
        return Err(ApiError::conflict("not_released", message));
    }
    set(&mut editing, period.appeals_until).await?;
    editing.commit_quietly(Action::EvaluationAppealPeriod, json!(period)).await?;
    Ok(Json(period))
}
