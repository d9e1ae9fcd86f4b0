//! One question at a time, across the class.

use std::collections::HashMap;

use quizhall_api::grading::{Pile, PilePage, UsedComment};
use quizhall_core::exam::{Paper, Place};
use quizhall_core::id::{AttemptId, EvaluationId, ItemQuestionId};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path, Query};
use crate::teaching::exam::answers::{self, Answer};
use crate::teaching::exam::store::{self, Evaluation};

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

pub struct Response<'a> {
    pub attempt: AttemptId,
    pub place: Place<'a>,
    pub answer: Option<Answer>,
}

/// What each attempt that `condition` picks made of a question, if it had it. Their seeds' order tells no names.
pub async fn responses<'a>(
    conn: &mut Conn,
    evaluation: &Evaluation,
    paper: &'a Paper,
    question: ItemQuestionId,
    condition: &str,
) -> Result<Vec<Response<'a>>, DbError> {
    let attempts =
        sql(format!("SELECT id, seed FROM attempts WHERE evaluation_id = $1 AND {condition} ORDER BY seed, id"));
    let attempts: Vec<(AttemptId, i64)> = attempts.bind(evaluation.id).all(conn).await?;
    let answers = answers::answers()
        .with("WHERE a.evaluation_id = $?", evaluation.id)
        .with("AND x.item_question_id = $?", question);
    let mut answers: HashMap<AttemptId, Answer> =
        answers.all::<Answer>(conn).await?.into_iter().map(|answer| (answer.attempt_id, answer)).collect();
    let response = |(attempt, seed)| {
        let place =
            paper.places(evaluation.settings(), seed).into_iter().find(|place| place.question.id == question)?;
        Some(Response { attempt, place, answer: answers.remove(&attempt) })
    };
    Ok(attempts.into_iter().filter_map(response).collect())
}

fn used_comments(responses: &[Response]) -> Vec<UsedComment> {
    let mut uses = HashMap::new();
    for answer in responses.iter().filter_map(|response| response.answer.as_ref()) {
        if let Some(text) = &answer.comment {
            *uses.entry((text, answer.given)).or_default() += 1;
        }
    }
    let mut comments: Vec<UsedComment> =
        uses.into_iter().map(|((text, points), uses)| UsedComment { text: text.clone(), points, uses }).collect();
    comments.sort_by(|one, other| (other.uses, &one.text, one.points).cmp(&(one.uses, &other.text, other.points)));
    comments.truncate(COMMENTS_OFFERED);
    comments
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(QuestionPath { id, item_id }): Path<QuestionPath>,
    Query(PilePage { offset, limit }): Query<PilePage>,
) -> Result<Json<Pile>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    let mut conn = app.db.reader();
    let paper = app.papers.of(&mut conn, &evaluation).await?;
    let (_, question) =
        paper.questions().find(|(_, question)| question.id == item_id).ok_or_else(|| missing("item"))?;
    let responses =
        responses(&mut conn, &evaluation, &paper, item_id, "student_id IS NOT NULL AND ended_at IS NOT NULL").await?;
    let waits =
        |response: &Response| response.answer.as_ref().is_some_and(|answer| answer.given.or(answer.computed).is_none());
    Ok(Json(Pile {
        question_id: question.question_id,
        content: question.content.clone(),
        total: responses.len(),
        ungraded: responses.iter().filter(|response| waits(response)).count(),
        first_ungraded: responses.iter().position(waits),
        comments: used_comments(&responses),
        answers: (responses.into_iter().skip(offset).take(limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT)))
            .map(|Response { attempt, place, answer }| answers::reviewed(attempt, &place, answer))
            .collect(),
    }))
}
