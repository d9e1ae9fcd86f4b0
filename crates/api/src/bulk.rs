//! Changing many of a pool's questions at once.

use std::collections::BTreeSet;

use quizhall_core::id::{CategoryId, PoolId, QuestionId, TrashId};
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::imports::Problem;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Bulk {
    /// If one of them is not in the pool, nothing is done.
    pub ids: Vec<QuestionId>,
    #[serde(flatten)]
    pub action: BulkAction,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum BulkAction {
    /// Into a category, or with null out of any.
    Move { category_id: Option<CategoryId> },
    Tag {
        #[serde(default)]
        add: Vec<String>,
        #[serde(default)]
        remove: Vec<String>,
    },
    /// To the trash.
    Delete,
    /// Their latest versions, into another pool. A reader may do this.
    Copy { pool_id: PoolId },
    /// Takes back a move or a tagging, but for the questions that were changed again since. It reads no `ids`.
    Undo { change_id: i64 },
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulkOutcome {
    /// The questions that were changed or copied. One that was as asked already does not count.
    pub count: u64,
    /// After a deletion: restoring this entry undoes it.
    pub trash_id: Option<TrashId>,
    /// After a move or a tagging: sending each of these undoes it.
    pub undo: Vec<Bulk>,
    /// After an undo: the questions that stay as they are, because they or their categories were changed since.
    pub changed_since: Option<u64>,
    /// After a copy.
    pub not_copied: Option<NotCopied>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NotCopied {
    pub unpublished: u64,
    /// The other pool has them, with the same answer.
    pub duplicates: u64,
    /// The other pool has their text and choices, with another answer.
    pub with_another_answer: u64,
    /// These name each with another answer, and each copy that has a flaw.
    pub warnings: Vec<Problem>,
}

/// A move or a tagging that can still be undone.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulkChange {
    pub id: i64,
    /// The name of whoever made it.
    pub made_by: String,
    pub made_at: Timestamp,
    /// The questions that it changed.
    pub count: u64,
    #[serde(flatten)]
    pub kind: BulkChangeKind,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum BulkChangeKind {
    /// Into the category that had this path, or with null out of any.
    Move {
        category: Option<String>,
    },
    Tag {
        added: BTreeSet<String>,
        removed: BTreeSet<String>,
    },
}
