use crate::support::*;

#[tokio::test]
async fn pages_come_under_a_policy_that_allows_no_other_host() {
    let anyone = TestApp::new().await.anonymous();
    for path in ["/", "/settings", "/connect/abc", "/swagger", "/docs/", "/docs/assistants"] {
        let page = anyone.get(path).await;
        assert!(page.status == 200 && page.header("content-type").starts_with("text/html"), "{path}");
        let policy = page.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe") && !policy.contains("http"));
    }
    let docs = anyone.get("/docs").await;
    assert_eq!((docs.status, docs.header("location")), (307, "/docs/"));
}

#[tokio::test]
async fn what_a_client_probes_for_is_a_real_404() {
    let anyone = TestApp::new().await.anonymous();
    for path in [
        "/.well-known/openid-configuration",
        "/.well-known/oauth-protected-resource",
        "/.well-known/oauth-authorization-server/mcp",
        "/assets/missing.js",
        "/docs/missing",
        "/mcp/other",
    ] {
        anyone.get(path).await.expect(404);
    }
}
