//! Practice: runs, the schedule that their answers feed, and progress.

pub mod scores;

mod answer;
mod cards;
mod due;
mod finish;
mod items;
mod pick;
mod plans;
mod progress;
mod runs;
mod start;

pub use finish::{catch_up, finish_overdue};
use quizhall_core::Invalid;
use quizhall_core::access::Access::Study;
use quizhall_core::id::PoolId;
use quizhall_core::slug::Slug;

use crate::bank::pools::{self, Pool};
use crate::db::Conn;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::routes::Routes;

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.section("Practice");
    routes.post("/app/api/runs", Study, start::run, "Start a run");
    routes.get("/app/api/runs/{id}", Study, runs::show, "Show a run");
    routes.delete("/app/api/runs/{id}", Study, runs::discard, "Give up an unfinished run, with no score");
    routes.get("/app/api/runs/{id}/items", Study, items::list, "List a run's questions, as far as they may be seen");
    routes.get("/app/api/runs/{id}/items/{position}", Study, items::show, "Show one question of a run");
    routes.put("/app/api/runs/{id}/items/{position}", Study, answer::give, "Answer a question, or rate an open one");
    routes.post("/app/api/runs/{id}/finish", Study, finish::by_hand, "Finish a run");
    routes.get("/app/api/pools/{id}/runs", Study, runs::list, "List your runs of a pool");
    routes.put("/app/api/pools/{id}/plan", Study, plans::set, "Set your exam date and daily caps");
    routes.get("/app/api/progress", Study, progress::show, "Show your progress with a quiz");
    routes.get("/app/api/agenda", Study, progress::agenda, "List today's work in each quiz that you practise");
}

/// The web app knows a pool by its id, and the command and assistants know it by its name.
async fn load_pool(
    conn: &mut Conn,
    caller: &Caller,
    id: Option<PoolId>,
    quiz: Option<&Slug>,
) -> Result<Pool, ApiError> {
    match (id, quiz) {
        (Some(id), None) => pools::load(conn, caller, id).await,
        (None, Some(quiz)) => pools::load_quiz(conn, caller.user, quiz.as_str()).await,
        _ => Err(Invalid::new("poolId", "Give either `poolId` or `quiz`.").into()),
    }
}
