//! A sheet that is entered completely becomes an attempt that has ended, all at once. Clearing it takes that back.

use quizhall_api::sheets::SheetHolder;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::Place;
use quizhall_core::id::AttemptId;
use quizhall_core::t;
use serde_json::json;

use super::holders;
use super::marked::{self, Marked, Scored};
use super::stored::{self, Sheet, SheetPath};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::chance::random_number;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Json, Path};
use crate::platform::work;
use crate::teaching::exam::answers::Answer;
use crate::teaching::exam::store::{self, Editing, Evaluation};
use crate::teaching::exam::{dealt, papers};

/// It has ended and takes no save, as one that was handed in.
async fn insert_attempt(
    Editing { change, evaluation, .. }: &mut Editing,
    sheet: &Sheet,
) -> Result<AttemptId, ApiError> {
    let seat = sheet.seat(change, evaluation).await?;
    let number = i64::from(holders::next_attempt(change, evaluation, &seat).await?);
    let insert = sql("INSERT INTO attempts (evaluation_id, student_id, number, pile_order, started_at, seen_at, ended_at, saves_until,
             paused_before_ms, has_unsent)
         VALUES ($1, $2, $3, $4, $5, $5, $5, 0, $6, FALSE) RETURNING id");
    let insert = insert.bind(evaluation.id).bind(seat.id).bind(number).bind(random_number()?.cast_signed());
    let (attempt,) = insert.bind(change.now).bind(evaluation.paused_ms).one(change).await?;
    dealt::store(change, vec![(attempt, &sheet.questions)]).await?;
    sql("UPDATE sheets SET attempt_id = $2 WHERE id = $1").bind(sheet.id).bind(attempt).run(change).await?;
    Ok(attempt)
}

/// Gives `None` if a key or an entry changed between the grading and the transaction.
async fn try_finish(app: &App, caller: &Caller, path: &SheetPath) -> Result<Option<(Evaluation, Sheet)>, ApiError> {
    let (read, _) = store::load(app, caller, path.id).await?;
    let sheet = Sheet::read(&mut app.db.lookup(), path.id, &path.code).await?;
    if sheet.attempt_id.is_some() {
        return Ok(Some((read, sheet)));
    }
    stored::check_takes_entries(&read)?;
    let (paper, typed) = (papers::of(app, &read).await?, sheet.typed(&mut app.db.reader(), None).await?);
    let places: Vec<Place> = paper.places(&sheet.questions.0).collect();
    let mut all = Vec::with_capacity(places.len());
    for (number, place) in (1..).zip(&places) {
        let own = typed.get(&place.question.id).filter(|own| own.entry.is_complete(&place.question.content.config));
        let own = own.ok_or_else(|| {
            ApiError::conflict("entries_missing", t!("Question {number} of this paper is not entered yet.", number))
        })?;
        let score = marked::score(app, &read, &paper, place, &own.entry).await?;
        all.push(Scored { place, entry: &own.entry, score, revision: own.revision, by: own.by });
    }

    let mut editing = Editing::begin(app, caller, path.id, StaffRole::Assistant).await?;
    let Editing { change, evaluation, .. } = &mut editing;
    stored::check_takes_entries(evaluation)?;
    if evaluation.revision != read.revision
        || Sheet::read(change, path.id, &path.code).await?.attempt_id.is_some()
        || sheet.typed(change, None).await? != typed
    {
        return Ok(None);
    }
    let (attempt, mut marked) = (insert_attempt(&mut editing, &sheet).await?, Marked::default());
    for scored in all {
        marked.add(Answer::blank(attempt, scored.place.question.id), scored, editing.change.now);
    }
    marked.write(&mut editing.change).await?;
    let payload = json!({ "step": "finish", "attemptId": attempt, "studentId": sheet.student_id });
    let evaluation = editing.commit(app, Action::EvaluationEnter, payload).await?;
    Ok(Some((evaluation, sheet)))
}

/// Finishing what is finished changes nothing.
pub async fn finish(app: App, caller: Caller, Path(path): Path<SheetPath>) -> Result<Json<SheetHolder>, ApiError> {
    let (evaluation, sheet) = work::until_current(|| try_finish(&app, &caller, &path)).await?;
    let holder = holders::read(&mut app.db.reader(), &evaluation, Some(sheet.student_id)).await?.pop();
    holder.map(Json).ok_or_else(|| missing(Sought::Student))
}

/// For a paper that was entered under the wrong name. The sheet itself stays.
pub async fn clear(app: App, caller: Caller, Path(SheetPath { id, code }): Path<SheetPath>) -> Result<Done, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let Editing { change, evaluation, .. } = &mut editing;
    let sheet = Sheet::read(change, id, &code).await?;
    stored::refuse_if_released(evaluation)?;
    if let Some(attempt) = sheet.attempt_id {
        if sql("SELECT 1 FROM released_outcomes WHERE attempt_id = $1").bind(attempt).exists(change).await? {
            return Err(ApiError::conflict(
                "was_released",
                t!(
                    "This paper's result was once released, so it cannot be cleared. Its entries can still be corrected."
                ),
            ));
        }
        sql("UPDATE sheets SET attempt_id = NULL WHERE id = $1").bind(sheet.id).run(change).await?;
        sql("DELETE FROM grade_changes WHERE attempt_id = $1").bind(attempt).run(change).await?;
        sql("DELETE FROM attempts WHERE id = $1").bind(attempt).run(change).await?;
    }
    if sql("DELETE FROM sheet_entries WHERE sheet_id = $1").bind(sheet.id).run(change).await? > 0 {
        editing
            .commit(&app, Action::EvaluationEnter, json!({ "step": "clear", "studentId": sheet.student_id }))
            .await?;
    }
    Ok(Done)
}
