//! Which questions a device keeps.

use std::collections::{BTreeSet, HashSet};

use quizhall_api::offline::{Keeping, KeptDay, KeptEntry, KeptQuiz, Pins};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::time::Timestamp;

use super::{ids_in, require_own_rights};
use crate::bank::pools;
use crate::bank::questions::WITH_CONTENT;
use crate::db::{Conn, DbError, Value, sql};
use crate::identity::accounts::calendar;
use crate::learning::practice::cards::{self, Studied};
use crate::learning::practice::due::Due;
use crate::learning::practice::plans::{Learner, PRACTISED};
use crate::learning::practice::twins::Twins;
use crate::platform::app::App;
use crate::platform::error::{ApiError, IfFound};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Query};

/// The last visit before a journey is often on the evening before, or before the weekend.
const DAYS_KEPT: i64 = 3;
const MAX_PINS: usize = 100;

async fn days(conn: &mut Conn, learner: &Learner, all: &[Studied], now: Timestamp) -> Result<Vec<KeptDay>, DbError> {
    let (calendar, mut days) = (calendar::of(conn, learner.user).await?, Vec::new());
    let shown: Vec<&Studied> = all.iter().filter(|question| !question.marks.disabled).collect();
    let twins = Twins::load(conn, learner.pool).await?;
    for day in (0..DAYS_KEPT).map(|ahead| calendar.day(now).plus(ahead)) {
        let work = twins.apart(Due::load(conn, learner, all, day).await?.among(&shown, all));
        let question_ids = work.into_iter().map(|question| question.id).collect();
        days.push(KeptDay { starts_at: calendar.start_of(day), question_ids });
    }
    Ok(days)
}

async fn entries(conn: &mut Conn, learner: &Learner, ids: HashSet<QuestionId>) -> Result<Vec<KeptEntry>, DbError> {
    let rows = sql(format!(
        "SELECT q.id, q.version, v.created_at, q.category, c.missed IS TRUE, n.text FROM {WITH_CONTENT}
         LEFT JOIN cards c ON c.question_id = q.id AND c.user_id = $1
         LEFT JOIN notes n ON n.question_id = q.id AND n.user_id = $1 WHERE q.id IN ($2) ORDER BY q.id"
    ));
    let entry = |(id, version, published_at, category, is_mistake, note)| KeptEntry {
        id,
        version,
        published_at,
        category,
        is_mistake,
        note,
    };
    Ok(rows.bind(learner.user).bind(Value::ids(ids)).all(conn).await?.into_iter().map(entry).collect())
}

async fn read(app: App, caller: Caller, pinned: BTreeSet<PoolId>) -> Result<Keeping, ApiError> {
    let (mut conn, now, mut quizzes) = (app.db.reader(), app.now(), Vec::new());
    let practised = sql(PRACTISED).bind(caller.user);
    let practised: BTreeSet<PoolId> = practised.column(&mut conn).await?.into_iter().collect();
    for &pool_id in practised.union(&pinned) {
        let Some(pool) = pools::load(&mut conn, &caller, pool_id).await.if_found()? else { continue };
        let learner = Learner::load(&mut conn, caller.user, pool_id, None).await?;
        let all = cards::studied(&mut conn, &learner).await?;
        let (days, is_pinned) = (days(&mut conn, &learner, &all, now).await?, pinned.contains(&pool_id));
        let ids = match is_pinned {
            true => all.iter().filter(|question| !question.marks.disabled).map(|question| question.id).collect(),
            false => days.iter().flat_map(|day| day.question_ids.iter().copied()).collect(),
        };
        let questions = entries(&mut conn, &learner, ids).await?;
        quizzes.push(KeptQuiz { pool_id, name: pool.name, is_pinned, days, questions });
    }
    // The device sets its clock by this, so it is read last.
    Ok(Keeping { user_id: caller.user, server_now: app.now(), quizzes })
}

pub async fn list(app: App, caller: Caller, Query(Pins { pinned }): Query<Pins>) -> Result<Json<Keeping>, ApiError> {
    require_own_rights(&caller)?;
    let pinned = ids_in("pinned", &pinned, MAX_PINS)?;
    app.heavy(read(app.clone(), caller, pinned)).await.map(Json)
}
