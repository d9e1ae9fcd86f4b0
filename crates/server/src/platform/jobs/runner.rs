//! Claims the jobs that are due, runs them, and records how they went.

use std::convert::Infallible;
use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use quizhall_core::id::JobId;
use quizhall_core::text::excerpt_to;
use quizhall_core::time::MINUTE;
use serde::Deserialize;

use super::{Failure, Job, Jobs, Kind};
use crate::db::{DbError, Query, sql};
use crate::platform::app::App;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Of each kind, so that a mail server which hangs holds up nothing but mail.
const AT_ONCE: usize = 2;
/// A claim is renewed while its job runs, so this is how long a job waits after its process has died.
const CLAIM: Duration = Duration::from_secs(30);
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = MINUTE.saturating_mul(15);
/// With those pauses, about two days.
const MOST_FAILURES: u32 = 200;
const MAX_CAUSE_CHARS: usize = 500;

const IS_DUE: &str = "run_at <= $2 AND claimed_until <= $2";

#[derive(Deserialize)]
struct Claim {
    id: JobId,
    subject: String,
    requests: i64,
    claims: i64,
    failures: u32,
}

impl Claim {
    async fn take(app: &App, id: JobId) -> Result<Option<Self>, DbError> {
        let mut tx = app.db.begin().await?;
        let take = sql(format!(
            "UPDATE jobs SET claims = claims + 1, claimed_until = $3 WHERE id = $1 AND {IS_DUE}
             RETURNING id, subject, requests, claims, failures"
        ));
        let claim = take.bind(id).bind(app.now()).bind(app.now() + CLAIM).optional(&mut tx).await?;
        tx.commit().await.map(|()| claim)
    }

    /// Ends a statement on `jobs` so that it does nothing once another replica has claimed this job.
    fn while_held(&self, statement: Query) -> Query {
        statement.with("WHERE id = $?", self.id).with("AND claims = $?", self.claims)
    }

    async fn renew(&self, app: &App) -> Result<(), DbError> {
        let mut tx = app.db.begin().await?;
        self.while_held(sql("UPDATE jobs SET claimed_until = $1").bind(app.now() + CLAIM)).run(&mut tx).await?;
        tx.commit().await
    }

    async fn keep(&self, app: &App) -> Infallible {
        loop {
            tokio::time::sleep(CLAIM / 3).await;
            if let Err(cause) = self.renew(app).await {
                tracing::warn!(%cause, "the claim on a job was not renewed");
            }
        }
    }

    async fn record(&self, app: &App, kind: &Kind, outcome: Result<(), Failure>) -> Result<(), DbError> {
        let (now, failures) = (app.now(), self.failures + 1);
        let update = sql("UPDATE jobs SET run_at = $1, failures = $2, last_error = $3");
        let result = match (outcome, kind.repeats_every) {
            (Ok(()), None) => sql("DELETE FROM jobs"),
            (Ok(()), Some(pause)) => update.bind(now + pause).bind(0_i64).bind(None::<String>),
            (Err(Failure { cause, is_final }), repeats) => {
                tracing::warn!(job = kind.name, cause, "a job failed");
                let pause = FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(self.failures)).min(LONGEST_PAUSE);
                let goes_on = repeats.is_some() || !is_final && failures < MOST_FAILURES;
                let cause = excerpt_to(&cause.replace('\0', ""), MAX_CAUSE_CHARS);
                update.bind(goes_on.then_some(now + pause)).bind(i64::from(failures)).bind(cause)
            }
        };
        let mut tx = app.db.begin().await?;
        // One that was asked for again meanwhile stays due.
        self.while_held(result).with("AND requests = $?", self.requests).run(&mut tx).await?;
        self.while_held(sql("UPDATE jobs SET claimed_until = 0")).run(&mut tx).await?;
        tx.commit().await
    }
}

async fn run_one(app: &App, kind: &Kind, id: JobId) -> Result<(), DbError> {
    let Some(claim) = Claim::take(app, id).await? else { return Ok(()) };
    let outcome = match (kind.run)(app.clone(), &claim.subject) {
        // On a task of its own, a panic fails one job and not the runner.
        Ok(job) => tokio::select! {
            ended = tokio::spawn(job) => ended.unwrap_or_else(|panic| Err(Failure { cause: panic.to_string(), is_final: true })),
            never = claim.keep(app) => match never {},
        },
        Err(unreadable) => Err(Failure { cause: unreadable.to_string(), is_final: true }),
    };
    claim.record(app, kind, outcome).await
}

async fn run_kind(app: &App, kind: &Kind) -> Result<(), DbError> {
    while (kind.can_run)(&app.settings) {
        let due = sql(format!("SELECT id FROM jobs WHERE kind = $1 AND {IS_DUE} ORDER BY run_at LIMIT {AT_ONCE}"));
        let due: Vec<JobId> = due.bind(kind.name).bind(app.now()).column(&mut app.db.lookup()).await?;
        if due.is_empty() {
            break;
        }
        join_all(due.into_iter().map(|id| run_one(app, kind, id))).await.into_iter().collect::<Result<(), _>>()?;
    }
    Ok(())
}

/// Returns when no job of this type is due.
pub async fn run_due<J: Job>(app: &App) -> Result<(), DbError> {
    run_kind(app, &Kind::of::<J>()).await
}

pub async fn run_all_due(app: &App) -> Result<(), DbError> {
    try_join_all(app.state::<Jobs>().kinds.iter().map(|kind| run_kind(app, kind))).await.map(drop)
}

pub async fn work(app: &App) -> Infallible {
    let jobs = app.state::<Jobs>();
    let work_at = async |kind| -> Infallible {
        loop {
            let added = jobs.added.notified();
            if let Err(cause) = run_kind(app, kind).await {
                tracing::warn!(%cause, "jobs cannot be run for now");
                tokio::time::sleep(FIRST_PAUSE).await;
            }
            let _ = tokio::time::timeout(LOOK_EVERY, added).await;
        }
    };
    join_all(jobs.kinds.iter().map(work_at)).await;
    std::future::pending().await
}
