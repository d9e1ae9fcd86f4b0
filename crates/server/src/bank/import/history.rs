//! The reviews that come with a file. They are the importing person's alone, and each is logged once.

use std::collections::HashMap;

use quizhall_core::id::{QuestionId, UserId};
use quizhall_core::language::number;
use quizhall_core::schedule::{Rating, Review};
use quizhall_core::t;
use quizhall_core::time::{DAY, Timestamp};
use quizhall_formats::{Item, MAX_REVIEWS};

use crate::bank::questions::Incoming;
use crate::bank::reviews;
use crate::db::{Conn, DbError, Value, sql};
use crate::platform::error::ApiError;

/// So many reviews are written in about the time that one row of a question is.
pub const REVIEWS_PER_ROW: usize = 5;
/// Anki needs another millisecond for each review, so an export moves on those that were given together.
const MOST_DELAY_MS: i64 = 60_000;
/// A card is made from its whole log at each answer, so imports add to none that is this long.
const LONGEST_LOG: usize = 4000;
const QUESTIONS_PER_QUERY: usize = 500;

/// Takes out the reviews that lie ahead, which would outrank every real answer until then. Gives how many there were.
pub fn drop_future(item: &mut Item, now: Timestamp) -> usize {
    let (kept, due) =
        (item.history.partition_point(|review| review.at <= now + DAY), item.history.last().and_then(|last| last.due));
    let dropped = item.history.split_off(kept).len();
    item.history.last_mut().into_iter().for_each(|last| last.due = due);
    dropped
}

/// Both are in the order of their times.
fn lacking(history: &[Review], logged: &[(Timestamp, Rating)]) -> Vec<Review> {
    let (mut is_matched, mut start, mut new) = (vec![false; logged.len()], 0, Vec::new());
    for review in history {
        start += logged[start..].partition_point(|(at, _)| at.0 < review.at.0 - MOST_DELAY_MS);
        let near = start..logged.partition_point(|(at, _)| *at <= review.at);
        // The latest, since a review that was never moved has its very time.
        match near.rev().find(|&place| !is_matched[place] && logged[place].1 == review.rating) {
            Some(place) => is_matched[place] = true,
            None => new.push(*review),
        }
    }
    new.split_off(new.len().saturating_sub(LONGEST_LOG.saturating_sub(logged.len())))
}

/// Those of the reviews of questions in the pool that the learner's log lacks. One that they undid does not come back.
pub async fn unlogged(
    conn: &mut Conn,
    user: UserId,
    histories: Vec<(QuestionId, &[Review])>,
) -> Result<Vec<(QuestionId, Review)>, DbError> {
    let mut new = Vec::new();
    for step in histories.chunks(QUESTIONS_PER_QUERY) {
        let log = sql("SELECT question_id, reviewed_at, rating FROM reviews
             WHERE +user_id = $1 AND question_id IN ($2) AND rating IS NOT NULL ORDER BY reviewed_at");
        let mut logged = HashMap::<QuestionId, Vec<_>>::new();
        for (question, at, rating) in log.bind(user).bind(Value::ids(step.iter().map(|(id, _)| *id))).all(conn).await? {
            logged.entry(question).or_default().push((at, rating));
        }
        for &(id, history) in step {
            let logged = logged.entry(id).or_default();
            let lacking = lacking(history, logged);
            // Two cards can be one question.
            logged.extend(lacking.iter().map(|review| (review.at, review.rating)));
            logged.sort_by_key(|(at, _)| *at);
            new.extend(lacking.into_iter().map(|review| (id, review)));
        }
    }
    Ok(new)
}

/// The quota leaves answers out, since people give them slowly. A file does not.
pub async fn check_room(conn: &mut Conn, user: UserId, more: usize) -> Result<(), ApiError> {
    let count = sql("SELECT COUNT(*) FROM reviews WHERE user_id = $1").bind(user);
    if more == 0 || count.one::<(usize,)>(conn).await?.0 + more <= MAX_REVIEWS {
        return Ok(());
    }
    let message = t!(
        "Nothing was imported, because you would have more reviews than the limit of {max}. Export the package \
         without its scheduling information, or delete quizzes and empty the trash.",
        max = number(MAX_REVIEWS)
    );
    Err(ApiError::conflict("quota_exceeded", message))
}

/// Logs the whole history of questions that were just written under these `ids`.
pub async fn log_of_new(conn: &mut Conn, user: UserId, ids: &[QuestionId], new: &[&Incoming]) -> Result<(), DbError> {
    let histories =
        ids.iter().zip(new).map(|(&id, question)| question.item.history.iter().map(move |review| (id, *review)));
    let answers: Vec<_> = histories.flatten().collect();
    log(conn, user, &answers).await
}

/// `answers` are grouped by question.
pub async fn log(conn: &mut Conn, user: UserId, answers: &[(QuestionId, Review)]) -> Result<(), DbError> {
    for step in answers.chunks(LONGEST_LOG) {
        reviews::log(conn, user, step).await?;
    }
    Ok(())
}
