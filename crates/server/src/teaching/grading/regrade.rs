//! Putting a question right for the whole class. The correction is a new row beside the copy that the students had.

use quizhall_api::grading::{Regrade, Regraded};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::State;
use quizhall_core::id::{EvaluationId, ItemQuestionId};
use quizhall_core::question::Extras;
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::correction::{self, Correction};
use super::pile::QuestionPath;
use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::platform::work;
use crate::teaching::courses::require_role;
use crate::teaching::exam::store::{self, Editing, Evaluation};
use crate::teaching::exam::{images, papers, released};
use crate::teaching::statistics::PublishStatistics;

const ROUNDS: usize = 4;

async fn commit(
    app: &App,
    mut editing: Editing,
    id: ItemQuestionId,
    correction: Correction,
) -> Result<Regraded, ApiError> {
    let (Editing { change, evaluation, .. }, Correction { key, neutralised, is_taking_back, outcomes, report }) =
        (&mut editing, correction);
    let paper = papers::of(app, evaluation).await?;
    let (item, asked) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
    let question = key.as_ref().map_or(asked, |key| &key.question);
    if let Some(pool) = key.as_ref().and_then(|key| key.pool) {
        images::album(evaluation.course_id).take(change, pool, &question.content.images()).await?;
    }
    let (regrade,) = sql("INSERT INTO regrades (item_question_id, version, content, moves, neutralised, grader_id, made_at, changes_counting, is_taking_back)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id")
    .bind(id)
    .bind(question.version)
    .bind(Stored(question.content.clone()))
    .bind(question.moves.clone().map(Stored))
    .bind(neutralised)
    .bind(change.caller.user)
    .bind(change.now)
    .bind(neutralised != item.neutralised)
    .bind(is_taking_back)
    .one(change)
    .await?;
    sql("UPDATE evaluation_items SET neutralised = $2 WHERE id = $1")
        .bind(item.id)
        .bind(neutralised)
        .run(change)
        .await?;
    evaluation.revision += 1;
    if evaluation.state == State::Released {
        released::add(change, &outcomes, app.now()).await?;
        change.enqueue(&PublishStatistics { evaluation: evaluation.id }).await?;
    }
    let neutralised = (neutralised != item.neutralised).then_some(neutralised);
    let payload = json!({ "itemId": id, "neutralised": neutralised, "tookBack": is_taking_back, "changed": report.changes.len() });
    editing.commit(app, Action::EvaluationRegrade, payload).await.map(|_| Regraded { id: Some(regrade), ..report })
}

/// Before the release no total is stored, so only the question itself must be as it was read.
pub fn still_holds(read: &Evaluation, locked: &Evaluation) -> bool {
    let is_released = [read, locked].iter().any(|evaluation| evaluation.state == State::Released);
    read.revision == locked.revision && (!is_released || read.generation == locked.generation)
}

async fn try_regrade(
    app: &App,
    caller: &Caller,
    evaluation: EvaluationId,
    id: ItemQuestionId,
    wanted: &Regrade,
) -> Result<Option<Regraded>, ApiError> {
    let (read, role) = store::load(app, caller, evaluation).await?;
    let needed = if read.state == State::Released { StaffRole::Owner } else { StaffRole::Assistant };
    require_role(role, needed)?;
    let mut correction = app.heavy(correction::work_out(app.clone(), read.clone(), id, wanted.clone())).await?;
    if wanted.dry_run {
        return Ok(Some(correction.report));
    }
    // Students may still be saving. An answer that is new by the time of the lock is graded after letting go of it. Only
    // the few of the last round are graded under it, or a class that is typing would put the regrade off for ever.
    for round in 1..=ROUNDS {
        let mut editing = Editing::begin(app, caller, evaluation, needed).await?;
        if !still_holds(&read, &editing.evaluation) {
            return Ok(None);
        }
        let Some(mut key) = correction.key.take() else { return commit(app, editing, id, correction).await.map(Some) };
        let unmet = key.unmet(&mut editing.change).await?;
        if unmet.is_empty() || round == ROUNDS {
            key.meet(app, &mut editing.change, unmet).await?;
            key.store(&mut editing.change).await?;
            return commit(app, editing, id, Correction { key: Some(key), ..correction }).await.map(Some);
        }
        drop(editing);
        let own_app = app.clone();
        let met = async move { key.meet(&own_app, &mut own_app.db.reader(), unmet).await.map(|()| key) };
        correction.key = Some(app.heavy(met).await?);
    }
    Ok(None)
}

pub async fn regrade(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, item_id }): Path<QuestionPath>,
    Json(wanted): Json<Regrade>,
) -> Result<Json<Regraded>, ApiError> {
    if wanted.extras.points.is_some() {
        return Err(Invalid::new("points", t!("A regrade cannot change what a question is worth.")).into());
    }
    if wanted.explanation.is_some() && !correction::is_edit(&wanted) {
        return Err(ApiError::invalid(t!("An `explanation` goes with a `config`.")));
    }
    if wanted.accept.is_some() && (wanted.config.is_some() || wanted.extras != Extras::default()) {
        return Err(ApiError::invalid(t!("An `accept` goes without another correction.")));
    }
    if wanted.take_back.is_some() && (correction::is_edit(&wanted) || wanted.neutralised.is_some()) {
        return Err(ApiError::invalid(t!("A `takeBack` goes without a correction or `neutralised`.")));
    }
    work::until_current(|| try_regrade(&app, &caller, id, item_id, &wanted)).await.map(Json)
}
