//! A learner's memory of each question: a row of `cards` is what their log gives.

use std::collections::HashMap;

use quizhall_core::day::Day;
use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::schedule::Card;
use serde::de::IgnoredAny;

use crate::db::{Bind, Conn, DbError, Value, insert_rows, sql};

const MILLION: f32 = 1e6;
/// Of the table `cards` as `c`, in the order that [`card`] takes.
pub const COLUMNS: &str = "c.stability, c.difficulty, c.first_day, c.last_day, c.missed IS TRUE, c.due_day";

pub fn card(
    stability: Option<i64>,
    difficulty: Option<i64>,
    first: Option<Day>,
    last: Option<Day>,
    missed: bool,
    promised: Option<Day>,
) -> Option<Card> {
    let (stability, difficulty) = (stability? as f32 / MILLION, difficulty? as f32 / MILLION);
    Some(Card { stability, difficulty, first_day: first?, last_day: last?, missed, promised })
}

/// In the order in which the answers were given, whenever they arrived. An opening row has no time, and comes first.
async fn replay(conn: &mut Conn, user: UserId, questions: &Value) -> Result<HashMap<QuestionId, Card>, DbError> {
    let log = sql("SELECT question_id, day, rating, stability, difficulty, first_day, missed IS TRUE, due_day
         FROM live_reviews WHERE +user_id = $1 AND question_id IN ($2) ORDER BY reviewed_at NULLS FIRST, id");
    let mut cards = HashMap::new();
    for (question, day, rating, stability, difficulty, first, missed, promised) in
        log.bind(user).bind(questions).all(conn).await?
    {
        let after = match rating {
            Some(rating) => Some(Card { promised, ..Card::after(cards.get(&question).copied(), rating, day) }),
            None => card(stability, difficulty, first, Some(day), missed, promised),
        };
        cards.extend(after.map(|card| (question, card)));
    }
    Ok(cards)
}

/// Makes these questions' cards again from the log.
pub async fn renew(conn: &mut Conn, user: UserId, questions: Vec<QuestionId>) -> Result<(), DbError> {
    let questions = Value::ids(questions);
    let cards = replay(conn, user, &questions).await?;
    sql("DELETE FROM cards WHERE user_id = $1 AND question_id IN ($2)").bind(user).bind(questions).run(conn).await?;
    let row = |(id, Card { stability, difficulty, first_day, last_day, missed, promised }): (QuestionId, Card)| {
        let [stability, difficulty] = [stability, difficulty].map(|number| ((number * MILLION) as i64).value());
        let [first, last, due] = [Some(first_day), Some(last_day), promised].map(|day| day.value());
        [id.value(), user.value(), stability, difficulty, first, last, missed.value(), due]
    };
    let into = "cards (question_id, user_id, stability, difficulty, first_day, last_day, missed, due_day)";
    let update = "ON CONFLICT (question_id, user_id) DO UPDATE SET stability = excluded.stability,
         difficulty = excluded.difficulty, first_day = excluded.first_day, last_day = excluded.last_day,
         missed = excluded.missed, due_day = excluded.due_day";
    insert_rows::<IgnoredAny>(conn, into, cards.into_iter().map(row).collect(), update).await.map(drop)
}
