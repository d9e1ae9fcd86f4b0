//! Storing answers and checks that are graded already. However many wait, a batch takes the same few statements.

use std::collections::HashMap;

use http::StatusCode;
use quizhall_api::attempts::{Receipt, SavedAnswer};
use quizhall_core::exam::{GRACE, State};
use quizhall_core::id::{AttemptId, EvaluationId, UserId};
use quizhall_core::question::is_blank;
use quizhall_core::question::open::files_of;
use quizhall_core::t;
use quizhall_core::time::Timestamp;

use super::batch_answers::Answers;
use super::graded::GradedAnswer;
use crate::db::{Conn, Value, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::queue::{Replies, Write, unless_failed};
use crate::teaching::exam::rows::{self, Attempt};
use crate::teaching::exam::store::{self, Evaluation};
use crate::teaching::exam::{papers, part_grades};
use crate::teaching::room::devices::{self, Standing};
use crate::teaching::room::{Visit, guard};

pub struct Save {
    pub attempt: AttemptId,
    pub user: UserId,
    pub visit: Visit,
    pub arrived_at: Timestamp,
    /// A heartbeat has none.
    pub answer: Option<GradedAnswer>,
}

pub enum Saving {
    Done(Receipt),
    /// This newer answer is stored.
    Overtaken(SavedAnswer),
    /// It would change what a check has locked of this stored answer.
    Locked(SavedAnswer),
    /// Its key, its checks or its files from a phone have changed since it was graded, or the answer that it checks.
    Outdated,
    /// Nothing was stored, because the attempt of this evaluation must first move to the device that sent it.
    NewDevice(EvaluationId),
}

/// A pause stops only what `writes` an answer.
pub fn check_in_time(
    evaluation: &Evaluation,
    attempt: &Attempt,
    arrived_at: Timestamp,
    writes: bool,
) -> Result<(), ApiError> {
    let is_past = |moment: Option<Timestamp>| moment.is_some_and(|moment| arrived_at > moment + GRACE);
    let is_too_late = match attempt.saves_until {
        Some(until) => arrived_at > until || evaluation.state == State::Released,
        None => is_past(attempt.running_deadline(evaluation)),
    };
    if is_too_late {
        return Err(ApiError::new(
            StatusCode::GONE,
            "attempt_closed",
            t!("This attempt has ended. What was saved before counts."),
        ));
    }
    if writes && is_past(attempt.paused_at(evaluation)) {
        return Err(ApiError::new(
            StatusCode::LOCKED,
            "evaluation_paused",
            t!("Your teacher has paused it. Send this again when it goes on."),
        ));
    }
    Ok(())
}

impl Save {
    fn is_from_phone(&self) -> bool {
        self.answer.as_ref().is_some_and(GradedAnswer::is_from_phone)
    }

    /// The guards. It reads nothing for the device that the attempt is open on.
    async fn standing(
        &self,
        app: &App,
        conn: &mut Conn,
        evaluation: &Evaluation,
        attempt: &Attempt,
    ) -> Result<Standing, ApiError> {
        // Its link has passed the guards in its place.
        if self.is_from_phone() {
            return Ok(Standing::Holder);
        }
        // That the attempt has ended matters more to a page than where it is.
        let in_time = || check_in_time(evaluation, attempt, self.arrived_at, false);
        guard::check_place(app, &self.visit, evaluation, Some(attempt))
            .or_else(|refusal| in_time().and(Err(refusal)))?;
        Ok(devices::standing(conn, &self.visit, evaluation, attempt).await?)
    }

    fn apply<'a>(
        &'a self,
        evaluation: &Evaluation,
        attempt: &Attempt,
        standing: Standing,
        answers: &mut Answers<'a>,
        now: Timestamp,
    ) -> Result<Saving, ApiError> {
        let in_time = || check_in_time(evaluation, attempt, self.arrived_at, false);
        let after_moves = match standing {
            Standing::New if attempt.ended_at.is_none() && in_time().is_ok() => {
                return Ok(Saving::NewDevice(evaluation.id));
            }
            Standing::New | Standing::Holder => attempt.moves,
            Standing::Earlier { left_by } => left_by.saturating_sub(1),
        };
        let (is_elsewhere, deadline) = (after_moves < attempt.moves, attempt.deadline(evaluation));
        let receipt = |revision| Ok(Saving::Done(Receipt { revision, is_elsewhere, deadline, server_now: now }));
        let Some(graded) = &self.answer else {
            return in_time().and_then(|()| if is_elsewhere { Err(devices::other_device()) } else { receipt(0) });
        };
        let (key, answer) = ((attempt.id, graded.item), &graded.answer);
        let phone_rows = answers.phone_rows.get(&key).map_or(&[][..], Vec::as_slice);
        if graded
            .phone
            .as_ref()
            .is_some_and(|phone| phone.known != phone_rows || answers.phone_changes.contains_key(&key))
        {
            return Ok(Saving::Outdated);
        }
        let (stored, is_check) = (answers.stored.get(&key), graded.new_check.is_some());
        // These two work on the stored answer, and keep its revision.
        let is_in_place = is_check || graded.is_from_phone();
        let is_from_later_device = answers.after_moves.get(&key).is_some_and(|&theirs| theirs > after_moves);
        let newer =
            stored.filter(|stored| (stored.revision >= answer.revision || is_from_later_device) && !is_in_place);
        // A page that missed the receipt may ask for it again however late.
        if newer == Some(answer) {
            return receipt(answer.revision);
        }
        check_in_time(evaluation, attempt, self.arrived_at, true)?;
        if let Some(newer) = newer {
            return Ok(Saving::Overtaken(newer.clone()));
        }
        if graded.paper_revision != evaluation.revision
            || graded.checks != answers.checks.get(&key).copied().unwrap_or(0)
            || is_in_place && stored.map_or(0, |stored| stored.revision) != answer.revision
            || is_check && stored.is_none_or(|stored| files_of(&stored.payload) != files_of(&answer.payload))
        {
            return Ok(Saving::Outdated);
        }
        if let Some(stored) = stored.filter(|_| graded.is_locked) {
            return Ok(Saving::Locked(stored.clone()));
        }
        if stored.map_or(!is_blank(&answer.payload), |stored| stored.payload != answer.payload) {
            answers.changed_at.insert(key, self.arrived_at);
        }
        answers.checks.insert(key, graded.checks_after());
        if !graded.is_from_phone() {
            answers.after_moves.insert(key, after_moves);
        }
        let phone_change = graded.phone.as_ref().filter(|phone| phone.added.is_some() || !phone.taken.is_empty());
        answers.phone_changes.extend(phone_change.map(|phone| (key, phone)));
        answers.changed.insert(key, graded);
        answers.stored.insert(key, answer.clone());
        answers.with_late_changes.extend(attempt.ended_at.map(|_| evaluation.id));
        receipt(answer.revision)
    }
}

impl Write for Save {
    type Reply = Saving;

    /// One statement takes all the locks, in order, and so saves stay in the order in which they were queued.
    fn lock_order(&self) -> i64 {
        0
    }

    fn bytes(&self) -> usize {
        self.answer.as_ref().map_or(0, |graded| graded.json.len())
    }

    async fn run_all(app: &App, conn: &mut Conn, saves: &[Self]) -> Result<Replies<Self>, ApiError> {
        let ids = Value::ids(saves.iter().map(|save| save.attempt));
        let locked =
            store::select().with("WHERE id IN (SELECT evaluation_id FROM attempts WHERE id IN ($?)) ORDER BY id", &ids);
        let evaluations: Vec<Evaluation> = locked.locking().all(conn).await?;
        let attempts: Vec<Attempt> = rows::attempts().with("WHERE a.id IN ($?)", &ids).all(conn).await?;
        let attempts: HashMap<AttemptId, Attempt> = attempts.into_iter().map(|attempt| (attempt.id, attempt)).collect();
        let graded: Vec<_> = saves.iter().filter_map(|save| Some((save.attempt, save.answer.as_ref()?))).collect();
        let (mut answers, mut seen, now) = (Answers::read(conn, &graded).await?, Vec::new(), app.now());
        let mut replies = Vec::with_capacity(saves.len());
        for save in saves {
            let attempt = attempts.get(&save.attempt).filter(|attempt| attempt.holder == Some(save.user));
            let evaluation =
                attempt.and_then(|attempt| evaluations.iter().find(|known| known.id == attempt.evaluation_id));
            let Some((evaluation, attempt)) = evaluation.zip(attempt) else {
                replies.push(Err(missing(Sought::Attempt)));
                continue;
            };
            let standing = unless_failed(save.standing(app, conn, evaluation, attempt).await)?;
            seen.extend((matches!(standing, Ok(Standing::Holder)) && !save.is_from_phone()).then_some(attempt.id));
            replies.push(standing.and_then(|standing| save.apply(evaluation, attempt, standing, &mut answers, now)));
        }
        let graded_by_part = std::mem::take(&mut answers.graded_by_part);
        answers.write_checks(conn, now).await?;
        answers.write_phone_files(conn).await?;
        answers.write(conn).await?;
        for (key @ (attempt, _), before) in graded_by_part {
            let is_its = |known: &&Evaluation| attempts.get(&attempt).is_some_and(|it| it.evaluation_id == known.id);
            let Some(evaluation) = evaluations.iter().find(is_its) else { continue };
            part_grades::follow(conn, &*papers::of(app, evaluation).await?, key, &before).await?;
        }
        // A page is at work on it again, so whatever one said as it was left no longer holds.
        let heard = sql(
            "UPDATE attempts SET seen_at = $1, has_unsent = CASE WHEN ended_at IS NOT NULL THEN has_unsent END WHERE id IN ($2)",
        );
        heard.bind(now).bind(Value::ids(seen)).run(conn).await?;
        Ok(replies)
    }
}
