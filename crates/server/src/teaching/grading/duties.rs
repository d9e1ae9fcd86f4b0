//! A teacher's home page: the evaluations that are drafts, coming, under way, or waiting for grades or a release.

use quizhall_api::evaluations::Duty;
use quizhall_core::access::{Role, StaffRole};
use quizhall_core::exam::State;
use quizhall_core::id::EvaluationId;

use super::waiting::ungraded_by_question;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::{ApiError, IfFound};
use crate::platform::gate::Caller;
use crate::platform::http::Json;
use crate::teaching::exam::papers;
use crate::teaching::exam::store::{self, Evaluation};

/// A home page has no use for more.
const MOST: usize = 50;

async fn ungraded(app: &App, evaluation: &Evaluation) -> Result<usize, ApiError> {
    let by_question = ungraded_by_question(app, evaluation).await?;
    if by_question.is_empty() {
        return Ok(0);
    }
    let paper = papers::of(app, evaluation).await?;
    let counting = paper.questions().filter(|(item, _)| !item.neutralised);
    Ok(counting.filter_map(|(_, question)| by_question.get(&question.id)).sum())
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<Duty>>, ApiError> {
    if caller.role == Role::Student {
        return Ok(Json(Vec::new()));
    }
    let unreleased = sql("SELECT e.id, k.name, c.name, t.role
         FROM course_staff t JOIN courses k ON k.id = t.course_id JOIN classrooms c ON c.course_id = k.id
         JOIN all_evaluations e ON e.classroom_id = c.id
         WHERE t.user_id = $1 AND e.state <> 'released'
           AND NOT k.archived AND NOT c.archived AND NOT e.archived AND")
    .then(&caller.reaches("k.id"))
    .then("ORDER BY e.state = 'draft', e.state = 'closed', e.id DESC LIMIT $2");
    let unreleased: Vec<(EvaluationId, String, String, StaffRole)> =
        unreleased.bind(caller.user).bind(MOST).all(&mut app.db.reader()).await?;
    let mut duties = Vec::new();
    for (id, course_name, classroom_name, role) in unreleased {
        let Some(evaluation) = store::read(&app, id).await.if_found()? else { continue };
        let attempts = sql("SELECT COUNT(*) - COUNT(ended_at), COUNT(ended_at) FROM attempts
             WHERE evaluation_id = $1 AND student_id IS NOT NULL");
        let (working, ended): (usize, usize) = attempts.bind(id).one(&mut app.db.reader()).await?;
        let is_over = evaluation.state == State::Closed && evaluation.next_opening.is_none();
        if !is_over || working + ended > 0 {
            let ungraded = ungraded(&app, &evaluation).await?;
            duties.push(Duty {
                evaluation: evaluation.summary(),
                course_name,
                classroom_name,
                role,
                working,
                ended,
                ungraded,
            });
        }
    }
    Ok(Json(duties))
}
