//! All that a load, or its undo, needs to know of the questions that a pool has.

use quizhall_core::category::CategoryPath;
use quizhall_core::id::{PoolId, QuestionId, UserId};
use quizhall_core::question::{Content, Fingerprint};
use quizhall_core::time::Timestamp;
use serde::Deserialize;

use super::WITH_NAME;
use super::origin::{Labels, Origin, Provenance};
use crate::bank::tags;
use crate::db::{Conn, DbError, Stored, Value, sql};

/// A row takes several times more memory in the driver than as a question.
const QUESTIONS_PER_QUERY: usize = 2000;

/// A published question, in the pool or in its trash.
pub struct Standing {
    pub id: QuestionId,
    pub version: i64,
    pub fingerprint: Fingerprint,
    pub content: Content,
    pub labels: Labels,
    pub provenance: Provenance,
    /// The content of its `origin_version`, unless that is its latest.
    earlier: Option<Box<Content>>,
    pub has_draft: bool,
    pub created_at: Timestamp,
    pub is_as_old_as_its_pool: bool,
    pub deleted: Option<Deleted>,
}

#[derive(Clone, Copy)]
pub struct Deleted {
    pub by_load: bool,
    /// It is past restoring, and stays only for the runs that asked it.
    pub is_purged: bool,
}

#[derive(Deserialize)]
struct Row {
    id: QuestionId,
    version: i64,
    fingerprint: Fingerprint,
    content: Stored<Content>,
    name: Option<String>,
    category: Option<CategoryPath>,
    disabled: bool,
    important: bool,
    source_id: Option<String>,
    origin: Option<Stored<Origin>>,
    origin_version: i64,
    earlier: Option<Stored<Content>>,
    has_draft: bool,
    created_at: Timestamp,
    is_as_old_as_its_pool: bool,
    by_load: bool,
    deleted_at: Option<i64>,
}

impl Standing {
    /// Its content as the last load had it, or else its first version.
    pub fn loaded_content(&self) -> &Content {
        let own = self.provenance.origin.as_ref().and_then(|origin| origin.content.as_ref());
        own.or(self.earlier.as_deref()).unwrap_or(&self.content)
    }

    pub fn loaded_labels(&self) -> Labels {
        self.provenance.origin.as_ref().map(|origin| origin.labels.clone()).unwrap_or_default()
    }
}

/// The pool's questions, or `only` some of them, oldest first and with the marks of `user`.
pub async fn standing(
    conn: &mut Conn,
    pool: PoolId,
    user: UserId,
    only: Option<Vec<QuestionId>>,
) -> Result<Vec<Standing>, DbError> {
    let mut ids = match only {
        Some(ids) => ids,
        None => sql("SELECT id FROM questions WHERE pool_id = $1").bind(pool).column(conn).await?,
    };
    ids.sort_unstable();
    ids.dedup();
    let mut all = Vec::with_capacity(ids.len());
    for step in ids.chunks(QUESTIONS_PER_QUERY) {
        all.extend(read(conn, pool, user, step).await?);
    }
    Ok(all)
}

async fn read(conn: &mut Conn, pool: PoolId, user: UserId, ids: &[QuestionId]) -> Result<Vec<Standing>, DbError> {
    // The plus makes SQLite go by the ids, and not through the whole pool.
    let rows: Vec<Row> = sql(format!(
        "SELECT q.id, q.version, q.fingerprint, v.content, n.name, q.category, m.disabled IS TRUE AS disabled,
                m.important IS TRUE AS important, q.source_id, q.origin, q.origin_version, e.content AS earlier,
                d.question_id IS NOT NULL AS has_draft, q.created_at, q.created_at <= p.created_at AS is_as_old_as_its_pool,
                t.by_load IS TRUE AS by_load, t.deleted_at
         FROM questions q JOIN question_versions v ON v.question_id = q.id AND v.number = q.version
         JOIN pools p ON p.id = $1 {WITH_NAME}
         LEFT JOIN question_versions e ON e.question_id = q.id AND e.number = q.origin_version AND e.number <> q.version
         LEFT JOIN marks m ON m.question_id = q.id AND m.user_id = $2
         LEFT JOIN drafts d ON d.question_id = q.id LEFT JOIN trash t ON t.id = q.trash_id
         WHERE q.id IN ($3) AND +q.pool_id = $1 AND NOT EXISTS (SELECT 1 FROM pending_imports i WHERE i.id = q.import_id)
         ORDER BY q.id"
    ))
    .bind(pool)
    .bind(user)
    .bind(Value::ids(ids.iter().copied()))
    .all(conn)
    .await?;
    let mut tags = tags::of(conn, rows.iter().map(|row| row.id).collect()).await?;
    let standing = |row: Row| {
        let Row { id, name, category, disabled, important, source_id, origin, origin_version, .. } = row;
        Standing {
            id,
            version: row.version,
            fingerprint: row.fingerprint,
            content: row.content.0,
            labels: Labels { name, category, tags: tags.remove(&id).unwrap_or_default(), disabled, important },
            provenance: Provenance { source_id, origin: origin.map(|Stored(origin)| origin), origin_version },
            earlier: row.earlier.map(|Stored(content)| Box::new(content)),
            has_draft: row.has_draft,
            created_at: row.created_at,
            is_as_old_as_its_pool: row.is_as_old_as_its_pool,
            deleted: row.deleted_at.map(|at| Deleted { by_load: row.by_load, is_purged: at == 0 }),
        }
    };
    Ok(rows.into_iter().map(standing).collect())
}

/// The ids of the pool's questions that have one of these fingerprints.
pub async fn ids_of_twins(
    conn: &mut Conn,
    pool: PoolId,
    fingerprints: Vec<&Fingerprint>,
) -> Result<Vec<QuestionId>, DbError> {
    let fingerprints = Value::Texts(fingerprints.iter().map(|fingerprint| fingerprint.0.clone()).collect());
    sql("SELECT id FROM live_questions WHERE pool_id = $1 AND fingerprint IN ($2)")
        .bind(pool)
        .bind(fingerprints)
        .column(conn)
        .await
}
