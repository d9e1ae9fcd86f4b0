use quizhall_api::accounts::Me;
use quizhall_core::access::Credential;
use quizhall_core::t;
use quizhall_core::time::{HOUR, Timestamp};
use serde_json::json;

use crate::db::sql;
use crate::identity::accounts::me;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;

async fn set(
    app: &App,
    caller: &Caller,
    super_powers_until: Option<Timestamp>,
    action: Action,
) -> Result<Json<Me>, ApiError> {
    let session = caller.session().ok_or_else(|| ApiError::invalid(t!("Super Powers belong to one browser.")))?;
    let mut change = app.change(caller).await?;
    sql("UPDATE sessions SET super_powers_until = $2, viewing_as = NULL WHERE id = $1")
        .bind(session)
        .bind(super_powers_until)
        .run(&mut change)
        .await?;
    let me = me::load(&mut change, caller.user, Credential::Browser { super_powers_until }).await?;
    change.commit(action, caller.user, json!({})).await?;
    Ok(Json(me))
}

pub async fn start(app: App, caller: Caller) -> Result<Json<Me>, ApiError> {
    set(&app, &caller, Some(app.now() + HOUR), Action::UserStartSuperPowers).await
}

pub async fn end(app: App, caller: Caller) -> Result<Json<Me>, ApiError> {
    set(&app, &caller, None, Action::UserEndSuperPowers).await
}
