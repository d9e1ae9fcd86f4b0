use super::{ERROR_PAGE, approve};
use crate::support::*;

#[tokio::test]
async fn a_bad_request_goes_back_to_the_client_with_its_state_and_our_issuer() {
    let app = TestApp::new().await;
    let client = OAuthClient::register(&app).await;
    for (change, error) in [
        (("code_challenge", ""), "invalid_request"),
        (("code_challenge", "short"), "invalid_request"),
        (("code_challenge_method", "plain"), "invalid_request"),
        (("code_challenge_method", ""), "invalid_request"),
        (("response_type", "token"), "unsupported_response_type"),
        (("resource", "https://other.example/mcp"), "invalid_target"),
        (("resource", "http://127.0.0.1:9090/mcp"), "invalid_target"),
        (("resource", "http://127.0.0.1:8080/app/api"), "invalid_target"),
        (("scope", "quiz api"), "invalid_scope"),
    ] {
        let back = client.authorize(&app, &[change]).await;
        assert!(back.starts_with("https://assistant.example/callback?"), "{change:?}");
        let query = query_of(&back);
        assert_eq!(
            [&query["error"], &query["state"], &query["iss"]],
            [error, "a&b=c", "http://127.0.0.1:8080"],
            "{change:?}"
        );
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
    let shown = json!({ "clientName": "Helper", "clientHost": null, "redirectHost": "assistant.example", "redirectsLocally": false, "scope": "quiz", "audience": "study" });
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
