//! What an Anki package carries beside the questions: who each is, and the caller's answers to it.

use std::collections::HashMap;

use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::schedule::Review;
use quizhall_core::time::Timestamp;
use quizhall_formats::{Export, Item, Moment};

use crate::bank::questions::own_source_id;
use crate::bank::reviews::cards;
use crate::db::{Conn, DbError, Value, sql};
use crate::identity::accounts::calendar;

const QUESTIONS_PER_QUERY: usize = 1000;

/// `ids` are those of the export's items. Gives how many have a schedule from before answers were logged, and no more.
pub async fn add(
    conn: &mut Conn,
    user: UserId,
    export: &mut Export,
    ids: &[QuestionId],
    now: Timestamp,
) -> Result<usize, DbError> {
    let calendar = calendar::of(conn, user).await?;
    let today = calendar.day(now);
    let utc_offset = (today.0 * 24 * 60 - calendar.start_of(today).0 / 60_000) as i16;
    export.made = Moment { at: now, utc_offset };
    let mut without_answers = 0;
    for (items, ids) in export.items.chunks_mut(QUESTIONS_PER_QUERY).zip(ids.chunks(QUESTIONS_PER_QUERY)) {
        let mut items: HashMap<QuestionId, &mut Item> = ids.iter().copied().zip(items).collect();
        let ids = Value::ids(ids.iter().copied());
        let log = sql("SELECT question_id, rating, reviewed_at, day FROM live_reviews
             WHERE +user_id = $1 AND question_id IN ($2) AND rating IS NOT NULL ORDER BY reviewed_at, id");
        for (id, rating, at, day) in log.bind(user).bind(&ids).all(conn).await? {
            items.entry(id).and_modify(|item| item.history.push(Review::new(rating, at, day)));
        }
        let states = sql(format!(
            "SELECT q.id, q.created_at, q.source_id, {} FROM live_questions q
             LEFT JOIN cards c ON c.question_id = q.id AND c.user_id = $1 WHERE q.id IN ($2)",
            cards::COLUMNS
        ));
        for (id, created_at, source_id, stability, difficulty, first, last, missed, promised) in
            states.bind(user).bind(ids).all(conn).await?
        {
            let Some(item) = items.get_mut(&id) else { continue };
            item.source_id = Option::or_else(source_id, || Some(own_source_id(id, created_at)));
            let due = cards::card(stability, difficulty, first, last, missed, promised).map(|card| card.due_on());
            match item.history.last_mut() {
                Some(last) => last.due = due,
                None => without_answers += usize::from(due.is_some()),
            }
        }
    }
    Ok(without_answers)
}
