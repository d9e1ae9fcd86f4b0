//! The wrong answers to one question, in groups that a regrade can accept.

use quizhall_api::grading::WrongAnswers;
use quizhall_core::id::{EvaluationId, ItemQuestionId, RegradeId};
use quizhall_core::question::wrong_answers::Response;

use super::history;
use super::pile::QuestionPath;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::teaching::exam::{answers, papers, rows, store};

pub async fn show(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, item_id }): Path<QuestionPath>,
) -> Result<Json<WrongAnswers>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    let paper = papers::of(&app, &evaluation).await?;
    let (item, _) = paper.question(item_id).ok_or_else(|| missing(Sought::Item))?;
    let regrades = history::of(&mut app.db.reader(), item.id, item_id).await?;
    let after = regrades.last().map_or(RegradeId(0), |step| step.regrade.id);
    app.heavy(read(app.clone(), id, item_id, after)).await.map(Json)
}

/// It reads the evaluation again, so that the key is at least as new as `after`.
async fn read(
    app: App,
    evaluation: EvaluationId,
    id: ItemQuestionId,
    after: RegradeId,
) -> Result<WrongAnswers, ApiError> {
    let evaluation = store::read(&app, evaluation).await?;
    let (paper, conn) = (papers::of(&app, &evaluation).await?, &mut app.db.reader());
    let (_, question) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
    let attempts = rows::attempts_of(evaluation.id).then("AND a.student_id IS NOT NULL AND a.stripped_at IS NULL");
    let attempts = rows::read(conn, &evaluation, attempts).await?;
    let saved = answers::to_question(conn, evaluation.id, id).await?;
    let responses: Vec<Response> = (attempts.iter().filter(|attempt| attempt.ended_at.is_some()))
        .filter_map(|attempt| saved.get(&attempt.id))
        .map(|saved| Response {
            answer: question.counting(&saved.payload.0, saved.tried()),
            verdicts: saved.verdicts(),
        })
        .collect();
    let fields = question.content.wrong_answers(&responses, evaluation.settings().negative_marking);
    Ok(WrongAnswers { after, format: question.content.format, fields })
}
