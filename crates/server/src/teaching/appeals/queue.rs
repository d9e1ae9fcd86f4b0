//! Appeals as owners and assistants read them.

use quizhall_api::appeals::{Appeal, AppealCase, AppealPage, AppealQueue, QueuedAppeal, WaitingAppeals};
use quizhall_core::access::Role;
use quizhall_core::exam::Paper;
use quizhall_core::id::{AppealId, EvaluationId};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};
use crate::teaching::exam::appeals::{self, Row};
use crate::teaching::exam::{papers, store};
use crate::teaching::grading;

const PAGE: usize = 50;
const LARGEST_PAGE: usize = 500;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AppealPath {
    pub id: EvaluationId,
    pub appeal_id: AppealId,
}

/// Checks no access.
pub async fn find(conn: &mut Conn, AppealPath { id, appeal_id }: AppealPath) -> Result<Row, ApiError> {
    let row = appeals::select().with("WHERE p.id = $?", appeal_id).with("AND p.evaluation_id = $?", id);
    row.optional(conn).await?.ok_or_else(|| missing(Sought::Appeal))
}

fn queued(paper: &Paper, row: Row) -> QueuedAppeal {
    let (student_name, attempt_number) = (row.student_name.clone(), row.attempt_number);
    let appeal = Appeal::from(row);
    let item = paper.question(appeal.item_id).map(|(item, _)| item.id);
    let item_number = paper.items.iter().position(|other| Some(other.id) == item).map_or(0, |position| position + 1);
    QueuedAppeal { appeal, student_name, attempt_number, item_number }
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Query(AppealPage { offset, limit }): Query<AppealPage>,
) -> Result<Json<AppealQueue>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    let (paper, mut conn) = (papers::of(&app, &evaluation).await?, app.db.reader());
    let counts = sql("SELECT COUNT(*) - COUNT(replied_at), COUNT(replied_at) FROM appeals WHERE evaluation_id = $1");
    let (waiting, answered) = counts.bind(id).one(&mut conn).await?;
    let page = appeals::select()
        .with("WHERE p.evaluation_id = $? ORDER BY p.replied_at DESC NULLS FIRST, p.id", id)
        .with("LIMIT $?", limit.unwrap_or(PAGE).min(LARGEST_PAGE))
        .with("OFFSET $?", offset);
    let listed = page.all(&mut conn).await?.into_iter().map(|row| queued(&paper, row)).collect();
    Ok(Json(AppealQueue { appeals_until: appeals::until(&mut conn, id).await?, waiting, answered, appeals: listed }))
}

pub async fn show(app: App, caller: Caller, Path(path): Path<AppealPath>) -> Result<Json<AppealCase>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, path.id).await?;
    let paper = papers::of(&app, &evaluation).await?;
    let queued = queued(&paper, find(&mut app.db.lookup(), path).await?);
    let Json(script) = grading::script(app, caller, Path(ById { id: queued.appeal.attempt_id })).await?;
    let item = script.items.into_iter().find(|item| item.id == queued.appeal.item_id);
    let (item, is_on_paper) = (item.ok_or_else(|| missing(Sought::Appeal))?, !script.entered_by.is_empty());
    Ok(Json(AppealCase { queued, item, is_on_paper }))
}

pub async fn waiting(app: App, caller: Caller) -> Result<Json<Vec<WaitingAppeals>>, ApiError> {
    if caller.role == Role::Student {
        return Ok(Json(Vec::new()));
    }
    let waiting = sql(r#"SELECT e.id AS "evaluationId", e.title, k.name AS "courseName", c.name AS "classroomName",
                COUNT(*) AS waiting, MIN(p.made_at) AS since, t.role = 'owner' AS "mayReply"
         FROM course_staff t JOIN courses k ON k.id = t.course_id JOIN classrooms c ON c.course_id = k.id
         JOIN all_evaluations e ON e.classroom_id = c.id JOIN appeals p ON p.evaluation_id = e.id AND p.replied_at IS NULL
         WHERE t.user_id = $1 AND NOT k.archived AND NOT c.archived AND NOT e.archived AND"#)
    .then(&caller.reaches("k.id"))
    .then("GROUP BY e.id, e.title, k.name, c.name, t.role ORDER BY since, e.id");
    Ok(Json(waiting.bind(caller.user).all(&mut app.db.reader()).await?))
}
