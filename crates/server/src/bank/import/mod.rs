//! Bringing a file's questions into a pool. They appear together or not at all.

pub mod loads;

mod candidates;
mod changes;
mod fates;
mod file;
mod history;
mod load;
mod pictures;
mod plan;
mod reading;
mod staging;
mod way_back;

use std::sync::Arc;

pub use candidates::Candidates;
pub use file::{Parsed, copies_of, parse, parse_stored, problem_with, problems};
pub use load::{into_pool, load};
pub use plan::Plan;
use quizhall_api::imports::{ImportReport, Previewed};
use quizhall_core::access::PoolRole;
use quizhall_core::id::QuestionId;
use quizhall_core::slug::Slug;
use quizhall_core::t;
use quizhall_core::variables::DecimalMark;
use quizhall_formats::{Item, Unreadable};
pub use reading::{asked_encoding, reported_encoding};
use serde_json::json;
use staging::Staged;
pub use staging::{discard_abandoned, progress};

use super::pools::{self, Pool};
use super::{images, large};
use crate::db::{Conn, sql};
use crate::platform::app::App;
use crate::platform::audit::Action;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::work;

const PREVIEWED_QUESTIONS: usize = 20;
/// A question of a deck has this and the id of the teacher's question as its source id.
const DECK_ID_PREFIX: &str = "deck-";

pub enum Target {
    Existing(Pool),
    New { slug: Slug, name: String },
}

#[derive(Clone, Copy, Default)]
pub struct Mode {
    /// The file is the whole quiz: its questions are merged with those that the quiz has, and the others go to the trash.
    pub replace: bool,
    /// In a merge, the file wins over the learner's changes.
    pub overwrite: bool,
    /// No question is updated, not even by its source id.
    pub add_only: bool,
    pub strict: bool,
    pub dry_run: bool,
    pub ids: bool,
    /// The file is this edition of a deck. What the learner has added to their copy stays, and what they deleted stays away.
    pub edition: Option<i64>,
}

impl Parsed {
    /// `questions` are the teacher's, in the order of the file.
    pub fn of_deck(mut self, questions: &[QuestionId]) -> Self {
        self.candidates.identify(&questions.iter().map(|id| format!("{DECK_ID_PREFIX}{id}")).collect::<Vec<_>>());
        self
    }
}

pub async fn run(app: App, caller: Caller, target: Target, file: Parsed, mode: Mode) -> Result<ImportReport, ApiError> {
    // A client that hangs up does not leave the import half staged.
    work::to_the_end(async move { import(&app, &caller, &target, file, mode).await }).await
}

fn previewed(item: &Item) -> Previewed {
    let category = item.category.as_ref().map(|path| path.as_str().to_owned());
    // With variables, one draw shows whether the key was read rightly.
    let layout = item.content.plain_layout();
    let posed = item.content.posed(&layout, DecimalMark::Point);
    let content = if item.content.variation.is_empty() { item.content.clone() } else { posed.frozen() };
    let key = if item.content.variation.is_empty() { item.content.config.rules().key() } else { posed.key() };
    Previewed { content, key, category }
}

/// From a pool that others rely on, only a person in the web app takes questions away.
async fn refuse_unless_free_to_remove(conn: &mut Conn, caller: &Caller, pool: &Pool) -> Result<(), ApiError> {
    if caller.session().is_some() && !caller.is_tool() {
        return Ok(());
    }
    pools::refuse_unless_private(conn, pool).await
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
    if mode.replace && mode.add_only {
        return Err(ApiError::invalid(t!("Give `replace` or `addOnly`, and not both.")));
    }
    if mode.replace && file.candidates.is_empty() && file.rejected.is_empty() {
        return Err(Unreadable::no_questions().into());
    }
    if let Some(pool) = existing.filter(|_| mode.replace) {
        refuse_unless_free_to_remove(&mut app.db.reader(), caller, pool).await?;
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
        package: file.package,
        rejected: file.rejected,
        warnings: file.warnings,
        preview: Vec::new(),
        question_ids: None,
        changes: None,
        load_id: None,
    };
    if report.refused.is_some() {
        return Ok(report);
    }
    let absent = file.absent_pictures.iter().map(|(id, _)| id.clone()).collect();
    let stored = images::stored_of(&mut app.db.reader(), existing.map(|pool| pool.id), absent).await?;
    let missing = file.absent_pictures.into_iter().filter(|(id, _)| !stored.contains(id));
    report.warnings.extend(missing.map(|(_, problem)| problem));
    let (mut conn, pool, user) = (app.db.reader(), existing.map(|pool| pool.id), caller.user);
    let candidates = Arc::new(file.candidates);
    let mut plan = app.heavy(async move { Plan::make(&mut conn, pool, user, candidates, mode).await }).await?;
    staging::check_room(app, caller, target, &plan.unwritten(), &file.images).await?;
    history::check_room(&mut app.db.reader(), user, plan.new_reviews()).await?;
    if !mode.dry_run {
        large::refuse_during_exams(app, plan.rows_to_apply()).await?;
        let staged = staging::stage(app, caller, target, &plan.unwritten(), &file.images).await?;
        let outcome = publish(app, caller, target, plan, staged.as_ref(), mode).await;
        if let (Err(_), Some(staged)) = (&outcome, staged) {
            staging::discard(app, staged.import).await?;
        }
        (plan, report.load_id) = outcome?;
    }
    // Comparing and freeing a large file take long enough for requests on this thread to notice. The import has happened,
    // so this must not fail for want of a turn.
    let finish = move || {
        if mode.dry_run || mode.ids {
            let fresh = plan.placed().filter(|placed| placed.is_new).take(PREVIEWED_QUESTIONS);
            report.preview = fresh.map(|placed| previewed(placed.item)).collect();
        }
        if mode.ids && !mode.dry_run {
            report.question_ids = Some(plan.placed().filter_map(|placed| placed.id).collect());
        }
        let outcome = plan.report_to(&mut report);
        tokio::task::spawn_blocking(move || drop(plan));
        outcome.map(|()| report)
    };
    work::blocking(finish).await?
}

/// The one transaction after which the import has happened. Gives the plan that it followed, and the load to undo.
async fn publish(
    app: &App,
    caller: &Caller,
    target: &Target,
    mut plan: Plan,
    staged: Option<&Staged>,
    mode: Mode,
) -> Result<(Plan, Option<i64>), ApiError> {
    if let Some(staged) = staged {
        plan.note_written(&staged.ids);
    }
    // Staging takes a while, so what has changed meanwhile is looked at before the lock is taken.
    let mut writes_planned_on = 0;
    if let Target::Existing(pool) = target {
        writes_planned_on = pools::load(&mut app.db.lookup(), caller, pool.id).await?.writes;
        if writes_planned_on != pool.writes {
            let (mut conn, pool, user) = (app.db.reader(), pool.id, caller.user);
            plan = app.heavy(async move { plan.make_again(&mut conn, pool, user).await }).await?;
        }
        large::refuse_during_exams(app, plan.rows_to_apply()).await?;
    }
    let mut change = app.change(caller).await?;
    let pool = match (target, staged) {
        (Target::New { slug, .. }, Some(staged)) => pools::bring_to_life(&mut change, staged.pool, slug).await?,
        (Target::New { slug, name }, None) => pools::create(&mut change, slug, name, app.now()).await?,
        (Target::Existing(pool), _) => {
            let pool = pools::lock(&mut change, pool.id, PoolRole::Contributor).await?;
            if pool.writes != writes_planned_on + 1 {
                large::refuse_during_exams(app, plan.rows_to_make()).await?;
                plan = plan.make_again(&mut change, pool.id, caller.user).await?;
            }
            pool
        }
    };
    if mode.replace {
        refuse_unless_free_to_remove(&mut change, caller, &pool).await?;
    }
    if let Some(staged) = staged {
        staged.reveal(&mut change).await?;
    }
    plan.apply(&mut change, &pool).await?;

    let mut way_back = matches!(target, Target::Existing(_)).then(|| plan.way_back()).flatten();
    if let Some(edition) = mode.edition {
        if let Some(way_back) = &mut way_back {
            let before = sql("SELECT deck_edition FROM pools WHERE id = $1").bind(pool.id);
            way_back.deck_edition = before.column(&mut change).await?.pop();
        }
        sql("UPDATE pools SET deck_edition = $2 WHERE id = $1").bind(pool.id).bind(edition).run(&mut change).await?;
    }
    let load = match way_back {
        Some(way_back) => Some(loads::add(&mut change, &pool, &way_back).await?),
        None => None,
    };
    let action = if mode.replace { Action::PoolReplace } else { Action::PoolImport };
    change.commit(action, pool.id, json!({ "quiz": pool.slug, "imported": plan.imported() })).await?;
    Ok((plan, load))
}
