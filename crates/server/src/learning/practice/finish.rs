use std::time::Duration;

use quizhall_api::practice::{FeedbackTime, Run, RunItem, RunMode};
use quizhall_core::id::{QuestionId, RunId, UserId};
use quizhall_core::schedule::{Rating, Review};
use quizhall_core::score::Tally;
use quizhall_core::time::Timestamp;
use serde_json::json;

use super::plans::Learner;
use super::runs::{self, RunRow};
use super::{items, scores};
use crate::bank::reviews;
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// An answer that was sent in the last moment may take this long to arrive.
const GRACE: Duration = Duration::from_secs(1);

/// Records a finished run's score, or brings it up to date.
pub async fn record_score(conn: &mut Conn, run: &mut RunRow) -> Result<(), ApiError> {
    let Some(finished_at) = run.finished_at.filter(|_| run.mode != RunMode::Mistakes) else { return Ok(()) };
    let (answered, right) = run.counts(conn).await?;
    if let Some(score) = run.score_id {
        sql("UPDATE scores SET score = $2 WHERE id = $1").bind(score).bind(right).run(conn).await?;
    } else if answered > 0 {
        let tally = Tally::new(right as i64, run.total)?;
        run.score_id = Some(scores::insert(conn, run.user_id, run.pool_id, tally, finished_at).await?.id);
        sql("UPDATE runs SET score_id = $2 WHERE id = $1").bind(run.id).bind(run.score_id).run(conn).await?;
    }
    Ok(())
}

/// Finishes a locked run, unless it is finished.
pub async fn finish(conn: &mut Conn, run: &mut RunRow, now: Timestamp) -> Result<(), ApiError> {
    if run.finished_at.is_some() {
        return Ok(());
    }
    let end = run.deadline.map_or(now, |deadline| deadline.min(now));
    let waiting = sql("DELETE FROM run_items WHERE run_id = $1 AND repeats IS NOT NULL AND answer IS NULL");
    waiting.bind(run.id).run(conn).await?;
    if run.feedback == FeedbackTime::End {
        let judged = sql(
            "SELECT question_id, hundredths = 100, answered_at FROM run_items WHERE run_id = $1 AND hundredths IS NOT NULL",
        );
        let judged: Vec<(QuestionId, bool, Option<Timestamp>)> = judged.bind(run.id).all(conn).await?;
        let day = Learner::load(conn, run.user_id, run.pool_id, None).await?.day(end);
        let review = |(question, is_right, at): (_, _, Option<_>)| {
            (question, Review::new(Rating::of(is_right), at.unwrap_or(end), day))
        };
        reviews::log(conn, run.user_id, &judged.into_iter().map(review).collect::<Vec<_>>()).await?;
    } else if run.deadline.is_none() {
        // Stopping a drill early is no failure of the questions that were never reached.
        sql("DELETE FROM run_items WHERE run_id = $1 AND answer IS NULL").bind(run.id).run(conn).await?;
        run.total = run.counts(conn).await?.0 as i64;
    }
    run.finished_at = Some(end);
    sql("UPDATE runs SET finished_at = $2, total = $3 WHERE id = $1")
        .bind(run.id)
        .bind(end)
        .bind(run.total)
        .run(conn)
        .await?;
    record_score(conn, run).await
}

/// Finishes a run with feedback after each answer, if nothing is left to do in it. Otherwise gives what comes next.
pub async fn unless_more(
    conn: &mut Conn,
    run: &mut RunRow,
    position: u64,
    now: Timestamp,
) -> Result<Option<RunItem>, ApiError> {
    let next = items::next(conn, run, position).await?;
    if next.is_none() && run.feedback == FeedbackTime::Each {
        finish(conn, run, now).await?;
    }
    Ok(next)
}

/// Lets a run go on after an undo. Its score is recorded again when it is finished.
pub async fn reopen(conn: &mut Conn, run: &mut RunRow) -> Result<(), ApiError> {
    if run.finished_at.take().is_some() {
        sql("UPDATE runs SET finished_at = NULL, score_id = NULL WHERE id = $1").bind(run.id).run(conn).await?;
        sql("DELETE FROM scores WHERE id = $1").bind(run.score_id.take()).run(conn).await?;
    }
    Ok(())
}

/// Finishes the runs whose time is up: one learner's before anything of theirs is read, or everyone's.
pub async fn finish_overdue(app: &App, user: Option<UserId>) -> Result<(), ApiError> {
    let overdue = sql("SELECT id FROM runs WHERE finished_at IS NULL AND deadline < $1").bind(app.now() - GRACE);
    for id in overdue.with_some("AND user_id = $?", user).column::<RunId>(&mut app.db.reader()).await? {
        let mut tx = app.db.begin().await?;
        let locked = runs::select().with("WHERE id = $?", id).locking().optional(&mut tx).await?;
        if let Some(mut run) = locked {
            finish(&mut tx, &mut run, app.now()).await?;
        }
        tx.commit().await?;
    }
    Ok(())
}

/// As [`finish_overdue`], before a read, which a full disk must not stop.
pub async fn catch_up(app: &App, user: UserId) -> Result<(), ApiError> {
    match finish_overdue(app, Some(user)).await {
        Err(error) if error.is_disk_full() => Ok(()),
        outcome => outcome,
    }
}

pub async fn by_hand(app: App, caller: Caller, Path(ById { id }): Path<ById<RunId>>) -> Result<Json<Run>, ApiError> {
    let mut change = app.change(&caller).await?;
    let (mut run, pool) = runs::lock(&mut change, &caller, id).await?;
    let is_repeat = run.finished_at.is_some();
    finish(&mut change, &mut run, app.now()).await?;
    let finished = runs::described(&mut change, &caller, id, app.now()).await?;
    if !is_repeat {
        change.commit(Action::RunFinish, id, json!({ "quiz": pool.slug })).await?;
    }
    Ok(Json(finished))
}
