//! One history of migrations for both engines. All that a database lacks are applied in one transaction.

mod audit_names;
mod dialect;
mod format_1;
mod rubrics;
mod search_texts;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use futures_util::future::BoxFuture;
use sha2::{Digest, Sha256};

use super::files::unused_name;
use super::query::script;
use super::schema::table_names;
use super::{Conn, Db, DbError, Location, remains, sql};

pub(super) const HISTORY_TABLE: &str = "quizhall_migrations";
/// A file with fewer migrations was written without `secure_delete`, and holds much that was deleted.
const FIRST_WITH_SECURE_DELETE: usize = 26;

type Step = for<'a> fn(&'a mut Conn) -> BoxFuture<'a, Result<(), DbError>>;

/// SQL, and then what SQL cannot do. Its number is its place in the list, from 1.
#[derive(Clone, Copy)]
pub(super) struct Migration {
    sql: &'static str,
    step: Option<Step>,
}

pub(super) const MIGRATIONS: &[Migration] = &[
    Migration { sql: include_str!("../../../migrations/0001_initial.sql"), step: None },
    Migration {
        sql: include_str!("../../../migrations/0002_stored_results.sql"),
        step: Some(|conn| Box::pin(format_1::store_what_was_derived(conn))),
    },
    Migration { sql: include_str!("../../../migrations/0003_drop_format_1.sql"), step: None },
    Migration {
        sql: include_str!("../../../migrations/0004_trash_and_search.sql"),
        step: Some(|conn| Box::pin(search_texts::renew(conn))),
    },
    Migration {
        sql: include_str!("../../../migrations/0005_recovery_and_polls.sql"),
        step: Some(|conn| Box::pin(rubrics::take_out(conn))),
    },
    Migration { sql: include_str!("../../../migrations/0006_ended_connections.sql"), step: None },
    Migration {
        sql: include_str!("../../../migrations/0007_exams.sql"),
        step: Some(|conn| Box::pin(format_1::keep_granted_time(conn))),
    },
    Migration { sql: include_str!("../../../migrations/0008_question_names.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0009_practising.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0010_memory_models.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0011_loads.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0012_offline.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0013_time_zones.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0014_part_grades.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0015_checks.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0016_hints.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0017_rosters.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0018_sittings.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0019_rooms.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0020_paper.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0021_course_grades.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0022_lti.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0023_lti_launches.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0024_lti_arrivals.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0025_lti_grades.sql"), step: None },
    Migration {
        sql: include_str!("../../../migrations/0026_erasure.sql"),
        step: Some(|conn| Box::pin(audit_names::take_out(conn))),
    },
    Migration { sql: include_str!("../../../migrations/0027_retention.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0028_answer_files.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0029_graders.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0030_rubrics.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0031_marking.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0032_appeals.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0033_tool_edits.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0034_paging.sql"), step: None },
    Migration { sql: include_str!("../../../migrations/0035_languages.sql"), step: None },
];

impl Migration {
    /// The same whatever line ends a checkout has.
    fn checksum(&self) -> String {
        super::hex(&Sha256::digest(self.sql.lines().collect::<Vec<_>>().join("\n")))
    }
}

fn unusable<T>(reason: impl Into<String>) -> Result<T, DbError> {
    Err(DbError::Unusable(reason.into()))
}

/// How many of the migrations a database has had. One that is not ours is refused.
pub(super) async fn applied(conn: &mut Conn, known: &[Migration]) -> Result<usize, DbError> {
    let tables = table_names(conn).await?;
    let has = |name: &str| tables.iter().any(|table| table == name);
    if has("question_sets") && !has(HISTORY_TABLE) {
        return unusable(
            "It is a quiz-prep database. Point QUIZ_DB at a new file, then copy this one with `quiz migrate-from FILE`.",
        );
    }
    if !has(HISTORY_TABLE) {
        return if conn.is_sqlite() && !tables.is_empty() {
            unusable("It holds another program's tables.")
        } else {
            Ok(0)
        };
    }
    let (count,): (usize,) = sql(format!("SELECT COUNT(*) FROM {HISTORY_TABLE}")).one(conn).await?;
    if count > known.len() {
        return unusable("A newer version of Quizhall wrote it. Upgrade to open it.");
    }
    // Format 1, which had one migration, kept no checksum.
    if count > 1 {
        let stored: Vec<String> =
            sql(format!("SELECT checksum FROM {HISTORY_TABLE} ORDER BY number")).column(conn).await?;
        if let Some(position) = stored.iter().zip(known).position(|(stored, known)| *stored != known.checksum()) {
            let number = position + 1;
            return unusable(format!(
                "Its migration {number} differs from this program's. Open it with the build that wrote it."
            ));
        }
    }
    Ok(count)
}

pub(super) async fn run(db: &Db, location: &Location, known: &[Migration]) -> Result<(), DbError> {
    let had = applied(&mut db.reader(), known).await?;
    if had == known.len() {
        return Ok(());
    }
    // This comes first, so that no crash can leave a file that is upgraded and was not rebuilt.
    if let Location::File(path) = location
        && (1..FIRST_WITH_SECURE_DELETE).contains(&had)
        && let Err(cause) = remains::rebuild(path).await
    {
        return unusable(format!("It could not be upgraded, and is as it was. The cause: {cause}"));
    }
    // With foreign keys on, dropping a table to rebuild it would first delete every row that refers to it. SQLite
    // cannot turn them off within a transaction.
    let unguarded = Db::connect(location, false, None).await?;
    let outcome = upgrade(&unguarded, location, known).await;
    unguarded.close().await;
    outcome
}

async fn upgrade(db: &Db, location: &Location, known: &[Migration]) -> Result<(), DbError> {
    let mut tx = db.begin().await?;
    if !tx.is_sqlite() {
        // Replicas that start together take turns. The number is arbitrary: "quiz" in ASCII.
        script(&mut tx, "SELECT pg_advisory_xact_lock(1903520122)".to_owned()).await?;
    }
    let had = applied(&mut tx, known).await?;
    if had == known.len() {
        return Ok(());
    }
    let copy = match location {
        Location::File(path) if had > 0 => Some(save_copy(db, path).await?),
        _ => None,
    };
    let outcome = match apply(&mut tx, known, had).await {
        Ok(()) => tx.commit().await,
        failure => failure,
    };
    if let (Err(_), Some(copy)) = (&outcome, copy) {
        // A service that is restarted on failure would fill the disk with copies of a file that has not changed.
        let _ = std::fs::remove_file(copy);
    }
    outcome.or_else(|cause| unusable(format!("It could not be upgraded, and is as it was. The cause: {cause}")))
}

/// The caller holds the write lock, so the copy misses nothing.
async fn save_copy(db: &Db, path: &Path) -> Result<PathBuf, DbError> {
    let copy = unused_name(path, "before-upgrade");
    if let Err(cause) = db.back_up(&copy).await {
        return unusable(format!(
            "It must be upgraded, but no copy could be saved first as {}. The cause: {cause}",
            copy.display()
        ));
    }
    tracing::info!("The database is being upgraded. A copy of it as it was is in {}", copy.display());
    Ok(copy)
}

async fn apply(conn: &mut Conn, known: &[Migration], had: usize) -> Result<(), DbError> {
    for migration in known.iter().skip(had) {
        script(conn, dialect::for_engine(migration.sql, conn.is_sqlite())).await?;
        if let Some(step) = migration.step {
            step(conn).await?;
        }
    }
    if conn.is_sqlite() {
        let broken = sql(r#"SELECT "table" FROM pragma_foreign_key_check LIMIT 1"#).column::<String>(conn).await?;
        if let Some(table) = broken.first() {
            return unusable(format!("A row of the table {table} refers to a row that is missing."));
        }
    }
    script(conn, format!("CREATE TABLE IF NOT EXISTS {HISTORY_TABLE} (number BIGINT PRIMARY KEY)")).await?;
    if had <= 1 {
        script(conn, format!("ALTER TABLE {HISTORY_TABLE} ADD COLUMN checksum TEXT")).await?;
    }
    for (migration, number) in known.iter().zip(1_i64..) {
        let record = sql(format!("INSERT INTO {HISTORY_TABLE} (number, checksum) VALUES ($1, $2)"));
        let record = record.then("ON CONFLICT (number) DO UPDATE SET checksum = $2");
        record.bind(number).bind(migration.checksum()).run(conn).await?;
    }
    Ok(())
}
