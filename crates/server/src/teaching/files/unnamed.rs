//! Files that no answer names: those that were replaced, and those whose save has yet to come or never did.

use quizhall_api::files::StoredFile;
use quizhall_core::id::AttemptId;
use quizhall_core::t;
use quizhall_core::time::DAY;

use crate::db::{Conn, DbError, sql};
use crate::platform::app::App;
use crate::platform::blobs::BlobHash;
use crate::platform::error::ApiError;
use crate::teaching::exam::files::NAMES;

const MAX_ATTEMPT_BYTES: u64 = 500 << 20;
/// An attempt holds twice as many files as its answers take, and these.
const SPARE_FILES: usize = 4;
/// Until then the attempt may well be reopened, for a page whose save did not get through.
const DAYS_KEPT: u32 = 7;

/// The oldest unnamed files that must go for `new` to fit the attempt's bounds.
pub async fn displaced_by(
    conn: &mut Conn,
    attempt: AttemptId,
    files_taken: usize,
    new: &StoredFile,
) -> Result<Vec<BlobHash>, ApiError> {
    let others = sql(format!(
        "SELECT f.blob_hash, b.size, EXISTS (SELECT 1 FROM answers x WHERE {NAMES})
                OR EXISTS (SELECT 1 FROM phone_files p WHERE p.attempt_id = f.attempt_id AND p.hash = f.blob_hash)
         FROM attempt_files f JOIN blobs b ON b.hash = f.blob_hash WHERE f.attempt_id = $1 AND f.blob_hash <> $2 ORDER BY f.id"
    ));
    let others: Vec<(BlobHash, u64, bool)> = others.bind(attempt).bind(&new.hash).all(conn).await?;
    let (mut count, mut bytes) = (others.len() + 1, new.size + others.iter().map(|(_, size, _)| size).sum::<u64>());
    let (mut unnamed, mut displaced) = (others.into_iter().filter(|&(_, _, is_named)| !is_named), Vec::new());
    while count > 2 * files_taken + SPARE_FILES || bytes > MAX_ATTEMPT_BYTES {
        match unnamed.next() {
            Some((hash, size, _)) => {
                displaced.push(hash);
                (count, bytes) = (count - 1, bytes - size);
            }
            // A correction has left the paper with fewer files than were named already.
            None if bytes <= MAX_ATTEMPT_BYTES => break,
            None => {
                let most = MAX_ATTEMPT_BYTES >> 20;
                let message =
                    t!("The files of one attempt can take {most} MiB in all. Remove one, or send a smaller one.", most);
                return Err(ApiError::too_large(message).with_code("attempt_full"));
            }
        }
    }
    Ok(displaced)
}

/// It leaves one that a save has named meanwhile. Hold the evaluation's lock.
pub async fn remove(conn: &mut Conn, attempt: AttemptId, hashes: &[BlobHash]) -> Result<(), DbError> {
    for hash in hashes {
        let delete = sql(format!(
            "DELETE FROM attempt_files AS f WHERE attempt_id = $1 AND blob_hash = $2 AND NOT EXISTS (SELECT 1 FROM answers x WHERE {NAMES})"
        ));
        if delete.bind(attempt).bind(hash).run(conn).await? > 0 {
            sql("DELETE FROM phone_files WHERE attempt_id = $1 AND hash = $2")
                .bind(attempt)
                .bind(hash)
                .run(conn)
                .await?;
        }
    }
    Ok(())
}

/// Removes those that no save can name any more. Their bytes go with the other unused blobs.
pub async fn tidy(app: &App) -> Result<(), DbError> {
    let over = sql(format!(
        "SELECT e.id, a.id, f.blob_hash FROM attempt_files f JOIN attempts a ON a.id = f.attempt_id
         JOIN all_evaluations e ON e.id = a.evaluation_id
         WHERE (a.ended_at <= $1 OR a.ended_at IS NOT NULL AND e.state = 'released')
           AND NOT EXISTS (SELECT 1 FROM answers x WHERE {NAMES})"
    ));
    let over: Vec<(i64, AttemptId, BlobHash)> =
        over.bind(app.now() - DAY * DAYS_KEPT).all(&mut app.db.reader()).await?;
    for (evaluation, attempt, hash) in over {
        let mut tx = app.db.begin().await?;
        sql("SELECT id FROM all_evaluations WHERE id = $1").bind(evaluation).locking().run(&mut tx).await?;
        remove(&mut tx, attempt, &[hash]).await?;
        tx.commit_step().await?;
    }
    Ok(())
}
