//! Second thoughts about an answer whose result was shown: undoing it, and saying that it was right after all.

use std::time::Duration;

use quizhall_api::practice::{Answered, FeedbackTime};
use quizhall_core::id::RunId;
use quizhall_core::t;
use quizhall_core::time::{HOUR, Timestamp};
use serde_json::json;

use super::items::{self, Item, ItemPath};
use super::repeats::{self, Spare};
use super::runs::{self, RunRow};
use super::{answer, finish, finish_overdue};
use crate::bank::reviews;
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};

/// Undo is for a slip in this sitting. It keeps an assistant from wiping out a history, too.
const UNDONE_WITHIN: Duration = HOUR;

fn cannot_undo(message: &str) -> ApiError {
    ApiError::conflict("cannot_undo", message)
}

async fn check_undoable(conn: &mut Conn, run: &RunRow, item: &Item, now: Timestamp) -> Result<(), ApiError> {
    if run.feedback == FeedbackTime::End {
        return Err(cannot_undo(t!("A mock exam has no undo. Until it ends, its answers can be changed.")));
    }
    if run.deadline.is_some_and(|deadline| deadline < now) {
        return Err(cannot_undo(t!("The time is up, so the answer stands.")));
    }
    if item.answered_at.is_none_or(|at| at + UNDONE_WITHIN < now) {
        return Err(cannot_undo(t!("An answer can be undone for an hour, and this one is older.")));
    }
    if repeats::is_followed(conn, run, item).await? {
        return Err(cannot_undo(t!("This question has been answered again since. Undo that answer first.")));
    }
    let has_gaps = sql("SELECT 1 FROM run_items WHERE run_id = $1 AND repeats IS NULL AND position > $2");
    if has_gaps.bind(run.id).bind(run.total).exists(conn).await? {
        return Err(cannot_undo(t!("This run was finished with questions left out, so it cannot go on.")));
    }
    Ok(())
}

/// The item is to be answered anew, and so is the reply's `next`.
pub async fn undo(app: App, caller: Caller, Path(path): Path<ItemPath>) -> Result<Json<Answered>, ApiError> {
    finish_overdue(&app, Some(caller.user)).await?;
    let mut change = app.change(&caller).await?;
    let (mut run, pool) = runs::lock(&mut change, &caller, path.id).await?;
    let (mut item, now) = (items::load(&mut change, &run, path.position).await?, change.now);
    if item.answer.is_some() {
        check_undoable(&mut change, &run, &item, now).await?;
        if let Some(at) = item.answered_at.filter(|_| item.hundredths.is_some()) {
            reviews::retract(&mut change, run.user_id, item.question_id, at, now).await?;
        }
        item.clear();
        item.store(&mut change, &run).await?;
        finish::reopen(&mut change, &mut run).await?;
        repeats::follow(&app, &mut change, &run, &item, &Spare::default()).await?;
    }
    let item = item.shown(&run);
    let next = run.finished_at.is_none().then(|| item.clone());
    let undone = Answered { item, next, run: run.summary(&mut change).await? };
    change.commit(Action::RunUndo, path.id, json!({ "quiz": pool.slug, "position": path.position })).await?;
    Ok(Json(undone))
}

/// Stores an item whose grade has changed, and brings the log, the repeats and the score in line with it.
pub async fn judged_anew(change: &mut Change, run: &mut RunRow, item: &Item, spare: &Spare) -> Result<(), ApiError> {
    let (app, now) = (change.app.clone(), change.now);
    item.store(change, run).await?;
    if let Some(at) = item.answered_at {
        reviews::rate_anew(change, run.user_id, (item.question_id, at), item.recall(), now).await?;
    }
    repeats::follow(&app, change, run, item, spare).await?;
    finish::record_score(change, run).await
}

async fn set_overruled(
    app: App,
    caller: Caller,
    id: RunId,
    position: u64,
    is_right: bool,
) -> Result<Answered, ApiError> {
    finish_overdue(&app, Some(caller.user)).await?;
    let run = runs::load(&mut app.db.lookup(), &caller, id).await?;
    let spare = Spare::draw(&app, &run, &items::load(&mut app.db.lookup(), &run, position).await?).await?;
    let mut change = app.change(&caller).await?;
    let (mut run, pool) = runs::lock(&mut change, &caller, id).await?;
    let mut item = items::load(&mut change, &run, position).await?;
    let Some(graded) = item.hundredths.filter(|_| run.tells()) else {
        return Err(ApiError::conflict("not_judged", t!("This question has no graded answer yet.")));
    };
    let before = item.overruled_hundredths;
    (item.hundredths, item.overruled_hundredths) = match before {
        None if is_right && graded < 100 => (Some(100), Some(graded)),
        Some(graded) if !is_right => (Some(graded), None),
        _ => (Some(graded), before),
    };
    if item.overruled_hundredths != before {
        judged_anew(&mut change, &mut run, &item, &spare).await?;
    }
    let answered = answer::moved_on(&mut change, &mut run, item, app.now()).await?;
    change.commit(Action::RunCorrect, id, json!({ "quiz": pool.slug, "position": position })).await?;
    Ok(answered)
}

pub async fn overrule(app: App, caller: Caller, Path(path): Path<ItemPath>) -> Result<Json<Answered>, ApiError> {
    set_overruled(app, caller, path.id, path.position, true).await.map(Json)
}

pub async fn take_back(app: App, caller: Caller, Path(path): Path<ItemPath>) -> Result<Json<Answered>, ApiError> {
    set_overruled(app, caller, path.id, path.position, false).await.map(Json)
}
