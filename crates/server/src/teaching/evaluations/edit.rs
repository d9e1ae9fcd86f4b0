use quizhall_api::evaluations::{Evaluation, EvaluationChanges, MoreItems, WantedItem};
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Mode, Settings, ShowKeys, State};
use quizhall_core::id::EvaluationId;
use quizhall_core::points::Points;
use quizhall_core::text::{MAX_NAME_CHARS, Subject, check_required};
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::life_cycle::{check_ready, end_pause};
use super::sittings::check_exceptions_fit;
use super::{consequences, replaced};
use crate::db::Stored;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};
use crate::teaching::courses::removal::{self, Holder};
use crate::teaching::courses::require_role;
use crate::teaching::exam::items::{self, Current};
use crate::teaching::exam::store::{self, Editing};
use crate::teaching::exam::{papers, printed, released};
use crate::teaching::room;
use crate::teaching::statistics::PublishStatistics;

pub fn checked_title(title: &str) -> Result<&str, Invalid> {
    check_required("title", Subject::Title, title, MAX_NAME_CHARS).map(|()| title.trim())
}

fn changed(settings: Settings, changes: &EvaluationChanges) -> Settings {
    Settings {
        instructions: changes
            .instructions
            .clone()
            .unwrap_or(settings.instructions)
            .filter(|text| !text.trim().is_empty()),
        duration_s: changes.duration_s.unwrap_or(settings.duration_s),
        opens_at: changes.opens_at.unwrap_or(settings.opens_at),
        closes_at: changes.moved_close.or(changes.closes_at).unwrap_or(settings.closes_at),
        due_at: changes.due_at.unwrap_or(settings.due_at),
        late_penalty: changes.late_penalty.unwrap_or(settings.late_penalty),
        shuffle_items: changes.shuffle_items.unwrap_or(settings.shuffle_items),
        shuffle_choices: changes.shuffle_choices.unwrap_or(settings.shuffle_choices),
        negative_marking: changes.negative_marking.unwrap_or(settings.negative_marking),
        grading_scale: changes.grading_scale.clone().unwrap_or(settings.grading_scale),
        feedback: changes.feedback.unwrap_or(settings.feedback),
        max_attempts: changes.max_attempts.unwrap_or(settings.max_attempts),
        keep: changes.keep.unwrap_or(settings.keep),
        tries: changes.tries.unwrap_or(settings.tries),
        try_penalty: changes.try_penalty.unwrap_or(settings.try_penalty),
        show_keys: changes.show_keys.unwrap_or(settings.show_keys),
        show_criteria: changes.show_criteria.unwrap_or(settings.show_criteria),
    }
}

/// The changes that only an exercise can have, if it is none.
fn misfits(mode: Mode, changes: &EvaluationChanges) -> Vec<Invalid> {
    let costs = changes.try_penalty.is_some_and(|penalty| penalty != Points::ZERO);
    let waits_for_close = changes.show_keys == Some(ShowKeys::Close);
    let of_exercises = [
        (changes.tries.flatten().is_some(), "tries", t!("Only an exercise has tries.")),
        (costs, "tryPenalty", t!("Only an exercise has tries.")),
        (waits_for_close, "showKeys", t!("An exam shows its keys when its results are released.")),
    ];
    let misfits = of_exercises.into_iter().filter(|&(is_set, ..)| is_set && mode != Mode::Exercise);
    misfits.map(|(_, field, message)| Invalid::new(field, message)).collect()
}

fn check_times(
    evaluation: &store::Evaluation,
    has_begun: bool,
    moves_close: bool,
    new: &Settings,
    now: Timestamp,
) -> Result<(), ApiError> {
    let (state, old, own) = (evaluation.state, evaluation.settings(), evaluation.timing().sitting);
    let fixed = |message| Err(ApiError::conflict("times_fixed", message));
    let is_shorter = new.duration_s.is_some() && (old.duration_s.is_none() || new.duration_s < old.duration_s);
    match state {
        State::Draft => Ok(()),
        State::Released if (new.due_at, new.late_penalty) != (old.due_at, old.late_penalty) => fixed(t!(
            "The results are released, so what is late cannot change. Waive a student's penalty, or withdraw the release."
        )),
        _ if !own.has_opened(now) && new.opens_at.is_none() => {
            Err(Invalid::new("opensAt", t!("A scheduled evaluation needs its opening.")).into())
        }
        _ if (own.has_opened(now) || state == State::Released) && new.opens_at != old.opens_at => {
            fixed(t!("It has opened, so its opening cannot change."))
        }
        _ if (own.is_closed || state == State::Released) && (moves_close || new.duration_s != old.duration_s) => fixed(
            t!("It is closed, so its times cannot change. Reopen a student's attempt, or give them an exception."),
        ),
        _ if has_begun && is_shorter => fixed(t!("A student has begun, so the duration cannot be cut.")),
        _ if moves_close && new.closes_at.is_some_and(|closes| closes <= now) => {
            Err(Invalid::new("closesAt", t!("That time has passed.")).into())
        }
        _ => Ok(()),
    }
}

/// Counts a pause that is under way as far as it has gone, so that deadlines are as they would be if it ended now.
async fn count_pause(editing: &mut Editing) -> Result<(), ApiError> {
    let is_paused = editing.evaluation.paused_at.is_some();
    end_pause(editing).await?;
    editing.evaluation.paused_at = is_paused.then_some(editing.change.now);
    Ok(())
}

async fn write_items(
    Editing { change, evaluation, .. }: &mut Editing,
    current: &Current,
    wanted: &[WantedItem],
) -> Result<(), ApiError> {
    if evaluation.state >= State::Closed {
        return Err(ApiError::conflict("has_begun", t!("It is closed, so its items cannot change.")));
    }
    items::write(change, evaluation, current, wanted).await?;
    if evaluation.state != State::Draft {
        check_ready(&papers::read(change, evaluation.id).await?)?;
    }
    Ok(())
}

pub async fn change(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(mut changes): Json<EvaluationChanges>,
) -> Result<Json<Evaluation>, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let before = editing.evaluation.clone();
    if let Some(text) = changes.undo_text {
        replaced::take_back(&mut editing, text, &mut changes).await?;
    }
    apply(&app, &mut editing, &changes).await?;
    if changes.undo_text.is_none() {
        replaced::remember(&mut editing, &before).await?;
    }
    editing.finish(&app, Action::EvaluationUpdate, json!({})).await.map(Json)
}

pub async fn apply(app: &App, editing: &mut Editing, changes: &EvaluationChanges) -> Result<(), ApiError> {
    let id = editing.evaluation.id;
    let moves_close = changes.moved_close.is_some()
        || changes.closes_at.is_some_and(|new| new != editing.evaluation.settings().closes_at);
    if moves_close {
        count_pause(editing).await?;
    }
    let Editing { change, evaluation, role } = &mut *editing;
    let before = evaluation.clone();
    if evaluation.state == State::Released || changes.archived.is_some() {
        require_role(*role, StaffRole::Owner)?;
    }
    if changes.archived == Some(true) {
        removal::refuse_if_under_way(change, Holder::Evaluation(id)).await?;
    }
    let mode = changes.mode.unwrap_or(evaluation.mode);
    let settings = changed(evaluation.settings().clone(), changes).fitting(mode);
    let has_begun = evaluation.has_begun(change).await?;
    let mut faults = [misfits(mode, changes), settings.faults()].concat();
    faults.extend(settings.terms().check_due(change.now).err());
    faults.extend(changes.title.as_deref().and_then(|title| checked_title(title).err()));
    if let Some(wanted) = changes.items.as_ref().filter(|_| !faults.is_empty()) {
        let current = Current::read(change, id).await?;
        faults.extend(items::faults(change, evaluation.course_id, &current, wanted).await?);
    }
    ApiError::refuse_all(faults)?;
    check_times(evaluation, has_begun, moves_close, &settings, change.now)?;
    if changes.resit_counts.is_some() && evaluation.resit_of.is_none() {
        return Err(Invalid::new("resitCounts", t!("It is not a resit.")).into());
    }
    evaluation.resit_counts = changes.resit_counts.or(evaluation.resit_counts);
    if mode != evaluation.mode || !settings.marks_like(evaluation.settings()) {
        if has_begun {
            return Err(ApiError::conflict(
                "has_begun",
                t!("A student has begun, so the mode, the shuffling, the marking and the tries cannot change."),
            ));
        }
        printed::refuse_change(change, id).await?;
        items::discard_rehearsals(change, id).await?;
    }
    if let Some(title) = &changes.title {
        evaluation.title = checked_title(title)?.to_owned();
    }

    let changes_scale = settings.grading_scale != evaluation.settings().grading_scale;
    let keeps_others = settings.keep != evaluation.settings().keep;
    (evaluation.settings, evaluation.mode) = (Stored(settings), mode);
    evaluation.archived = changes.archived.unwrap_or(evaluation.archived);
    if moves_close {
        // A new closing time means what it says, so the pauses and extensions until now stop adding to it.
        evaluation.absorbed_ms = evaluation.paused_ms + evaluation.extended_ms;
    }
    if evaluation.has_exceptions && evaluation.settings().terms() != before.settings().terms() {
        check_exceptions_fit(change, evaluation, app.now()).await?;
    }
    if changes.ask_first {
        let now = change.now;
        consequences::ask_first(change, &before, evaluation, now).await?;
    }
    if let Some(wanted) = &changes.items {
        if changes.revision.is_some_and(|revision| revision != evaluation.revision) {
            return Err(ApiError::conflict(
                "edit_conflict",
                t!("Someone has changed the items since you opened them."),
            ));
        }
        let current = Current::read(change, id).await?;
        write_items(editing, &current, wanted).await?;
    }

    room::settings::change(editing, changes).await?;
    if changes_scale {
        released::rescale(&mut editing.change, &editing.evaluation, app.now()).await?;
    }
    if keeps_others && editing.evaluation.state == State::Released {
        editing.change.enqueue(&PublishStatistics { evaluation: id }).await?;
    }
    Ok(())
}

pub async fn add_items(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<EvaluationId>>,
    Json(MoreItems { question_ids, points }): Json<MoreItems>,
) -> Result<Json<Evaluation>, ApiError> {
    let mut editing = Editing::begin(&app, &caller, id, StaffRole::Assistant).await?;
    let current = Current::read(&mut editing.change, id).await?;
    write_items(&mut editing, &current, &[current.wanted(), items::of_questions(question_ids, points)].concat())
        .await?;
    editing.finish(&app, Action::EvaluationUpdate, json!({})).await.map(Json)
}
