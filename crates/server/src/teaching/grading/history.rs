//! A question's regrades, and what each of them changed.

use quizhall_api::grading::{AskedQuestion, PastRegrade};
use quizhall_core::id::{ItemId, ItemQuestionId, RegradeId};
use quizhall_core::question::Content;
use quizhall_core::time::Timestamp;
use serde::Deserialize;

use super::pile::QuestionPath;
use crate::db::{Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::teaching::exam::{papers, store};

#[derive(Deserialize)]
struct Row {
    id: RegradeId,
    item_question_id: ItemQuestionId,
    version: i64,
    content: Stored<Content>,
    neutralised: bool,
    changes_counting: bool,
    is_taking_back: bool,
    made_at: Timestamp,
    grader_name: String,
}

pub struct Step {
    pub regrade: PastRegrade,
    /// The version and the content that it replaced, if it changed them.
    pub replaced: Option<(i64, Content)>,
}

/// Oldest first. Neutralising is for a whole draw, so a regrade of another of its questions may be among them.
pub async fn of(conn: &mut Conn, item: ItemId, question: ItemQuestionId) -> Result<Vec<Step>, DbError> {
    let first = sql("SELECT version, content FROM item_questions WHERE id = $1").bind(question);
    let Some((version, Stored(content))) = first.optional(conn).await? else { return Ok(Vec::new()) };
    let rows = sql("SELECT r.id, r.item_question_id, r.version, r.content, r.neutralised, r.changes_counting, r.is_taking_back, r.made_at,
                u.name AS grader_name
         FROM item_questions q JOIN regrades r ON r.item_question_id = q.id JOIN users u ON u.id = r.grader_id
         WHERE q.item_id = $1 AND (q.id = $2 OR r.changes_counting) ORDER BY r.id");
    let mut current: (i64, Content) = (version, content);
    let step = |Row {
                    id,
                    version,
                    neutralised,
                    changes_counting,
                    is_taking_back,
                    made_at,
                    grader_name,
                    content,
                    item_question_id,
                }| {
        let new = Some((version, content.0.with_criteria_of(&current.1)))
            .filter(|new| item_question_id == question && *new != current);
        let replaced = new.map(|new| std::mem::replace(&mut current, new));
        let regrade = PastRegrade {
            id,
            made_at,
            grader_name,
            changes_question: replaced.is_some(),
            version: replaced.as_ref().filter(|(before, _)| *before != version).map(|_| version),
            neutralised: changes_counting.then_some(neutralised),
            is_taking_back,
        };
        Step { regrade, replaced }
    };
    Ok(rows.bind(item).bind(question).all(conn).await?.into_iter().map(step).collect())
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, item_id }): Path<QuestionPath>,
) -> Result<Json<AskedQuestion>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    let paper = papers::of(&app, &evaluation).await?;
    let (item, question) = paper.question(item_id).ok_or_else(|| missing(Sought::Item))?;
    let steps = of(&mut app.db.reader(), item.id, item_id).await?;
    let regrades = steps.into_iter().rev().map(|step| step.regrade).collect();
    Ok(Json(AskedQuestion { content: question.content.clone(), regrades }))
}
