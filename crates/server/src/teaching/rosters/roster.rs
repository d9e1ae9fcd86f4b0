use quizhall_api::FieldError;
use quizhall_api::Text;
use quizhall_api::courses::Classroom;
use quizhall_api::imports::ENCODING_FIELD;
use quizhall_api::rosters::{GivenExtraTime, RosterOptions, RosterReport, Student, StudentLine};
use quizhall_core::email::Email;
use quizhall_core::exam::ExtraTime;
use quizhall_core::id::{ClassroomId, StudentId};
use quizhall_core::roster::{checked_groups, checked_student_number, read_extra_time};
use quizhall_core::text::{MAX_NAME_CHARS, Subject, canonical, check_optional, checked_name};
use quizhall_core::{Invalid, number, plural, t};
use quizhall_formats::roster;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::lines::{self, Line, student, students};
use super::merge::{Given, merge, merge_file};
use super::{letters, recovery};
use crate::bank::import::{asked_encoding, reported_encoding};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Done, Json, Path, Query, Upload};
use crate::teaching::courses::{claims, classrooms, graders};
use crate::teaching::exam::settle;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StudentPath {
    pub id: ClassroomId,
    pub student_id: StudentId,
}

/// Extra time and groups move deadlines, so whatever is under way in the classroom hears of the change.
pub async fn commit(
    app: &App,
    mut change: Change,
    classroom: &Classroom,
    action: Action,
    mut payload: Value,
) -> Result<(), ApiError> {
    payload["classroom"] = json!(classroom.name);
    let under_way = settle::reconsider_classroom(&mut change, classroom.id, app.now()).await?;
    change.commit(action, classroom.id, payload).await?;
    for topic in under_way {
        app.announce(&topic).await;
    }
    Ok(())
}

fn checked_extra_time(given: Option<GivenExtraTime>) -> Result<ExtraTime, Invalid> {
    match given {
        None => Ok(ExtraTime::default()),
        Some(GivenExtraTime::Percent(percent)) => read_extra_time(&format!("{}%", number::show(percent))),
        Some(GivenExtraTime::Text(text)) => read_extra_time(&text),
    }
}

fn checked_family_name(name: Option<String>) -> Result<Option<String>, Invalid> {
    check_optional("familyName", Subject::FamilyName, name.as_deref(), MAX_NAME_CHARS)?;
    Ok(name.map(|name| canonical(&name)).filter(|name| !name.is_empty()))
}

fn checked(line: StudentLine, needs_address: bool) -> Result<Given, Invalid> {
    let email = line.email.unwrap_or_default();
    let number = |given: Option<Text>| given.map_or(Ok(None), |Text(number)| checked_student_number(&number));
    Ok(Given {
        email: if needs_address || !email.is_empty() { Email::parse(&email)?.to_string() } else { email },
        name: checked_name(&line.name)?.to_owned(),
        family_name: line.family_name.map(checked_family_name).transpose()?,
        student_number: line.student_number.map(number).transpose()?,
        groups: line.groups.map(checked_groups).transpose()?,
        extra_time: Some(checked_extra_time(line.extra_time)?),
    })
}

fn listed_already(email: &str) -> ApiError {
    ApiError::conflict(
        "already_exists",
        t!("{email} has a line in this roster already. If it was removed, add that address again.", email),
    )
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
) -> Result<Json<Vec<Student>>, ApiError> {
    classrooms::load(&mut app.db.reader(), &caller, id).await?;
    claims::catch_up(&app, claims::Of::Classroom(id)).await?;
    let mut students = students(&mut app.db.reader(), id).await?;
    letters::note_unsent(&mut app.db.reader(), &mut students).await?;
    recovery::note_who_can_get_link(&mut app.db.reader(), &caller, id, &mut students).await?;
    Ok(Json(students))
}

pub async fn import(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Query(RosterOptions { dry_run, encoding }): Query<RosterOptions>,
    upload: Upload,
) -> Result<Json<RosterReport>, ApiError> {
    classrooms::load(&mut app.db.reader(), &caller, id).await?;
    let encoding = asked_encoding(encoding)?;
    let _turn = app.file_turn().await?;
    let file = app.heavy(async move { Ok(roster::read(&upload.content, encoding)?) }).await?;
    if let Some(first) = file.rejected.first() {
        let message = plural!(
            file.rejected.len(),
            "Nothing was imported: {count} row with a fault. The first is {place}: {reason}",
            "Nothing was imported: {count} rows with a fault. The first is {place}: {reason}",
            place = first.at,
            reason = first.reason
        );
        let rows = file.rejected.into_iter().map(|problem| FieldError { field: problem.at, message: problem.reason });
        let encoding = file.decoded.map(|decoded| FieldError {
            field: ENCODING_FIELD.to_owned(),
            message: t!("The file was read in the encoding {encoding}.", encoding = decoded.encoding),
        });
        return Err(ApiError::invalid(message).with_details(rows.chain(encoding).collect()));
    }
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    let report = RosterReport {
        ignored_columns: file.ignored_columns,
        encoding: file.decoded.map(reported_encoding),
        ..merge_file(&mut change, &classroom, file.students).await?
    };
    if !dry_run && report.added + report.updated > 0 {
        commit(
            &app,
            change,
            &classroom,
            Action::ClassroomEnrol,
            json!({ "added": report.added, "updated": report.updated }),
        )
        .await?;
    }
    Ok(Json(report))
}

pub async fn add(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(line): Json<StudentLine>,
) -> Result<Created<Student>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (classroom, line) = (classrooms::lock(&mut change, &caller, id).await?, checked(line, true)?);
    let email = line.email.clone();
    let known = lines::by_address(&mut change, id, vec![email.clone()]).await?.pop();
    if merge(&mut change, &classroom, &[(line, known.as_ref())]).await?.added == 0 {
        return Err(listed_already(&email));
    }
    let added = lines::by_address(&mut change, id, vec![email]).await?.pop();
    let added = added.ok_or_else(|| missing(Sought::Student))?.student;
    commit(&app, change, &classroom, Action::ClassroomEnrol, json!({ "added": 1, "updated": 0 })).await?;
    Ok(Created(added))
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
    Json(line): Json<StudentLine>,
) -> Result<Json<Student>, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    let mut before = student(&mut change, id, student_id).await?;
    let line = checked(line, before.email.is_some())?;
    let has_new_address = before.email.as_deref().unwrap_or_default() != line.email;
    if has_new_address {
        if before.from_lms && before.email.is_none() {
            return Err(Invalid::new("email", t!("A student who comes from the LMS has no address here.")).into());
        }
        if !before.from_lms {
            claims::free(&mut change, student_id).await?;
        }
        let update =
            sql("UPDATE students SET email = $2, lti_person_id = CASE WHEN $3 THEN lti_person_id END WHERE id = $1")
                .bind(student_id)
                .bind(&line.email)
                .bind(before.from_lms)
                .run(&mut change)
                .await;
        update.map_err(|error| if error.is_duplicate() { listed_already(&line.email) } else { error.into() })?;
        graders::refuse_line(&mut change, student_id).await?;
        before = student(&mut change, id, student_id).await?;
    }
    let before = Line { student: before, is_removed: false };
    let updated = merge(&mut change, &classroom, &[(line, Some(&before))]).await?.updated;
    let changed = student(&mut change, id, student_id).await?;
    if has_new_address || updated > 0 {
        commit(&app, change, &classroom, Action::ClassroomEnrol, json!({ "added": 0, "updated": 1 })).await?;
    }
    Ok(Json(changed))
}

/// For an invitation that reached the wrong person. The line's attempts go to whoever claims it next.
pub async fn free_line(
    app: App,
    caller: Caller,
    Path(StudentPath { id, student_id }): Path<StudentPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let classroom = classrooms::lock(&mut change, &caller, id).await?;
    let Student { email, claimed_by, from_lms, .. } = student(&mut change, id, student_id).await?;
    if from_lms {
        return Err(ApiError::conflict("from_lms", t!("The line was not freed, because the LMS says whose it is.")));
    }
    claims::free(&mut change, student_id).await?;
    claims::by_address(&mut change, claims::Of::Classroom(id)).await?;
    if let Some(email) = email
        && claimed_by.is_some()
        && student(&mut change, id, student_id).await?.claimed_by == claimed_by
    {
        let message = t!(
            "The line was not freed, because its account has verified the address {email}. If that is the wrong person's \
             address, edit the line.",
            email
        );
        return Err(ApiError::conflict("verified_address", message));
    }
    commit(&app, change, &classroom, Action::ClassroomFreeLine, json!({ "studentId": student_id })).await?;
    Ok(Done)
}
