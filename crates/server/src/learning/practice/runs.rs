//! A run is its learner's alone, for as long as they may read its pool.

use std::collections::HashSet;

use quizhall_api::practice::{FeedbackTime, GridCell, Run, RunMode, RunPage, RunSummary};
use quizhall_core::id::{PoolId, RunId, ScoreId, UserId};
use quizhall_core::question::is_blank;
use quizhall_core::question::parts::PartsAnswer;
use quizhall_core::score::Tally;
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use quizhall_core::variables::DecimalMark;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{catch_up, categories, items};
use crate::bank::pools::{self, Pool};
use crate::db::{self, Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path, Query};

#[derive(Clone, Deserialize)]
pub struct RunRow {
    pub id: RunId,
    pub pool_id: PoolId,
    pub user_id: UserId,
    pub mode: RunMode,
    pub feedback: FeedbackTime,
    pub repeat_missed: bool,
    pub shuffle_choices: bool,
    pub hide_category: bool,
    pub total: i64,
    pub started_at: Timestamp,
    pub deadline: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    pub score_id: Option<ScoreId>,
    /// Those by whose weights it was drawn.
    pub categories: Option<Stored<Vec<String>>>,
    /// How its learner writes decimals, as this request tells.
    #[serde(skip)]
    pub mark: DecimalMark,
}

impl RunRow {
    /// Whether the learner may know how their answers fared.
    pub fn tells(&self) -> bool {
        self.feedback == FeedbackTime::Each || self.finished_at.is_some()
    }

    /// How many questions were answered, and how many of them fully right at the first try.
    pub async fn counts(&self, conn: &mut Conn) -> Result<(u64, u64), DbError> {
        let counts = "SELECT COUNT(answer), COUNT(CASE WHEN hundredths = 100 THEN 1 END) FROM run_items
             WHERE run_id = $1 AND repeats IS NULL";
        sql(counts).bind(self.id).one(conn).await
    }

    pub async fn summary(&self, conn: &mut Conn) -> Result<RunSummary, DbError> {
        let Self {
            id, pool_id, mode, feedback, shuffle_choices, hide_category, started_at, deadline, finished_at, ..
        } = *self;
        let (answered, right) = self.counts(conn).await?;
        let more = sql(
            "SELECT (SELECT COUNT(*) FROM run_items WHERE run_id = $1 AND repeats IS NOT NULL AND hundredths IS NULL),
                (SELECT position FROM run_items WHERE run_id = $1 AND answered_at IS NOT NULL
                 ORDER BY answered_at DESC, position DESC LIMIT 1),
                (SELECT COUNT(*) FROM run_items i JOIN cards c ON c.question_id = i.question_id AND c.user_id = $2
                 WHERE $3 AND i.run_id = $1 AND i.repeats IS NULL AND c.missed)",
        );
        let (to_repeat, last_answered, mistakes): (u64, Option<u64>, u64) =
            more.bind(id).bind(self.user_id).bind(finished_at.is_some()).one(conn).await?;
        Ok(RunSummary {
            id,
            pool_id,
            mode,
            feedback,
            shuffle_choices,
            hide_category,
            total: self.total.unsigned_abs(),
            answered,
            right: self.tells().then_some(right),
            to_repeat: if finished_at.is_some() { 0 } else { to_repeat },
            last_answered: last_answered.filter(|_| feedback == FeedbackTime::Each),
            mistakes: finished_at.map(|_| mistakes),
            percent: finished_at.and(Tally::new(right as i64, self.total).ok()).map(Tally::percent),
            started_at,
            deadline,
            finished_at,
        })
    }
}

pub fn select() -> db::Query {
    sql("SELECT id, pool_id, user_id, mode, feedback, shuffle_choices, hide_category, total, started_at, deadline,
                finished_at, score_id, repeat_missed, categories FROM runs")
}

async fn admit(conn: &mut Conn, caller: &Caller, id: RunId, query: db::Query) -> Result<(RunRow, Pool), ApiError> {
    let run: Option<RunRow> =
        query.with("WHERE id = $?", id).with("AND user_id = $?", caller.user).optional(conn).await?;
    let run = run.ok_or_else(|| ApiError::not_found(t!("You have no run {id}.", id)))?;
    let pool = pools::load(conn, caller, run.pool_id).await?;
    Ok((RunRow { mark: caller.mark, ..run }, pool))
}

pub async fn load(conn: &mut Conn, caller: &Caller, id: RunId) -> Result<RunRow, ApiError> {
    admit(conn, caller, id, select()).await.map(|(run, _)| run)
}

/// Loads a run that nothing else can change until this transaction ends.
pub async fn lock(conn: &mut Conn, caller: &Caller, id: RunId) -> Result<(RunRow, Pool), ApiError> {
    admit(conn, caller, id, select().locking()).await
}

/// The positions of a mock exam whose answers leave a part blank.
async fn begun(conn: &mut Conn, run: &RunRow) -> Result<HashSet<u64>, DbError> {
    if run.tells() {
        return Ok(HashSet::new());
    }
    let answers = sql(r#"SELECT position, answer FROM run_items WHERE run_id = $1 AND answer LIKE '{"parts":%'"#);
    let answers: Vec<(u64, Stored<Value>)> = answers.bind(run.id).all(conn).await?;
    let has_gap = |answer: &Value| PartsAnswer::deserialize(answer).is_ok_and(|given| given.parts.iter().any(is_blank));
    Ok(answers.into_iter().filter(|(_, Stored(answer))| has_gap(answer)).map(|(position, _)| position).collect())
}

pub async fn described(conn: &mut Conn, caller: &Caller, id: RunId, server_now: Timestamp) -> Result<Run, ApiError> {
    let (run, pool) = admit(conn, caller, id, select()).await?;
    let grid = sql("SELECT i.position, i.answer IS NOT NULL, i.hundredths, m.important IS TRUE FROM run_items i
         LEFT JOIN marks m ON m.question_id = i.question_id AND m.user_id = $2
         WHERE i.run_id = $1 AND i.repeats IS NULL ORDER BY i.position");
    let begun = begun(conn, &run).await?;
    let cell = |(position, is_answered, hundredths, important)| GridCell {
        position,
        outcome: items::outcome(&run, is_answered, hundredths),
        important,
        has_blank_parts: begun.contains(&position),
    };
    let grid = grid.bind(id).bind(caller.user).all(conn).await?.into_iter().map(cell).collect();
    let (summary, next) = (run.summary(conn).await?, items::next(conn, &run, 0).await?);
    Ok(Run { summary, pool_name: pool.name, server_now, grid, next, categories: categories::scores(conn, &run).await? })
}

pub async fn show(app: App, caller: Caller, Path(ById { id }): Path<ById<RunId>>) -> Result<Json<Run>, ApiError> {
    catch_up(&app, caller.user).await?;
    described(&mut app.db.reader(), &caller, id, app.now()).await.map(Json)
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(page): Query<RunPage>,
) -> Result<Json<Vec<RunSummary>>, ApiError> {
    catch_up(&app, caller.user).await?;
    let mut conn = app.db.reader();
    pools::load(&mut conn, &caller, id).await?;
    let runs = select().then("WHERE pool_id = $1 AND user_id = $2 AND total > 0").bind(id).bind(caller.user);
    let runs: Vec<RunRow> =
        runs.with_some("AND id < $?", page.before).then("ORDER BY id DESC LIMIT 50").all(&mut conn).await?;
    let mut summaries = Vec::new();
    for run in runs {
        summaries.push(run.summary(&mut conn).await?);
    }
    Ok(Json(summaries))
}

/// What its answers have taught the schedule stays.
pub async fn discard(app: App, caller: Caller, Path(ById { id }): Path<ById<RunId>>) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let (run, pool) = lock(&mut change, &caller, id).await?;
    if run.finished_at.is_some() {
        return Err(ApiError::conflict("run_finished", t!("A finished run stays in the history.")));
    }
    sql("DELETE FROM runs WHERE id = $1").bind(id).run(&mut change).await?;
    change.commit(Action::RunDiscard, id, json!({ "quiz": pool.slug })).await?;
    Ok(Done)
}
