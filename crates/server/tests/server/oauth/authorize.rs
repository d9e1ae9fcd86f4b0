use super::{ERROR_PAGE, approve};
use crate::support::*;

#[tokio::test]
async fn a_faulty_request_never_leads_to_the_clients_site() {
    let app = TestApp::new().await;
    let client = OAuthClient::register(&app).await;
    for (change, error) in [
        (("code_challenge", ""), "pkce_required"),
        (("code_challenge", "short"), "pkce_required"),
        (("code_challenge_method", "plain"), "pkce_required"),
        (("code_challenge_method", ""), "pkce_required"),
        (("response_type", "token"), "unsupported_response_type"),
        (("response_type", ""), "unsupported_response_type"),
        (("resource", "https://other.example/mcp"), "invalid_target"),
        (("resource", "http://127.0.0.1:9090/mcp"), "invalid_target"),
        (("resource", "http://127.0.0.1:8080/app/api"), "invalid_target"),
        (("scope", "quiz api"), "invalid_scope"),
    ] {
        assert_eq!(client.authorize(&app, &[change]).await, format!("{ERROR_PAGE}{error}"), "{change:?}");
    }
    assert_eq!(app.count("oauth_requests").await, 0);
}

#[tokio::test]
async fn a_bad_client_or_a_changed_redirect_goes_to_our_own_error_page() {
    let app = TestApp::new().await;
    let client = OAuthClient::register(&app).await;
    assert_eq!(client.authorize(&app, &[("client_id", "unknown")]).await, format!("{ERROR_PAGE}unknown_client"));
    for redirect in [
        "https://evil.example/callback",
        "https://assistant.example/callback/",
        "https://assistant.example/callback?next=evil",
        "https://assistant.example:8443/callback",
        "https://assistant.example/x/../callback",
        "https://assistant.example@evil.example/callback",
        "http://assistant.example/callback",
    ] {
        assert_eq!(
            client.authorize(&app, &[("redirect_uri", redirect)]).await,
            format!("{ERROR_PAGE}bad_redirect"),
            "{redirect}"
        );
    }
}

#[tokio::test]
async fn a_request_is_shown_and_decided_once() {
    let app = TestApp::new().await;
    let (user, request) = (app.owner().await, OAuthClient::register(&app).await.request(&app, &[]).await);
    let shown = json!({ "clientName": "Helper", "clientHost": null, "redirectHost": "assistant.example", "redirectsLocally": false, "scope": "quiz", "audience": "study", "mayChooseAudience": false });
    assert_eq!(user.get(&request).await.expect(200), shown);

    let denied = user.post(&format!("{request}/decision"), json!({ "approve": false })).await.expect(200);
    let query = query_of(denied["redirectTo"].as_str().unwrap());
    assert_eq!([&query["error"], &query["state"], &query["iss"]], ["access_denied", "a&b=c", "http://127.0.0.1:8080"]);
    user.post(&format!("{request}/decision"), approve()).await.expect(404);
    assert_eq!(app.count("oauth_grants").await, 0);
}

#[tokio::test]
async fn a_request_left_waiting_expires() {
    let app = TestApp::new().await;
    let request = OAuthClient::register(&app).await.request(&app, &[]).await;
    app.pass(MINUTE * 30);
    app.owner().await.post(&format!("{request}/decision"), approve()).await.expect(404);
}

#[tokio::test]
async fn the_user_may_narrow_the_grant_and_never_widen_it() {
    let app = TestApp::new().await;
    let (user, client) = (app.owner().await, OAuthClient::register(&app).await);
    for (asked, wider) in [("quiz", "api"), ("quiz:read", "quiz")] {
        let request = client.request(&app, &[("scope", asked)]).await;
        user.post(&format!("{request}/decision"), json!({ "approve": true, "scope": wider })).await.expect(422);
    }
    let connection = client.connect(&app, &user, json!({ "approve": true, "scope": "quiz:read" })).await;
    assert_eq!(connection.tokens["scope"], "quiz:read");
    connection.refresh_with(&app, &[("scope", "quiz")]).await.refused(400, "invalid_scope");
    let reader = connection.refreshed(&app).await.assistant(&app);
    let refused = reader.call("manage_quiz", json!({ "action": "create", "quiz_name": "x", "label": "X" })).await;
    assert_eq!(failure_of(&refused)["errorCategory"], "permission");
}

#[tokio::test]
async fn only_the_account_that_the_page_names_can_allow() {
    let app = TestApp::new().await;
    let (ada, ben) = (app.browser("ada@example.org", "student").await, app.browser("ben@example.org", "admin").await);
    let decision = format!("{}/decision", OAuthClient::register(&app).await.request(&app, &[]).await);
    let as_ada = json!({ "approve": true, "accountId": ada.get("/app/api/me").await.expect(200)["id"] });
    ben.post(&decision, as_ada.clone()).await.refused(409, "other_account");
    assert_eq!(app.count("oauth_grants").await, 0);
    ada.post(&decision, as_ada).await.expect(200);
}

#[tokio::test]
async fn a_teacher_chooses_the_catalogue_only_for_a_client_that_names_none() {
    let app = TestApp::new().await;
    let (teacher, client) = (app.add_user("t@example.org", "teacher").await, OAuthClient::register(&app).await);
    let (teaching, ping) =
        (json!({ "approve": true, "audience": "teaching" }), json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" }));
    let named = client.request(&app, &[]).await;
    teacher.post(&format!("{named}/decision"), teaching.clone()).await.refused(422, "asked for the study tools");

    for (decision, works, refused, words) in [
        (teaching.clone(), "/app/api/mcp", "/mcp", "the teaching tools alone"),
        (approve(), "/mcp", "/app/api/mcp", "the study tools alone"),
    ] {
        let request = client.request(&app, &[("resource", "")]).await;
        assert_eq!(teacher.get(&request).await.expect(200)["mayChooseAudience"], true);
        let decided = teacher.post(&format!("{request}/decision"), decision).await.expect(200);
        let tokens = client.redeem(&app, &query_of(decided["redirectTo"].as_str().unwrap())["code"], &[]).await;
        let assistant =
            Connection { tokens: tokens.expect(200), client: client.clone() }.refreshed(&app).await.assistant(&app);
        assistant.post(works, ping.clone()).await.expect(200);
        assistant.post(refused, ping.clone()).await.refused(401, words);
    }
    let (student, request) =
        (app.add_user("s@example.org", "student").await, client.request(&app, &[("resource", "")]).await);
    student.post(&format!("{request}/decision"), teaching).await.refused(403, "teacher_required");
}
