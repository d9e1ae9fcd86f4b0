//! What an erasure does at once: it takes the names, the addresses, and every way in.

use quizhall_core::id::UserId;
use quizhall_core::t;
use quizhall_core::time::Timestamp;

use super::in_lms;
use super::lines::Line;
use crate::bank::reviews::fitting::FitSchedule;
use crate::db::{Conn, DbError, Value, sql};
use crate::identity::accounts::letters::MailLink;
use crate::identity::accounts::throttle;
use crate::platform::jobs::{self, Unfinished};
use crate::teaching::courses::claims::NO_INVITATION;
use crate::teaching::rosters::letters::MailInvitation;

/// In each, `$1` is the account.
const OF_AN_ACCOUNT: &[&str] = &[
    "DELETE FROM sessions WHERE user_id = $1",
    "UPDATE sessions SET viewing_as = NULL WHERE viewing_as = $1",
    "DELETE FROM sign_in_links WHERE user_id = $1 OR teacher_id = $1",
    "DELETE FROM sign_on_identities WHERE user_id = $1",
    "DELETE FROM known_devices WHERE user_id = $1",
    "DELETE FROM api_tokens WHERE user_id = $1",
    "DELETE FROM oauth_refresh_tokens WHERE grant_id IN (SELECT id FROM oauth_grants WHERE user_id = $1)",
    "DELETE FROM oauth_grants WHERE user_id = $1",
    "DELETE FROM lti_people WHERE user_id = $1",
    "DELETE FROM lti_arrivals WHERE user_id = $1",
    "DELETE FROM lti_staff WHERE user_id = $1",
    "DELETE FROM lti_registrations WHERE admin_id = $1",
    "DELETE FROM course_staff WHERE user_id = $1",
    "DELETE FROM course_graders WHERE user_id = $1",
    "DELETE FROM question_markers WHERE user_id = $1",
    "DELETE FROM marking_holds WHERE user_id = $1",
    "DELETE FROM answer_aliases WHERE user_id = $1",
    "DELETE FROM course_undos WHERE user_id = $1",
    "DELETE FROM pool_members WHERE user_id = $1 OR pool_id IN (SELECT id FROM pools WHERE owner_id = $1)",
    "DELETE FROM removed_members WHERE user_id = $1",
    "UPDATE pools SET state = 'trashed', writes = writes + 1 WHERE owner_id = $1",
    "UPDATE users SET invited_by = NULL WHERE invited_by = $1",
    "UPDATE students SET invited_by = NULL WHERE invited_by = $1",
];

/// The quizzes that it still owns go out of sight, for the job to destroy.
pub async fn of_account(conn: &mut Conn, user: UserId, now: Timestamp) -> Result<(), DbError> {
    let blank = sql("UPDATE users SET name = 'Erased account', email = NULL, email_verified = FALSE, role = 'student',
         password_hash = NULL, last_sign_in_at = NULL, invited_by = NULL, time_zone = NULL, language = NULL, last_language = NULL,
         disabled_since = COALESCE(erased_at, $2), erased_at = COALESCE(erased_at, $2) WHERE id = $1");
    blank.bind(user).bind(now).run(conn).await?;
    for statement in OF_AN_ACCOUNT {
        sql(*statement).bind(user).run(conn).await?;
    }
    jobs::cancel(conn, &FitSchedule { user }).await?;
    // A letter's error may quote its address. One whose link is gone has nothing to send, and no longer tells whose it was.
    for Unfinished { job, .. } in jobs::unfinished::<MailLink>(conn).await? {
        if !sql("SELECT 1 FROM sign_in_links WHERE id = $1").bind(job.link).exists(conn).await? {
            jobs::cancel(conn, &job).await?;
        }
    }
    Ok(())
}

/// Takes an account's address from wherever else it stands, such as a line that another account has claimed.
pub async fn forget_address(conn: &mut Conn, user: UserId, address: &str) -> Result<(), DbError> {
    let rename =
        sql("UPDATE students SET name = (SELECT name FROM users WHERE id = students.user_id), family_name = NULL
         WHERE email = $2 AND user_id IS NOT NULL AND name = (SELECT name FROM users WHERE id = $1)");
    rename.bind(user).bind(address).run(conn).await?;
    for statement in [
        "UPDATE students SET email = NULL WHERE email = $1",
        "DELETE FROM lti_people WHERE email = $1 AND user_id IS NULL",
        "DELETE FROM lti_arrivals WHERE person_id IN (SELECT id FROM lti_people WHERE email = $1)",
        "UPDATE lti_people SET email = NULL WHERE email = $1",
        "UPDATE sign_on_identities SET email = NULL WHERE LOWER(email) = $1",
    ] {
        sql(statement).bind(address).run(conn).await?;
    }
    let errors = sql(r"UPDATE jobs SET last_error = NULL WHERE LOWER(last_error) LIKE $1 ESCAPE '\'");
    errors.bind(Value::containing(address)).run(conn).await?;
    throttle::forget(conn, address).await
}

pub async fn of_lines(conn: &mut Conn, lines: &[Line], now: Timestamp) -> Result<(), DbError> {
    let ids = Value::ids(lines.iter().map(|line| line.id));
    let classrooms = sql("SELECT id FROM classrooms WHERE id IN ($1) ORDER BY id").locking();
    classrooms.bind(Value::ids(lines.iter().map(|line| line.classroom_id))).run(conn).await?;
    let sent = sql("DELETE FROM lti_grades WHERE (column_id, person_id) IN (
             SELECT c.id, s.lti_person_id FROM students s JOIN lti_contexts x ON x.classroom_id = s.classroom_id
             JOIN lti_columns c ON c.context_id = x.id WHERE s.id IN ($1))");
    sent.bind(&ids).run(conn).await?;
    in_lms::note(conn, &ids).await?;
    let blank = sql(format!(
        "UPDATE students SET name = $3, email = NULL, family_name = NULL, student_number = NULL, user_id = NULL,
         lti_person_id = NULL, invited_by = NULL, {NO_INVITATION}, removed = TRUE, erased_at = $2 WHERE id IN ($1)"
    ));
    blank.bind(ids).bind(now).bind(t!("Erased student")).run(conn).await?;
    let unused = sql("DELETE FROM lti_people WHERE id IN ($1) AND user_id IS NULL
         AND NOT EXISTS (SELECT 1 FROM students WHERE lti_person_id = lti_people.id)");
    unused.bind(Value::ids(lines.iter().filter_map(|line| line.lti_person_id))).run(conn).await?;
    for Unfinished { job, .. } in jobs::unfinished::<MailInvitation>(conn).await? {
        if lines.iter().any(|line| line.id == job.student) {
            jobs::cancel(conn, &job).await?;
        }
    }
    Ok(())
}
