use quizhall_mcp::{Effect, study};

use crate::support::*;

#[tokio::test]
async fn a_read_only_token_lists_and_runs_every_reading_tool() {
    let (app, owner) = TestApp::with_quiz().await;
    owner.add(question("One")).await;
    let reader = app.token("quiz:read").await;
    let tools = reader.rpc("tools/list", json!({})).await["result"]["tools"].take();
    assert_eq!(each(&tools, "name"), json!(["list_quizzes", "get_questions"]));
    for tool in tools.as_array().unwrap() {
        let arguments =
            if tool["inputSchema"]["required"].is_array() { json!({ "quiz_name": "net" }) } else { json!({}) };
        assert_eq!(reader.tool(tool["name"].as_str().unwrap(), arguments).await.as_array().unwrap().len(), 1);
    }
    let scores = reader.rpc("resources/read", json!({ "uri": "quiz://net/scores" })).await;
    assert_eq!(scores["result"]["contents"][0]["text"], "[]");
}

#[tokio::test]
async fn a_tool_above_the_scope_does_not_run() {
    let (app, _) = TestApp::with_quiz().await;
    let result =
        app.token("quiz:read").await.call("manage_quiz", json!({ "action": "export", "quiz_name": "net" })).await;
    let failure = failure_of(&result);
    assert_eq!((&failure["errorCategory"], &failure["isRetryable"]), (&json!("permission"), &json!(false)));
    assert!(failure["customerMessage"].as_str().unwrap().contains("insufficient_scope"));
}

#[tokio::test]
async fn the_gate_alone_stops_a_write_when_a_tools_hint_is_wrong() {
    let mut mislabelled = study::catalogue();
    mislabelled.tools.iter_mut().for_each(|tool| tool.effect = Effect::Reads);
    let app = TestApp::builder().catalogue(mislabelled).start().await;
    let owner = app.owner().await;
    owner.create_quiz("net").await;
    owner.add(question("Safe")).await;
    let before = owner.questions("net").await;

    let read_only_stdio = Client::in_process(app.server.stdio_api(None, true).await.unwrap());
    for reader in [app.token("quiz:read").await, read_only_stdio] {
        for (tool, arguments, attempted) in [
            ("manage_quiz", json!({ "action": "delete", "confirm_delete": true }), "DELETE /quizzes/net"),
            ("manage_quiz", json!({ "action": "import", "yaml_content": bank_of(1) }), "POST /quizzes/net/import"),
            (
                "manage_question",
                json!({ "action": "update", "question_id": 1, "answer": "A" }),
                "PUT /quizzes/net/questions/1",
            ),
            ("manage_scores", json!({ "action": "record", "score": 1, "total": 1 }), "POST /quizzes/net/scores"),
        ] {
            let mut arguments = arguments;
            arguments["quiz_name"] = json!("net");
            let failure = failure_of(&reader.call(tool, arguments).await);
            assert_eq!((&failure["errorCategory"], &failure["attempted"]), (&json!("permission"), &json!(attempted)));
            assert!(failure["customerMessage"].as_str().unwrap().contains("insufficient_scope"));
        }
    }
    assert_eq!(owner.questions("net").await, before);
    assert_eq!(app.count("scores").await, 0);
}

#[tokio::test]
async fn a_refusal_of_scope_tells_nothing_about_what_exists() {
    let (app, _) = TestApp::with_quiz().await;
    let assistant = app.token("quiz").await.with_header("x-request-id", "same");
    let (there, missing) =
        (assistant.get("/api/v1/quizzes/net/export").await, assistant.get("/api/v1/quizzes/no/export").await);
    assert_eq!((there.status, there.headers, there.text), (403, missing.headers, missing.text));
}

#[tokio::test]
async fn no_argument_steers_a_tool_to_another_route() {
    let (app, _) = TestApp::with_quiz().await;
    let assistant = app.token("quiz").await;
    for name in ["../../../app/api/trash", "net/questions", "net?show=all", "%2e%2e"] {
        let result = assistant
            .call("manage_quiz", json!({ "action": "delete", "quiz_name": name, "confirm_delete": true }))
            .await;
        assert_eq!(failure_of(&result)["errorCategory"], "validation");
        let read = assistant.rpc("resources/read", json!({ "uri": format!("quiz://{name}/scores") })).await;
        assert!(read["error"]["message"].as_str().unwrap().contains("not a quiz name"));
    }
}

#[tokio::test]
async fn the_shared_secret_acts_as_the_first_account() {
    let app = TestApp::builder().variable("MCP_AUTH_TOKEN", super::MCP_SECRET).start().await;
    app.add_user("other@example.org", "admin").await;
    app.bearer(super::MCP_SECRET)
        .tool("manage_quiz", json!({ "action": "create", "quiz_name": "net", "label": "N" }))
        .await;
    assert_eq!(app.owner().await.questions("net").await, json!([]));
}
