//! An attempt with its points and keys. `for_student` is the one way by which any of that reaches a student.

use quizhall_api::grading::{Review, ReviewedItem, ReviewedPart};
use quizhall_core::exam::{Feedback, State};
use quizhall_core::id::AttemptId;
use quizhall_core::t;

use crate::db::DbError;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::exam::rows::{self, Attempt};
use crate::teaching::exam::store::Evaluation;
use crate::teaching::exam::{access, answers, appeals, papers, printed, released, score_sheet, standing};
use crate::teaching::room::{Visit, guard};

async fn whole(app: &App, caller: &Caller, evaluation: &Evaluation, attempt: &Attempt) -> Result<Review, DbError> {
    let (paper, mut conn) = (papers::of(app, evaluation).await?, app.db.lookup());
    let items = answers::items(&mut conn, &paper, attempt.id, caller.mark).await?;
    let outcome = match released::outcomes(&mut conn, evaluation, Some(attempt.id)).await?.remove(&attempt.id) {
        Some(released) => released,
        None => score_sheet::outcome_of(&mut conn, evaluation, attempt.id, &items, &paper).await?,
    };
    let student_name = match attempt.student_id {
        Some(student) => rows::seats(&mut conn, evaluation, Some(&[student])).await?.pop().map(|seat| seat.name),
        None => None,
    };
    Ok(Review {
        evaluation_id: evaluation.id,
        title: evaluation.title.clone(),
        student_name,
        entered_by: printed::entered_by(&mut conn, attempt.id).await?,
        started_at: attempt.started_at,
        ended_at: attempt.ended_at,
        counting_instead: None,
        appeals: appeals::of_attempt(&mut conn, attempt.id).await?,
        appeals_until: None,
        outcome,
        answers_deleted: attempt.stripped_at.is_some(),
        items: if attempt.stripped_at.is_some() { Vec::new() } else { items },
    })
}

pub async fn for_staff(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Json<Review>, ApiError> {
    let (evaluation, attempt) = access::as_staff(&app, &caller, id).await?;
    Ok(Json(whole(&app, &caller, &evaluation, &attempt).await?))
}

pub async fn for_student(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Json<Review>, ApiError> {
    let (evaluation, attempt) = access::own_once_final(&app, &caller, id).await?;
    let feedback = attempt.feedback(&evaluation);
    if feedback == Feedback::None {
        return Err(ApiError::forbidden("not_released", t!("There are no results to show you, or not yet.")));
    }
    guard::check_place(&app, &visit, &evaluation, Some(&attempt))?;
    let mut review = whole(&app, &caller, &evaluation, &attempt).await?;
    if let Some(student) = attempt.student_id {
        let attempts = rows::attempts_by(&mut app.db.lookup(), &evaluation, student).await?;
        let standing = standing::of(&mut app.db.reader(), &evaluation, &attempts).await?;
        if let Some(other) = attempts.iter().find(|other| Some(other.id) == standing.counting && other.id != id) {
            review.counting_instead = Some(whole(&app, &caller, &evaluation, other).await?.outcome);
        }
        review.counting_instead.as_mut().unwrap_or(&mut review.outcome).provisional = standing.is_provisional;
    }
    if feedback < Feedback::Points {
        review.appeals.clear();
    } else if evaluation.state == State::Released && !attempt.is_rehearsal() && !review.answers_deleted {
        let until = appeals::until(&mut app.db.lookup(), evaluation.id).await?;
        review.appeals_until = until.filter(|&until| until >= app.now());
    }
    let has_criteria = attempt.is_shown_criteria(&evaluation);
    let told_of_part =
        |part: ReviewedPart| ReviewedPart { marking: None, criteria: part.criteria.filter(|_| has_criteria), ..part };
    let told = |item: ReviewedItem| ReviewedItem {
        solution: item.solution.filter(|_| feedback == Feedback::Full),
        criteria: item.criteria.filter(|_| has_criteria),
        parts: item.parts.into_iter().map(told_of_part).collect(),
        marking: None,
        values: None,
        ..item
    };
    Ok(Json(Review {
        items: review.items.into_iter().filter(|_| feedback >= Feedback::Points).map(told).collect(),
        ..review
    }))
}
