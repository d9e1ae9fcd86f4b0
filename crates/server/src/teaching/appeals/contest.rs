//! A student's appeal.

use quizhall_api::appeals::{Appeal, NewAppeal};
use quizhall_core::exam::{Feedback, State};
use quizhall_core::id::AttemptId;
use quizhall_core::t;
use quizhall_core::text::{Subject, check_required};
use serde_json::json;

use super::MAX_TEXT_CHARS;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};
use crate::teaching::exam::rows::Attempt;
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::exam::{access, answers, appeals, dealt, papers, stripping};

/// A release also lifts the room's guards, so none is checked here.
fn require_shown(evaluation: &Evaluation, attempt: &Attempt) -> Result<(), ApiError> {
    if attempt.is_rehearsal() {
        return Err(ApiError::conflict("rehearsal", t!("A rehearsal counts nowhere, so there is nothing to appeal.")));
    }
    if evaluation.state != State::Released {
        return Err(ApiError::forbidden("not_released", t!("You can appeal only while the results are released.")));
    }
    if attempt.feedback(evaluation) < Feedback::Points {
        let message = t!("You can appeal only while you are shown your points for each question.");
        return Err(ApiError::conflict("questions_hidden", message));
    }
    Ok(())
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
    Json(NewAppeal { item_id, reason }): Json<NewAppeal>,
) -> Result<Created<Appeal>, ApiError> {
    let (read, attempt) = access::own_once_final(&app, &caller, id).await?;
    require_shown(&read, &attempt)?;
    check_required("reason", Subject::Reason, &reason, MAX_TEXT_CHARS)?;
    // The paper is read into the cache first, so that nobody waits for that under the lock.
    papers::of(&app, &read).await?;

    let mut change = app.change(&caller).await?;
    let (evaluation, made_at) = (store::read_locked(&mut change, read.id).await?, change.now);
    require_shown(&evaluation, &attempt)?;
    let (paper, dealt) = (papers::of(&app, &evaluation).await?, dealt::of(&mut change, id).await?);
    let place = paper.place(&dealt, item_id).ok_or_else(|| missing(Sought::Item))?;
    match appeals::until(&mut change, evaluation.id).await? {
        Some(until) if made_at <= until => {}
        Some(_) => return Err(ApiError::conflict("appeals_closed", t!("The time for appeals is over."))),
        None => {
            return Err(ApiError::conflict("appeals_closed", t!("Your teacher takes no appeals on these results.")));
        }
    }
    stripping::refuse_if_stripped(&mut change, id).await?;
    if place.item.neutralised {
        return Err(ApiError::conflict(
            "neutralised",
            t!("This question counts for nobody, so there is nothing to appeal."),
        ));
    }
    let points = answers::one(&mut change, id, item_id).await?.points().unwrap_or_default();
    let reason = reason.trim().to_owned();
    let insert = sql("INSERT INTO appeals (evaluation_id, attempt_id, item_question_id, made_at, reason, points)
         VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (attempt_id, item_question_id) DO NOTHING RETURNING id");
    let insert = insert.bind(evaluation.id).bind(id).bind(item_id).bind(made_at).bind(&reason).bind(points);
    let Some((appeal,)) = insert.optional(&mut change).await? else {
        return Err(ApiError::conflict("already_appealed", t!("You have appealed this question already.")));
    };
    change.commit(Action::AttemptAppeal, id, json!({ "evaluation": evaluation.title, "itemId": item_id })).await?;
    Ok(Created(Appeal { id: appeal, attempt_id: id, item_id, made_at, reason, points, reply: None }))
}
