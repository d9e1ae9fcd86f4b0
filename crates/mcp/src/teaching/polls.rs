use quizhall_api::Api;
use quizhall_api::polls::{self, NewPoll, PollSummary};
use quizhall_core::id::{ClassroomId, QuestionId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::pages::Pages;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreatePoll {
    /// A published question of type mcq or short, from any pool, e.g. 481. To ask for opinions, use an mcq with every
    /// choice right and "multiple": false.
    question_id: QuestionId,
    /// Only if voters must sign in and be in this classroom, e.g. 7. Without it, anyone with the code votes.
    classroom_id: Option<ClassroomId>,
}

impl Definition for CreatePoll {
    const NAME: &str = "create_poll";
    const TITLE: &str = "Prepare a live poll";
    const DESCRIPTION: &str = "Prepares a live poll of one existing mcq or short question, given its id. Gives the poll's id, a code \
        that never expires, and the url of its projector page. Use it for a question that a lecture answers from \
        phones. The teacher opens it; no tool reads votes.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (pages, new) =
            (Pages::of(api).await?, NewPoll { question_id: self.question_id, classroom_id: self.classroom_id });
        let PollSummary { id, code, state, .. } = fetch(api, polls::create(&new)).await?.summary;
        Output::of(&json!({ "id": id, "url": pages.poll(id), "code": code, "state": state }))
    }
}
