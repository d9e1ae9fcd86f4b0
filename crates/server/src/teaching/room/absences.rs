//! The times at which a student left the page. They are the page's own word, and nothing follows from them.

use std::time::Duration;

use quizhall_api::room::Absence;
use quizhall_core::id::AttemptId;
use quizhall_core::time::MINUTE;
use quizhall_core::{Invalid, t};

use super::{Visit, devices};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};
use crate::platform::queue::{self, Replies, Write};
use crate::teaching::exam::access;

const MAX_ABSENCES: i64 = 500;

struct Report {
    attempt: AttemptId,
    absence: Absence,
}

impl Write for Report {
    type Reply = ();

    fn lock_order(&self) -> i64 {
        self.attempt.0
    }

    async fn run_all(_: &App, conn: &mut Conn, reports: &[Self]) -> Result<Replies<Self>, ApiError> {
        for Self { attempt, absence } in reports {
            sql("INSERT INTO attempt_absences (attempt_id, left_at, seconds) SELECT $1, $2, $3
                 WHERE (SELECT COUNT(*) FROM attempt_absences WHERE attempt_id = $1 AND left_at <> $2) < $4
                 ON CONFLICT (attempt_id, left_at) DO UPDATE SET seconds = excluded.seconds
                 WHERE excluded.seconds > attempt_absences.seconds")
            .bind(attempt)
            .bind(absence.left_at)
            .bind(i64::from(absence.seconds))
            .bind(MAX_ABSENCES)
            .run(conn)
            .await?;
        }
        Ok(reports.iter().map(|_| Ok(())).collect())
    }
}

/// No guard stands before it, so that a report is not lost for coming from elsewhere.
pub async fn report(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ById { id }): Path<ById<AttemptId>>,
    Json(Absence { left_at, seconds }): Json<Absence>,
) -> Result<Done, ApiError> {
    let (evaluation, attempt) = access::own(&app, &caller, id).await?;
    if !evaluation.room().watches_leaving {
        return Err(ApiError::conflict(
            "not_watched",
            t!("Leaving the page is not watched here, so nothing was stored."),
        ));
    }
    // A page knows the server's clock only roughly, and a hidden one may not know that the attempt has ended or moved.
    let moved_away_at = devices::left_at(&mut app.db.lookup(), &visit, &evaluation, &attempt).await?;
    let end = moved_away_at.or(attempt.ended_at).unwrap_or(app.now() + MINUTE);
    let back_at = (left_at + Duration::from_secs(seconds.into())).min(end);
    if left_at > end || back_at + MINUTE < attempt.started_at {
        return Err(Invalid::new("leftAt", t!("The attempt was not open on this device at that time.")).into());
    }
    let left_at = left_at.max(attempt.started_at);
    let seconds = u32::try_from(back_at.since(left_at).as_secs()).unwrap_or(seconds);
    if !attempt.is_rehearsal() {
        queue::commit(&app, Report { attempt: id, absence: Absence { left_at, seconds } }).await?;
    }
    Ok(Done)
}
