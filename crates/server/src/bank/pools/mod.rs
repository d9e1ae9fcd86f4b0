//! Loading a pool is what grants access to it: one that the caller may not see is as missing as one that never was.

pub(super) mod manage;
pub(super) mod members;

use std::collections::HashSet;

pub use manage::visible;
use quizhall_core::access::PoolRole;
use quizhall_core::id::{PoolId, QuestionId, UserId};
use quizhall_core::slug::Slug;
use quizhall_core::text::{MAX_NAME_CHARS, Subject, check_required, excerpt};
use quizhall_core::time::Timestamp;
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;

use super::quota::{Bill, POOL_BYTES};
use crate::db::{Conn, DbError, sql};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::settings::Quotas;

#[derive(Debug, Clone, Deserialize)]
pub struct Pool {
    pub id: PoolId,
    pub owner_id: UserId,
    pub slug: Slug,
    pub name: String,
    /// Rises with every write to it.
    pub writes: i64,
    /// All that it holds, with its pictures and its trash.
    pub stored_bytes: i64,
}

/// A pool that no one else can change until this transaction ends.
pub struct Locked(Pool, Quotas);

impl Locked {
    pub fn bill(&self) -> Bill {
        Bill { pool: self.id, quotas: self.1 }
    }
}

fn locked(change: &Change, pool: Pool) -> Locked {
    Locked(pool, change.app.settings.quotas)
}

impl std::ops::Deref for Locked {
    type Target = Pool;

    fn deref(&self) -> &Pool {
        &self.0
    }
}

/// For so long, what was deleted from a pool or changed in it can be had back.
pub const KEPT_DAYS: u32 = 30;

const COLUMNS: &str = "id, owner_id, slug, name, writes, stored_bytes";

/// A subquery: the strongest role in which the pool `p` is open to the caller `$1`, by sharing or through a course.
pub fn shared_as(caller: &Caller) -> String {
    format!(
        "(SELECT r.role FROM pool_roles r WHERE r.pool_id = p.id AND r.user_id = $1 AND (r.course_id IS NULL OR {})
          ORDER BY CASE r.role WHEN 'owner' THEN 0 WHEN 'contributor' THEN 1 ELSE 2 END LIMIT 1)",
        caller.reaches("r.course_id")
    )
}

pub fn missing(slug: &str) -> ApiError {
    ApiError::not_found(t!("Quiz '{quiz}' not found.", quiz = excerpt(slug)))
}

/// One of the owner's own pools, as a quiz.
pub async fn find_quiz(conn: &mut Conn, owner: UserId, slug: &str) -> Result<Option<Pool>, DbError> {
    let query = format!("SELECT {COLUMNS} FROM pools WHERE owner_id = $1 AND slug = $2 AND state = 'live'");
    sql(query).bind(owner).bind(slug).optional(conn).await
}

pub async fn load_quiz(conn: &mut Conn, owner: UserId, slug: &str) -> Result<Pool, ApiError> {
    find_quiz(conn, owner, slug).await?.ok_or_else(|| missing(slug))
}

pub async fn lock_quiz(change: &mut Change, slug: &str) -> Result<Locked, ApiError> {
    let query = sql(format!(
        "UPDATE pools SET writes = writes + 1 WHERE owner_id = $1 AND slug = $2 AND state = 'live' RETURNING {COLUMNS}"
    ));
    query
        .bind(change.caller.user)
        .bind(slug)
        .optional(change)
        .await?
        .map(|pool| locked(change, pool))
        .ok_or_else(|| missing(slug))
}

/// The caller's role on a pool, given its owner and the role that it was shared with them in.
pub fn role_of(caller: &Caller, owner: UserId, shared_as: Option<PoolRole>) -> Option<PoolRole> {
    if owner == caller.user || caller.has_super_powers() {
        return Some(PoolRole::Owner);
    }
    shared_as
}

/// Which of a pool's questions and wordings someone is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    /// A draft is its authors' unfinished work, so this is a reader's.
    Published,
    WithDrafts,
}

impl View {
    pub fn of(role: PoolRole) -> Self {
        if role == PoolRole::Reader { Self::Published } else { Self::WithDrafts }
    }

    /// Narrows a query of the questions `q`.
    pub fn condition(self) -> &'static str {
        if self == Self::Published { "AND q.version > 0" } else { "" }
    }
}

async fn admit(
    conn: &mut Conn,
    caller: &Caller,
    pool: Option<Pool>,
    needed: PoolRole,
) -> Result<(Pool, PoolRole), ApiError> {
    let missing = || ApiError::not_found(t!("There is no such pool."));
    let pool = pool.ok_or_else(missing)?;
    let shared =
        sql(format!("SELECT {} FROM pools p WHERE p.id = $2", shared_as(caller))).bind(caller.user).bind(pool.id);
    match role_of(caller, pool.owner_id, shared.column::<Option<PoolRole>>(conn).await?.pop().flatten())
        .ok_or_else(missing)?
    {
        role if role >= needed => Ok((pool, role)),
        role => Err(ApiError::forbidden(
            "role_required",
            match (needed, role) {
                (PoolRole::Owner, PoolRole::Reader) => {
                    t!("This takes the role 'owner' on the pool, and yours is 'reader'.")
                }
                (PoolRole::Owner, _) => t!("This takes the role 'owner' on the pool, and yours is 'contributor'."),
                _ => t!("This takes the role 'contributor' on the pool, and yours is 'reader'."),
            },
        )),
    }
}

/// Any pool that the caller may read.
pub async fn load(conn: &mut Conn, caller: &Caller, id: PoolId) -> Result<Pool, ApiError> {
    load_as(conn, caller, id, PoolRole::Reader).await
}

async fn find(conn: &mut Conn, id: PoolId) -> Result<Option<Pool>, DbError> {
    sql(format!("SELECT {COLUMNS} FROM pools WHERE id = $1 AND state = 'live'")).bind(id).optional(conn).await
}

pub async fn load_as(conn: &mut Conn, caller: &Caller, id: PoolId, needed: PoolRole) -> Result<Pool, ApiError> {
    let pool = find(conn, id).await?;
    admit(conn, caller, pool, needed).await.map(|(pool, _)| pool)
}

pub async fn load_with_view(conn: &mut Conn, caller: &Caller, id: PoolId) -> Result<(Pool, View), ApiError> {
    let pool = find(conn, id).await?;
    admit(conn, caller, pool, PoolRole::Reader).await.map(|(pool, role)| (pool, View::of(role)))
}

pub async fn lock(change: &mut Change, id: PoolId, needed: PoolRole) -> Result<Locked, ApiError> {
    let caller = change.caller.clone();
    let update =
        sql(format!("UPDATE pools SET writes = writes + 1 WHERE id = $1 AND state = 'live' RETURNING {COLUMNS}"));
    let pool = update.bind(id).optional(change).await?;
    admit(change, &caller, pool, needed).await.map(|(pool, _)| locked(change, pool))
}

/// The study API is what an assistant deletes through, so it deletes only from pools that nobody else relies on.
pub async fn refuse_unless_private(conn: &mut Conn, pool: &Pool) -> Result<(), ApiError> {
    let quiz = &pool.slug;
    let ties = [
        (
            "pool_members WHERE pool_id = $1",
            t!("Quiz '{quiz}' is shared, so nothing can be deleted from it here. Use the web app.", quiz),
        ),
        (
            "course_pools WHERE pool_id = $1",
            t!("Quiz '{quiz}' is linked to a course, so nothing can be deleted from it here. Use the web app.", quiz),
        ),
        (
            "questions q JOIN item_questions i ON i.question_id = q.id WHERE q.pool_id = $1",
            t!(
                "Quiz '{quiz}' is used by an evaluation or a template, so nothing can be deleted from it here. Use the web app.",
                quiz
            ),
        ),
    ];
    for (rows, message) in ties {
        if sql(format!("SELECT 1 FROM {rows}")).bind(pool.id).exists(conn).await? {
            return Err(ApiError::conflict("pool_in_use", message));
        }
    }
    Ok(())
}

/// Locks a pool and makes it live under `slug`, whatever state it was in.
pub async fn bring_to_life(change: &mut Change, id: PoolId, slug: &Slug) -> Result<Locked, ApiError> {
    let query = sql(format!(
        "UPDATE pools SET writes = writes + 1, state = 'live', slug = $2 WHERE id = $1 RETURNING {COLUMNS}"
    ));
    match query.bind(id).bind(slug).optional(change).await {
        Err(error) if error.is_duplicate() => {
            Err(ApiError::conflict("already_exists", t!("Quiz '{slug}' already exists.", slug)))
        }
        pool => pool?.map(|pool| locked(change, pool)).ok_or_else(|| missing(slug.as_str())),
    }
}

pub fn check_label(name: &str) -> Result<(), Invalid> {
    check_required("label", Subject::Label, name, MAX_NAME_CHARS)
}

pub async fn create(change: &mut Change, slug: &Slug, name: &str, created_at: Timestamp) -> Result<Locked, ApiError> {
    let (owner, quotas) = (change.caller.user, change.app.settings.quotas);
    let id = create_unseen(change, quotas, owner, slug, name, created_at).await?;
    bring_to_life(change, id, slug).await
}

/// Makes a pool that holds no name and that nobody sees, until it is brought to life.
pub async fn create_unseen(
    conn: &mut Conn,
    quotas: Quotas,
    owner: UserId,
    slug: &Slug,
    name: &str,
    created_at: Timestamp,
) -> Result<PoolId, ApiError> {
    check_label(name)?;
    let insert =
        "INSERT INTO pools (owner_id, slug, name, state, created_at) VALUES ($1, $2, $3, 'importing', $4) RETURNING id";
    let (id,) = sql(insert).bind(owner).bind(slug).bind(name).bind(created_at).one(conn).await?;
    Bill { pool: id, quotas }.add(conn, POOL_BYTES).await?;
    Ok(id)
}

/// `slug`, or a numbered one if the owner has a pool of that name.
pub async fn free_slug(conn: &mut Conn, owner: UserId, slug: Slug) -> Result<Slug, DbError> {
    let in_use = sql("SELECT slug FROM pools WHERE owner_id = $1 AND state = 'live'").bind(owner).column(conn).await?;
    let in_use: HashSet<Slug> = in_use.into_iter().collect();
    Ok(slug.or_numbered(|slug| in_use.contains(slug)))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QuestionPath {
    pub id: PoolId,
    pub question_id: QuestionId,
}
