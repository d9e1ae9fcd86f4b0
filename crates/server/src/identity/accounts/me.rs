use quizhall_api::accounts::{Me, NewPassword, Profile};
use quizhall_core::access::Credential;
use quizhall_core::id::UserId;
use quizhall_core::time::MINUTE;
use quizhall_core::{Invalid, t};
use serde_json::json;

use super::password::{self, PasswordHash};
use super::throttle::{self, Allowance};
use super::{sessions, users};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;

pub async fn load(conn: &mut Conn, id: UserId, credential: Credential) -> Result<Me, DbError> {
    let query =
        sql("SELECT email, name, role, password_hash IS NOT NULL, time_zone, language FROM users WHERE id = $1");
    let (email, name, role, has_password, time_zone, language) = query.bind(id).one(conn).await?;
    let super_powers_until = credential.super_powers_until();
    let viewed_by = match credential {
        Credential::Viewing { admin } => {
            sql("SELECT name FROM users WHERE id = $1").bind(admin).column(conn).await?.pop()
        }
        _ => None,
    };
    let launched_from = match credential.platform() {
        Some(platform) => sql("SELECT name FROM lti_platforms WHERE id = $1").bind(platform).column(conn).await?.pop(),
        None => None,
    };
    Ok(Me {
        launched_from,
        viewed_by,
        id,
        email,
        name,
        role: credential.role_of(role),
        has_password,
        time_zone,
        language,
        credential: credential.kind(),
        super_powers_until,
    })
}

pub async fn show(app: App, caller: Caller) -> Result<Json<Me>, ApiError> {
    Ok(Json(load(&mut app.db.lookup(), caller.user, caller.credential).await?))
}

pub async fn rename(app: App, caller: Caller, Json(Profile { name }): Json<Profile>) -> Result<Json<Me>, ApiError> {
    let mut change = app.change(&caller).await?;
    let before = load(&mut change, caller.user, caller.credential).await?;
    users::rename(&mut change, caller.user, &name).await?;
    let me = load(&mut change, caller.user, caller.credential).await?;
    if me.name != before.name {
        change.commit(Action::UserUpdate, caller.user, json!({ "nameChanged": true })).await?;
    }
    Ok(Json(me))
}

pub async fn change_password(app: App, caller: Caller, Json(given): Json<NewPassword>) -> Result<Json<Me>, ApiError> {
    let query = sql("SELECT password_hash FROM users WHERE id = $1").bind(caller.user);
    let (current,): (Option<PasswordHash>,) = query.one(&mut app.db.reader()).await?;
    let allowance = [Allowance::new(&format!("change {}", caller.user), 10, MINUTE)];
    throttle::take(&app, &allowance).await?;
    if current.is_some() && !password::verify(&app, &given.current_password.unwrap_or_default(), current).await? {
        return Err(Invalid::new("currentPassword", t!("That is not your present password.")).into());
    }
    let hash = password::hash(&app, &given.password).await?;

    let mut change = sessions::change_while_signed_in(&app, &caller).await?;
    throttle::give_back(&mut change, &allowance).await?;
    password::set(&mut change, caller.user, Some(hash), caller.session()).await?;
    change.commit(Action::UserSetPassword, caller.user, json!({})).await?;
    show(app, caller).await
}
