//! Bringing back a seat on the staff, or a link to a pool. Giving it again in any other way ends its undo, so an undo never
//! overwrites a later change.

use std::time::Duration;

use quizhall_api::courses::{CourseDetail, CourseUndo, TakenAway};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{CourseId, PoolId, UserId};
use quizhall_core::t;
use quizhall_core::time::DAY;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{links, staff};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Change;
use crate::platform::error::{ApiError, Sought};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

const KEPT: Duration = DAY.saturating_mul(30);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct UndoPath {
    id: CourseId,
    undo_id: i64,
}

#[derive(Clone, Copy)]
pub enum Subject {
    Seat(UserId),
    Link(PoolId),
}

impl Subject {
    fn column_and_id(self) -> (&'static str, i64) {
        match self {
            Self::Seat(user) => ("user_id", user.0),
            Self::Link(pool) => ("pool_id", pool.0),
        }
    }
}

/// `access` is the role or the mode that it had.
pub async fn note(change: &mut Change, course: CourseId, subject: Subject, access: &str) -> Result<TakenAway, DbError> {
    let (column, id) = subject.column_and_id();
    let insert = sql(format!(
        "INSERT INTO course_undos (course_id, {column}, access, removed_at) VALUES ($1, $2, $3, $4) RETURNING id"
    ));
    let (undo_id,) = insert.bind(course).bind(id).bind(access).bind(change.now).one(change).await?;
    Ok(TakenAway { undo_id })
}

pub async fn forget(conn: &mut Conn, course: CourseId, subject: Subject) -> Result<(), DbError> {
    let (column, id) = subject.column_and_id();
    let delete = sql(format!("DELETE FROM course_undos WHERE course_id = $1 AND {column} = $2"));
    delete.bind(course).bind(id).run(conn).await.map(drop)
}

/// Newest first.
pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<CourseId>>,
) -> Result<Json<Vec<CourseUndo>>, ApiError> {
    let mut conn = app.db.reader();
    super::admit(&mut conn, &caller, id, StaffRole::Owner, Sought::Course).await?;
    let undos = sql(
        "SELECT d.id, CASE WHEN u.id IS NULL THEN 'pool' ELSE 'staff' END AS kind, COALESCE(u.name, p.name) AS name
         FROM course_undos d LEFT JOIN users u ON u.id = d.user_id LEFT JOIN pools p ON p.id = d.pool_id
         WHERE d.course_id = $1 AND d.removed_at > $2
           AND ((u.role <> 'student' OR d.access = 'grader') AND u.disabled_since IS NULL
                OR p.state = 'live' AND (p.owner_id = $3 OR $4))
         ORDER BY d.id DESC",
    );
    let undos = undos.bind(id).bind(app.now() - KEPT).bind(caller.user).bind(caller.has_super_powers());
    Ok(Json(undos.all(&mut conn).await?))
}

/// It takes the same rights as giving the seat or the link anew.
pub async fn undo(
    app: App,
    caller: Caller,
    Path(UndoPath { id, undo_id }): Path<UndoPath>,
) -> Result<Json<CourseDetail>, ApiError> {
    let mut change = app.change(&caller).await?;
    super::lock(&mut change, &caller, id, StaffRole::Owner).await?;
    let find = |columns_and_join: &str| {
        let query = sql(columns_and_join.to_owned()).then("WHERE d.id = $1 AND d.course_id = $2 AND d.removed_at > $3");
        query.bind(undo_id).bind(id).bind(app.now() - KEPT)
    };
    let seat = find(
        "SELECT u.id, d.access, (u.role <> 'student' OR d.access = 'grader') AND u.disabled_since IS NULL
         FROM course_undos d JOIN users u ON u.id = d.user_id",
    );
    if let Some((user, role, is_fit)) = seat.optional::<(_, _, bool)>(&mut change).await? {
        if !is_fit {
            return Err(ApiError::invalid(t!(
                "Nothing was undone, because that account is disabled or no longer a teacher's."
            )));
        }
        return staff::seat(change, id, user, role).await.map(Json);
    }
    let link = find("SELECT p.id, d.access FROM course_undos d JOIN pools p ON p.id = d.pool_id");
    match link.optional(&mut change).await? {
        Some((pool, mode)) => links::open(change, id, pool, mode).await.map(Json),
        None => Err(ApiError::conflict(
            "changed_since",
            t!("Nothing was undone, because it has been changed again since, or was removed over 30 days ago."),
        )),
    }
}
