//! Practice with no network: what a device keeps, and the answers that it brings back.

use quizhall_core::id::{PoolId, QuestionId, UserId};
use quizhall_core::image::ImageId;
use quizhall_core::question::{Answer, Part, TextFormat, View};
use quizhall_core::schedule::Rating;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::practice::{RunMode, RunSummary};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pins {
    /// The ids of the quizzes to keep whole, with commas between. Those that you may not read are left out.
    #[serde(default)]
    pub pinned: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Keeping {
    pub user_id: UserId,
    pub server_now: Timestamp,
    /// Those that you practise, and those that are pinned.
    pub quizzes: Vec<KeptQuiz>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeptQuiz {
    pub pool_id: PoolId,
    pub name: String,
    pub is_pinned: bool,
    /// Today and the next days, each as it would be if nothing were answered before it.
    pub days: Vec<KeptDay>,
    /// Those of the days, or all if it is pinned, in the quiz's order. Hidden ones are left out.
    pub questions: Vec<KeptEntry>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeptDay {
    pub starts_at: Timestamp,
    /// In the order in which a run would ask them.
    pub question_ids: Vec<QuestionId>,
}

/// What can change about a question while its version stays.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeptEntry {
    pub id: QuestionId,
    pub version: i64,
    pub published_at: Timestamp,
    pub category: Option<String>,
    /// Your latest answer to it was wrong.
    pub is_mistake: bool,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WantedQuestions {
    /// 50 at most, with commas between.
    pub ids: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeptQuestion {
    pub id: QuestionId,
    pub version: i64,
    pub published_at: Timestamp,
    pub format: TextFormat,
    pub explanation: Option<String>,
    pub media: Vec<ImageId>,
    /// One or more ways to show it, which differ in the order of its choices.
    pub deals: Vec<KeptDeal>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct KeptDeal {
    /// To be sent back with the answer.
    pub layout: Vec<Vec<usize>>,
    pub shown: View,
    pub key: Vec<String>,
    /// What a blank answer is told. For multiple choice, any answer is told the same.
    pub parts: Vec<Part>,
    /// For each blank of a cloze, what each of its choices is told. It is empty where the learner types.
    pub dropdowns: Vec<Vec<Part>>,
}

/// A device may send one long after an upgrade, so a field that is added here needs a default.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OfflineSitting {
    /// Up to 64 random characters. A sitting that is sent again under the same key changes nothing.
    pub key: String,
    /// Who answered. Any other account is refused.
    pub user_id: UserId,
    pub mode: RunMode,
    /// The `serverNow` of the list that the device had. No answer is older.
    pub kept_at: Timestamp,
    /// The time now, by the clock that gave the answers their times.
    pub sent_at: Timestamp,
    /// 1 to 1,000, in the order in which they were given. A further answer to a question is no part of the score.
    pub answers: Vec<OfflineAnswer>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OfflineAnswer {
    pub question_id: QuestionId,
    pub version: i64,
    /// Tells the version from another with its number, as after a backup was restored.
    pub published_at: Timestamp,
    pub layout: Vec<Vec<usize>>,
    /// By positions as shown. Null is a blank answer.
    #[serde(default)]
    #[schemars(with = "Option<Answer>")]
    pub answer: Value,
    /// For an open question, and no other.
    pub rating: Option<Rating>,
    pub at: Timestamp,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SittingReceipt {
    /// Null if no answer could be counted.
    pub run: Option<RunSummary>,
    pub counted: usize,
    /// Answers whose question is gone for good, or that do not fit it.
    pub left_out: usize,
}
