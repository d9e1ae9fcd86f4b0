//! Who takes over an erased account's courses and shared quizzes.

use quizhall_api::erasure::{Handover, Successor};
use quizhall_core::id::{CourseId, PoolId, UserId};
use quizhall_core::slug::Slug;
use quizhall_core::{Invalid, t};

use crate::bank::pools;
use crate::db::{Conn, DbError, sql};
use crate::platform::error::ApiError;
use crate::teaching::courses::staff;

const CAN_TEACH: &str = "u.role <> 'student' AND u.disabled_since IS NULL";

pub struct Heirs {
    pub courses: Vec<Handover>,
    pub pools: Vec<Handover>,
}

async fn teacher(conn: &mut Conn, id: UserId, erased: UserId) -> Result<Successor, ApiError> {
    let found = sql(format!("SELECT u.id, u.name FROM users u WHERE u.id = $1 AND u.id <> $2 AND {CAN_TEACH}"));
    let unfit =
        || Invalid::new("successorId", t!("The successor must be another teacher or admin, who is not disabled."));
    Ok(found.bind(id).bind(erased).optional(conn).await?.ok_or_else(unfit)?)
}

async fn other_owner(conn: &mut Conn, course: i64, user: UserId) -> Result<Option<Successor>, DbError> {
    let owners = sql(format!(
        "SELECT u.id, u.name FROM course_staff s JOIN users u ON u.id = s.user_id
         WHERE s.course_id = $1 AND s.role = 'owner' AND u.id <> $2 AND {CAN_TEACH} ORDER BY u.id LIMIT 1"
    ));
    owners.bind(course).bind(user).optional(conn).await
}

/// The member with the strongest role, and whether they are an owner.
async fn first_member(conn: &mut Conn, pool: i64) -> Result<Option<(Successor, bool)>, DbError> {
    let members = sql("SELECT u.id, u.name, m.role = 'owner' FROM pool_members m JOIN users u ON u.id = m.user_id
         WHERE m.pool_id = $1 AND (m.with_student OR u.role <> 'student')
         ORDER BY u.disabled_since IS NOT NULL, m.role <> 'owner', m.role <> 'contributor', u.role = 'student', u.id LIMIT 1");
    Ok(members.bind(pool).optional(conn).await?.map(|(id, name, is_owner)| (Successor { id, name }, is_owner)))
}

/// What has another owner stays with them, and the rest goes to the one who was `named`. Without one, a course goes to
/// the `admin`, and a quiz to an owner of a course that it is linked to, or else to its first member.
pub async fn choose(conn: &mut Conn, user: UserId, named: Option<UserId>, admin: UserId) -> Result<Heirs, ApiError> {
    let fallback = teacher(conn, named.unwrap_or(admin), user).await?;
    let mut heirs = Heirs { courses: Vec::new(), pools: Vec::new() };
    let owned = sql("SELECT c.id, c.name FROM courses c JOIN course_staff s ON s.course_id = c.id
         WHERE s.user_id = $1 AND s.role = 'owner' ORDER BY c.id");
    for (id, name) in owned.bind(user).all(conn).await? {
        let successor = other_owner(conn, id, user).await?.unwrap_or_else(|| fallback.clone());
        heirs.courses.push(Handover { id, name, successor });
    }
    let shared = sql("SELECT id, name, (SELECT MIN(course_id) FROM course_pools WHERE pool_id = pools.id) FROM pools
         WHERE owner_id = $1 AND state = 'live' AND (EXISTS (SELECT 1 FROM pool_members WHERE pool_id = pools.id)
                                                  OR EXISTS (SELECT 1 FROM course_pools WHERE pool_id = pools.id)) ORDER BY id");
    for (id, name, course) in shared.bind(user).all::<(i64, String, Option<i64>)>(conn).await? {
        let successor = match (first_member(conn, id).await?, course) {
            (Some((owner, true)), _) => owner,
            (None, None) => continue,
            _ if named.is_some() => fallback.clone(),
            (_, Some(course)) => other_owner(conn, course, user).await?.unwrap_or_else(|| fallback.clone()),
            (Some((member, _)), None) => member,
        };
        heirs.pools.push(Handover { id, name, successor });
    }
    Ok(heirs)
}

async fn hand_over_course(conn: &mut Conn, course: CourseId, heir: UserId) -> Result<(), DbError> {
    sql("SELECT id FROM courses WHERE id = $1").bind(course).locking().run(conn).await?;
    staff::make_owner(conn, course, heir).await
}

async fn hand_over_pool(conn: &mut Conn, pool: PoolId, heir: UserId) -> Result<(), DbError> {
    let lock = sql("UPDATE pools SET writes = writes + 1 WHERE id = $1 RETURNING slug").bind(pool);
    let (slug,): (Slug,) = lock.one(conn).await?;
    let slug = pools::free_slug(conn, heir, slug).await?;
    sql("UPDATE pools SET owner_id = $2, slug = $3 WHERE id = $1").bind(pool).bind(heir).bind(slug).run(conn).await?;
    for table in ["pool_members", "removed_members"] {
        sql(format!("DELETE FROM {table} WHERE pool_id = $1 AND user_id = $2")).bind(pool).bind(heir).run(conn).await?;
    }
    sql("DELETE FROM deck_copies WHERE pool_id = $1").bind(pool).run(conn).await.map(drop)
}

pub async fn hand_over(conn: &mut Conn, heirs: &Heirs) -> Result<(), DbError> {
    for Handover { id, successor, .. } in &heirs.courses {
        hand_over_course(conn, CourseId(*id), successor.id).await?;
    }
    for Handover { id, successor, .. } in &heirs.pools {
        hand_over_pool(conn, PoolId(*id), successor.id).await?;
    }
    Ok(())
}
