//! Deleted quizzes and questions, which wait 30 days.

use http::Method;
use quizhall_core::id::TrashId;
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
    /// The quiz's label, or the start of the first question.
    pub label: String,
    pub question_count: u64,
    pub deleted_at: Timestamp,
    pub expires_at: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Restored {
    /// A quiz whose name was taken meanwhile comes back with a number after it.
    pub quiz: Slug,
    pub restored: u64,
    /// Questions that stay in the trash, because the quiz has them again.
    pub duplicates: u64,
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
