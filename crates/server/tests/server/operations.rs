use quizhall_server::db::Location;

use crate::support::*;

#[tokio::test]
async fn a_full_disk_is_named_changes_nothing_and_passes() {
    let class = Class::with(TestApp::new().await, 1, one_of_each_type()).await;
    let is_sqlite = matches!(class.app.location, Location::File(_));
    class.moves("start").await;
    let (sitting, essay) = (class.begin(0).await, "word ".repeat(19_000));
    // SQLite's own limit gives the error of a full disk. PostgreSQL has none, so a trigger raises that error's code.
    let (fill, free): (&[&str], _) = match is_sqlite {
        true => (&["PRAGMA max_page_count = 1"], "PRAGMA max_page_count = 1000000"),
        false => (
            &[
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$",
                "CREATE TRIGGER no_room BEFORE INSERT ON answers FOR EACH ROW EXECUTE FUNCTION no_room()",
                "CREATE TRIGGER no_room BEFORE INSERT ON question_versions FOR EACH ROW EXECUTE FUNCTION no_room()",
            ],
            "DROP FUNCTION no_room CASCADE",
        ),
    };
    for statement in fill {
        class.app.execute(statement).await.unwrap();
    }
    for _ in 0..2 {
        sitting.say(5, &[&essay]).await.refused(507, "disk is full");
        class.teacher.upload(&format!("{POOL}/import"), bank_of(2000)).await.refused(507, "disk is full");
    }
    assert_eq!(
        (&sitting.read().await["items"][5]["revision"], class.app.count("live_questions").await),
        (&json!(0), 6)
    );

    class.app.execute(free).await.unwrap();
    sitting.say(5, &[&essay]).await.expect(200);
    assert_eq!(class.teacher.upload(&format!("{POOL}/import"), bank_of(2000)).await.expect(200)["imported"], 2000);
}

#[tokio::test]
async fn readiness_follows_the_database_and_health_does_not() {
    let app = TestApp::new().await;
    app.anonymous().get("/ready").await.expect(200);
    app.db.close().await;
    assert_eq!((app.anonymous().get("/ready").await.status, app.anonymous().get("/health").await.status), (503, 200));
}

#[tokio::test]
async fn metrics_name_routes_and_are_not_served_beside_the_app() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.get("/api/v1/quizzes/secret-name/questions").await.expect(404);
    let metrics = Client::on_network(app.server.metrics_router()).get("/metrics").await.text;
    let line = r#"quizhall_requests_total{method="GET",route="/api/v1/quizzes/{name}/questions",status="404"} 1"#;
    assert!(
        metrics.contains(line) && metrics.contains("quizhall_event_streams 0") && !metrics.contains("secret-name"),
        "{metrics}"
    );
    assert!(!app.anonymous().get("/metrics").await.text.contains("quizhall_requests"));
}

#[tokio::test]
async fn each_reply_has_an_id_and_a_proxys_plain_one_is_kept() {
    let visitor = TestApp::new().await.anonymous();
    let id = async |given: &str| {
        visitor.with_header("x-request-id", given).get("/health").await.header("x-request-id").to_owned()
    };
    assert_eq!(id("a1b2-c3").await, "a1b2-c3");
    let (one, other) = (id("\"quoted\"").await, id("").await);
    assert!(one.len() == 16 && other.len() == 16 && one != other);
}

#[tokio::test]
async fn a_listing_shows_each_change_that_another_server_has_made() {
    let (app, owner) = TestApp::with_quiz().await;
    let (elsewhere, first) = (
        Client::in_process(app.another_server().await.command_api(None).await.unwrap()),
        owner.add(question("One")).await,
    );
    let mut seen = vec![owner.questions("net").await];
    for (method, path, body) in [
        ("PUT", &*first, json!({ "explanation": "Because." })),
        ("PUT", &*first, json!({ "important": true })),
        ("PATCH", "/app/api/pools/1/questions/1/marks", json!({ "disabled": true })),
        ("DELETE", "/app/api/pools/1/marks/disabled", json!({})),
        ("PATCH", "/app/api/questions/1", json!({ "config": { "prompt": "Two" } })),
        ("PUT", &*first, json!({ "category": "Old" })),
        ("PUT", "/app/api/pools/1/categories/1", json!({ "name": "New" })),
        ("DELETE", &*first, json!({})),
        ("POST", "/app/api/trash/1/restore", json!({})),
    ] {
        elsewhere.send(method, path, body.to_string()).await.expect(200);
        let listed = owner.questions("net").await;
        assert_ne!(Some(&listed), seen.last(), "{method} {path}");
        seen.push(listed);
    }
}
