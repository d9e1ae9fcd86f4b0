use quizhall_server::{Clock, Server};

use crate::support::*;

#[tokio::test]
async fn open_mode_ends_with_a_second_account() {
    let app = TestApp::builder().open_mode().start().await;
    assert_eq!(app.anonymous().get("/app/api/me").await.expect(200)["email"], "owner@localhost");
    app.add_user("other@example.org", "student").await;
    app.anonymous().get("/app/api/me").await.expect(401);
    app.anonymous().post("/mcp", json!({})).await.expect(401);

    let restart = Server::new(app.db.clone(), TestApp::builder().open_mode().settings(), Clock::system()).await;
    assert!(restart.err().unwrap().to_string().contains("one person"));
}

#[tokio::test]
async fn another_sites_page_cannot_use_open_mode() {
    let app = TestApp::builder().open_mode().start().await;
    let create = async |client: Client| client.post("/api/v1/quizzes", json!({ "name": "net", "label": "N" })).await;
    let anyone = app.anonymous();
    anyone.with_header("host", "rebound.example").get("/api/v1/quizzes").await.refused(403, "host_not_allowed");
    for (header, value) in [
        ("origin", "https://evil.example"),
        ("origin", "http://127.0.0.1:3000"),
        ("origin", "null"),
        ("sec-fetch-site", "cross-site"),
    ] {
        create(anyone.with_header(header, value)).await.refused(403, "cross_origin");
    }
    create(anyone.with_header("origin", "http://127.0.0.1:8080").with_header("sec-fetch-site", "same-origin"))
        .await
        .expect(201);
}

#[tokio::test]
async fn any_authorization_header_keeps_a_request_out_of_open_mode() {
    let app = TestApp::builder().open_mode().start().await;
    for value in ["", "Bearer", "Bearer ", "Basic b3duZXI6"] {
        app.anonymous().with_header("authorization", value).get("/api/v1/quizzes").await.expect(401);
    }
}
