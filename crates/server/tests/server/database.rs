use quizhall_server::db::{Db, Location};
use quizhall_server::{Clock, Server};

use crate::support::*;

#[tokio::test]
async fn a_backup_opens_as_a_database_with_everything_in_it() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.upload("/api/v1/quizzes/net/import", bank_of(700)).await.expect(201);
    owner.put("/api/v1/quizzes/net/questions/1", json!({ "disabled": true, "explanation": "Größe" })).await.expect(200);
    owner.delete("/api/v1/quizzes/net/questions/700").await.expect(200);
    owner.delete("/app/api/trash").await.expect(200);

    let picture = owner.upload("/app/api/pools/1/images", PICTURE).await.expect(201);
    let file = app.folder.path().join("backup.db");
    app.db.back_up(&file).await.unwrap();
    assert!(app.db.back_up(&file).await.unwrap_err().to_string().contains("exists already"));

    let db = Db::open(&Location::File(file)).await.unwrap();
    let server = Server::new(db, TestApp::builder().settings(), Clock::system()).await.unwrap();
    let restored = Client::in_process(server.command_api(None).await.unwrap());
    assert_eq!(restored.questions("net").await, owner.questions("net").await);
    let picture = restored.get(&format!("/app/api/pools/1/images/{}", picture["id"].as_str().unwrap())).await;
    assert_eq!(picture.text, PICTURE);
    assert!(restored.add(question("After")).await.ends_with("/701"));
}

#[test]
fn a_home_folder_that_no_shell_expanded_is_refused() {
    assert!(Location::parse("~/quiz.db").err().unwrap().to_string().contains("full path"));
}

#[tokio::test]
async fn opening_again_changes_nothing_and_a_newer_database_is_refused() {
    let (app, _) = TestApp::with_quiz().await;
    let again = Db::open(&app.location).await.unwrap();
    Server::new(again, TestApp::builder().settings(), Clock::system()).await.unwrap();
    assert_eq!((app.count("users").await, app.count("pools").await), (1, 1));

    app.execute("INSERT INTO quizhall_migrations VALUES (999, '')").await.unwrap();
    app.execute("DROP TABLE poll_votes").await.unwrap();
    let files = || {
        ["quiz.db", "quiz.db-wal"].map(|name| {
            std::fs::metadata(app.folder.path().join(name)).ok().map(|file| (file.len(), file.modified().unwrap()))
        })
    };
    let (before, migrations) = (files(), app.count("quizhall_migrations").await);
    assert!(Db::open(&app.location).await.err().unwrap().to_string().contains("newer version"));
    assert_eq!((files(), app.count("quizhall_migrations").await, app.count("pools").await), (before, migrations, 1));
    assert!(app.execute("DELETE FROM poll_votes").await.is_err(), "a table that it dropped was made again");
}
