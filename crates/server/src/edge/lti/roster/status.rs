//! What staff see of the reading of a roster, and their way to ask for one.

use quizhall_api::lms_roster::LmsRoster;
use quizhall_core::id::{ClassroomId, LtiContextId};
use quizhall_core::language::translated;
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use serde::Deserialize;

use super::{READABLE, ReadRoster};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::platform::jobs;
use crate::teaching::courses::classrooms;

#[derive(Deserialize)]
struct Row {
    id: LtiContextId,
    is_offered: bool,
    is_readable: bool,
    roster_read_at: Option<Timestamp>,
    roster_added: u32,
    roster_removed: u32,
    roster_problem: Option<String>,
}

async fn load(conn: &mut Conn, caller: &Caller, classroom: ClassroomId) -> Result<Row, ApiError> {
    classrooms::load(conn, caller, classroom).await?;
    let row = sql(format!(
        "SELECT id, memberships_url IS NOT NULL AS is_offered, {READABLE} AS is_readable, roster_read_at, roster_added,
         roster_removed, roster_problem FROM lti_contexts WHERE classroom_id = $1"
    ));
    let row = row.bind(classroom).optional(conn).await?;
    row.ok_or_else(|| ApiError::not_found(t!("This classroom is not tied to a course of an LMS.")))
}

async fn describe(conn: &mut Conn, caller: &Caller, classroom: ClassroomId) -> Result<LmsRoster, ApiError> {
    // Read first, so that a job which has just ended is not shown with the outcome of the one before it.
    let jobs = jobs::unfinished::<ReadRoster>(conn).await?;
    let row = load(conn, caller, classroom).await?;
    let job = jobs.into_iter().find(|job| job.job.context == row.id && !job.has_failed);
    Ok(LmsRoster {
        is_offered: row.is_offered,
        can_update: row.is_readable,
        is_updating: job.as_ref().is_some_and(|job| job.failures == 0),
        read_at: row.roster_read_at,
        added: row.roster_added,
        removed: row.roster_removed,
        problem: row.roster_problem.as_deref().map(translated),
        will_retry: job.is_some_and(|job| job.failures > 0),
    })
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<LmsRoster>, ApiError> {
    describe(&mut app.db.reader(), &caller, id).await.map(Json)
}

pub async fn update(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<LmsRoster>, ApiError> {
    let mut tx = app.db.begin().await?;
    let Row { id: context, is_offered, is_readable, .. } = load(&mut tx, &caller, id).await?;
    if !is_offered {
        return Err(ApiError::conflict("not_offered", t!("The LMS does not offer its list of members to Quizhall.")));
    }
    if !is_readable {
        return Err(ApiError::conflict("archived", t!("The roster of an archived classroom stays as it is.")));
    }
    sql("UPDATE lti_contexts SET roster_asked_at = $2 WHERE id = $1")
        .bind(context)
        .bind(app.now())
        .run(&mut tx)
        .await?;
    jobs::enqueue(&mut tx, &ReadRoster { context }, app.now()).await?;
    let status = describe(&mut tx, &caller, id).await?;
    tx.commit().await?;
    jobs::wake(&app);
    Ok(Json(status))
}
