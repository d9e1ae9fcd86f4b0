//! Changing many questions in place, as a load and its undo do. Each keeps its id, and so all that refers to it.

use quizhall_core::id::UserId;
use quizhall_core::question::{Content, Fingerprint};
use quizhall_core::tags::Tags;

use super::derived::Derived;
use super::origin::{Labels, Provenance};
use super::standing::Standing;
use super::{names, store};
use crate::bank::pools::Locked;
use crate::bank::{categories, marks, tags};
use crate::db::{Bind, Conn, DbError, Stored, Value, sql, update_rows};
use crate::platform::audit::Change;
use crate::platform::error::ApiError;

/// The rows of so many are in memory together.
const QUESTIONS_AT_A_TIME: usize = 2000;

/// What one question is to become.
pub struct Rewrite {
    /// Its next version, if its content changes.
    pub content: Option<(Content, Derived)>,
    pub labels: Labels,
    pub provenance: Provenance,
}

impl Rewrite {
    /// It is heavy work.
    pub fn of(question: &Standing, content: Content, labels: Labels, provenance: Provenance) -> Self {
        let derived = (content != question.content).then(|| Derived::of(&content));
        Self { content: derived.map(|derived| (content, derived)), labels, provenance }
    }

    /// Whether a learner would see a difference.
    pub fn shows_in(&self, question: &Standing) -> bool {
        self.content.is_some() || self.labels != question.labels
    }

    pub fn fingerprint(&self) -> Option<&Fingerprint> {
        self.content.as_ref().map(|(_, derived)| &derived.fingerprint)
    }

    /// It is about as slow to write as so many small rows.
    pub fn rows(&self) -> usize {
        let content = self.content.as_ref().map_or(0, |(_, derived)| 1 + derived.bytes / 1024);
        1 + content + self.labels.name.iter().count() + self.labels.tags.len()
    }
}

/// What the provenance of these questions counts for in a quota.
async fn bytes_of_provenance(conn: &mut Conn, ids: &Value) -> Result<i64, DbError> {
    let sum =
        sql("SELECT CAST(COALESCE(SUM(octet_length(origin) + COALESCE(octet_length(source_id), 0)), 0) AS BIGINT)
         FROM questions WHERE id IN ($1)");
    Ok(sum.bind(ids).one::<(i64,)>(conn).await?.0)
}

/// The marks are those of `learner`. No rewrite may make a duplicate.
pub async fn rewrite(
    change: &mut Change,
    pool: &Locked,
    learner: UserId,
    rewrites: &[(&Standing, &Rewrite)],
) -> Result<(), ApiError> {
    for step in rewrites.chunks(QUESTIONS_AT_A_TIME) {
        write(change, pool, learner, step).await?;
    }
    Ok(())
}

async fn write(
    change: &mut Change,
    pool: &Locked,
    learner: UserId,
    rewrites: &[(&Standing, &Rewrite)],
) -> Result<(), ApiError> {
    let (author, now, bill) = (change.caller.user, change.now, pool.bill());
    let (mut rows, mut versions, mut paths) = (Vec::new(), Vec::new(), Vec::new());
    let (mut named, mut tagged) = (Vec::new(), Vec::new());
    for &(old, new) in rewrites {
        let content = new.content.as_ref().map_or(&old.content, |(content, _)| content);
        let version = old.version + i64::from(new.content.is_some());
        versions.extend(new.content.as_ref().map(|(content, derived)| (old.id, version, derived.texts(content), now)));
        rows.push([
            old.id.value(),
            version.value(),
            i64::from(new.shows_in(old)).value(),
            content.config.question_type().value(),
            new.fingerprint().unwrap_or(&old.fingerprint).value(),
            new.labels.category.value(),
            new.provenance.source_id.value(),
            new.provenance.origin.clone().map(Stored).value(),
            new.provenance.origin_version.value(),
        ]);
        paths.extend(&new.labels.category);
        if new.labels.name != old.labels.name {
            named.push((old.id, new.labels.name.as_deref()));
        }
        if new.labels.tags != old.labels.tags {
            tagged.push((old.id, Tags::parse(&new.labels.tags)?));
        }
        if new.labels.marks() != old.labels.marks() {
            marks::set(change, learner, old.id, new.labels.marks()).await?;
        }
    }
    let ids = Value::ids(rewrites.iter().map(|(old, _)| old.id));
    let before = bytes_of_provenance(change, &ids).await?;
    let set = "questions SET version = changed.column2, revision = revision + changed.column3, type = changed.column4,
         fingerprint = changed.column5, category = changed.column6, source_id = changed.column7, origin = changed.column8,
         origin_version = changed.column9";
    update_rows(change, set, "questions.id = changed.column1", rows).await?;
    let growth = bytes_of_provenance(change, &ids).await? - before;
    bill.add(change, growth).await?;
    store::insert_versions(change, bill, author, versions).await?;
    names::set(change, bill, &named).await?;
    tags::set(change, bill, tagged.iter().map(|(id, tags)| (*id, tags)).collect()).await?;
    categories::ensure(change, pool, paths).await
}
