//! A teacher's sign-in link, for a student who has forgotten their password. The view `teacher_recoveries` is the rule.

use std::collections::HashSet;

use quizhall_api::admin::SignInLink;
use quizhall_api::rosters::Student;
use quizhall_core::id::{ClassroomId, StudentId, UserId};
use quizhall_core::t;
use serde_json::json;

use super::lines;
use super::roster::StudentPath;
use crate::db::{Conn, DbError, sql};
use crate::identity::accounts::{links, sessions};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Path};
use crate::teaching::courses::classrooms;

pub async fn note_who_can_get_link(
    conn: &mut Conn,
    caller: &Caller,
    classroom: ClassroomId,
    students: &mut [Student],
) -> Result<(), DbError> {
    let allowed = sql("SELECT student_id FROM teacher_recoveries WHERE classroom_id = $1 AND teacher_id = $2");
    let allowed: HashSet<StudentId> =
        allowed.bind(classroom).bind(caller.user).column(conn).await?.into_iter().collect();
    for student in students {
        student.can_get_link = allowed.contains(&student.id);
    }
    Ok(())
}

pub async fn create_link(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
) -> Result<Created<SignInLink>, ApiError> {
    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    classrooms::lock(&mut change, &caller, id).await?;
    let Student { name, has_joined, .. } = lines::student(&mut change, id, student_id).await?;
    if !has_joined {
        return Err(ApiError::conflict("not_joined", t!("{name} has not joined yet. Invite them instead.", name)));
    }
    let account = sql("SELECT user_id FROM teacher_recoveries WHERE student_id = $1 AND teacher_id = $2");
    let Some::<UserId>(account) = account.bind(student_id).bind(caller.user).column(&mut change).await?.pop() else {
        // It does not say which reason holds, since that would tell of other courses.
        let message = t!(
            "Ask an admin to make a sign-in link for {name}. You can make one only for a student's account that your own \
             invitation made, and that is in no other course.",
            name
        );
        return Err(ApiError::conflict("admin_needed", message));
    };
    let link = links::from_teacher(&mut change, account).await?;
    change.commit(Action::UserCreateLink, account, json!({})).await?;
    Ok(Created(link))
}
