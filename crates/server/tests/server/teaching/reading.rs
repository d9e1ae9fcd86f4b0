use super::{assert_refused, assistant};
use crate::support::*;

#[tokio::test]
async fn a_read_only_token_lists_16_tools_and_runs_each_and_a_default_one_lists_31() {
    let class = Class::new(0).await;
    class.teacher.post(&format!("{EXAM}/copy"), json!({})).await.expect(201);
    let listed = async |client: &Client| client.rpc("tools/list", json!({})).await["result"]["tools"].take();
    assert_eq!(listed(&assistant(&class).await).await.as_array().unwrap().len(), 31);

    let reader = class.app.token_of(&class.teacher, "quiz:read").await.teaching();
    let tools = listed(&reader).await;
    assert_eq!(tools.as_array().unwrap().len(), 16);
    for tool in tools.as_array().unwrap() {
        let argument = |name: &Value| match name.as_str().unwrap() {
            "templateId" => json!(2),
            "text" | "answer" => json!("right"),
            _ => json!(1),
        };
        let required = tool["inputSchema"]["required"].as_array().into_iter().flatten();
        let arguments = required.map(|name| (name.as_str().unwrap().to_owned(), argument(name))).collect();
        assert!(reader.tool(tool["name"].as_str().unwrap(), Value::Object(arguments)).await.is_object());
    }
    assert_refused(&reader.call("create_pool", json!({ "name": "No" })).await, "permission", "insufficient_scope");
}

#[tokio::test]
async fn similar_questions_are_ranked_with_linked_pools_first() {
    let prompts = ["What is a dangling pointer?", "What is the stack?", "What is the heap?"];
    let class = Class::with(TestApp::new().await, 0, prompts.map(mcq)).await;
    let (assistant, other) = (assistant(&class).await, class.teacher.create_pool("Loose").await);
    class.teacher.publish(&other, mcq("How does pointer arithmetic scale?")).await;
    let mut filed = mcq("What does `*p++` do?");
    filed["tags"] = json!(["Pointers"]);
    class.teacher.publish(&other, filed).await;
    let stranger = class.app.add_user("other@example.org", "teacher").await;
    stranger.publish(&stranger.create_pool("Private").await, mcq("Is pointer arithmetic private?")).await;

    let found =
        async |text: &str| assistant.tool("find_similar_questions", json!({ "text": text })).await["questions"].take();
    assert_eq!(each(&found("POINTERS").await, "id"), json!([1, 4, 5]));
    assert_eq!(each(&found("pointer arithmetic").await, "similarity"), json!([100]));
    assert_eq!(found("What is the heap for?").await[0]["id"], 3);
    assert_eq!((found("volcanoes").await, found("%_?").await), (json!([]), json!([])));
    assert_refused(
        &assistant.call("get_question", json!({ "questionId": 6 })).await,
        "business",
        "There is no question 6.",
    );
}

#[tokio::test]
async fn long_lists_and_exports_come_in_parts_that_add_up() {
    let class = Class::new(0).await;
    let assistant = assistant(&class).await;
    class.teacher.upload(&format!("{POOL}/import"), bank_of(1200)).await.expect(200);
    let page = assistant.tool("list_questions", json!({ "poolId": 1, "limit": 500, "offset": 1000 })).await;
    assert_eq!(
        (&page["total"], &page["nextOffset"], &page["questions"][0]["id"]),
        (&json!(1202), &json!(1100), &json!(1001))
    );
    assert_eq!(assistant.tool("list_pools", json!({ "search": "nét" })).await["total"], 1);
    assert_eq!(assistant.tool("list_courses", json!({ "search": "art" })).await, json!({ "total": 0, "courses": [] }));

    let (mut joined, mut offset, mut parts) = (String::new(), json!(0), 0);
    while !offset.is_null() {
        let part = assistant.tool("export_pool", json!({ "poolId": 1, "offset": offset })).await;
        joined += part["text"].as_str().unwrap();
        (offset, parts) = (part["nextOffset"].clone(), parts + 1);
    }
    assert!(parts > 1 && joined == class.teacher.get(&format!("{POOL}/export")).await.text);
}

#[tokio::test]
async fn an_oauth_token_reaches_the_one_catalogue_that_it_was_issued_for() {
    let class = Class::new(1).await;
    let (app, resource) = (&class.app, [("resource", "http://127.0.0.1:8080/app/api/mcp")]);
    let challenge = app.anonymous().post("/app/api/mcp", json!({})).await;
    assert!(challenge.header("www-authenticate").contains("/.well-known/oauth-protected-resource/app/api/mcp\""));

    let client = OAuthClient::register(app).await;
    let request = client.request(app, &resource).await;
    assert_eq!(class.teacher.get(&request).await.expect(200)["audience"], "teaching");
    let decide = async |user: &Client| user.post(&format!("{request}/decision"), json!({ "approve": true })).await;
    decide(&class.students[0]).await.refused(403, "teacher_required");
    let code = query_of(decide(&class.teacher).await.expect(200)["redirectTo"].as_str().unwrap())["code"].clone();
    let connected =
        app.bearer(client.redeem(app, &code, &resource).await.expect(200)["access_token"].as_str().unwrap());
    assert_eq!(connected.teaching().tool("list_courses", json!({})).await["total"], 1);
    connected.post("/mcp", json!({})).await.expect(401);
    app.connect(&class.teacher).await.assistant(app).post("/app/api/mcp", json!({})).await.expect(401);
}
