//! Today's work in a quiz, and all that it is worked out from.

use std::collections::{HashMap, HashSet};

use quizhall_core::day::Day;
use quizhall_core::id::QuestionId;
use quizhall_core::schedule::{Card, History, Memory, Pace, Plan, Study};

use super::cards::{self, Studied};
use super::plans::Learner;
use crate::bank::reviews::cards::{from_history, histories, own_model};
use crate::db::{Conn, DbError};

/// The questions whose answers say how this learner remembers the quiz.
const MOST_SAMPLED: usize = 1000;
/// The pace is of whole days, going back until they have at least so many questions.
const FEWEST_TIMED: usize = 200;

/// Hidden questions are no part of it.
pub struct Due {
    pub has_own_model: bool,
    plan: Plan,
    day: Day,
    memory: Memory,
    pace: Pace,
    questions: Vec<QuestionId>,
    cards: Vec<Option<Card>>,
    morning: Vec<Option<Card>>,
}

/// The questions of the latest days of study, and the first of those days. `seen` has each one's last day.
fn latest(mut seen: Vec<(QuestionId, Day)>) -> (Vec<QuestionId>, Option<Day>) {
    seen.sort_by_key(|&(_, day)| std::cmp::Reverse(day));
    let since = seen.iter().take(FEWEST_TIMED).map(|&(_, day)| day).min();
    (seen.into_iter().filter(|&(_, day)| Some(day) >= since).map(|(id, _)| id).take(MOST_SAMPLED).collect(), since)
}

impl Due {
    /// `all` is the whole quiz. Call it inside `App::heavy`.
    pub async fn load(conn: &mut Conn, learner: &Learner, all: &[Studied], day: Day) -> Result<Self, DbError> {
        let shown: Vec<&Studied> = all.iter().filter(|question| !question.marks.disabled).collect();
        let own_model = own_model(conn, learner.user).await?;
        let (has_own_model, model) = (own_model.is_some(), own_model.unwrap_or_default());

        // Nothing that was answered today may count, or the day's work would change as it is done.
        let is_done = |question: &Studied| question.card.is_some_and(|card| card.last_day >= day);
        let done: Vec<QuestionId> =
            shown.iter().filter(|question| is_done(question)).map(|question| question.id).collect();
        let mut before_today = HashMap::new();
        for some in done.chunks(MOST_SAMPLED) {
            let log = histories(conn, learner.user, some, Some(day)).await?;
            before_today.extend(log.iter().filter_map(|(&id, history)| Some((id, from_history(&model, history)?))));
        }
        let in_the_morning = |question: &&Studied| {
            if is_done(question) { before_today.get(&question.id).copied() } else { question.card }
        };
        let morning: Vec<Option<Card>> = shown.iter().map(in_the_morning).collect();

        let questions: Vec<QuestionId> = shown.iter().map(|question| question.id).collect();
        let seen = questions.iter().zip(&morning).filter_map(|(&id, card)| Some((id, card.as_ref()?.last_day)));
        let seen: Vec<(QuestionId, Day)> = seen.collect();
        let sample: Vec<QuestionId> =
            seen.iter().step_by(seen.len().div_ceil(MOST_SAMPLED).max(1)).map(|&(id, _)| id).collect();
        let (timed, since) = latest(seen);
        let log = histories(conn, learner.user, &[sample.as_slice(), &timed].concat(), Some(day)).await?;
        let of = |questions: &[QuestionId]| questions.iter().filter_map(|id| log.get(id)).collect::<Vec<&History>>();
        let reviews = of(&timed).into_iter().flat_map(|history| &history.reviews);
        Ok(Self {
            has_own_model,
            plan: learner.plan,
            day,
            memory: Memory::learn(model, of(&sample).into_iter(), day),
            pace: Pace::of(reviews.filter(|review| Some(review.day) >= since).map(|review| review.at).collect()),
            questions,
            cards: cards::of(shown),
            morning,
        })
    }

    pub fn study(&self) -> Study<'_> {
        let Self { plan, day, memory, pace, cards, morning, .. } = self;
        Study { plan: *plan, day: *day, memory, pace: *pace, cards, morning }
    }

    /// What is left of today's work among `wanted`, the most pressing first.
    pub fn among<'a>(&self, wanted: &[&'a Studied], all: &'a [Studied]) -> Vec<&'a Studied> {
        let wanted: HashSet<QuestionId> = wanted.iter().map(|question| question.id).collect();
        let all: HashMap<QuestionId, &Studied> = all.iter().map(|question| (question.id, question)).collect();
        let study = self.study();
        let left = study.left_among(&study.today(), |position| wanted.contains(&self.questions[position]));
        left.into_iter().filter_map(|position| all.get(&self.questions[position]).copied()).collect()
    }
}
