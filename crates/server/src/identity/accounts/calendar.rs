//! When an account's day begins.

use quizhall_api::accounts::{Me, OwnTimeZone};
use quizhall_core::day::Calendar;
use quizhall_core::id::UserId;
use serde_json::json;

use super::me;
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;

/// By the account's time zone, or else by the offset that it last gave, or else by UTC.
pub async fn of(conn: &mut Conn, user: UserId) -> Result<Calendar, DbError> {
    let stored = sql(
        "SELECT u.time_zone, c.utc_offset FROM users u LEFT JOIN learner_clocks c ON c.user_id = u.id WHERE u.id = $1",
    );
    let (zone, offset): (Option<String>, Option<i16>) = stored.bind(user).one(conn).await?;
    let by_zone = zone.and_then(|name| Calendar::in_zone(&name).ok());
    Ok(by_zone.or_else(|| Calendar::at_offset(offset?).ok()).unwrap_or_default())
}

pub async fn remember_offset(conn: &mut Conn, user: UserId, utc_offset: i16) -> Result<(), DbError> {
    let upsert = sql(
        "INSERT INTO learner_clocks (user_id, utc_offset) VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET utc_offset = $2",
    );
    upsert.bind(user).bind(i64::from(utc_offset)).run(conn).await.map(drop)
}

pub async fn set(app: App, caller: Caller, Json(given): Json<OwnTimeZone>) -> Result<Json<Me>, ApiError> {
    let calendar = Calendar::in_zone(&given.time_zone)?;
    let mut change = app.change(&caller).await?;
    sql("UPDATE users SET time_zone = $2 WHERE id = $1")
        .bind(caller.user)
        .bind(calendar.zone())
        .run(&mut change)
        .await?;
    change.commit(Action::UserUpdate, caller.user, json!({ "timeZone": calendar.zone() })).await?;
    me::show(app, caller).await
}

/// A browser or a command offers its device's zone unasked, so this never replaces one, and is nobody's act to audit.
pub async fn suggest(app: App, caller: Caller, Json(given): Json<OwnTimeZone>) -> Result<Json<Me>, ApiError> {
    let calendar = Calendar::in_zone(&given.time_zone)?;
    let lacks_one = sql("SELECT 1 FROM users WHERE id = $1 AND time_zone IS NULL").bind(caller.user);
    if lacks_one.exists(&mut app.db.lookup()).await? {
        let mut tx = app.db.begin().await?;
        let update = sql("UPDATE users SET time_zone = $2 WHERE id = $1 AND time_zone IS NULL");
        update.bind(caller.user).bind(calendar.zone()).run(&mut tx).await?;
        tx.commit().await?;
    }
    me::show(app, caller).await
}
