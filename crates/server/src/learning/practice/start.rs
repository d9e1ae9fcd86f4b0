use std::collections::HashSet;
use std::time::Duration;

use quizhall_api::practice::{Run, RunMode, RunOptions};
use quizhall_core::Invalid;
use quizhall_core::id::{PoolId, QuestionId, RunId};
use quizhall_core::random::seed_for;
use serde::de::IgnoredAny;
use serde_json::json;

use super::cards::{self, Studied};
use super::pick::{self, Occasion};
use super::plans::Learner;
use super::runs;
use crate::db::{Bind, Conn, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Json};
use crate::platform::secret::random_seed;

const MAX_TIME_LIMIT_S: u32 = 24 * 60 * 60;

async fn retaken(
    conn: &mut Conn,
    caller: &Caller,
    pool: PoolId,
    run: RunId,
    mode: RunMode,
) -> Result<HashSet<QuestionId>, ApiError> {
    let run = runs::load(conn, caller, run).await?;
    if run.pool_id != pool || run.finished_at.is_none() {
        return Err(Invalid::new("retake", "Only a finished run of the same quiz can be retaken.").into());
    }
    let failed = if mode == RunMode::Mistakes { "AND COALESCE(hundredths, 0) < 100" } else { "" };
    let questions = sql("SELECT question_id FROM run_items WHERE run_id = $1").bind(run.id).then(failed);
    Ok(questions.column(conn).await?.into_iter().collect())
}

pub async fn run(app: App, caller: Caller, Json(options): Json<RunOptions>) -> Result<Created<Run>, ApiError> {
    if options.time_limit_s.is_some_and(|limit| !(1..=MAX_TIME_LIMIT_S).contains(&limit)) {
        return Err(Invalid::new("timeLimitS", "The time limit must be from a second to a day.").into());
    }
    // A large quiz takes a while to read, which no other writer should wait for.
    let (mut conn, seed) = (app.db.reader(), random_seed()?);
    let pool = super::load_pool(&mut conn, &caller, options.pool_id, options.quiz.as_ref()).await?;
    let learner = Learner::load(&mut conn, caller.user, pool.id, options.utc_offset).await?;
    let retaken = match options.retake {
        Some(run) => Some(retaken(&mut conn, &caller, pool.id, run, options.mode).await?),
        None => None,
    };
    let occasion = Occasion { plan: learner.plan, today: learner.day(app.now()), seed: seed_for(seed, 0), retaken };
    let all = cards::studied(&mut conn, &learner).await?;
    let picked = pick::questions(&all, &options, &occasion)?;

    let mut change = app.change(&caller).await?;
    learner.store(&mut change).await?;
    let (id,): (RunId,) = sql("INSERT INTO runs (pool_id, user_id, mode, feedback, seed, shuffle_choices, hide_category, total, started_at, deadline)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id")
    .bind(pool.id)
    .bind(caller.user)
    .bind(options.mode.as_str())
    .bind(options.feedback.as_str())
    .bind(seed)
    .bind(options.shuffle_choices.unwrap_or(true))
    .bind(options.hide_category)
    .bind(picked.len())
    .bind(change.now)
    .bind(options.time_limit_s.map(|limit| change.now + Duration::from_secs(limit.into())))
    .one(&mut change)
    .await?;
    let row = |(question, position): (&&Studied, i64)| {
        [id.value(), position.value(), question.id.value(), question.version.value()]
    };
    let rows = picked.iter().zip(1..).map(row).collect();
    insert_rows::<IgnoredAny>(&mut change, "run_items (run_id, position, question_id, version)", rows, "").await?;
    let run = runs::described(&mut change, &caller, id, app.now()).await?;
    change.commit(Action::RunStart, id, json!({ "quiz": pool.slug, "count": picked.len() })).await?;
    Ok(Created(run))
}
