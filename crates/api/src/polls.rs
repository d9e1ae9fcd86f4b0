//! Live polls: one question on the projector, answered from phones.

use http::Method;
use quizhall_core::id::{ClassroomId, PollId, QuestionId};
use quizhall_core::question::{Answer, Excerpt, TextFormat, View};
use quizhall_core::time::Timestamp;
use quizhall_core::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Call;

words! {
    pub enum PollState {
        /// Phones may wait at its code, and see nothing of the question.
        Draft = "draft",
        Open = "open",
        Closed = "closed",
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewPoll {
    /// A published `mcq` or `short` question. The poll takes a copy of it.
    pub question_id: QuestionId,
    /// Keeps the poll to that classroom's students, who must sign in.
    pub classroom_id: Option<ClassroomId>,
}

/// Whatever is absent stays as it is.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PollChanges {
    /// Opening it hides the key again.
    pub open: Option<bool>,
    pub show_tally: Option<bool>,
    /// Showing the key closes it.
    pub show_key: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PollSummary {
    pub id: PollId,
    pub code: String,
    /// The page on which people vote.
    pub vote_url: String,
    pub state: PollState,
    pub question_id: QuestionId,
    #[serde(flatten)]
    pub excerpt: Excerpt,
    pub classroom_id: Option<ClassroomId>,
    pub classroom_name: Option<String>,
    pub votes: u64,
    pub created_at: Timestamp,
}

/// All of a poll, as its teacher has it. The projector's page holds back what is not to be shown yet.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Poll {
    #[serde(flatten)]
    pub summary: PollSummary,
    pub question: PollQuestion,
    pub show_tally: bool,
    pub show_key: bool,
    pub tally: Tally,
    pub key: PollKey,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct PollQuestion {
    pub shown: View,
    pub format: TextFormat,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub votes: u64,
    /// Each choice in its order, or the 12 answers that were typed most often.
    pub bars: Vec<Bar>,
    /// The typed answers that have no bar.
    pub others: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Bar {
    pub text: String,
    pub votes: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PollKey {
    pub words: Vec<String>,
    /// Positions among the tally's bars, and so among the choices.
    pub right_bars: Vec<usize>,
    pub explanation: Option<String>,
}

/// A poll as its audience has it. Each part is null until the teacher shows it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Stage {
    pub state: PollState,
    pub question: Option<PollQuestion>,
    pub tally: Option<Tally>,
    pub key: Option<PollKey>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Ballot {
    #[serde(flatten)]
    pub stage: Stage,
    /// What this phone, or this student, has voted.
    #[schemars(with = "Option<Answer>")]
    pub answer: Value,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Vote {
    #[schemars(with = "Answer")]
    pub answer: Value,
}

pub fn create(new: &NewPoll) -> Call<Poll> {
    Call::new(Method::POST, "/app/api/polls").json(new)
}
