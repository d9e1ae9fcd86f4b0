//! Bringing a file's questions into a pool. They appear together or not at all.

mod file;
mod load;
mod plan;
mod reading;
mod staging;

pub use file::{Parsed, copies_of, parse, parse_stored, problem_with, problems};
pub use load::{into_pool, load};
pub use plan::{Candidates, Plan};
use quizhall_api::imports::{ImportReport, Previewed};
use quizhall_core::access::PoolRole;
use quizhall_core::slug::Slug;
pub use reading::{asked_encoding, reported_encoding};
use serde_json::json;
use staging::Staged;
pub use staging::{discard_abandoned, progress};

use super::pools::{self, Pool};
use super::questions::Incoming;
use super::{images, large};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::work;

const PREVIEWED_QUESTIONS: usize = 20;

pub enum Target {
    Existing(Pool),
    New { slug: Slug, name: String },
}

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub replace: bool,
    pub strict: bool,
    pub dry_run: bool,
    pub ids: bool,
}

pub async fn run(app: App, caller: Caller, target: Target, file: Parsed, mode: Mode) -> Result<ImportReport, ApiError> {
    // A client that hangs up does not leave the import half staged.
    work::to_the_end(async move { import(&app, &caller, &target, file, mode).await }).await
}

fn previewed(Incoming { item, .. }: &Incoming) -> Previewed {
    let category = item.category.as_ref().map(|path| path.as_str().to_owned());
    Previewed { content: item.content.clone(), key: item.content.config.rules().key(), category }
}

async fn import(
    app: &App,
    caller: &Caller,
    target: &Target,
    file: Parsed,
    mode: Mode,
) -> Result<ImportReport, ApiError> {
    let (slug, existing) = match target {
        Target::Existing(pool) => (&pool.slug, Some(pool)),
        Target::New { slug, name } => pools::check_label(name).map(|()| (slug, None))?,
    };
    if let Some(pool) = existing.filter(|_| mode.replace) {
        pools::refuse_unless_private(&mut app.db.reader(), pool).await?;
    }
    let mut report = ImportReport {
        name: slug.clone(),
        format: file.format.to_string(),
        keys: file.keys.map(reading::reported_keys),
        encoding: file.decoded.clone().map(reported_encoding),
        imported: 0,
        skipped: 0,
        duplicates: Vec::new(),
        with_another_answer: 0,
        removed: None,
        refused: file.refusal(mode),
        rejected: file.rejected,
        warnings: file.warnings,
        preview: Vec::new(),
        question_ids: None,
    };
    if report.refused.is_some() {
        return Ok(report);
    }
    let absent = file.absent_pictures.iter().map(|(id, _)| id.clone()).collect();
    let stored = images::stored_of(&mut app.db.reader(), existing.map(|pool| pool.id), absent).await?;
    let missing = file.absent_pictures.into_iter().filter(|(id, _)| !stored.contains(id));
    report.warnings.extend(missing.map(|(_, problem)| problem));
    let mut plan =
        Plan::make(&mut app.db.reader(), existing.map(|pool| pool.id), &file.candidates, mode.replace).await?;
    staging::check_room(app, caller, target, &plan.fresh, &file.images).await?;
    if mode.dry_run || mode.ids {
        report.preview = plan.fresh.iter().copied().take(PREVIEWED_QUESTIONS).map(previewed).collect();
    }
    if !mode.dry_run {
        large::refuse_during_exams(app, plan.rows_to_apply()).await?;
        let staged = staging::stage(app, caller, target, &plan.fresh, &file.images).await?;
        let outcome = publish(app, caller, target, &mut plan, staged.as_ref()).await;
        if let (Err(_), Some(staged)) = (&outcome, staged) {
            staging::discard(app, staged.import).await?;
        }
        outcome?;
        if let Some(pool) = existing.filter(|_| mode.ids) {
            report.question_ids = Some(file.candidates.ids_in(&mut app.db.reader(), pool.id).await?);
        }
    }
    plan.report_to(&mut report);
    drop(plan);
    // Freeing a large file takes long enough for requests on this thread to notice.
    tokio::task::spawn_blocking(move || drop(file.candidates));
    Ok(report)
}

/// The one transaction after which the import has happened.
async fn publish(
    app: &App,
    caller: &Caller,
    target: &Target,
    plan: &mut Plan<'_>,
    staged: Option<&Staged>,
) -> Result<(), ApiError> {
    if let Some(staged) = staged {
        plan.note_staged(&staged.ids);
    }
    // Staging takes a while, so what has changed meanwhile is looked at before the lock is taken.
    let mut writes_planned_on = 0;
    if let Target::Existing(pool) = target {
        writes_planned_on = pools::load(&mut app.db.lookup(), caller, pool.id).await?.writes;
        if writes_planned_on != pool.writes {
            plan.make_again(&mut app.db.reader(), pool.id).await?;
        }
    }
    let mut change = app.change(caller).await?;
    let pool = match (target, staged) {
        (Target::New { slug, .. }, Some(staged)) => pools::bring_to_life(&mut change, staged.pool, slug).await?,
        (Target::New { slug, name }, None) => pools::create(&mut change, slug, name, app.now()).await?,
        (Target::Existing(pool), _) => {
            let pool = pools::lock(&mut change, pool.id, PoolRole::Contributor).await?;
            if pool.writes != writes_planned_on + 1 {
                large::refuse_during_exams(app, plan.rows_to_make()).await?;
                plan.make_again(&mut change, pool.id).await?;
            }
            pool
        }
    };
    if plan.replaces() {
        pools::refuse_unless_private(&mut change, &pool).await?;
    }
    if let Some(staged) = staged {
        staged.reveal(&mut change).await?;
    }
    plan.apply(&mut change, &pool).await?;
    let action = if plan.replaces() { Action::PoolReplace } else { Action::PoolImport };
    Ok(change.commit(action, pool.id, json!({ "quiz": pool.slug, "imported": plan.imported() })).await?)
}
