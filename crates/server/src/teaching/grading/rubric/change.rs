//! A change is worked out before the lock is taken. Graders go on ticking meanwhile, and none of them is missed.

use quizhall_api::grading::Outcome;
use quizhall_api::rubrics::{ChangedCriteria, NewCriteria};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::State;
use quizhall_core::id::{EvaluationId, ItemQuestionId};
use quizhall_core::t;
use serde_json::json;

use super::find;
use super::rescoring::{Met, Rescoring};
use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::platform::work;
use crate::teaching::courses::require_role;
use crate::teaching::exam::score_sheet::ScoreSheet;
use crate::teaching::exam::store::{self, Editing, Evaluation};
use crate::teaching::exam::{papers, released};
use crate::teaching::grading::pile::QuestionPath;
use crate::teaching::grading::regrade::still_holds;
use crate::teaching::statistics::PublishStatistics;

struct Plan {
    rescoring: Rescoring,
    /// Those that change, if the results are released.
    outcomes: Option<Vec<Outcome>>,
}

impl Plan {
    fn report(&self) -> ChangedCriteria {
        self.rescoring.report(self.outcomes.as_ref().map(Vec::len))
    }
}

/// It is heavy work.
async fn work_out(app: App, evaluation: Evaluation, id: ItemQuestionId, wanted: NewCriteria) -> Result<Plan, ApiError> {
    let (paper, part) = (papers::of(&app, &evaluation).await?, wanted.part);
    let (item, _) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
    let (asked, rubric, worth) = find(&paper, id, part)?;
    if rubric.revision != wanted.revision {
        let message = t!("Nothing was changed, because someone has changed these criteria since you opened them.");
        return Err(ApiError::conflict("criteria_conflict", message));
    }
    let rubric = rubric.changed(&wanted.criteria)?;
    let question = asked.with_rubric(part, &rubric);
    question.content.validate()?;
    let (item_worth, met) = (item.points, Met::default());
    let mut rescoring = Rescoring { evaluation: evaluation.id, question, part, rubric, worth, item_worth, met };
    rescoring.catch_up(&mut app.db.reader()).await?;
    let mut outcomes = None;
    if evaluation.state == State::Released {
        let mut sheet = ScoreSheet::read(&app, &evaluation).await?;
        outcomes = Some(sheet.regrade(item, id, item.neutralised, &rescoring.totals(), evaluation.settings()));
    }
    Ok(Plan { rescoring, outcomes })
}

async fn commit(app: &App, mut editing: Editing, plan: Plan) -> Result<ChangedCriteria, ApiError> {
    let (Editing { change, evaluation, .. }, report) = (&mut editing, plan.report());
    let (Plan { rescoring, outcomes }, editor, now) = (plan, change.caller.user, change.now);
    let (id, changed) = (rescoring.question.id, report.moves.iter().map(|moved| moved.answers).sum::<usize>());
    let insert =
        sql("INSERT INTO rubric_changes (item_question_id, part, rubrics, answers_changed, editor_id, made_at)
         VALUES ($1, $2, $3, $4, $5, $6)");
    let insert = insert.bind(id).bind(rescoring.part).bind(Stored(rescoring.question.rubrics.clone()));
    insert.bind(changed).bind(editor).bind(now).run(change).await?;
    rescoring.store(change, editor, now).await?;
    evaluation.revision += 1;
    if let Some(outcomes) = outcomes {
        released::add(change, &outcomes, app.now()).await?;
        change.enqueue(&PublishStatistics { evaluation: evaluation.id }).await?;
    }
    editing.commit(app, Action::EvaluationCriteria, json!({ "itemId": id, "changed": changed })).await?;
    Ok(report)
}

async fn try_change(
    app: &App,
    caller: &Caller,
    evaluation: EvaluationId,
    id: ItemQuestionId,
    wanted: &NewCriteria,
) -> Result<Option<ChangedCriteria>, ApiError> {
    let (read, role) = store::load(app, caller, evaluation).await?;
    let needed = if read.state == State::Released { StaffRole::Owner } else { StaffRole::Assistant };
    require_role(role, needed)?;
    let mut plan = app.heavy(work_out(app.clone(), read.clone(), id, wanted.clone())).await?;
    if wanted.dry_run {
        return Ok(Some(plan.report()));
    }
    let mut editing = Editing::begin(app, caller, evaluation, needed).await?;
    if !still_holds(&read, &editing.evaluation) {
        return Ok(None);
    }
    plan.rescoring.catch_up(&mut editing.change).await?;
    commit(app, editing, plan).await.map(Some)
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, item_id }): Path<QuestionPath>,
    Json(wanted): Json<NewCriteria>,
) -> Result<Json<ChangedCriteria>, ApiError> {
    work::until_current(|| try_change(&app, &caller, id, item_id, &wanted)).await.map(Json)
}
