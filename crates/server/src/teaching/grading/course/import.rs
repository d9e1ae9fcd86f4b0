//! Filling a typed column from a file, wholly or not at all.

use std::collections::HashMap;

use quizhall_api::FieldError;
use quizhall_api::gradebook::{EntriesOptions, EntriesReport, ImportedEntry, TypedColumn};
use quizhall_api::imports::ENCODING_FIELD;
use quizhall_core::id::StudentId;
use quizhall_core::{plural, t};
use quizhall_formats::points_list::{self, Known, PointsList, Target};
use serde_json::json;

use super::columns::{self, ColumnPath};
use super::entries::{self, Typed};
use super::{lock, require_owner_if};
use crate::bank::import::{asked_encoding, reported_encoding};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path, Query, Upload};
use crate::teaching::courses::SHOWN_ADDRESS;
use crate::teaching::courses::classrooms;

const LISTED_CHANGES: usize = 10;

fn refuse_if_faulty(list: &PointsList) -> Result<(), ApiError> {
    let message = match (&list.column, list.rejected.first()) {
        (None, _) => t!("Several columns of the file could have the points. Choose one.").to_owned(),
        (Some(column), Some(first)) => plural!(
            list.rejected.len(),
            "Nothing was imported from the column '{column}': {count} row with a fault. The first is {place}: {reason}",
            "Nothing was imported from the column '{column}': {count} rows with a fault. The first is {place}: {reason}",
            column,
            place = first.at,
            reason = first.reason
        ),
        (Some(_), None) => return Ok(()),
    };
    let detail = |field: &str, message: &str| FieldError { field: field.to_owned(), message: message.to_owned() };
    let rows = list.rejected.iter().map(|problem| detail(&problem.at, &problem.reason));
    let columns = list.columns.iter().map(|title| detail("column", title));
    let encoding = list
        .decoded
        .as_ref()
        .map(|decoded| t!("The file was read in the encoding {encoding}.", encoding = decoded.encoding));
    let details = rows.chain(columns).chain(encoding.map(|message| detail(ENCODING_FIELD, &message)));
    Err(ApiError::invalid(message).with_details(details.collect()))
}

/// With all the changes, and not only the first.
fn compare(list: PointsList, typed: &HashMap<StudentId, Typed>, names: &HashMap<StudentId, String>) -> EntriesReport {
    let imported = |&(id, entry): &(StudentId, _)| {
        let before = typed.get(&id).and_then(|typed| typed.entry);
        Some(ImportedEntry { id, name: names.get(&id)?.clone(), entry, before }).filter(|_| before != Some(entry))
    };
    let mut changes: Vec<ImportedEntry> = list.entries.iter().filter_map(imported).collect();
    changes.sort_by_key(|change| change.before.is_none());
    let filled = changes.iter().filter(|change| change.before.is_none()).count();
    EntriesReport {
        column: list.column.unwrap_or_default(),
        columns: list.columns,
        filled,
        changed: changes.len() - filled,
        unchanged: list.entries.len() - changes.len(),
        left_out: names.len().saturating_sub(list.entries.len()),
        rounded: list.rounded,
        changes,
        revision: typed.values().map(|typed| typed.revision).max().unwrap_or(0),
        encoding: list.decoded.map(reported_encoding),
    }
}

pub async fn import(
    app: App,
    caller: Caller,
    Path(ColumnPath { id, column_id }): Path<ColumnPath>,
    Query(EntriesOptions { dry_run, column: asked, encoding, revision }): Query<EntriesOptions>,
    upload: Upload,
) -> Result<Json<EntriesReport>, ApiError> {
    let mut conn = app.db.reader();
    classrooms::load(&mut conn, &caller, id).await?;
    let TypedColumn { title, maximum, .. } = columns::one(&mut conn, id, column_id).await?;
    let lines = sql(format!(
        "SELECT id, COALESCE({SHOWN_ADDRESS}, ''), student_number, name FROM students s WHERE classroom_id = $1 AND NOT removed"
    ));
    let known = |(id, email, student_number, name)| (Known { id, email, student_number }, (id, name));
    let (students, names): (Vec<Known>, HashMap<StudentId, String>) =
        lines.bind(id).all(&mut conn).await?.into_iter().map(known).unzip();
    let (encoding, _turn) = (asked_encoding(encoding)?, app.file_turn().await?);
    let read = async move {
        let target = Target { title: &title, maximum, students: &students, asked: asked.as_deref() };
        Ok(points_list::read(&upload.content, encoding, &target)?)
    };
    let list = app.heavy(read).await?;
    refuse_if_faulty(&list)?;

    let mut change = app.change(&caller).await?;
    let (classroom, role) = lock(&mut change, id).await?;
    let column = columns::one(&mut change, id, column_id).await?;
    require_owner_if(column.released, role)?;
    list.entries.iter().try_for_each(|(_, entry)| entry.validate(column.maximum))?;
    let typed = entries::of_column(&mut change, column_id, None).await?;
    let mut report = compare(list, &typed, &names);
    let is_later = |typed: &Typed| revision.is_some_and(|revision| typed.revision > revision);
    if let Some(cell) = report.changes.iter().find(|cell| typed.get(&cell.id).is_some_and(is_later)) {
        let message =
            t!("Nothing was imported, because the points of {name} have changed since the preview.", name = cell.name);
        return Err(ApiError::conflict("grade_conflict", message));
    }
    if !dry_run && !report.changes.is_empty() {
        entries::add(&mut change, column_id, report.changes.iter().map(|cell| (cell.id, Some(cell.entry))).collect())
            .await?;
        let payload = json!({ "classroom": classroom.name, "column": column.title, "imported": report.changes.len() });
        change.commit(Action::ClassroomGrades, id, payload).await?;
    }
    report.changes.truncate(LISTED_CHANGES);
    Ok(Json(report))
}
