//! Decks used to carry their open questions' rubrics, which are for graders. This takes them out of each deck, and out
//! of each copy that a student has taken. A rubric that a student wrote stays.

use std::collections::HashSet;

use quizhall_core::slug::Slug;
use serde::Deserialize;
use serde_json::Value as Json;

use super::format_1::files::store;
use crate::db::{Blob, Conn, DbError, Stored, sql};

const HAS_RUBRIC: &str = r#"content LIKE '%"rubric"%'"#;
/// Ends a `SELECT` with the first versions `v` that were imported as their pool `p` was made.
const IMPORTED_WITH_POOL: &str = "FROM pools p JOIN questions q ON q.pool_id = p.id AND q.created_at <= p.created_at
    JOIN question_versions v ON v.question_id = q.id AND v.number = 1";

pub async fn take_out(conn: &mut Conn) -> Result<(), DbError> {
    for hash in sql("SELECT DISTINCT blob_hash FROM decks").column::<String>(conn).await? {
        clean_deck(conn, &hash).await?;
    }
    let hand_outs =
        sql("SELECT subject_id AS classroom, happened_at, details FROM audit_log WHERE action = 'classroom.add_deck'");
    let hand_outs: Vec<HandOut> = hand_outs.all(conn).await?;
    let pools = sql(format!(
        "SELECT DISTINCT p.id, p.owner_id, p.slug, p.name, p.created_at {IMPORTED_WITH_POOL} WHERE {HAS_RUBRIC}"
    ));
    for pool in pools.all::<Pool>(conn).await? {
        if pool.is_copy(conn, &hand_outs).await? {
            pool.clean(conn).await?;
        }
    }
    Ok(())
}

/// A deck is a list whose items have their fields at an indent of two. It is edited as text, so that all else in it
/// stays as it is, whatever today's reader would make of it.
fn without_rubrics(file: &[u8]) -> Vec<u8> {
    let mut is_in_rubric = false;
    let kept = file.split_inclusive(|&byte| byte == b'\n').filter(|line| {
        let goes_on = line.starts_with(b"   ") || line.trim_ascii().is_empty();
        is_in_rubric = line.starts_with(b"  rubric:") || is_in_rubric && goes_on;
        !is_in_rubric
    });
    kept.flatten().copied().collect()
}

async fn clean_deck(conn: &mut Conn, hash: &str) -> Result<(), DbError> {
    let pieces = sql("SELECT bytes FROM blob_pieces WHERE blob_hash = $1 ORDER BY first_byte").bind(hash);
    let file: Vec<u8> = pieces.column(conn).await?.into_iter().flat_map(|Blob(piece)| piece).collect();
    let cleaned = without_rubrics(&file);
    if cleaned.len() < file.len() {
        let new_hash = store(conn, &cleaned, "text/yaml").await?;
        sql("UPDATE decks SET blob_hash = $2 WHERE blob_hash = $1").bind(hash).bind(new_hash).run(conn).await?;
        sql("DELETE FROM blob_pieces WHERE blob_hash = $1").bind(hash).run(conn).await?;
        sql("DELETE FROM blobs WHERE hash = $1").bind(hash).run(conn).await?;
    }
    Ok(())
}

#[derive(Deserialize)]
struct HandOut {
    classroom: i64,
    happened_at: i64,
    details: Stored<Json>,
}

#[derive(Deserialize)]
struct Pool {
    id: i64,
    owner_id: i64,
    slug: String,
    name: String,
    created_at: i64,
}

fn rubric_of(content: &Json) -> Option<&str> {
    content.pointer("/config/rubric")?.as_str()
}

fn without_rubric(mut content: Json) -> Stored<Json> {
    if let Some(config) = content.get_mut("config").and_then(Json::as_object_mut) {
        config.shift_remove("rubric");
    }
    Stored(content)
}

impl Pool {
    /// Renaming a pool leaves its slug, which has a number at its end if the plain one was taken.
    fn is_named_after(&self, deck: &str) -> bool {
        let slug = Slug::from_title(deck);
        let numbered = self.slug.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        self.name == deck || self.slug == slug.as_str() || numbered.is_some_and(|(stem, _)| stem == slug.as_str())
    }

    /// Withdrawing a deck, or deleting its classroom, forgets its copies. The audit log still knows the deck.
    async fn is_copy(&self, conn: &mut Conn, hand_outs: &[HandOut]) -> Result<bool, DbError> {
        for HandOut { classroom, happened_at, details: Stored(details) } in hand_outs {
            if *happened_at > self.created_at || !details["deck"].as_str().is_some_and(|deck| self.is_named_after(deck))
            {
                continue;
            }
            let could_take = sql("SELECT 1 FROM users WHERE id = $1 AND (
                     EXISTS (SELECT 1 FROM students WHERE user_id = $1 AND classroom_id = $2)
                     OR role = 'student' AND NOT EXISTS (SELECT 1 FROM classrooms WHERE id = $2))");
            if could_take.bind(self.owner_id).bind(classroom).exists(conn).await? {
                return Ok(true);
            }
        }
        sql("SELECT 1 FROM deck_copies WHERE pool_id = $1").bind(self.id).exists(conn).await
    }

    /// The rubrics that came with the deck go from every version and draft. A student may have copied those questions on
    /// to another of their pools, so they go from there too.
    async fn clean(&self, conn: &mut Conn) -> Result<(), DbError> {
        let dealt =
            sql(format!("SELECT v.content {IMPORTED_WITH_POOL} WHERE p.id = $1 AND {HAS_RUBRIC}")).bind(self.id);
        let dealt: Vec<Stored<Json>> = dealt.column(conn).await?;
        let dealt: HashSet<&str> = dealt.iter().filter_map(|Stored(content)| rubric_of(content)).collect();
        let was_dealt = |content: &Json| rubric_of(content).is_some_and(|rubric| dealt.contains(rubric));
        let select = |columns_and_table: &str| {
            let query = sql(format!(
                "SELECT question_id, {columns_and_table} WHERE {HAS_RUBRIC} AND question_id IN (
                     SELECT q.id FROM users u JOIN pools p ON p.owner_id = u.id JOIN questions q ON q.pool_id = p.id
                     WHERE u.id = $1 AND (p.id = $2 OR u.role = 'student' AND q.created_at >= $3))"
            ));
            query.bind(self.owner_id).bind(self.id).bind(self.created_at)
        };

        let columns = "number, created_by, created_at, search_text, content";
        let versions: Vec<(i64, i64, i64, i64, String, Stored<Json>)> =
            select(&format!("{columns} FROM question_versions")).all(conn).await?;
        for (question, number, author, created_at, search_text, Stored(content)) in versions {
            if was_dealt(&content) {
                // A trigger forbids updating a version.
                let delete = sql("DELETE FROM question_versions WHERE question_id = $1 AND number = $2");
                delete.bind(question).bind(number).run(conn).await?;
                let insert = sql(format!(
                    "INSERT INTO question_versions (question_id, {columns}) VALUES ($1, $2, $3, $4, $5, $6)"
                ));
                let insert = insert.bind(question).bind(number).bind(author).bind(created_at).bind(search_text);
                insert.bind(without_rubric(content)).run(conn).await?;
            }
        }
        for (question, Stored(content)) in select("content FROM drafts").all::<(i64, Stored<Json>)>(conn).await? {
            if was_dealt(&content) {
                let update = sql("UPDATE drafts SET content = $2 WHERE question_id = $1");
                update.bind(question).bind(without_rubric(content)).run(conn).await?;
            }
        }
        let recount =
            sql("UPDATE pools SET stored_bytes = (SELECT counted_bytes FROM pool_sizes WHERE pool_sizes.id = pools.id)
             WHERE owner_id = $1");
        recount.bind(self.owner_id).run(conn).await.map(drop)
    }
}

#[cfg(test)]
mod tests {
    use quizhall_formats::{Export, ExportFormat, Item};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_deck_loses_its_rubrics_and_nothing_else() {
        let deck = |text: &str, rubric: Option<&str>| {
            let item = |explanation: Option<&str>| {
                let config = json!({ "prompt": text, "reference": text, "rubric": rubric });
                let content = json!({ "type": "open", "config": config, "explanation": explanation });
                Item::from(serde_json::from_value::<quizhall_core::question::Content>(content).unwrap())
            };
            let export = Export { items: vec![item(None), item(Some(text)), item(None)], ..Export::default() };
            quizhall_formats::write(&export, ExportFormat::Yaml).unwrap().bytes
        };
        let long = "word ".repeat(500);
        let texts = [
            "One line",
            "- a\n\n- b\n",
            "x\nrubric: y\n  rubric: z",
            "  indented\nmore",
            "a\n\n\n",
            "a\r\nb: 'c'",
            &long,
        ];
        for (text, rubric) in texts.iter().flat_map(|text| texts.map(|rubric| (text, rubric))) {
            let cleaned = without_rubrics(&deck(text, Some(rubric)));
            assert_eq!(String::from_utf8(cleaned), String::from_utf8(deck(text, None)), "{rubric:?}");
        }
    }
}
