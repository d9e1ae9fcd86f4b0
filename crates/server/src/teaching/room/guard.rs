//! What stands between a student's request and their paper.

use quizhall_api::room::LobbyRoom;
use quizhall_core::exam::{Mode, State};
use quizhall_core::t;

use super::devices::{self, Standing};
use super::{Visit, code, safe_exam_browser};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::teaching::exam::rows::{Attempt, Seat};
use crate::teaching::exam::store::Evaluation;

fn lacks_safe_browser(app: &App, visit: &Visit, evaluation: &Evaluation) -> bool {
    evaluation.room().safe_exam_browser && !safe_exam_browser::is_proved(&app.settings, evaluation.id, &visit.proofs)
}

/// An exam's results are read at home once they are released, and an exercise's once nobody can begin it any more.
fn is_lifted(evaluation: &Evaluation, attempt: Option<&Attempt>) -> bool {
    let is_over = evaluation.state == State::Closed && evaluation.next_opening.is_none();
    let has_ended = attempt.is_some_and(|attempt| attempt.ended_at.is_some());
    evaluation.state == State::Released
        || evaluation.mode == Mode::Exercise && is_over && has_ended
        || attempt.is_some_and(|attempt| attempt.is_rehearsal() || attempt.from_anywhere)
}

/// Checks the network and the browser, for an attempt or for beginning one.
pub fn check_place(
    app: &App,
    visit: &Visit,
    evaluation: &Evaluation,
    attempt: Option<&Attempt>,
) -> Result<(), ApiError> {
    if is_lifted(evaluation, attempt) {
        return Ok(());
    }
    if !evaluation.room().admits(visit.address) {
        let message = match visit.address {
            Some(address) => t!(
                "Your teacher allows this only on certain networks, and your address, {address}, is not on one. Join the room's network, and turn off any VPN.",
                address
            ),
            None => t!("Your teacher allows this only on certain networks. Use a browser on one of them.").to_owned(),
        };
        return Err(ApiError::forbidden("wrong_network", message));
    }
    if lacks_safe_browser(app, visit, evaluation) {
        let message = t!(
            "Your teacher allows this only in Safe Exam Browser. Start that with the link on this evaluation's page."
        );
        return Err(ApiError::forbidden("safe_exam_browser_required", message));
    }
    Ok(())
}

pub fn allows_phone(evaluation: &Evaluation, attempt: &Attempt) -> bool {
    evaluation.room().admits_phones() || attempt.from_anywhere || attempt.is_rehearsal()
}

/// Once an exam has ended for a student, they must not carry its paper out to those who have yet to sit it.
pub fn withholds_paper(evaluation: &Evaluation, attempt: &Attempt) -> bool {
    let is_kept_secret = evaluation.room().is_guarded() || evaluation.has_exceptions;
    let is_awaiting_release = evaluation.mode == Mode::Exam && evaluation.state != State::Released;
    is_kept_secret && is_awaiting_release && attempt.ended_at.is_some() && !attempt.is_rehearsal()
}

/// Every guard on an attempt. A device that it was never open on takes it over.
pub async fn admit(app: &App, visit: &Visit, evaluation: &Evaluation, attempt: &Attempt) -> Result<(), ApiError> {
    // There is nothing left to guard, and a student at home may ask whether it was reopened.
    if withholds_paper(evaluation, attempt) {
        return Ok(());
    }
    check_place(app, visit, evaluation, Some(attempt))?;
    if attempt.ended_at.is_some() {
        return Ok(());
    }
    match devices::standing(&mut app.db.lookup(), visit, evaluation, attempt).await? {
        Standing::Holder => Ok(()),
        Standing::New => devices::take_over(app, visit, evaluation.id, attempt.id).await,
        Standing::Earlier { .. } => Err(devices::other_device()),
    }
}

pub fn in_lobby(app: &App, visit: &Visit, evaluation: &Evaluation, seat: &Seat, latest: Option<&Attempt>) -> LobbyRoom {
    let holds = !is_lifted(evaluation, latest.filter(|attempt| attempt.ended_at.is_none()));
    LobbyRoom {
        needs_code: code::needed(evaluation, seat).is_some(),
        on_wrong_network: holds && !evaluation.room().admits(visit.address),
        safe_exam_browser_url: (holds && lacks_safe_browser(app, visit, evaluation))
            .then(|| safe_exam_browser::link(&app.settings, evaluation.id)),
        watches_leaving: evaluation.room().watches_leaving,
    }
}
