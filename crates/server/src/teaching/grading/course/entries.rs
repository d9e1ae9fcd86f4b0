//! The cells of a typed column. A change adds a row, so each cell has its history.

use std::collections::HashMap;

use quizhall_api::gradebook::{EntryChange, TypedEntry};
use quizhall_core::course::{Entry, Missed};
use quizhall_core::id::{ClassroomId, ColumnId, StudentId};
use quizhall_core::language::number;
use quizhall_core::points::Points;
use quizhall_core::t;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{columns, lock, require_owner_if};
use crate::db::{Bind, Conn, DbError, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Json, Path};
use crate::teaching::courses::classrooms;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EntryPath {
    id: ClassroomId,
    column_id: ColumnId,
    student_id: StudentId,
}

/// A cell's latest change.
pub struct Typed {
    /// A later change in the column has a higher one.
    pub revision: i64,
    pub entry: Option<Entry>,
}

fn entry_of(points: Option<Points>, missed: Option<Missed>) -> Option<Entry> {
    points.map(Entry::Points).or(missed.map(Entry::Missed))
}

pub async fn of_column(
    conn: &mut Conn,
    column: ColumnId,
    only: Option<StudentId>,
) -> Result<HashMap<StudentId, Typed>, DbError> {
    let changes = sql("SELECT id, student_id, points, missed FROM typed_entries WHERE column_id = $1").bind(column);
    let changes = changes.with_some("AND student_id = $?", only).then("ORDER BY student_id, id").all(conn).await?;
    let typed = |(revision, student, points, missed)| (student, Typed { revision, entry: entry_of(points, missed) });
    Ok(changes.into_iter().map(typed).collect())
}

pub async fn add(
    change: &mut Change,
    column: ColumnId,
    entries: Vec<(StudentId, Option<Entry>)>,
) -> Result<(), DbError> {
    let (grader, now) = (change.caller.user, change.now);
    let row = |(student, entry): (StudentId, Option<Entry>)| {
        let (points, missed) = (entry.and_then(Entry::points), entry.and_then(Entry::missed).map(Missed::as_str));
        [column.value(), student.value(), points.value(), missed.value(), grader.value(), now.value()]
    };
    let (into, rows) = (
        "typed_entries (column_id, student_id, points, missed, grader_id, changed_at)",
        entries.into_iter().map(row).collect(),
    );
    insert_rows::<IgnoredAny>(change, into, rows, "").await.map(drop)
}

/// Newest first.
async fn changes(conn: &mut Conn, column: ColumnId, student: StudentId) -> Result<Vec<EntryChange>, DbError> {
    let changes =
        sql("SELECT t.points, t.missed, t.changed_at, u.name FROM typed_entries t JOIN users u ON u.id = t.grader_id
         WHERE t.column_id = $1 AND t.student_id = $2 ORDER BY t.id DESC");
    let told = |(points, missed, changed_at, grader_name)| EntryChange {
        entry: entry_of(points, missed),
        changed_at,
        grader_name,
    };
    Ok(changes.bind(column).bind(student).all(conn).await?.into_iter().map(told).collect())
}

fn overtaken(latest: Option<&EntryChange>) -> ApiError {
    let message = match latest.and_then(|latest| Some((&latest.grader_name, latest.entry?))) {
        Some((grader, Entry::Points(points))) => {
            t!("It was not saved, because {grader} has typed {points} meanwhile.", grader, points = number(points))
        }
        Some((grader, Entry::Missed(Missed::Absent))) => {
            t!("It was not saved, because {grader} has typed 'absent' meanwhile.", grader)
        }
        Some((grader, Entry::Missed(Missed::Excused))) => {
            t!("It was not saved, because {grader} has typed 'excused' meanwhile.", grader)
        }
        None => t!("It was not saved, because the cell has been emptied meanwhile.").to_owned(),
    };
    ApiError::conflict("grade_conflict", message)
}

pub async fn set(
    app: App,
    caller: Caller,
    Path(EntryPath { id, column_id, student_id }): Path<EntryPath>,
    Json(TypedEntry { entry, replaces }): Json<TypedEntry>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, role) = lock(&mut change, id).await?;
    let column = columns::one(&mut change, id, column_id).await?;
    require_owner_if(column.released, role)?;
    let line = sql("SELECT 1 FROM students WHERE classroom_id = $1 AND id = $2").bind(id).bind(student_id);
    if !line.exists(&mut change).await? {
        return Err(missing(Sought::Student));
    }
    entry.map(|entry| entry.validate(column.maximum)).transpose()?;
    let earlier = changes(&mut change, column_id, student_id).await?;
    match earlier.first().and_then(|latest| latest.entry) {
        // A page that missed the reply may send it again.
        held if held == entry => return Ok(Done),
        held if held != replaces => return Err(overtaken(earlier.first())),
        _ => add(&mut change, column_id, vec![(student_id, entry)]).await?,
    }
    let payload = json!({ "classroom": classroom.name, "column": column.title, "studentId": student_id });
    change.commit(Action::ClassroomGrades, id, payload).await?;
    Ok(Done)
}

pub async fn history(
    app: App,
    caller: Caller,
    Path(EntryPath { id, column_id, student_id }): Path<EntryPath>,
) -> Result<Json<Vec<EntryChange>>, ApiError> {
    let mut conn = app.db.reader();
    classrooms::load(&mut conn, &caller, id).await?;
    columns::one(&mut conn, id, column_id).await?;
    Ok(Json(changes(&mut conn, column_id, student_id).await?))
}
