//! Validating and grading a question that has patterns. Compiling them may take seconds, so it is done once, off the
//! threads that serve requests, and never in a transaction.

use std::convert::Infallible;
use std::sync::Arc;

use quizhall_core::question::{Content, Pattern, Prepared};

use crate::db::Turns;
use crate::platform::app::App;
use crate::platform::cache::Cache;
use crate::platform::error::ApiError;
use crate::platform::work;

const CACHE_BYTES: usize = 128 << 20;

/// A version and its copies in evaluations have the same patterns, and so the same entry.
struct Kept(Cache<Vec<Pattern>, Prepared>);

impl Default for Kept {
    fn default() -> Self {
        Self(Cache::new(CACHE_BYTES))
    }
}

/// A cache and threads that no other work can take.
struct ForExams {
    kept: Kept,
    turns: Turns,
}

impl Default for ForExams {
    fn default() -> Self {
        Self { kept: Kept::default(), turns: Turns::new(work::cores().max(4), 1) }
    }
}

fn compiled(patterns: &[Pattern]) -> (Prepared, usize) {
    let prepared = Prepared::new(patterns);
    let bytes = prepared.bytes();
    (prepared, bytes)
}

pub async fn validated(app: &App, content: Content) -> Result<Content, ApiError> {
    let has_patterns = !content.config.rules().patterns().is_empty();
    let validating = async move { Ok(content.validate().map(|()| content)?) };
    if has_patterns { app.heavy(validating).await } else { validating.await }
}

/// For work that is within [`App::heavy`] already.
pub async fn of(app: &App, patterns: Vec<Pattern>) -> Arc<Prepared> {
    let Ok(prepared) = app.state::<Kept>().0.get(&patterns, async { Ok::<_, Infallible>(compiled(&patterns)) }).await;
    prepared
}

pub async fn grade<T: Send + 'static>(
    app: &App,
    patterns: Vec<Pattern>,
    grade: impl FnOnce(&Prepared) -> T + Send + 'static,
) -> Result<T, ApiError> {
    if patterns.is_empty() {
        return Ok(grade(&Prepared::default()));
    }
    let own_app = app.clone();
    app.heavy(async move { Ok(grade(&*of(&own_app, patterns).await)) }).await
}

pub async fn grade_in_exam<T: Send + 'static>(
    app: &App,
    patterns: Vec<Pattern>,
    grade: impl FnOnce(&Prepared) -> T + Send + 'static,
) -> Result<T, ApiError> {
    if patterns.is_empty() {
        return Ok(grade(&Prepared::default()));
    }
    let (exams, to_compile) = (app.state::<ForExams>(), patterns.clone());
    let prepared = exams.kept.0.get(&patterns, work::promptly(&exams.turns, move || compiled(&to_compile))).await?;
    work::promptly(&exams.turns, move || grade(&prepared)).await
}
