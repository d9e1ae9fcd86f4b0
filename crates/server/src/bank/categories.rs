//! A pool's tree of categories. A question holds its category's path, so that an import can write questions before
//! their categories show, and a subtree is one prefix.

use std::collections::{BTreeSet, HashMap};

use quizhall_api::FieldError;
use quizhall_api::pools::{Category, CategoryPlace};
use quizhall_core::access::PoolRole;
use quizhall_core::category::{CategoryPath, SEPARATOR};
use quizhall_core::id::{CategoryId, PoolId, QuestionId};
use quizhall_core::text::fold;
use quizhall_core::{Invalid, t};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::pools::{self, Locked, View};
use super::{large, quota};
use crate::db::{self, Bind, Conn, DbError, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::audit::{Action, Change};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Created, Json, Path};

const HOLDERS_OF_PATHS: [(&str, &str); 2] = [("categories", "path"), ("questions", "category")];

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CategoryInPool {
    id: PoolId,
    category_id: CategoryId,
}

/// Narrows a query to the rows whose `column` is `path` or lies below it.
pub fn within(query: db::Query, column: &str, path: Option<&str>) -> db::Query {
    query.with_some(
        &format!("AND substr({column} || '{SEPARATOR}', 1, length($?)) = $?"),
        path.map(|path| format!("{path}{SEPARATOR}")),
    )
}

/// Makes these categories, and those above them, where they are missing.
pub async fn ensure(conn: &mut Conn, pool: &Locked, paths: Vec<&CategoryPath>) -> Result<(), ApiError> {
    let paths: BTreeSet<&str> = paths.into_iter().flat_map(CategoryPath::lineage).collect();
    let rows = paths.into_iter().map(|path| [pool.id.value(), path.value()]).collect();
    let made = insert_rows(conn, "categories (pool_id, path)", rows, "ON CONFLICT DO NOTHING RETURNING path").await?;
    pool.bill().add(conn, bytes_of(made)).await
}

/// As [`ensure`], for one. Gives its id, and the categories that were made, from the top down.
pub async fn find_or_make(
    conn: &mut Conn,
    pool: &Locked,
    path: &CategoryPath,
) -> Result<(CategoryId, Vec<CategoryPath>), ApiError> {
    let lineage = || {
        let rows = sql("SELECT id, path FROM categories WHERE pool_id = $1 AND path IN ($2) ORDER BY length(path)");
        rows.bind(pool.id).bind(Value::Texts(path.lineage().map(str::to_owned).collect()))
    };
    let before: Vec<(CategoryId, CategoryPath)> = lineage().all(conn).await?;
    ensure(conn, pool, vec![path]).await?;
    let after: Vec<(CategoryId, CategoryPath)> = lineage().all(conn).await?;
    let id = after.last().ok_or_else(|| ApiError::internal("a category was not made"))?.0;
    Ok((id, after.into_iter().filter(|row| !before.contains(row)).map(|(_, path)| path).collect()))
}

/// It stays if a category is below it, or a question in it, even one that is in the trash.
pub async fn remove_if_empty(conn: &mut Conn, pool: &Locked, path: &CategoryPath) -> Result<(), ApiError> {
    let below = sql("SELECT 1 FROM categories WHERE pool_id = $1 AND path <> $2").bind(pool.id).bind(path);
    if within(below, "path", Some(path.as_str())).exists(conn).await? {
        return Ok(());
    }
    let delete = sql("DELETE FROM categories WHERE pool_id = $1 AND path = $2
         AND NOT EXISTS (SELECT 1 FROM questions WHERE pool_id = $1 AND category = $2) RETURNING path");
    let removed = delete.bind(pool.id).bind(path).all(conn).await?;
    pool.bill().add(conn, -bytes_of(removed)).await
}

/// Puts questions into a category that exists, or into none.
pub async fn file(conn: &mut Conn, ids: &[QuestionId], path: Option<&CategoryPath>) -> Result<(), DbError> {
    let update = sql("UPDATE questions SET category = $1 WHERE id IN ($2)").bind(path);
    update.bind(Value::ids(ids.iter().copied())).run(conn).await.map(drop)
}

fn bytes_of(paths: Vec<(String,)>) -> i64 {
    paths.iter().map(|(path,)| quota::row_of(path.len())).sum()
}

pub async fn path_of(conn: &mut Conn, pool: PoolId, id: Option<CategoryId>) -> Result<Option<CategoryPath>, ApiError> {
    let Some(id) = id else { return Ok(None) };
    let path =
        sql("SELECT path FROM categories WHERE pool_id = $1 AND id = $2").bind(pool).bind(id).column(conn).await?.pop();
    path.map(Some).ok_or_else(|| {
        let message =
            t!("The pool has no category {id}. If it was deleted, restore it from the trash or choose another.", id);
        ApiError::not_found(&message).with_details(vec![FieldError { field: "categoryId".to_owned(), message }])
    })
}

async fn tree(conn: &mut Conn, pool: PoolId, view: View) -> Result<Vec<Category>, DbError> {
    let mut rows: Vec<(CategoryId, CategoryPath)> =
        sql("SELECT id, path FROM categories WHERE pool_id = $1").bind(pool).all(conn).await?;
    rows.sort_by_cached_key(|(_, path)| path.names().map(|name| (fold(name), name.to_owned())).collect::<Vec<_>>());
    let counted = sql("SELECT category, COUNT(*) FROM live_questions q WHERE pool_id = $1 AND category IS NOT NULL");
    let counted: Vec<(CategoryPath, u64)> =
        counted.bind(pool).then(view.condition()).then("GROUP BY category").all(conn).await?;
    let mut counts: HashMap<&str, u64> = HashMap::new();
    for (path, count) in &counted {
        path.lineage().for_each(|path| *counts.entry(path).or_default() += count);
    }
    let ids: HashMap<&CategoryPath, CategoryId> = rows.iter().map(|(id, path)| (path, *id)).collect();
    let category = |(id, path): &(CategoryId, CategoryPath)| Category {
        id: *id,
        parent_id: path.parent().and_then(|parent| ids.get(&parent).copied()),
        name: path.names().last().unwrap_or_default().to_owned(),
        path: path.as_str().to_owned(),
        question_count: counts.get(path.as_str()).copied().unwrap_or(0),
    };
    Ok(rows.iter().map(category).collect())
}

pub async fn list(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
) -> Result<Json<Vec<Category>>, ApiError> {
    let mut conn = app.db.reader();
    let (_, view) = pools::load_with_view(&mut conn, &caller, id).await?;
    app.heavy(async move { Ok(Json(tree(&mut conn, id, view).await?)) }).await
}

/// The path that a place means, which must be free unless it is `own`.
async fn free_path(
    conn: &mut Conn,
    pool: &Locked,
    place: CategoryPlace,
    own: Option<&CategoryPath>,
) -> Result<CategoryPath, ApiError> {
    if place.name.contains(SEPARATOR) {
        let message = t!(
            "A category's name is one level, and cannot hold '{separator}'. Create the parent first, and put this one inside it.",
            separator = SEPARATOR
        );
        return Err(Invalid::new("name", message).into());
    }
    let parent = path_of(conn, pool.id, place.parent_id).await?;
    let path = CategoryPath::below(parent.as_ref(), &place.name)?;
    let taken = sql("SELECT id FROM categories WHERE pool_id = $1 AND path = $2").bind(pool.id).bind(&path);
    if Some(&path) != own && !taken.column::<CategoryId>(conn).await?.is_empty() {
        return Err(ApiError::conflict(
            "already_exists",
            t!("The category '{path}' already exists.", path = path.as_str()),
        ));
    }
    Ok(path)
}

async fn commit(
    mut change: Change,
    pool: &Locked,
    path: &CategoryPath,
    before: Option<&CategoryPath>,
) -> Result<Category, ApiError> {
    ensure(&mut change, pool, vec![path]).await?;
    let (mut conn, app, id) = (change.app.db.reader(), change.app.clone(), pool.id);
    change
        .commit(Action::PoolOrganise, pool.id, json!({ "quiz": pool.slug, "category": path, "categoryBefore": before }))
        .await?;
    let tree = app.heavy(async move { Ok(tree(&mut conn, id, View::WithDrafts).await?) }).await?;
    tree.into_iter().find(|category| category.path == path.as_str()).ok_or_else(|| missing(Sought::Category))
}

pub async fn create(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Json(place): Json<CategoryPlace>,
) -> Result<Created<Category>, ApiError> {
    let mut change = app.change(&caller).await?;
    let pool = pools::lock(&mut change, id, PoolRole::Contributor).await?;
    let path = free_path(&mut change, &pool, place, None).await?;
    commit(change, &pool, &path, None).await.map(Created)
}

/// Begins a change to a category, to all below it, and to their questions.
pub async fn begin(app: &App, caller: &Caller, at: &CategoryInPool) -> Result<Change, ApiError> {
    let mut conn = app.db.reader();
    pools::load_as(&mut conn, caller, at.id, PoolRole::Contributor).await?;
    let (path, mut rows) = (path_of(&mut conn, at.id, Some(at.category_id)).await?, 0);
    for (table, column) in HOLDERS_OF_PATHS {
        let count = sql(format!("SELECT COUNT(*) FROM {table} WHERE pool_id = $1")).bind(at.id);
        rows += within(count, column, path.as_ref().map(CategoryPath::as_str)).one::<(usize,)>(&mut conn).await?.0;
    }
    large::refuse_during_exams(app, rows).await?;
    Ok(app.change(caller).await?)
}

pub async fn lock_with_path(change: &mut Change, at: &CategoryInPool) -> Result<(Locked, CategoryPath), ApiError> {
    let pool = pools::lock(change, at.id, PoolRole::Contributor).await?;
    let path = path_of(change, pool.id, Some(at.category_id)).await?;
    Ok((pool, path.ok_or_else(|| ApiError::internal("a category has no path"))?))
}

pub async fn place(
    app: App,
    caller: Caller,
    Path(at): Path<CategoryInPool>,
    Json(place): Json<CategoryPlace>,
) -> Result<Json<Category>, ApiError> {
    let mut change = begin(&app, &caller, &at).await?;
    let (pool, old) = lock_with_path(&mut change, &at).await?;
    let new = free_path(&mut change, &pool, place, Some(&old)).await?;
    if new != old && new.lineage().any(|above| above == old.as_str()) {
        return Err(Invalid::new("parentId", t!("A category cannot move into itself.")).into());
    }
    let count =
        within(sql("SELECT COUNT(*) FROM categories WHERE pool_id = $1").bind(pool.id), "path", Some(old.as_str()));
    let (paths,): (i64,) = count.one(&mut change).await?;
    pool.bill()
        .add(&mut change, paths * (quota::row_of(new.as_str().len()) - quota::row_of(old.as_str().len())))
        .await?;
    for (table, column) in HOLDERS_OF_PATHS {
        let update =
            sql(format!("UPDATE {table} SET {column} = $2 || substr({column}, length($3) + 1) WHERE pool_id = $1"));
        let moved = within(update.bind(pool.id).bind(&new).bind(&old), column, Some(old.as_str()))
            .then(&format!("RETURNING {column}"));
        // A path further down may have grown too long or too deep.
        for path in moved.column::<String>(&mut change).await? {
            CategoryPath::parse(&path)?;
        }
    }
    commit(change, &pool, &new, Some(&old)).await.map(Json)
}
