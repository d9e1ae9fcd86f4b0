//! The jobs that wait or have failed, as an admin sees them.

use quizhall_api::jobs::{Job, JobList, JobState};
use quizhall_core::id::JobId;
use quizhall_core::language::translated;
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use serde::Deserialize;
use serde_json::json;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::platform::jobs;

const LISTED: usize = 200;
const RETRY: &str = "UPDATE jobs SET run_at = $1, requests = requests + 1 WHERE dismissed_at IS NULL";

#[derive(Deserialize)]
struct Row {
    id: JobId,
    kind: String,
    subject: String,
    created_at: Timestamp,
    run_at: Option<Timestamp>,
    claimed_until: Timestamp,
    failures: u64,
    last_error: Option<String>,
}

pub async fn list(app: App) -> Result<Json<JobList>, ApiError> {
    let mut conn = app.db.reader();
    let counts = sql(
        "SELECT COUNT(run_at), COUNT(*) - COUNT(run_at), COUNT(CASE WHEN failures > 0 THEN run_at END) FROM jobs WHERE dismissed_at IS NULL",
    );
    let (waiting, failed, failing) = counts.one(&mut conn).await?;
    let rows = sql(format!(
        "SELECT id, kind, subject, created_at, run_at, claimed_until, failures, last_error FROM jobs
         WHERE dismissed_at IS NULL ORDER BY run_at IS NOT NULL, failures = 0, id LIMIT {LISTED}"
    ));
    let mut listed = Vec::new();
    for Row { id, kind, subject, created_at, run_at, claimed_until, failures, last_error } in
        rows.all(&mut conn).await?
    {
        let state = match run_at {
            None => JobState::Failed,
            Some(_) if claimed_until > app.now() => JobState::Running,
            Some(_) => JobState::Waiting,
        };
        let about = jobs::about(&app, &kind, &subject).await?;
        let last_error = last_error.as_deref().map(translated);
        listed.push(Job { id, kind, about, state, created_at, run_at, failures, last_error });
    }
    Ok(Json(JobList { waiting, failing, failed, jobs: listed }))
}

pub async fn retry(app: App, caller: Caller, Path(ById { id }): Path<ById<JobId>>) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let kind =
        sql(RETRY).bind(change.now).with("AND id = $? RETURNING kind", id).column::<String>(&mut change).await?.pop();
    change.commit(Action::JobRetry, id, json!({ "kind": kind.ok_or_else(|| missing(Sought::Job))? })).await?;
    jobs::wake(&app);
    Ok(Done)
}

/// For when the mail server is back, and a whole class's invitations have failed.
pub async fn retry_all(app: App, caller: Caller) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let count = sql(RETRY).bind(change.now).then("AND failures > 0").run(&mut change).await?;
    change.commit(Action::UserRetryJobs, caller.user, json!({ "count": count })).await?;
    jobs::wake(&app);
    Ok(Done)
}

pub async fn dismiss(app: App, caller: Caller, Path(ById { id }): Path<ById<JobId>>) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let hide = sql(
        "UPDATE jobs SET dismissed_at = $2 WHERE id = $1 AND run_at IS NULL AND dismissed_at IS NULL RETURNING kind",
    );
    let kind = hide.bind(id).bind(change.now).column::<String>(&mut change).await?.pop();
    let kind = kind.ok_or_else(|| ApiError::not_found(t!("No job that has failed has this id.")))?;
    change.commit(Action::JobDismiss, id, json!({ "kind": kind })).await?;
    Ok(Done)
}
