//! An attempt with its points and keys. `for_student` is the one way by which any of that reaches a student.

use std::collections::HashMap;

use quizhall_api::grading::{Marking, Review, ReviewedItem, Solution};
use quizhall_core::exam::{Feedback, Paper, Place};
use quizhall_core::id::{AttemptId, ItemQuestionId};
use quizhall_core::points::Points;
use serde::Deserialize;
use serde_json::Value;

use super::sheet::{self, Mark};
use crate::db::{self, Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::attempts::access;
use crate::teaching::attempts::rows::{self, Attempt};
use crate::teaching::evaluations::store::Evaluation;

#[derive(Deserialize)]
pub struct Answer {
    pub attempt_id: AttemptId,
    pub item_question_id: ItemQuestionId,
    pub payload: Stored<Value>,
    pub computed: Option<Points>,
    pub given: Option<Points>,
    pub grade_revision: i64,
    pub comment: Option<String>,
}

/// Wants a `WHERE` on `x`, or on its attempt `a`.
pub fn answers() -> db::Query {
    sql("SELECT x.attempt_id, x.item_question_id, x.payload, x.computed, x.given, x.grade_revision, x.comment
         FROM attempts a JOIN answers x ON x.attempt_id = a.id")
}

/// With everything that staff may see.
pub fn reviewed(attempt_id: AttemptId, place: &Place, answer: Option<Answer>) -> ReviewedItem {
    let (payload, marking, comment) = match answer {
        Some(Answer { payload: Stored(payload), computed, given, grade_revision, comment, .. }) => {
            (payload, Marking { computed, given, revision: grade_revision }, comment)
        }
        None => (Value::Null, Marking { computed: Some(Points::ZERO), given: None, revision: 0 }, None),
    };
    let content = &place.question.content;
    let parts = place.grade(&payload).map(|(_, parts)| parts).unwrap_or_default();
    ReviewedItem {
        attempt_id,
        id: place.question.id,
        shown: place.view(),
        format: content.format,
        answer: payload,
        worth: place.item.points,
        bonus: place.item.bonus,
        neutralised: place.item.neutralised,
        points: marking.given.or(marking.computed),
        comment,
        solution: Some(Solution {
            parts,
            key: content.shown_key(place.sitting),
            explanation: content.explanation.clone(),
        }),
        marking: Some(marking),
    }
}

pub async fn items(
    conn: &mut Conn,
    paper: &Paper,
    evaluation: &Evaluation,
    attempt: &Attempt,
) -> Result<Vec<ReviewedItem>, DbError> {
    let saved: Vec<Answer> = answers().with("WHERE a.id = $?", attempt.id).all(conn).await?;
    let mut saved: HashMap<ItemQuestionId, Answer> =
        saved.into_iter().map(|answer| (answer.item_question_id, answer)).collect();
    let places = paper.places(evaluation.settings(), attempt.seed);
    Ok(places.iter().map(|place| reviewed(attempt.id, place, saved.remove(&place.question.id))).collect())
}

async fn whole(app: &App, evaluation: &Evaluation, attempt: &Attempt) -> Result<Review, DbError> {
    let mut conn = app.db.reader();
    let paper = app.papers.of(&mut conn, evaluation).await?;
    let items = items(&mut conn, &paper, evaluation, attempt).await?;
    let places = paper.places(evaluation.settings(), attempt.seed);
    let marks: Vec<Mark> = places.iter().zip(&items).map(|(place, item)| Mark::of(place, item.points)).collect();
    let student_name = match attempt.student_id {
        Some(student) => rows::seats(&mut conn, evaluation, Some(&[student])).await?.pop().map(|seat| seat.name),
        None => None,
    };
    Ok(Review {
        evaluation_id: evaluation.id,
        title: evaluation.title.clone(),
        student_name,
        started_at: attempt.started_at,
        ended_at: attempt.ended_at,
        outcome: sheet::outcome(attempt.id, &marks, &paper, evaluation.settings()),
        items,
    })
}

pub async fn for_staff(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Json<Review>, ApiError> {
    let (evaluation, attempt) = access::as_staff(&app, &caller, id).await?;
    Ok(Json(whole(&app, &evaluation, &attempt).await?))
}

pub async fn for_student(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Json<Review>, ApiError> {
    let (evaluation, attempt) = access::own(&app, &caller, id).await?;
    let feedback = attempt.feedback(&evaluation);
    if feedback == Feedback::None {
        return Err(ApiError::forbidden("not_released", "There are no results to show you, or not yet."));
    }
    let review = whole(&app, &evaluation, &attempt).await?;
    let told = |item: ReviewedItem| ReviewedItem {
        solution: item.solution.filter(|_| feedback == Feedback::Full),
        marking: None,
        ..item
    };
    Ok(Json(Review {
        items: review.items.into_iter().filter(|_| feedback >= Feedback::Points).map(told).collect(),
        ..review
    }))
}
