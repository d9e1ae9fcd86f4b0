//! Bytes, stored once under their hash. A feature refers to a blob by a foreign key, which keeps it, and decides by
//! that row who may read it.

mod send;

use bytes::Bytes;
use quizhall_core::time::HOUR;
pub use send::send;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sha2::{Digest, Sha256};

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

pub struct NewBlob {
    hash: BlobHash,
    media_type: &'static str,
    bytes: Bytes,
}

impl NewBlob {
    /// It hashes the bytes, which is heavy work.
    pub fn new(bytes: Vec<u8>, media_type: &'static str) -> Self {
        Self { hash: BlobHash(hex(&Sha256::digest(&bytes))), media_type, bytes: bytes.into() }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    async fn write_step(&self, conn: &mut Conn, start: usize, staged_until: impl Bind) -> Result<(), DbError> {
        let upsert = sql("INSERT INTO blobs (hash, size, media_type, staged_until) VALUES ($1, $2, $3, $4)
             ON CONFLICT (hash) DO UPDATE SET staged_until = $4");
        upsert.bind(&self.hash).bind(self.size()).bind(self.media_type).bind(staged_until).run(conn).await?;
        let step = self.bytes.chunks(PIECE_BYTES).enumerate().skip(start / PIECE_BYTES).take(STEP_BYTES / PIECE_BYTES);
        let rows = step
            .map(|(number, piece)| [self.hash.value(), (number * PIECE_BYTES).value(), Value::Bytes(piece.to_vec())]);
        let into = "blob_pieces (blob_hash, first_byte, bytes)";
        insert_rows::<IgnoredAny>(conn, into, rows.collect(), "ON CONFLICT DO NOTHING").await.map(drop)
    }

    /// Writes all but its first step, each in a short transaction.
    pub async fn stage(&self, app: &App) -> Result<(), DbError> {
        for start in (STEP_BYTES..self.size()).step_by(STEP_BYTES) {
            let mut tx = app.db.begin().await?;
            self.write_step(&mut tx, start, app.now() + HOUR).await?;
            tx.commit_step().await?;
        }
        Ok(())
    }

    /// Removes what was staged for a change that has failed. A blob without its first piece was never finished.
    pub async fn abandon(&self, app: &App) -> Result<(), DbError> {
        if self.size() <= STEP_BYTES {
            return Ok(());
        }
        let mut tx = app.db.begin().await?;
        let delete = sql(
            "DELETE FROM blobs WHERE hash = $1 AND NOT EXISTS (SELECT 1 FROM blob_pieces WHERE blob_hash = $1 AND first_byte = 0)",
        );
        delete.bind(&self.hash).run(&mut tx).await?;
        tx.commit().await
    }

    /// Completes a staged blob, in the transaction that refers to it.
    pub async fn finish(&self, conn: &mut Conn) -> Result<&BlobHash, ApiError> {
        self.write_step(conn, 0, 0_i64).await?;
        let stored =
            sql("SELECT CAST(COALESCE(SUM(length(bytes)), 0) AS BIGINT) FROM blob_pieces WHERE blob_hash = $1");
        if stored.bind(&self.hash).one::<(usize,)>(conn).await?.0 == self.size() {
            return Ok(&self.hash);
        }
        Err(ApiError::conflict("upload_abandoned", "The file was cleared away before it was whole. Send it again."))
    }
}

pub async fn read(conn: &mut Conn, hash: &BlobHash) -> Result<Vec<u8>, DbError> {
    let pieces = sql("SELECT bytes FROM blob_pieces WHERE blob_hash = $1 ORDER BY first_byte").bind(hash);
    Ok(pieces.column(conn).await?.into_iter().map(|Blob(piece)| piece).collect::<Vec<_>>().concat())
}

/// Removes the blobs that nothing refers to, one to a transaction.
pub async fn remove_unused(app: &App) -> Result<(), DbError> {
    let keys = foreign_keys(&mut app.db.reader()).await?;
    let references = keys.iter().filter(|key| key.parent == "blobs" && key.table != "blob_pieces");
    let unreferenced = references
        .map(|key| format!(" AND NOT EXISTS (SELECT 1 FROM {} WHERE {} = blobs.hash)", key.table, key.column));
    let unused = format!("FROM blobs WHERE staged_until <= $1{}", unreferenced.collect::<String>());
    for hash in sql(format!("SELECT hash {unused}")).bind(app.now()).column::<BlobHash>(&mut app.db.reader()).await? {
        let mut tx = app.db.begin().await?;
        sql(format!("DELETE {unused} AND hash = $2")).bind(app.now()).bind(hash).run(&mut tx).await?;
        tx.commit_step().await?;
    }
    Ok(())
}
