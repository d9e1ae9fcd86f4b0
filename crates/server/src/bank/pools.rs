//! Loading a pool is what grants access to it: someone else's is as missing as one that never was.

use std::collections::HashSet;

use quizhall_core::Invalid;
use quizhall_core::id::{PoolId, UserId};
use quizhall_core::slug::Slug;
use quizhall_core::text::{MAX_NAME_CHARS, check_required, excerpt};
use quizhall_core::time::Timestamp;
use serde::Deserialize;

use crate::ApiError;
use crate::audit::Change;
use crate::db::{Conn, DbError, sql};

#[derive(Debug, Clone, Deserialize)]
pub struct Pool {
    pub id: PoolId,
    pub slug: Slug,
    pub name: String,
    pub revision: i64,
}

/// A pool that no one else can change until this transaction ends.
pub struct Locked(Pool);

impl std::ops::Deref for Locked {
    type Target = Pool;

    fn deref(&self) -> &Pool {
        &self.0
    }
}

const COLUMNS: &str = "id, slug, name, revision";

fn missing(slug: &str) -> ApiError {
    ApiError::not_found(format!("Quiz '{}' not found.", excerpt(slug)))
}

pub fn name_taken(slug: &Slug) -> impl FnOnce(DbError) -> ApiError {
    move |error| match error.is_duplicate() {
        true => ApiError::conflict("already_exists", format!("Quiz '{slug}' already exists.")),
        false => error.into(),
    }
}

pub async fn find(conn: &mut Conn, owner: UserId, slug: &str) -> Result<Option<Pool>, DbError> {
    let query = format!("SELECT {COLUMNS} FROM pools WHERE owner_id = $1 AND slug = $2 AND state = 'live'");
    sql(query).bind(owner).bind(slug).optional(conn).await
}

pub async fn load(conn: &mut Conn, owner: UserId, slug: &str) -> Result<Pool, ApiError> {
    find(conn, owner, slug).await?.ok_or_else(|| missing(slug))
}

pub async fn lock(change: &mut Change, slug: &str) -> Result<Locked, ApiError> {
    let query = sql(format!(
        "UPDATE pools SET revision = revision + 1 WHERE owner_id = $1 AND slug = $2 AND state = 'live' RETURNING {COLUMNS}"
    ));
    query.bind(change.caller.user).bind(slug).optional(change).await?.map(Locked).ok_or_else(|| missing(slug))
}

/// Locks one of the caller's pools and makes it live under `slug`, whatever state it was in.
pub async fn bring_to_life(change: &mut Change, id: PoolId, slug: &Slug) -> Result<Locked, ApiError> {
    let query = sql(format!(
        "UPDATE pools SET revision = revision + 1, state = 'live', slug = $3 WHERE id = $1 AND owner_id = $2 RETURNING {COLUMNS}"
    ));
    let pool = query.bind(id).bind(change.caller.user).bind(slug).optional(change).await.map_err(name_taken(slug))?;
    pool.map(Locked).ok_or_else(|| missing(slug.as_str()))
}

pub fn check_name(name: &str) -> Result<(), Invalid> {
    check_required("label", "The label", name, MAX_NAME_CHARS)
}

pub async fn create(change: &mut Change, slug: &Slug, name: &str, created_at: Timestamp) -> Result<Locked, ApiError> {
    let owner = change.caller.user;
    let id = create_unseen(change, owner, slug, name, created_at).await?;
    bring_to_life(change, id, slug).await
}

/// Makes a pool that holds no name and that nobody sees, until it is brought to life.
pub async fn create_unseen(
    conn: &mut Conn,
    owner: UserId,
    slug: &Slug,
    name: &str,
    created_at: Timestamp,
) -> Result<PoolId, ApiError> {
    check_name(name)?;
    let insert =
        "INSERT INTO pools (owner_id, slug, name, state, created_at) VALUES ($1, $2, $3, 'importing', $4) RETURNING id";
    let (id,) = sql(insert).bind(owner).bind(slug).bind(name).bind(created_at).one(conn).await?;
    Ok(id)
}

pub async fn slugs_in_use(conn: &mut Conn, owner: UserId) -> Result<HashSet<Slug>, DbError> {
    let slugs = sql("SELECT slug FROM pools WHERE owner_id = $1 AND state = 'live'").bind(owner).column(conn).await?;
    Ok(slugs.into_iter().collect())
}
