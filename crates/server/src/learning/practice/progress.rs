use std::collections::BTreeMap;

use quizhall_api::progress::{
    Agenda, CategoryMastery, ExamOutlook, Mastery, OwnClock, PastScore, Progress, ProgressOf,
};
use quizhall_core::category::{CategoryPath, SEPARATOR};
use quizhall_core::day::Day;
use quizhall_core::id::{PoolId, RunId};
use quizhall_core::schedule::{Card, Load, MAX_PER_DAY, Plan, mean_recall};
use quizhall_core::text::fold;

use super::cards::{self, Studied};
use super::plans::{Learner, note_clock};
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

/// Rounds down: a prediction should not flatter.
fn percent(share: f32) -> u8 {
    (share * 100.0) as u8
}

fn mastery(cards: &[Option<Card>], today: Day) -> Mastery {
    let seen = cards.iter().flatten().count();
    Mastery {
        questions: cards.len(),
        seen,
        mistakes: cards.iter().flatten().filter(|card| card.missed).count(),
        known: percent(mean_recall(cards, today.plus(KNOWN_FOR_DAYS))),
    }
}

fn by_category(questions: &[Studied], today: Day) -> Vec<CategoryMastery> {
    let mut cards: BTreeMap<&str, Vec<Option<Card>>> = BTreeMap::new();
    for question in questions {
        for path in question.category.iter().flat_map(CategoryPath::lineage) {
            cards.entry(path).or_default().push(question.card);
        }
    }
    let mut categories: Vec<CategoryMastery> = cards
        .iter()
        .map(|(path, cards)| CategoryMastery { path: (*path).to_owned(), mastery: mastery(cards, today) })
        .collect();
    categories.sort_by_cached_key(|category| category.path.split(SEPARATOR).map(fold).collect::<Vec<_>>());
    categories
}

fn without_limits(plan: Plan, cards: &[Option<Card>], today: Day) -> Option<u8> {
    let most = Some(MAX_PER_DAY);
    Plan { new_per_day: most, reviews_per_day: most, ..plan }.forecast(cards, today).recall_at_exam.map(percent)
}

fn progress(learner: &Learner, all: Vec<Studied>, today: Day, scores: Vec<PastScore>) -> Progress {
    let (disabled, enabled): (Vec<Studied>, Vec<Studied>) =
        all.into_iter().partition(|question| question.marks.disabled);
    let (plan, cards) = (learner.plan, cards::of(&enabled));
    let forecast = plan.forecast(&cards, today);
    let outlook = |(date, recall): (Day, f32)| ExamOutlook {
        date,
        days_left: date.since(today),
        target: plan.target(),
        predicted: percent(recall),
        predicted_without_study: percent(mean_recall(&cards, date)),
        on_track: percent(recall) >= plan.target(),
        predicted_without_limits: Some(percent(recall))
            .filter(|&predicted| predicted < plan.target())
            .and_then(|predicted| without_limits(plan, &cards, today).filter(|&best| best > predicted)),
    };
    Progress {
        pool_id: learner.pool,
        plan,
        mastery: mastery(&cards, today),
        important: enabled.iter().filter(|question| question.marks.important).count(),
        disabled: disabled.len(),
        today: Load::of(&plan.queue(&cards, today), &cards, today),
        done_today: cards.iter().flatten().filter(|card| card.last_day >= today).count(),
        categories: by_category(&enabled, today),
        exam: plan.exam_ahead(today).zip(forecast.recall_at_exam).map(outlook),
        load: forecast.load,
        scores,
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
        Ok(Json(progress(&learner, cards::studied(&mut conn, &learner).await?, today, scores.collect())))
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
    let practised = sql("SELECT s.pool_id, (
             SELECT CASE WHEN r.finished_at IS NULL THEN r.id END FROM runs r
             WHERE r.pool_id = s.pool_id AND r.user_id = $1 ORDER BY r.id DESC LIMIT 1
         ) FROM study_plans s WHERE s.user_id = $1 ORDER BY s.pool_id");
    let mut agenda = Vec::new();
    for (pool_id, unfinished_run_id) in practised.bind(caller.user).all::<(PoolId, Option<RunId>)>(&mut conn).await? {
        if pools::load(&mut conn, &caller, pool_id).await.if_found()?.is_none() {
            continue;
        }
        let learner = Learner::load(&mut conn, caller.user, pool_id, clock.utc_offset).await?;
        let (all, day) = (cards::studied(&mut conn, &learner).await?, learner.day(app.now()));
        let cards = cards::of(all.iter().filter(|question| !question.marks.disabled));
        let today = Load::of(&learner.plan.queue(&cards, day), &cards, day);
        agenda.push(Agenda { pool_id, today, exam_date: learner.plan.exam_ahead(day), unfinished_run_id });
    }
    Ok(agenda)
}
