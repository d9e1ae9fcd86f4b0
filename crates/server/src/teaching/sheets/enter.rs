//! Entering one question. Until its sheet is finished that changes no result, and afterwards it corrects the attempt.

use std::collections::HashMap;

use quizhall_api::sheets::{EnteredItem, EnteredSheet, EntryReceipt, SheetEntry};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Entry, Place};
use quizhall_core::id::{AttemptId, EvaluationId, ItemQuestionId};
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::marked::{self, Marked, Score, Scored};
use super::stored::{self, Sheet, SheetPath, Typed};
use super::{holders, printouts};
use crate::db::{Conn, DbError};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};
use crate::platform::work;
use crate::teaching::exam::answers::{self, Answer};
use crate::teaching::exam::papers;
use crate::teaching::exam::store::{self, Editing, Evaluation};

const MAX_ANSWER_BYTES: usize = 512 * 1024;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EntryPath {
    id: EvaluationId,
    code: String,
    item_id: ItemQuestionId,
}

/// Each entry as it stands, with its revision.
async fn entries(conn: &mut Conn, sheet: &Sheet) -> Result<HashMap<ItemQuestionId, (Entry, i64)>, DbError> {
    let Some(attempt) = sheet.attempt_id else {
        let typed = sheet.typed(conn, None).await?;
        return Ok(typed.into_iter().map(|(id, typed)| (id, (typed.entry, typed.revision))).collect());
    };
    let answers: Vec<Answer> = answers::answers().with("WHERE a.id = $?", attempt).all(conn).await?;
    Ok(answers
        .iter()
        .map(|answer| (answer.item_question_id, (marked::entry_of(answer), answer.grade_revision)))
        .collect())
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(SheetPath { id, code }): Path<SheetPath>,
) -> Result<Json<EnteredSheet>, ApiError> {
    let (evaluation, _) = store::load(&app, &caller, id).await?;
    let (paper, mut conn) = (papers::of(&app, &evaluation).await?, app.db.reader());
    let sheet = Sheet::read(&mut conn, id, &code).await?;
    let seat = sheet.seat(&mut conn, &evaluation).await?;
    let student =
        holders::read(&mut conn, &evaluation, Some(seat.id)).await?.pop().ok_or_else(|| missing(Sought::Student))?;
    let mut entries = entries(&mut conn, &sheet).await?;
    let item = |place: Place| {
        let (entry, revision) = entries.remove(&place.question.id).unwrap_or_default();
        let is_complete = sheet.attempt_id.is_some() || entry.is_complete(&place.question.content.config);
        let Entry { answer, points, part_points, rest_is_blank } = entry;
        let answer = if answer.is_null() { answer } else { place.to_shown(&answer).unwrap_or_default() };
        let entry = SheetEntry { answer, points, part_points, rest_is_blank, revision };
        EnteredItem { question: printouts::item(&place, sheet.mark(), false), entry, is_complete }
    };
    Ok(Json(EnteredSheet { student, items: paper.places(&sheet.questions.0).map(item).collect() }))
}

/// An entry that has been checked and graded, by the evaluation and the sheet as they were read.
struct Checked<'a> {
    evaluation: &'a Evaluation,
    sheet: &'a Sheet,
    place: &'a Place<'a>,
    entry: Entry,
    score: Score,
    read_revision: i64,
}

impl Checked<'_> {
    async fn still_holds(&self, conn: &mut Conn, locked: &Evaluation) -> Result<bool, ApiError> {
        stored::check_takes_entries(locked)?;
        let sheet = Sheet::read(conn, locked.id, &self.sheet.code).await?;
        Ok(locked.revision == self.evaluation.revision && sheet.attempt_id == self.sheet.attempt_id)
    }

    /// The revision to write it under, or `None` if it is stored already, as when a reply was lost.
    fn next_revision(&self, stored: &Entry, revision: i64) -> Result<Option<i64>, ApiError> {
        if *stored == self.entry {
            return Ok(None);
        }
        if revision != self.read_revision {
            return Err(ApiError::conflict(
                "entry_conflict",
                t!("Someone has changed this entry since you opened the paper."),
            ));
        }
        Ok(Some(revision + 1))
    }

    /// Like a student's save, it is no event for the audit log.
    async fn note(self, app: &App, caller: &Caller) -> Result<Option<EntryReceipt>, ApiError> {
        let (question, mut tx) = (self.place.question, app.db.begin().await?);
        let locked = store::read_locked(&mut tx, self.evaluation.id).await?;
        if !self.still_holds(&mut tx, &locked).await? {
            return Ok(None);
        }
        let before = self.sheet.typed(&mut tx, Some(question.id)).await?.remove(&question.id);
        let (stored, mut revision) = before.map(|typed| (typed.entry, typed.revision)).unwrap_or_default();
        let is_complete = self.entry.is_complete(&question.content.config);
        if let Some(next) = self.next_revision(&stored, revision)? {
            revision = next;
            let typed = Typed { entry: self.entry, revision, by: caller.user };
            self.sheet.store(&mut tx, question.id, typed, is_complete).await?;
            tx.commit().await?;
        }
        Ok(Some(EntryReceipt { revision, is_complete }))
    }

    async fn correct(self, app: &App, caller: &Caller, attempt: AttemptId) -> Result<Option<EntryReceipt>, ApiError> {
        let question = self.place.question;
        if !self.entry.is_complete(&question.content.config) {
            return Err(Invalid::new(
                "points",
                t!("An open answer of a finished paper needs points. Give 0 if it is blank."),
            )
            .into());
        }
        let mut editing = Editing::begin(app, caller, self.evaluation.id, StaffRole::Assistant).await?;
        let Editing { change, evaluation, .. } = &mut editing;
        if !self.still_holds(change, evaluation).await? {
            return Ok(None);
        }
        let before = answers::one(change, attempt, question.id).await?;
        let Some(revision) = self.next_revision(&marked::entry_of(&before), before.grade_revision)? else {
            return Ok(Some(EntryReceipt { revision: before.grade_revision, is_complete: true }));
        };
        let (mut marked, by) = (Marked::default(), caller.user);
        marked.add(
            before,
            Scored { place: self.place, entry: &self.entry, score: self.score, revision, by },
            change.now,
        );
        marked.write(change).await?;
        self.sheet.store(change, question.id, Typed { entry: self.entry, revision, by }, true).await?;
        evaluation.write(change).await?;
        let payload = json!({ "step": "correct", "attemptId": attempt, "itemId": question.id });
        editing.commit_quietly(Action::EvaluationEnter, payload).await?;
        Ok(Some(EntryReceipt { revision, is_complete: true }))
    }
}

/// Gives `None` if the question was regraded, or the sheet finished, between the grading and the transaction.
async fn try_put(
    app: &App,
    caller: &Caller,
    path: &EntryPath,
    sent: &SheetEntry,
) -> Result<Option<EntryReceipt>, ApiError> {
    let (evaluation, _) = store::load(app, caller, path.id).await?;
    let sheet = Sheet::read(&mut app.db.lookup(), path.id, &path.code).await?;
    stored::check_takes_entries(&evaluation)?;
    let seat = sheet.seat(&mut app.db.lookup(), &evaluation).await?;
    if sheet.attempt_id.is_none() {
        holders::next_attempt(&mut app.db.lookup(), &evaluation, &seat).await?;
    }
    let paper = papers::of(app, &evaluation).await?;
    let place = paper.place(&sheet.questions.0, path.item_id).ok_or_else(|| missing(Sought::Item))?;
    let entry = Entry {
        answer: if sent.answer.is_null() { Value::Null } else { place.to_stored(&sent.answer)? },
        points: sent.points,
        part_points: sent.part_points.clone(),
        rest_is_blank: sent.rest_is_blank || sheet.attempt_id.is_some(),
    };
    entry.check(&place.question.content.config, place.item.points)?;
    let entry = entry.tidied();
    let score = marked::score(app, &evaluation, &paper, &place, &entry).await?;
    let checked =
        Checked { evaluation: &evaluation, sheet: &sheet, place: &place, entry, score, read_revision: sent.revision };
    match sheet.attempt_id {
        Some(attempt) => checked.correct(app, caller, attempt).await,
        None => checked.note(app, caller).await,
    }
}

pub async fn put(
    app: App,
    caller: Caller,
    Path(path): Path<EntryPath>,
    Json(sent): Json<SheetEntry>,
) -> Result<Json<EntryReceipt>, ApiError> {
    if sent.answer.to_string().len() > MAX_ANSWER_BYTES {
        return Err(ApiError::too_large(t!("An answer is at most {max} KiB.", max = MAX_ANSWER_BYTES >> 10)));
    }
    work::until_current(|| try_put(&app, &caller, &path, &sent)).await.map(Json)
}
