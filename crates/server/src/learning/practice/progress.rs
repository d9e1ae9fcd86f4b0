use std::collections::BTreeMap;

use quizhall_api::progress::{
    Agenda, CategoryMastery, ExamOutlook, Mastery, OwnClock, PastScore, Progress, ProgressOf,
};
use quizhall_core::category::{CategoryPath, SEPARATOR};
use quizhall_core::id::{PoolId, RunId};
use quizhall_core::schedule::{Advice, Card, Forecast, Remedy, Study, percent};
use quizhall_core::text::fold;

use super::cards::{self, Studied};
use super::due::Due;
use super::plans::{Learner, PRACTISED, note_clock};
use super::{catch_up, scores};
use crate::bank::pools;
use crate::db::sql;
use crate::platform::app::App;
use crate::platform::error::{ApiError, IfFound};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Query};

const SCORES_SHOWN: u64 = 100;
/// Anything is recalled on the day that it was seen, so mastery looks further.
const KNOWN_FOR_DAYS: i64 = 7;

/// What was never asked says nothing of what is known, so the share is of the questions seen.
fn mastery(cards: &[Option<Card>], study: &Study) -> Mastery {
    let seen: Vec<Option<Card>> = cards.iter().copied().filter(Option::is_some).collect();
    Mastery {
        questions: cards.len(),
        seen: seen.len(),
        mistakes: seen.iter().flatten().filter(|card| card.missed).count(),
        known: percent(study.memory.mean_known(&seen, study.day.plus(KNOWN_FOR_DAYS))),
    }
}

fn by_category(questions: &[Studied], study: &Study) -> Vec<CategoryMastery> {
    let mut cards: BTreeMap<&str, Vec<Option<Card>>> = BTreeMap::new();
    for question in questions {
        for path in question.category.iter().flat_map(CategoryPath::lineage) {
            cards.entry(path).or_default().push(question.card);
        }
    }
    let mut categories: Vec<CategoryMastery> = cards
        .iter()
        .map(|(path, cards)| CategoryMastery { path: (*path).to_owned(), mastery: mastery(cards, study) })
        .collect();
    categories.sort_by_cached_key(|category| category.path.split(SEPARATOR).map(fold).collect::<Vec<_>>());
    categories
}

fn outlook(study: &Study, forecast: &Forecast) -> Option<ExamOutlook> {
    let (date, target) = (study.plan.exam_ahead(study.day)?, study.plan.target());
    let predicted = percent(forecast.recall_at_exam?);
    Some(ExamOutlook {
        date,
        days_left: date.since(study.day),
        target,
        predicted,
        predicted_without_study: percent(study.recall_without_study(date)),
        on_track: predicted >= target,
        predicted_without_limits: None,
    })
}

fn progress(pool_id: PoolId, due: &Due, all: Vec<Studied>, scores: Vec<PastScore>) -> Progress {
    let (disabled, enabled): (Vec<Studied>, Vec<Studied>) =
        all.into_iter().partition(|question| question.marks.disabled);
    let study = due.study();
    let today = study.today();
    let (left, forecast) = (study.left(&today), study.forecast(&today));
    let exam = outlook(&study, &forecast);
    let advice: Vec<Advice> = exam.iter().flat_map(|exam| study.advice(exam.predicted)).collect();
    let lifting_limits = advice.iter().filter(|advice| advice.remedy != Remedy::LowerTarget);
    let predicted_without_limits = lifting_limits.map(|advice| advice.predicted).max();
    Progress {
        pool_id,
        plan: study.plan,
        mastery: mastery(study.cards, &study),
        important: enabled.iter().filter(|question| question.marks.important).count(),
        disabled: disabled.len(),
        today: study.load_of(&left),
        minutes_left: study.minutes_for(&left),
        is_rest_day: study.plan.rests_on(study.day),
        done_today: study.cards.iter().flatten().filter(|card| card.last_day >= study.day).count(),
        categories: by_category(&enabled, &study),
        efforts: study.efforts(),
        exam: exam.map(|exam| ExamOutlook { predicted_without_limits, ..exam }),
        advice,
        seconds_per_answer: study.pace.is_measured().then(|| study.pace.seconds().ceil() as u32),
        is_fitted: due.has_own_model,
        load: forecast.load,
        scores,
    }
}

fn standing(pool_id: PoolId, study: &Study, unfinished_run_id: Option<RunId>) -> Agenda {
    let today = study.today();
    let (left, exam_date) = (study.left(&today), study.plan.exam_ahead(study.day));
    Agenda {
        pool_id,
        today: study.load_of(&left),
        minutes_left: study.minutes_for(&left),
        is_rest_day: study.plan.rests_on(study.day),
        mastery: mastery(study.cards, study),
        exam_date,
        exam: exam_date.and_then(|_| outlook(study, &study.forecast(&today))),
        unfinished_run_id,
    }
}

pub async fn show(app: App, caller: Caller, Query(of): Query<ProgressOf>) -> Result<Json<Progress>, ApiError> {
    catch_up(&app, caller.user).await?;
    let mut conn = app.db.reader();
    let pool = super::load_pool(&mut conn, &caller, of.pool_id, of.quiz.as_ref()).await?;
    let learner = Learner::load(&mut conn, caller.user, pool.id, of.utc_offset).await?;
    let scores = scores::newest(&mut conn, caller.user, pool.id, SCORES_SHOWN).await?.into_iter().rev();
    let scores = scores.map(|past| PastScore {
        score: past.score,
        total: past.total,
        percent: past.pct,
        taken_at: past.taken_at.0,
    });
    let today = learner.day(app.now());
    app.heavy(async move {
        let all = cards::studied(&mut conn, &learner).await?;
        let due = Due::load(&mut conn, &learner, &all, today).await?;
        Ok(Json(progress(learner.pool, &due, all, scores.collect())))
    })
    .await
}

pub async fn agenda(app: App, caller: Caller, Query(clock): Query<OwnClock>) -> Result<Json<Vec<Agenda>>, ApiError> {
    catch_up(&app, caller.user).await?;
    note_clock(&app, &caller, clock.utc_offset).await?;
    app.heavy(read_agenda(app.clone(), caller, clock)).await.map(Json)
}

async fn read_agenda(app: App, caller: Caller, clock: OwnClock) -> Result<Vec<Agenda>, ApiError> {
    let mut conn = app.db.reader();
    let practised = sql(format!(
        "SELECT s.pool_id, (
             SELECT CASE WHEN r.finished_at IS NULL THEN r.id END FROM runs r
             WHERE r.pool_id = s.pool_id AND r.user_id = $1 ORDER BY r.id DESC LIMIT 1
         ) FROM ({PRACTISED}) s ORDER BY s.pool_id"
    ));
    let mut agenda = Vec::new();
    for (pool_id, unfinished_run_id) in practised.bind(caller.user).all::<(PoolId, Option<RunId>)>(&mut conn).await? {
        if pools::load(&mut conn, &caller, pool_id).await.if_found()?.is_none() {
            continue;
        }
        let learner = Learner::load(&mut conn, caller.user, pool_id, clock.utc_offset).await?;
        let all = cards::studied(&mut conn, &learner).await?;
        let due = Due::load(&mut conn, &learner, &all, learner.day(app.now())).await?;
        agenda.push(standing(pool_id, &due.study(), unfinished_run_id));
    }
    Ok(agenda)
}
