//! The data layer. Queries are written once, in `$1` SQL, and only this folder knows which engine runs them.

mod backup;
mod connect;
mod lookup;
mod migrate;
mod query;
pub(crate) mod quiz_prep;
mod replicas;
mod row;
mod transfer;
mod value;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub use connect::Location;
use lookup::Lookups;
pub use query::{Query, insert_rows, sql};
pub use row::{Blob, Stored};
use sqlx::{PgPool, Postgres, Sqlite, SqlitePool, Transaction};
pub use value::{Bind, Value};

#[derive(Debug, thiserror::Error)]
pub enum DbError {
    #[error("{}", in_its_own_words(.0))]
    Engine(sqlx::Error),
    #[error(transparent)]
    Lookup(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error("A stored row cannot be read: {0}")]
    Decode(#[from] serde::de::value::Error),
    #[error("A value cannot be stored: {0}")]
    Encode(#[from] serde_json::Error),
    /// PostgreSQL cannot store one, so neither engine is given one.
    #[error("The text holds a NUL character, which is not text.")]
    NulInText,
    #[error("{0}")]
    Unusable(String),
}

/// Without the line of PostgreSQL's source that sqlx adds, which reads as a line of the user's data.
fn in_its_own_words(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

impl From<sqlx::Error> for DbError {
    fn from(error: sqlx::Error) -> Self {
        Self::Engine(error)
    }
}

impl DbError {
    pub fn is_duplicate(&self) -> bool {
        matches!(self, Self::Engine(sqlx::Error::Database(error)) if error.is_unique_violation())
    }

    fn code(&self) -> Option<String> {
        let Self::Engine(sqlx::Error::Database(error)) = self else { return None };
        error.code().map(Into::into)
    }

    /// `SQLITE_FULL`, `SQLITE_IOERR_WRITE` and `SQLITE_IOERR_SHMSIZE`, which a quota gives, or PostgreSQL's `disk_full`.
    pub fn is_full(&self) -> bool {
        matches!(self.code().as_deref(), Some("13" | "778" | "4874" | "53100"))
    }

    /// The same request may well succeed shortly.
    pub fn is_unavailable(&self) -> bool {
        // `SQLITE_BUSY`; and PostgreSQL's lost connections, deadlock, too many connections, and shutting down or starting.
        let is_passing = |code: String| {
            matches!(&*code, "5" | "40P01" | "53300") || code.starts_with("08") || code.starts_with("57P")
        };
        matches!(self, Self::Engine(sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed | sqlx::Error::Io(_)))
            || self.code().is_some_and(is_passing)
    }
}

#[derive(Clone)]
pub struct Db(Pools);

#[derive(Clone)]
enum Pools {
    Sqlite { writer: SqlitePool, readers: SqlitePool, lookups: Arc<Lookups> },
    Postgres(PgPool),
}

/// Where a statement runs: in a transaction, or on whichever reading connection is free.
pub struct Conn(Link);

enum Link {
    Readers(Pools),
    Lookups(Pools),
    Sqlite(Transaction<'static, Sqlite>),
    Postgres(Transaction<'static, Postgres>),
}

/// Rolls back when dropped. While one is open, read through it and not through [`Db::reader`].
pub struct Tx(Conn);

impl Db {
    pub fn reader(&self) -> Conn {
        Conn(Link::Readers(self.0.clone()))
    }

    /// A cheaper reader, for statements that find a few rows by an index. On SQLite, a slow one would hold up other requests.
    pub fn lookup(&self) -> Conn {
        Conn(Link::Lookups(self.0.clone()))
    }

    pub async fn begin(&self) -> Result<Tx, DbError> {
        Ok(Tx(Conn(match &self.0 {
            Pools::Sqlite { writer, .. } => Link::Sqlite(writer.begin_with("BEGIN IMMEDIATE").await?),
            Pools::Postgres(pool) => Link::Postgres(pool.begin().await?),
        })))
    }

    pub async fn close(&self) {
        match &self.0 {
            Pools::Sqlite { writer, readers, lookups } => {
                // The writer goes last, so that it can fold the write-ahead log into the file.
                lookups.close();
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }
}

impl Conn {
    fn is_sqlite(&self) -> bool {
        matches!(self.0, Link::Sqlite(_) | Link::Readers(Pools::Sqlite { .. }) | Link::Lookups(Pools::Sqlite { .. }))
    }
}

impl Tx {
    pub async fn commit(self) -> Result<(), DbError> {
        match self.0.0 {
            Link::Sqlite(transaction) => transaction.commit().await?,
            Link::Postgres(transaction) => transaction.commit().await?,
            Link::Readers(_) | Link::Lookups(_) => {}
        }
        Ok(())
    }
}

impl Deref for Tx {
    type Target = Conn;

    fn deref(&self) -> &Conn {
        &self.0
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Conn {
        &mut self.0
    }
}
