//! Bringing a file's questions into a pool. They appear together or not at all.

mod load;
mod plan;
mod staging;

pub use load::load;
pub use plan::{Candidates, Plan};
use quizhall_api::imports::{ImportReport, Problem};
use quizhall_core::slug::Slug;
use quizhall_core::text::counted;
use quizhall_formats::{Bank, Format};
use serde_json::json;
use staging::Staged;
pub use staging::discard_abandoned;

use super::pools::{self, Pool};
use crate::ApiError;
use crate::app::{App, off_thread};
use crate::audit::Action;
use crate::gate::Caller;
use crate::http::Upload;

pub enum Target {
    Existing(Pool),
    New { slug: Slug, name: String },
}

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub replace: bool,
    pub strict: bool,
    pub dry_run: bool,
}

/// A file that has been read.
pub struct Parsed {
    pub title: Option<String>,
    format: Format,
    candidates: Candidates,
    rejected: Vec<Problem>,
    warnings: Vec<Problem>,
    _turn: tokio::sync::OwnedSemaphorePermit,
}

pub async fn parse(app: &App, file: &Upload) -> Result<Parsed, ApiError> {
    let turn = app.import_turns.clone().acquire_owned().await.map_err(ApiError::internal)?;
    let (content, now) = (file.content.clone(), app.now());
    off_thread(move || {
        let Bank { format, title, items, rejected, warnings } = quizhall_formats::read(&content)?;
        let [rejected, warnings] = [rejected, warnings].map(|problems| {
            problems.into_iter().map(|problem| Problem { at: problem.at, reason: problem.reason }).collect()
        });
        let candidates = Candidates::of(items.into_iter().map(|(at, item)| (at, item, now)));
        Ok(Parsed { title, format, candidates, rejected, warnings, _turn: turn })
    })
    .await?
}

impl Parsed {
    /// Why nothing may be written.
    fn refusal(&self, mode: Mode) -> Option<String> {
        let bad = counted(self.rejected.len(), "question");
        match (self.candidates.is_empty(), self.rejected.is_empty()) {
            (true, false) => Some(format!("Nothing was imported: the file has {bad} with a fault, and no others.")),
            (false, false) if mode.strict || mode.replace => {
                Some(format!("Nothing was imported: the file has {bad} with a fault."))
            }
            _ => None,
        }
    }

    pub fn holds_nothing(&self) -> bool {
        self.candidates.is_empty() && self.rejected.is_empty()
    }
}

pub async fn run(app: App, caller: Caller, target: Target, file: Parsed, mode: Mode) -> Result<ImportReport, ApiError> {
    // On a task of its own, a client that hangs up does not leave the import half staged.
    tokio::spawn(async move { import(&app, &caller, &target, file, mode).await }).await.map_err(ApiError::internal)?
}

async fn import(
    app: &App,
    caller: &Caller,
    target: &Target,
    file: Parsed,
    mode: Mode,
) -> Result<ImportReport, ApiError> {
    let (slug, existing) = match target {
        Target::Existing(pool) => (&pool.slug, Some(pool.id)),
        Target::New { slug, name } => pools::check_name(name).map(|()| (slug, None))?,
    };
    let mut report = ImportReport {
        name: slug.clone(),
        format: file.format.to_string(),
        imported: 0,
        skipped: 0,
        removed: None,
        refused: file.refusal(mode),
        rejected: file.rejected,
        warnings: file.warnings,
    };
    if report.refused.is_some() {
        return Ok(report);
    }
    let mut plan = Plan::make(&mut app.db.reader(), existing, &file.candidates, mode.replace).await?;
    if !mode.dry_run {
        let staged = staging::stage(app, caller, target, &plan.fresh).await?;
        let outcome = publish(app, caller, target, &mut plan, staged.as_ref()).await;
        if let (Err(_), Some(staged)) = (&outcome, staged) {
            staging::discard(app, staged.import).await?;
        }
        outcome?;
    }
    plan.report_to(&mut report);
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
    let mut change = app.change(caller).await?;
    let pool = match (target, staged) {
        (Target::New { slug, .. }, Some(staged)) => pools::bring_to_life(&mut change, staged.pool, slug).await?,
        (Target::New { slug, name }, None) => pools::create(&mut change, slug, name, app.now()).await?,
        (Target::Existing(planned_on), _) => {
            let pool = pools::lock(&mut change, planned_on.slug.as_str()).await?;
            if pool.id != planned_on.id {
                return Err(ApiError::conflict(
                    "quiz_changed",
                    "The quiz was deleted during the import. Nothing was imported.",
                ));
            }
            if pool.revision != planned_on.revision + 1 {
                plan.make_again(&mut change, pool.id).await?;
            }
            pool
        }
    };
    let written = match staged {
        Some(staged) => staged.reveal(&mut change, &plan.fresh).await?,
        None => Default::default(),
    };
    plan.apply(&mut change, &pool, &written).await?;
    let action = if plan.replaces() { Action::PoolReplace } else { Action::PoolImport };
    Ok(change.commit(action, pool.id, json!({ "quiz": pool.slug, "imported": plan.imported() })).await?)
}
