//! Putting a question right for the whole class. A preview is the real thing, rolled back.

use std::collections::BTreeMap;

use quizhall_api::grading::{ChangedOutcome, Regrade, Regraded};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{ItemQuestion, Paper, Place, State};
use quizhall_core::id::AttemptId;
use quizhall_core::points::Points;
use quizhall_core::question::{Config, Content};
use serde_json::json;

use super::pile::{self, QuestionPath, Response};
use crate::db::{Conn, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::teaching::courses::{require_role, source};
use crate::teaching::exam::images;
use crate::teaching::exam::rows::Seat;
use crate::teaching::exam::sheet::Sheet;
use crate::teaching::exam::store::{Editing, Evaluation};
use crate::teaching::statistics;

/// The question with the config that was given, or else as its pool has it now.
async fn corrected(
    conn: &mut Conn,
    evaluation: &Evaluation,
    question: &ItemQuestion,
    config: Option<serde_json::Value>,
    explanation: Option<String>,
) -> Result<ItemQuestion, ApiError> {
    if let Some(config) = config {
        let config = Config::read(question.content.config.question_type(), &config)
            .map_err(|invalid| invalid.within("config"))?;
        let explanation = explanation.or_else(|| question.content.explanation.clone()).filter(|text| !text.is_empty());
        let content = Content { config, explanation, format: question.content.format };
        content.validate()?;
        return Ok(ItemQuestion { content, ..question.clone() });
    }
    let latest =
        source::find(conn, evaluation.course_id, vec![question.question_id]).await?.remove(&question.question_id);
    let latest = latest.ok_or_else(|| source::out_of_reach(question.question_id))?;
    images::copy(conn, evaluation.course_id, vec![&latest]).await?;
    Ok(ItemQuestion { version: latest.version, content: latest.content.0, ..question.clone() })
}

/// A second right choice would by default ask for both, of students who could pick only one.
fn as_it_was_asked(mut corrected: ItemQuestion, asked: &ItemQuestion) -> ItemQuestion {
    if let (Config::Mcq(new), Config::Mcq(old)) = (&mut corrected.content.config, &asked.content.config)
        && new.is_multiple() != old.is_multiple()
    {
        new.multiple = Some(old.is_multiple());
    }
    corrected
}

/// Grades every answer to a question anew, and gives how many keep a grader's points.
async fn replace(
    conn: &mut Conn,
    evaluation: &Evaluation,
    paper: &Paper,
    question: &ItemQuestion,
) -> Result<usize, ApiError> {
    let unlike = || {
        let message = "The new version would not show what the students saw, so their answers would mean something else. \
            Change only the key, with no letters in a new explanation, or neutralise the item.";
        ApiError::conflict("view_changed", message)
    };
    let (mut by_points, mut overrides) = (BTreeMap::<Option<Points>, Vec<AttemptId>>::new(), 0);
    for Response { attempt, place, answer } in pile::responses(conn, evaluation, paper, question.id, "TRUE").await? {
        if !place.is_answered_like(&question.content) {
            return Err(unlike());
        }
        let Some(answer) = answer else { continue };
        let (points, _) = Place { question, ..place }.grade(&answer.payload.0).map_err(|_| unlike())?;
        by_points.entry(points).or_default().push(attempt);
        overrides += usize::from(answer.given.is_some());
    }
    for (points, attempts) in by_points {
        let update = sql("UPDATE answers SET computed = $1 WHERE item_question_id = $2 AND attempt_id IN ($3)");
        update.bind(points).bind(question.id).bind(Value::ids(attempts)).run(conn).await?;
    }
    let update = sql("UPDATE item_questions SET version = $2, content = $3 WHERE id = $1");
    update.bind(question.id).bind(question.version).bind(json!(question.content).to_string()).run(conn).await?;
    Ok(overrides)
}

fn changes(before: &Sheet, after: &Sheet) -> Vec<ChangedOutcome> {
    let change = |seat: &Seat| {
        let (before, after) = (before.kept(seat.id)?.outcome.clone(), after.kept(seat.id)?.outcome.clone());
        let differs = (before.total, &before.grade) != (after.total, &after.grade);
        differs.then(|| ChangedOutcome { id: seat.id, name: seat.name.clone(), before, after })
    };
    before.seats.iter().filter_map(change).collect()
}

pub async fn regrade(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, item_id }): Path<QuestionPath>,
    Json(Regrade { config, explanation, neutralised, dry_run }): Json<Regrade>,
) -> Result<Json<Regraded>, ApiError> {
    if explanation.is_some() && config.is_none() {
        return Err(ApiError::invalid("An `explanation` goes with a `config`."));
    }
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let Editing { change, evaluation, role } = &mut editing;
    let before = Sheet::read(change, evaluation).await?;
    let (item, question) =
        before.paper.questions().find(|(_, question)| question.id == item_id).ok_or_else(|| missing("item"))?;
    let is_released = evaluation.state == State::Released;
    require_role(*role, if is_released { StaffRole::Owner } else { StaffRole::Assistant })?;
    if before.attempt_ids.is_empty() {
        return Err(ApiError::conflict("not_begun", "Nobody has begun, so change the items themselves."));
    }
    let mut overrides_kept = 0;
    if config.is_some() || neutralised.is_none() {
        let question = as_it_was_asked(corrected(change, evaluation, question, config, explanation).await?, question);
        overrides_kept = replace(change, evaluation, &before.paper, &question).await?;
    }
    sql("UPDATE evaluation_items SET neutralised = COALESCE($2, neutralised) WHERE id = $1")
        .bind(item.id)
        .bind(neutralised)
        .run(change)
        .await?;
    evaluation.revision += 1;
    let after = Sheet::read(change, evaluation).await?;
    if is_released && after.scripts.iter().any(|script| script.outcome.ungraded > 0) {
        return Err(ApiError::conflict(
            "ungraded_answers",
            "That would leave released answers without points. Withdraw the release first.",
        ));
    }
    let changes = changes(&before, &after);
    if !dry_run {
        statistics::publish(change, evaluation).await?;
        let payload = json!({ "itemId": item_id, "neutralised": neutralised, "changed": changes.len() });
        editing.commit(&app, Action::EvaluationRegrade, payload).await?;
    }
    Ok(Json(Regraded { changes, overrides_kept }))
}
