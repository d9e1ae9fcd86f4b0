use quizhall_api::Api;
use quizhall_api::pools::{self, Category, CategoryPlace, Pool};
use quizhall_core::id::{CategoryId, PoolId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::pages::Pages;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch};

const LISTED_LABELS: usize = 300;

fn brief(pool: &Pool) -> Value {
    json!({ "id": pool.id, "name": pool.name, "questionCount": pool.question_count, "yourRole": pool.role })
}

listing! {
    pub struct ListPools {}
}

impl Definition for ListPools {
    const NAME: &str = "list_pools";
    const TITLE: &str = "List pools";
    const DESCRIPTION: &str = "Lists the pools of questions that this teacher owns or may read, optionally searched by \
        name. Gives each one's id, name, size and the teacher's role, where a reader cannot write. Use it to choose a \
        pool. To search questions, use find_similar_questions instead.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let all = fetch(api, pools::list()).await?;
        self.paging().cut("pools", all.iter().map(|pool| (pool.name.clone(), brief(pool))))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GetPool {
    /// From list_pools or get_course, e.g. 12.
    pool_id: PoolId,
}

impl Definition for GetPool {
    const NAME: &str = "get_pool";
    const TITLE: &str = "Read a pool";
    const DESCRIPTION: &str = "Reads one pool, given its id. Gives its url, its categories with their ids, and its tags, \
        each with a count of questions. Use it to see how a pool is organised before you file a question or draw from a \
        category. For the questions, use list_questions.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let id = self.pool_id;
        let mut pool = brief(&fetch(api, pools::show(id)).await?);
        let (categories, tags) = (fetch(api, pools::categories(id)).await?, fetch(api, pools::tags(id)).await?);
        let category = |Category { id, path, question_count, .. }: &Category| json!({ "id": id, "path": path, "count": question_count });
        pool["url"] = json!(Pages::of(api).await?.pool(id));
        pool["categories"] = categories.iter().take(LISTED_LABELS).map(category).collect();
        pool["tags"] = tags.iter().take(LISTED_LABELS).map(|tag| json!(tag)).collect();
        if categories.len().max(tags.len()) > LISTED_LABELS {
            pool["note"] =
                json!(format!("Only the first {LISTED_LABELS} categories and tags are listed. The page has them all."));
        }
        Output::of(&pool)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreatePool {
    /// As the teacher sees it, e.g. "C programming".
    name: String,
}

impl Definition for CreatePool {
    const NAME: &str = "create_pool";
    const TITLE: &str = "Create a pool";
    const DESCRIPTION: &str = "Creates an empty pool of questions from a name, owned by this teacher. Gives its id and url. Use it when \
        the teacher asks for one, or list_pools shows none that fits. It links nothing: before an evaluation can \
        use the pool's questions, call link_pool_to_course.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let pages = Pages::of(api).await?;
        let Pool { id, name, .. } = fetch(api, pools::create(self.name)).await?;
        Output::of(&json!({ "id": id, "name": name, "url": pages.pool(id) }))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateCategory {
    /// The pool that it belongs to, e.g. 12.
    pool_id: PoolId,
    /// Its own name, without its parent's, e.g. "Pointers".
    name: String,
    /// The category that it goes below, from get_pool, e.g. 4. Without one, it goes at the top.
    parent_id: Option<CategoryId>,
}

impl Definition for CreateCategory {
    const NAME: &str = "create_category";
    const TITLE: &str = "Create a category";
    const DESCRIPTION: &str = "Creates an empty category in a pool, given the pool's id, a name and optionally a parent. \
        Gives its id, path and url. Use it before filing single questions under a new topic. It is not needed for \
        import_questions, which creates the categories that its questions name.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (pages, place) = (Pages::of(api).await?, CategoryPlace { name: self.name, parent_id: self.parent_id });
        let Category { id, path, .. } = fetch(api, pools::create_category(self.pool_id, &place)).await?;
        Output::of(&json!({ "id": id, "path": path, "url": pages.category(self.pool_id, id) }))
    }
}
