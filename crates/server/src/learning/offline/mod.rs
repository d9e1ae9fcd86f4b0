//! Practice with no network. A device is given questions with their keys, and the server grades what it brings back.

mod grade;
mod keeping;
mod questions;
mod sittings;
mod times;

use std::collections::BTreeSet;
use std::str::FromStr;

use quizhall_core::access::Access::Study;
use quizhall_core::access::Credential;
use quizhall_core::{Invalid, t};

use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::routes::Routes;

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.section("Offline");
    routes.get("/app/api/agenda/offline", Study, keeping::list, "List what a device should keep");
    routes.get("/app/api/pools/{id}/offline/questions", Study, questions::list, "Fetch questions with their keys, to keep");
    routes.post("/app/api/pools/{id}/offline/sittings", Study, sittings::record, "Grade and record answers that were given offline");
}

/// What an admin sees only for a while must not stay on their device.
fn require_own_rights(caller: &Caller) -> Result<(), ApiError> {
    if caller.has_super_powers() || matches!(caller.credential, Credential::Viewing { .. }) {
        let message = t!("Nothing is kept for offline use while you have Super Powers or view the app as a student.");
        return Err(ApiError::forbidden("own_rights_required", message));
    }
    Ok(())
}

fn ids_in<Id: FromStr + Ord>(field: &str, list: &str, most: usize) -> Result<BTreeSet<Id>, Invalid> {
    let ids: Option<Vec<Id>> = list.split_terminator(',').take(most + 1).map(|id| id.parse().ok()).collect();
    let ids = ids.filter(|ids| ids.len() <= most).map(BTreeSet::from_iter);
    ids.ok_or_else(|| Invalid::new(field, t!("Give at most {most} ids, with commas between them.", most)))
}
