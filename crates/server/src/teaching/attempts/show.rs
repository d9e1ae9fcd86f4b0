use std::collections::HashMap;

use http::HeaderMap;
use quizhall_api::attempts::{Attempt, AttemptItem};
use quizhall_api::files::AttemptFiles;
use quizhall_core::exam::{Feedback, Place};
use quizhall_core::id::{AttemptId, ItemQuestionId};
use quizhall_core::image::ImageId;
use quizhall_core::question::check::Tried;
use serde_json::{Value, json};

use super::check::checking;
use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, File, Json, Path};
use crate::teaching::exam::images::{self, ImagePath};
use crate::teaching::exam::store::Evaluation;
use crate::teaching::exam::{access, answers, dealt, files, papers};
use crate::teaching::room::{Visit, devices, guard};

/// An answer, its revision, its flag and its checks.
type Saved = (Value, i64, bool, Option<Stored<Tried>>);

/// All that an attempt shows before its review.
async fn items(
    app: &App,
    caller: &Caller,
    evaluation: &Evaluation,
    id: AttemptId,
) -> Result<Vec<AttemptItem>, ApiError> {
    let (paper, dealt) = (papers::of(app, evaluation).await?, dealt::of(&mut app.db.lookup(), id).await?);
    let saved = sql("SELECT item_question_id, payload, revision, flagged, tried FROM answers WHERE attempt_id = $1")
        .bind(id)
        .all(&mut app.db.lookup())
        .await?;
    let mut saved: HashMap<ItemQuestionId, Saved> = saved
        .into_iter()
        .map(|(item, Stored(payload), revision, flagged, tried)| (item, (payload, revision, flagged, tried)))
        .collect();
    let item = |place: Place| {
        let (answer, revision, flagged, tried) = saved.remove(&place.question.id).unwrap_or_default();
        let (id, format, worth, bonus) =
            (place.question.id, place.question.content.format, place.item.points, place.item.bonus);
        let tried = tried.as_ref().map(|Stored(tried)| tried);
        let answer = place.to_shown(&place.question.counting(&answer, tried)).unwrap_or_default();
        let (shown, checking) =
            (place.posed(caller.mark).view(), checking(&place, evaluation.settings(), tried, caller.mark));
        AttemptItem { id, shown, format, worth, bonus, answer, revision, flagged, checking }
    };
    Ok(paper.places(&dealt).map(item).collect())
}

pub async fn read(app: &App, caller: &Caller, visit: &Visit, id: AttemptId) -> Result<Attempt, ApiError> {
    let (evaluation, attempt) = access::own(app, caller, id).await?;
    guard::admit(app, visit, &evaluation, &attempt).await?;
    let is_withheld = guard::withholds_paper(&evaluation, &attempt);
    let items = if is_withheld { Vec::new() } else { items(app, caller, &evaluation, id).await? };
    let takes_files =
        papers::of(app, &evaluation).await?.questions().any(|(_, asked)| asked.content.config.files_taken() > 0);
    let AttemptFiles { files, from_phone } =
        if takes_files { files::of_attempt(&mut app.db.lookup(), id).await? } else { AttemptFiles::default() };
    let (due_at, late_penalty) = attempt.late_terms(&evaluation);
    Ok(Attempt {
        id,
        due_at,
        late_penalty,
        evaluation_id: evaluation.id,
        mode: evaluation.mode,
        is_rehearsal: attempt.is_rehearsal(),
        deadline: attempt.deadline(&evaluation),
        paused_at: attempt.paused_at(&evaluation),
        ended_at: attempt.ended_at,
        is_handed_in: attempt.is_handed_in(),
        server_now: app.now(),
        watches_leaving: evaluation.room().watches_leaving,
        // It was read before the guard, which may have moved it here.
        has_moved: attempt.moves > 0
            || attempt.ended_at.is_none() && devices::is_elsewhere(visit, &evaluation, &attempt),
        items,
        files,
        from_phone,
        allows_phone: guard::allows_phone(&evaluation, &attempt),
        time_zone: evaluation.time_zone,
        title: evaluation.title,
    })
}

pub async fn show(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Json<Attempt>, ApiError> {
    read(&app, &caller, &visit, id).await.map(Json)
}

/// A picture in a hint, feedback or an explanation is as secret as that text, and one that the student names in an
/// answer is not theirs.
pub async fn image(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ImagePath { id, image_id }): Path<ImagePath<AttemptId>>,
    headers: HeaderMap,
) -> Result<File, ApiError> {
    let (evaluation, attempt) = access::own_once_final(&app, &caller, id).await?;
    guard::admit(&app, &visit, &evaluation, &attempt).await?;
    if guard::withholds_paper(&evaluation, &attempt) {
        return Err(missing(Sought::Image));
    }
    let texts = |AttemptItem { shown, checking, .. }| {
        let given = checking.and_then(|checking| checking.last).map(|last| (last.mark, last.hints));
        json!((shown, given)).to_string()
    };
    let mut shown: String = items(&app, &caller, &evaluation, id).await?.into_iter().map(texts).collect();
    let (has_keys, has_criteria) =
        (attempt.feedback(&evaluation) == Feedback::Full, attempt.is_shown_criteria(&evaluation));
    if has_keys || has_criteria {
        let (paper, mut conn) = (papers::of(&app, &evaluation).await?, app.db.lookup());
        shown.extend(answers::items(&mut conn, &paper, id, caller.mark).await?.iter().map(|item| {
            let criteria: Vec<_> = item.parts.iter().map(|part| &part.criteria).chain([&item.criteria]).collect();
            json!((has_keys.then_some(&item.solution), has_criteria.then_some(criteria))).to_string()
        }));
    }
    if !ImageId::all_in(&shown).any(|found| found == image_id) {
        return Err(missing(Sought::Image));
    }
    images::album(evaluation.course_id).send(&app, &image_id, &headers).await
}
