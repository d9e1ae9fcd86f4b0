use rusqlite::Connection;

use crate::support::Home;

fn home_with_format_1() -> (Home, Connection) {
    let home = Home::new().with("QUIZ_DB", "quiz.db");
    let db = Connection::open(home.path("quiz.db")).unwrap();
    db.execute_batch(include_str!("../../crates/server/tests/fixtures/format-1/sqlite.sql")).unwrap();
    db.execute_batch("PRAGMA journal_mode = WAL").unwrap();
    (home, db)
}

fn dump(db: &Connection) -> Vec<String> {
    let tables: Vec<String> = rows(db, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name");
    let name = |row: &String| row.split('"').nth(1).unwrap().to_owned();
    tables.iter().flat_map(|table| rows(db, &format!("SELECT * FROM {}", name(table)))).chain(tables.clone()).collect()
}

fn rows(db: &Connection, query: &str) -> Vec<String> {
    let mut statement = db.prepare(query).unwrap();
    let columns = statement.column_count();
    let row = |row: &rusqlite::Row| {
        Ok(format!("{:?}", (0..columns).map(|column| row.get_unwrap(column)).collect::<Vec<rusqlite::types::Value>>()))
    };
    statement.query_map([], row).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_kill_in_mid_upgrade_loses_nothing_and_the_next_start_says_where_its_copy_is() {
    let (home, db) = home_with_format_1();
    // Once answers are being converted, it writes more than SQLite keeps in memory, and then never ends.
    db.execute_batch(
        "CREATE TABLE hold (bytes BLOB);
         CREATE TRIGGER hold AFTER UPDATE ON answers WHEN new.attempt_id = 5 BEGIN
           INSERT INTO hold VALUES (zeroblob(20000000));
           SELECT COUNT(*) FROM (WITH RECURSIVE endless (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM endless) SELECT n FROM endless);
         END",
    )
    .unwrap();
    let (before, mut upgrading) = (dump(&db), home.spawn("user list"));
    while home.path("quiz.db-wal").metadata().unwrap().len() < 10_000_000 {
        assert!(upgrading.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    upgrading.kill().unwrap();
    upgrading.wait().unwrap();
    drop(db);

    let db = Connection::open(home.path("quiz.db")).unwrap();
    assert!(dump(&db) == before && dump(&Connection::open(home.path("quiz.db.before-upgrade-1")).unwrap()) == before);
    db.execute_batch("DROP TRIGGER hold; DROP TABLE hold").unwrap();
    let upgraded = home.quiz("user list");
    assert!(upgraded.err.contains("A copy of it as it was is in quiz.db.before-upgrade-2"), "{upgraded:?}");
    assert!(upgraded.ok().contains("pupil0@example.org"));
    assert_eq!(home.quiz("user list").err, "");
}
