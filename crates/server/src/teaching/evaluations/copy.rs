//! Copying an evaluation, or a classroom with all of them. A copy is a draft.

use std::collections::HashMap;

use quizhall_api::courses::Classroom;
use quizhall_api::evaluations::{self, CopyTo};
use quizhall_api::sittings::ClassroomCopy;
use quizhall_core::exam::{Exception, Settings, Sitting, Terms};
use quizhall_core::id::{ClassroomId, EvaluationId};
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::edit::apply;
use super::manage::insert;
use super::resits;
use crate::bank::large;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};
use crate::teaching::courses::classrooms;
use crate::teaching::exam::items::{self, Current};
use crate::teaching::exam::sittings::{self, Target, audience, exceptions};
use crate::teaching::exam::store::{self, Editing, Evaluation};
use crate::teaching::grading::{copy_grading, count_alike};
use crate::teaching::room;

/// Without `days_later` they have no dates.
fn settings_of_copy(original: &Evaluation, days_later: Option<i32>) -> Result<Settings, Invalid> {
    let terms = original.settings().terms();
    let is_before_the_end =
        |&planned: &_| [terms.due_at, terms.closes_at].into_iter().flatten().all(|end| planned < end);
    let planned = Terms { opens_at: original.planned_opening.filter(is_before_the_end).or(terms.opens_at), ..terms };
    let Terms { opens_at, closes_at, due_at, .. } =
        days_later.map(|days| planned.later(&original.calendar(), days)).transpose()?.unwrap_or_default();
    Ok(Settings { opens_at, closes_at, due_at, ..original.settings().clone() })
}

/// Gives the copy the groups' sittings, and the audience. What was granted to one student was for that once.
async fn copy_sittings(editing: &mut Editing, original: &Evaluation, days_later: i32) -> Result<(), ApiError> {
    let (Editing { change, evaluation, .. }, calendar) = (editing, original.calendar());
    let (now, mut of_groups) = (change.now, exceptions::read(change, original).await?);
    of_groups.retain(|(target, _)| target.group().is_some());
    for (_, Exception { sitting, access_code }) in &mut of_groups {
        *sitting = Sitting { terms: sitting.terms.later(&calendar, days_later)?, ..Sitting::default() };
        *access_code = room::settings::renewed_code(access_code.as_deref())?;
    }
    exceptions::write(change, evaluation, &of_groups).await?;
    let is_kept = |target: &Target| target.group().is_some() || evaluation.classroom_id == original.classroom_id;
    let targets: Option<Vec<Target>> =
        audience::read(change, original).await?.map(|targets| targets.into_iter().filter(is_kept).collect());
    audience::write(change, evaluation, targets.as_deref()).await?;
    sittings::renew_audience(change, evaluation, now).await?;
    Ok(())
}

/// A copy whose draws have the candidates that the original's have, so that it needs no pool to be in reach.
pub async fn frozen(
    change: Change,
    original: &Evaluation,
    classroom: ClassroomId,
    title: &str,
    days_later: Option<i32>,
) -> Result<Editing, ApiError> {
    let (home, settings) = ((original.course_id, Some(classroom)), settings_of_copy(original, days_later)?);
    let mut editing = insert(change, home, title, original.mode, &settings).await?;
    room::settings::carry_over(&mut editing.change, original, &mut editing.evaluation).await?;
    items::duplicate(&mut editing.change, original.id, &mut editing.evaluation).await?;
    Ok(editing)
}

pub async fn evaluation(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(CopyTo { classroom_id, title, days_later, changes }): Json<CopyTo>,
) -> Result<Created<evaluations::Evaluation>, ApiError> {
    let (original, _) = store::load(&app, &caller, id).await?;
    if days_later.is_some() && classroom_id.is_none() {
        return Err(Invalid::new("daysLater", t!("A template has no dates.")).into());
    }
    let mut change = app.change(&caller).await?;
    if let Some(classroom) = classroom_id
        && classrooms::lock(&mut change, &caller, classroom).await?.course_id != original.course_id
    {
        return Err(Invalid::new("classroomId", t!("That classroom belongs to another course.")).into());
    }
    let (current, settings) = (Current::read(&mut change, id).await?, settings_of_copy(&original, days_later)?);
    let title = title.as_ref().unwrap_or(&original.title);
    let mut editing = insert(change, (original.course_id, classroom_id), title, original.mode, &settings).await?;
    room::settings::carry_over(&mut editing.change, &original, &mut editing.evaluation).await?;
    items::write(&mut editing.change, &mut editing.evaluation, &current, &current.wanted()).await?;
    if let Some(days) = days_later.filter(|_| !caller.is_tool()) {
        copy_sittings(&mut editing, &original, days).await?;
        if classroom_id == original.classroom_id {
            count_alike(&mut editing.change, id, editing.evaluation.id).await?;
        }
    }
    if let Some(changes) = &changes {
        apply(&app, &mut editing, changes).await?;
    }
    editing.finish(&app, Action::EvaluationCreate, json!({ "template": classroom_id.is_none() })).await.map(Created)
}

pub async fn classroom(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<ClassroomId>>,
    Json(ClassroomCopy { name, days_later }): Json<ClassroomCopy>,
) -> Result<Created<Classroom>, ApiError> {
    let course = classrooms::load(&mut app.db.reader(), &caller, id).await?.course_id;
    let questions = sql("SELECT COUNT(*) FROM all_evaluations e JOIN evaluation_items i ON i.evaluation_id = e.id
         JOIN item_questions q ON q.item_id = i.id WHERE e.classroom_id = $1 AND NOT e.archived");
    let (questions,) = questions.bind(id).one(&mut app.db.reader()).await?;
    large::refuse_during_exams(&app, questions).await?;
    let mut change = app.change(&caller).await?;
    let new = classrooms::insert(&mut change, course, &name).await?;
    let originals = store::select().with("WHERE classroom_id = $? AND NOT archived ORDER BY id", id);
    let mut copies = HashMap::new();
    for original in originals.all::<Evaluation>(&mut change).await? {
        let mut editing = frozen(change, &original, new.id, &original.title, Some(days_later)).await?;
        copy_sittings(&mut editing, &original, days_later).await?;
        let Editing { change: own, evaluation, .. } = &mut editing;
        if let Some(&first) = original.resit_of.and_then(|first| copies.get(&first)) {
            resits::link(own, evaluation.id, first).await?;
            evaluation.resit_counts = original.resit_counts;
        }
        evaluation.write(own).await?;
        copies.insert(original.id, evaluation.id);
        change = editing.change;
    }
    copy_grading(&mut change, id, new.id, &copies).await?;
    let decks = sql("INSERT INTO decks (classroom_id, name, question_count, blob_hash, question_ids)
         SELECT $2, name, question_count, blob_hash, question_ids FROM decks WHERE classroom_id = $1 ORDER BY id");
    decks.bind(id).bind(new.id).run(&mut change).await?;
    change.commit(Action::ClassroomCreate, new.id, json!({ "classroom": new.name, "copyOf": id })).await?;
    Ok(Created(new))
}
