//! The files around a SQLite database: its log, and the lock that keeps a second server off it.

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{DbError, Location};

/// Long enough for a server that was just told to stop.
const TRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(100);
/// Where a file's header has 1 for a rollback journal, as a backup does, and 2 for a write-ahead log.
const JOURNAL_KIND_AT: usize = 18;

/// As `quiz.db-wal` for `-wal`. Like SQLite, it follows links, so every path to one database gives the same file.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(ending);
    name.into()
}

/// The first of `quiz.db.PURPOSE-1`, `quiz.db.PURPOSE-2` and so on that is free.
pub(super) fn unused_name(path: &Path, purpose: &str) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("{purpose}-{number}")));
    names.find(|name| !name.exists() && !beside(name, "-wal").exists()).unwrap_or_default()
}

/// Being the only server of a SQLite file. It ends when it is dropped, or with the process.
pub struct Claim {
    _lock: Option<File>,
}

impl Location {
    /// `None` while another process has the claim. PostgreSQL has room for any number of servers.
    pub async fn claim(&self) -> Result<Option<Claim>, DbError> {
        let Self::File(path) = self else { return Ok(Some(Claim { _lock: None })) };
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // A file of its own, since closing a handle on the database would drop SQLite's locks on it.
        let name = beside(path, "-lock");
        let locking = async {
            let lock = File::open(&name).or_else(|_| File::create(&name))?;
            for _ in 0..TRIES {
                match lock.try_lock() {
                    Ok(()) => return Ok(Some(Claim { _lock: Some(lock) })),
                    Err(TryLockError::WouldBlock) => tokio::time::sleep(PAUSE).await,
                    Err(TryLockError::Error(error)) => return Err(error),
                }
            }
            Ok(None)
        };
        // A full disk, or one without locks, must not keep the server from starting.
        Ok(locking.await.unwrap_or_else(|cause: std::io::Error| {
            tracing::warn!(%cause, "{} cannot be locked, so a second server would not be noticed", name.display());
            Some(Claim { _lock: None })
        }))
    }

    /// SQLite would apply an earlier database's log to a backup that was copied over it, and so ruin the copy.
    /// Call it before this process opens the database.
    pub fn refuse_old_log(&self) -> Result<(), DbError> {
        let Self::File(path) = self else { return Ok(()) };
        let (log, mut header) = (beside(path, "-wal"), [0; JOURNAL_KIND_AT + 1]);
        let is_mismatched = log.metadata().is_ok_and(|log| log.len() > 0)
            && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
            && header[JOURNAL_KIND_AT] == 1;
        if !is_mismatched {
            return Ok(());
        }
        Err(DbError::Unusable(format!(
            "{} is left from the database that this file replaced, and would damage it. Put the backup in place with \
             `quiz restore FILE`, or stop the server and delete the -wal file.",
            log.display()
        )))
    }
}
