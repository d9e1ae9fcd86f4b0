//! What is left of today's work in a quiz.

use quizhall_core::day::Day;
use quizhall_core::schedule::Plan;

use super::cards::{self, Studied};
use super::plans::Learner;
use crate::db::{Conn, DbError};

pub struct Due {
    plan: Plan,
    today: Day,
}

impl Due {
    /// `all` is the whole quiz. Call it inside `App::heavy`.
    pub async fn load(_conn: &mut Conn, learner: &Learner, _all: &[Studied], today: Day) -> Result<Self, DbError> {
        Ok(Self { plan: learner.plan, today })
    }

    /// The day's caps hold for the whole quiz, so what was done elsewhere in it counts against them.
    pub fn among<'a>(&self, wanted: &[&'a Studied], all: &'a [Studied]) -> Vec<&'a Studied> {
        let Self { plan, today } = self;
        let (new, reviews) = plan.caps(&cards::of(all.iter().filter(|question| !question.marks.disabled)), *today);
        let is_done = |question: &&Studied| question.card.is_some_and(|card| card.last_day >= *today);
        let done = all.iter().filter(|question| !question.marks.disabled).filter(is_done);
        let counted: Vec<&Studied> = wanted.iter().copied().filter(|question| !is_done(question)).chain(done).collect();
        let capped = Plan { new_per_day: Some(new), reviews_per_day: Some(reviews), ..*plan };
        let queue = capped.queue(&cards::of(counted.iter().copied()), *today);
        queue.into_iter().filter_map(|position| counted.get(position).copied()).collect()
    }
}
