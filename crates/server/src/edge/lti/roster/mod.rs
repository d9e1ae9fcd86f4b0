//! Names and Roles: a job keeps a tied classroom's roster as the LMS lists it.

mod members;
pub mod status;
mod update;

use std::time::Duration;

use quizhall_core::id::{ClassroomId, LtiContextId, PlatformId};
use quizhall_core::t;
use quizhall_core::time::{DAY, MINUTE, Timestamp};
use serde::{Deserialize, Serialize};
use url::Url;

use super::service::{ROSTER_SCOPE, Service, ServiceError};
use super::{grades, platforms};
use crate::db::{Conn, DbError, sql};
use crate::edge::personal::erase::in_lms::Erased;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::jobs::{self, Failure, Job};

/// A whole class launches at the start of an exam.
const PAUSE_BETWEEN_LAUNCHES: Duration = MINUTE.saturating_mul(15);
/// A course that nobody has opened for this long is over, and the LMS may be taking its students out.
const READ_DAILY_FOR: Duration = DAY.saturating_mul(30);

/// The courses whose roster can be read. An archived roster stays as it is.
const READABLE: &str =
    "memberships_url IS NOT NULL AND EXISTS (SELECT 1 FROM classrooms c JOIN courses k ON k.id = c.course_id
    WHERE c.id = lti_contexts.classroom_id AND NOT c.archived AND NOT k.archived)";

#[derive(Deserialize)]
struct Course {
    id: LtiContextId,
    platform_id: PlatformId,
    classroom_id: ClassroomId,
    memberships_url: Url,
}

#[derive(Serialize, Deserialize)]
pub struct ReadRoster {
    context: LtiContextId,
}

/// For a launch, which asks unless someone has lately.
pub async fn ask(conn: &mut Conn, context: LtiContextId, now: Timestamp) -> Result<(), DbError> {
    let note = sql(format!(
        "UPDATE lti_contexts SET roster_asked_at = $2 WHERE id = $1 AND COALESCE(roster_asked_at, 0) <= $3 AND {READABLE}"
    ));
    if note.bind(context).bind(now).bind(now - PAUSE_BETWEEN_LAUNCHES).run(conn).await? > 0 {
        jobs::enqueue(conn, &ReadRoster { context }, now).await?;
    }
    Ok(())
}

/// Asks for each course in use whose roster has not been read for a day.
pub async fn ask_daily(app: &App) -> Result<(), DbError> {
    let stale =
        sql(format!("SELECT id FROM lti_contexts WHERE roster_tried_at <= $1 AND roster_asked_at > $2 AND {READABLE}"));
    for context in stale.bind(app.now() - DAY).bind(app.now() - READ_DAILY_FOR).column(&mut app.db.reader()).await? {
        let mut tx = app.db.begin().await?;
        jobs::enqueue(&mut tx, &ReadRoster { context }, app.now()).await?;
        tx.commit_step().await?;
    }
    Ok(())
}

#[derive(Default)]
struct Outcome {
    added: u64,
    removed: u64,
    /// What was left undone. Trying again would not help.
    problem: Option<&'static str>,
}

async fn follow(app: &App, course: &Course) -> Result<Outcome, ServiceError> {
    let platform = platforms::load(&mut app.db.reader(), course.platform_id).await?;
    let service = Service::new(app, &platform, &[ROSTER_SCOPE]);
    let read = async || {
        let mut learners = members::learners(app, &service, &course.memberships_url).await?;
        let staff = update::staff(&mut app.db.reader(), course).await.map_err(ApiError::from)?;
        let erased =
            Erased::read(&mut app.db.reader(), course.id, course.classroom_id).await.map_err(ApiError::from)?;
        learners.retain(|learner| !staff.contains(&learner.subject) && !erased.is_gone(&learner.subject));
        Ok::<_, ServiceError>(learners)
    };
    let learners = read().await?;
    let mut absent = update::absent(app, course, &learners).await.map_err(ApiError::from)?;
    if learners.is_empty() && !absent.is_empty() {
        let problem = t!("The LMS lists no students at all, as when a course has ended, so nobody was removed.");
        return Ok(Outcome { problem: Some(problem), ..Outcome::default() });
    }
    if !absent.is_empty() {
        // Someone who leaves between two pages moves the others up, and one of those is then on neither.
        for learner in read().await? {
            absent.remove(&learner.subject);
        }
    }
    let removed = update::remove(app, course, absent.into_values().collect()).await.map_err(ApiError::from)?;
    let added = update::add(app, course, &learners).await.map_err(ApiError::from)?;
    let problem = added.is_classroom_full.then_some(t!("The classroom is full, so some students were not added."));
    Ok(Outcome { added: added.students, removed, problem })
}

impl Job for ReadRoster {
    const KIND: &str = "lms_roster";

    async fn run(self, app: App) -> Result<(), Failure> {
        let course = sql(format!(
            "SELECT id, platform_id, classroom_id, memberships_url FROM lti_contexts WHERE id = $1 AND {READABLE}"
        ));
        let Some(course) = course.bind(self.context).optional(&mut app.db.reader()).await? else { return Ok(()) };
        let outcome = follow(&app, &course).await;
        let record = sql("UPDATE lti_contexts SET roster_tried_at = $1").bind(app.now());
        let record = match &outcome {
            Ok(Outcome { added, removed, problem }) => record
                .with(", roster_read_at = $1, roster_problem = $?", *problem)
                .with(", roster_added = $?", *added as i64)
                .with(", roster_removed = $?", *removed as i64),
            Err(error) => record.with(", roster_problem = $?", &error.message),
        };
        let mut tx = app.db.begin().await?;
        if record.with("WHERE id = $?", self.context).run(&mut tx).await? > 0 {
            grades::ask(&mut tx, self.context, app.now()).await?;
        }
        tx.commit().await?;
        outcome.map(drop).map_err(|error| Failure { cause: error.message, is_final: !error.can_retry })
    }

    async fn about(self, app: App) -> Result<Option<String>, DbError> {
        let title = sql("SELECT title FROM lti_contexts WHERE id = $1").bind(self.context);
        Ok(title.column(&mut app.db.reader()).await?.pop())
    }
}
