//! Sharing, which is between teachers.

use quizhall_api::pools::{Member, Share};
use quizhall_core::Invalid;
use quizhall_core::access::{PoolRole, Role};
use quizhall_core::email::Email;
use quizhall_core::id::{PoolId, UserId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::db::sql;
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Done, Json, Path};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MemberPath {
    id: PoolId,
    user_id: UserId,
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<Member>>, ApiError> {
    let mut conn = app.db.reader();
    super::load(&mut conn, &caller, id).await?;
    let members = "SELECT u.id, u.email, u.name, m.role FROM pool_members m JOIN users u ON u.id = m.user_id WHERE m.pool_id = $1 ORDER BY u.id";
    Ok(Json(sql(members).bind(id).all(&mut conn).await?))
}

pub async fn share(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(Share { email, role }): Json<Share>,
) -> Result<Json<Member>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = super::lock(&mut change, id, PoolRole::Owner).await?;
    if caller.role == Role::Student {
        return Err(ApiError::forbidden("teacher_required", "Only teachers share pools."));
    }
    let email = Email::parse(&email)?;
    let (user, name) = crate::identity::accounts::users::teacher_with(&mut change, &email).await?;
    if user == pool.owner_id {
        return Err(Invalid::new("email", "That is the pool's own owner.").into());
    }
    sql("INSERT INTO pool_members (pool_id, user_id, role) VALUES ($1, $2, $3) ON CONFLICT (pool_id, user_id) DO UPDATE SET role = $3")
        .bind(id)
        .bind(user)
        .bind(role.as_str())
        .run(&mut change)
        .await?;
    change.commit(Action::PoolShare, id, json!({ "quiz": pool.slug, "email": email.as_str(), "role": role })).await?;
    Ok(Json(Member { id: user, email: email.to_string(), name, role }))
}

pub async fn remove(
    app: App,
    caller: Caller,
    Path(MemberPath { id, user_id }): Path<MemberPath>,
) -> Result<Done, ApiError> {
    let mut change = app.change(&caller).await?;
    let is_leaving = user_id == caller.user;
    let pool = super::lock(&mut change, id, if is_leaving { PoolRole::Reader } else { PoolRole::Owner }).await?;
    if sql("DELETE FROM pool_members WHERE pool_id = $1 AND user_id = $2")
        .bind(id)
        .bind(user_id)
        .run(&mut change)
        .await?
        == 0
    {
        return Err(ApiError::not_found("The pool is not shared with that account."));
    }
    let (email,): (String,) = sql("SELECT email FROM users WHERE id = $1").bind(user_id).one(&mut change).await?;
    change.commit(Action::PoolUnshare, id, json!({ "quiz": pool.slug, "email": email })).await?;
    Ok(Done)
}
