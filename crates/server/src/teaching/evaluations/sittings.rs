//! Setting an evaluation's exceptions and its audience.

use std::collections::{HashMap, HashSet};

use quizhall_api::sittings::{self as api, Audience};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::room::check_code;
use quizhall_core::exam::{Exception, Mode, State, Terms};
use quizhall_core::id::EvaluationId;
use quizhall_core::language::number;
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use serde_json::json;

use crate::db::{Conn, DbError};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{AnyJson, ById, Json, Path};
use crate::teaching::courses::classrooms;
use crate::teaching::exam::sittings::{self, Groups, Target, audience, exceptions};
use crate::teaching::exam::store::{self, Editing, Evaluation};

const MAX_EXCEPTIONS: usize = 1000;
const MAX_AUDIENCE: usize = 10_000;

fn described((target, Exception { sitting, access_code }): (Target, Exception)) -> api::Exception {
    let Terms { opens_at, closes_at, due_at, duration_s, max_attempts } = sitting.terms;
    let (group, student_id) = (target.group().cloned(), target.student());
    api::Exception { group, student_id, opens_at, closes_at, due_at, duration_s, max_attempts, access_code }
}

/// The classroom is locked first, as by a change of its roster, so that no group changes meanwhile.
async fn begin(app: &App, caller: &Caller, id: EvaluationId) -> Result<Editing, ApiError> {
    let classroom = store::load(app, caller, id).await?.0.classroom_id;
    let classroom =
        classroom.ok_or_else(|| ApiError::conflict("illegal_transition", t!("A template has no students.")))?;
    let mut change = app.change(caller).await?;
    let is_shelved = classrooms::lock(&mut change, caller, classroom).await?.archived;
    let editing = Editing::within(change, id, StaffRole::Assistant).await?;
    if editing.evaluation.state == State::Released {
        let message = t!("The results are released, so nobody else can sit it. Withdraw the release, or make a resit.");
        return Err(ApiError::conflict("illegal_transition", message));
    }
    if is_shelved || editing.evaluation.archived {
        return Err(ApiError::conflict("illegal_transition", t!("It is archived, or its classroom is.")));
    }
    Ok(editing)
}

/// A slip of the pen must not leave a group without its sitting.
fn check_known(target: &Target, known: &HashSet<Target>) -> Result<(), Invalid> {
    match target {
        _ if known.contains(&target.key()) => Ok(()),
        Target::Group(name) => {
            Err(Invalid::new("group", t!("No student of the classroom is in a group '{name}'.", name)))
        }
        Target::Student(id) => Err(Invalid::new("studentId", t!("The classroom has no student {id}.", id))),
    }
}

/// `had` is what the same student or group had before.
fn checked(
    given: api::Exception,
    had: Option<&Exception>,
    evaluation: &Evaluation,
    now: Timestamp,
) -> Result<Exception, Invalid> {
    let (terms, before) = (given.terms(), had.map(|had| had.sitting).unwrap_or_default());
    let access_code = given.access_code.map(|code| code.trim().to_owned()).filter(|code| !code.is_empty());
    access_code.as_deref().map(|code| check_code("accessCode", code)).transpose()?;
    if terms == Terms::default() && access_code.is_none() {
        return Err(Invalid::new("", t!("An exception needs a time, a duration, a number of attempts or a code.")));
    }
    if evaluation.mode == Mode::Exam && terms.max_attempts > Some(1) && terms.max_attempts != before.terms.max_attempts
    {
        return Err(Invalid::new("maxAttempts", t!("An exam has one attempt. For another, make a resit.")));
    }
    if terms.closes_at != before.terms.closes_at && terms.closes_at.is_some_and(|closes| closes <= now) {
        return Err(Invalid::new("closesAt", t!("That time has passed.")));
    }
    Ok(Exception { sitting: before.with_terms(terms), access_code })
}

/// The first exception whose times do not go with those beneath it, by its position.
fn misfit(
    all: &[(Target, Exception)],
    groups: &Groups,
    evaluation: &Evaluation,
    now: Timestamp,
) -> Option<(usize, Invalid)> {
    let by_key: HashMap<Target, &Exception> = all.iter().map(|(target, own)| (target.key(), own)).collect();
    let own = evaluation.settings().terms();
    all.iter().enumerate().filter(|(_, (_, own))| !own.sitting.is_closed).find_map(|(position, (target, exception))| {
        let of_groups = target.student().and_then(|student| groups.beneath(student, &by_key));
        let beneath = of_groups.map_or(own, |groups| groups.sitting.terms.over(own));
        let terms = exception.sitting.terms;
        Some((position, terms.validate_over(beneath).and(terms.over(beneath).check_due(now)).err()?))
    })
}

/// For an evaluation whose own times have changed.
pub async fn check_exceptions_fit(conn: &mut Conn, evaluation: &Evaluation, now: Timestamp) -> Result<(), ApiError> {
    let all = exceptions::read(conn, evaluation).await?;
    let Some((position, invalid)) = misfit(&all, &Groups::read(conn, evaluation).await?, evaluation, now) else {
        return Ok(());
    };
    let message =
        t!("Exception {number} would no longer fit these times. Change that exception first.", number = position + 1);
    Err(Invalid::new(invalid.field, message).into())
}

pub async fn list_exceptions(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Vec<api::Exception>>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    Ok(Json(exceptions::read(&mut app.db.reader(), &evaluation).await?.into_iter().map(described).collect()))
}

pub async fn set_exceptions(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    AnyJson(given): AnyJson<Vec<api::Exception>>,
) -> Result<Json<Vec<api::Exception>>, ApiError> {
    if given.len() > MAX_EXCEPTIONS {
        return Err(ApiError::invalid(t!(
            "An evaluation has at most {max} exceptions. Use groups.",
            max = MAX_EXCEPTIONS
        )));
    }
    let mut editing = begin(&app, &caller, id).await?;
    let Editing { change, evaluation, .. } = &mut editing;
    let (now, groups) = (change.now, Groups::read(change, evaluation).await?);
    let had: HashMap<Target, Exception> =
        exceptions::read(change, evaluation).await?.into_iter().map(|(target, had)| (target.key(), had)).collect();
    let (mut known, mut seen, mut all) = (groups.keys(), HashSet::new(), Vec::new());
    known.extend(had.keys().cloned());
    for (position, given) in given.into_iter().enumerate() {
        let at = |invalid: Invalid| invalid.within(&position.to_string());
        let target = Target::of(given.group.as_ref().map(|name| name.trim().to_owned()), given.student_id);
        let target =
            target.ok_or_else(|| at(Invalid::new("", t!("An exception has either `group` or `studentId`."))))?;
        check_known(&target, &known).map_err(at)?;
        if !seen.insert(target.key()) {
            return Err(
                at(Invalid::new("", t!("That student or group has an exception already. Change that one."))).into()
            );
        }
        if let Some(student) = target.student().filter(|_| !had.contains_key(&target))
            && !audience::includes(change, evaluation, student).await?
        {
            return Err(at(Invalid::new("studentId", t!("It is not for that student. Add them first."))).into());
        }
        let exception = checked(given, had.get(&target.key()), evaluation, now).map_err(at)?;
        all.push((target, exception));
    }
    if let Some((position, invalid)) = misfit(&all, &groups, evaluation, now) {
        return Err(invalid.within(&position.to_string()).into());
    }
    exceptions::write(change, evaluation, &all).await?;
    if sittings::renew(change, evaluation, now).await? > 0 {
        let message = t!("Nothing was changed, because that would end the attempt of a student who is at work on it.");
        return Err(ApiError::conflict("attempt_under_way", message));
    }
    editing.commit(&app, Action::EvaluationSittings, json!({ "exceptions": all.len() })).await?;
    Ok(Json(all.into_iter().map(described).collect()))
}

async fn audience_of(conn: &mut Conn, evaluation: &Evaluation) -> Result<Option<Audience>, DbError> {
    Ok(audience::read(conn, evaluation).await?.map(|targets| Audience {
        groups: targets.iter().filter_map(Target::group).cloned().collect(),
        student_ids: targets.iter().filter_map(Target::student).collect(),
    }))
}

pub async fn show_audience(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<Option<Audience>>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    Ok(Json(audience_of(&mut app.db.reader(), &evaluation).await?))
}

async fn checked_audience(conn: &mut Conn, evaluation: &Evaluation, given: Audience) -> Result<Vec<Target>, ApiError> {
    let groups = given.groups.iter().map(|name| Target::Group(name.trim().to_owned()));
    let mut targets: Vec<Target> = groups.chain(given.student_ids.into_iter().map(Target::Student)).collect();
    if !(1..=MAX_AUDIENCE).contains(&targets.len()) {
        return Err(Invalid::new(
            "studentIds",
            t!("Choose from 1 to {max} groups and students.", max = number(MAX_AUDIENCE)),
        )
        .into());
    }
    let (mut known, mut seen) = (Groups::read(conn, evaluation).await?.keys(), HashSet::new());
    known.extend(audience::read(conn, evaluation).await?.iter().flatten().map(Target::key));
    targets.retain(|target| seen.insert(target.key()));
    for target in &targets {
        check_known(target, &known).map_err(|invalid| Invalid::new(format!("{}s", invalid.field), invalid.message))?;
    }
    Ok(targets)
}

/// Those who have begun stay in it.
pub async fn write_audience(editing: &mut Editing, given: Option<Audience>) -> Result<(), ApiError> {
    let Editing { change, evaluation, .. } = editing;
    let now = change.now;
    let targets = match given {
        Some(given) => Some(checked_audience(change, evaluation, given).await?),
        None => None,
    };
    audience::write(change, evaluation, targets.as_deref()).await?;
    sittings::renew_audience(change, evaluation, now).await?;
    Ok(())
}

pub async fn set_audience(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    AnyJson(given): AnyJson<Option<Audience>>,
) -> Result<Json<Option<Audience>>, ApiError> {
    let mut editing = begin(&app, &caller, id).await?;
    write_audience(&mut editing, given).await?;
    let payload = json!({ "forEveryone": !editing.evaluation.has_audience });
    let evaluation = editing.commit(&app, Action::EvaluationSittings, payload).await?;
    Ok(Json(audience_of(&mut app.db.reader(), &evaluation).await?))
}
