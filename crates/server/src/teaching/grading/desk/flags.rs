//! Answers that are flagged for the owners. Next hands out none while its flag is open.

use quizhall_api::desk::{AnswerFlag, NewFlag, Settlement};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{AttemptId, EvaluationId, ItemQuestionId, UserId};
use quizhall_core::question::Config;
use quizhall_core::text::{Subject, check_optional, check_required};
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::Desk;
use crate::db::{Conn, DbError, Query, Value, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Done, Json, Path};
use crate::teaching::exam::handed::Names;
use crate::teaching::exam::store::Editing;
use crate::teaching::exam::{dealt, handed, stripping};
use crate::teaching::grading::pile::QuestionPath;

const MAX_NOTE_CHARS: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlagPath {
    id: EvaluationId,
    flag_id: i64,
}

#[derive(Deserialize)]
struct Row {
    id: i64,
    item_question_id: ItemQuestionId,
    attempt_id: AttemptId,
    part: Option<usize>,
    note: String,
    raised_by: UserId,
    name: String,
    raised_at: Timestamp,
    settled_at: Option<Timestamp>,
    reply: Option<String>,
}

/// Wants a `WHERE` on `f`, or on its attempt `a`.
pub fn all() -> Query {
    sql("SELECT f.id, f.item_question_id, f.attempt_id, f.part, f.note, f.raised_by, u.name, f.raised_at, f.settled_at, f.reply
         FROM answer_flags f JOIN attempts a ON a.id = f.attempt_id JOIN users u ON u.id = f.raised_by")
}

/// They name attempts by their own ids.
pub async fn read(conn: &mut Conn, caller: &Caller, role: StaffRole, flags: Query) -> Result<Vec<AnswerFlag>, DbError> {
    let rows: Vec<Row> = flags.then("ORDER BY f.id").all(conn).await?;
    let flag = |row: Row| AnswerFlag {
        id: row.id,
        question_id: row.item_question_id,
        attempt_id: row.attempt_id,
        part: row.part,
        note: row.note,
        raised_by: (role > StaffRole::Grader).then_some(row.name),
        is_own: row.raised_by == caller.user,
        raised_at: row.raised_at,
        is_settled: row.settled_at.is_some(),
        reply: row.reply,
    };
    Ok(rows.into_iter().map(flag).collect())
}

/// Those that the caller may read, of all the attempts or only of some.
pub async fn on_question(
    conn: &mut Conn,
    caller: &Caller,
    desk: &Desk,
    names: &Names,
    attempts: Option<Value>,
) -> Result<Vec<AnswerFlag>, DbError> {
    let flags = all().with("WHERE f.item_question_id = $?", desk.question).with_some("AND a.id IN ($?)", attempts);
    let named = |flag: AnswerFlag| Some(AnswerFlag { attempt_id: names.of(flag.attempt_id)?, ..flag });
    Ok(read(conn, caller, desk.role, flags).await?.into_iter().filter_map(named).collect())
}

pub async fn raise(
    app: App,
    caller: Caller,
    Path(path): Path<QuestionPath>,
    Json(NewFlag { attempt_id: name, part, note }): Json<NewFlag>,
) -> Result<Created<AnswerFlag>, ApiError> {
    let desk = Desk::open(&app, &caller, path).await?;
    let attempt = handed::answer(&app, &caller, name, desk.question).await?.attempt;
    let dealt = dealt::of(&mut app.db.lookup(), attempt.id).await?;
    if attempt.evaluation_id != desk.evaluation.id || dealt.iter().all(|dealt| dealt.id != desk.question) {
        return Err(missing(Sought::Attempt));
    }
    if attempt.ended_at.is_none() {
        return Err(ApiError::conflict("attempt_open", t!("The student is still at work on it.")));
    }
    let parts = if let Config::Parts(parts) = &desk.asked()?.1.content.config { parts.parts.len() } else { 0 };
    if part.is_some_and(|part| part >= parts) {
        return Err(Invalid::new("part", t!("The question has no such part. Parts count from 0.")).into());
    }
    check_required("note", Subject::FlagNote, note.trim(), MAX_NOTE_CHARS)?;

    let mut editing = Editing::begin(&app, &caller, desk.evaluation.id, StaffRole::Grader).await?;
    let (now, change) = (editing.change.now, &mut editing.change);
    stripping::refuse_if_stripped(change, attempt.id).await?;
    let open =
        sql("SELECT part FROM answer_flags WHERE attempt_id = $1 AND item_question_id = $2 AND settled_at IS NULL");
    let open: Vec<Option<usize>> = open.bind(attempt.id).bind(desk.question).column(change).await?;
    if open.contains(&part) {
        return Err(ApiError::conflict("already_flagged", t!("This answer is flagged already.")));
    }
    let insert = sql("INSERT INTO answer_flags (attempt_id, item_question_id, part, note, raised_by, raised_at)
         VALUES ($1, $2, $3, $4, $5, $6) RETURNING id");
    let insert = insert.bind(attempt.id).bind(desk.question).bind(part).bind(note.trim()).bind(caller.user).bind(now);
    let (id,): (i64,) = insert.one(change).await?;
    let flag = read(change, &caller, desk.role, all().with("WHERE f.id = $?", id)).await?.pop();
    let flag = flag.ok_or_else(|| missing(Sought::Flag))?;
    editing.commit_quietly(Action::EvaluationFlag, json!({ "step": "raise", "flagId": id })).await?;
    Ok(Created(AnswerFlag { attempt_id: name, ..flag }))
}

/// Only an owner finds the flags of others.
async fn lock_open(app: &App, caller: &Caller, path: &FlagPath, needed: StaffRole) -> Result<Editing, ApiError> {
    let mut editing = Editing::begin(app, caller, path.id, needed).await?;
    let found = all().with("WHERE f.id = $?", path.flag_id).with("AND a.evaluation_id = $?", path.id);
    let flag = read(&mut editing.change, caller, editing.role, found).await?.pop();
    if flag.filter(|flag| flag.is_own || needed == StaffRole::Owner).ok_or_else(|| missing(Sought::Flag))?.is_settled {
        return Err(ApiError::conflict("flag_settled", t!("This flag has been settled already.")));
    }
    Ok(editing)
}

pub async fn settle(
    app: App,
    caller: Caller,
    Path(path): Path<FlagPath>,
    Json(Settlement { reply }): Json<Settlement>,
) -> Result<Done, ApiError> {
    let reply = reply.as_deref().map(str::trim).filter(|reply| !reply.is_empty());
    check_optional("reply", Subject::Reply, reply, MAX_NOTE_CHARS)?;
    let mut editing = lock_open(&app, &caller, &path, StaffRole::Owner).await?;
    let update = sql("UPDATE answer_flags SET settled_at = $2, reply = $3 WHERE id = $1");
    update.bind(path.flag_id).bind(editing.change.now).bind(reply).run(&mut editing.change).await?;
    editing.commit_quietly(Action::EvaluationFlag, json!({ "step": "settle", "flagId": path.flag_id })).await?;
    Ok(Done)
}

pub async fn withdraw(app: App, caller: Caller, Path(path): Path<FlagPath>) -> Result<Done, ApiError> {
    let mut editing = lock_open(&app, &caller, &path, StaffRole::Grader).await?;
    sql("DELETE FROM answer_flags WHERE id = $1").bind(path.flag_id).run(&mut editing.change).await?;
    editing.commit_quietly(Action::EvaluationFlag, json!({ "step": "withdraw", "flagId": path.flag_id })).await?;
    Ok(Done)
}
