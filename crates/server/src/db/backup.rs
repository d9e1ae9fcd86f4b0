//! A backup is a SQLite file, whichever engine holds the data, and `QUIZ_DB` can point straight at it.

use std::fs;
use std::path::Path;

use serde::de::IgnoredAny;

use super::connect::create_private;
use super::migrations::HISTORY_TABLE;
use super::query::script;
use super::schema::table_names;
use super::{Db, DbError, Location, Value, insert_rows, sql};

impl Db {
    /// Copies the data as it is at one instant, while others go on writing.
    pub async fn back_up(&self, target: &Path) -> Result<(), DbError> {
        if target.exists() {
            return Err(DbError::Unusable(format!("{} exists already.", target.display())));
        }
        // The file gets its name only once it is whole.
        let partial = target.with_added_extension(format!("{}.partial", std::process::id()));
        let outcome = self.write_copy(&partial).await.and_then(|()| {
            fs::OpenOptions::new().append(true).open(&partial)?.sync_all()?;
            Ok(fs::rename(&partial, target)?)
        });
        if outcome.is_err() {
            let _ = fs::remove_file(&partial);
        }
        outcome
    }

    async fn write_copy(&self, path: &Path) -> Result<(), DbError> {
        create_private(path)?;
        if self.is_sqlite() {
            let path = std::path::absolute(path)?.to_string_lossy().into_owned();
            return sql("VACUUM INTO $1").bind(path).run(&mut self.reader()).await.map(drop);
        }
        let copy = Box::pin(Self::open(&Location::File(path.to_owned()))).await?;
        let outcome = self.copy_postgres_into(&copy).await;
        copy.close().await;
        outcome
    }

    async fn copy_postgres_into(&self, copy: &Db) -> Result<(), DbError> {
        let (mut from, mut into) = (self.begin().await?, copy.begin().await?);
        script(&mut from, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY".to_owned()).await?;
        script(&mut into, "PRAGMA defer_foreign_keys = ON".to_owned()).await?;
        for table in table_names(&mut into).await?.iter().filter(|table| *table != HISTORY_TABLE) {
            let columns = sql("SELECT name, type FROM pragma_table_info($1)").bind(table).all(&mut into).await?;
            let (columns, types): (Vec<String>, Vec<String>) = columns.into_iter().unzip();
            let (most, columns) = (super::transfer::rows_at_once(&types), columns.join(", "));
            script(&mut from, format!("DECLARE {table} CURSOR FOR SELECT {columns} FROM {table}")).await?;
            loop {
                let rows: Vec<Vec<Value>> = sql(format!("FETCH {most} FROM {table}")).all(&mut from).await?;
                if rows.is_empty() {
                    break;
                }
                insert_rows::<IgnoredAny>(&mut into, &format!("{table} ({columns})"), rows, "").await?;
            }
        }
        // Ids are never reused, so the copy must know those of rows that are gone as well.
        let sequences = "SELECT regexp_replace(sequencename, '_id_seq$', ''), last_value FROM pg_sequences
                         WHERE schemaname = current_schema() AND last_value IS NOT NULL";
        let sequences: Vec<Vec<Value>> = sql(sequences).all(&mut from).await?;
        sql("DELETE FROM sqlite_sequence").run(&mut into).await?;
        insert_rows::<IgnoredAny>(&mut into, "sqlite_sequence (name, seq)", sequences, "").await?;
        into.commit().await
    }
}
