//! A large import writes its questions in short steps, unseen, so that it never holds up other people's saves.

use std::collections::{HashMap, HashSet};

use quizhall_core::id::{ImportId, PoolId, QuestionId};
use quizhall_core::question::Fingerprint;
use quizhall_core::time::HOUR;

use super::Target;
use crate::ApiError;
use crate::app::App;
use crate::bank::pools;
use crate::bank::questions::{self, Incoming};
use crate::db::{Conn, DbError, Value, sql};
use crate::gate::Caller;

const QUESTIONS_PER_STEP: usize = 500;

pub struct Staged {
    pub import: ImportId,
    pub pool: PoolId,
    ids: HashMap<Fingerprint, QuestionId>,
}

/// Gives `None` for questions few enough to write in the final transaction.
pub async fn stage(
    app: &App,
    caller: &Caller,
    target: &Target,
    fresh: &[&Incoming],
) -> Result<Option<Staged>, ApiError> {
    if fresh.len() <= QUESTIONS_PER_STEP {
        return Ok(None);
    }
    let mut tx = app.db.begin().await?;
    let pool = match target {
        Target::Existing(pool) => pool.id,
        Target::New { slug, name } => pools::create_unseen(&mut tx, caller.user, slug, name, app.now()).await?,
    };
    let begin = sql("INSERT INTO pending_imports (pool_id, started_at) VALUES ($1, $2) RETURNING id");
    let (import,) = begin.bind(pool).bind(app.now()).one(&mut tx).await?;
    tx.commit().await?;

    let mut staged = Staged { import, pool, ids: HashMap::new() };
    for step in fresh.chunks(QUESTIONS_PER_STEP) {
        if let Err(error) = staged.write_step(app, caller, step).await {
            discard(app, import).await?;
            return Err(error);
        }
    }
    Ok(Some(staged))
}

fn abandoned() -> ApiError {
    ApiError::conflict("import_abandoned", "The import took too long, or its quiz is gone. Nothing was imported.")
}

impl Staged {
    async fn write_step(&mut self, app: &App, caller: &Caller, step: &[&Incoming]) -> Result<(), ApiError> {
        let mut tx = app.db.begin().await?;
        // Without its pending row, what this step writes would show at once.
        if sql("UPDATE pending_imports SET pool_id = pool_id WHERE id = $1").bind(self.import).run(&mut tx).await? == 0
        {
            return Err(abandoned());
        }
        let ids = questions::insert(&mut tx, self.pool, caller.user, Some(self.import), step).await?;
        self.ids.extend(step.iter().map(|question| question.fingerprint.clone()).zip(ids));
        Ok(tx.commit().await?)
    }

    /// Makes the staged questions seen, but for any that someone else has added meanwhile. Gives those that stay.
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
