//! A large import writes its questions in short steps, unseen, so that it never holds up other people's saves.

use std::collections::{HashMap, HashSet};

use quizhall_api::imports::ImportProgress;
use quizhall_core::id::{ImportId, PoolId, QuestionId};
use quizhall_core::image::Image;
use quizhall_core::question::Fingerprint;
use quizhall_core::time::HOUR;

use super::Target;
use crate::bank::questions::{self, Incoming};
use crate::bank::{images, pools};
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;

const QUESTIONS_PER_STEP: usize = 500;
const PICTURES_PER_STEP: usize = 5;

pub struct Staged {
    pub import: ImportId,
    pub pool: PoolId,
    ids: HashMap<Fingerprint, QuestionId>,
}

/// Gives `None` for an import without pictures that is small enough to write in the final transaction.
pub async fn stage(
    app: &App,
    caller: &Caller,
    target: &Target,
    fresh: &[&Incoming],
    pictures: &[Image],
) -> Result<Option<Staged>, ApiError> {
    if fresh.len() <= QUESTIONS_PER_STEP && pictures.is_empty() {
        return Ok(None);
    }
    let mut tx = app.db.begin().await?;
    let pool = match target {
        Target::Existing(pool) => pool.id,
        Target::New { slug, name } => pools::create_unseen(&mut tx, caller.user, slug, name, app.now()).await?,
    };
    let begin = sql(
        "INSERT INTO pending_imports (pool_id, user_id, written, total, started_at) VALUES ($1, $2, 0, $3, $4) RETURNING id",
    );
    let (import,) = begin.bind(pool).bind(caller.user).bind(fresh.len() as u64).bind(app.now()).one(&mut tx).await?;
    tx.commit().await?;

    let mut staged = Staged { import, pool, ids: HashMap::new() };
    if let Err(error) = staged.write(app, caller, fresh, pictures).await {
        discard(app, import).await?;
        return Err(error);
    }
    Ok(Some(staged))
}

pub async fn progress(app: App, caller: Caller) -> Result<Json<Vec<ImportProgress>>, ApiError> {
    let pending = sql("SELECT written, total FROM pending_imports WHERE user_id = $1 ORDER BY id").bind(caller.user);
    Ok(Json(pending.all(&mut app.db.reader()).await?))
}

fn abandoned() -> ApiError {
    ApiError::conflict("import_abandoned", "The import took too long, or its quiz is gone. Nothing was imported.")
}

impl Staged {
    async fn write(
        &mut self,
        app: &App,
        caller: &Caller,
        fresh: &[&Incoming],
        pictures: &[Image],
    ) -> Result<(), ApiError> {
        for step in pictures.chunks(PICTURES_PER_STEP) {
            let mut tx = app.db.begin().await?;
            for picture in step {
                images::store(&mut tx, self.pool, picture, app.now()).await?;
            }
            tx.commit().await?;
        }
        for step in fresh.chunks(QUESTIONS_PER_STEP) {
            self.write_step(app, caller, step).await?;
        }
        Ok(())
    }

    async fn write_step(&mut self, app: &App, caller: &Caller, step: &[&Incoming]) -> Result<(), ApiError> {
        let mut tx = app.db.begin().await?;
        // Without its pending row, what this step writes would show at once.
        let advance = sql("UPDATE pending_imports SET written = written + $2 WHERE id = $1")
            .bind(self.import)
            .bind(step.len() as u64);
        if advance.run(&mut tx).await? == 0 {
            return Err(abandoned());
        }
        let ids = questions::insert(&mut tx, self.pool, caller.user, Some(self.import), step).await?;
        self.ids.extend(step.iter().map(|question| question.fingerprint.clone()).zip(ids));
        Ok(tx.commit().await?)
    }

    /// Makes the staged questions seen, but for any that someone else has added meanwhile. Gives all that were staged.
    pub async fn reveal(&self, conn: &mut Conn, fresh: &[&Incoming]) -> Result<HashSet<&Fingerprint>, ApiError> {
        if sql("DELETE FROM pending_imports WHERE id = $1").bind(self.import).run(conn).await? == 0 {
            return Err(abandoned());
        }
        let wanted: HashSet<&Fingerprint> = fresh.iter().map(|question| &question.fingerprint).collect();
        let overtaken =
            Value::ids(self.ids.iter().filter(|(fingerprint, _)| !wanted.contains(fingerprint)).map(|(_, &id)| id));
        sql("DELETE FROM questions WHERE id IN ($1)").bind(overtaken).run(conn).await?;
        Ok(self.ids.keys().collect())
    }
}

pub async fn discard(app: &App, import: ImportId) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    for pool in sql("DELETE FROM pending_imports WHERE id = $1 RETURNING pool_id")
        .bind(import)
        .column::<PoolId>(&mut tx)
        .await?
    {
        sql("DELETE FROM questions WHERE pool_id = $1 AND import_id = $2").bind(pool).bind(import).run(&mut tx).await?;
        sql("DELETE FROM pools WHERE id = $1 AND state = 'importing'").bind(pool).run(&mut tx).await?;
    }
    tx.commit().await
}

/// Clears away what a process that died in mid-import left behind.
pub async fn discard_abandoned(app: &App) -> Result<(), DbError> {
    let old = sql("SELECT id FROM pending_imports WHERE started_at < $1").bind(app.now() - HOUR);
    for import in old.column(&mut app.db.reader()).await? {
        discard(app, import).await?;
    }
    Ok(())
}
