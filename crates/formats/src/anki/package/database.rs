//! A stranger's SQLite file. It is only ever scanned, a table at a time, and none of its own SQL runs.

use std::cell::RefCell;
use std::io::{Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use quizhall_core::t;
use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};
use tempfile::{NamedTempFile, TempPath};

use super::budget::{Budget, Growing};
use super::container::Container;
use super::{damaged, export_again, no_room};
use crate::Unreadable;

/// An old collection has all its note types in one value.
const MAX_VALUE_BYTES: i32 = 32 << 20;
const MAX_DEFINITION_BYTES: i32 = 10_000;
const STEPS_PER_TICK: i32 = 1000;
/// Several times what the tables and statistics of a collection take to load.
const TICKS_FOR_THE_SCHEMA: i64 = 50;
/// Pages that point at each other can make a small table endless, so each row counts as this much.
const ROW_BYTES: u64 = 16;
/// Where the header says whether the file has a write-ahead log, which would need files beside it.
const JOURNAL_MODE_AT: u64 = 18;

pub struct Database {
    connection: Connection,
    /// How large the collection was in the zip.
    pub packed_bytes: u64,
    budget: RefCell<Budget>,
    /// Where a file cannot be removed while it is open.
    _path: Option<TempPath>,
}

/// SQLite holds any value in any column, and Anki's add-ons have made use of that.
pub struct Row<'a>(&'a rusqlite::Row<'a>);

impl Row<'_> {
    pub fn number(&self, column: usize) -> i64 {
        match self.0.get_ref(column) {
            Ok(ValueRef::Integer(number)) => number,
            Ok(ValueRef::Real(number)) => number as i64,
            _ => self.text(column).parse().unwrap_or_default(),
        }
    }

    pub fn bytes(&self, column: usize) -> &[u8] {
        match self.0.get_ref(column) {
            Ok(ValueRef::Text(bytes) | ValueRef::Blob(bytes)) => bytes,
            _ => &[],
        }
    }

    pub fn text(&self, column: usize) -> String {
        match self.0.get_ref(column) {
            Ok(ValueRef::Integer(number)) => number.to_string(),
            _ => String::from_utf8_lossy(self.bytes(column)).replace('\0', ""),
        }
    }
}

fn guard(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    connection.set_limit(Limit::SQLITE_LIMIT_SQL_LENGTH, MAX_DEFINITION_BYTES)?;
    // Anki's own, without which its tables do not open. Nothing is looked up by a name.
    connection.create_collation("unicase", |one: &str, other: &str| one.cmp(other))?;
    let ticks = Arc::new(AtomicI64::new(TICKS_FOR_THE_SCHEMA));
    let left = ticks.clone();
    connection.progress_handler(STEPS_PER_TICK, Some(move || left.fetch_sub(1, Ordering::Relaxed) <= 0))?;
    connection
        .execute_batch("PRAGMA cell_size_check = ON; PRAGMA cache_size = -2000; SELECT 1 FROM sqlite_schema LIMIT 0")?;
    // A scan gives a row every few steps, and the rows are counted.
    ticks.store(i64::MAX, Ordering::Relaxed);
    Ok(())
}

fn has_own_code() -> Unreadable {
    let reason =
        t!("The package's collection has views, triggers or computed tables, which Anki never makes. Export it \
        from Anki again as a deck package (.apkg).");
    Unreadable(reason.to_owned())
}

impl Database {
    pub fn unpack(container: &mut Container) -> Result<Self, Unreadable> {
        let mut file = NamedTempFile::new().map_err(no_room)?;
        let packed_bytes = container.unpack_collection(&mut file)?;
        file.seek(SeekFrom::Start(JOURNAL_MODE_AT)).and_then(|_| file.write_all(&[1, 1])).map_err(no_room)?;
        let path = file.into_temp_path();
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(&path, flags).map_err(damaged)?;
        guard(&mut connection).map_err(damaged)?;
        let budget = Budget::new(packed_bytes, Growing::Tables).into();
        let database = Self { connection, packed_bytes, budget, _path: cfg!(not(unix)).then_some(path) };
        if database.finds("SELECT 1 FROM sqlite_schema WHERE lower(type) NOT IN ('table', 'index')")? {
            return Err(has_own_code());
        }
        Ok(database)
    }

    fn finds(&self, query: &str) -> Result<bool, Unreadable> {
        self.connection.prepare(query).and_then(|mut query| query.exists([])).map_err(damaged)
    }

    pub fn has(&self, table: &'static str) -> Result<bool, Unreadable> {
        self.finds(&format!("SELECT 1 FROM sqlite_schema WHERE name LIKE '{table}'"))
    }

    /// Gives each row of a table, in no certain order.
    pub fn scan(
        &self,
        table: &'static str,
        columns: &[&'static str],
        mut take: impl FnMut(Row) -> Result<(), Unreadable>,
    ) -> Result<(), Unreadable> {
        let is_virtual =
            format!("SELECT 1 FROM sqlite_schema WHERE name LIKE '{table}' AND sql NOT LIKE 'CREATE TABLE%'");
        if self.finds(&is_virtual)?
            || self.finds(&format!("SELECT 1 FROM pragma_table_xinfo('{table}') WHERE hidden"))?
        {
            return Err(has_own_code());
        }
        let query = format!("SELECT {} FROM {table} NOT INDEXED", columns.join(", "));
        let mut query = self.connection.prepare(&query).map_err(|_| {
            export_again(&t!("The Anki package is damaged (its table of {table} is not Anki's).", table))
        })?;
        let mut rows = query.query([]).map_err(damaged)?;
        while let Some(row) = rows.next().map_err(damaged)?.map(Row) {
            let size: usize = (0..columns.len()).map(|column| row.bytes(column).len()).sum();
            self.budget.borrow_mut().spend(ROW_BYTES + size as u64)?;
            take(row)?;
        }
        Ok(())
    }
}
