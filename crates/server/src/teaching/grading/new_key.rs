//! A question's corrected key, and what it makes of each student's answer with that student's own values.

use std::collections::{BTreeSet, HashMap};

use quizhall_core::exam::{Item, ItemQuestion, Settings};
use quizhall_core::id::{AttemptId, EvaluationId, PoolId};
use quizhall_core::points::Points;
use quizhall_core::question::check::Check;
use quizhall_core::question::{Content, Layout, Marking};
use quizhall_core::t;
use serde::Deserialize;

use crate::bank::prepared;
use crate::db::{Bind, Conn, DbError, Stored, Value, sql, update_rows};
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::teaching::exam::answers::{self, Answer};
use crate::teaching::exam::store::Evaluation;
use crate::teaching::exam::{checks, dealt};

/// So that no statement keeps a connection for long.
const ATTEMPTS_AT_ONCE: usize = 200;

/// An attempt, and all by which one can tell that its answer or its grade has changed.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Stamp {
    attempt: AttemptId,
    is_rehearsal: bool,
    revision: Option<i64>,
    grade_revision: Option<i64>,
    checks: Option<i64>,
    /// A phone adds a file without raising the revision.
    bytes: Option<i64>,
}

/// What the new key makes of one answer.
pub struct Regraded {
    pub points: Option<Points>,
    /// A grader gave points to it, or to a part of it.
    pub has_given_points: bool,
    /// Such points stand in place of the key's.
    pub is_overridden: bool,
    /// What is to be written, unless it is as stored.
    row: Option<[Value; 6]>,
}

pub struct NewKey {
    pub question: ItemQuestion,
    /// Where the pictures that it shows come from, if the course still reaches that pool.
    pub pool: Option<PoolId>,
    /// The variables whose correction does not reach some student.
    pub values_kept: BTreeSet<String>,
    pub answers: HashMap<AttemptId, Regraded>,
    met: HashMap<AttemptId, Stamp>,
    asked: Content,
    lettered_lists: Vec<(usize, Vec<usize>)>,
    evaluation: EvaluationId,
    worth: Points,
    settings: Settings,
}

pub fn unlike() -> ApiError {
    let message =
        t!("The new version would not show what the students saw, so their answers would mean something else. \
                   Change only the key, with no letters in a new explanation, or neutralise the item.");
    ApiError::conflict("view_changed", message)
}

impl NewKey {
    pub fn new(
        evaluation: &Evaluation,
        item: &Item,
        asked: &Content,
        question: ItemQuestion,
        pool: Option<PoolId>,
    ) -> Self {
        Self {
            lettered_lists: question.content.lettered_lists(),
            question,
            pool,
            values_kept: BTreeSet::new(),
            answers: HashMap::new(),
            met: HashMap::new(),
            asked: asked.clone(),
            evaluation: evaluation.id,
            worth: item.points,
            settings: evaluation.settings().clone(),
        }
    }

    /// The attempts that are new to it, or have changed since it met them. This is all that is read under the lock.
    pub async fn unmet(&self, conn: &mut Conn) -> Result<Vec<Stamp>, DbError> {
        let stamps =
            sql("SELECT a.id AS attempt, a.student_id IS NULL AS is_rehearsal, x.revision, x.grade_revision, x.checks,
                    octet_length(x.payload) AS bytes
             FROM attempts a LEFT JOIN answers x ON x.attempt_id = a.id AND x.item_question_id = $2
             WHERE a.evaluation_id = $1 AND a.stripped_at IS NULL ORDER BY a.id");
        let mut stamps: Vec<Stamp> = stamps.bind(self.evaluation).bind(self.question.id).all(conn).await?;
        stamps.retain(|stamp| self.met.get(&stamp.attempt) != Some(stamp));
        Ok(stamps)
    }

    /// Refuses a key that does not fit what one student was given, whether or not they have answered.
    fn check(&mut self, layout: &Layout) -> Result<(), ApiError> {
        let ItemQuestion { content, moves, .. } = &self.question;
        // Words such as "so B is right" would be untrue for a student who saw the choices in another order.
        let is_otherwise = |(list, order): &(usize, Vec<usize>)| {
            moves.as_ref().is_some_and(|moves| layout.after(moves).list(*list) != order)
        };
        if self.lettered_lists.iter().any(is_otherwise) {
            return Err(unlike());
        }
        if !content.variation.is_empty() {
            content.check_values(&layout.values).map_err(|mut invalid| {
                invalid.message =
                    t!("This does not work with the values that a student has. {reason}", reason = invalid.message);
                invalid
            })?;
            self.values_kept.extend(content.values_kept(&self.asked, &layout.values).into_iter().map(str::to_owned));
        }
        Ok(())
    }

    fn regraded(
        &self,
        marking: Marking,
        layout: &Layout,
        mut answer: Answer,
        checks: &[Check],
    ) -> Result<Regraded, ApiError> {
        let config = &self.question.content.config;
        if answer.has_points_by_part() && !self.question.content.is_weighted_like(&self.asked) {
            let message = t!("A grader has given points to its parts, so their weights cannot change.");
            return Err(ApiError::conflict("weights_changed", message));
        }
        let (worth, drawn) = (self.worth, &layout.values);
        let tried = self.question.retried(worth, &self.settings, marking, drawn, checks).map_err(|_| unlike())?;
        let (computed, verdicts) = if config.rules().is_graded_by_key() {
            self.question.score(worth, marking, drawn, &answer.payload.0, tried.as_ref()).map_err(|_| unlike())?
        } else {
            (answer.computed, answer.verdicts().to_vec())
        };
        let is_as_stored =
            computed == answer.computed && verdicts == answer.verdicts() && tried.as_ref() == answer.tried();
        (answer.computed, answer.verdicts, answer.tried) = (computed, Some(Stored(verdicts)), tried.map(Stored));
        if answer.has_points_by_part() {
            answer.given = answer.given_by_parts(config, self.worth);
        }
        let mut parts = config.leaves().zip(answer.part_grades());
        let Answer { attempt_id, item_question_id, given, verdicts, tried, .. } = &answer;
        Ok(Regraded {
            points: answer.points(),
            has_given_points: answer.is_graded_whole() || answer.has_points_by_part(),
            is_overridden: answer.is_graded_whole() && config.rules().is_graded_by_key()
                || parts.any(|(part, grade)| grade.points.is_some() && part.rules().is_graded_by_key()),
            row: (!is_as_stored).then(|| {
                [
                    attempt_id.value(),
                    item_question_id.value(),
                    computed.value(),
                    given.value(),
                    verdicts.value(),
                    tried.value(),
                ]
            }),
        })
    }

    /// Checks these attempts and grades their answers. It is heavy work. An answer that changes after its stamp was read
    /// is unmet again.
    pub async fn meet(&mut self, app: &App, conn: &mut Conn, stamps: Vec<Stamp>) -> Result<(), ApiError> {
        if stamps.is_empty() {
            return Ok(());
        }
        let prepared = prepared::of(app, self.question.content.config.rules().patterns()).await;
        let (marking, id) =
            (Marking { prepared: &prepared, negative_marking: self.settings.negative_marking }, self.question.id);
        for some in stamps.chunks(ATTEMPTS_AT_ONCE) {
            let ids = Value::ids(some.iter().map(|stamp| stamp.attempt));
            let layouts = dealt::layouts(conn, &ids, id).await?;
            for stamp in some {
                // A rehearsal counts nowhere, so it stands in no correction's way.
                if let Some(layout) = layouts.get(&stamp.attempt).filter(|_| !stamp.is_rehearsal) {
                    self.check(layout)?;
                }
                self.met.insert(stamp.attempt, stamp.clone());
            }
            let saved = answers::answers().with("WHERE a.id IN ($?)", &ids).with("AND x.item_question_id = $?", id);
            let saved: Vec<Answer> = saved.all(conn).await?;
            let mut checks = checks::of_question(conn, &ids, id).await?;
            for answer in saved {
                let attempt = answer.attempt_id;
                let Some(layout) = layouts.get(&attempt) else { continue };
                let checks = checks.remove(&attempt).unwrap_or_default();
                self.answers.insert(attempt, self.regraded(marking, layout, answer, &checks)?);
            }
        }
        Ok(())
    }

    /// Writes the answers that it changes, many to a statement.
    pub async fn store(&mut self, conn: &mut Conn) -> Result<(), DbError> {
        let rows = self.answers.values_mut().filter_map(|answer| answer.row.take()).collect();
        let set = "answers SET computed = changed.column3, given = changed.column4, verdicts = changed.column5,
             tried = changed.column6";
        let matching = "attempt_id = changed.column1 AND item_question_id = changed.column2
             AND (SELECT stripped_at FROM attempts WHERE id = changed.column1) IS NULL";
        update_rows(conn, set, matching, rows).await
    }
}
