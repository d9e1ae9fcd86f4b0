//! What the last load said of a question. Comparing with it shows what the learner has changed, and what a newer file has.

use std::ops::Not;

use quizhall_core::Invalid;
use quizhall_core::category::CategoryPath;
use quizhall_core::id::QuestionId;
use quizhall_core::merge::Fields;
use quizhall_core::question::{Content, Marks};
use quizhall_core::tags::Tags;
use quizhall_core::time::Timestamp;
use quizhall_formats::Item;
use serde::{Deserialize, Serialize};

use crate::db::Storable;

/// The fields of a question that its versions do not keep.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Labels {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<CategoryPath>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub important: bool,
}

impl Labels {
    fn new(name: &Option<String>, category: &Option<CategoryPath>, tags: &Tags, marks: Marks) -> Self {
        let (tags, Marks { disabled, important }) = (tags.iter().map(str::to_owned).collect(), marks);
        Self { name: name.clone(), category: category.clone(), tags, disabled, important }
    }

    pub fn of(fields: &Fields) -> Self {
        Self::new(&fields.name, &fields.category, &fields.tags, fields.marks)
    }

    pub fn marks(&self) -> Marks {
        Marks { disabled: self.disabled, important: self.important }
    }

    pub fn with(&self, content: &Content) -> Result<Fields, Invalid> {
        let (name, category) = (self.name.clone(), self.category.clone());
        Ok(Fields { content: content.clone(), name, category, tags: Tags::parse(&self.tags)?, marks: self.marks() })
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    #[serde(flatten)]
    pub labels: Labels,
    /// Only where no version has it, because some of the learner's changes stayed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Content>,
}

impl Storable for Origin {}

impl Origin {
    /// For a question that a file adds.
    pub fn of(item: &Item) -> Self {
        Self { labels: Labels::new(&item.name, &item.category, &item.tags, item.marks), content: None }
    }
}

/// The columns that say where a question came from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Provenance {
    pub source_id: Option<String>,
    /// `None` for a question that was written here, and that no file has had.
    pub origin: Option<Origin>,
    pub origin_version: i64,
}

/// What an export calls a question that has no source id, so that it is found again when that file comes back. The time
/// tells it from the question with this id on another server.
pub fn own_source_id(id: QuestionId, created_at: Timestamp) -> String {
    format!("qh{:x}-{id}", created_at.0)
}
