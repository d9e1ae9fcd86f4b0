//! A learner's memory of each question. Each answer is a row of `reviews`, and a row of `cards` is what those give.

use std::collections::HashMap;

use quizhall_core::category::CategoryPath;
use quizhall_core::day::Day;
use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::question::Marks;
use quizhall_core::schedule::{Card, Rating};
use quizhall_core::time::Timestamp;
use serde::de::IgnoredAny;

use super::plans::Learner;
use crate::db::{Bind, Conn, DbError, Value, insert_rows, sql};

const MILLION: f32 = 1e6;
const COLUMNS: &str = "c.stability, c.difficulty, c.first_day, c.last_day, c.missed IS TRUE";

fn card(
    stability: Option<i64>,
    difficulty: Option<i64>,
    first: Option<Day>,
    last: Option<Day>,
    missed: bool,
) -> Option<Card> {
    let (stability, difficulty) = (stability? as f32 / MILLION, difficulty? as f32 / MILLION);
    Some(Card { stability, difficulty, first_day: first?, last_day: last?, missed })
}

/// A published question, as one learner stands with it.
pub struct Studied {
    pub id: QuestionId,

    pub category: Option<CategoryPath>,
    pub marks: Marks,
    pub card: Option<Card>,
}

pub fn of<'a>(questions: impl IntoIterator<Item = &'a Studied>) -> Vec<Option<Card>> {
    questions.into_iter().map(|question| question.card).collect()
}

/// In the quiz's order.
pub async fn studied(conn: &mut Conn, learner: &Learner) -> Result<Vec<Studied>, DbError> {
    let rows = sql(format!(
        "SELECT q.id, q.category, m.disabled IS TRUE, m.important IS TRUE, {COLUMNS} FROM live_questions q
         LEFT JOIN marks m ON m.question_id = q.id AND m.user_id = $1
         LEFT JOIN cards c ON c.question_id = q.id AND c.user_id = $1
         WHERE q.pool_id = $2 AND q.version > 0 ORDER BY q.id"
    ));
    let studied = |(id, category, disabled, important, stability, difficulty, first, last, missed)| {
        let card = card(stability, difficulty, first, last, missed);
        Studied { id, category, marks: Marks { disabled, important }, card }
    };
    Ok(rows.bind(learner.user).bind(learner.pool).all(conn).await?.into_iter().map(studied).collect())
}

/// What a question's reviews give, in the order in which they were logged.
async fn replay(conn: &mut Conn, user: UserId, questions: Value) -> Result<HashMap<QuestionId, Card>, DbError> {
    let log = sql("SELECT question_id, day, rating, stability, difficulty, first_day, missed IS TRUE FROM reviews
         WHERE user_id = $1 AND question_id IN ($2) ORDER BY id");
    let mut cards = HashMap::new();
    for (question, day, rating, stability, difficulty, first, missed) in
        log.bind(user).bind(questions).all(conn).await?
    {
        let after = match rating {
            Some(rating) => Some(Card::after(cards.get(&question).copied(), rating, day)),
            None => card(stability, difficulty, first, Some(day), missed),
        };
        cards.extend(after.map(|card| (question, card)));
    }
    Ok(cards)
}

/// Logs these answers, and brings their cards up to date.
pub async fn review(
    conn: &mut Conn,
    user: UserId,
    day: Day,
    answers: Vec<(QuestionId, Rating, Timestamp)>,
) -> Result<(), DbError> {
    let logged = |(question, rating, at): &(QuestionId, Rating, Timestamp)| {
        [question.value(), user.value(), day.value(), at.value(), rating.as_str().value()]
    };
    let into = "reviews (question_id, user_id, day, reviewed_at, rating)";
    insert_rows::<IgnoredAny>(conn, into, answers.iter().map(logged).collect(), "").await?;
    let cards = replay(conn, user, Value::ids(answers.iter().map(|answer| answer.0))).await?;
    let row = |(id, Card { stability, difficulty, first_day, last_day, missed }): (QuestionId, Card)| {
        let [stability, difficulty] = [stability, difficulty].map(|number| ((number * MILLION) as i64).value());
        [id.value(), user.value(), stability, difficulty, first_day.value(), last_day.value(), missed.value()]
    };
    let into = "cards (question_id, user_id, stability, difficulty, first_day, last_day, missed)";
    let update = "ON CONFLICT (question_id, user_id) DO UPDATE SET stability = excluded.stability,
         difficulty = excluded.difficulty, first_day = excluded.first_day, last_day = excluded.last_day, missed = excluded.missed";
    insert_rows::<IgnoredAny>(conn, into, cards.into_iter().map(row).collect(), update).await.map(drop)
}
