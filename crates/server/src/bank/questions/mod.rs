//! A pool's questions, with their drafts and versions.

pub(super) mod bulk;
pub(super) mod by_id;
pub(super) mod edit;
pub(super) mod list;
pub(super) mod similar;
pub(super) mod trial;
pub(super) mod versions;

mod detail;
mod store;
mod undo;

pub use by_id::load as load_by_id;
pub use list::{excerpt_of, matching_words};
use quizhall_core::id::{PoolId, QuestionId};
pub use store::{Current, Incoming, WITH_CONTENT, insert, published_ids, refuse_duplicate, revise, twins};

#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QuestionPath {
    pub id: PoolId,
    pub question_id: QuestionId,
}
