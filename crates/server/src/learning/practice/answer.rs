use http::StatusCode;
use quizhall_api::practice::{Answered, FeedbackTime, GivenAnswer};
use quizhall_core::question::{Graded, Marking, Prepared, open};
use quizhall_core::schedule::Review;
use quizhall_core::time::Timestamp;
use quizhall_core::variables::DecimalMark;
use quizhall_core::{Invalid, t};
use serde_json::{Value, json};

use super::items::{self, Item, ItemPath};
use super::plans::Learner;
use super::repeats::{self, Spare};
use super::runs::{self, RunRow};
use super::{finish, finish_overdue, judging};
use crate::bank::prepared::Task;
use crate::bank::reviews;
use crate::db::{Conn, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Path};

/// An answer by written positions, and its grade.
type Judged = Result<(Value, Graded), Invalid>;

fn judge(item: &Item, given: &GivenAnswer, mark: DecimalMark, prepared: &Prepared) -> Judged {
    let (Stored(content), Stored(layout)) = (&item.content, &item.layout);
    let shown = match &given.words {
        Some(words) if words.is_empty() && content.config.rules().is_graded_by_key() => {
            return Err(Invalid::new("words", t!("Give the learner's answer.")));
        }
        Some(words) => content.posed(layout, mark).view().answer_in(words, given.locale.clone())?,
        None => given.answer.clone(),
    };
    let answer = content.as_written(layout, &shown)?;
    open::check_no_files(&answer)?;
    content.grade(Marking { prepared, negative_marking: false }, &layout.values, &answer).map(|graded| (answer, graded))
}

pub fn refuse_finished(run: &RunRow) -> ApiError {
    let message = if run.finished_at == run.deadline { t!("The time is up.") } else { t!("This run is finished.") };
    ApiError::new(StatusCode::GONE, "run_finished", message)
}

/// Changes the item as far as `given` may, and gives whether it did. An answer whose result was shown is final, and a
/// repeat changes nothing.
fn apply(run: &RunRow, item: &mut Item, given: &GivenAnswer, judged: Judged, now: Timestamp) -> Result<bool, ApiError> {
    let is_final = item.answer.is_some() && run.tells();
    let clears = run.feedback == FeedbackTime::End && given.words.is_none() && given.answer.is_null();
    let stored = item.answer.as_ref().map(|Stored(answer)| answer);
    let is_repeat =
        if clears { stored.is_none() } else { judged.as_ref().is_ok_and(|(answer, _)| Some(answer) == stored) };
    let Stored(content) = &item.content;
    match given.rating {
        None if is_repeat => return Ok(false),
        // A mock exam's answer could be changed, so one that comes too late must not seem to have been saved.
        None if run.finished_at.is_some() && run.feedback == FeedbackTime::End => return Err(refuse_finished(run)),
        _ if run.finished_at.is_some() && !is_final => return Err(refuse_finished(run)),
        Some(_) if !content.config.rules().is_graded_by_hand() => {
            return Err(Invalid::new("rating", t!("Only an open question is rated.")).into());
        }
        Some(_) if !is_final => {
            return Err(
                Invalid::new("rating", t!("Answer first, and rate your recall once the reference is shown.")).into()
            );
        }
        Some(rating) if item.hundredths.is_none() => {
            let verdicts = item.verdicts.as_ref().map_or(&[][..], |Stored(verdicts)| verdicts);
            (item.rating, item.hundredths) = (Some(rating), Some(judging::rated(content, verdicts, rating)));
        }
        None if clears => item.clear(),
        None if !is_final => {
            let (answer, graded) = judged?;
            item.hundredths = judging::hundredths(content, &answer, &graded, None);
            let Graded { verdicts, .. } = graded;
            (item.answer, item.verdicts, item.answered_at) = (Some(Stored(answer)), Some(Stored(verdicts)), Some(now));
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Whether no later save of this item has come first.
async fn is_latest(conn: &mut Conn, run: &RunRow, item: &Item, revision: i64) -> Result<bool, ApiError> {
    let raise = sql("UPDATE run_items SET revision = $3 WHERE run_id = $1 AND position = $2 AND revision <= $3");
    Ok(raise.bind(run.id).bind(item.position).bind(revision).run(conn).await? > 0)
}

/// The log has an answer under the time at which it was given, by which an undo finds it.
async fn learn_from(conn: &mut Conn, run: &mut RunRow, item: &Item, now: Timestamp) -> Result<(), ApiError> {
    let at = item.answered_at.unwrap_or(now);
    let day = Learner::load(conn, run.user_id, run.pool_id, None).await?.day(at);
    reviews::log(conn, run.user_id, &[(item.question_id, Review::new(item.recall(), at, day))]).await?;
    // A mock exam's open questions are rated after its end.
    finish::record_score(conn, run).await
}

/// The reply to a change of this item, which may have been the last thing to do in its run.
pub async fn moved_on(conn: &mut Conn, run: &mut RunRow, item: Item, now: Timestamp) -> Result<Answered, ApiError> {
    let next = finish::unless_more(conn, run, item.position, now).await?;
    Ok(Answered { item: item.shown(run), next, run: run.summary(conn).await? })
}

pub async fn give(
    app: App,
    caller: Caller,
    Path(ItemPath { id, position }): Path<ItemPath>,
    Json(given): Json<GivenAnswer>,
) -> Result<Json<Answered>, ApiError> {
    finish_overdue(&app, Some(caller.user)).await?;
    let run = runs::load(&mut app.db.lookup(), &caller, id).await?;
    let (asked, sent) = (items::load(&mut app.db.lookup(), &run, position).await?, given.clone());
    let graded_for = (asked.question_id, asked.version, asked.layout.0.clone());
    let spare = Spare::draw(&app, &run, &asked).await?;
    let task = Task::of(&asked.content.0, &json!([given.answer, given.words]));
    let judged = task.run(&app, move |prepared| judge(&asked, &sent, run.mark, prepared)).await?;

    let mut change = app.change(&caller).await?;
    let (mut run, pool) = runs::lock(&mut change, &caller, id).await?;
    let mut item = items::load(&mut change, &run, position).await?;
    // The answer was graded before the transaction, and an edit may have replaced the question since.
    if item.answer.is_none() && graded_for != (item.question_id, item.version, item.layout.0.clone()) {
        return Err(ApiError::conflict("question_changed", t!("The question has just been changed. Answer it again.")));
    }
    let was_judged = item.hundredths.is_some();
    let must_write = match given.revision.filter(|_| !run.tells()) {
        Some(revision) if !is_latest(&mut change, &run, &item, revision).await? => false,
        // The same answer under a higher revision still outranks what is on its way.
        revision => apply(&run, &mut item, &given, judged, change.now)? || revision.is_some(),
    };
    if !must_write {
        let next = items::next(&mut change, &run, position).await?;
        return Ok(Json(Answered { item: item.shown(&run), next, run: run.summary(&mut change).await? }));
    }
    item.store(&mut change, &run).await?;
    if run.tells() && !was_judged && item.hundredths.is_some() {
        learn_from(&mut change, &mut run, &item, app.now()).await?;
        repeats::follow(&app, &mut change, &run, &item, &spare).await?;
    }
    let answered = moved_on(&mut change, &mut run, item, app.now()).await?;
    change.commit(Action::RunAnswer, id, json!({ "quiz": pool.slug, "position": position })).await?;
    Ok(Json(answered))
}
