//! Sharing a pool with another account.

use quizhall_api::pools::{Member, Share};
use quizhall_core::access::{PoolRole, Role};
use quizhall_core::email::Email;
use quizhall_core::id::{PoolId, UserId};
use quizhall_core::time::DAY;
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{KEPT_DAYS, Locked};
use crate::db::{self, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, Path};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MemberPath {
    id: PoolId,
    user_id: UserId,
}

/// A pool's rows of `pool_members` or `removed_members`, as `m`.
fn members_in(table: &str, pool: PoolId) -> db::Query {
    sql(format!(
        r#"SELECT u.id, u.email, u.name, m.role, (
             SELECT CASE l.mode WHEN 'edit' THEN 'contributor' ELSE 'reader' END
             FROM course_pools l JOIN course_staff s ON s.course_id = l.course_id
             WHERE l.pool_id = m.pool_id AND s.user_id = u.id AND u.role <> 'student' ORDER BY l.mode = 'edit' DESC LIMIT 1
         ) AS "courseRole", u.role = 'student' AS "isStudent" FROM {table} m JOIN users u ON u.id = m.user_id WHERE m.pool_id = $1"#
    ))
    .bind(pool)
}

fn removed_lately(app: &App, pool: PoolId) -> db::Query {
    members_in("removed_members", pool).with("AND m.removed_at > $?", app.now() - DAY * KEPT_DAYS)
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<Member>>, ApiError> {
    let mut conn = app.db.reader();
    super::load(&mut conn, &caller, id).await?;
    Ok(Json(members_in("pool_members", id).then("ORDER BY u.id").all(&mut conn).await?))
}

pub async fn list_removed(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<Member>>, ApiError> {
    let mut conn = app.db.reader();
    super::load_as(&mut conn, &caller, id, PoolRole::Owner).await?;
    Ok(Json(removed_lately(&app, id).then("ORDER BY m.removed_at DESC, u.id").all(&mut conn).await?))
}

/// The account with this address, and whether it is a student's.
async fn recipient(change: &mut Change, email: &Email) -> Result<(UserId, bool), ApiError> {
    let account = sql("SELECT id, role = 'student', email_verified OR COALESCE(invited_by = $2, FALSE) FROM users
         WHERE email = $1 AND disabled_since IS NULL");
    let refusal = match account.bind(email).bind(change.caller.user).optional(change).await? {
        // Whoever holds an invitation can take its address, so a teacher's keys do not go by that alone.
        Some((_, _, false)) if change.caller.role != Role::Student => t!(
            "Nobody has confirmed that {email} belongs to its account, so only the teacher who invited that student can share with them.",
            email
        ),
        Some((user, is_student, _)) => return Ok((user, is_student)),
        None => t!("No account has the address {email}.", email),
    };
    Err(Invalid::new("email", refusal).into())
}

async fn give_role(mut change: Change, pool: &Locked, email: &str, role: PoolRole) -> Result<Member, ApiError> {
    let email = Email::parse(email)?;
    let (user, is_student) = recipient(&mut change, &email).await?;
    if user == pool.owner_id {
        return Err(Invalid::new("email", t!("That is the pool's own owner.")).into());
    }
    sql("INSERT INTO pool_members (pool_id, user_id, role, with_student) VALUES ($1, $2, $3, $4)
         ON CONFLICT (pool_id, user_id) DO UPDATE SET role = $3, with_student = $4")
    .bind(pool.id)
    .bind(user)
    .bind(role.as_str())
    .bind(is_student)
    .run(&mut change)
    .await?;
    sql("DELETE FROM removed_members WHERE pool_id = $1 AND user_id = $2")
        .bind(pool.id)
        .bind(user)
        .run(&mut change)
        .await?;
    let member = members_in("pool_members", pool.id).with("AND u.id = $?", user).one(&mut change).await?;
    change.commit(Action::PoolShare, pool.id, json!({ "quiz": pool.slug, "userId": user, "role": role })).await?;
    Ok(member)
}

pub async fn share(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(Share { email, role }): Json<Share>,
) -> Result<Json<Member>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = super::lock(&mut change, id, PoolRole::Owner).await?;
    give_role(change, &pool, &email, role).await.map(Json)
}

/// Gives the member as they were, whose `course_role` says what they keep.
pub async fn remove(
    app: App,
    caller: Caller,
    Path(MemberPath { id, user_id }): Path<MemberPath>,
) -> Result<Json<Member>, ApiError> {
    let mut change = app.change(&caller).await?;
    let is_leaving = user_id == caller.user;
    let pool = super::lock(&mut change, id, if is_leaving { PoolRole::Reader } else { PoolRole::Owner }).await?;
    let member = members_in("pool_members", id).with("AND u.id = $?", user_id).optional(&mut change).await?;
    let member: Member = member.ok_or_else(|| ApiError::not_found(t!("The pool is not shared with that account.")))?;
    sql("DELETE FROM pool_members WHERE pool_id = $1 AND user_id = $2").bind(id).bind(user_id).run(&mut change).await?;
    if !is_leaving {
        let keep = sql("INSERT INTO removed_members (pool_id, user_id, role, removed_at) VALUES ($1, $2, $3, $4)");
        keep.bind(id).bind(user_id).bind(member.role.as_str()).bind(change.now).run(&mut change).await?;
    }
    change.commit(Action::PoolUnshare, id, json!({ "quiz": pool.slug, "userId": user_id })).await?;
    Ok(Json(member))
}

pub async fn restore(
    app: App,
    caller: Caller,
    Path(MemberPath { id, user_id }): Path<MemberPath>,
) -> Result<Json<Member>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = super::lock(&mut change, id, PoolRole::Owner).await?;
    let removed = removed_lately(&app, id).with("AND u.id = $?", user_id).optional(&mut change).await?;
    let Some(Member { email, role, .. }) = removed else {
        let message = t!(
            "The quiz has been shared with them again since, or the removal is too old to undo. Nothing was changed."
        );
        return Err(ApiError::conflict("not_removed", message));
    };
    give_role(change, &pool, &email, role).await.map(Json)
}
