//! A run's questions as its learner may see them. `Item::shown` is the one place that lets a key out.

use quizhall_api::practice::{FeedbackTime, ItemFilter, ItemResult, Outcome, OwnMarks, RunItem};
use quizhall_core::id::{QuestionId, RunId};
use quizhall_core::question::{Content, Layout, Part, Verdict};
use quizhall_core::t;
use quizhall_core::time::Timestamp;

use quizhall_core::schedule::Rating;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::runs::{self, RunRow};
use super::{catch_up, judging};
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

#[derive(Clone, Deserialize)]
pub struct Item {
    pub position: u64,
    pub repeats: Option<u64>,
    pub question_id: QuestionId,
    pub version: i64,
    pub content: Stored<Content>,
    pub layout: Stored<Layout>,
    /// By written positions.
    pub answer: Option<Stored<Value>>,
    pub verdicts: Option<Stored<Vec<Verdict>>>,
    pub answered_at: Option<Timestamp>,
    pub hundredths: Option<i64>,
    pub rating: Option<Rating>,
    /// What grading gave, if the learner then said that they were right.
    pub overruled_hundredths: Option<i64>,
    pub hints_taken: usize,
    pub category: Option<String>,
    pub disabled: bool,
    pub important: bool,
    pub note: Option<String>,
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
    /// Where its question was first asked in the run.
    pub fn first_position(&self) -> u64 {
        self.repeats.unwrap_or(self.position)
    }

    pub fn hints_left(&self, run: &RunRow) -> usize {
        let is_asked = run.feedback == FeedbackTime::Each && run.finished_at.is_none() && self.answer.is_none();
        if is_asked { self.content.0.hints.len().saturating_sub(self.hints_taken) } else { 0 }
    }

    /// Gives each open part the grade that the learner's rating gives it, or none while that is awaited.
    fn rate_open(&self, parts: &mut [Part]) {
        let Stored(content) = &self.content;
        if !self.answer.as_ref().is_some_and(|Stored(answer)| judging::needs_rating(content, answer)) {
            return;
        }
        let hundredths = self.rating.map(|rating| judging::share_of(rating).of_one_point());
        for (part, config) in parts.iter_mut().zip(content.config.leaves()) {
            if let Some(result) = part.result.as_mut().filter(|_| config.rules().is_graded_by_hand()) {
                (part.right, result.hundredths) = (hundredths == Some(100), hundredths);
            }
        }
    }

    /// What the log is told of a judged answer.
    pub fn recall(&self) -> Rating {
        let rating = self.rating.filter(|_| self.overruled_hundredths.is_none());
        judging::recall(self.hundredths == Some(100), rating, self.hints_taken)
    }

    pub fn clear(&mut self) {
        (self.answer, self.verdicts, self.answered_at) = (None, None, None);
        (self.hundredths, self.rating, self.overruled_hundredths) = (None, None, None);
    }

    pub async fn store(&self, conn: &mut Conn, run: &RunRow) -> Result<(), DbError> {
        sql("UPDATE run_items SET answer = $3, hundredths = $4, rating = $5, verdicts = $6, answered_at = $7,
                 overruled_hundredths = $8, version = $9, layout = $10, hints_taken = $11
             WHERE run_id = $1 AND position = $2")
        .bind(run.id)
        .bind(self.position)
        .bind(&self.answer)
        .bind(self.hundredths)
        .bind(self.rating.map(Rating::as_str))
        .bind(&self.verdicts)
        .bind(self.answered_at)
        .bind(self.overruled_hundredths)
        .bind(self.version)
        .bind(&self.layout)
        .bind(self.hints_taken)
        .run(conn)
        .await
        .map(drop)
    }

    pub fn shown(self, run: &RunRow) -> RunItem {
        let Self { position, question_id, hundredths, rating, disabled, important, .. } = self;
        let (Stored(content), Stored(layout), is_answered) = (&self.content, &self.layout, self.answer.is_some());
        let answer = self.answer.as_ref().and_then(|Stored(answer)| content.as_shown(layout, answer).ok());
        let posed = content.posed(layout, run.mark);
        let result = (run.finished_at.is_some() || is_answered && run.tells()).then(|| {
            let mut parts = posed.parts(self.verdicts.as_ref().map(|Stored(verdicts)| &verdicts[..]));
            self.rate_open(&mut parts);
            ItemResult {
                hundredths: if is_answered { hundredths } else { Some(0) },
                rating,
                parts,
                key: posed.shown_key(),
                explanation: posed.explanation(),
                overruled: self.overruled_hundredths.is_some(),
                note: self.note.clone(),
            }
        });
        RunItem {
            position,
            repeats: self.repeats,
            question_id,
            category: self.category.clone().filter(|_| !run.hide_category || result.is_some()),
            format: content.format,
            shown: posed.view(),
            marks: OwnMarks { disabled, important },
            outcome: outcome(run, is_answered, hundredths),
            answer: answer.unwrap_or_default(),
            result,
            hints: posed.hints().take(self.hints_taken).collect(),
            hints_left: self.hints_left(run),
        }
    }
}

pub fn of_run(run: &RunRow) -> db::Query {
    sql("SELECT i.position, i.question_id, v.content, i.layout, i.answer, i.verdicts, i.answered_at,
                i.hundredths, i.rating, i.repeats, i.version, i.overruled_hundredths, i.hints_taken,
                q.category, n.text AS note,
                m.disabled IS TRUE AS disabled, m.important IS TRUE AS important
         FROM run_items i JOIN questions q ON q.id = i.question_id
         JOIN question_versions v ON v.question_id = i.question_id AND v.number = i.version
         LEFT JOIN notes n ON n.question_id = i.question_id AND n.user_id = $2
         LEFT JOIN marks m ON m.question_id = i.question_id AND m.user_id = $2 WHERE i.run_id = $1")
    .bind(run.id)
    .bind(run.user_id)
}

pub async fn load(conn: &mut Conn, run: &RunRow, position: u64) -> Result<Item, ApiError> {
    let item = of_run(run).with("AND i.position = $?", position).optional(conn).await?;
    item.ok_or_else(|| ApiError::not_found(t!("The run has no question at position {position}.", position)))
}

/// A repeat whose turn has come, or else the first item after `position` that is still to be done, or else the first of all.
pub async fn next(conn: &mut Conn, run: &RunRow, position: u64) -> Result<Option<RunItem>, DbError> {
    if run.finished_at.is_some() {
        return Ok(None);
    }
    let undone = if run.feedback == FeedbackTime::Each { "AND i.hundredths IS NULL" } else { "AND i.answer IS NULL" };
    let has_its_turn = "AND i.waits_for <= (SELECT COUNT(answer) FROM run_items WHERE run_id = $1)";
    let repeat = run.repeat_missed.then_some((has_its_turn, run.total.unsigned_abs()));
    for (which, after) in repeat.into_iter().chain([("AND i.repeats IS NULL", position), ("", 0)]) {
        let query = of_run(run).then(undone).then(which).with("AND i.position > $? ORDER BY i.position LIMIT 1", after);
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
        () if run.tells() => "AND i.hundredths < 100",
        () => "AND FALSE",
    };
    let query = of_run(&run).then(failures).with("AND i.repeats IS NULL AND i.position > $?", after);
    let items = query.with("ORDER BY i.position LIMIT $?", limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT));
    Ok(Json(items.all::<Item>(&mut conn).await?.into_iter().map(|item| item.shown(&run)).collect()))
}
