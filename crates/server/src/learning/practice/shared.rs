//! Names for other people's quizzes, so that the command and assistants can practise them.

use std::collections::HashMap;

use quizhall_api::learning::SharedQuiz;
use quizhall_api::pools::Pool;
use quizhall_core::slug::Slug;
use quizhall_core::text::{MAX_NAME_CHARS, fold};

use crate::bank::pools;
use crate::db::Conn;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::Json;

/// Room for a hyphen and the longest id.
const ID_CHARS: usize = 20;

pub async fn named(conn: &mut Conn, caller: &Caller) -> Result<Vec<SharedQuiz>, ApiError> {
    let visible = pools::visible(conn, caller, None).await?;
    let mut bearers: HashMap<Slug, usize> = HashMap::new();
    for pool in &visible {
        *bearers.entry(pool.slug.clone()).or_default() += 1;
    }
    let shared = |Pool { id, slug, name: label, owner_name, question_count, .. }| {
        let numbered = || format!("{:.*}-{id}", MAX_NAME_CHARS - ID_CHARS, slug.as_str());
        let name = if bearers.get(&slug) == Some(&1) { slug } else { Slug::from_title(&numbered()) };
        SharedQuiz { id, name, label, owner_name, question_count }
    };
    let mut quizzes: Vec<_> = visible.into_iter().filter(|pool| pool.owner_id != caller.user).map(shared).collect();
    quizzes.sort_by_cached_key(|quiz| (fold(&quiz.label), quiz.id));
    Ok(quizzes)
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Vec<SharedQuiz>>, ApiError> {
    named(&mut app.db.reader(), &caller).await.map(Json)
}
