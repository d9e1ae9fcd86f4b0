use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::support::{BANK, Home};

/// `saved.db` has one quiz. `quiz.db` has a second, in the log that a killed server left.
fn after_a_crash() -> Home {
    let home = Home::new().with("QUIZ_DB", "quiz.db");
    home.write("net.yaml", BANK);
    home.quiz("questions load net.yaml").ok();
    home.quiz("backup saved.db").ok();
    let server = home.serve("");
    home.quiz("questions load net.yaml --name later").ok();
    drop(server);
    assert!(home.path("quiz.db-wal").metadata().unwrap().len() > 0);
    home
}

fn quizzes(home: &Home) -> usize {
    home.quiz("questions list --json").json().as_array().unwrap().len()
}

fn partial_files(home: &Home) -> Vec<String> {
    home.files().into_iter().filter(|name| name.contains("partial")).collect()
}

#[test]
fn a_restore_after_a_crash_gives_the_backup_and_keeps_what_was_there() {
    let home = after_a_crash();
    let saved = fs::read(home.path("saved.db")).unwrap();
    assert!(home.quiz("restore saved.db").ok().contains("quiz.db.before-restore-1"));
    assert_eq!((quizzes(&home), partial_files(&home)), (1, vec![]));
    assert!(fs::read(home.path("saved.db")).unwrap() == saved);
    assert!(home.quiz("restore saved.db").ok().contains("quiz.db.before-restore-2"));

    let home = home.with("QUIZ_DB", "quiz.db.before-restore-1");
    assert_eq!(quizzes(&home), 2);
    let home = home.with("QUIZ_DB", "new/machine.db");
    assert!(!home.quiz("restore saved.db").ok().contains("kept"));
    assert_eq!(quizzes(&home), 1);
}

#[test]
fn a_backup_that_was_copied_over_the_database_is_not_mixed_with_the_old_log() {
    let home = after_a_crash();
    fs::copy(home.path("saved.db"), home.path("quiz.db")).unwrap();
    home.quiz("serve --port 0").fails(1, "quiz.db-wal is left from the database that this file replaced");
    home.quiz("questions list").fails(1, "`quiz restore FILE`");
    assert!(fs::read(home.path("quiz.db")).unwrap() == fs::read(home.path("saved.db")).unwrap());
    home.quiz("restore saved.db").ok();
    assert_eq!(quizzes(&home), 1);
}

#[test]
fn a_damaged_database_says_what_to_do_and_can_be_restored_over() {
    let home = after_a_crash();
    assert_eq!(quizzes(&home), 2);
    for file in ["quiz.db-wal", "quiz.db-shm"] {
        let _ = fs::remove_file(home.path(file));
    }
    fs::OpenOptions::new().write(true).open(home.path("quiz.db")).unwrap().set_len(8192).unwrap();
    home.quiz("questions list").fails(1, "`quiz restore FILE`");
    home.quiz("restore saved.db").ok();
    assert_eq!(quizzes(&home), 1);
}

#[test]
fn what_is_no_whole_backup_is_not_restored() {
    let home = after_a_crash();
    let saved = fs::read(home.path("saved.db")).unwrap();
    fs::write(home.path("half.db"), &saved[..saved.len() / 2]).unwrap();
    fs::write(home.path("newer.db"), &saved).unwrap();
    home.write("empty.db", "");
    for (file, statement) in
        [("other.db", "CREATE TABLE notes (text)"), ("newer.db", "INSERT INTO quizhall_migrations VALUES (999, '')")]
    {
        rusqlite::Connection::open(home.path(file)).unwrap().execute_batch(statement).unwrap();
    }
    for (file, words) in [
        ("missing.db", "There is no file"),
        ("net.yaml", "not a database"),
        ("empty.db", "not a backup"),
        ("other.db", "another program"),
        ("newer.db", "newer version"),
        ("half.db", "The backup is damaged"),
    ] {
        home.quiz(&format!("restore {file}")).fails(1, words);
    }
    assert_eq!((quizzes(&home), partial_files(&home)), (2, vec![]));
}

#[test]
fn nothing_is_restored_under_a_server_or_an_assistant() {
    let home = after_a_crash();
    let server = home.serve("");
    home.quiz("restore saved.db").fails(1, "A server is running");
    drop(server);

    let mut assistant = home.spawn("mcp");
    writeln!(assistant.stdin.as_mut().unwrap(), r#"{{"jsonrpc":"2.0","id":1,"method":"ping"}}"#).unwrap();
    BufReader::new(assistant.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    home.quiz("restore saved.db").fails(1, "Another program has the database open");
    assistant.wait().unwrap();
    assert_eq!(quizzes(&home), 2);
}

#[cfg(unix)]
#[test]
fn a_stopped_backup_leaves_nothing_and_the_next_clears_up_after_a_killed_one() {
    use crate::support::signal;

    let home = Home::new().with("QUIZ_DB", "quiz.db");
    quizzes(&home);
    let filler =
        "CREATE TABLE filler AS WITH RECURSIVE rows (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM rows WHERE n < 1000)
        SELECT zeroblob(100000) FROM rows";
    rusqlite::Connection::open(home.path("quiz.db")).unwrap().execute_batch(filler).unwrap();
    // A backup may finish before the signal lands. Then it is tried again.
    let cut_by = |name: &str| loop {
        let mut backup = home.spawn("backup saved.db");
        let copy = home.path(&format!("saved.db.{}.partial/copy", backup.id()));
        while !copy.metadata().is_ok_and(|copy| copy.len() > 0) && backup.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        if backup.try_wait().unwrap().is_none() {
            signal(&backup, name);
        }
        let ended = backup.wait_with_output().unwrap();
        if fs::remove_file(home.path("saved.db")).is_err() {
            return String::from_utf8(ended.stderr).unwrap();
        }
    };
    for name in ["INT", "TERM"] {
        assert!(cut_by(name).contains("No backup was made: It was stopped."));
        assert_eq!(partial_files(&home), [""; 0]);
    }
    cut_by("KILL");
    assert_eq!(partial_files(&home).len(), 1);
    home.quiz("backup other.db").ok();
    assert_eq!(partial_files(&home), [""; 0]);
}
