//! "Send again": what was refused waits again, and a column that was deleted on the platform is looked for afresh.

use std::collections::HashSet;

use quizhall_api::lms_grades::{Resending, Resent};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{ClassroomId, LtiColumnId, LtiPersonId, StudentId};
use quizhall_core::t;
use serde_json::json;

use super::columns::{self, Column};
use super::plan::CELLS_PER_STEP;
use super::status::ColumnPath;
use super::tie::Tie;
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, OptionalJson, Path};
use crate::teaching::courses::{self, classrooms};

async fn person_of(conn: &mut Conn, classroom: ClassroomId, student: StudentId) -> Result<LtiPersonId, ApiError> {
    let line =
        sql("SELECT lti_person_id FROM students WHERE id = $1 AND classroom_id = $2").bind(student).bind(classroom);
    let person: Option<LtiPersonId> = line.column(conn).await?.pop().ok_or_else(|| missing(Sought::Student))?;
    person.ok_or_else(|| {
        ApiError::conflict("not_in_lms", t!("This student did not come from the LMS, so no grade can go."))
    })
}

async fn make_wait(app: &App, column: LtiColumnId, people: &[LtiPersonId]) -> Result<(), DbError> {
    for some in people.chunks(CELLS_PER_STEP) {
        let mut tx = app.db.begin().await?;
        columns::lock(&mut tx, column).await?;
        let wait = sql("UPDATE lti_grades SET state = 'waiting', version = version + 1, failures = 0, trouble = NULL
             WHERE column_id = $1 AND person_id IN ($2) AND state <> 'waiting'");
        wait.bind(column).bind(Value::ids(some.iter().copied())).run(&mut tx).await?;
        tx.commit_step().await?;
    }
    Ok(())
}

pub async fn resend(
    app: App,
    caller: Caller,
    Path(path): Path<ColumnPath>,
    OptionalJson(Resending { student_id, also_arrived }): OptionalJson<Resending>,
) -> Result<Json<Resent>, ApiError> {
    let conn = &mut app.db.reader();
    let classroom = classrooms::load(conn, &caller, path.id).await?;
    let needed = if also_arrived { StaffRole::Owner } else { StaffRole::Assistant };
    courses::admit(conn, &caller, classroom.course_id, needed, Sought::Classroom).await?;
    let (tie, resource) = (Tie::required(conn, path.id).await?, path.resource()?);
    let only = match student_id {
        Some(student) => Some(person_of(conn, path.id, student).await?),
        None => None,
    };
    let mut own = columns::of_context(conn, tie.id).await?;
    own.retain(|column| column.resource_id == resource);
    let label = own.first().ok_or_else(|| missing(Sought::Column))?.label.clone();
    let (deleted, others): (Vec<Column>, Vec<Column>) = own.into_iter().partition(|column| column.is_deleted);

    let mut students = HashSet::new();
    for column in if others.is_empty() { &deleted } else { &others } {
        let people = sql(
            "SELECT person_id FROM lti_grades WHERE column_id = $1 AND (state <> 'arrived' OR $2 AND total IS NOT NULL)",
        );
        let people = people.bind(column.id).bind(also_arrived || column.is_deleted);
        let people = people.with_some("AND person_id = $?", only.filter(|_| !column.is_deleted)).column(conn).await?;
        make_wait(&app, column.id, &people).await?;
        students.extend(people);
    }

    let mut change = app.change(&caller).await?;
    if others.is_empty() {
        let addresses = Value::Texts(deleted.iter().filter_map(|column| column.line_item_url.clone()).collect());
        let unlink = sql("UPDATE lti_links SET line_item_url = NULL WHERE context_id = $1 AND line_item_url IN ($2)");
        unlink.bind(tie.id).bind(addresses).run(&mut change).await?;
        // A plan locks this row before a column's.
        super::note_change(&mut change, tie.id).await?;
        let forget = sql("DELETE FROM lti_columns WHERE id IN ($1)");
        forget.bind(Value::ids(deleted.iter().map(|column| column.id))).run(&mut change).await?;
    }
    let payload = json!({ "classroom": classroom.name, "column": label, "count": students.len() });
    change.commit(Action::ClassroomSendGrades, path.id, payload).await?;
    Ok(Json(Resent { count: students.len() }))
}
