//! A quiz's questions, as one learner stands with them.

use quizhall_core::category::CategoryPath;
use quizhall_core::id::QuestionId;
use quizhall_core::question::Marks;
use quizhall_core::schedule::Card;

use super::plans::Learner;
use crate::bank::reviews::cards::{COLUMNS, card};
use crate::db::{Conn, DbError, sql};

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
    let studied = |(id, category, disabled, important, stability, difficulty, first, last, missed, promised)| {
        let card = card(stability, difficulty, first, last, missed, promised);
        Studied { id, category, marks: Marks { disabled, important }, card }
    };
    Ok(rows.bind(learner.user).bind(learner.pool).all(conn).await?.into_iter().map(studied).collect())
}
