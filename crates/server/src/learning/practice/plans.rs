use quizhall_api::progress::OwnClock;
use quizhall_core::Invalid;
use quizhall_core::day::Day;
use quizhall_core::id::{PoolId, UserId};
use quizhall_core::schedule::Plan;
use quizhall_core::time::Timestamp;
use serde_json::json;

use crate::bank::pools;
use crate::db::{Conn, DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path, Query};

const MAX_UTC_OFFSET: i16 = 14 * 60;

/// One learner with one pool.
#[derive(Clone, Copy)]
pub struct Learner {
    pub user: UserId,
    pub pool: PoolId,
    pub plan: Plan,
    utc_offset: i16,
}

impl Learner {
    pub async fn load(conn: &mut Conn, user: UserId, pool: PoolId, utc_offset: Option<i16>) -> Result<Self, ApiError> {
        if utc_offset.is_some_and(|offset| !(-MAX_UTC_OFFSET..=MAX_UTC_OFFSET).contains(&offset)) {
            return Err(Invalid::new("utcOffset", "No clock is more than 14 hours from UTC.").into());
        }
        // A chat sends no clock, so a quiz that is new to the learner takes that of another.
        let stored = sql("SELECT pool_id, plan, utc_offset FROM study_plans WHERE user_id = $1
             ORDER BY pool_id = $2 DESC, pool_id DESC LIMIT 1");
        let stored: Option<(PoolId, Stored<Plan>, i16)> = stored.bind(user).bind(pool).optional(conn).await?;
        let utc_offset = utc_offset.or(stored.as_ref().map(|(.., offset)| *offset)).unwrap_or(0);
        let plan = stored.filter(|(of, ..)| *of == pool).map(|(_, Stored(plan), _)| plan).unwrap_or_default();
        Ok(Self { user, pool, plan, utc_offset })
    }

    pub fn day(&self, time: Timestamp) -> Day {
        Day::at(time, self.utc_offset)
    }

    pub async fn store(&self, conn: &mut Conn) -> Result<(), DbError> {
        let upsert = sql("INSERT INTO study_plans (user_id, pool_id, plan, utc_offset) VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, pool_id) DO UPDATE SET plan = $3, utc_offset = $4");
        let upsert = upsert.bind(self.user).bind(self.pool).bind(json!(self.plan).to_string());
        upsert.bind(i64::from(self.utc_offset)).run(conn).await.map(drop)
    }
}

pub async fn set(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(clock): Query<OwnClock>,
    Json(plan): Json<Plan>,
) -> Result<Json<Plan>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::load(&mut change, &caller, id).await?;
    let learner = Learner { plan, ..Learner::load(&mut change, caller.user, id, clock.utc_offset).await? };
    plan.validate(learner.day(change.now))?;
    learner.store(&mut change).await?;
    change.commit(Action::PoolPlan, id, json!({ "quiz": pool.slug, "examDate": plan.exam_date })).await?;
    Ok(Json(plan))
}
