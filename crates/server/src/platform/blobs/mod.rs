//! Bytes, stored once under their hash. A feature refers to a blob by a foreign key, which keeps it, and decides by
//! that row who may read it.

mod send;
mod spooled;

use bytes::Bytes;
use quizhall_core::t;
use quizhall_core::time::HOUR;
pub use send::send;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sha2::{Digest, Sha256};
pub use spooled::SpooledBlob;

use crate::db::{Bind, Blob, Conn, DbError, Value, foreign_keys, hex, insert_rows, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;

const PIECE_BYTES: usize = 64 << 10;
/// How much one transaction writes.
const STEP_BYTES: usize = 16 * PIECE_BYTES;

#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct BlobHash(String);

impl Bind for BlobHash {
    const NULL: Value = String::NULL;
    fn value(&self) -> Value {
        self.0.value()
    }
}

impl BlobHash {
    /// For a hash that was read from a row which refers to the blob.
    pub fn of_stored(hash: String) -> Self {
        Self(hash)
    }
}

/// A new blob, without its bytes.
struct Outline {
    hash: BlobHash,
    size: usize,
    media_type: &'static str,
}

impl Outline {
    /// Where each step but the first starts.
    fn later_steps(&self) -> impl Iterator<Item = usize> + use<> {
        (STEP_BYTES..self.size).step_by(STEP_BYTES)
    }

    /// `bytes` are those from `start` on, of which it takes one step.
    async fn write_step(
        &self,
        conn: &mut Conn,
        start: usize,
        bytes: &[u8],
        staged_until: impl Bind,
    ) -> Result<(), DbError> {
        let upsert = sql("INSERT INTO blobs (hash, size, media_type, staged_until) VALUES ($1, $2, $3, $4)
             ON CONFLICT (hash) DO UPDATE SET staged_until = $4");
        upsert.bind(&self.hash).bind(self.size).bind(self.media_type).bind(staged_until).run(conn).await?;
        let step = bytes.chunks(PIECE_BYTES).zip((start..start + STEP_BYTES).step_by(PIECE_BYTES));
        let rows = step.map(|(piece, first)| [self.hash.value(), first.value(), Value::Bytes(piece.to_vec())]);
        let into = "blob_pieces (blob_hash, first_byte, bytes)";
        insert_rows::<IgnoredAny>(conn, into, rows.collect(), "ON CONFLICT DO NOTHING").await.map(drop)
    }

    async fn stage_step(&self, app: &App, start: usize, bytes: &[u8]) -> Result<(), DbError> {
        let mut tx = app.db.begin().await?;
        self.write_step(&mut tx, start, bytes, app.now() + HOUR).await?;
        tx.commit_step().await
    }

    /// A blob without its first piece was never finished.
    async fn abandon(&self, app: &App) -> Result<(), DbError> {
        if self.size <= STEP_BYTES {
            return Ok(());
        }
        let mut tx = app.db.begin().await?;
        let delete = sql(
            "DELETE FROM blobs WHERE hash = $1 AND NOT EXISTS (SELECT 1 FROM blob_pieces WHERE blob_hash = $1 AND first_byte = 0)",
        );
        delete.bind(&self.hash).run(&mut tx).await?;
        tx.commit().await
    }

    async fn finish(&self, conn: &mut Conn, first_step: &[u8]) -> Result<&BlobHash, ApiError> {
        self.write_step(conn, 0, first_step, 0_i64).await?;
        let stored =
            sql("SELECT CAST(COALESCE(SUM(length(bytes)), 0) AS BIGINT) FROM blob_pieces WHERE blob_hash = $1");
        if stored.bind(&self.hash).one::<(usize,)>(conn).await?.0 == self.size {
            return Ok(&self.hash);
        }
        Err(ApiError::conflict("upload_abandoned", t!("The file was cleared away before it was whole. Send it again.")))
    }
}

pub struct NewBlob {
    outline: Outline,
    bytes: Bytes,
}

impl NewBlob {
    /// It hashes the bytes, which is heavy work.
    pub fn new(bytes: Vec<u8>, media_type: &'static str) -> Self {
        let hash = BlobHash(hex(&Sha256::digest(&bytes)));
        Self { outline: Outline { hash, size: bytes.len(), media_type }, bytes: bytes.into() }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Writes all but its first step, each in a short transaction.
    pub async fn stage(&self, app: &App) -> Result<(), DbError> {
        for start in self.outline.later_steps() {
            self.outline.stage_step(app, start, &self.bytes.slice(start..)).await?;
        }
        Ok(())
    }

    /// Removes what was staged for a change that has failed.
    pub async fn abandon(&self, app: &App) -> Result<(), DbError> {
        self.outline.abandon(app).await
    }

    /// Completes a staged blob, in the transaction that refers to it.
    pub async fn finish(&self, conn: &mut Conn) -> Result<&BlobHash, ApiError> {
        self.outline.finish(conn, &self.bytes).await
    }
}

pub async fn read(conn: &mut Conn, hash: &BlobHash) -> Result<Vec<u8>, DbError> {
    let pieces = sql("SELECT bytes FROM blob_pieces WHERE blob_hash = $1 ORDER BY first_byte").bind(hash);
    Ok(pieces.column(conn).await?.into_iter().map(|Blob(piece)| piece).collect::<Vec<_>>().concat())
}

/// The blobs that nothing refers to at the time `$1`, from `FROM` on.
async fn unused(app: &App) -> Result<String, DbError> {
    let keys = foreign_keys(&mut app.db.reader()).await?;
    let references = keys.iter().filter(|key| key.parent == "blobs" && key.table != "blob_pieces");
    let unreferenced = references
        .map(|key| format!(" AND NOT EXISTS (SELECT 1 FROM {} WHERE {} = blobs.hash)", key.table, key.column));
    Ok(format!("FROM blobs WHERE staged_until <= $1{}", unreferenced.collect::<String>()))
}

/// Removes those of them that nothing refers to, one to a transaction.
pub async fn remove_if_unused(app: &App, hashes: Vec<BlobHash>) -> Result<(), DbError> {
    if hashes.is_empty() {
        return Ok(());
    }
    let unused = unused(app).await?;
    for hash in hashes {
        let mut tx = app.db.begin().await?;
        sql(format!("DELETE {unused} AND hash = $2")).bind(app.now()).bind(hash).run(&mut tx).await?;
        tx.commit_step().await?;
    }
    Ok(())
}

pub async fn remove_unused(app: &App) -> Result<(), DbError> {
    let all = sql(format!("SELECT hash {}", unused(app).await?)).bind(app.now());
    remove_if_unused(app, all.column(&mut app.db.reader()).await?).await
}
