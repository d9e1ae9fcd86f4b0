//! Letting a student off the penalty for late work.

use quizhall_api::grading::Outcome;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Lateness, State};
use quizhall_core::id::{EvaluationId, StudentId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Path};
use crate::teaching::courses::require_role;
use crate::teaching::exam::store::Editing;
use crate::teaching::exam::{released, rows, score_sheet};
use crate::teaching::statistics::PublishStatistics;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WaiverPath {
    id: EvaluationId,
    student_id: StudentId,
}

async fn set(
    app: App,
    caller: Caller,
    WaiverPath { id, student_id }: WaiverPath,
    waived: bool,
) -> Result<Done, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let Editing { change, evaluation, role } = &mut editing;
    rows::seats(change, evaluation, Some(&[student_id])).await?.pop().ok_or_else(|| missing(Sought::Student))?;
    let note = sql(
        "INSERT INTO extensions (evaluation_id, student_id, extended_ms, is_lateness_waived) VALUES ($1, $2, 0, $3)
         ON CONFLICT (evaluation_id, student_id) DO UPDATE SET is_lateness_waived = $3",
    );
    note.bind(id).bind(student_id).bind(waived).run(change).await?;
    if evaluation.state == State::Released {
        require_role(*role, StaffRole::Owner)?;
        let charged_anew = |Outcome { attempt_id, maximum, late, .. }| {
            let late = late.filter(|late| late.lateness.waived != waived)?;
            let lateness = Some(Lateness { waived, ..late.lateness });
            Some(score_sheet::outcome_from(attempt_id, late.earned, 0, maximum, lateness, evaluation.settings()))
        };
        for attempt in rows::attempts_by(change, evaluation, student_id).await? {
            let before = released::outcomes(change, evaluation, Some(attempt.id)).await?;
            let after: Vec<Outcome> = before.into_values().filter_map(charged_anew).collect();
            released::add(change, &after, app.now()).await?;
        }
        change.enqueue(&PublishStatistics { evaluation: id }).await?;
    }
    editing.commit(&app, Action::EvaluationWaive, json!({ "studentId": student_id, "waived": waived })).await?;
    Ok(Done)
}

pub async fn waive(app: App, caller: Caller, Path(path): Path<WaiverPath>) -> Result<Done, ApiError> {
    set(app, caller, path, true).await
}

pub async fn take_back(app: App, caller: Caller, Path(path): Path<WaiverPath>) -> Result<Done, ApiError> {
    set(app, caller, path, false).await
}
