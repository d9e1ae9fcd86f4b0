//! The editor's preview and "try an answer", by the very rules that learners will meet.

use quizhall_api::FieldError;
use quizhall_api::trials::{GradedAnswer, NumberReading, Trial, TrialOutcome, TypedNumber};
use quizhall_core::question::accepted::MAX_TYPED_CHARS;
use quizhall_core::random::Random;
use quizhall_core::text::check_optional;
use quizhall_core::{Invalid, number};

use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::http::Json;

/// Fills in as much as the draft allows.
fn try_out(trial: &Trial, outcome: &mut TrialOutcome) -> Result<(), Invalid> {
    let content = trial.draft.parsed()?;
    let layout = content.lay_out(trial.seed.is_some(), &mut Random::new(trial.seed.unwrap_or(0).into()));
    outcome.shown = Some(content.view(&layout));
    content.validate()?;
    outcome.key = content.config.rules().key();
    outcome.graded = trial.answer.as_ref().map(|answer| GradedAnswer::of(&content, &layout, answer)).transpose()?;
    Ok(())
}

pub async fn run(app: App, Json(trial): Json<Trial>) -> Result<Json<TrialOutcome>, ApiError> {
    app.heavy(async move {
        let mut outcome = TrialOutcome { problem: None, shown: None, key: Vec::new(), graded: None };
        outcome.problem =
            try_out(&trial, &mut outcome).err().map(|Invalid { field, message }| FieldError { field, message });
        Ok(Json(outcome))
    })
    .await
}

/// Lets a player show how a number will be read while the learner can still change it.
pub async fn read_number(
    Json(TypedNumber { text, locale }): Json<TypedNumber>,
) -> Result<Json<NumberReading>, ApiError> {
    check_optional("text", "The answer", Some(&text), MAX_TYPED_CHARS)?;
    let (value, unit) = number::read(&text, &locale.unwrap_or_default()).unzip();
    Ok(Json(NumberReading { value, unit: unit.unwrap_or_default() }))
}
