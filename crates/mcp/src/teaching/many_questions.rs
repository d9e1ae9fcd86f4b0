//! The part of `update_question` that files and tags many questions at once, and undoes that.

use futures_util::future::BoxFuture;
use quizhall_api::bulk::{self, BulkAction, BulkEdit};
use quizhall_api::{Api, questions};
use quizhall_core::id::{PoolId, QuestionId};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{Output, fetch};
use crate::pages::Pages;
use crate::undo::{Undone, if_failed};

pub async fn pool_of(api: &Api, question: QuestionId) -> Result<PoolId, Failure> {
    Ok(fetch(api, questions::show(question)).await?.pool_id)
}

/// `rewrite` is a change of the content, for one question. Its reply then stands, with the id of the edit.
pub async fn edit(
    api: &Api,
    pool: PoolId,
    ids: Vec<QuestionId>,
    edit: BulkEdit,
    rewrite: Option<BoxFuture<'_, Result<Value, Failure>>>,
) -> Result<Output, Failure> {
    let (pages, given) = (Pages::of(api).await?, ids.len() as u64);
    let outcome = fetch(api, bulk::run(pool, ids, BulkAction::Edit(edit))).await?;
    let mut reply = match rewrite {
        Some(rewrite) => if_failed(api, pool, &outcome, rewrite.await).await?,
        None => json!({
            "changed": outcome.count,
            "alreadySo": given.saturating_sub(outcome.count),
            "url": outcome.category_id.map_or_else(|| pages.quiz(pool), |category| pages.category(pool, category)),
        }),
    };
    reply["poolId"] = json!(pool);
    reply["categoryId"] = json!(outcome.category_id);
    reply["changeId"] = json!(outcome.change_id());
    Output::slim(reply)
}

pub async fn undo(api: &Api, pool: PoolId, change: Option<i64>) -> Result<Output, Failure> {
    let url = Pages::of(api).await?.quiz(pool);
    let Undone { count, changed_since, edit, others } = crate::undo::undo(api, pool, change).await?;
    Output::slim(
        json!({ "undone": count, "leftBecauseChangedSince": changed_since, "edit": edit, "otherEdits": others, "url": url }),
    )
}
