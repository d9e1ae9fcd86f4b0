//! Format 1 gave extra time as a share of any window, even of a week. Students who were shown such a deadline keep it.

use quizhall_core::exam::Settings;
use quizhall_core::id::EvaluationId;

use crate::db::{Conn, DbError, Stored, sql};

const EIGHT_HOURS_MS: i64 = 8 * 60 * 60 * 1000;

pub async fn keep_granted_time(conn: &mut Conn) -> Result<(), DbError> {
    let open = sql("SELECT id, settings FROM all_evaluations WHERE state IN ('running', 'paused')");
    for (id, Stored(settings)) in open.all::<(EvaluationId, Stored<Settings>)>(conn).await? {
        let window = settings.opens_at.zip(settings.closes_at).map(|(opens, closes)| closes.0 - opens.0);
        let Some(window) = window.filter(|&window| settings.duration_s.is_none() && window > EIGHT_HOURS_MS) else {
            continue;
        };
        let extend = sql("INSERT INTO extensions (evaluation_id, student_id, extended_ms)
             SELECT e.id, s.id, $2 * s.extra_percent / 100 FROM all_evaluations e JOIN students s ON s.classroom_id = e.classroom_id
             WHERE e.id = $1 AND s.extra_percent > 0
             ON CONFLICT (evaluation_id, student_id) DO UPDATE SET extended_ms = extensions.extended_ms + excluded.extended_ms");
        extend.bind(id).bind(window).run(conn).await?;
    }
    Ok(())
}
