//! Making invitations. `joining.rs` spends them.

use std::collections::HashSet;
use std::time::Duration;

use quizhall_api::rosters::{Invitation, Invitees, Student};
use quizhall_core::email::Email;
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::t;
use quizhall_core::time::{DAY, StudyTime};
use quizhall_formats::table::Value;
use serde_json::json;

use super::details::Details;
use super::letters::{MailInvitation, url};
use super::lines;
use crate::db::sql;
use crate::identity::accounts::sessions::change_while_signed_in;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, File, Json, Path, SheetKind};
use crate::platform::secret::Secret;
use crate::platform::{jobs, mail};
use crate::teaching::courses::{claims, classrooms};

const LIFETIME: Duration = DAY.saturating_mul(14);

fn invitees(students: Vec<Student>, named: Option<Vec<StudentId>>) -> Result<Vec<Student>, ApiError> {
    let Some(named) = named else {
        return Ok(students.into_iter().filter(|student| !student.has_joined).collect());
    };
    let named: HashSet<StudentId> = named.into_iter().collect();
    let students: Vec<Student> = students.into_iter().filter(|student| named.contains(&student.id)).collect();
    if let Some(Student { name, .. }) = students.iter().find(|student| !student.has_joined && student.email.is_none()) {
        return Err(ApiError::conflict(
            "no_address",
            t!("{name} has no address here, and joins through the LMS.", name),
        ));
    }
    match students.iter().find(|student| student.has_joined) {
        _ if students.len() < named.len() => Err(missing(Sought::Student)),
        Some(student) => {
            Err(ApiError::conflict("already_claimed", t!("{name} has joined already.", name = student.name)))
        }
        None => Ok(students),
    }
}

async fn invite(
    app: &App,
    caller: &Caller,
    id: ClassroomId,
    Invitees { student_ids, send }: Invitees,
) -> Result<Vec<Invitation>, ApiError> {
    let mut change = change_while_signed_in(app, caller).await?;
    let classroom = classrooms::lock(&mut change, caller, id).await?;
    claims::by_address(&mut change, claims::Of::Classroom(id)).await?;
    let (expires_at, mut invitations) = (change.now + LIFETIME, Vec::new());
    for Student { id, email, name, invitation_expires_at, .. } in
        invitees(lines::students(&mut change, id).await?, student_ids)?
    {
        // A student whom an LMS has listed joins by clicking there.
        let Some(email) = email else { continue };
        if let Some(expires_at) = invitation_expires_at {
            jobs::cancel(&mut change, &MailInvitation { student: id, expires_at }).await?;
        }
        let secret = Secret::generate("")?;
        let update = sql(
            "UPDATE students SET invitation_hash = $2, mailed_invitation_hash = NULL, invitation_expires_at = $3, invited_by = $4
             WHERE id = $1",
        );
        update.bind(id).bind(secret.hash()).bind(expires_at).bind(caller.user).run(&mut change).await?;
        let emailed =
            send != Some(false) && Email::parse(&email).is_ok_and(|address| mail::reaches(&app.settings, &address));
        if emailed {
            change.enqueue(&MailInvitation { student: id, expires_at }).await?;
        }
        invitations.push(Invitation { id, email, name, url: url(app, secret), expires_at, emailed });
    }
    change
        .commit(Action::ClassroomInvite, id, json!({ "classroom": classroom.name, "count": invitations.len() }))
        .await?;
    Ok(invitations)
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(invitees): Json<Invitees>,
) -> Result<Created<Vec<Invitation>>, ApiError> {
    invite(&app, &caller, id, invitees).await.map(Created)
}

pub async fn create_sheet(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(invitees): Json<Invitees>,
) -> Result<File, ApiError> {
    let invitations = invite(&app, &caller, id, invitees).await?;
    let details = Details::read(&mut app.db.reader(), id).await?;
    let row = |Invitation { id, email, name, url, expires_at, .. }| {
        [email, name, url, StudyTime(expires_at).to_string()]
            .map(Value::from)
            .into_iter()
            .chain(details.cells(id))
            .collect()
    };
    let header = ["email", "name", "link", "expires (UTC)"].map(Value::from).into_iter().chain(details.titles());
    let rows = [header.collect()].into_iter().chain(invitations.into_iter().map(row));
    File::sheet(&app, "invitations", SheetKind::Csv, rows.collect()).await
}
