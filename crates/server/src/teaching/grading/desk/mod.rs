//! What the marking screen reads and writes, for graders and the rest of the staff alike.

mod flags;
mod holds;
mod listing;
mod markers;
mod next;
mod overview;
mod pictures;
mod sharing;
mod waiting;

use std::sync::Arc;

use quizhall_core::access::Access::Direct;
use quizhall_core::access::StaffRole;
use quizhall_core::exam::{Item, ItemQuestion, Paper};
use quizhall_core::id::ItemQuestionId;

use super::pile::QuestionPath;
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::routes::Routes;
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::exam::{handed, papers};

#[rustfmt::skip]
pub fn routes(routes: &mut Routes) {
    routes.get("/app/api/evaluations/{id}/marking", Direct, overview::show, "List the questions that you may mark, and the open flags");
    routes.get("/app/api/evaluations/{id}/marking/{itemId}/answers", Direct, listing::show, "List the answers to one question that you may read");
    routes.get("/app/api/evaluations/{id}/marking/images/{imageId}", Direct, pictures::download, "Download a picture of a question that you may mark");
    routes.post("/app/api/evaluations/{id}/marking/{itemId}/next", Direct, next::hand_out, "Take answers that nobody else holds, and keep those that you have");
    routes.post("/app/api/evaluations/{id}/marking/{itemId}/leave", Direct, next::leave, "Give back the answers that you hold");
    routes.put("/app/api/evaluations/{id}/marking/{itemId}/markers", Direct, markers::give, "Give a question to particular people");
    routes.post("/app/api/evaluations/{id}/marking/{itemId}/flags", Direct, flags::raise, "Flag an answer for the owners");
    routes.post("/app/api/evaluations/{id}/marking/flags/{flagId}/settle", Direct, flags::settle, "Settle a flag");
    routes.delete("/app/api/evaluations/{id}/marking/flags/{flagId}", Direct, flags::withdraw, "Withdraw a flag that you raised");
}

/// A question that the caller may mark.
struct Desk {
    evaluation: Evaluation,
    role: StaffRole,
    paper: Arc<Paper>,
    question: ItemQuestionId,
}

impl Desk {
    async fn open(app: &App, caller: &Caller, QuestionPath { id, item_id }: QuestionPath) -> Result<Self, ApiError> {
        let (evaluation, role) = store::load_for_marking(app, caller, id).await?;
        let paper = papers::of(app, &evaluation).await?;
        if paper.question(item_id).is_none() || !handed::may_mark(app, caller, role, &evaluation, item_id).await? {
            return Err(missing(Sought::Item));
        }
        Ok(Self { evaluation, role, paper, question: item_id })
    }

    fn asked(&self) -> Result<(&Item, &ItemQuestion), ApiError> {
        self.paper.question(self.question).ok_or_else(|| missing(Sought::Item))
    }
}
