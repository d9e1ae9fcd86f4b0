//! Takes a file's bytes from a request into the database: to the disk, checked, and then in short steps.

use http::StatusCode;
use quizhall_api::files::StoredFile;
use quizhall_core::exam::State;
use quizhall_core::id::{AttemptId, EvaluationId};
use quizhall_core::question::open::AnswerFile;
use quizhall_core::t;

use super::{kind, unnamed};
use crate::db::{Party, Turn, Turns, sql};
use crate::platform::app::App;
use crate::platform::blobs::{self, BlobHash, SpooledBlob};
use crate::platform::error::{ApiError, Sought, missing};
use crate::platform::http::{RawFile, Spooled};
use crate::platform::work;
use crate::teaching::exam::rows::{self, Attempt};
use crate::teaching::exam::store::{self as evaluations, Evaluation};
use crate::teaching::exam::{dealt, files, papers};

pub const MAX_FILE_BYTES: usize = 20 << 20;

struct Places {
    /// A file that has come whole is stored even if its request is dropped, so admission does not bound these.
    in_hand: Turns,
    /// Each holds two steps in memory. The others wait on the disk.
    storing: Turns,
}

impl Default for Places {
    fn default() -> Self {
        Self { in_hand: Turns::new(2000, 4), storing: Turns::new(2, 1) }
    }
}

/// The attempt that a file is for.
#[derive(Clone, Copy)]
pub struct Destination {
    evaluation: EvaluationId,
    attempt: AttemptId,
    /// How many files all its answers take.
    files_taken: usize,
}

fn check_takes_files(evaluation: &Evaluation, attempt: &Attempt) -> Result<(), ApiError> {
    let gone = |code, message| Err(ApiError::new(StatusCode::GONE, code, message));
    if evaluation.state == State::Released && !attempt.is_rehearsal() {
        return gone("results_released", t!("The results are released, so this file came too late to count."));
    }
    if attempt.stripped_at.is_some() {
        return gone("answers_deleted", t!("This attempt's answers have been deleted, and it takes no more files."));
    }
    Ok(())
}

pub fn check_hash(hash: &str) -> Result<(), ApiError> {
    if AnswerFile::is_hash(hash) {
        return Ok(());
    }
    let message = t!("A file's address must end in its SHA-256, in 64 lower-case hexadecimal digits.");
    Err(ApiError::invalid(message).with_code("file_hash"))
}

/// Only what this attempt has received counts. That another has the same bytes spares nobody from sending them.
pub async fn arrived(app: &App, attempt: AttemptId, hash: &str) -> Result<Option<StoredFile>, ApiError> {
    Ok(files::arrived(attempt).with("AND f.blob_hash = $?", hash).optional(&mut app.db.lookup()).await?)
}

/// A file that has been checked, and waits on the disk.
pub struct Received {
    spooled: Spooled,
    media_type: &'static str,
    _place: Turn,
}

pub async fn receive(app: &App, body: RawFile, hash: &str) -> Result<Received, ApiError> {
    let place = app.state::<Places>().in_hand.try_take(Party::current(), 1).ok_or_else(ApiError::overloaded)?;
    let claimed = body.claimed_type.clone();
    let spooled = body.spool(app, MAX_FILE_BYTES).await?;
    if spooled.hash != hash {
        let message = t!("What arrived is not the file that was announced. Choose the file again.");
        return Err(ApiError::invalid(message).with_code("file_hash"));
    }
    let examine = move || {
        let media_type = kind::of(&spooled.file, spooled.size, claimed.as_deref())?;
        Ok(Received { spooled, media_type, _place: place })
    };
    work::blocking(examine).await?
}

impl Destination {
    pub async fn of(app: &App, evaluation: &Evaluation, attempt: &Attempt) -> Result<Self, ApiError> {
        check_takes_files(evaluation, attempt)?;
        let (paper, dealt) = (papers::of(app, evaluation).await?, dealt::of(&mut app.db.lookup(), attempt.id).await?);
        let files_taken = paper.places(&dealt).map(|place| place.question.content.config.files_taken()).sum();
        Ok(Self { evaluation: evaluation.id, attempt: attempt.id, files_taken })
    }

    pub fn takes_none(&self) -> bool {
        self.files_taken == 0
    }

    /// Gives the files that had to go, to make room.
    async fn finish(self, app: &App, blob: &SpooledBlob, file: &StoredFile) -> Result<Vec<BlobHash>, ApiError> {
        let mut tx = app.db.begin().await?;
        let hash = blob.finish(&mut tx).await?;
        // Under this lock it comes wholly before a release or an erasure, or after it.
        let evaluation = evaluations::read_locked(&mut tx, self.evaluation).await?;
        let attempt = rows::attempt(&mut tx, self.attempt).await?.ok_or_else(|| missing(Sought::Attempt))?;
        check_takes_files(&evaluation, &attempt)?;
        let displaced = unnamed::displaced_by(&mut tx, self.attempt, self.files_taken, file).await?;
        unnamed::remove(&mut tx, self.attempt, &displaced).await?;
        let insert = sql(
            "INSERT INTO attempt_files (attempt_id, blob_hash, arrived_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        insert.bind(self.attempt).bind(hash).bind(app.now()).run(&mut tx).await?;
        tx.commit_step().await?;
        Ok(displaced)
    }

    /// Run it to the end, or what was staged stays for an hour.
    pub async fn store(self, app: &App, received: Received) -> Result<StoredFile, ApiError> {
        let Received { spooled, media_type, _place } = received;
        let file =
            StoredFile { hash: spooled.hash.clone(), media_type: media_type.to_owned(), size: spooled.size as u64 };
        let _turn = work::turn_of(&app.state::<Places>().storing).await?;
        // A page that gave up waiting has sent it again.
        if let Some(stored) = arrived(app, self.attempt, &file.hash).await? {
            return Ok(stored);
        }
        unnamed::displaced_by(&mut app.db.reader(), self.attempt, self.files_taken, &file).await?;
        let blob = SpooledBlob::new(spooled, media_type).await?;
        let writing = async {
            blob.stage(app).await?;
            self.finish(app, &blob, &file).await
        };
        match writing.await {
            Ok(displaced) => blobs::remove_if_unused(app, displaced).await?,
            Err(refusal) => {
                blob.abandon(app).await?;
                // It was cleared away by another's failure with the same bytes, and the next try will do.
                return Err(if refusal.code() == "upload_abandoned" { ApiError::overloaded() } else { refusal });
            }
        }
        Ok(file)
    }
}
