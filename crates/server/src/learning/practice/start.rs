use std::collections::{HashMap, HashSet};
use std::time::Duration;

use quizhall_api::practice::{FeedbackTime, Run, RunMode, RunOptions};
use quizhall_core::id::{PoolId, QuestionId, RunId};
use quizhall_core::question::Content;
use quizhall_core::{Invalid, t};
use serde::de::IgnoredAny;
use serde_json::json;

use super::categories::Weighted;
use super::due::Due;
use super::pick::{self, Occasion};
use super::plans::Learner;
use super::twins::Twins;
use super::{cards, missed, runs};
use crate::bank::questions::WITH_CONTENT;
use crate::db::{Bind, Conn, Stored, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Created, Json};

const QUESTIONS_READ_AT_ONCE: usize = 250;
const MAX_LAYOUT_BYTES: usize = 2 << 20;
/// No quota counts runs, so of those without a single answer a learner keeps only a quiz's latest.
const EMPTY_RUNS_KEPT: usize = 20;
const IS_EMPTY: &str = "NOT EXISTS (SELECT 1 FROM run_items WHERE run_id = runs.id AND answer IS NOT NULL)";
const MAX_TIME_LIMIT_S: u32 = 24 * 60 * 60;

/// The questions to which the options narrow a run, by what the learner has answered before.
async fn narrowed_to(
    conn: &mut Conn,
    caller: &Caller,
    pool: PoolId,
    options: &RunOptions,
) -> Result<Option<HashSet<QuestionId>>, ApiError> {
    let questions = match (options.retake, options.often_missed) {
        (None, false) => return Ok(None),
        (None, true) => missed::often(conn, caller.user, pool).await?.into_iter().map(|often| often.0).collect(),
        (Some(_), true) => return Err(Invalid::new("retake", t!("Give either `retake` or `oftenMissed`.")).into()),
        (Some(run), false) => {
            let run = runs::load(conn, caller, run).await?;
            if run.pool_id != pool || run.finished_at.is_none() {
                return Err(Invalid::new("retake", t!("Only a finished run of the same quiz can be retaken.")).into());
            }
            sql("SELECT question_id FROM run_items WHERE run_id = $1").bind(run.id).column(conn).await?
        }
    };
    Ok(Some(questions.into_iter().collect()))
}

struct Dealt {
    /// Each of the run's questions, with its version and the JSON of its layout.
    questions: Vec<(QuestionId, i64, String)>,
    /// Those that had a weight.
    categories: Option<Vec<String>>,
}

async fn deal(
    app: App,
    learner: Learner,
    options: RunOptions,
    only: Option<HashSet<QuestionId>>,
) -> Result<Dealt, ApiError> {
    let (mut conn, mut chance, mut dealt) = (app.db.reader(), app.shuffler()?, Vec::new());
    let all = cards::studied(&mut conn, &learner).await?;
    let due = match options.mode {
        RunMode::Due => {
            let due = Due::load(&mut conn, &learner, &all, learner.day(app.now())).await?;
            Some((due, Twins::load(&mut conn, learner.pool).await?))
        }
        _ => None,
    };
    let weighted = options.weights.as_ref().map(|weights| Weighted::of(&all, weights)).transpose()?;
    let picked = pick::questions(&all, &options, &Occasion { due, only }, weighted.as_ref(), &mut *chance)?;
    for some in picked.chunks(QUESTIONS_READ_AT_ONCE) {
        let read = sql(format!("SELECT q.id, q.version, v.content FROM {WITH_CONTENT} WHERE q.id IN ($1)"));
        let read = read.bind(Value::ids(some.iter().map(|question| question.id))).all(&mut conn).await?.into_iter();
        let read: HashMap<QuestionId, (i64, Content)> =
            read.map(|(id, version, Stored(content))| (id, (version, content))).collect();
        for (id, (version, content)) in some.iter().filter_map(|question| read.get_key_value(&question.id)) {
            let layout = json!(content.lay_out(options.shuffle_choices.unwrap_or(true), &mut *chance)).to_string();
            dealt.push((*id, *version, layout));
        }
        if dealt.iter().map(|(.., layout)| layout.len()).sum::<usize>() > MAX_LAYOUT_BYTES {
            return Err(Invalid::new(
                "count",
                t!("These questions have too many choices or values for one run. Ask for fewer of them."),
            )
            .into());
        }
    }
    Ok(Dealt { questions: dealt, categories: weighted.map(|weighted| weighted.paths) })
}

pub async fn run(app: App, caller: Caller, Json(options): Json<RunOptions>) -> Result<Created<Run>, ApiError> {
    if options.time_limit_s.is_some_and(|limit| !(1..=MAX_TIME_LIMIT_S).contains(&limit)) {
        return Err(Invalid::new("timeLimitS", t!("The time limit must be from a second to a day.")).into());
    }
    // A large quiz takes a while to read, which no other writer should wait for.
    let mut conn = app.db.reader();
    let pool = super::load_pool(&mut conn, &caller, options.pool_id, options.quiz.as_ref()).await?;
    let learner = Learner::load(&mut conn, caller.user, pool.id, options.utc_offset).await?;
    let only = narrowed_to(&mut conn, &caller, pool.id, &options).await?;
    let Dealt { questions: picked, categories } =
        app.heavy(deal(app.clone(), learner.clone(), options.clone(), only)).await?;

    let empty = sql(format!("SELECT id FROM runs WHERE pool_id = $1 AND user_id = $2 AND {IS_EMPTY} ORDER BY id DESC"));
    let empty: Vec<RunId> = empty.bind(pool.id).bind(caller.user).column(&mut conn).await?;

    let is_days_work = options.mode == RunMode::Due && options.time_limit_s.is_none();

    let mut change = app.change(&caller).await?;
    let oldest = Value::ids(empty.into_iter().skip(EMPTY_RUNS_KEPT - 1).rev().take(2));
    sql(format!("DELETE FROM runs WHERE id IN ($1) AND {IS_EMPTY}")).bind(oldest).run(&mut change).await?;
    learner.store(&mut change).await?;
    let (id,): (RunId,) = sql("INSERT INTO runs (pool_id, user_id, mode, feedback, shuffle_choices, hide_category, total, started_at, deadline,
                           repeat_missed, categories)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id")
    .bind(pool.id)
    .bind(caller.user)
    .bind(options.mode.as_str())
    .bind(options.feedback.as_str())
    .bind(options.shuffle_choices.unwrap_or(true))
    .bind(options.hide_category)
    .bind(picked.len())
    .bind(change.now)
    .bind(options.time_limit_s.map(|limit| change.now + Duration::from_secs(limit.into())))
    .bind(options.feedback == FeedbackTime::Each && options.repeat_missed.unwrap_or(is_days_work))
    .bind(categories.map(Stored))
    .one(&mut change)
    .await?;
    let row = |((question, version, layout), position): (&(QuestionId, i64, String), i64)| {
        [id.value(), position.value(), question.value(), version.value(), layout.value()]
    };
    let into = "run_items (run_id, position, question_id, version, layout)";
    insert_rows::<IgnoredAny>(&mut change, into, picked.iter().zip(1..).map(row).collect(), "").await?;
    let run = runs::described(&mut change, &caller, id, app.now()).await?;
    change.commit(Action::RunStart, id, json!({ "quiz": pool.slug, "count": picked.len() })).await?;
    Ok(Created(run))
}
