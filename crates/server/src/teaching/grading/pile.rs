//! One question at a time, across the class.

use std::collections::HashMap;

use quizhall_api::grading::{Pile, PilePage, ReviewedItem, UsedComment};
use quizhall_core::exam::{Dealt, Paper};
use quizhall_core::id::{EvaluationId, ItemQuestionId};
use quizhall_core::variables::DecimalMark;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::db::{Conn, DbError};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path, Query};
use crate::teaching::exam::answers::{self, Answer};
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::exam::{dealt, papers, rows};

const DEFAULT_LIMIT: usize = 100;
const MAX_LIMIT: usize = 500;
const COMMENTS_OFFERED: usize = 30;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QuestionPath {
    pub id: EvaluationId,
    /// The id that an attempt knows the question by.
    pub item_id: ItemQuestionId,
}

pub struct Response {
    dealt: Dealt,
    pub answer: Answer,
}

/// What each attempt that has ended made of a question, if it had it, in an order that tells no names.
pub async fn responses(
    conn: &mut Conn,
    evaluation: &Evaluation,
    question: ItemQuestionId,
) -> Result<Vec<Response>, DbError> {
    let attempts = rows::attempts_of(evaluation.id)
        .then("AND a.student_id IS NOT NULL AND a.stripped_at IS NULL ORDER BY a.pile_order, a.id");
    let attempts = rows::read(conn, evaluation, attempts).await?;
    let mut dealt =
        dealt::of_all(conn, evaluation.id, |dealt| dealt.into_iter().find(|dealt| dealt.id == question)).await?;
    let mut answers = answers::to_question(conn, evaluation.id, question).await?;
    let ended = attempts.iter().filter(|attempt| attempt.ended_at.is_some()).map(|attempt| attempt.id);
    let response = |attempt| {
        let answer = answers.remove(&attempt).unwrap_or_else(|| Answer::blank(attempt, question));
        Some(Response { dealt: dealt.remove(&attempt)?, answer })
    };
    Ok(ended.filter_map(response).collect())
}

/// So many for the whole, and for each part.
pub fn used_comments(responses: &[Response]) -> Vec<UsedComment> {
    let mut uses = HashMap::new();
    for Response { answer, .. } in responses {
        let of_whole = (None, &answer.comment, answer.given.filter(|_| answer.is_graded_whole()));
        let of_parts =
            answer.part_grades().iter().zip(0..).map(|(grade, part)| (Some(part), &grade.comment, grade.points));
        for (part, text, points) in of_parts.chain([of_whole]) {
            if let Some(text) = text {
                *uses.entry((part, text, points)).or_default() += 1;
            }
        }
    }
    let used =
        uses.into_iter().map(|((part, text, points), uses)| UsedComment { part, text: text.clone(), points, uses });
    let mut comments: Vec<UsedComment> = used.collect();
    comments.sort_by(|one, other| {
        (one.part, other.uses, &one.text, one.points).cmp(&(other.part, one.uses, &other.text, other.points))
    });
    let of_parts = comments.chunk_by(|one, other| one.part == other.part);
    of_parts.flat_map(|of_part| of_part.iter().take(COMMENTS_OFFERED).cloned()).collect()
}

pub fn page_of(responses: Vec<Response>, page: &PilePage, paper: &Paper, mark: DecimalMark) -> Vec<ReviewedItem> {
    let reviewed = |Response { dealt, answer }| {
        Some(answers::reviewed(&paper.place(&[dealt], answer.item_question_id)?, answer, mark))
    };
    let limit = page.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT);
    responses.into_iter().skip(page.offset).take(limit).filter_map(reviewed).collect()
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, item_id }): Path<QuestionPath>,
    Query(page): Query<PilePage>,
) -> Result<Json<Pile>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    app.heavy(read(app.clone(), evaluation, item_id, page, caller.mark)).await.map(Json)
}

async fn read(
    app: App,
    evaluation: Evaluation,
    id: ItemQuestionId,
    page: PilePage,
    mark: DecimalMark,
) -> Result<Pile, ApiError> {
    let paper = papers::of(&app, &evaluation).await?;
    let (_, question) = paper.question(id).ok_or_else(|| missing(Sought::Item))?;
    let responses = responses(&mut app.db.reader(), &evaluation, id).await?;
    let waits = |response: &Response| response.answer.points().is_none();
    Ok(Pile {
        question_id: question.question_id,
        content: question.content.clone(),
        total: responses.len(),
        ungraded: responses.iter().filter(|response| waits(response)).count(),
        first_ungraded: responses.iter().position(waits),
        comments: used_comments(&responses),
        answers: page_of(responses, &page, &paper, mark),
    })
}
