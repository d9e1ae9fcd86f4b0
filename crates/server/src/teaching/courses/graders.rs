//! A grader does not take the course. What staff do to break that is refused here. What cannot be refused, such as an
//! LMS that enrols them, suspends the seat through the view `course_seats`.

use quizhall_core::email::Email;
use quizhall_core::id::{ClassroomId, CourseId, StudentId, UserId};
use quizhall_core::{Invalid, t};

use crate::db::{Conn, DbError, Query, Value, sql};
use crate::platform::error::ApiError;

/// Of any role. Whoever holds an unverified account may only have claimed its address.
pub(super) async fn account_with(conn: &mut Conn, email: &Email) -> Result<UserId, ApiError> {
    let account = sql("SELECT id FROM users WHERE email = $1 AND email_verified AND disabled_since IS NULL");
    let unknown = || {
        let message =
            t!("No account has the verified address {email}. An admin can add the account, or verify it.", email);
        Invalid::new("email", message).into()
    };
    account.bind(email).column(conn).await?.pop().ok_or_else(unknown)
}

/// Whether the account has a grader's seat, even a suspended one.
pub async fn is_grader(conn: &mut Conn, course: CourseId, user: UserId) -> Result<bool, DbError> {
    sql("SELECT 1 FROM course_graders WHERE course_id = $1 AND user_id = $2").bind(course).bind(user).exists(conn).await
}

pub(super) async fn add(conn: &mut Conn, course: CourseId, user: UserId) -> Result<(), ApiError> {
    sql("INSERT INTO course_graders (course_id, user_id) VALUES ($1, $2)").bind(course).bind(user).run(conn).await?;
    match name(lines().with("WHERE l.course_id = $?", course).with("AND l.user_id = $?", user), conn).await? {
        Some(name) => Err(ApiError::conflict(
            "takes_course",
            t!("{name} is a student of this course, and so cannot be one of its graders.", name),
        )),
        None => Ok(()),
    }
}

fn lines() -> Query {
    sql("SELECT u.name FROM grader_lines l JOIN users u ON u.id = l.user_id")
}

async fn name(lines: Query, conn: &mut Conn) -> Result<Option<String>, DbError> {
    Ok(lines.then("ORDER BY u.id LIMIT 1").column(conn).await?.pop())
}

async fn refuse_any(lines: Query, conn: &mut Conn) -> Result<(), ApiError> {
    match name(lines, conn).await? {
        Some(name) => Err(ApiError::conflict(
            "grades_course",
            t!("{name} is a grader of this course, and so cannot take it. An owner can take them off the staff.", name),
        )),
        None => Ok(()),
    }
}

/// For a line that this transaction has brought back, or given an address or an account.
pub async fn refuse_line(conn: &mut Conn, student: StudentId) -> Result<(), ApiError> {
    refuse_any(lines().with("WHERE l.student_id = $?", student), conn).await
}

/// For the lines that this transaction has put on a roster.
pub async fn refuse_addresses(conn: &mut Conn, classroom: ClassroomId, addresses: Vec<String>) -> Result<(), ApiError> {
    let added = lines().with("WHERE l.classroom_id = $?", classroom);
    refuse_any(added.with("AND l.email IN ($?)", Value::Texts(addresses)), conn).await
}
