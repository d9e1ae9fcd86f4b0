//! Each learner's log of answers. It lies with the questions, as marks do, because files carry it in and out.

pub mod cards;

use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::schedule::Review;
use serde::de::IgnoredAny;

use crate::db::{Bind, Conn, DbError, insert_rows};

/// Logs these answers, which may be older than some that are logged, and brings their cards up to date.
pub async fn log(conn: &mut Conn, user: UserId, answers: &[(QuestionId, Review)]) -> Result<(), DbError> {
    let row = |(question, Review { at, day, rating, due }): &(QuestionId, Review)| {
        [question.value(), user.value(), day.value(), at.value(), rating.as_str().value(), due.value()]
    };
    let into = "reviews (question_id, user_id, day, reviewed_at, rating, due_day)";
    insert_rows::<IgnoredAny>(conn, into, answers.iter().map(row).collect(), "").await?;
    cards::renew(conn, user, answers.iter().map(|answer| answer.0).collect()).await
}
