//! A learner's memory of each question. One row a question stands for all its past answers.

use std::collections::HashMap;

use quizhall_core::category::CategoryPath;
use quizhall_core::day::Day;
use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::question::Marks;
use quizhall_core::schedule::{Card, Rating};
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
    pub version: i64,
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
        "SELECT q.id, q.version, q.category, m.disabled IS TRUE, m.important IS TRUE, {COLUMNS} FROM live_questions q
         LEFT JOIN marks m ON m.question_id = q.id AND m.user_id = $1
         LEFT JOIN cards c ON c.question_id = q.id AND c.user_id = $1
         WHERE q.pool_id = $2 AND q.version > 0 ORDER BY q.id"
    ));
    let studied = |(id, version, category, disabled, important, stability, difficulty, first, last, missed)| {
        let card = card(stability, difficulty, first, last, missed);
        Studied { id, version, category, marks: Marks { disabled, important }, card }
    };
    Ok(rows.bind(learner.user).bind(learner.pool).all(conn).await?.into_iter().map(studied).collect())
}

/// Tells FSRS of these answers, each to another question.
pub async fn feed(conn: &mut Conn, user: UserId, day: Day, answers: &[(QuestionId, Rating)]) -> Result<(), DbError> {
    let known =
        sql(format!("SELECT c.question_id, {COLUMNS} FROM cards c WHERE c.user_id = $1 AND c.question_id IN ($2)"));
    let known = known.bind(user).bind(Value::ids(answers.iter().map(|answer| answer.0))).all(conn).await?;
    let by_id = |(id, stability, difficulty, first, last, missed)| {
        Some((id, card(stability, difficulty, first, last, missed)?))
    };
    let known: HashMap<QuestionId, Card> = known.into_iter().filter_map(by_id).collect();
    let row = |&(id, rating): &(QuestionId, Rating)| {
        let Card { stability, difficulty, first_day, last_day, missed } =
            Card::after(known.get(&id).copied(), rating, day);
        let [stability, difficulty] = [stability, difficulty].map(|number| ((number * MILLION) as i64).value());
        [id.value(), user.value(), stability, difficulty, first_day.value(), last_day.value(), missed.value()]
    };
    let into = "cards (question_id, user_id, stability, difficulty, first_day, last_day, missed)";
    let update = "ON CONFLICT (question_id, user_id) DO UPDATE SET stability = excluded.stability,
                  difficulty = excluded.difficulty, last_day = excluded.last_day, missed = excluded.missed";
    insert_rows::<IgnoredAny>(conn, into, answers.iter().map(row).collect(), update).await.map(drop)
}
