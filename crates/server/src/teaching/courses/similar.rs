//! Finds the questions that are most like a text, in every pool that the caller may read. A word weighs more the fewer
//! questions have it, and the database does the counting, so memory does not grow with the bank.

use std::collections::{HashMap, HashSet};

use quizhall_api::questions::{Likeness, Similar};
use quizhall_core::access::StaffRole;
use quizhall_core::id::{PoolId, QuestionId};
use quizhall_core::text::{MAX_TEXT_CHARS, Subject, check_required, fold, words_in};

use crate::bank::pools;
use crate::bank::questions::{self, WITH_CONTENT};
use crate::db::{self, Conn, Value, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought};
use crate::platform::gate::Caller;
use crate::platform::http::{Json, Query};

const MAX_WORDS: usize = 16;
const CANDIDATES: usize = 200;
const DEFAULT_LIMIT: usize = 20;
const MAX_LIMIT: usize = 100;

/// Cuts the ending off a longer word, so that "pointers" finds "pointer" and "allocated" finds "allocation".
fn stem(word: &str) -> String {
    let length = word.chars().count();
    word.chars()
        .take(if length > 6 { length - 2 } else { length - usize::from(length > 3 && word.ends_with('s')) })
        .collect()
}

/// The longest, since a short word is found inside most texts.
fn stems(text: &str) -> Vec<String> {
    let mut stems: Vec<String> = words_in(text).iter().map(|word| stem(word)).collect();
    stems.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
    stems.dedup();
    let has_long = stems.first().is_some_and(|longest| longest.len() > 2);
    stems.into_iter().filter(|stem| stem.len() > 2 || !has_long).take(MAX_WORDS).collect()
}

/// The categories and the tags of the pools: a question is about these too.
struct Labels {
    categories: Vec<String>,
    tags: Vec<String>,
}

impl Labels {
    async fn of(conn: &mut Conn, pools: &Value) -> Result<Self, ApiError> {
        let tags = "SELECT DISTINCT t.tag FROM questions q JOIN question_tags t ON t.question_id = q.id WHERE q.pool_id IN ($1)";
        Ok(Self {
            categories: sql("SELECT DISTINCT path FROM categories WHERE pool_id IN ($1)")
                .bind(pools)
                .column(conn)
                .await?,
            tags: sql(tags).bind(pools).column(conn).await?,
        })
    }

    /// Appends an expression that is `weight` for a question that has the word, and else 0.
    fn weigh(&self, query: db::Query, word: &str, weight: i64) -> db::Query {
        let with_word = |labels: &[String]| {
            Value::Texts(labels.iter().filter(|label| fold(label).contains(word)).cloned().collect())
        };
        query
            .with(r"CASE WHEN v.search_text LIKE $? ESCAPE '\'", Value::containing(word))
            .with("OR q.category IN ($?)", with_word(&self.categories))
            .with("OR q.id IN (SELECT question_id FROM question_tags WHERE tag IN ($?))", with_word(&self.tags))
            .with("THEN $? ELSE 0 END", weight)
    }
}

async fn linked_pools(conn: &mut Conn, caller: &Caller, likeness: &Likeness) -> Result<HashSet<PoolId>, ApiError> {
    let query = match likeness.course_id {
        Some(course) => {
            super::admit(conn, caller, course, StaffRole::Assistant, Sought::Course).await?;
            sql("SELECT pool_id FROM course_pools WHERE course_id = $1").bind(course)
        }
        None => sql("SELECT l.pool_id FROM course_pools l JOIN course_staff s ON s.course_id = l.course_id")
            .with("WHERE s.user_id = $? AND", caller.user)
            .then(&caller.reaches("l.course_id")),
    };
    Ok(query.column(conn).await?.into_iter().collect())
}

pub async fn find(app: App, caller: Caller, Query(likeness): Query<Likeness>) -> Result<Json<Vec<Similar>>, ApiError> {
    check_required("text", Subject::Text, &likeness.text, MAX_TEXT_CHARS)?;
    let (mut conn, words) = (app.db.reader(), stems(&likeness.text));
    let linked = linked_pools(&mut conn, &caller, &likeness).await?;
    let names: HashMap<PoolId, String> =
        pools::visible(&mut conn, &caller, None).await?.into_iter().map(|pool| (pool.id, pool.name)).collect();
    let pools = Value::ids(names.keys().copied());
    let (labels, from) = (Labels::of(&mut conn, &pools).await?, format!("FROM {WITH_CONTENT} WHERE q.pool_id IN ($?)"));

    let count = |query: db::Query, word: &String| {
        labels.weigh(query.then(", CAST(COALESCE(SUM("), word, 1).then("), 0) AS BIGINT)")
    };
    let counts: Vec<u64> = words.iter().fold(sql("SELECT COUNT(*)"), count).with(&from, &pools).one(&mut conn).await?;
    let Some((&total, counts)) = counts.split_first() else { return Ok(Json(Vec::new())) };
    let rarity = |&count: &u64| ((1.0 + total as f64 / count.max(1) as f64).ln() * 1000.0) as i64;
    let weights: Vec<i64> = counts.iter().map(rarity).collect();

    let add = |query: db::Query, (word, &weight): (&String, &i64)| labels.weigh(query.then("+"), word, weight);
    let mut found: Vec<(QuestionId, PoolId, i64)> = (words.iter().zip(&weights))
        .fold(sql("SELECT q.id, q.pool_id, 0"), add)
        .then("AS score")
        .with(&from, &pools)
        .with("ORDER BY score DESC, q.pool_id IN ($?) DESC, q.id", Value::ids(linked.iter().copied()))
        .with("LIMIT $?", CANDIDATES)
        .all(&mut conn)
        .await?;
    // Linked pools come first, so a faint likeness in one must not crowd out a strong one elsewhere.
    let best = found.first().map_or(0, |&(.., score)| score);
    found.retain(|&(.., score)| score > 0 && score * 2 >= best);
    found.sort_by_key(|(_, pool, _)| !linked.contains(pool));
    found.truncate(likeness.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT));

    let summaries = questions::summaries(&mut conn, found.iter().map(|&(id, ..)| id).collect()).await?;
    let mut summaries: HashMap<QuestionId, _> = summaries.into_iter().map(|question| (question.id, question)).collect();
    let similar = |(id, pool_id, score): (QuestionId, PoolId, i64)| {
        Some(Similar {
            question: summaries.remove(&id)?,
            pool_id,
            pool_name: names.get(&pool_id)?.clone(),
            is_linked: linked.contains(&pool_id),
            similarity: score * 100 / weights.iter().sum::<i64>().max(1),
        })
    };
    Ok(Json(found.into_iter().filter_map(similar).collect()))
}
