//! A learner's memory of each question: a row of `cards` is what their log gives.

use std::collections::HashMap;

use quizhall_core::day::Day;
use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::schedule::{Card, History, Model, Review};
use serde::de::IgnoredAny;

use crate::db::{Bind, Conn, DbError, Stored, Value, insert_rows, sql};

const MILLION: f64 = 1e6;
/// Of the table `cards` as `c`, in the order that [`card`] takes.
pub const COLUMNS: &str = "c.stability, c.difficulty, c.first_day, c.last_day, c.missed IS TRUE, c.due_day";

fn millionths(number: f32) -> i64 {
    (f64::from(number) * MILLION).round() as i64
}

fn from_millionths(millionths: i64) -> f32 {
    (millionths as f64 / MILLION) as f32
}

pub fn card(
    stability: Option<i64>,
    difficulty: Option<i64>,
    first: Option<Day>,
    last: Option<Day>,
    missed: bool,
    promised: Option<Day>,
) -> Option<Card> {
    let (stability, difficulty) = (from_millionths(stability?), from_millionths(difficulty?));
    Some(Card { stability, difficulty, first_day: first?, last_day: last?, missed, promised })
}

/// None for a learner who has FSRS's defaults.
pub async fn own_model(conn: &mut Conn, user: UserId) -> Result<Option<Model>, DbError> {
    let stored = sql("SELECT parameters FROM memory_models WHERE user_id = $1 AND parameters IS NOT NULL");
    let stored: Option<(Stored<Vec<f32>>,)> = stored.bind(user).optional(conn).await?;
    Ok(stored.and_then(|(Stored(parameters),)| Model::new(&parameters)))
}

/// In the order in which the answers were given, whenever they arrived. An opening row has no time.
pub async fn histories(
    conn: &mut Conn,
    user: UserId,
    questions: &[QuestionId],
    before: Option<Day>,
) -> Result<HashMap<QuestionId, History>, DbError> {
    let log =
        sql("SELECT question_id, day, reviewed_at, rating, stability, difficulty, first_day, missed IS TRUE, due_day
         FROM live_reviews WHERE +user_id = $1 AND question_id IN ($2)");
    let log = log.bind(user).bind(Value::ids(questions.iter().copied())).with_some("AND day < $?", before);
    let mut histories = HashMap::<QuestionId, History>::new();
    for (question, day, at, rating, stability, difficulty, first, missed, due) in
        log.then("ORDER BY reviewed_at, id").all(conn).await?
    {
        let history = histories.entry(question).or_default();
        match (rating, at) {
            (Some(rating), Some(at)) => history.reviews.push(Review { rating, at, day, due }),
            _ => history.opening = card(stability, difficulty, first, Some(day), missed, due),
        }
    }
    Ok(histories)
}

/// Exactly as its row would be read, so that a plan is the same from either.
pub fn from_history(model: &Model, history: &History) -> Option<Card> {
    let card = model.replay(history)?;
    let [stability, difficulty] = [card.stability, card.difficulty].map(|number| from_millionths(millionths(number)));
    Some(Card { stability, difficulty, ..card })
}

/// Makes these questions' cards again from the log.
pub async fn renew(conn: &mut Conn, user: UserId, questions: Vec<QuestionId>) -> Result<(), DbError> {
    let model = own_model(conn, user).await?.unwrap_or_default();
    let log = histories(conn, user, &questions, None).await?;
    let cards = log.into_iter().filter_map(|(question, history)| Some((question, from_history(&model, &history)?)));
    let (cards, questions) = (cards.collect::<Vec<_>>(), Value::ids(questions));
    sql("DELETE FROM cards WHERE user_id = $1 AND question_id IN ($2)").bind(user).bind(questions).run(conn).await?;
    let row = |(id, Card { stability, difficulty, first_day, last_day, missed, promised }): (QuestionId, Card)| {
        let [stability, difficulty] = [stability, difficulty].map(|number| millionths(number).value());
        let [first, last, due] = [Some(first_day), Some(last_day), promised].map(|day| day.value());
        [id.value(), user.value(), stability, difficulty, first, last, missed.value(), due]
    };
    let into = "cards (question_id, user_id, stability, difficulty, first_day, last_day, missed, due_day)";
    let update = "ON CONFLICT (question_id, user_id) DO UPDATE SET stability = excluded.stability,
         difficulty = excluded.difficulty, first_day = excluded.first_day, last_day = excluded.last_day,
         missed = excluded.missed, due_day = excluded.due_day";
    insert_rows::<IgnoredAny>(conn, into, cards.into_iter().map(row).collect(), update).await.map(drop)
}
