//! Writing questions. A change of content is always a new version; the old ones never change.

use std::collections::{BTreeMap, HashMap};

use quizhall_api::questions::QuestionDetail;
use quizhall_core::category::CategoryPath;
use quizhall_core::id::{ImportId, PoolId, QuestionId, UserId};
use quizhall_core::question::{Content, Fingerprint};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use quizhall_formats::Item;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::derived::{Derived, Texts};
use super::names;
use super::origin::Origin;
use crate::bank::pools::Locked;
use crate::bank::quota::{self, Bill};
use crate::bank::{categories, images, marks, tags};
use crate::db::{Bind, Conn, DbError, Stored, Value, insert_rows, sql};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;

/// A valid question on its way into a pool.
pub struct Incoming {
    pub item: Item,
    pub derived: Derived,
    pub created_at: Timestamp,
    /// Whether it comes from a file, with which a later one can be compared.
    pub is_loaded: bool,
}

impl Incoming {
    /// It is about as slow to write as so many small rows.
    pub fn rows(&self) -> usize {
        1 + self.item.name.iter().count() + self.item.tags.iter().count() + self.derived.bytes / 1024
    }

    pub fn loaded(item: Item, created_at: Timestamp) -> Self {
        Self { derived: Derived::of(&item.content), item, created_at, is_loaded: true }
    }
}

/// A question as it stands in its pool.
#[derive(Deserialize)]
pub struct Current {
    pub id: QuestionId,
    pub version: i64,
    pub fingerprint: Fingerprint,
    pub category: Option<CategoryPath>,
    pub content: Stored<Content>,
}

/// `FROM` this for the questions that people see, as `q`, each with its latest version, as `v`.
pub const WITH_CONTENT: &str =
    "live_questions q JOIN question_versions v ON v.question_id = q.id AND v.number = q.version";

/// The pool's questions that have one of these fingerprints.
async fn twins(conn: &mut Conn, pool: PoolId, fingerprints: Vec<String>) -> Result<Vec<Current>, DbError> {
    sql(format!(
        "SELECT q.id, q.version, q.fingerprint, q.category, v.content FROM {WITH_CONTENT}
         WHERE q.pool_id = $1 AND q.fingerprint IN ($2)"
    ))
    .bind(pool)
    .bind(Value::Texts(fingerprints))
    .all(conn)
    .await
}

/// Refuses content that the pool has already, in a question other than `own`.
pub async fn refuse_duplicate(
    conn: &mut Conn,
    pool: &Locked,
    content: &Content,
    derived: &Derived,
    own: Option<QuestionId>,
) -> Result<(), ApiError> {
    match twins(conn, pool.id, vec![derived.fingerprint.0.clone()]).await?.iter().find(|twin| Some(twin.id) != own) {
        Some(Current { id, content: Stored(twin), .. }) => {
            let message = if twin.has_key_of(content) {
                t!("An identical question already exists here: question {id} has the same text and choices.", id)
            } else {
                t!(
                    "Question {id} already exists here with the same text and choices, but another answer. Change that \
                     question, or reword this one.",
                    id
                )
            };
            Err(ApiError::conflict("duplicate_question", message))
        }
        None => Ok(()),
    }
}

/// Adds questions that the pool does not have, in their order. With `import`, they stay unseen while it is pending.
/// Their categories are for the transaction that makes them seen to ensure.
pub async fn insert(
    conn: &mut Conn,
    bill: Bill,
    author: UserId,
    import: Option<ImportId>,
    questions: &[&Incoming],
) -> Result<Vec<QuestionId>, ApiError> {
    let (mut rows, mut bytes) = (Vec::with_capacity(questions.len()), 0);
    for Incoming { item, derived: Derived { fingerprint, .. }, created_at, is_loaded } in questions {
        let origin =
            is_loaded.then(|| serde_json::to_string(&Origin::of(item))).transpose().map_err(ApiError::internal)?;
        let source_id = item.source_id.as_ref().filter(|_| *is_loaded);
        bytes += origin.iter().chain(source_id).map(String::len).sum::<usize>();
        rows.push([
            bill.pool.value(),
            item.content.config.question_type().value(),
            item.category.value(),
            1_i64.value(),
            fingerprint.value(),
            created_at.value(),
            import.value(),
            source_id.value(),
            Value::Text(origin),
        ]);
    }
    // Their versions, which follow, check the quota.
    bill.add_unchecked(conn, bytes as i64).await?;
    let into = "questions (pool_id, type, category, version, fingerprint, created_at, import_id, source_id, origin)";
    let inserted = insert_rows(conn, into, rows, "RETURNING fingerprint, id").await?;
    let inserted: HashMap<Fingerprint, QuestionId> = inserted.into_iter().collect();
    let ids: Vec<QuestionId> =
        questions.iter().filter_map(|question| inserted.get(&question.derived.fingerprint).copied()).collect();

    let with_ids = || ids.iter().copied().zip(questions);
    let versions =
        with_ids().map(|(id, question)| (id, 1, question.derived.texts(&question.item.content), question.created_at));
    insert_versions(conn, bill, author, versions.collect()).await?;
    tags::set(
        conn,
        bill,
        with_ids().map(|(id, question)| (id, &question.item.tags)).filter(|(_, tags)| !tags.is_empty()).collect(),
    )
    .await?;
    let named = with_ids().map(|(id, question)| (id, question.item.name.as_deref()));
    names::set(conn, bill, &named.filter(|(_, name)| name.is_some()).collect::<Vec<_>>()).await?;
    marks::add(conn, author, with_ids().map(|(id, question)| (id, question.item.marks)).collect()).await?;
    Ok(ids)
}

pub async fn insert_versions(
    conn: &mut Conn,
    bill: Bill,
    author: UserId,
    versions: Vec<(QuestionId, i64, Texts, Timestamp)>,
) -> Result<(), ApiError> {
    let (mut rows, mut uses, mut bytes) = (Vec::with_capacity(versions.len()), Vec::new(), 0);
    for (id, number, Texts { search_text, json, images }, created_at) in versions {
        bytes += quota::row_of(search_text.len() + json.len());
        let [search_text, json] = [search_text, json].map(|text| Value::Text(Some(text)));
        rows.push([id.value(), number.value(), author.value(), created_at.value(), search_text, json]);
        uses.push((id, images));
    }
    images::note_use(conn, uses).await?;
    let into = "question_versions (question_id, number, created_by, created_at, search_text, content)";
    bill.add(conn, bytes).await?;
    Ok(insert_rows::<IgnoredAny>(conn, into, rows, "").await.map(drop)?)
}

/// Makes valid content a question's next version, unless it is its latest already.
pub async fn publish(
    change: &mut Change,
    pool: &Locked,
    question: &QuestionDetail,
    (content, derived): &(Content, Derived),
) -> Result<(), ApiError> {
    if question.published.as_ref() == Some(content) {
        return Ok(());
    }
    refuse_duplicate(change, pool, content, derived, Some(question.id)).await?;
    let (author, now) = (change.caller.user, change.now);
    insert_versions(
        change,
        pool.bill(),
        author,
        vec![(question.id, question.version + 1, derived.texts(content), now)],
    )
    .await?;
    let update = sql("UPDATE questions SET version = version + 1, fingerprint = $2, type = $3 WHERE id = $1");
    update.bind(question.id).bind(&derived.fingerprint).bind(content.config.question_type()).run(change).await?;
    Ok(())
}

/// Gives each question the content and category of its item, and its name if the item has one. One that has them
/// already is left alone.
pub async fn revise(change: &mut Change, pool: &Locked, revisions: &[(&Current, &Incoming)]) -> Result<(), ApiError> {
    let (author, now) = (change.caller.user, change.now);
    let rewritten: Vec<_> = revisions.iter().filter(|(current, new)| current.content.0 != new.item.content).collect();
    let versions = rewritten
        .iter()
        .map(|(current, new)| (current.id, current.version + 1, new.derived.texts(&new.item.content), now));
    insert_versions(change, pool.bill(), author, versions.collect()).await?;
    let ids = Value::ids(rewritten.iter().map(|(current, _)| current.id));
    sql("UPDATE questions SET version = version + 1, revision = revision + 1 WHERE id IN ($1)")
        .bind(ids)
        .run(change)
        .await?;
    for (current, Incoming { item, derived: Derived { fingerprint, .. }, .. }) in rewritten {
        if *fingerprint != current.fingerprint {
            let update = sql("UPDATE questions SET fingerprint = $2, type = $3 WHERE id = $1");
            update.bind(current.id).bind(fingerprint).bind(item.content.config.question_type()).run(change).await?;
        }
    }

    let named = revisions.iter().map(|(current, new)| (current.id, new.item.name.as_deref()));
    let named: Vec<_> = named.filter(|(_, name)| name.is_some()).collect();
    let old_names: HashMap<_, _> = names::set(change, pool.bill(), &named).await?.into_iter().collect();
    let renamed = named.iter().filter(|(id, name)| old_names.get(id).map(String::as_str) != *name);
    let renamed = Value::ids(renamed.map(|&(id, _)| id));
    sql("UPDATE questions SET revision = revision + 1 WHERE id IN ($1)").bind(renamed).run(change).await?;

    let mut moves: BTreeMap<Option<&CategoryPath>, Vec<QuestionId>> = BTreeMap::new();
    for (current, Incoming { item, .. }) in
        revisions.iter().filter(|(current, new)| current.category != new.item.category)
    {
        moves.entry(item.category.as_ref()).or_default().push(current.id);
    }
    categories::ensure(change, pool, moves.keys().copied().flatten().collect()).await?;
    for (category, ids) in moves {
        sql("UPDATE questions SET category = $1, revision = revision + 1 WHERE id IN ($2)")
            .bind(category)
            .bind(Value::ids(ids))
            .run(change)
            .await?;
    }
    Ok(())
}

/// In order of creation.
pub async fn published_ids(conn: &mut Conn, pool: PoolId) -> Result<Vec<QuestionId>, DbError> {
    sql("SELECT id FROM live_questions WHERE pool_id = $1 AND version > 0 ORDER BY id").bind(pool).column(conn).await
}
