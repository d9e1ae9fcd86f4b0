//! The points of a whole evaluation. Every total and grade that anyone is shown is worked out here.

use std::collections::HashMap;

use quizhall_api::grading::Outcome;
use quizhall_core::exam::{Keep, Paper, Place, Settings};
use quizhall_core::id::{AttemptId, ItemId, ItemQuestionId, StudentId};
use quizhall_core::points::Points;

use super::papers;
use super::rows::{self, Attempt, Seat};
use super::store::Evaluation;
use crate::db::{Conn, DbError, sql};

/// One question of one attempt.
pub struct Mark {
    pub item: ItemId,
    pub question: ItemQuestionId,
    /// `None` waits for a grader.
    pub points: Option<Points>,
    pub counts: bool,
}

impl Mark {
    pub fn of(place: &Place, points: Option<Points>) -> Self {
        Self { item: place.item.id, question: place.question.id, points, counts: !place.item.neutralised }
    }

    /// What it adds to the total.
    pub fn counted(&self) -> Option<Points> {
        if self.counts { self.points } else { Some(Points::ZERO) }
    }
}

pub fn outcome(attempt_id: AttemptId, marks: &[Mark], paper: &Paper, settings: &Settings) -> Outcome {
    let total = marks.iter().filter_map(Mark::counted).sum::<Points>().max(Points::ZERO);
    let (maximum, ungraded) = (paper.maximum(), marks.iter().filter(|mark| mark.counted().is_none()).count());
    Outcome {
        attempt_id,
        total,
        maximum,
        ungraded,
        grade: settings.grading_scale.grade(total, maximum).filter(|_| ungraded == 0),
    }
}

/// An attempt that has ended.
pub struct Script {
    pub attempt: Attempt,
    pub marks: Vec<Mark>,
    pub outcome: Outcome,
    by_item: HashMap<ItemId, Option<Points>>,
}

impl Script {
    fn new(attempt: Attempt, marks: Vec<Mark>, outcome: Outcome) -> Self {
        let mut by_item = HashMap::new();
        for mark in &marks {
            let sum = by_item.entry(mark.item).or_insert(Some(Points::ZERO));
            *sum = [*sum, mark.counted()].into_iter().sum();
        }
        Self { attempt, marks, outcome, by_item }
    }

    pub fn points_of(&self, item: ItemId) -> Option<Points> {
        self.by_item.get(&item).copied().unwrap_or(Some(Points::ZERO))
    }
}

pub struct Sheet {
    pub paper: Paper,
    /// By name, without those who were removed and never began.
    pub seats: Vec<Seat>,
    pub scripts: Vec<Script>,
    /// Oldest first, ended or not.
    pub attempt_ids: HashMap<StudentId, Vec<AttemptId>>,
    pub has_open_attempts: bool,
    kept: HashMap<StudentId, usize>,
}

impl Sheet {
    pub async fn read(conn: &mut Conn, evaluation: &Evaluation) -> Result<Self, DbError> {
        let (paper, settings) = (papers::read(conn, evaluation.id).await?, evaluation.settings());
        let attempts: Vec<Attempt> =
            rows::attempts_of(evaluation.id).then("AND a.student_id IS NOT NULL ORDER BY a.id").all(conn).await?;
        let earned = sql("SELECT x.attempt_id, x.item_question_id, COALESCE(x.given, x.computed)
             FROM attempts a JOIN answers x ON x.attempt_id = a.id WHERE a.evaluation_id = $1 AND a.ended_at IS NOT NULL");
        let earned: HashMap<(AttemptId, ItemQuestionId), Option<Points>> = earned
            .bind(evaluation.id)
            .all(conn)
            .await?
            .into_iter()
            .map(|(attempt, item, points)| ((attempt, item), points))
            .collect();

        let has_open_attempts = attempts.iter().any(|attempt| attempt.ended_at.is_none());
        let (mut scripts, mut kept, mut attempt_ids) =
            (Vec::<Script>::new(), HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (student, attempt) in attempts.into_iter().filter_map(|attempt| Some((attempt.student_id?, attempt))) {
            attempt_ids.entry(student).or_default().push(attempt.id);
            if attempt.ended_at.is_none() {
                continue;
            }
            let mark = |place: &Place| {
                Mark::of(place, earned.get(&(attempt.id, place.question.id)).copied().unwrap_or(Some(Points::ZERO)))
            };
            let marks: Vec<Mark> = paper.places(settings, attempt.seed).iter().map(mark).collect();
            let outcome = outcome(attempt.id, &marks, &paper, settings);
            let best =
                kept.get(&student).and_then(|&position: &usize| scripts.get(position)).map(|best| best.outcome.total);
            if settings.keep == Keep::Last || Some(outcome.total) > best {
                kept.insert(student, scripts.len());
            }
            scripts.push(Script::new(attempt, marks, outcome));
        }
        let mut seats = rows::seats(conn, evaluation, None).await?;
        seats.retain(|seat| !seat.removed || attempt_ids.contains_key(&seat.id));
        Ok(Self { paper, seats, scripts, attempt_ids, has_open_attempts, kept })
    }

    /// The attempt that counts for a student.
    pub fn kept(&self, student: StudentId) -> Option<&Script> {
        self.scripts.get(*self.kept.get(&student)?)
    }
}
