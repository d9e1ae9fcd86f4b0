//! Sending one score, and what the platform's reply means for it.

use std::time::Duration;

use quizhall_core::t;
use serde_json::{Value, json};
use url::Url;

use super::cells::{Fate, Taken};
use super::due::Mark;
use super::line_items;
use super::replies::{self, Halt, heeded};
use super::tie::Tie;
use crate::edge::lti::service::{Reply, Service};
use crate::platform::app::App;

const SCORE: &str = "application/vnd.ims.lis.v1.score+json";
const RESULTS: &str = "application/vnd.ims.lis.v2.resultcontainer+json";
/// For all that one score takes. It is shorter than the cell's lease.
const TIME_LIMIT: Duration = Duration::from_secs(25);
/// Of the maximum. Moodle rounds to five decimals.
const TOLERANCE: f64 = 1e-6;

pub struct Scores<'a> {
    pub app: &'a App,
    pub service: &'a Service,
    pub tie: &'a Tie,
    pub line_item: Url,
}

fn score(cell: &Taken) -> Value {
    let (activity, grading) = match cell.mark() {
        Some(Mark { is_absent: false, .. }) => ("Completed", "FullyGraded"),
        Some(_) => ("Initialized", "FullyGraded"),
        None => ("Initialized", "NotReady"),
    };
    let mut score = json!({
        "userId": cell.subject(),
        "timestamp": cell.stamp,
        "activityProgress": activity,
        "gradingProgress": grading,
        // Canvas would count each score as an attempt, which was handed in at the time of the release.
        "https://canvas.instructure.com/lti/submission": { "new_submission": false },
    });
    if let Some(Mark { total, maximum, .. }) = cell.mark() {
        (score["scoreGiven"], score["scoreMaximum"]) = (json!(total), json!(maximum));
    }
    score
}

/// Whether a list of results shows this cell as it should be. `None` if it does not say.
fn is_shown(results: &Value, cell: &Taken) -> Option<bool> {
    let results = results.as_array()?;
    let own = results.iter().find(|result| result.get("userId").is_some_and(|user| user == cell.subject()));
    if own.is_none() && !results.is_empty() {
        return None;
    }
    let number = |field| own?.get(field)?.as_f64();
    let held = number("resultScore").map(|score| score / number("resultMaximum").unwrap_or(1.0));
    Some(match (held, cell.mark()) {
        (Some(held), Some(mark)) => (held - mark.total.to_decimal() / mark.maximum.to_decimal()).abs() < TOLERANCE,
        (held, mark) => held.is_none() && mark.is_none(),
    })
}

/// Moodle says so with 409, and Canvas with 400.
fn is_too_old(reply: &Reply) -> bool {
    reply.status == 409 || replies::reason(reply).is_some_and(|reason| reason.contains("before last updated timestamp"))
}

fn refusal(reply: &Reply) -> String {
    let status = reply.status.as_u16();
    match replies::reason(reply) {
        // All that Moodle says of someone who cannot be graded, before it repeats the request.
        Some(reason) if reason.starts_with("Incorrect score received") => {
            t!("The LMS refused this grade. Check that they are enrolled there as a student.").to_owned()
        }
        Some(reason) => t!("The LMS refused this grade, and said: “{reason}”", reason),
        None if replies::is_missing(reply) => {
            t!("The LMS did not find this student, or the column was deleted there.").to_owned()
        }
        None => t!(
            "The LMS refused this grade, with status {status}. Check that they are enrolled there as a student.",
            status
        ),
    }
}

impl Scores<'_> {
    /// Moodle's line items have a query, which stays at the end.
    fn below(&self, name: &str) -> Url {
        let mut address = self.line_item.clone();
        address.set_path(&format!("{}/{name}", self.line_item.path().trim_end_matches('/')));
        address
    }

    /// `None` if the platform does not say.
    async fn is_there(&self, cell: &Taken) -> Result<Option<bool>, Halt> {
        if !self.tie.tells_results() {
            return Ok(None);
        }
        let mut results = self.below("results");
        results.query_pairs_mut().append_pair("user_id", cell.subject());
        let reply = heeded(self.service.get(&results, RESULTS).await)?;
        let results = serde_json::from_slice(&reply.body).ok().filter(|_| reply.status.is_success());
        Ok(results.and_then(|results| is_shown(&results, cell)))
    }

    async fn post(&self, cell: &Taken) -> Result<Fate, Halt> {
        let is_there = if cell.is_repeated() { self.is_there(cell).await? } else { Some(false) };
        if is_there == Some(true) {
            return Ok(Fate::Arrived);
        }
        // This process has stood still, and another may have sent a newer score.
        if self.app.now() >= cell.leased_until {
            return Ok(Fate::NotTaken);
        }
        let reply = heeded(self.service.post(&self.below("scores"), SCORE, &score(cell)).await)?;
        if replies::is_missing(&reply)
            && self.tie.tells_line_items()
            && line_items::is_deleted(self.service, &self.line_item).await?
        {
            return Err(Halt::Deleted);
        }
        Ok(match reply.status.as_u16() {
            200..300 => Fate::Arrived,
            // The timestamp that it has is this score's own.
            _ if is_too_old(&reply) && is_there.is_none() => Fate::Arrived,
            _ if is_too_old(&reply) => Fate::TooOld(
                t!("The LMS holds a later grade than this one. If that lasts, its clock is ahead of Quizhall's.")
                    .to_owned(),
            ),
            500 => {
                Fate::InDoubt(Some(t!("The LMS failed on this grade. Check that it is not locked there.").to_owned()))
            }
            _ => Fate::Refused(refusal(&reply)),
        })
    }

    pub async fn send(&self, cell: &Taken) -> (Fate, Option<Halt>) {
        let late = |_| Err(Halt::Passing(t!("The LMS did not answer in time.").to_owned()));
        match tokio::time::timeout(TIME_LIMIT, self.post(cell)).await.unwrap_or_else(late) {
            Ok(fate) => (fate, None),
            Err(halt @ Halt::Passing(_)) => (Fate::InDoubt(None), Some(halt)),
            Err(halt) => (Fate::NotTaken, Some(halt)),
        }
    }
}
