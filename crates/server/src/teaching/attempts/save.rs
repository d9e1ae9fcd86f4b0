//! Saving answers. However many wait, a batch of them takes the same few statements.

use std::collections::HashMap;

use http::StatusCode;
use quizhall_api::attempts::{Receipt, SavedAnswer, StaleAnswer};
use quizhall_core::Invalid;
use quizhall_core::exam::{GRACE, Paper, State};
use quizhall_core::id::{AttemptId, EvaluationId, ItemQuestionId, UserId};
use quizhall_core::points::Points;
use quizhall_core::question::is_blank;
use quizhall_core::time::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::db::{Bind, Conn, Stored, Value, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, missing};
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, OrConflict, Path};
use crate::platform::queue::{Job, Replies};
use crate::teaching::exam::rows::{self, Attempt};
use crate::teaching::exam::store::Evaluation;

const MAX_PAYLOAD_BYTES: usize = 512 * 1024;
/// The largest whole number that a browser holds exactly.
const MAX_REVISION: i64 = (1 << 53) - 1;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AnswerPath {
    pub id: AttemptId,
    pub item_id: ItemQuestionId,
}

pub struct Save {
    attempt: AttemptId,
    user: UserId,
    arrived_at: Timestamp,
    /// A heartbeat has none.
    answer: Option<(ItemQuestionId, SavedAnswer)>,
    bytes: usize,
}

type Saved = OrConflict<Receipt, StaleAnswer>;
type Key = (AttemptId, ItemQuestionId);

/// The answers that a batch is about, and what those that it changes now earn.
#[derive(Default)]
struct Answers {
    stored: HashMap<Key, SavedAnswer>,
    changed: HashMap<Key, Option<Points>>,
}

impl Save {
    fn check_in_time(&self, evaluation: &Evaluation, attempt: &Attempt) -> Result<(), ApiError> {
        let is_past = |moment: Option<Timestamp>| moment.is_some_and(|moment| self.arrived_at > moment + GRACE);
        let is_final = !attempt.timed_out || evaluation.state == State::Released;
        if attempt.ended_at.is_some() && (is_final || is_past(attempt.ended_at))
            || is_past(attempt.running_deadline(evaluation))
        {
            return Err(ApiError::new(
                StatusCode::GONE,
                "attempt_closed",
                "This attempt has ended. What was saved before counts.",
            ));
        }
        if self.answer.is_some() && is_past(attempt.paused_at(evaluation)) {
            return Err(ApiError::new(
                StatusCode::LOCKED,
                "evaluation_paused",
                "Your teacher has paused it. Send this again when it goes on.",
            ));
        }
        Ok(())
    }

    fn apply(
        &self,
        evaluation: &Evaluation,
        paper: &Paper,
        attempt: &Attempt,
        answers: &mut Answers,
        now: Timestamp,
    ) -> Result<Saved, ApiError> {
        let receipt = |revision| {
            Ok(OrConflict::Done(Receipt { revision, deadline: attempt.deadline(evaluation), server_now: now }))
        };
        let Some((item, answer)) = &self.answer else {
            return self.check_in_time(evaluation, attempt).and_then(|()| receipt(0));
        };
        self.check_in_time(evaluation, attempt)?;
        let places = paper.places(evaluation.settings(), attempt.seed);
        let place = places.iter().find(|place| place.question.id == *item).ok_or_else(|| missing("item"))?;
        let key = (attempt.id, *item);
        match answers.stored.get(&key).filter(|stored| stored.revision >= answer.revision) {
            Some(stored) if stored == answer => {}
            Some(stored) => {
                let message = "A newer answer is stored, perhaps from another tab.";
                return Ok(OrConflict::Conflict(StaleAnswer {
                    error: "stale_revision",
                    message,
                    details: stored.clone(),
                }));
            }
            None => {
                answers.changed.insert(key, place.grade(&answer.payload)?.0);
                answers.stored.insert(key, answer.clone());
            }
        }
        receipt(answer.revision)
    }
}

impl Answers {
    async fn read(conn: &mut Conn, jobs: &[Save]) -> Result<Self, ApiError> {
        let keys = jobs.iter().filter_map(|job| Some([job.attempt.value(), job.answer.as_ref()?.0.value()]));
        let query = sql("SELECT x.attempt_id, x.item_question_id, x.payload, x.revision, x.flagged FROM");
        let Some(query) = query.values(keys.collect()) else { return Ok(Self::default()) };
        let rows = query
            .then("AS wanted JOIN answers x ON x.attempt_id = wanted.column1 AND x.item_question_id = wanted.column2");
        let entry = |(attempt, item, Stored(payload), revision, flagged)| {
            ((attempt, item), SavedAnswer { payload, revision, flagged })
        };
        Ok(Self { stored: rows.all(conn).await?.into_iter().map(entry).collect(), ..Self::default() })
    }

    async fn write(self, conn: &mut Conn) -> Result<(), ApiError> {
        let row = |(key, computed): (&Key, &Option<Points>)| {
            let SavedAnswer { payload, revision, flagged } = self.stored.get(key)?;
            let text = Value::Text(Some(payload.to_string()));
            Some([
                key.0.value(),
                key.1.value(),
                revision.value(),
                flagged.value(),
                is_blank(payload).value(),
                computed.value(),
                text,
            ])
        };
        let into = "answers (attempt_id, item_question_id, revision, flagged, is_blank, computed, payload)";
        // In a reopened attempt, what a grader gave holds only for the answer that they read.
        let update = "ON CONFLICT (attempt_id, item_question_id) DO UPDATE SET revision = excluded.revision, flagged = excluded.flagged,
            is_blank = excluded.is_blank, computed = excluded.computed, payload = excluded.payload,
            given = CASE WHEN answers.payload = excluded.payload THEN answers.given END,
            comment = CASE WHEN answers.payload = excluded.payload THEN answers.comment END,
            grade_revision = answers.grade_revision + CASE WHEN answers.payload = excluded.payload THEN 0 ELSE 1 END";
        insert_rows::<IgnoredAny>(conn, into, self.changed.iter().filter_map(row).collect(), update).await?;
        Ok(())
    }
}

impl Job for Save {
    type Reply = Saved;

    /// One statement takes all the locks, in order, and so saves stay in the order of their arrival.
    fn lock_order(&self) -> i64 {
        0
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    async fn run_all(app: &App, conn: &mut Conn, jobs: &[Self]) -> Result<Replies<Self>, ApiError> {
        let ids = Value::ids(jobs.iter().map(|job| job.attempt));
        let locked = sql(
            "SELECT * FROM evaluations WHERE id IN (SELECT evaluation_id FROM attempts WHERE id IN ($1)) ORDER BY id",
        );
        let mut evaluations = HashMap::<EvaluationId, _>::new();
        for evaluation in locked.bind(&ids).locking().all::<Evaluation>(conn).await? {
            evaluations.insert(evaluation.id, (app.papers.of(conn, &evaluation).await?, evaluation));
        }
        let attempts: Vec<Attempt> = rows::attempts().with("WHERE a.id IN ($?)", &ids).all(conn).await?;
        let attempts: HashMap<AttemptId, Attempt> = attempts.into_iter().map(|attempt| (attempt.id, attempt)).collect();
        let (mut answers, mut seen, now) = (Answers::read(conn, jobs).await?, Vec::new(), app.now());
        let reply = |job: &Self| {
            let attempt = attempts
                .get(&job.attempt)
                .filter(|attempt| attempt.holder == Some(job.user))
                .ok_or_else(|| missing("attempt"))?;
            let (paper, evaluation) = evaluations.get(&attempt.evaluation_id).ok_or_else(|| missing("attempt"))?;
            seen.push(attempt.id);
            job.apply(evaluation, paper, attempt, &mut answers, now)
        };
        let replies = jobs.iter().map(reply).collect();
        answers.write(conn).await?;
        sql("UPDATE attempts SET seen_at = $1 WHERE id IN ($2)").bind(now).bind(Value::ids(seen)).run(conn).await?;
        Ok(replies)
    }
}

pub async fn save(
    app: App,
    caller: Caller,
    Path(AnswerPath { id, item_id }): Path<AnswerPath>,
    Json(answer): Json<SavedAnswer>,
) -> Result<Saved, ApiError> {
    // It has arrived once its body has, and the time that the gate took is not the student's.
    let arrived_at = app.now() - caller.waited;
    let bytes = answer.payload.to_string().len();
    if bytes > MAX_PAYLOAD_BYTES {
        return Err(ApiError::too_large(format!("An answer is at most {} KiB.", MAX_PAYLOAD_BYTES >> 10)));
    }
    if !(1..=MAX_REVISION).contains(&answer.revision) {
        return Err(Invalid::new("revision", "Revisions count from 1.").into());
    }
    app.attempt_queues
        .saves
        .run(&app, Save { attempt: id, user: caller.user, arrived_at, answer: Some((item_id, answer)), bytes })
        .await
}

pub async fn heartbeat(app: App, caller: Caller, Path(ById { id }): Path<ById<AttemptId>>) -> Result<Saved, ApiError> {
    app.attempt_queues
        .saves
        .run(&app, Save { attempt: id, user: caller.user, arrived_at: app.now(), answer: None, bytes: 0 })
        .await
}
