//! Emptying the trash. An entry is first put past listing and restoring, by a date of 0, and then destroyed in steps.

use quizhall_api::trash::{Purged, TrashKind};
use quizhall_core::id::{PoolId, TrashId};
use quizhall_core::time::DAY;
use serde_json::json;

use super::pools::KEPT_DAYS;
use super::{destroy, images, quota};
use crate::db::{Bind, Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;
use crate::platform::{blobs, work};

/// A question that a run of its quiz has asked stays, for that run's sake alone.
const NEVER_ASKED: &str =
    "trash_id = $1 AND NOT EXISTS (SELECT 1 FROM run_items WHERE run_items.question_id = questions.id)";

/// Gives how many entries `condition` picked, in which `$?` stands for `value`.
async fn condemn(conn: &mut Conn, condition: &str, value: impl Bind) -> Result<u64, DbError> {
    let value = value.value();
    // Their pictures need not wait for a question any longer, unless they were uploaded again since.
    let release = sql("UPDATE pool_pictures SET stored_at = 0 WHERE EXISTS (
         SELECT 1 FROM question_images used JOIN questions q ON q.id = used.question_id JOIN trash ON trash.id = q.trash_id
         WHERE used.image_id = pool_pictures.image_id AND q.pool_id = pool_pictures.pool_id
           AND trash.deleted_at >= pool_pictures.stored_at AND");
    let within = format!(
        ") AND pool_id IN (SELECT pool_id FROM trash WHERE kind = 'questions' AND deleted_at > 0 AND {condition})"
    );
    release.with(&format!("{condition}{within}"), &value).run(conn).await?;
    sql("UPDATE trash SET deleted_at = 0 WHERE deleted_at > 0 AND").with(condition, value).run(conn).await
}

/// Also finishes what a process that died has left half done.
async fn destroy_condemned(app: &App) -> Result<(), DbError> {
    let condemned = sql("SELECT id, pool_id, kind FROM trash WHERE deleted_at = 0 ORDER BY pool_id");
    let condemned: Vec<(TrashId, PoolId, TrashKind)> = condemned.all(&mut app.db.reader()).await?;
    for of_pool in condemned.chunk_by(|one, other| one.1 == other.1) {
        let (pool, mut has_shrunk) = (of_pool[0].1, false);
        if of_pool.iter().any(|&(.., kind)| kind == TrashKind::Quiz) {
            destroy::pool(app, pool).await?;
            continue;
        }
        for &(entry, _, kind) in of_pool {
            has_shrunk |= kind != TrashKind::Questions;
            has_shrunk |= destroy::questions(app, NEVER_ASKED, entry).await?;
            destroy::rows(
                app,
                "trash",
                "id = $1 AND NOT EXISTS (SELECT 1 FROM questions WHERE trash_id = $1)",
                entry,
                1,
            )
            .await?;
        }
        if has_shrunk {
            quota::recount(app, pool).await?;
        }
    }
    images::remove_unused(app).await?;
    blobs::remove_unused(app).await
}

pub async fn own(app: App, caller: Caller) -> Result<Json<Purged>, ApiError> {
    let mut change = app.change(&caller).await?;
    let purged =
        condemn(&mut change, "trash.pool_id IN (SELECT id FROM pools WHERE owner_id = $?)", caller.user).await?;
    change.commit(Action::UserPurgeTrash, caller.user, json!({ "purged": purged })).await?;
    work::to_the_end(async move {
        images::remove_unused_of(&app, caller.user).await?;
        Ok(destroy_condemned(&app).await?)
    })
    .await?;
    Ok(Json(Purged { purged }))
}

pub async fn expired(app: &App) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    condemn(&mut tx, "trash.deleted_at <= $?", app.now() - DAY * KEPT_DAYS).await?;
    tx.commit().await?;
    destroy_condemned(app).await
}
