//! A linked pool is open to the course's staff, and is where its evaluations take their questions from.

use quizhall_api::courses::{CourseDetail, Link, LinkedCourse, TakenAway};
use quizhall_core::access::{LinkMode, PoolRole, StaffRole};
use quizhall_core::id::{CourseId, PoolId};
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::manage;
use super::undos::{self, Subject};
use crate::bank::pools;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LinkPath {
    id: CourseId,
    pool_id: PoolId,
}

pub async fn link(
    app: App,
    caller: Caller,
    Path(LinkPath { id, pool_id }): Path<LinkPath>,
    Json(Link { mode }): Json<Link>,
) -> Result<Json<CourseDetail>, ApiError> {
    let mut change = app.change(&caller).await?;
    super::lock(&mut change, &caller, id, StaffRole::Owner).await?;
    open(change, id, pool_id, mode).await.map(Json)
}

/// Commits a change that holds the course's lock.
pub(super) async fn open(
    mut change: Change,
    id: CourseId,
    pool_id: PoolId,
    mode: LinkMode,
) -> Result<CourseDetail, ApiError> {
    let pool = pools::lock(&mut change, pool_id, PoolRole::Owner).await?;
    // A link outlasts a share, so one that a co-owner made would keep the pool open to them after their removal.
    if pool.owner_id != change.caller.user && !change.caller.has_super_powers() {
        return Err(ApiError::forbidden(
            "role_required",
            t!("Only the teacher who made the pool can link it to a course."),
        ));
    }
    let upsert = sql(
        "INSERT INTO course_pools (course_id, pool_id, mode) VALUES ($1, $2, $3) ON CONFLICT (course_id, pool_id) DO UPDATE SET mode = $3",
    );
    upsert.bind(id).bind(pool_id).bind(mode.as_str()).run(&mut change).await?;
    undos::forget(&mut change, id, Subject::Link(pool_id)).await?;
    manage::commit(change, id, Action::CourseLink, json!({ "quiz": pool.slug, "mode": mode })).await
}

pub async fn of_pool(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<LinkedCourse>>, ApiError> {
    let mut conn = app.db.reader();
    pools::load_as(&mut conn, &caller, id, PoolRole::Owner).await?;
    let linked = sql(
        "SELECT c.id, c.name, l.mode FROM course_pools l JOIN courses c ON c.id = l.course_id WHERE l.pool_id = $1 AND",
    )
    .then(&caller.reaches("c.id"))
    .then("ORDER BY c.id");
    Ok(Json(linked.bind(id).all(&mut conn).await?))
}

/// A pool's owner can take it back even after leaving the staff.
pub async fn unlink(
    app: App,
    caller: Caller,
    Path(LinkPath { id, pool_id }): Path<LinkPath>,
) -> Result<Json<TakenAway>, ApiError> {
    let mut change = app.change(&caller).await?;
    let link = sql("SELECT c.name, p.slug, p.owner_id = $3 FROM course_pools l JOIN courses c ON c.id = l.course_id
         JOIN pools p ON p.id = l.pool_id WHERE l.course_id = $1 AND l.pool_id = $2 AND")
    .then(&caller.reaches("c.id"));
    let link: Option<(String, String, bool)> =
        link.bind(id).bind(pool_id).bind(caller.user).optional(&mut change).await?;
    if !matches!(link, Some((.., true))) {
        super::lock(&mut change, &caller, id, StaffRole::Owner).await?;
    }
    let not_linked = || ApiError::not_found(t!("That pool is not linked to the course."));
    let (course, quiz, _) = link.ok_or_else(not_linked)?;
    let delete = sql("DELETE FROM course_pools WHERE course_id = $1 AND pool_id = $2 RETURNING mode");
    let mode: String = delete.bind(id).bind(pool_id).column(&mut change).await?.pop().ok_or_else(not_linked)?;
    let taken_away = undos::note(&mut change, id, Subject::Link(pool_id), &mode).await?;
    change.commit(Action::CourseUnlink, id, json!({ "course": course, "quiz": quiz })).await?;
    Ok(Json(taken_away))
}
