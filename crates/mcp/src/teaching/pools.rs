use quizhall_api::pools::{self, Category, CategoryPlace, Pool};
use quizhall_api::{Api, courses};
use quizhall_core::access::{LinkMode, StaffRole};
use quizhall_core::id::{CategoryId, CourseId, PoolId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::naming::Named;
use crate::catalogue::{Definition, Effect};
use crate::failure::Failure;
use crate::output::{Output, fetch};
use crate::pages::Pages;

const LISTED_LABELS: usize = 300;

fn brief(pool: &Pool) -> Value {
    json!({ "id": pool.id, "name": pool.name, "shortName": pool.slug, "questionCount": pool.question_count, "yourRole": pool.role })
}

listing! {
    pub struct ListPools {}
}

impl Definition for ListPools {
    const NAME: &str = "list_pools";
    const TITLE: &str = "List pools";
    const DESCRIPTION: &str = "Lists the pools of questions that this teacher owns or may read, optionally searched by \
        name. Gives each one's id, name, short name, size and the teacher's role, where a reader cannot write. Use it to choose a \
        pool. To search questions, use list_questions instead.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let all = fetch(api, pools::list()).await?;
        self.paging().cut("pools", all.iter().map(|pool| (format!("{} {}", pool.name, pool.slug), brief(pool))))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GetPool {
    /// Its id, name or short name, e.g. "Optics".
    pool_id: Named<PoolId>,
}

impl Definition for GetPool {
    const NAME: &str = "get_pool";
    const TITLE: &str = "Read a pool";
    const DESCRIPTION: &str = "Reads one pool, given its id or name. Gives its url, its categories with their ids, and its tags, \
        each with a count of questions. Use it to see how a pool is organised into \
        topics. For the questions, use list_questions.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let id = self.pool_id.find(api).await?;
        let mut pool = brief(&fetch(api, pools::show(id)).await?);
        let (categories, tags) = (fetch(api, pools::categories(id)).await?, fetch(api, pools::tags(id)).await?);
        let category = |Category { id, path, question_count, .. }: &Category| json!({ "id": id, "path": path, "count": question_count });
        pool["url"] = json!(Pages::of(api).await?.quiz(id));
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
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreatePool {
    /// As the teacher sees it, e.g. "Optics".
    name: String,
    /// A course to link it to, by id or name, e.g. "Physics".
    course_id: Option<Named<CourseId>>,
}

impl Definition for CreatePool {
    const NAME: &str = "create_pool";
    const TITLE: &str = "Create a pool";
    const DESCRIPTION: &str = "Creates an empty pool of questions from a name, owned by this teacher. Gives its id and url. Use it when \
        the teacher asks for one, or list_pools shows none that fits. An evaluation can use its questions \
        only once it is linked to the course.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (pages, mut course) = (Pages::of(api).await?, None);
        if let Some(named) = &self.course_id {
            course = Some(fetch(api, courses::show(named.find(api).await?)).await?.course);
        }
        if course.as_ref().is_some_and(|course| course.role != StaffRole::Owner) {
            return Err(Failure::invalid("Only a course's owner can link a pool to it. Leave `courseId` out."));
        }
        let Pool { id, name, slug, .. } = fetch(api, pools::create(self.name)).await?;
        let mut pool = json!({ "id": id, "name": name, "shortName": slug, "url": pages.quiz(id) });
        if let Some(course) = course {
            match fetch(api, courses::link(course.id, id, LinkMode::Read)).await {
                Ok(_) => pool["linkedTo"] = json!(course.name),
                // The pool exists, so a failure would have it made twice.
                Err(_) => pool["note"] = json!("It could not be linked. Call link_pool_to_course."),
            }
        }
        Output::of(&pool)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateCategory {
    /// Its id or name, e.g. 12.
    pool_id: Named<PoolId>,
    /// Its own name, without its parent's, e.g. "Pointers".
    name: String,
    /// Any category that it goes below, by id or name, e.g. 4.
    parent_id: Option<Named<CategoryId>>,
}

impl Definition for CreateCategory {
    const NAME: &str = "create_category";
    const TITLE: &str = "Create a category";
    const DESCRIPTION: &str = "Creates an empty category in a pool, given the pool, a name and optionally a parent. \
        Gives its id, path and url. Use it to lay out the topics of a pool. It is not needed for \
        import_questions, which creates the categories that its questions name.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, api: &Api) -> Result<Output, Failure> {
        let (pages, pool) = (Pages::of(api).await?, self.pool_id.find(api).await?);
        let mut place = CategoryPlace { name: self.name, parent_id: None };
        if let Some(parent) = &self.parent_id {
            place.parent_id = Some(parent.find(api, pool).await?);
        }
        let Category { id, path, .. } = fetch(api, pools::create_category(pool, &place)).await?;
        Output::of(&json!({ "id": id, "path": path, "url": pages.category(pool, id) }))
    }
}
