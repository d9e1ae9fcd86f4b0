//! Saving an answer. It is graded first, and then waits for the transaction in `save_batch.rs`.

use quizhall_api::attempts::{Receipt, SavedAnswer, StaleAnswer};
use quizhall_core::exam::{Dealt, Settings};
use quizhall_core::id::{AttemptId, EvaluationId, ItemQuestionId, UserId};
use quizhall_core::question::check::Tried;
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;

use super::from_phone;
use super::graded::{GradedAnswer, Grading};
use super::save_batch::{Save, Saving};
use crate::db::{Stored, sql};
use crate::platform::app::App;
use crate::platform::cache::Cache;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, OrConflict, Path};
use crate::platform::{queue, work};
use crate::teaching::exam::arrivals::Arrival;
use crate::teaching::exam::{access, papers};
use crate::teaching::room::{Visit, devices, guard};

const MAX_PAYLOAD_BYTES: usize = 512 * 1024;
const CACHE_BYTES: usize = 64 << 20;
/// The largest whole number that a browser holds exactly.
const MAX_REVISION: i64 = (1 << 53) - 1;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AnswerPath {
    pub id: AttemptId,
    pub item_id: ItemQuestionId,
}

type Saved = OrConflict<Receipt, StaleAnswer>;

/// What grading an answer to an attempt takes.
#[derive(Deserialize)]
struct Sitting {
    evaluation_id: EvaluationId,
    revision: i64,
    settings: Stored<Settings>,
    questions: Stored<Vec<Dealt>>,
    is_rehearsal: bool,
    bytes: usize,
}

/// Once a student has begun, only the revision and who holds the attempt can change. The batch checks both.
struct Sittings(Cache<(AttemptId, UserId), Sitting>);

impl Default for Sittings {
    fn default() -> Self {
        Self(Cache::new(CACHE_BYTES))
    }
}

async fn read_sitting(app: &App, attempt: AttemptId, user: UserId) -> Result<(Sitting, usize), ApiError> {
    let sitting =
        sql("SELECT a.evaluation_id, e.revision, e.settings, p.questions, a.student_id IS NULL AS is_rehearsal,
                2 * octet_length(p.questions) AS bytes
         FROM attempts a JOIN all_evaluations e ON e.id = a.evaluation_id JOIN attempt_papers p ON p.attempt_id = a.id
         LEFT JOIN students s ON s.id = a.student_id WHERE a.id = $1 AND COALESCE(a.rehearser_id, s.user_id) = $2");
    let found = sitting.bind(attempt).bind(user).optional(&mut app.db.lookup()).await?;
    found.map(|sitting @ Sitting { bytes, .. }| (sitting, bytes)).ok_or_else(|| missing(Sought::Attempt))
}

async fn read_tried(app: &App, path: &AnswerPath) -> Result<Option<Tried>, ApiError> {
    let tried = sql("SELECT tried FROM answers WHERE attempt_id = $1 AND item_question_id = $2 AND tried IS NOT NULL");
    Ok(tried.bind(path.id).bind(path.item_id).column(&mut app.db.lookup()).await?.pop().map(|Stored(tried)| tried))
}

/// What is wrong with an answer tells of its question, so one who is kept out is told only that.
async fn refusal_of(app: &App, caller: &Caller, visit: &Visit, attempt: AttemptId, fault: ApiError) -> ApiError {
    let checked = async {
        let (evaluation, attempt) = access::own(app, caller, attempt).await?;
        guard::check_place(app, visit, &evaluation, Some(&attempt))
    };
    checked.await.err().unwrap_or(fault)
}

/// Gives `None` if the question was regraded, or the answer checked, between the grading and the transaction, or if
/// the attempt first had to move to this device.
async fn try_save(
    app: &App,
    caller: &Caller,
    visit: &Visit,
    path: &AnswerPath,
    sent: &SavedAnswer,
    arrival: &Arrival,
) -> Result<Option<Saved>, ApiError> {
    access::check_reach(app, caller, path.id).await?;
    let (user, attempt, id, sittings) = (caller.user, path.id, path.item_id, app.state::<Sittings>());
    let sitting = sittings.0.get(&(attempt, user), read_sitting(app, attempt, user)).await?;
    let Sitting { evaluation_id, revision, is_rehearsal, .. } = *sitting;
    let negative_marking = sitting.settings.0.negative_marking;
    if is_rehearsal {
        sittings.0.forget(&(attempt, user));
    }
    arrival.is_for(attempt, evaluation_id);
    let paper = papers::at(app, evaluation_id, revision).await?;
    let place = paper.place(&sitting.questions.0, id).ok_or_else(|| missing(Sought::Item));
    let (mut payload, place) = match place.and_then(|place| Ok((place.to_stored(&sent.payload)?, place))) {
        Ok(understood) => understood,
        Err(fault) => return Err(refusal_of(app, caller, visit, attempt, fault).await),
    };
    let phone = from_phone::add_waiting(app, (attempt, id), &place.question.content.config, &mut payload).await?;
    let tried = if sitting.settings.0.tries.is_some() { read_tried(app, path).await? } else { None };
    let (grading, own_tried) =
        (Grading { paper: &paper, place: &place, negative_marking, is_rehearsal }, tried.clone());
    let graded = grading.run(app, SavedAnswer { payload, ..*sent }, move |answer, question, worth, marking, drawn| {
        let is_locked =
            own_tried.as_ref().is_some_and(|tried| tried.is_changed_by(&question.content.config, &answer.payload));
        let score = question.score(worth, marking, drawn, &answer.payload, own_tried.as_ref())?;
        Ok(GradedAnswer::new(id, revision, answer, score, own_tried.as_ref()).refused_if(is_locked))
    });
    let graded = match graded.await? {
        Ok(graded) => graded.with_phone_files(phone),
        Err(fault) => return Err(refusal_of(app, caller, visit, attempt, fault).await),
    };
    let refusal = |error, message, stored: SavedAnswer| {
        let payload = place.to_shown(&place.question.counting(&stored.payload, tried.as_ref()))?;
        Ok::<_, Invalid>(Some(OrConflict::Conflict(StaleAnswer {
            error,
            message,
            details: SavedAnswer { payload, ..stored },
        })))
    };
    let save = Save { attempt, user, visit: visit.clone(), arrived_at: arrival.at, answer: Some(graded) };
    Ok(match queue::commit(app, save).await? {
        Saving::Done(receipt) => Some(OrConflict::Done(receipt)),
        Saving::Overtaken(stored) => {
            refusal("stale_revision", t!("A newer answer is stored, perhaps from another tab or device."), stored)?
        }
        Saving::Locked(stored) => refusal(
            "answer_locked",
            t!("Nothing was saved, because what a check found right, or judged at the last try, cannot change."),
            stored,
        )?,
        Saving::Outdated => {
            sittings.0.forget(&(attempt, user));
            None
        }
        Saving::NewDevice(evaluation) => devices::take_over(app, visit, evaluation, attempt).await.map(|()| None)?,
    })
}

pub async fn save(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(path): Path<AnswerPath>,
    Json(sent): Json<SavedAnswer>,
) -> Result<Saved, ApiError> {
    let (arrived_at, text) = (caller.arrived_at(app.now()), sent.payload.to_string());
    if text.len() > MAX_PAYLOAD_BYTES {
        return Err(ApiError::too_large(t!("An answer is at most {max} KiB.", max = MAX_PAYLOAD_BYTES >> 10)));
    }
    if !(1..=MAX_REVISION).contains(&sent.revision) {
        return Err(Invalid::new("revision", t!("Revisions count from 1.")).into());
    }
    let arrival = Arrival::new(&app, path.id, (path.item_id, sent.revision, text), arrived_at)?;
    // An answer that has arrived counts, even if its connection is lost before it is stored.
    work::to_the_end(async move {
        let saved = work::until_current(|| try_save(&app, &caller, &visit, &path, &sent, &arrival)).await;
        if saved.as_ref().is_err_and(ApiError::is_failure) {
            arrival.has_failed();
        }
        saved
    })
    .await
}

pub async fn heartbeat(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(ById { id }): Path<ById<AttemptId>>,
) -> Result<Saved, ApiError> {
    access::check_reach(&app, &caller, id).await?;
    let beat = || async {
        let save = Save { attempt: id, user: caller.user, visit: visit.clone(), arrived_at: app.now(), answer: None };
        match queue::commit(&app, save).await? {
            Saving::Done(receipt) => Ok(Some(OrConflict::Done(receipt))),
            Saving::NewDevice(evaluation) => devices::take_over(&app, &visit, evaluation, id).await.map(|()| None),
            Saving::Overtaken(_) | Saving::Locked(_) | Saving::Outdated => {
                Err(ApiError::internal("a heartbeat was taken for an answer"))
            }
        }
    };
    work::until_current(beat).await
}
