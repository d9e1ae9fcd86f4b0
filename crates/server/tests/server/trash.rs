use crate::support::*;

async fn restore(owner: &Client, id: u32) -> Reply {
    owner.post(&format!("/app/api/trash/{id}/restore"), json!({})).await
}

#[tokio::test]
async fn a_deleted_quiz_frees_its_name_and_comes_back_whole() {
    let (_app, owner) = TestApp::with_quiz().await;
    let address = owner.add(question("Kept")).await;
    owner.put(&address, json!({ "important": true })).await.expect(200);
    let score = owner.post("/api/v1/quizzes/net/scores", json!({ "score": 1, "total": 1 })).await.expect(201);
    let before = owner.questions("net").await;

    owner.delete("/api/v1/quizzes/net").await.expect(200);
    owner.create_quiz("net").await;
    let entry = json!({
        "id": 1, "kind": "quiz", "quiz": "net", "label": "NET", "questionCount": 1,
        "deletedAt": "2026-12-31T07:00:42.000Z", "expiresAt": "2027-01-30T07:00:42.000Z",
    });
    assert_eq!(owner.get("/app/api/trash").await.expect(200), json!([entry]));

    assert_eq!(restore(&owner, 1).await.expect(200), json!({ "quiz": "net-2", "restored": 1, "duplicates": 0 }));
    assert_eq!(owner.questions("net-2").await, before);
    assert_eq!(owner.get("/api/v1/quizzes/net-2/scores").await.expect(200), json!([score]));
    restore(&owner, 1).await.expect(404);
}

#[tokio::test]
async fn restoring_questions_makes_no_duplicate_and_destroys_nothing() {
    let (_app, owner) = TestApp::with_quiz().await;
    owner.add(question("One")).await;
    owner.add(question("Two")).await;
    owner.delete("/api/v1/quizzes/net/questions").await.expect(200);
    let again = owner.add(question("Two")).await;

    assert_eq!(restore(&owner, 1).await.expect(200), json!({ "quiz": "net", "restored": 1, "duplicates": 1 }));
    owner.delete(&again).await.expect(200);
    assert_eq!(restore(&owner, 1).await.expect(200), json!({ "quiz": "net", "restored": 1, "duplicates": 0 }));
    assert_eq!(each(&owner.questions("net").await, "id"), json!([1, 2]));
}

#[tokio::test]
async fn questions_of_a_deleted_quiz_wait_for_the_quiz() {
    let (_app, owner) = TestApp::with_quiz().await;
    let address = owner.add(question("One")).await;
    owner.delete(&address).await.expect(200);
    owner.delete("/api/v1/quizzes/net").await.expect(200);
    owner.create_quiz("net").await;
    restore(&owner, 1).await.refused(409, "Restore it first");
}

#[tokio::test]
async fn the_trash_is_each_accounts_own() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.delete("/api/v1/quizzes/net").await.expect(200);
    let other = app.add_user("other@example.org", "admin").await;
    assert_eq!(other.get("/app/api/trash").await.expect(200), json!([]));
    restore(&other, 1).await.expect(404);
    assert_eq!(other.delete("/app/api/trash").await.expect(200), json!({ "purged": 0 }));
    restore(&owner, 1).await.expect(200);
}

#[tokio::test]
async fn a_purge_takes_only_what_is_in_the_trash_and_no_id_is_used_again() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.add(question("Stays")).await;
    let goes = owner.add(question("Goes")).await;
    owner.delete(&goes).await.expect(200);
    assert_eq!(owner.delete("/app/api/trash").await.expect(200), json!({ "purged": 1 }));
    assert_eq!(app.count("question_versions").await, 1);
    assert!(owner.add(question("New")).await.ends_with("/3"));
}

#[tokio::test]
async fn things_leave_the_trash_after_30_days() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.add(question("One")).await;
    owner.delete("/api/v1/quizzes/net").await.expect(200);
    app.pass(DAY * 30 - MINUTE);
    app.server.tidy().await.unwrap();
    assert_eq!(app.count("questions").await, 1);

    app.pass(MINUTE);
    restore(&owner, 1).await.expect(404);
    app.server.tidy().await.unwrap();
    assert_eq!(app.count("pools").await + app.count("questions").await, 0);
}
