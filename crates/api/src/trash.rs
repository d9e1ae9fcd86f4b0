//! Deleted quizzes, questions, categories and drafts, which wait 30 days.

use http::Method;
use quizhall_core::id::{QuestionId, TrashId};
use quizhall_core::question::TextFormat;
use quizhall_core::slug::Slug;
use quizhall_core::time::Timestamp;
use quizhall_core::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Call;

words! {
    pub enum TrashKind {
        Quiz = "quiz",
        Questions = "questions",
        Category = "category",
        Draft = "draft",
    }
}

/// What one deletion took away.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TrashEntry {
    pub id: TrashId,
    pub kind: TrashKind,
    /// The name of the quiz.
    pub quiz: Slug,
    /// The name of the quiz's owner, if that is someone else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner_name: Option<String>,
    /// The quiz's label, the category's path, or the start of the draft or of the first question.
    pub label: String,
    /// Absent for plain text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label_format: Option<TextFormat>,
    /// Of a category: the questions that were in it, which moved up.
    pub question_count: u64,
    /// The name of whoever deleted it, if that was someone else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deleted_by: Option<String>,
    pub deleted_at: Timestamp,
    pub expires_at: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Restored {
    /// A quiz whose name was taken meanwhile comes back with a number after it.
    pub quiz: Slug,
    pub restored: u64,
    /// Questions that stay in the trash, because the quiz has gained others with their text and choices.
    pub duplicates: u64,
    /// For a category. `restored` then counts the questions that went back into it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub category: Option<RestoredCategory>,
    /// For a draft: its question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft_of: Option<QuestionId>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RestoredCategory {
    pub path: String,
    /// The questions that stay where someone has moved them since.
    pub moved_since: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Purged {
    /// The number of entries.
    pub purged: u64,
}

pub fn list() -> Call<Vec<TrashEntry>> {
    Call::new(Method::GET, "/app/api/trash")
}

pub fn restore(id: TrashId) -> Call<Restored> {
    Call::new(Method::POST, format!("/app/api/trash/{id}/restore"))
}

pub fn purge() -> Call<Purged> {
    Call::new(Method::DELETE, "/app/api/trash")
}
