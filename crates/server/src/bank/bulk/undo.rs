//! The bulk requests that take a move or a tagging back. Only the server knows what each question had before.

use std::collections::{BTreeMap, HashMap};

use quizhall_api::bulk::{Bulk, BulkAction};
use quizhall_core::id::{CategoryId, QuestionId};

use crate::db::{Conn, DbError, Value, sql};

type TagsByQuestion = HashMap<QuestionId, Vec<String>>;

/// One request for each different way back.
fn grouped<Way: Ord>(ways: impl Iterator<Item = (QuestionId, Way)>, action: impl Fn(Way) -> BulkAction) -> Vec<Bulk> {
    let mut groups: BTreeMap<Way, Vec<QuestionId>> = BTreeMap::new();
    ways.for_each(|(id, way)| groups.entry(way).or_default().push(id));
    groups.into_iter().map(|(way, ids)| Bulk { ids, action: action(way) }).collect()
}

/// To be called before the move.
pub async fn of_move(conn: &mut Conn, ids: &[QuestionId], to: Option<CategoryId>) -> Result<Vec<Bulk>, DbError> {
    let places =
        "SELECT q.id, c.id FROM questions q LEFT JOIN categories c ON c.pool_id = q.pool_id AND c.path = q.category
        WHERE q.id IN ($1) ORDER BY q.id";
    let places: Vec<(QuestionId, Option<CategoryId>)> =
        sql(places).bind(Value::ids(ids.iter().copied())).all(conn).await?;
    Ok(grouped(places.into_iter().filter(|(_, from)| *from != to), |category_id| BulkAction::Move { category_id }))
}

pub fn of_tagging(ids: &[QuestionId], before: &TagsByQuestion, after: &TagsByQuestion) -> Vec<Bulk> {
    let only_in = |one: &TagsByQuestion, other: &TagsByQuestion, id| -> Vec<String> {
        let is_in_other = |tag: &String| other.get(&id).is_some_and(|tags| tags.contains(tag));
        one.get(&id).into_iter().flatten().filter(|tag| !is_in_other(tag)).cloned().collect()
    };
    let changes = ids.iter().map(|&id| (id, (only_in(before, after, id), only_in(after, before, id))));
    let changes = changes.filter(|(_, (lost, gained))| !lost.is_empty() || !gained.is_empty());
    grouped(changes, |(add, remove)| BulkAction::Tag { add, remove })
}
