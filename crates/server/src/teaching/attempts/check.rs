//! Checking a saved answer. As with a save, it is graded first, and then waits for the transaction in `save_batch.rs`.

use quizhall_api::attempts::{CheckOf, Checked, Checking, SavedAnswer};
use quizhall_core::exam::{Place, Settings};
use quizhall_core::id::AttemptId;
use quizhall_core::question::check::{Tried, Tries, has_something_to_judge};
use quizhall_core::t;
use quizhall_core::variables::DecimalMark;

use super::graded::{GradedAnswer, Grading};
use super::save::AnswerPath;
use super::save_batch::{Save, Saving, check_in_time};
use crate::db::{Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path, Query};
use crate::platform::{queue, work};
use crate::teaching::exam::arrivals::Arrival;
use crate::teaching::exam::{access, dealt, papers};
use crate::teaching::room::{Visit, guard};

fn told(place: &Place, tries: Tries, tried: &Tried, mark: DecimalMark) -> Checking {
    let last = (tried.checks() > 0).then(|| {
        let (posed, answer) = (place.posed(mark), place.to_shown(tried.answer()).unwrap_or_default());
        Checked { mark: tried.told(&posed, &answer), hints: tried.hints(&posed), answer }
    });
    Checking {
        tries_left: tried.tries_left(tries),
        try_cost: tries.cost(place.item.points, 1),
        tries: tried.used(),
        checks: tried.checks(),
        last,
    }
}

/// Where a question's checks stand, if it can be checked.
pub fn checking(place: &Place, settings: &Settings, tried: Option<&Tried>, mark: DecimalMark) -> Option<Checking> {
    let tries = settings.checking().filter(|_| place.question.content.config.rules().is_graded_by_key())?;
    Some(told(place, tries, tried.unwrap_or(&Tried::default()), mark))
}

async fn saved(conn: &mut Conn, path: &AnswerPath) -> Result<(SavedAnswer, Tried), DbError> {
    let row =
        sql("SELECT payload, revision, flagged, tried FROM answers WHERE attempt_id = $1 AND item_question_id = $2");
    let row = row.bind(path.id).bind(path.item_id).optional(conn).await?;
    let (Stored(payload), revision, flagged, tried): (_, _, _, Option<Stored<Tried>>) =
        row.unwrap_or((Stored(serde_json::Value::Null), 0, false, None));
    Ok((SavedAnswer { payload, revision, flagged }, tried.map(|Stored(tried)| tried).unwrap_or_default()))
}

async fn was_checked(conn: &mut Conn, attempt: AttemptId, place: &Place<'_>, revision: i64) -> Result<bool, DbError> {
    let check = sql("SELECT 1 FROM answer_checks WHERE attempt_id = $1 AND item_question_id = $2 AND revision = $3");
    check.bind(attempt).bind(place.question.id).bind(revision).exists(conn).await
}

/// Gives `None` if a save, another check or a regrade came between the grading and the transaction.
async fn try_check(
    app: &App,
    caller: &Caller,
    visit: &Visit,
    path: &AnswerPath,
    revision: Option<i64>,
    arrival: &Arrival,
) -> Result<Option<Checking>, ApiError> {
    let ((evaluation, attempt), id) = (access::own(app, caller, path.id).await?, path.item_id);
    arrival.is_for(attempt.id, evaluation.id);
    guard::admit(app, visit, &evaluation, &attempt).await?;
    let (paper, dealt) = (papers::of(app, &evaluation).await?, dealt::of(&mut app.db.lookup(), attempt.id).await?);
    let place = paper.place(&dealt, id).ok_or_else(|| missing(Sought::Item))?;
    let (content, settings) = (&place.question.content, evaluation.settings());
    let tries = settings.checking().filter(|_| content.config.rules().is_graded_by_key());
    let tries = tries
        .ok_or_else(|| ApiError::conflict("no_checks", t!("This answer cannot be checked before you hand in.")))?;
    let reply = |tried: &Tried| Some(told(&place, tries, tried, caller.mark));

    let (answer, tried) = saved(&mut app.db.lookup(), path).await?;
    // A page that missed the reply may ask for it again however late.
    if let Some(revision) = revision
        && was_checked(&mut app.db.lookup(), attempt.id, &place, revision).await?
    {
        return Ok(reply(&saved(&mut app.db.lookup(), path).await?.1));
    }
    check_in_time(&evaluation, &attempt, arrival.at, true)?;
    if revision.is_some_and(|revision| revision != answer.revision) {
        let message = t!("Nothing was checked, because another answer is stored, perhaps from another tab.");
        return Err(ApiError::conflict("answer_changed", message));
    }
    if tried.is_right() {
        return Ok(reply(&tried));
    }
    if tried.tries_left(tries) == 0 {
        return Err(ApiError::conflict("no_tries_left", t!("You have used all your tries at this question.")));
    }
    if !has_something_to_judge(&content.config, &answer.payload) {
        return Err(ApiError::conflict("nothing_to_check", t!("There is no answer to check yet, so no try was used.")));
    }

    let (paper_revision, negative_marking, before) = (evaluation.revision, settings.negative_marking, tried.clone());
    let grading = Grading { paper: &paper, place: &place, negative_marking, is_rehearsal: attempt.is_rehearsal() };
    let graded = grading.run(app, answer, move |answer, question, worth, marking, drawn| {
        let Some((tried, check)) = question.check(worth, tries, marking, drawn, &answer.payload, &before)? else {
            return Ok(None);
        };
        if tried.has_unreadable_field() {
            let message =
                t!("No try was used, because a number or an expression cannot be read. Correct it or clear it.");
            return Err(ApiError::conflict("unreadable_answer", message));
        }
        let score = question.score(worth, marking, drawn, &answer.payload, Some(&tried))?;
        let graded = GradedAnswer::new(id, paper_revision, answer, score, Some(&before)).checked(&tried, check);
        Ok(Some((graded, tried)))
    });
    let Some((graded, tried)) = graded.await?? else { return Ok(reply(&tried)) };
    let save = Save {
        attempt: attempt.id,
        user: caller.user,
        visit: visit.clone(),
        arrived_at: arrival.at,
        answer: Some(graded),
    };
    Ok(match queue::commit(app, save).await? {
        Saving::Done(_) => reply(&tried),
        Saving::Overtaken(_) | Saving::Locked(_) | Saving::Outdated | Saving::NewDevice(_) => None,
    })
}

pub async fn check(
    app: App,
    caller: Caller,
    visit: Visit,
    Path(path): Path<AnswerPath>,
    Query(CheckOf { revision }): Query<CheckOf>,
) -> Result<Json<Checking>, ApiError> {
    let arrival = Arrival::new(&app, path.id, (path.item_id, revision), caller.arrived_at(app.now()))?;
    let checked =
        async move { work::until_current(|| try_check(&app, &caller, &visit, &path, revision, &arrival)).await };
    work::to_the_end(checked).await.map(Json)
}
