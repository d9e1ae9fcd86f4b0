//! Copies a quiz-prep database in one transaction. Doing it twice adds nothing.

mod question;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use quizhall_api::imports::Problem;
use quizhall_core::score::Tally;
use quizhall_core::slug::Slug;
use quizhall_core::text::MAX_NAME_CHARS;
use quizhall_core::time::{StudyTime, Timestamp};
use serde::Serialize;
use serde_json::json;

use crate::bank::import::{Candidates, Mode, Plan};
use crate::bank::pools::{self, Locked};
use crate::db::quiz_prep::{self, Rows, Set};
use crate::learning::practice::scores;
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;

/// quiz-prep's copy of the questions last answered wrongly, which is no quiz of the user's.
const MISTAKES: &str = "__mistakes__";

#[derive(Debug, Default, Serialize)]
pub struct MigrationReport {
    pub quizzes: Vec<MigratedQuiz>,
    pub rejected: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Serialize)]
pub struct MigratedQuiz {
    pub name: Slug,
    pub imported: u64,
    pub skipped: u64,
    pub scores: u64,
}

pub async fn migrate(app: &App, caller: &Caller, file: &Path) -> Result<MigrationReport, ApiError> {
    let rows = quiz_prep::read(file).await.map_err(|error| ApiError::invalid(error.to_string()))?;
    let mut quizzes = Vec::new();
    let mut report = MigrationReport::default();
    let mut taken: HashSet<Slug> = rows.sets.iter().filter_map(|set| set.name.parse().ok()).collect();
    for set in rows.sets.iter().filter(|set| set.name != MISTAKES) {
        // quiz-prep's command made names such as "ci/cd" that its own API could not reach.
        let slug = set.name.parse().unwrap_or_else(|_| {
            let slug = Slug::from_title(&set.name).or_numbered(|slug| taken.contains(slug));
            report.warnings.push(Problem { at: set.name.clone(), reason: format!("This quiz is now named '{slug}'.") });
            slug
        });
        taken.insert(slug.clone());
        quizzes.push((set, read_questions(&rows, set, &slug, app.now(), &mut report), slug));
    }
    let mut change = app.change(caller).await?;
    for (set, candidates, slug) in quizzes {
        copy_quiz(&mut change, &rows, set, slug, candidates, &mut report).await?;
    }
    change.commit(Action::UserMigrateQuizzes, caller.user, json!({ "quizzes": report.quizzes.len() })).await?;
    Ok(report)
}

fn time_or(text: &str, otherwise: Timestamp) -> Timestamp {
    StudyTime::parse(text).map_or(otherwise, |time| time.0)
}

fn read_questions(rows: &Rows, set: &Set, slug: &Slug, now: Timestamp, report: &mut MigrationReport) -> Candidates {
    let mut items = Vec::new();
    for row in rows.questions.iter().filter(|row| row.set_id == set.id) {
        let at = format!("{slug}, question {}", row.id);
        let mut warn = |reason| report.warnings.push(Problem { at: at.clone(), reason });
        match question::read(row, &mut warn) {
            Ok(item) => items.push((at, item, time_or(&row.created_at, now))),
            Err(reason) => report.rejected.push(Problem { at, reason }),
        }
    }
    Candidates::of(items)
}

async fn copy_quiz(
    change: &mut Change,
    rows: &Rows,
    set: &Set,
    slug: Slug,
    candidates: Candidates,
    report: &mut MigrationReport,
) -> Result<(), ApiError> {
    let (owner, now) = (change.caller.user, change.now);
    let pool = if pools::find_quiz(change, owner, slug.as_str()).await?.is_some() {
        pools::lock_quiz(change, slug.as_str()).await?
    } else {
        let label: String =
            if set.label.trim().is_empty() { slug.as_str() } else { &set.label }.chars().take(MAX_NAME_CHARS).collect();
        pools::create(change, &slug, &label, time_or(&set.created_at, now)).await?
    };
    let created_at = time_or(&set.created_at, now);

    let mut plan = Plan::make(change, Some(pool.id), owner, candidates.into(), Mode::default()).await?;
    plan.apply(change, &pool).await?;
    report.warnings.extend(plan.warnings());

    let mut tallies = Vec::new();
    for row in rows.scores.iter().filter(|row| row.set_id == set.id) {
        match Tally::new(row.score, row.total) {
            Ok(tally) => tallies.push((tally, time_or(&row.taken_at, created_at))),
            Err(invalid) => {
                report.rejected.push(Problem { at: format!("{slug}, score {}", row.id), reason: invalid.message })
            }
        }
    }
    let scores = copy_scores(change, &pool, tallies).await?;
    report.quizzes.push(MigratedQuiz { name: slug, imported: plan.imported(), skipped: plan.skipped(), scores });
    Ok(())
}

/// Adds the scores that the quiz does not have yet, and counts them.
async fn copy_scores(change: &mut Change, pool: &Locked, tallies: Vec<(Tally, Timestamp)>) -> Result<u64, ApiError> {
    let user = change.caller.user;
    let mut unmatched: HashMap<(Tally, Timestamp), usize> = HashMap::new();
    for score in scores::newest(change, user, pool.id, u64::MAX).await? {
        *unmatched.entry((Tally::new(score.score, score.total)?, score.taken_at.0)).or_default() += 1;
    }
    let mut copied = 0;
    for (tally, taken_at) in tallies {
        match unmatched.get_mut(&(tally, taken_at)) {
            Some(count @ 1..) => *count -= 1,
            _ => {
                scores::insert(change, user, pool.id, tally, taken_at).await?;
                copied += 1;
            }
        }
    }
    Ok(copied)
}
