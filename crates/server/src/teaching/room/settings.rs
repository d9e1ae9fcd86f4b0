//! Setting the guards. No tool reads or sets them.

use quizhall_api::evaluations::EvaluationChanges;
use quizhall_api::room::RoomSetup;
use quizhall_core::exam::room::{Network, Room, check_code, new_code};
use quizhall_core::id::EvaluationId;
use quizhall_core::{Invalid, t};

use super::safe_exam_browser;
use crate::db::{Conn, Stored, sql};
use crate::platform::app::App;
use crate::platform::chance::random_number;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Peer};
use crate::teaching::exam::store::{self, Editing, Evaluation};

async fn write(conn: &mut Conn, evaluation: &mut Evaluation, room: Room) -> Result<(), ApiError> {
    evaluation.room = Stored(room);
    sql("UPDATE all_evaluations SET room = $2 WHERE id = $1")
        .bind(evaluation.id)
        .bind(&evaluation.room)
        .run(conn)
        .await?;
    Ok(())
}

fn changed(mut room: Room, changes: &EvaluationChanges) -> Result<Room, Invalid> {
    if let Some(code) = &changes.access_code {
        let code = code.as_deref().map(str::trim).filter(|code| !code.is_empty());
        code.map(|code| check_code("accessCode", code)).transpose()?;
        room.access_code = code.map(str::to_owned);
    }
    if let Some(networks) = &changes.networks {
        room.networks = Network::parse_all(networks.as_deref().unwrap_or_default())?;
    }
    room.safe_exam_browser = changes.safe_exam_browser.unwrap_or(room.safe_exam_browser);
    room.allows_phones = changes.allows_phones.unwrap_or(room.allows_phones);
    room.watches_leaving = changes.watches_leaving.unwrap_or(room.watches_leaving);
    Ok(room)
}

/// Makes those of the changes that are about the room.
pub async fn change(editing: &mut Editing, changes: &EvaluationChanges) -> Result<(), ApiError> {
    let EvaluationChanges { access_code, networks, safe_exam_browser, allows_phones, watches_leaving, .. } = changes;
    if access_code.is_none()
        && networks.is_none()
        && safe_exam_browser.or(*allows_phones).or(*watches_leaving).is_none()
    {
        return Ok(());
    }
    let Editing { change, evaluation, .. } = editing;
    if change.caller.is_tool() {
        let message = t!("No tool can set the guards of an evaluation. They are for the teacher, in the web app.");
        return Err(ApiError::forbidden("not_for_tools", message));
    }
    let room = changed(evaluation.room().clone(), changes)?;
    if room.watches_leaving && !evaluation.room().watches_leaving {
        let open =
            sql("SELECT 1 FROM attempts WHERE evaluation_id = $1 AND student_id IS NOT NULL AND ended_at IS NULL");
        if open.bind(evaluation.id).exists(change).await? {
            let message = t!(
                "Students are at work who were not told that leaving the page is watched, so it cannot be turned on now."
            );
            return Err(ApiError::conflict("has_begun", message));
        }
    }
    write(change, evaluation, room).await
}

pub fn shown_to(caller: &Caller, evaluation: &Evaluation) -> Option<Room> {
    (!caller.is_tool()).then(|| evaluation.room().clone())
}

/// For a copy: the original's students know its code.
pub fn renewed_code(code: Option<&str>) -> Result<Option<String>, ApiError> {
    code.map(|_| random_number().map(new_code)).transpose()
}

/// Gives a copy the guards of its original, with a new code.
pub async fn carry_over(conn: &mut Conn, original: &Evaluation, copy: &mut Evaluation) -> Result<(), ApiError> {
    let access_code = renewed_code(original.room().access_code.as_deref())?;
    write(conn, copy, Room { access_code, ..original.room().clone() }).await
}

pub async fn setup(
    app: App,
    caller: Caller,
    Peer(address): Peer,
    Path(ById { id }): Path<ById<EvaluationId>>,
) -> Result<Json<RoomSetup>, ApiError> {
    store::load(&app, &caller, id).await?;
    Ok(Json(RoomSetup {
        own_address: address.map(|address| address.to_string()),
        safe_exam_browser_url: safe_exam_browser::link(&app.settings, id),
    }))
}
