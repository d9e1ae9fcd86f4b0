//! Each learner's log of answers. It lies with the questions, as marks do, because files carry it in and out.

pub mod cards;
pub mod fitting;

use quizhall_core::day::Day;
use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::schedule::{Rating, Review};
use quizhall_core::time::Timestamp;
use serde::de::IgnoredAny;

use crate::db::{Bind, Conn, DbError, insert_rows, sql};

/// Logs these answers, which may be older than some that are logged, and brings their cards up to date.
pub async fn log(conn: &mut Conn, user: UserId, answers: &[(QuestionId, Review)]) -> Result<(), DbError> {
    let row = |(question, Review { at, day, rating, due }): &(QuestionId, Review)| {
        [question.value(), user.value(), day.value(), at.value(), rating.as_str().value(), due.value()]
    };
    let into = "reviews (question_id, user_id, day, reviewed_at, rating, due_day)";
    insert_rows::<IgnoredAny>(conn, into, answers.iter().map(row).collect(), "").await?;
    fitting::count(conn, user, answers).await?;
    cards::renew(conn, user, answers.iter().map(|answer| answer.0).collect()).await
}

/// Makes the answer that was given `at` count no more. Gives the day on which it was given, if it still counted.
pub async fn retract(
    conn: &mut Conn,
    user: UserId,
    question: QuestionId,
    at: Timestamp,
    now: Timestamp,
) -> Result<Option<Day>, DbError> {
    let latest = sql("SELECT id, day FROM live_reviews WHERE question_id = $1 AND +user_id = $2 AND reviewed_at = $3
         ORDER BY id DESC LIMIT 1");
    let Some((id, day)): Option<(i64, _)> = latest.bind(question).bind(user).bind(at).optional(conn).await? else {
        return Ok(None);
    };
    sql("INSERT INTO retracted_reviews (review_id, retracted_at) VALUES ($1, $2)").bind(id).bind(now).run(conn).await?;
    cards::renew(conn, user, vec![question]).await?;
    Ok(Some(day))
}

/// Logs another rating in place of that of the answer that was given at this time.
pub async fn rate_anew(
    conn: &mut Conn,
    user: UserId,
    (question, at): (QuestionId, Timestamp),
    rating: Rating,
    now: Timestamp,
) -> Result<(), DbError> {
    let Some(day) = retract(conn, user, question, at, now).await? else { return Ok(()) };
    log(conn, user, &[(question, Review::new(rating, at, day))]).await
}
