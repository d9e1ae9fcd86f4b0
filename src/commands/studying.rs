//! What `quiz run` and `quiz mcp` tell the account of this system's clock.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use quizhall_api::Api;
use quizhall_api::accounts::{self, OwnTimeZone};

/// A server that does not answer must not hold up an assistant's start.
const PATIENCE: Duration = Duration::from_secs(2);

/// Gives the account this system's time zone, unless it has one. If it is left with none, this gives the system's
/// offset from UTC, in minutes.
pub async fn offer_time_zone(api: &Api) -> Option<i16> {
    let zone = TimeZone::system();
    let call = match zone.iana_name() {
        Some(name) => accounts::suggest_time_zone(&OwnTimeZone { time_zone: name.to_owned() }),
        None => accounts::me(),
    };
    // A read-only token is refused, and an older server has no such route. Neither is a reason to stop.
    match tokio::time::timeout(PATIENCE, api.call(call)).await {
        Ok(Ok(me)) if me.time_zone.is_some() => None,
        _ => i16::try_from(zone.to_offset(Timestamp::now()).seconds() / 60).ok(),
    }
}
