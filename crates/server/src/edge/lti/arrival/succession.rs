//! Someone who went on without linking, and links later, brings along what the launch's account holds.

use quizhall_core::id::{PoolId, UserId};
use quizhall_core::slug::Slug;
use quizhall_core::t;

use super::accounts::{self, Account};
use crate::bank::pools;
use crate::db::{Conn, DbError, sql};
use crate::edge::personal::erase;
use crate::platform::audit::Change;
use crate::platform::error::ApiError;

/// Each moves something from the account `$1` to `$2`, unless that has it already.
const MOVES: [&str; 9] = [
    "UPDATE students SET user_id = $2 WHERE user_id = $1
     AND classroom_id NOT IN (SELECT classroom_id FROM students WHERE user_id = $2)",
    "UPDATE course_staff SET role = 'owner' WHERE user_id = $2
     AND course_id IN (SELECT course_id FROM course_staff WHERE user_id = $1 AND role = 'owner')",
    "UPDATE course_staff SET user_id = $2 WHERE user_id = $1
     AND course_id NOT IN (SELECT course_id FROM course_staff WHERE user_id = $2)",
    "UPDATE course_graders SET user_id = $2 WHERE user_id = $1
     AND course_id NOT IN (SELECT course_id FROM course_graders WHERE user_id = $2)",
    "DELETE FROM course_graders WHERE user_id IN ($1, $2) AND course_id IN (SELECT course_id FROM course_staff WHERE user_id = $2)",
    "UPDATE lti_staff SET user_id = $2 WHERE user_id = $1",
    "UPDATE pool_members SET user_id = $2 WHERE user_id = $1
     AND pool_id NOT IN (SELECT pool_id FROM pool_members WHERE user_id = $2 UNION SELECT id FROM pools WHERE owner_id = $2)",
    "DELETE FROM pool_members WHERE user_id = $2 AND pool_id IN (SELECT id FROM pools WHERE owner_id = $1)",
    "UPDATE polls SET owner_id = $2 WHERE owner_id = $1",
];

async fn refuse_if_unsafe(conn: &mut Conn, former: &Account, heir: UserId) -> Result<(), ApiError> {
    if former.is_disabled {
        return Err(ApiError::conflict("account_disabled", accounts::disabled()));
    }
    // A browser keeps unsent answers under the account that gave them.
    let open = sql(
        "SELECT 1 FROM attempts a JOIN students s ON s.id = a.student_id WHERE s.user_id = $1 AND a.ended_at IS NULL",
    );
    if open.bind(former.id).exists(conn).await? {
        let message =
            t!("You have an attempt that is still open. Go on without linking for now, and link after you hand it in.");
        return Err(ApiError::conflict("attempt_open", message));
    }
    let twice = sql("SELECT 1 FROM students one JOIN students other ON other.classroom_id = one.classroom_id
         WHERE one.user_id = $1 AND other.user_id = $2 AND NOT one.removed AND NOT other.removed
           AND EXISTS (SELECT 1 FROM attempts WHERE student_id = one.id)
           AND EXISTS (SELECT 1 FROM attempts WHERE student_id = other.id)");
    if twice.bind(former.id).bind(heir).exists(conn).await? {
        let message =
            t!("Both accounts have attempts in one classroom, and an account can have only one place there. Ask \
                       your teacher to remove one of your two lines from the roster.");
        return Err(ApiError::conflict("two_lines", message));
    }
    Ok(())
}

async fn move_pools(conn: &mut Conn, former: UserId, heir: UserId) -> Result<(), DbError> {
    let owned = sql("SELECT id, slug FROM pools WHERE owner_id = $1 AND state = 'live' ORDER BY id").bind(former);
    for (id, slug) in owned.all::<(PoolId, Slug)>(conn).await? {
        let slug = pools::free_slug(conn, heir, slug).await?;
        let update = sql("UPDATE pools SET owner_id = $2, slug = $3, writes = writes + 1 WHERE id = $1");
        update.bind(id).bind(heir).bind(slug.as_str()).run(conn).await?;
    }
    Ok(())
}

/// The caller takes over, and the former account is erased.
pub async fn take_over(change: &mut Change, former: &Account) -> Result<(), ApiError> {
    let heir = change.caller.user;
    refuse_if_unsafe(change, former, heir).await?;
    for statement in MOVES {
        sql(statement).bind(former.id).bind(heir).run(change).await?;
    }
    move_pools(change, former.id, heir).await?;
    // Where both had a line, the next launch in that classroom joins the two.
    sql("UPDATE students SET user_id = NULL WHERE user_id = $1").bind(former.id).run(change).await?;
    let now = change.now;
    Ok(erase::emptied_account(change, former.id, now).await?)
}
