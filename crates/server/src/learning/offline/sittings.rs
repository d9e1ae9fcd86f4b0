//! A sitting that was done offline becomes a finished run, with the rows that doing it online would have left.

use std::collections::{HashMap, HashSet};

use quizhall_api::offline::{OfflineSitting, SittingReceipt};
use quizhall_api::practice::{FeedbackTime, RunMode};
use quizhall_core::id::{PoolId, QuestionId, RunId};
use quizhall_core::schedule::{Rating, Review};
use quizhall_core::text::{Subject, check_required};
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use serde::de::IgnoredAny;
use serde_json::json;

use super::grade::{self, Judged};
use super::times;
use crate::bank::{pools, reviews};
use crate::db::{Bind, Conn, DbError, Stored, Value, insert_rows, sql};
use crate::learning::practice::plans::Learner;
use crate::learning::practice::{judging, record_score, runs};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

/// They are written in one transaction, which exams wait for.
const MAX_ANSWERS: usize = 1000;
const MAX_KEY_CHARS: usize = 64;

fn check(sitting: &OfflineSitting, caller: &Caller) -> Result<(), ApiError> {
    if sitting.user_id != caller.user {
        return Err(ApiError::conflict("other_account", t!("These answers were given in another account.")));
    }
    if !(1..=MAX_ANSWERS).contains(&sitting.answers.len()) {
        return Err(Invalid::new("answers", t!("A sitting has 1 to {max} answers.", max = MAX_ANSWERS)).into());
    }
    Ok(check_required("key", Subject::Key, &sitting.key, MAX_KEY_CHARS)?)
}

/// What became of the sitting with this key, of which `sent` answers came.
async fn receipt(conn: &mut Conn, caller: &Caller, key: &str, sent: usize) -> Result<SittingReceipt, ApiError> {
    let known = sql("SELECT id, (SELECT COUNT(*) FROM run_items WHERE run_id = runs.id) FROM runs
         WHERE user_id = $1 AND offline_key = $2");
    let Some((id, counted)) = known.bind(caller.user).bind(key).optional::<(RunId, usize)>(conn).await? else {
        return Ok(SittingReceipt { run: None, counted: 0, left_out: sent });
    };
    let run = runs::load(conn, caller, id).await?.summary(conn).await?;
    Ok(SittingReceipt { run: Some(run), counted, left_out: sent.saturating_sub(counted) })
}

/// Each question's first answer takes the next position, and the repeats follow all of those.
async fn insert_items(conn: &mut Conn, run: RunId, questions: usize, judged: Vec<Judged>) -> Result<(), DbError> {
    let (mut firsts, mut last, mut rows) = (HashMap::new(), questions, Vec::new());
    for Judged { question, version, layout, answer, verdicts, hundredths, rating, hints_taken, at } in judged {
        let (repeats, next) = (firsts.get(&question).copied(), firsts.len() + 1);
        last += usize::from(repeats.is_some());
        let position = if repeats.is_some() { last } else { *firsts.entry(question).or_insert(next) };
        rows.push([
            run.value(),
            position.value(),
            repeats.value(),
            question.value(),
            version.value(),
            Stored(layout).value(),
            Stored(answer).value(),
            Stored(verdicts).value(),
            hundredths.value(),
            rating.map(Rating::as_str).value(),
            hints_taken.value(),
            at.value(),
        ]);
    }
    let into =
        "run_items (run_id, position, repeats, question_id, version, layout, answer, verdicts, hundredths, rating,
                           hints_taken, answered_at)";
    insert_rows::<IgnoredAny>(conn, into, rows, "").await.map(drop)
}

/// Gives nothing if there is no answer, or if another request has made this run meanwhile.
async fn insert_run(
    conn: &mut Conn,
    learner: &Learner,
    (key, mode): (&str, RunMode),
    mut judged: Vec<Judged>,
) -> Result<Option<RunId>, DbError> {
    let left = sql("SELECT id FROM questions WHERE id IN ($1)").bind(Value::ids(judged.iter().map(|one| one.question)));
    // The trash may have been emptied while they were graded.
    let left: HashSet<QuestionId> = left.column(conn).await?.into_iter().collect();
    judged.retain(|one| left.contains(&one.question));
    let (Some(first), Some(last)) = (judged.first(), judged.last()) else { return Ok(None) };
    let insert = sql("INSERT INTO runs (pool_id, user_id, offline_key, mode, feedback, shuffle_choices, hide_category,
                           repeat_missed, total, started_at, finished_at)
         VALUES ($1, $2, $3, $4, $5, TRUE, FALSE, TRUE, $6, $7, $8) ON CONFLICT DO NOTHING RETURNING id");
    let insert = insert.bind(learner.pool).bind(learner.user).bind(key).bind(mode.as_str());
    let insert = insert.bind(FeedbackTime::Each.as_str()).bind(left.len()).bind(first.at).bind(last.at);
    let Some(run) = insert.column(conn).await?.pop() else { return Ok(None) };

    let review = |one: &Judged| {
        let rating = judging::recall(one.hundredths == 100, one.rating, one.hints_taken);
        (one.question, Review::new(rating, one.at, learner.day(one.at)))
    };
    reviews::log(conn, learner.user, &judged.iter().map(review).collect::<Vec<_>>()).await?;
    insert_items(conn, run, left.len(), judged).await?;
    Ok(Some(run))
}

pub async fn record(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(sitting): Json<OfflineSitting>,
) -> Result<Json<SittingReceipt>, ApiError> {
    check(&sitting, &caller)?;
    let OfflineSitting { key, mode, kept_at, sent_at, mut answers, .. } = sitting;
    let (now, sent, mut conn) = (app.now(), answers.len(), app.db.reader());
    let pool = pools::load(&mut conn, &caller, id).await?;
    let known = receipt(&mut conn, &caller, &key, sent).await?;
    if known.run.is_some() {
        return Ok(Json(known));
    }
    let claimed: Vec<Timestamp> = answers.iter().map(|given| given.at).collect();
    for (given, at) in answers.iter_mut().zip(times::settle(&claimed, sent_at, kept_at, now)) {
        // Whatever the device says, no question was answered before it was written.
        given.at = at.max(given.published_at.min(now));
    }
    let judged = app.heavy(grade::all(app.clone(), id, answers)).await?;

    let mut change = app.change(&caller).await?;
    pools::load(&mut change, &caller, id).await?;
    let learner = Learner::load(&mut change, caller.user, id, None).await?;
    // On PostgreSQL this row's lock makes two devices take turns, so that each card is made from both of their logs.
    learner.store(&mut change).await?;
    let Some(run) = insert_run(&mut change, &learner, (&key, mode), judged).await? else {
        return receipt(&mut change, &caller, &key, sent).await.map(Json);
    };
    let mut row = runs::load(&mut change, &caller, run).await?;
    record_score(&mut change, &mut row).await?;
    let receipt = receipt(&mut change, &caller, &key, sent).await?;
    change.commit(Action::RunFinish, run, json!({ "quiz": pool.slug })).await?;
    Ok(Json(receipt))
}
