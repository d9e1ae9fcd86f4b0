//! The code that is needed to begin.

use std::time::Duration;

use quizhall_core::exam::room::codes_match;
use quizhall_core::t;
use quizhall_core::time::Timestamp;

use crate::db::Conn;
use crate::identity::accounts::throttle::{self, Allowance};
use crate::platform::error::ApiError;
use crate::teaching::exam::rows::Seat;
use crate::teaching::exam::store::Evaluation;

const GUESSES_AT_ONCE: u32 = 5;
const ONE_MORE_GUESS_EVERY: Duration = Duration::from_secs(30);

pub fn needed<'a>(evaluation: &'a Evaluation, seat: &'a Seat) -> Option<&'a str> {
    seat.access_code().or(evaluation.room().access_code.as_deref())
}

/// A wrong guess is counted in `conn`, which must be committed even though this refuses.
pub async fn check(
    conn: &mut Conn,
    evaluation: &Evaluation,
    seat: &Seat,
    typed: Option<&str>,
    now: Timestamp,
) -> Result<(), ApiError> {
    let refusal = |message| ApiError::forbidden("access_code_required", message);
    let Some(code) = needed(evaluation, seat) else { return Ok(()) };
    let typed = typed.filter(|typed| !typed.trim().is_empty());
    let typed = typed.ok_or_else(|| refusal(t!("Type the access code that your teacher gives you.")))?;
    // A whole room may have one address, so each student has an allowance of their own.
    let key = format!("access code {} {}", evaluation.id, seat.id);
    let guesses = [Allowance::new(&key, GUESSES_AT_ONCE, ONE_MORE_GUESS_EVERY)];
    throttle::take_within(conn, &guesses, now).await?;
    if !codes_match(code, typed) {
        return Err(refusal(t!("That is not the access code. Check it, and try again.")));
    }
    Ok(throttle::give_back(conn, &guesses).await?)
}
