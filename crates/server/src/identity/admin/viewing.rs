//! Viewing the app as a student. The gate makes that browser the student's, and refuses its every write.

use quizhall_api::admin::ViewAs;
use quizhall_core::id::UserId;
use quizhall_core::{Invalid, t};
use serde_json::json;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{Done, Json};

pub async fn start(app: App, caller: Caller, Json(ViewAs { user_id }): Json<ViewAs>) -> Result<Done, ApiError> {
    if !caller.has_super_powers() {
        return Err(ApiError::forbidden("super_powers_required", t!("Viewing as a student takes Super Powers.")));
    }
    let mut change = app.change(&caller).await?;
    let student =
        sql("SELECT 1 FROM users WHERE id = $1 AND role = 'student' AND disabled_since IS NULL").bind(user_id);
    if !student.exists(&mut change).await? {
        return Err(Invalid::new("userId", t!("That is no student's account, or it is disabled.")).into());
    }
    sql("UPDATE sessions SET viewing_as = $2 WHERE id = $1")
        .bind(caller.session())
        .bind(user_id)
        .run(&mut change)
        .await?;
    change.commit(Action::UserStartViewing, user_id, json!({})).await?;
    Ok(Done)
}

/// For this route the gate gives the admin, and not the student.
pub async fn end(app: App, caller: Caller) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let viewed = sql("SELECT viewing_as FROM sessions WHERE id = $1 AND viewing_as IS NOT NULL").bind(caller.session());
    if let Some(student) = viewed.column::<UserId>(&mut change).await?.pop() {
        sql("UPDATE sessions SET viewing_as = NULL WHERE id = $1").bind(caller.session()).run(&mut change).await?;
        change.commit(Action::UserEndViewing, student, json!({})).await?;
    }
    Ok(Done)
}
