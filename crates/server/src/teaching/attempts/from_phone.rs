//! How a file from a phone gets into an answer, whether or not the student's page is there to hear of it.
//!
//! It is added to the stored answer under the same revision, so nothing that the page has yet to send is overtaken. Until
//! a save names the file, its sender cannot have meant to remove it, and so it is added to each save as well.

use quizhall_api::attempts::SavedAnswer;
use quizhall_core::id::{AttemptId, ItemQuestionId, UserId};
use quizhall_core::question::open::AnswerFile;
use quizhall_core::question::{Config, attached};
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use serde_json::Value;

use super::graded::{GradedAnswer, Grading};
use super::save_batch::{Save, Saving};
use crate::db::{DbError, Stored, sql};
use crate::platform::app::App;
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::{queue, work};
use crate::teaching::exam::arrivals::Arrival;
use crate::teaching::exam::{dealt, files, papers, rows, store};
use crate::teaching::room::Visit;

/// What a save has made of its answer's rows in `phone_files`.
#[derive(Default)]
pub struct PhoneFiles {
    /// All that there were. If its batch finds others, it is made again.
    pub known: Vec<i64>,
    /// Those that it named itself, and that need no row any more.
    pub taken: Vec<i64>,
    /// It is the phone's own, and adds this file to this part.
    pub added: Option<(Option<usize>, AnswerFile)>,
}

/// Adds to `answer` what it lacks and has room for. It reads nothing for a question that takes no files.
pub async fn add_waiting(
    app: &App,
    (attempt, question): (AttemptId, ItemQuestionId),
    config: &Config,
    answer: &mut Value,
) -> Result<Option<PhoneFiles>, DbError> {
    if config.files_taken() == 0 {
        return Ok(None);
    }
    let (mut phone, sent) = (PhoneFiles::default(), answer.clone());
    let rows = files::from_phone(&mut app.db.lookup(), attempt).await?;
    for row in rows.iter().filter(|row| row.item_question_id == question) {
        phone.known.push(row.id);
        phone.taken.extend(attached::names(&sent, row.part, &row.hash).then_some(row.id));
        config.attach(answer, row.part, &row.file());
    }
    Ok(Some(phone))
}

pub fn answer_full() -> ApiError {
    ApiError::conflict(
        "answer_full",
        t!("This answer has all the files that it takes. Remove one on your computer first."),
    )
}

pub struct Addition {
    pub attempt: AttemptId,
    pub user: UserId,
    pub question: ItemQuestionId,
    pub part: Option<usize>,
    pub file: AnswerFile,
    /// When the request came that named the file's hash.
    pub arrived_at: Timestamp,
}

impl Addition {
    async fn try_save(&self, app: &App, arrival: &Arrival) -> Result<Option<()>, ApiError> {
        let (id, mut conn) = (self.question, app.db.lookup());
        let attempt = rows::attempt(&mut conn, self.attempt).await?.ok_or_else(|| missing(Sought::Attempt))?;
        let evaluation = store::read_as_stored(app, attempt.evaluation_id).await?;
        arrival.is_for(attempt.id, evaluation.id);
        let (paper, dealt) = (papers::of(app, &evaluation).await?, dealt::of(&mut conn, attempt.id).await?);
        let place = paper.place(&dealt, id).ok_or_else(|| missing(Sought::Item))?;
        let config = &place.question.content.config;

        // The rows are read first: if they are still the same in the batch, no phone has changed the answer since.
        let waiting = files::from_phone(&mut conn, attempt.id).await?;
        let known = waiting.iter().filter(|row| row.item_question_id == id).map(|row| row.id).collect();
        let stored = sql(
            "SELECT payload, revision, flagged, tried FROM answers WHERE attempt_id = $1 AND item_question_id = $2",
        );
        let stored = stored.bind(attempt.id).bind(id).optional(&mut conn).await?;
        let (Stored(mut payload), revision, flagged, tried) = stored.unwrap_or((Stored(Value::Null), 0, false, None));
        if attached::names(&payload, self.part, &self.file.hash) {
            return Ok(Some(()));
        }
        if !config.attach(&mut payload, self.part, &self.file) {
            return Err(answer_full());
        }

        let (paper_revision, negative_marking) = (evaluation.revision, evaluation.settings().negative_marking);
        let grading = Grading { paper: &paper, place: &place, negative_marking, is_rehearsal: attempt.is_rehearsal() };
        let (answer, tried) = (SavedAnswer { payload, revision, flagged }, tried.map(|Stored(tried)| tried));
        let graded = grading.run(app, answer, move |answer, question, worth, marking, drawn| {
            let score = question.score(worth, marking, drawn, &answer.payload, tried.as_ref())?;
            Ok(GradedAnswer::new(id, paper_revision, answer, score, tried.as_ref()))
        });
        let graded = graded.await??;
        let phone = PhoneFiles { known, taken: Vec::new(), added: Some((self.part, self.file.clone())) };
        let answer = Some(graded.with_phone_files(Some(phone)));
        let save =
            Save { attempt: attempt.id, user: self.user, visit: Visit::from_nowhere(), arrived_at: arrival.at, answer };
        Ok(matches!(queue::commit(app, save).await?, Saving::Done(_)).then_some(()))
    }

    /// Doing it again changes nothing.
    pub async fn save(self, app: &App) -> Result<(), ApiError> {
        let arrival = Arrival::new(app, self.attempt, (self.question, self.part, &self.file.hash), self.arrived_at)?;
        work::until_current(|| self.try_save(app, &arrival)).await
    }
}
