//! The part of `manage_question` that changes many questions at once, or what no version keeps, and undoes that.

use std::collections::BTreeMap;

use quizhall_api::bulk::{self, BulkAction, BulkEdit};
use quizhall_api::study::{self, QuestionFields};
use quizhall_api::{Api, Flag, Text};
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::slug::Slug;
use quizhall_core::text::counted;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{fetch, send};
use crate::undo::{Undone, if_failed, undo};

#[derive(Deserialize, JsonSchema)]
pub struct Many {
    /// To file, tag, mark or delete many at once, e.g. [12, 15].
    question_ids: Option<Vec<QuestionId>>,
    /// To sort them, e.g. {"DNS":[12],"TCP":[15]}.
    categories: Option<BTreeMap<String, Vec<QuestionId>>>,
    /// To add, e.g. ["exam"].
    add_tags: Option<Vec<String>>,
    /// To remove, e.g. ["old"].
    remove_tags: Option<Vec<String>>,
    /// Replaces the user's private note; "" removes it, e.g. "Think TCP".
    note: Option<String>,
    /// For undo; by default the latest, e.g. 7.
    change_id: Option<i64>,
}

impl Many {
    pub fn is_given(&self) -> bool {
        self.question_ids.is_some()
            || self.categories.is_some()
            || self.add_tags.is_some()
            || self.remove_tags.is_some()
            || self.note.is_some()
    }

    fn ids(&self, one: Option<QuestionId>) -> Result<Vec<QuestionId>, Failure> {
        let lists = self.question_ids.iter().chain(self.categories.iter().flat_map(BTreeMap::values));
        let mut ids: Vec<QuestionId> = lists.flatten().copied().chain(one).collect();
        ids.sort_unstable();
        ids.dedup();
        if ids.is_empty() {
            Err(Failure::invalid("Give `question_id`, or `question_ids` with at least one id."))
        } else {
            Ok(ids)
        }
    }

    pub async fn update(
        self,
        api: &Api,
        (pool, name): (PoolId, &Slug),
        one: Option<QuestionId>,
        mut fields: QuestionFields,
    ) -> Result<Value, Failure> {
        let ids = self.ids(one)?;
        let edit = BulkEdit {
            category: fields.category.take().map(|Text(path)| path),
            important: fields.important.take().map(|Flag(flag)| flag),
            disabled: fields.disabled.take().map(|Flag(flag)| flag),
            categories: self.categories.unwrap_or_default(),
            add: self.add_tags.unwrap_or_default(),
            remove: self.remove_tags.unwrap_or_default(),
            note: self.note,
            ..BulkEdit::default()
        };
        let rewrite = match (fields == QuestionFields::default(), ids.as_slice()) {
            (true, _) if edit == BulkEdit::default() => {
                return Err(Failure::invalid("The action 'update' needs a field to change."));
            }
            (true, _) => None,
            (false, &[id]) => Some(study::update_question(name, id, &fields)),
            (false, _) => {
                return Err(Failure::invalid(
                    "Many questions take only category, categories, add_tags, remove_tags, important and disabled. To \
                     change the rest in one call, give `each` an entry with its `question_id` for each of them.",
                ));
            }
        };
        let given = ids.len() as u64;
        let outcome = fetch(api, bulk::run(pool, ids, BulkAction::Edit(edit))).await?;
        let changed = match rewrite {
            Some(call) => if_failed(api, pool, &outcome, send(api, call).await).await.map(|_| 1)?,
            None => outcome.count,
        };
        Ok(json!({ "changed": changed, "already_so": given.saturating_sub(changed), "change_id": outcome.change_id() }))
    }

    pub async fn delete(
        self,
        api: &Api,
        pool: PoolId,
        one: Option<QuestionId>,
        is_confirmed: bool,
    ) -> Result<Value, Failure> {
        if self.categories.is_some() {
            return Err(Failure::invalid("The action 'delete' takes `question_ids`, and no `categories`."));
        }
        let ids = self.ids(one)?;
        let (what, call) = (counted(ids.len(), "question"), bulk::run(pool, ids, BulkAction::Delete));
        if !is_confirmed {
            return Err(Failure::unconfirmed(&what).attempting(&call));
        }
        let outcome = fetch(api, call).await?;
        Ok(json!({ "deleted_count": outcome.count, "trash_id": outcome.trash_id }))
    }

    pub async fn undo(self, api: &Api, pool: PoolId) -> Result<Value, Failure> {
        let Undone { count, changed_since, edit, others } = undo(api, pool, self.change_id).await?;
        Ok(json!({ "undone": count, "left_because_changed_since": changed_since, "edit": edit, "other_edits": others }))
    }
}
