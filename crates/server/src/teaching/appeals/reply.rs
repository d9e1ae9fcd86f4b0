//! An owner's reply to an appeal. It and its points are written together, or neither is.

use std::collections::HashSet;

use quizhall_api::appeals::{Appeal, NewReply};
use quizhall_api::grading::GivenGrade;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::State;
use quizhall_core::question::Config;
use quizhall_core::text::{Subject, check_required};
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::MAX_TEXT_CHARS;
use super::letters::MailReply;
use super::period::require_questions_shown;
use super::queue::{AppealPath, find};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::teaching::exam::answers::{self, Answer};
use crate::teaching::exam::store::{self, Editing};
use crate::teaching::exam::{papers, rows};
use crate::teaching::grading;

fn check(grades: &[GivenGrade]) -> Result<(), Invalid> {
    let parts: HashSet<Option<usize>> = grades.iter().map(|grade| grade.part).collect();
    if parts.len() < grades.len() || parts.len() > 1 && parts.contains(&None) {
        return Err(Invalid::new(
            "grades",
            t!("Give one grade for the whole answer, or one for each part that changes."),
        ));
    }
    Ok(())
}

fn with_comment(grade: GivenGrade, answer: &Answer, config: &Config) -> GivenGrade {
    let (graded, standing) = match grade.part {
        Some(part) => (config.leaves().nth(part), answer.part_grades().get(part).and_then(|own| own.comment.clone())),
        None => (Some(config), answer.comment.clone()),
    };
    let is_override = grade.points.is_some() && graded.is_some_and(|graded| graded.rules().is_graded_by_key());
    // Overriding a key takes a comment. The reply is not used for it, because graders read comments, and it may name the student.
    let comment =
        grade.comment.clone().or(standing).or_else(|| is_override.then(|| t!("Changed on appeal.").to_owned()));
    GivenGrade { comment, ..grade }
}

pub async fn give(
    app: App,
    caller: Caller,
    Path(path): Path<AppealPath>,
    Json(NewReply { text, grades }): Json<NewReply>,
) -> Result<Json<Appeal>, ApiError> {
    // The paper is read into the cache first, so that nobody waits for that under the lock.
    papers::of(&app, &store::load(&app, &caller, path.id).await?.0).await?;
    check_required("text", Subject::Reply, &text, MAX_TEXT_CHARS)?;
    check(&grades)?;

    let mut editing = Editing::begin(&app, &caller, path.id, StaffRole::Owner).await?;
    let Appeal { id, attempt_id, item_id, reply, .. } = find(&mut editing.change, path).await?.into();
    if reply.is_some() {
        return Err(ApiError::conflict("already_answered", t!("This appeal has been answered already.")));
    }
    if editing.evaluation.state != State::Released {
        return Err(ApiError::conflict(
            "not_released",
            t!("The release is withdrawn. Release the results again to reply."),
        ));
    }
    require_questions_shown(&editing.evaluation)?;

    let paper = papers::of(&app, &editing.evaluation).await?;
    let (_, question) = paper.question(item_id).ok_or_else(|| missing(Sought::Item))?;
    let attempt = rows::attempt(&mut editing.change, attempt_id).await?.ok_or_else(|| missing(Sought::Attempt))?;
    let before = answers::one(&mut editing.change, attempt_id, item_id).await?;
    let (mut points, changes_grade) = (before.points(), !grades.is_empty());
    for grade in grades {
        let grade = with_comment(grade, &before, &question.content.config);
        points = grading::record_as_adjustment(&app, &mut editing, &attempt, item_id, grade).await?.points;
    }

    let change = &mut editing.change;
    let update =
        sql("UPDATE appeals SET replied_at = $2, replied_by = $3, reply = $4, points_after = $5 WHERE id = $1");
    update
        .bind(id)
        .bind(change.now)
        .bind(caller.user)
        .bind(text.trim())
        .bind(points.unwrap_or_default())
        .run(change)
        .await?;
    if app.settings.mail.is_some() {
        change.enqueue(&MailReply { attempt: attempt_id }).await?;
    }
    let answered = find(change, path).await?.into();
    let payload = json!({ "attemptId": attempt_id, "itemId": item_id, "changesGrade": changes_grade });
    editing.commit_quietly(Action::EvaluationReply, payload).await?;
    Ok(Json(answered))
}
