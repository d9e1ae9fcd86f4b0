//! A question's hints, one at a time. They stay taken after an undo, since they have been read.

use quizhall_api::practice::{FeedbackTime, RunItem, WantedHints};
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::items::{self, ItemPath};
use super::{answer, finish_overdue, runs};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};

pub async fn take(
    app: App,
    caller: Caller,
    Path(ItemPath { id, position }): Path<ItemPath>,
    Json(WantedHints { count }): Json<WantedHints>,
) -> Result<Json<RunItem>, ApiError> {
    finish_overdue(&app, Some(caller.user)).await?;
    let mut change = app.change(&caller).await?;
    let (run, pool) = runs::lock(&mut change, &caller, id).await?;
    let mut item = items::load(&mut change, &run, position).await?;
    let none = |message: &str| Err(ApiError::conflict("no_hint", message));
    match item.hints_left(&run) {
        _ if count <= item.hints_taken => return Ok(Json(item.shown(&run))),
        _ if run.finished_at.is_some() => return Err(answer::refuse_finished(&run)),
        _ if run.feedback == FeedbackTime::End => return none(t!("A mock exam has no hints.")),
        _ if item.answer.is_some() => return none(t!("This question has been answered.")),
        0 if item.hints_taken == 0 => return none(t!("This question has no hints.")),
        0 => return none(t!("This question has no more hints.")),
        _ if count - item.hints_taken > 1 => return Err(Invalid::new("count", t!("Take one hint at a time.")).into()),
        _ => item.hints_taken = count,
    }
    item.store(&mut change, &run).await?;
    change.commit(Action::RunHint, id, json!({ "quiz": pool.slug, "position": position })).await?;
    Ok(Json(item.shown(&run)))
}
