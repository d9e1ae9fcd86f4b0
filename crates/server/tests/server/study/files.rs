use crate::support::*;

const IMPORT: &str = "/api/v1/quizzes/net/import";

#[tokio::test]
async fn an_import_keeps_choices_as_typed_and_skips_duplicates() {
    let (_app, owner) = TestApp::with_quiz().await;
    let file =
        "- {question: Which?, choices: [80, 443], answer: 443}\n- {question: Which?, choices: [yes, no], answer: no}\n";
    assert_eq!(owner.upload(IMPORT, file).await.expect(201), json!({ "name": "net", "imported": 2, "skipped": 0 }));
    assert_eq!(owner.upload(IMPORT, file).await.expect(201), json!({ "name": "net", "imported": 0, "skipped": 2 }));
    let questions = owner.questions("net").await;
    assert_eq!(each(&questions, "choices"), json!([["80", "443"], ["yes", "no"]]));
    assert_eq!(each(&questions, "answer"), json!(["443", "no"]));
}

#[tokio::test]
async fn every_bad_item_is_named_and_nothing_is_written() {
    let (app, owner) = TestApp::with_quiz().await;
    let file = bank_of(1) + "- {question: Two, choices: [x, y], answer: z}\n- {question: Three}\n";
    let reply = owner.upload(IMPORT, file).await;
    reply.refused(400, "line 2: 'Two': The answer 'z' is none of the choices");
    reply.refused(400, "line 3: 'Three': `choices` is missing");
    owner.upload(IMPORT, "- [unclosed").await.refused(400, "not valid YAML");
    owner.post(IMPORT, json!({})).await.refused(422, "multipart");
    assert_eq!(app.count("questions").await, 0);
}

#[tokio::test]
async fn a_request_past_its_limit_is_refused_unread() {
    let (_app, owner) = TestApp::with_quiz().await;
    let huge = owner.with_header("content-length", "99999999999");
    huge.upload(IMPORT, "").await.refused(413, "limit of 64 MiB");
    huge.post("/api/v1/quizzes", json!({})).await.refused(413, "limit of 4 MiB");
    owner.send("POST", "/api/v1/quizzes", " ".repeat(5 << 20)).await.refused(413, "limit of 4 MiB");
}

#[tokio::test]
async fn an_export_has_disabled_questions_too_and_imports_to_the_same_quiz() {
    let (_app, owner) = TestApp::with_quiz().await;
    owner.add(json!({ "question": "yes", "choices": ["1.10", "null", "a: b"], "answer": ["1.10", "null"], "disabled": true })).await;
    owner
        .add(json!({
            "question": "Two\nlines\n", "choices": ["A. x", "B. y"], "answer": "B", "category": "Ops / CI/CD",
            "explanation": "# not a comment", "choice_explanations": { "B": "Yes" }, "important": true,
        }))
        .await;
    let export = owner.get("/api/v1/quizzes/net/export").await;
    assert_eq!(export.header("content-type"), "text/yaml; charset=utf-8");
    assert!(export.text.starts_with("- question:"));

    owner.create_quiz("copy").await;
    owner.upload("/api/v1/quizzes/copy/import", &export.text).await.expect(201);
    let (original, copy) = (owner.questions("net").await, owner.questions("copy").await);
    for field in
        ["question", "choices", "answers", "category", "explanation", "choice_explanations", "disabled", "important"]
    {
        assert_eq!(each(&copy, field), each(&original, field), "{field}");
    }
}

#[tokio::test]
async fn an_empty_quizs_export_imports_too() {
    let (_app, owner) = TestApp::with_quiz().await;
    let export = owner.get("/api/v1/quizzes/net/export").await.text;
    assert_eq!(owner.upload(IMPORT, export).await.expect(201)["imported"], 0);
}

#[tokio::test]
async fn a_file_with_nothing_in_it_is_refused() {
    let (_app, owner) = TestApp::with_quiz().await;
    owner.upload("/api/v1/quizzes/net/import", " \n").await.refused(400, "empty");
}
