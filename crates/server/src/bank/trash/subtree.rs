//! A deleted category, with those below it and where their questions were.

use std::collections::HashMap;

use quizhall_core::category::CategoryPath;
use quizhall_core::id::{CategoryId, QuestionId};
use quizhall_core::t;
use serde::{Deserialize, Serialize};

use crate::bank::categories::{self, within};
use crate::bank::pools::Locked;
use crate::bank::quota;
use crate::db::{Bind, Conn, DbError, Storable, Stored, Value, insert_rows, sql};
use crate::platform::error::ApiError;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Subtree {
    /// The category that was deleted.
    path: CategoryPath,
    /// It may be renamed or moved while the subtree is in the trash.
    parent_id: Option<CategoryId>,
    branches: Vec<Branch>,
}

#[derive(Serialize, Deserialize)]
struct Branch {
    /// It comes back under this id, by which an evaluation's draw knows it.
    id: CategoryId,
    path: CategoryPath,
    /// Those in the trash too.
    questions: Vec<QuestionId>,
}

impl Storable for Subtree {}

impl Subtree {
    /// Removes the categories, and moves their questions up. Gives also how many of those are not in the trash.
    pub async fn cut(conn: &mut Conn, pool: &Locked, path: &CategoryPath) -> Result<(Self, u64), DbError> {
        let below = |query, column| within(sql(query).bind(pool.id), column, Some(path.as_str()));
        let (count,) = below("SELECT COUNT(*) FROM live_questions WHERE pool_id = $1", "category").one(conn).await?;
        let mut places: HashMap<CategoryPath, Vec<QuestionId>> = HashMap::new();
        for (id, path) in below("SELECT id, category FROM questions WHERE pool_id = $1", "category").all(conn).await? {
            places.entry(path).or_default().push(id);
        }
        let move_up = sql("UPDATE questions SET category = $2, revision = revision + 1 WHERE pool_id = $1");
        within(move_up.bind(pool.id).bind(path.parent()), "category", Some(path.as_str())).run(conn).await?;

        let deleted = below("DELETE FROM categories WHERE pool_id = $1", "path").then("RETURNING id, path");
        let branch = |(id, path)| Branch { id, questions: places.remove(&path).unwrap_or_default(), path };
        let branches: Vec<Branch> = deleted.all(conn).await?.into_iter().map(branch).collect();
        let freed: i64 = branches.iter().map(|branch| quota::row_of(branch.path.as_str().len())).sum();
        pool.bill().add_unchecked(conn, -freed).await?;

        let parent =
            sql("SELECT id FROM categories WHERE pool_id = $1 AND path = $2").bind(pool.id).bind(path.parent());
        Ok((Self { path: path.clone(), parent_id: parent.column(conn).await?.pop(), branches }, count))
    }

    pub fn rows(&self) -> usize {
        self.branches.iter().map(|branch| 1 + branch.questions.len()).sum()
    }

    /// The path that the parent has now.
    async fn parent(&self, conn: &mut Conn, pool: &Locked) -> Result<Option<CategoryPath>, ApiError> {
        let Some(id) = self.parent_id else { return Ok(None) };
        if let Some(path) = sql("SELECT path FROM categories WHERE id = $1").bind(id).column(conn).await?.pop() {
            return Ok(Some(path));
        }
        let others = sql("SELECT contents FROM trash WHERE pool_id = $1 AND kind = 'category' AND deleted_at > 0");
        for Stored::<Self>(other) in others.bind(pool.id).column(conn).await? {
            if other.branches.iter().any(|branch| branch.id == id) {
                let message =
                    t!("The category '{path}' is in the trash too. Restore it first.", path = other.path.as_str());
                return Err(ApiError::conflict("category_in_trash", message));
            }
        }
        // It came back into a newer category of its name.
        let path = self.path.parent();
        categories::ensure(conn, pool, path.iter().collect()).await?;
        Ok(path)
    }

    /// A category of the same name that was made since takes its place. A question that was moved since stays where it
    /// is. Gives the subtree's path, how many questions went back, and how many stayed.
    pub async fn put_back(self, conn: &mut Conn, pool: &Locked) -> Result<(CategoryPath, u64, u64), ApiError> {
        let parent = self.parent(conn, pool).await?;
        let old_parent = self.path.parent();
        let moved = |path: &CategoryPath| {
            let [from, to] = [&old_parent, &parent].map(|path| path.as_ref().map_or("", CategoryPath::as_str));
            CategoryPath::parse(&path.as_str().replacen(from, to, 1))
        };
        let top = moved(&self.path)?.ok_or_else(|| ApiError::internal("a category has no path"))?;
        let (mut rows, mut returned, mut moved_since) = (Vec::new(), 0, 0);
        for Branch { id, path, questions } in self.branches {
            let path = moved(&path)?;
            rows.push([id.value(), pool.id.value(), path.value()]);
            if questions.is_empty() {
                continue;
            }
            let questions = Value::ids(questions);
            let put_back = sql("UPDATE questions SET category = $2, revision = revision + 1
                 WHERE id IN ($1) AND category IS NOT DISTINCT FROM $3 RETURNING trash_id IS NULL");
            let are_live: Vec<bool> = put_back.bind(&questions).bind(&path).bind(&parent).column(conn).await?;
            returned += are_live.into_iter().map(u64::from).sum::<u64>();
            let elsewhere =
                sql("SELECT COUNT(*) FROM live_questions WHERE id IN ($1) AND category IS DISTINCT FROM $2");
            moved_since += elsewhere.bind(&questions).bind(&path).one::<(u64,)>(conn).await?.0;
        }
        let made: Vec<(String,)> =
            insert_rows(conn, "categories (id, pool_id, path)", rows, "ON CONFLICT DO NOTHING RETURNING path").await?;
        pool.bill().add_unchecked(conn, made.iter().map(|(path,)| quota::row_of(path.len())).sum()).await?;
        Ok((top, returned, moved_since))
    }
}
