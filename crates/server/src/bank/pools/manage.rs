use quizhall_api::pools::{Pool, PoolName};
use quizhall_core::access::PoolRole;
use quizhall_core::id::PoolId;
use quizhall_core::slug::Slug;
use quizhall_core::t;
use quizhall_core::text::{checked_name, fold};
use serde_json::json;

use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};

pub async fn visible(conn: &mut Conn, caller: &Caller, only: Option<PoolId>) -> Result<Vec<Pool>, ApiError> {
    let shared_as = super::shared_as(caller);
    let rows = sql(format!("SELECT p.id, p.slug, p.name, {shared_as}, p.owner_id, u.name, p.created_at,
                EXISTS (SELECT 1 FROM pool_roles s WHERE s.pool_id = p.id AND s.user_id <> p.owner_id),
                (SELECT COUNT(*) FROM live_questions q WHERE q.pool_id = p.id AND (q.version > 0 OR p.owner_id = $1 OR $2
                    OR {shared_as} <> 'reader'))
         FROM pools p JOIN users u ON u.id = p.owner_id
         WHERE p.state = 'live' AND (p.owner_id = $1 OR $2 OR p.id IN (SELECT pool_id FROM pool_roles WHERE user_id = $1))"))
    .bind(caller.user)
    .bind(caller.has_super_powers())
    .with_some("AND p.id = $?", only);
    let pool = |(id, slug, name, shared_as, owner_id, owner_name, created_at, is_shared, question_count)| {
        let role = super::role_of(caller, owner_id, shared_as)?;
        Some(Pool { id, slug, name, role, owner_id, owner_name, is_shared, question_count, created_at })
    };
    Ok(rows.all(conn).await?.into_iter().filter_map(pool).collect())
}

async fn described(conn: &mut Conn, caller: &Caller, id: PoolId) -> Result<Pool, ApiError> {
    visible(conn, caller, Some(id)).await?.pop().ok_or_else(|| ApiError::not_found(t!("There is no such pool.")))
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<Pool>>, ApiError> {
    let mut pools = visible(&mut app.db.reader(), &caller, None).await?;
    pools.sort_by_cached_key(|pool| (fold(&pool.name), pool.id));
    Ok(Json(pools))
}

pub async fn show(app: App, caller: Caller, Path(ById { id }): Path<ById<PoolId>>) -> Result<Json<Pool>, ApiError> {
    described(&mut app.db.reader(), &caller, id).await.map(Json)
}

pub async fn create(
    app: App,
    caller: Caller,
    Json(PoolName { name }): Json<PoolName>,
) -> Result<Created<Pool>, ApiError> {
    let name = checked_name(&name)?;
    let mut change = app.change(&caller).await?;
    let slug = super::free_slug(&mut change, caller.user, Slug::from_title(name)).await?;
    let id = super::create(&mut change, &slug, name, app.now()).await?.id;
    let pool = described(&mut change, &caller, id).await?;
    change.commit(Action::PoolCreate, id, json!({ "quiz": slug })).await?;
    Ok(Created(pool))
}

/// The slug stays, since scripts and assistants know the pool by it.
pub async fn rename(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(PoolName { name }): Json<PoolName>,
) -> Result<Json<Pool>, ApiError> {
    let mut change = app.change(&caller).await?;
    let before = super::lock(&mut change, id, PoolRole::Owner).await?;
    sql("UPDATE pools SET name = $2 WHERE id = $1").bind(id).bind(checked_name(&name)?).run(&mut change).await?;
    let pool = described(&mut change, &caller, id).await?;
    change
        .commit(Action::PoolRename, id, json!({ "quiz": pool.slug, "name": pool.name, "nameBefore": before.name }))
        .await?;
    Ok(Json(pool))
}
