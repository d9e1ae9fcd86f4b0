//! A learner's past mistakes, each as it was asked and answered.

use quizhall_api::learning::{Mistake, Mistakes, MistakesIn};
use quizhall_core::id::RunId;
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};

use super::{catch_up, items, runs};
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Query};

const DEFAULT_LIMIT: usize = 20;
const MAX_LIMIT: usize = 100;

pub async fn list(app: App, caller: Caller, Query(of): Query<MistakesIn>) -> Result<Json<Mistakes>, ApiError> {
    let limit = of.limit.unwrap_or(DEFAULT_LIMIT);
    if !(1..=MAX_LIMIT).contains(&limit) {
        return Err(Invalid::new("limit", t!("From 1 to {max} mistakes can be listed.", max = MAX_LIMIT)).into());
    }
    catch_up(&app, caller.user).await?;
    let mut conn = app.db.reader();
    let pool_id = match of.run_id {
        Some(run) => runs::load(&mut conn, &caller, run).await?.pool_id,
        None => super::load_pool(&mut conn, &caller, of.pool_id, of.quiz.as_ref()).await?.id,
    };
    app.heavy(async move {
        // A mock exam tells nothing until it is finished. The first format kept no times of answers.
        let latest = sql("SELECT run_id, position, given_at, is_mended FROM (
                 SELECT i.run_id, i.position, COALESCE(i.answered_at, r.started_at) AS given_at, c.missed IS FALSE AS is_mended,
                        ROW_NUMBER() OVER (PARTITION BY i.question_id ORDER BY COALESCE(i.answered_at, r.started_at) DESC, i.run_id DESC, i.position DESC) AS age
                 FROM runs r JOIN run_items i ON i.run_id = r.id JOIN live_questions q ON q.id = i.question_id
                 LEFT JOIN cards c ON c.question_id = i.question_id AND c.user_id = $1
                 WHERE r.user_id = $1 AND r.pool_id = $2 AND (r.feedback = 'each' OR r.finished_at IS NOT NULL) AND i.hundredths < 100");
        let latest = latest.bind(caller.user).bind(pool_id).with_some("AND r.id = $?", of.run_id);
        let latest = latest.then(") AS wrong WHERE age = 1 ORDER BY given_at DESC, run_id DESC, position DESC");
        let latest: Vec<(RunId, u64, Timestamp, bool)> = latest.all(&mut conn).await?;
        let mut mistakes = Vec::new();
        for &(run_id, position, answered_at, is_mended) in latest.iter().take(limit) {
            let run = runs::load(&mut conn, &caller, run_id).await?;
            let item = items::load(&mut conn, &run, position).await?.shown(&run);
            mistakes.push(Mistake { run_id, answered_at, is_mended, item });
        }
        Ok(Json(Mistakes { pool_id, total: latest.len() as u64, mistakes }))
    })
    .await
}
