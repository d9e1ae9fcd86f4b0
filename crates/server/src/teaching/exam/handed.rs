//! Which questions and answers are open to a grader.
//!
//! A grader knows an answer only by a random alias, which they get when it is handed to them. An attempt's own id would
//! let them pick a friend's work, and add up one student's points across the questions.

use std::collections::HashMap;

use hashlink::LinkedHashMap;
use quizhall_core::access::StaffRole;
use quizhall_core::id::{AttemptId, ItemId, ItemQuestionId, UserId};
use quizhall_core::question::Config;
use quizhall_core::t;
use serde::de::IgnoredAny;

use super::rows::Attempt;
use super::store::Evaluation;
use super::{access, papers};
use crate::db::{Bind, Conn, DbError, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::chance::random_number;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::gate::Caller;

/// Aliases lie between this and its double: above any id, and still exact in JavaScript.
const LEAST_ALIAS: i64 = 1 << 52;

/// Who each item is given to, of those who still mark in the course. Any other item is for everyone.
pub async fn markers(conn: &mut Conn, evaluation: &Evaluation) -> Result<HashMap<ItemId, Vec<UserId>>, DbError> {
    let rows = sql("SELECT m.item_id, m.user_id FROM evaluation_items i JOIN question_markers m ON m.item_id = i.id
         WHERE i.evaluation_id = $1 AND m.user_id IN (SELECT user_id FROM course_seats WHERE course_id = $2) ORDER BY m.user_id");
    let mut markers = HashMap::<ItemId, Vec<UserId>>::new();
    for (item, user) in rows.bind(evaluation.id).bind(evaluation.course_id).all(conn).await? {
        markers.entry(item).or_default().push(user);
    }
    Ok(markers)
}

/// A grader's questions: those that a person grades, and that are not given to others.
pub async fn questions_of(app: &App, grader: UserId, evaluation: &Evaluation) -> Result<Vec<ItemQuestionId>, DbError> {
    let paper = papers::of(app, evaluation).await?;
    let markers = markers(&mut app.db.lookup(), evaluation).await?;
    let own = paper.questions().filter(|(item, question)| {
        question.content.config.rules().is_graded_by_hand()
            && markers.get(&item.id).is_none_or(|markers| markers.contains(&grader))
    });
    Ok(own.map(|(_, question)| question.id).collect())
}

pub async fn may_mark(
    app: &App,
    caller: &Caller,
    role: StaffRole,
    evaluation: &Evaluation,
    question: ItemQuestionId,
) -> Result<bool, DbError> {
    Ok(role > StaffRole::Grader || questions_of(app, caller.user, evaluation).await?.contains(&question))
}

/// A grader overrides no key, so they give no points to a whole question of parts either.
pub fn check_part(role: StaffRole, config: &Config, part: Option<usize>) -> Result<(), ApiError> {
    if role > StaffRole::Grader || config.open_at(part).is_some() {
        return Ok(());
    }
    Err(ApiError::forbidden("role_required", t!("A grader gives points only to an open answer, or to an open part.")))
}

/// The attempt of an answer that the caller may mark.
pub struct Handed {
    pub evaluation: Evaluation,
    pub attempt: Attempt,
    pub role: StaffRole,
}

async fn by_alias(app: &App, caller: &Caller, alias: AttemptId) -> Result<Option<(Handed, ItemQuestionId)>, ApiError> {
    if alias.0 < LEAST_ALIAS {
        return Ok(None);
    }
    let row = sql("SELECT attempt_id, item_question_id FROM answer_aliases WHERE alias = $1 AND user_id = $2");
    let row = row.bind(alias).bind(caller.user).optional(&mut app.db.lookup()).await?;
    let Some((id, question)) = row else { return Ok(None) };
    let (evaluation, attempt, role) = access::with_role(app, caller, id, StaffRole::Grader).await?;
    let is_open = may_mark(app, caller, role, &evaluation, question).await?;
    Ok(is_open.then_some((Handed { evaluation, attempt, role }, question)))
}

/// The answer that one of the caller's aliases stands for, while it is open to them.
pub async fn resolve(
    app: &App,
    caller: &Caller,
    alias: AttemptId,
) -> Result<Option<(AttemptId, ItemQuestionId)>, ApiError> {
    Ok(by_alias(app, caller, alias).await?.map(|(handed, question)| (handed.attempt.id, question)))
}

/// `id` is an attempt's for an assistant or an owner, and an alias for a grader.
pub async fn answer(app: &App, caller: &Caller, id: AttemptId, question: ItemQuestionId) -> Result<Handed, ApiError> {
    if let Some((handed, own)) = by_alias(app, caller, id).await? {
        return if own == question { Ok(handed) } else { Err(missing(Sought::Attempt)) };
    }
    let (evaluation, attempt, role) = access::with_role(app, caller, id, StaffRole::Assistant).await?;
    Ok(Handed { evaluation, attempt, role })
}

/// How one person knows the answers to one question.
pub enum Names {
    Ids,
    /// Each attempt's alias, in the order in which they were handed out.
    Aliases(LinkedHashMap<AttemptId, AttemptId>),
}

impl Names {
    pub async fn read(
        conn: &mut Conn,
        user: UserId,
        role: StaffRole,
        question: ItemQuestionId,
    ) -> Result<Self, DbError> {
        if role > StaffRole::Grader {
            return Ok(Self::Ids);
        }
        let aliases = sql(
            "SELECT attempt_id, alias FROM answer_aliases WHERE user_id = $1 AND item_question_id = $2 ORDER BY id",
        );
        Ok(Self::Aliases(aliases.bind(user).bind(question).all::<(_, _)>(conn).await?.into_iter().collect()))
    }

    pub fn of(&self, attempt: AttemptId) -> Option<AttemptId> {
        let Self::Aliases(aliases) = self else { return Some(attempt) };
        aliases.get(&attempt).copied()
    }

    pub fn attempt(&self, name: AttemptId) -> Option<AttemptId> {
        let Self::Aliases(aliases) = self else { return Some(name) };
        aliases.iter().find(|&(_, &alias)| alias == name).map(|(&attempt, _)| attempt)
    }

    /// Stores an alias for each of these that needs one. Read the names again after it.
    pub async fn add(
        &self,
        conn: &mut Conn,
        user: UserId,
        question: ItemQuestionId,
        attempts: impl IntoIterator<Item = AttemptId>,
    ) -> Result<(), ApiError> {
        let mut rows = Vec::new();
        for attempt in attempts.into_iter().filter(|&attempt| self.of(attempt).is_none()) {
            let alias = LEAST_ALIAS + random_number()?.cast_signed().rem_euclid(LEAST_ALIAS);
            rows.push([alias.value(), user.value(), question.value(), attempt.value()]);
        }
        let into = "answer_aliases (alias, user_id, item_question_id, attempt_id)";
        insert_rows::<IgnoredAny>(conn, into, rows, "ON CONFLICT (user_id, item_question_id, attempt_id) DO NOTHING")
            .await?;
        Ok(())
    }
}
