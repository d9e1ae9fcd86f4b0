//! A large import writes its questions in short steps, unseen, so that it never holds up other people's saves.

use std::sync::OnceLock;
use std::time::Duration;

use quizhall_api::imports::ImportProgress;
use quizhall_core::id::{ImportId, PoolId, QuestionId};
use quizhall_core::t;

use quizhall_core::time::{HOUR, Timestamp};

use super::Target;
use super::history::{self, REVIEWS_PER_ROW};
use super::pictures::Pictures;
use crate::bank::images::NewPicture;
use crate::bank::questions::{self, Incoming};
use crate::bank::quota::{self, Bill};
use crate::bank::{destroy, pools};
use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::blobs;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;

const ROWS_PER_STEP: usize = 256;
const PICTURES_PER_STEP: usize = 5;
/// An import that has written nothing for so long is not listed, since its process may have died.
const STALLED_AFTER: Duration = Duration::from_secs(10);

/// Cuts the questions into runs that are each quick to write.
fn steps<'a>(mut questions: &'a [&'a Incoming]) -> Vec<&'a [&'a Incoming]> {
    let mut steps = Vec::new();
    while !questions.is_empty() {
        let rows = questions.iter().map(|question| question.rows() + question.item.history.len() / REVIEWS_PER_ROW);
        let before = rows.scan(0, |sum, rows| Some(std::mem::replace(sum, *sum + rows)));
        let count = before.take_while(|&rows| rows < ROWS_PER_STEP).count();
        let (step, rest) = questions.split_at(count);
        steps.push(step);
        questions = rest;
    }
    steps
}

pub struct Staged {
    pub import: ImportId,
    pub pool: PoolId,
    /// Of the questions that were written, in their order.
    pub ids: Vec<QuestionId>,
}

/// Refuses most of what cannot fit, before any of it is written.
pub async fn check_room(
    app: &App,
    caller: &Caller,
    target: &Target,
    fresh: &[&Incoming],
    pictures: &Pictures,
) -> Result<(), ApiError> {
    let (owner, existing) = match target {
        Target::Existing(pool) => (pool.owner_id, Some(pool.id)),
        Target::New { .. } => (caller.user, None),
    };
    let least_bytes = fresh.iter().map(|question| quota::row_of(question.derived.bytes)).sum();
    pictures.check_room(app, owner, existing, least_bytes).await
}

/// Gives `None` for an import without pictures that is small enough to write in the final transaction.
pub async fn stage(
    app: &App,
    caller: &Caller,
    target: &Target,
    fresh: &[&Incoming],
    pictures: &Pictures,
) -> Result<Option<Staged>, ApiError> {
    if steps(fresh).len() <= 1 && pictures.is_empty() {
        return Ok(None);
    }
    let mut tx = app.db.begin().await?;
    let pool = match target {
        Target::Existing(pool) => pool.id,
        Target::New { slug, name } => {
            pools::create_unseen(&mut tx, app.settings.quotas, caller.user, slug, name, app.now()).await?
        }
    };
    let begin = sql(
        "INSERT INTO pending_imports (pool_id, user_id, written, total, advanced_at) VALUES ($1, $2, 0, $3, $4) RETURNING id",
    );
    let (import,) = begin.bind(pool).bind(caller.user).bind(fresh.len() as u64).bind(app.now()).one(&mut tx).await?;
    tx.commit().await?;

    let mut staged = Staged { import, pool, ids: Vec::new() };
    if let Err(error) = staged.write(app, caller, fresh, pictures).await {
        discard(app, import).await?;
        return Err(error);
    }
    Ok(Some(staged))
}

/// When this process first listed imports. One that a restart has killed wrote its last step before that.
#[derive(Default)]
struct FirstListed(OnceLock<Timestamp>);

pub async fn progress(app: App, caller: Caller) -> Result<Json<Vec<ImportProgress>>, ApiError> {
    let now = app.now();
    let since = (now - STALLED_AFTER).max(*app.state::<FirstListed>().0.get_or_init(|| now));
    let pending =
        sql("SELECT written, total FROM pending_imports WHERE user_id = $1 AND advanced_at >= $2 ORDER BY id");
    Ok(Json(pending.bind(caller.user).bind(since).all(&mut app.db.reader()).await?))
}

fn abandoned() -> ApiError {
    ApiError::conflict("import_abandoned", t!("The import took too long, or its quiz is gone. Nothing was imported."))
}

impl Staged {
    async fn write(
        &mut self,
        app: &App,
        caller: &Caller,
        fresh: &[&Incoming],
        pictures: &Pictures,
    ) -> Result<(), ApiError> {
        let bill = Bill { pool: self.pool, quotas: app.settings.quotas };
        for step in pictures.held.chunks(PICTURES_PER_STEP) {
            self.write_pictures(app, bill, step).await?;
        }
        for step in pictures.steps_to_unpack(app, self.pool).await? {
            self.write_pictures(app, bill, &pictures.unpack(app, step).await?).await?;
        }
        for step in steps(fresh) {
            self.write_step(app, caller, bill, step).await?;
        }
        Ok(())
    }

    async fn write_pictures(&self, app: &App, bill: Bill, pictures: &[NewPicture]) -> Result<(), ApiError> {
        let write = async {
            for picture in pictures {
                picture.stage(app).await?;
            }
            let mut tx = app.db.begin().await?;
            self.advance(&mut tx, 0, app.now()).await?;
            for picture in pictures {
                picture.store(&mut tx, bill, app.now()).await?;
            }
            Ok(tx.commit_step().await?)
        };
        let written = write.await;
        if written.is_err() {
            for picture in pictures {
                picture.abandon(app).await?;
            }
        }
        written
    }

    /// Without its pending row, what a step writes would show at once.
    async fn advance(&self, conn: &mut Conn, questions: usize, now: Timestamp) -> Result<(), ApiError> {
        let advance = sql(
            "UPDATE pending_imports SET written = written + $2, advanced_at = $3 WHERE id = $1 AND advanced_at > 0",
        );
        if advance.bind(self.import).bind(questions).bind(now).run(conn).await? == 0 {
            return Err(abandoned());
        }
        Ok(())
    }

    async fn write_step(&mut self, app: &App, caller: &Caller, bill: Bill, step: &[&Incoming]) -> Result<(), ApiError> {
        let mut tx = app.db.begin().await?;
        self.advance(&mut tx, step.len(), app.now()).await?;
        let ids = questions::insert(&mut tx, bill, caller.user, Some(self.import), step).await?;
        history::log_of_new(&mut tx, caller.user, &ids, step).await?;
        self.ids.extend(ids);
        Ok(tx.commit_step().await?)
    }

    /// Makes the staged questions seen.
    pub async fn reveal(&self, conn: &mut Conn) -> Result<(), ApiError> {
        if sql("DELETE FROM pending_imports WHERE id = $1 AND advanced_at > 0").bind(self.import).run(conn).await? == 0
        {
            return Err(abandoned());
        }
        Ok(())
    }
}

/// The pending row hides what was written, so it goes last. Its time of 0 says that the import cannot go on.
pub async fn discard(app: &App, import: ImportId) -> Result<(), DbError> {
    let mut tx = app.db.begin().await?;
    let stop = sql("UPDATE pending_imports SET advanced_at = 0 WHERE id = $1 RETURNING pool_id").bind(import);
    let Some(pool) = stop.column::<PoolId>(&mut tx).await?.pop() else { return Ok(()) };
    let is_new = sql("SELECT 1 FROM pools WHERE id = $1 AND state = 'importing'").bind(pool).exists(&mut tx).await?;
    tx.commit().await?;
    if is_new {
        destroy::pool(app, pool).await?;
        return blobs::remove_unused(app).await;
    }
    destroy::questions(app, &format!("pool_id = {pool} AND import_id = $1"), import).await?;
    destroy::rows(app, "pending_imports", "id = $1", import, 1).await?;
    quota::recount(app, pool).await
}

/// Clears away what a process that died in mid-import left behind.
pub async fn discard_abandoned(app: &App) -> Result<(), DbError> {
    let old = sql("SELECT id FROM pending_imports WHERE advanced_at < $1").bind(app.now() - HOUR);
    for import in old.column(&mut app.db.reader()).await? {
        discard(app, import).await?;
    }
    Ok(())
}
