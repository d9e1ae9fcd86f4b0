//! What a change of times would do that its maker may not have meant.

use quizhall_core::exam::{Mode, State};
use quizhall_core::time::Timestamp;
use quizhall_core::{plural, t};

use crate::db::{Conn, DbError};
use crate::platform::error::ApiError;
use crate::teaching::exam::rows::{self, Attempt, Seat};
use crate::teaching::exam::store::Evaluation;

/// How long a student has from now, or from the opening if that lies ahead. `None` is no limit.
fn time_left_ms(evaluation: &Evaluation, seat: &Seat, open: Option<&Attempt>, now: Timestamp) -> Option<i64> {
    let deadline = open.map_or_else(|| seat.deadline_from(evaluation, now), |attempt| attempt.deadline(evaluation))?;
    let from = evaluation.paused_at.unwrap_or(now).max(seat.terms(evaluation).opens_at.unwrap_or(now));
    Some((deadline.0 - from.0).max(0))
}

async fn shortening(
    conn: &mut Conn,
    before: &Evaluation,
    after: &Evaluation,
    now: Timestamp,
) -> Result<Option<String>, DbError> {
    let latest = rows::latest_attempts(conn, before).await?;
    let (mut losses, mut newly_limited) = (Vec::new(), 0);
    for seat in rows::seats(conn, before, None).await? {
        let attempt = latest.get(&seat.id);
        let open = attempt.filter(|attempt| attempt.ended_at.is_none());
        if seat.removed
            || seat.timing(before).sitting.is_closed && open.is_none()
            || before.mode == Mode::Exam && attempt.is_some() && open.is_none()
        {
            continue;
        }
        match (time_left_ms(before, &seat, open, now), time_left_ms(after, &seat, open, now)) {
            (Some(had), Some(has)) if has < had => losses.push(had.abs_diff(has)),
            (None, Some(_)) => newly_limited += 1,
            _ => {}
        }
    }
    Ok(match losses.iter().max() {
        Some(most) => Some(plural!(
            losses.len(),
            "This takes up to {duration} from the time of {count} student.",
            "This takes up to {duration} from the time of {count} students.",
            duration = plural!(most.div_ceil(60_000), "{count} minute", "{count} minutes")
        )),
        None if newly_limited > 0 => Some(plural!(
            newly_limited,
            "This sets a time limit for {count} student who had none.",
            "This sets a time limit for {count} students who had none."
        )),
        None => None,
    })
}

/// Refuses a change that opens an evaluation or shortens a student's time, and says which.
pub async fn ask_first(
    conn: &mut Conn,
    before: &Evaluation,
    after: &Evaluation,
    now: Timestamp,
) -> Result<(), ApiError> {
    let consequence = match after.state {
        State::Scheduled if after.settings().opens_at <= Some(now) => {
            Some(t!("That opening time has passed, so this opens it to the students at once.").to_owned())
        }
        State::Scheduled | State::Running | State::Paused => shortening(conn, before, after, now).await?,
        _ => None,
    };
    consequence.map_or(Ok(()), |message| Err(ApiError::conflict("needs_confirmation", message)))
}
