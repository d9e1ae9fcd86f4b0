//! How long attempts and audit entries are kept. An old attempt loses what its student wrote and keeps its points, so
//! that gradebooks, course grades and what an LMS was sent all stay true.

use std::ops::RangeInclusive;
use std::time::Duration;

use quizhall_api::personal::{DueForDeletion, Retention, RetentionOptions, RetentionPeriods};
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::time::{DAY, HOUR, Timestamp};
use quizhall_core::{Invalid, t};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::db::{self, Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::{self, Action};
use crate::platform::blobs;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Query};
use crate::platform::jobs::{self, Failure, Job};
use crate::teaching::exam::stripping::strip;

const DAYS: RangeInclusive<u32> = 30..=36_500;
const ATTEMPTS_PER_STEP: usize = 20;
const ENTRIES_PER_STEP: usize = 1000;

/// A student's attempt `a` that still has its answers.
const IS_WHOLE: &str = "a.student_id IS NOT NULL AND a.stripped_at IS NULL";

async fn periods(conn: &mut Conn) -> Result<RetentionPeriods, DbError> {
    let stored = sql("SELECT attempt_days, audit_days FROM retention").optional(conn).await?;
    let (attempt_days, audit_days) = stored.unwrap_or_default();
    Ok(RetentionPeriods { attempt_days, audit_days })
}

fn cutoff(now: Timestamp, days: Option<u32>) -> Option<Timestamp> {
    days.map(|days| now - DAY.saturating_mul(days))
}

/// The released evaluations `e` in which nothing has happened since the cutoff, each with its whole attempts. An
/// evaluation is due all at once, so that its statistics are never those of half a class.
fn due_evaluations(cutoff: Timestamp) -> db::Query {
    sql(format!(
        "SELECT e.id, (SELECT COUNT(*) FROM attempts a WHERE a.evaluation_id = e.id AND {IS_WHOLE})
         FROM all_evaluations e WHERE e.state = 'released' AND COALESCE(e.appeals_until, 0) < $1
           AND NOT EXISTS (SELECT 1 FROM appeals p WHERE p.evaluation_id = e.id AND COALESCE(p.replied_at, p.made_at) >= $1)
           AND EXISTS (SELECT 1 FROM attempts a WHERE a.evaluation_id = e.id AND {IS_WHOLE})
           AND NOT EXISTS (
               SELECT 1 FROM attempts a LEFT JOIN released_outcomes r ON r.attempt_id = a.id
               WHERE a.evaluation_id = e.id AND a.student_id IS NOT NULL
                 AND (a.ended_at IS NULL OR a.ended_at >= $1 OR r.released_at >= $1))"
    ))
    .bind(cutoff)
}

async fn with_due(app: &App, periods: RetentionPeriods) -> Result<Json<Retention>, ApiError> {
    let (mut conn, mut due) = (app.db.reader(), DueForDeletion::default());
    if let Some(cutoff) = cutoff(app.now(), periods.attempt_days) {
        let evaluations: Vec<(EvaluationId, u64)> = due_evaluations(cutoff).all(&mut conn).await?;
        due.evaluations = evaluations.len() as u64;
        due.attempts = evaluations.iter().map(|(_, attempts)| attempts).sum();
        let unreleased = sql(format!(
            "SELECT COUNT(*) FROM all_evaluations e JOIN attempts a ON a.evaluation_id = e.id
             WHERE e.state <> 'released' AND {IS_WHOLE} AND a.ended_at < $1"
        ));
        (due.unreleased_attempts,) = unreleased.bind(cutoff).one(&mut conn).await?;
    }
    if let Some(cutoff) = cutoff(app.now(), periods.audit_days) {
        let entries = sql("SELECT COUNT(*) FROM audit_log WHERE happened_at < $1");
        (due.audit_entries,) = entries.bind(cutoff).one(&mut conn).await?;
    }
    Ok(Json(Retention { periods, due }))
}

pub async fn show(app: App) -> Result<Json<Retention>, ApiError> {
    with_due(&app, periods(&mut app.db.lookup()).await?).await
}

pub async fn set(
    app: App,
    caller: Caller,
    Query(RetentionOptions { dry_run }): Query<RetentionOptions>,
    Json(given): Json<RetentionPeriods>,
) -> Result<Json<Retention>, ApiError> {
    for (field, days) in [("attemptDays", given.attempt_days), ("auditDays", given.audit_days)] {
        if days.is_some_and(|days| !DAYS.contains(&days)) {
            let (least, most) = DAYS.into_inner();
            return Err(Invalid::new(
                field,
                t!("Give {least} to {most} days, or null to keep them for good.", least, most),
            )
            .into());
        }
    }
    let reply = with_due(&app, given).await?;
    if dry_run {
        return Ok(reply);
    }
    let mut change = app.change(&caller).await?;
    let upsert = sql("INSERT INTO retention (id, attempt_days, audit_days) VALUES (1, $1, $2)
         ON CONFLICT (id) DO UPDATE SET attempt_days = $1, audit_days = $2");
    upsert.bind(given.attempt_days.map(i64::from)).bind(given.audit_days.map(i64::from)).run(&mut change).await?;
    if given == RetentionPeriods::default() {
        jobs::cancel(&mut change, &ApplyRetention {}).await?;
    } else {
        change.enqueue(&ApplyRetention {}).await?;
    }
    change.commit(Action::UserSetRetention, caller.user, json!(given)).await?;
    Ok(reply)
}

/// Gives whether it stripped any. It reads the period and the evaluation again under the lock, since an admin may have
/// thought better of it, or a teacher have withdrawn the results.
async fn strip_some(app: &App, evaluation: EvaluationId) -> Result<bool, ApiError> {
    let mut tx = app.db.begin().await?;
    sql("SELECT id FROM all_evaluations WHERE id = $1").bind(evaluation).locking().run(&mut tx).await?;
    let Some(cutoff) = cutoff(app.now(), periods(&mut tx).await?.attempt_days) else { return Ok(false) };
    if !due_evaluations(cutoff).with("AND e.id = $?", evaluation).exists(&mut tx).await? {
        return Ok(false);
    }
    let whole =
        sql(format!("SELECT a.id FROM attempts a WHERE a.evaluation_id = $1 AND {IS_WHOLE} LIMIT {ATTEMPTS_PER_STEP}"));
    let attempts: Vec<AttemptId> = whole.bind(evaluation).column(&mut tx).await?;
    strip(&mut tx, &attempts, app.now()).await?;
    tx.commit_step().await?;
    Ok(true)
}

/// Gives whether it deleted any.
async fn delete_some_entries(app: &App) -> Result<bool, DbError> {
    let mut tx = app.db.begin().await?;
    let Some(cutoff) = cutoff(app.now(), periods(&mut tx).await?.audit_days) else { return Ok(false) };
    let deleted = audit::delete_before(&mut tx, cutoff, ENTRIES_PER_STEP).await?;
    tx.commit_step().await?;
    Ok(deleted > 0)
}

#[derive(Serialize, Deserialize)]
pub struct ApplyRetention {}

impl Job for ApplyRetention {
    const KIND: &str = "retention";
    const REPEATS_EVERY: Option<Duration> = Some(HOUR);

    async fn run(self, app: App) -> Result<(), Failure> {
        let mut conn = app.db.reader();
        if let Some(cutoff) = cutoff(app.now(), periods(&mut conn).await?.attempt_days) {
            for (evaluation, _) in due_evaluations(cutoff).all::<(EvaluationId, u64)>(&mut conn).await? {
                while strip_some(&app, evaluation).await? {}
            }
            blobs::remove_unused(&app).await?;
        }
        while delete_some_entries(&app).await? {}
        Ok(())
    }
}
