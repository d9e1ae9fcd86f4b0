//! Students' appeals against the points of a question, and the replies to them.

use http::Method;
use quizhall_core::id::{AppealId, AttemptId, EvaluationId, ItemQuestionId};
use quizhall_core::points::Points;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Call;
use crate::grading::{GivenGrade, ReviewedItem};
use crate::loose::clearable;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct ReleaseOptions {
    /// Students can appeal until then. Null is no appeals. Without it, the period of an earlier release holds, if there was one.
    #[serde(deserialize_with = "clearable")]
    pub appeals_until: Option<Option<Timestamp>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AppealPeriod {
    /// At most a year ahead. Null takes no more appeals, and those that were made stay.
    pub appeals_until: Option<Timestamp>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewAppeal {
    /// The `id` of one of the review's items.
    pub item_id: ItemQuestionId,
    /// Plain text, of up to 5,000 characters.
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Appeal {
    pub id: AppealId,
    pub attempt_id: AttemptId,
    pub item_id: ItemQuestionId,
    pub made_at: Timestamp,
    pub reason: String,
    /// What the answer had when it was contested.
    pub points: Points,
    /// Null while it waits.
    pub reply: Option<AppealReply>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AppealReply {
    pub replied_at: Timestamp,
    pub replier_name: String,
    pub text: String,
    /// What the answer had once this was given.
    pub points: Points,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewReply {
    /// Plain text, of up to 5,000 characters.
    pub text: String,
    /// One for the whole answer, or one for each part that changes. Without any, the points stay. One with no `comment`
    /// keeps the comment that is there, and `points` keep any ticks, with the difference as the adjustment.
    #[serde(default)]
    pub grades: Vec<GivenGrade>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AppealPage {
    pub offset: usize,
    /// 50 by default, and 500 at most.
    pub limit: Option<usize>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AppealQueue {
    /// Null if no period is set. It may have passed.
    pub appeals_until: Option<Timestamp>,
    pub waiting: usize,
    pub answered: usize,
    /// Those that wait, oldest first, and then the answered ones, the latest reply first.
    pub appeals: Vec<QueuedAppeal>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueuedAppeal {
    #[serde(flatten)]
    pub appeal: Appeal,
    pub student_name: String,
    /// Which of the student's attempts it is about, from 1.
    pub attempt_number: u32,
    /// Its item's number in the evaluation.
    pub item_number: usize,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AppealCase {
    #[serde(flatten)]
    pub queued: QueuedAppeal,
    /// The answer and its points as they are now.
    pub item: ReviewedItem,
    pub is_on_paper: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WaitingAppeals {
    pub evaluation_id: EvaluationId,
    pub title: String,
    pub course_name: String,
    pub classroom_name: String,
    pub waiting: usize,
    /// When the oldest was made.
    pub since: Timestamp,
    /// The caller is an owner of the course.
    pub may_reply: bool,
}

pub fn set_period(evaluation: EvaluationId, period: &AppealPeriod) -> Call<AppealPeriod> {
    Call::new(Method::PUT, format!("/app/api/evaluations/{evaluation}/appeal-period")).json(period)
}

pub fn create(attempt: AttemptId, new: &NewAppeal) -> Call<Appeal> {
    Call::new(Method::POST, format!("/app/api/attempts/{attempt}/appeals")).json(new)
}
