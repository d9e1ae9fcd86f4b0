//! A grader's home page: their courses, and what waits to be marked in each.

use std::collections::HashMap;

use quizhall_api::graders::{MarkedCourse, MarkedEvaluation};
use quizhall_core::id::{ClassroomId, CourseId, ItemQuestionId};

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;
use crate::teaching::exam::marking::{self, ForGraders};
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::exam::{handed, papers};

pub(super) async fn ungraded_by_question(
    app: &App,
    evaluation: &Evaluation,
) -> Result<HashMap<ItemQuestionId, usize>, ApiError> {
    let ungraded = sql("SELECT x.item_question_id, COUNT(*) FROM attempts a JOIN answers x ON x.attempt_id = a.id
         WHERE a.evaluation_id = $1 AND a.student_id IS NOT NULL AND a.ended_at IS NOT NULL AND a.stripped_at IS NULL
           AND a.ungraded > 0 AND x.given IS NULL AND x.computed IS NULL GROUP BY x.item_question_id");
    Ok(ungraded.bind(evaluation.id).all::<(ItemQuestionId, usize)>(&mut app.db.reader()).await?.into_iter().collect())
}

/// `None` if no question of it is the caller's to mark.
async fn waiting(app: &App, caller: &Caller, evaluation: &Evaluation) -> Result<Option<usize>, ApiError> {
    let (paper, ungraded) = (papers::of(app, evaluation).await?, ungraded_by_question(app, evaluation).await?);
    let own = handed::questions_of(app, caller.user, evaluation).await?;
    let own = paper.questions().filter(|(item, question)| !item.neutralised && own.contains(&question.id));
    Ok(own.map(|(_, question)| ungraded.get(&question.id).copied().unwrap_or(0)).reduce(|sum, more| sum + more))
}

async fn evaluations(app: &App, caller: &Caller, course: CourseId) -> Result<Vec<MarkedEvaluation>, ApiError> {
    let classrooms = sql("SELECT id, name FROM classrooms WHERE course_id = $1 AND NOT archived").bind(course);
    let mut found = Vec::new();
    for (classroom, name) in classrooms.all::<(ClassroomId, String)>(&mut app.db.reader()).await? {
        for evaluation in store::read_classroom(app, classroom).await? {
            if marking::for_graders(&mut app.db.reader(), &evaluation).await? == ForGraders::Open
                && let Some(waiting) = waiting(app, caller, &evaluation).await?
            {
                let Evaluation { id, title, .. } = evaluation;
                found.push(MarkedEvaluation { id, title, classroom_name: name.clone(), waiting });
            }
        }
    }
    found.sort_by_key(|evaluation| std::cmp::Reverse(evaluation.id));
    Ok(found)
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<MarkedCourse>>, ApiError> {
    let seats = sql("SELECT k.id, k.name, k.code FROM course_seats s JOIN courses k ON k.id = s.course_id
         WHERE s.user_id = $1 AND s.role = 'grader' AND NOT k.archived AND")
    .then(&caller.reaches("k.id"))
    .then("ORDER BY k.id DESC");
    let mut courses = Vec::new();
    for (id, name, code) in seats.bind(caller.user).all(&mut app.db.reader()).await? {
        courses.push(MarkedCourse { id, name, code, evaluations: evaluations(&app, &caller, id).await? });
    }
    Ok(Json(courses))
}
