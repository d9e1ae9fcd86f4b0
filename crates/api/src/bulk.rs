//! Changing many of a pool's questions at once.

use quizhall_core::id::{CategoryId, PoolId, QuestionId, TrashId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BulkOutcome {
    /// A copy leaves out duplicates, and questions that were never published.
    pub count: u64,
    /// After a deletion: restoring this entry undoes it.
    pub trash_id: Option<TrashId>,
    /// After a move or a tagging: sending each of these undoes it.
    pub undo: Vec<Bulk>,
}
