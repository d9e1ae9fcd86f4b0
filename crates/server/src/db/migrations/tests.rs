use tempfile::TempDir;

use super::*;

const FIRST: Migration = sql_only(
    "CREATE TABLE attempts (id {ID}, seed BIGINT);
     CREATE TABLE answers (attempt_id BIGINT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE);
     INSERT INTO attempts VALUES (1, 7);",
);
const SECOND: Migration = sql_only("INSERT INTO answers VALUES (1), (1);\n{POSTGRES} This is not run here;");

const fn sql_only(sql: &'static str) -> Migration {
    Migration { sql, step: None }
}

async fn migrate(folder: &TempDir, known: &[Migration]) -> Result<Db, DbError> {
    let location = Location::File(folder.path().join("quiz.db"));
    let db = Db::connect(&location, true, None).await?;
    run(&db, &location, known).await.map(|()| db)
}

async fn with_two_answers() -> TempDir {
    let folder = TempDir::new().unwrap();
    migrate(&folder, &[FIRST, SECOND]).await.unwrap().close().await;
    folder
}

async fn answers(db: &Db) -> i64 {
    sql("SELECT COUNT(*) FROM answers").one::<(i64,)>(&mut db.reader()).await.unwrap().0
}

#[tokio::test]
async fn rebuilding_a_table_keeps_the_rows_that_refer_to_it_and_foreign_keys_hold_afterwards() {
    let rebuild = sql_only(
        "CREATE TABLE rebuilt (id {ID}); INSERT INTO rebuilt SELECT id FROM attempts;
         DROP TABLE attempts; ALTER TABLE rebuilt RENAME TO attempts;",
    );
    let folder = with_two_answers().await;
    let db = migrate(&folder, &[FIRST, SECOND, rebuild]).await.unwrap();
    assert_eq!(answers(&db).await, 2);
    assert!(sql("INSERT INTO answers VALUES (9)").run(&mut db.begin().await.unwrap()).await.is_err());
}

#[tokio::test]
async fn a_migration_that_fails_or_breaks_a_reference_changes_nothing() {
    let failing_step: Step = |_| Box::pin(async { unusable("The step failed.") });
    for (last, cause) in [
        (sql_only("DELETE FROM attempts;"), "table answers refers to a row that is missing"),
        (sql_only("DELETE FROM answers; DROP TABLE nothing_here;"), "nothing_here"),
        (Migration { sql: "DELETE FROM answers;", step: Some(failing_step) }, "The step failed."),
    ] {
        let folder = with_two_answers().await;
        let refusal = migrate(&folder, &[FIRST, SECOND, last]).await.err().unwrap().to_string();
        assert!(refusal.contains("is as it was") && refusal.contains(cause), "{refusal}");
        assert_eq!(answers(&migrate(&folder, &[FIRST, SECOND]).await.unwrap()).await, 2);
        assert!(!folder.path().join("quiz.db.before-upgrade-1").exists());
    }
}

#[tokio::test]
async fn a_migration_that_was_edited_is_refused() {
    let (folder, edited) = (with_two_answers().await, sql_only("INSERT INTO answers VALUES (1);"));
    assert!(migrate(&folder, &[FIRST, edited]).await.err().unwrap().to_string().contains("migration 2 differs"));
}

#[test]
fn the_released_migration_is_as_it_was_released() {
    assert_eq!(MIGRATIONS[0].checksum(), "969467f372f597223449c8a8f04283b13279b4cd2a8cdb2341dea7bfc9183056");
}
