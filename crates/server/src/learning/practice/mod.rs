//! Practice: runs, the schedule that their answers feed, and progress.

pub mod cards;
pub mod due;
pub mod items;
pub mod judging;
pub mod plans;
pub mod runs;
pub mod scores;
pub mod twins;

mod answer;
mod categories;
mod correct;
mod finish;
mod hints;
mod missed;
mod mistakes;
mod notes;
mod pick;
mod progress;
mod regrade;
mod repeats;
mod shared;
mod start;

pub use finish::{catch_up, finish_overdue, record_score};
use quizhall_core::access::Access::Study;
use quizhall_core::id::PoolId;
use quizhall_core::slug::Slug;
use quizhall_core::{Invalid, t};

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
    routes.put("/app/api/runs/{id}/items/{position}/hints", Study, hints::take, "Take a question's next hint");
    routes.post("/app/api/runs/{id}/items/{position}/undo", Study, correct::undo, "Undo an answer of the last hour");
    routes.put("/app/api/runs/{id}/items/{position}/overrule", Study, correct::overrule, "Count a wrong answer as right");
    routes.delete("/app/api/runs/{id}/items/{position}/overrule", Study, correct::take_back, "Give an answer its grade back");
    routes.post("/app/api/runs/{id}/items/{position}/renew", Study, regrade::renew, "Go on with a question as it has been edited");
    routes.post("/app/api/runs/{id}/finish", Study, finish::by_hand, "Finish a run");
    routes.get("/app/api/pools/{id}/runs", Study, runs::list, "List your runs of a pool");
    routes.put("/app/api/pools/{id}/plan", Study, plans::set, "Set your exam date and daily caps");
    routes.get("/app/api/progress", Study, progress::show, "Show your progress with a quiz");
    routes.get("/app/api/progress/missed", Study, missed::list, "List the questions that you keep missing");
    routes.get("/app/api/progress/mistakes", Study, mistakes::list, "List your past mistakes, newest first");
    routes.get("/app/api/pools/shared", Study, shared::list, "List other people's quizzes that you may practise");
    routes.put("/app/api/questions/{id}/note", Study, notes::set, "Write your private note on a question");
    routes.post("/app/api/questions/{id}/note", Study, notes::add_to, "Add a line to your private note");
    routes.get("/app/api/questions/{id}/own-regrade", Study, regrade::preview, "Say how a corrected key would grade your past answers");
    routes.post("/app/api/questions/{id}/own-regrade", Study, regrade::apply, "Grade your past answers by the corrected key");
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
        (None, Some(quiz)) => match pools::find_quiz(conn, caller.user, quiz.as_str()).await? {
            Some(own) => Ok(own),
            None => {
                let shared = shared::named(conn, caller).await?.into_iter().find(|shared| shared.name == *quiz);
                pools::load(conn, caller, shared.ok_or_else(|| pools::missing(quiz.as_str()))?.id).await
            }
        },
        _ => Err(Invalid::new("poolId", t!("Give either `poolId` or `quiz`.")).into()),
    }
}
