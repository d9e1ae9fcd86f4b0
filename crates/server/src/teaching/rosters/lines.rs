//! Reading a roster's lines.

use std::collections::HashMap;

use quizhall_api::rosters::Student;
use quizhall_core::exam::ExtraTime;
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::roster::{family_name, sort_key};
use quizhall_core::text::fold;
use quizhall_core::time::Timestamp;
use serde::Deserialize;

use crate::db::{Conn, DbError, Query, Value, sql};
use crate::platform::error::{ApiError, Sought, missing};

pub struct Line {
    pub student: Student,
    pub is_removed: bool,
}

#[derive(Deserialize)]
struct Row {
    id: StudentId,
    email: Option<String>,
    from_lms: bool,
    lms_email: Option<String>,
    name: String,
    family_name: Option<String>,
    student_number: Option<String>,
    extra_time: ExtraTime,
    has_joined: bool,
    claimed_by: Option<String>,
    invitation_expires_at: Option<Timestamp>,
    removed: bool,
}

/// `narrowed` adds conditions on the students, as `s`.
async fn read(
    conn: &mut Conn,
    classroom: ClassroomId,
    narrowed: impl Fn(Query) -> Query,
) -> Result<Vec<Line>, DbError> {
    let rows = sql("SELECT s.id, s.email, s.name, s.family_name, s.student_number, s.extra_time, u.email AS claimed_by,
         u.id IS NOT NULL AS has_joined, s.invitation_expires_at, s.removed, p.email AS lms_email,
         EXISTS (SELECT 1 FROM lti_contexts x WHERE x.classroom_id = $1 AND x.platform_id = p.platform_id) AS from_lms
         FROM students s LEFT JOIN users u ON u.id = s.user_id LEFT JOIN lti_people p ON p.id = s.lti_person_id WHERE s.classroom_id = $1");
    let rows: Vec<Row> = narrowed(rows.bind(classroom)).all(conn).await?;
    let memberships = sql(
        "SELECT s.id, g.name FROM students s JOIN student_groups g ON g.student_id = s.id WHERE s.classroom_id = $1",
    );
    let memberships: Vec<(StudentId, String)> = narrowed(memberships.bind(classroom)).all(conn).await?;
    let mut groups_of: HashMap<StudentId, Vec<String>> = HashMap::new();
    for (student, group) in memberships {
        groups_of.entry(student).or_default().push(group);
    }
    let line = |row: Row| {
        let mut groups = groups_of.remove(&row.id).unwrap_or_default();
        groups.sort_by_cached_key(|name| (fold(name), name.clone()));
        let student = Student {
            id: row.id,
            email: row.email,
            from_lms: row.from_lms,
            lms_email: row.lms_email,
            sorted_under: family_name(&row.name, row.family_name.as_deref()),
            name: row.name,
            family_name: row.family_name,
            student_number: row.student_number,
            groups,
            extra_time: row.extra_time,
            has_joined: row.has_joined,
            claimed_by: row.claimed_by,
            invitation_expires_at: row.invitation_expires_at,
            unsent_email: None,
            can_get_link: false,
        };
        Line { student, is_removed: row.removed }
    };
    Ok(rows.into_iter().map(line).collect())
}

/// With those that were removed, in no order.
pub async fn all(conn: &mut Conn, classroom: ClassroomId) -> Result<Vec<Line>, DbError> {
    read(conn, classroom, |query| query).await
}

/// With those that were removed, in no order.
pub async fn by_address(conn: &mut Conn, classroom: ClassroomId, addresses: Vec<String>) -> Result<Vec<Line>, DbError> {
    let addresses = Value::Texts(addresses);
    read(conn, classroom, |query| query.with("AND s.email IN ($?)", &addresses)).await
}

/// Those on the roster that an LMS made, in no order.
pub async fn without_address(conn: &mut Conn, classroom: ClassroomId) -> Result<Vec<Line>, DbError> {
    read(conn, classroom, |query| query.then("AND s.email IS NULL AND NOT s.removed")).await
}

/// By family name.
pub async fn students(conn: &mut Conn, classroom: ClassroomId) -> Result<Vec<Student>, DbError> {
    let lines = read(conn, classroom, |query| query.then("AND NOT s.removed")).await?;
    let mut students: Vec<Student> = lines.into_iter().map(|line| line.student).collect();
    students.sort_by_cached_key(|student| (sort_key(&student.name, Some(&student.sorted_under)), student.id));
    Ok(students)
}

pub async fn student(conn: &mut Conn, classroom: ClassroomId, id: StudentId) -> Result<Student, ApiError> {
    let mut lines = read(conn, classroom, |query| query.with("AND NOT s.removed AND s.id = $?", id)).await?;
    lines.pop().map(|line| line.student).ok_or_else(|| missing(Sought::Student))
}
