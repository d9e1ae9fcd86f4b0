//! A run's questions as its learner may see them. `Item::shown` is the one place that lets a key out.

use quizhall_api::practice::{FeedbackTime, ItemFilter, ItemResult, Outcome, OwnMarks, RunItem};
use quizhall_core::id::{QuestionId, RunId};
use quizhall_core::question::{Content, Layout, Verdict};
use quizhall_core::time::Timestamp;

use quizhall_core::schedule::Rating;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::catch_up;
use super::runs::{self, RunRow};
use crate::db::{self, Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};

const DEFAULT_LIMIT: u64 = 50;
const MAX_LIMIT: u64 = 200;

#[derive(Deserialize, JsonSchema)]
pub struct ItemPath {
    pub id: RunId,
    /// From 1.
    pub position: u64,
}

#[derive(Deserialize)]
pub struct Item {
    pub position: u64,
    pub question_id: QuestionId,
    pub content: Stored<Content>,
    pub layout: Stored<Layout>,
    /// By written positions.
    pub answer: Option<Stored<Value>>,
    pub verdicts: Option<Stored<Vec<Verdict>>>,
    pub answered_at: Option<Timestamp>,
    pub hundredths: Option<i64>,
    pub rating: Option<Rating>,
    category: Option<String>,
    disabled: bool,
    important: bool,
}

pub fn outcome(run: &RunRow, is_answered: bool, hundredths: Option<i64>) -> Outcome {
    match hundredths.filter(|_| run.tells()) {
        Some(100..) => Outcome::Right,
        Some(1..) => Outcome::Partly,
        Some(_) => Outcome::Wrong,
        None if is_answered => Outcome::Answered,
        None => Outcome::Unanswered,
    }
}

impl Item {
    pub fn shown(self, run: &RunRow) -> RunItem {
        let Self {
            position,
            question_id,
            content: Stored(content),
            layout: Stored(layout),
            hundredths,
            rating,
            disabled,
            important,
            ..
        } = self;
        let is_answered = self.answer.is_some();
        let answer = self.answer.and_then(|Stored(answer)| content.as_shown(&layout, &answer).ok()).unwrap_or_default();
        let result = (run.finished_at.is_some() || is_answered && run.tells()).then(|| ItemResult {
            hundredths: if is_answered { hundredths } else { Some(0) },
            rating,
            parts: content.parts(&layout, self.verdicts.as_ref().map(|Stored(verdicts)| &verdicts[..])),
            key: content.shown_key(&layout),
            explanation: content.explanation.clone(),
        });
        RunItem {
            position,
            question_id,
            category: self.category.filter(|_| !run.hide_category || result.is_some()),
            format: content.format,
            shown: content.view(&layout),
            marks: OwnMarks { disabled, important },
            outcome: outcome(run, is_answered, hundredths),
            answer,
            result,
        }
    }
}

fn of_run(run: &RunRow) -> db::Query {
    sql("SELECT i.position, i.question_id, v.content, i.layout, i.answer, i.verdicts, i.answered_at,
                i.hundredths, i.rating, q.category,
                m.disabled IS TRUE AS disabled, m.important IS TRUE AS important
         FROM run_items i JOIN questions q ON q.id = i.question_id
         JOIN question_versions v ON v.question_id = i.question_id AND v.number = i.version
         LEFT JOIN marks m ON m.question_id = i.question_id AND m.user_id = $2 WHERE i.run_id = $1")
    .bind(run.id)
    .bind(run.user_id)
}

pub async fn load(conn: &mut Conn, run: &RunRow, position: u64) -> Result<Item, ApiError> {
    let item = of_run(run).with("AND i.position = $?", position).optional(conn).await?;
    item.ok_or_else(|| ApiError::not_found(format!("The run has no question at position {position}.")))
}

/// The first item after `position` that is still to be done, or else the first one before it.
pub async fn next(conn: &mut Conn, run: &RunRow, position: u64) -> Result<Option<RunItem>, DbError> {
    if run.finished_at.is_some() {
        return Ok(None);
    }
    let undone = if run.feedback == FeedbackTime::Each { "AND i.hundredths IS NULL" } else { "AND i.answer IS NULL" };
    for after in [position, 0] {
        let query = of_run(run).then(undone).with("AND i.position > $? ORDER BY i.position LIMIT 1", after);
        if let Some(item) = query.optional::<Item>(conn).await? {
            return Ok(Some(item.shown(run)));
        }
    }
    Ok(None)
}

pub async fn show(
    app: App,
    caller: Caller,
    Path(ItemPath { id, position }): Path<ItemPath>,
) -> Result<Json<RunItem>, ApiError> {
    let mut conn = app.db.reader();
    let run = runs::load(&mut conn, &caller, id).await?;
    Ok(Json(load(&mut conn, &run, position).await?.shown(&run)))
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<RunId>>,
    Query(ItemFilter { failed, after, limit }): Query<ItemFilter>,
) -> Result<Json<Vec<RunItem>>, ApiError> {
    catch_up(&app, caller.user).await?;
    let mut conn = app.db.reader();
    let run = runs::load(&mut conn, &caller, id).await?;
    let failures = match () {
        () if !failed => "",
        () if run.finished_at.is_some() => "AND COALESCE(i.hundredths, 0) < 100",
        () if run.tells() => "AND i.hundredths < 100",
        () => "AND FALSE",
    };
    let query = of_run(&run).then(failures).with("AND i.position > $?", after);
    let items = query.with("ORDER BY i.position LIMIT $?", limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT));
    Ok(Json(items.all::<Item>(&mut conn).await?.into_iter().map(|item| item.shown(&run)).collect()))
}
