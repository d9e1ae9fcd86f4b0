use axum::body::{Body, Bytes};
use futures_util::{StreamExt, stream};
use quizhall_server::db::Location;
use tokio::sync::oneshot;
use tower::ServiceExt;

use crate::support::*;

fn signing_in() -> http::request::Builder {
    http::Request::post("/app/api/session")
}

/// A request whose body goes on after `chunks` until the sender is dropped. Returns once the server has read them.
async fn slow_request(app: &TestApp, request: http::request::Builder, chunks: Vec<Bytes>) -> oneshot::Sender<()> {
    let ((finish, finished), (tell, was_read)) = (oneshot::channel::<()>(), oneshot::channel());
    let end = stream::once(async move {
        tell.send(()).unwrap();
        let _ = finished.await;
        Bytes::new()
    });
    let body = Body::from_stream(stream::iter(chunks).chain(end).map(Ok::<_, std::io::Error>));
    tokio::spawn(app.server.router().oneshot(request.body(body).unwrap()));
    was_read.await.unwrap();
    finish
}

async fn until_admitted(request: impl AsyncFn() -> Reply) -> Reply {
    loop {
        match request().await {
            refused if refused.status == 503 => tokio::task::yield_now().await,
            reply => return reply,
        }
    }
}

#[tokio::test]
async fn a_request_too_many_is_told_when_to_come_back_and_a_probe_is_still_answered() {
    let app = TestApp::builder().variable("QUIZ_MAX_REQUESTS", "2").start().await;
    let token = app.owner().await.post("/app/api/me/tokens", json!({ "name": "t", "scope": "api" })).await.expect(201);
    let writing = http::Request::post("/api/v1/quizzes")
        .header("authorization", format!("Bearer {}", token["token"].as_str().unwrap()));
    let anonymous = slow_request(&app, signing_in(), Vec::new()).await;
    app.anonymous().post("/app/api/session", json!({})).await.expect(503);
    let in_hand = [anonymous, slow_request(&app, writing, Vec::new()).await];
    assert!(app.anonymous().get("/api/v1/quizzes").await.expect(503)["detail"].is_string());
    let refused = app.anonymous().get("/app/api/site").await;
    assert_eq!((refused.expect(503)["error"].as_str(), refused.header("retry-after")), (Some("overloaded"), "2"));
    app.anonymous().get("/health").await.expect(200);
    drop(in_hand);
    until_admitted(async || app.anonymous().get("/app/api/site").await).await.expect(200);
}

#[tokio::test]
async fn bodies_take_bounded_memory_together_and_leave_room_for_an_answer() {
    let class = Class::new(1).await;
    class.moves("start").await;
    let (sitting, mebibyte, mut in_hand) = (class.begin(0).await, Bytes::from(vec![b' '; 1 << 20]), Vec::new());
    for _ in 0..64 {
        in_hand.push(slow_request(&class.app, signing_in(), vec![mebibyte.clone(); 4]).await);
    }
    let import = async || class.teacher.upload(&format!("{POOL}/import"), bank_of(1) + &"\n".repeat(2 << 20)).await;
    assert_eq!(import().await.header("retry-after"), "2");
    sitting.say(0, &["right"]).await.expect(200);
    drop(in_hand);
    assert_eq!(until_admitted(import).await.expect(200)["imported"], 1);
}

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
