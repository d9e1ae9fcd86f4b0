//! Who is in which group.

use std::collections::HashSet;

use quizhall_api::rosters::{GroupChange, GroupReport};
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::language::number;
use quizhall_core::roster::{GroupNames, MAX_GROUPS, MAX_OWN_GROUPS, checked_group};
use quizhall_core::{Invalid, t};
use quizhall_formats::roster::MAX_STUDENTS;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{lines, roster};
use crate::db::{Bind, Conn, DbError, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::courses::classrooms;

/// Removed students count, since they come back with their groups.
async fn names(conn: &mut Conn, classroom: ClassroomId) -> Result<Vec<String>, DbError> {
    sql("SELECT DISTINCT g.name FROM students s JOIN student_groups g ON g.student_id = s.id WHERE s.classroom_id = $1")
        .bind(classroom)
        .column(conn)
        .await
}

pub async fn spellings(conn: &mut Conn, classroom: ClassroomId) -> Result<GroupNames, DbError> {
    Ok(names(conn, classroom).await?.into_iter().collect())
}

/// Gives each of these students just these groups, which are spelled as the classroom does.
pub async fn replace(
    conn: &mut Conn,
    classroom: ClassroomId,
    members: &[(StudentId, &[String])],
) -> Result<(), ApiError> {
    let ids = Value::Integers(members.iter().map(|(student, _)| student.0).collect());
    sql("DELETE FROM student_groups WHERE student_id IN ($1)").bind(ids).run(conn).await?;
    let rows =
        members.iter().flat_map(|(student, names)| names.iter().map(move |name| [student.value(), name.value()]));
    let rows: Vec<_> = rows.collect();
    insert_rows::<IgnoredAny>(conn, "student_groups (student_id, name)", rows, "").await?;
    if names(conn, classroom).await?.len() > MAX_GROUPS {
        return Err(Invalid::new("groups", t!("A classroom has at most {max} groups.", max = MAX_GROUPS)).into());
    }
    Ok(())
}

/// It names who comes and who goes, so it undoes nothing that a colleague did meanwhile.
pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(GroupChange { name, add, remove }): Json<GroupChange>,
) -> Result<Json<GroupReport>, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    let name = checked_group("name", &name)?;
    if add.len().max(remove.len()) > MAX_STUDENTS {
        return Err(ApiError::invalid(t!("A list has at most {max} students.", max = number(MAX_STUDENTS))));
    }
    let (add, remove): (HashSet<_>, HashSet<_>) = (add.into_iter().collect(), remove.into_iter().collect());
    if !add.is_disjoint(&remove) {
        return Err(Invalid::new("remove", t!("A student cannot be both added and removed.")).into());
    }
    let name = spellings(&mut change, id).await?.spelling(&name);
    let mut students = lines::students(&mut change, id).await?;
    students.retain(|student| add.contains(&student.id) || remove.contains(&student.id));
    if students.len() < add.len() + remove.len() {
        return Err(missing(Sought::Student));
    }
    students.retain(|student| student.groups.contains(&name) == remove.contains(&student.id));
    for student in &mut students {
        student.groups.retain(|group| *group != name);
        student.groups.extend(add.contains(&student.id).then(|| name.clone()));
        if student.groups.len() > MAX_OWN_GROUPS {
            let message =
                t!("{name} is in {max} groups already, which is the limit.", name = student.name, max = MAX_OWN_GROUPS);
            return Err(Invalid::new("add", message).into());
        }
    }
    let members: Vec<_> = students.iter().map(|student| (student.id, &student.groups[..])).collect();
    replace(&mut change, id, &members).await?;
    if !students.is_empty() {
        let payload = json!({ "added": 0, "updated": students.len() });
        roster::commit(&app, change, &classroom, Action::ClassroomEnrol, payload).await?;
    }
    let added = students.iter().filter(|student| add.contains(&student.id)).count();
    Ok(Json(GroupReport { name, added, removed: students.len() - added }))
}
