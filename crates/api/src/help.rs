//! The help assistant. The server keeps no conversation: each question comes with the turns before it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HelpQuestion {
    /// At most 4,000 characters.
    pub question: String,
    /// Oldest first. The latest 8 are used.
    #[serde(default)]
    pub earlier: Vec<Turn>,
    /// The path of the page that the teacher is on, as `/classrooms/3`.
    pub page: Option<String>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub question: String,
    pub answer: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct HelpAnswer {
    /// Markdown, written by the model.
    pub answer: String,
    /// The titles of the tools that it used, each once.
    pub consulted: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HelpDraft {
    /// At most 4,000 characters.
    pub question: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct HelpPreview {
    /// Joined, they are the question as the provider would get it.
    pub pieces: Vec<SentPiece>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SentPiece {
    pub sent: String,
    /// The name or address that this placeholder stands for. Null for text that goes as it was typed.
    pub hides: Option<String>,
}
