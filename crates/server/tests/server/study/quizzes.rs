use crate::support::*;

#[tokio::test]
async fn a_quiz_is_made_listed_by_label_and_deleted() {
    let app = TestApp::new().await;
    let script = app.token("api").await;
    for (name, label) in [("z", "zebra"), ("e", "Économie"), ("f", "French")] {
        script.post("/api/v1/quizzes", json!({ "name": name, "label": label })).await.expect(201);
    }
    let quizzes = script.get("/api/v1/quizzes").await.expect(200);
    assert_eq!(each(&quizzes, "name"), json!(["e", "f", "z"]));
    assert_eq!(
        quizzes[0],
        json!({ "id": 2, "name": "e", "label": "Économie", "question_count": 0, "created_at": "2026-12-31 07:00:42" })
    );

    assert_eq!(script.delete("/api/v1/quizzes/e").await.expect(200), json!({ "deleted": "e" }));
    assert_eq!(script.delete("/api/v1/quizzes/e").await.expect(404)["detail"], "Quiz 'e' not found.");
}

#[tokio::test]
async fn a_taken_or_malformed_name_is_refused() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.post("/api/v1/quizzes", json!({ "name": "net", "label": "Again" })).await.refused(409, "already exists");
    owner.post("/api/v1/quizzes", json!({ "name": "Bad Name", "label": "x" })).await.refused(422, "not a quiz name");
    owner.post("/api/v1/quizzes", json!({ "name": "ok", "label": " " })).await.refused(422, "label is empty");
    owner.post("/api/v1/quizzes", json!({ "name": "ok" })).await.refused(422, "label");
    owner.send("POST", "/api/v1/quizzes", "{").await.refused(422, "detail");
    assert_eq!(app.count("pools").await, 1);
}

#[tokio::test]
async fn another_accounts_quiz_is_as_missing_as_one_that_never_was() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.add(question("Mine")).await;
    let other = app.add_user("other@example.org", "admin").await;
    let body = json!({ "question": "Q", "choices": ["a", "b"], "answer": "a", "score": 1, "total": 1 });
    for route in app.server.routes().iter().filter(|route| route.path.starts_with("/api/v1/quizzes/{name}")) {
        let path = route.path.replace("{name}", "net").replace("{id}", "1");
        let reply = match path.ends_with("/import") {
            true => other.upload(&path, bank_of(1)).await,
            false => other.send(route.method.as_str(), &path, body.to_string()).await,
        };
        assert_eq!(reply.expect(404)["detail"], "Quiz 'net' not found.", "{} {path}", route.method);
    }
    assert_eq!(other.get("/api/v1/quizzes").await.expect(200), json!([]));
    other.create_quiz("net").await;
}
