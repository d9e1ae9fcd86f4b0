use crate::support::*;

#[tokio::test]
async fn each_endpoints_401_leads_to_its_own_metadata_and_to_one_issuer() {
    let app = TestApp::builder().variable("QUIZ_PUBLIC_URL", "https://quiz.example.org/").start().await;
    let anyone = app.anonymous().with_header("host", "quiz.example.org");
    let issuer = anyone.get("/.well-known/oauth-authorization-server").await.expect(200)["issuer"].take();
    assert_eq!(issuer, "https://quiz.example.org");
    for path in ["/mcp", "/mcp/sse", "/sse"] {
        let metadata = format!("/.well-known/oauth-protected-resource{path}");
        let challenge = format!(r#"Bearer resource_metadata="https://quiz.example.org{metadata}", scope="quiz""#);
        assert_eq!(anyone.post(path, json!({})).await.header("www-authenticate"), challenge);
        let resource = anyone.get(&metadata).await.expect(200);
        assert_eq!(
            (&resource["resource"], &resource["authorization_servers"]),
            (&json!(format!("https://quiz.example.org{path}")), &json!([issuer]))
        );
    }
}

#[tokio::test]
async fn the_resource_follows_a_users_spelling_of_loopback_and_no_other_host() {
    let app = TestApp::new().await;
    for (host, resource) in
        [("localhost:8080", "http://localhost:8080/mcp"), ("evil.example", "http://127.0.0.1:8080/mcp")]
    {
        let metadata = app.anonymous().with_header("host", host).get("/.well-known/oauth-protected-resource/mcp").await;
        assert_eq!(metadata.expect(200)["resource"], resource);
        OAuthClient::register(&app).await.request(&app, &[("resource", resource)]).await;
    }
}

#[tokio::test]
async fn a_setting_stops_advertising_client_documents() {
    for (setting, is_advertised) in [("", true), ("on", true), ("off", false)] {
        let app = TestApp::builder().variable("QUIZ_OAUTH_CLIENT_DOCUMENTS", setting).start().await;
        let metadata = app.anonymous().get("/.well-known/oauth-authorization-server").await.expect(200);
        assert_eq!(metadata["client_id_metadata_document_supported"], is_advertised);
    }
}
