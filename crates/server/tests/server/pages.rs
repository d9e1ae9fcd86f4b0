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

#[tokio::test]
async fn a_script_is_compressed_only_for_a_browser_that_takes_it() {
    let anyone = TestApp::new().await.anonymous();
    let page = anyone.get("/").await.text;
    let script = page.split('"').find(|part| part.starts_with("/assets/") && part.ends_with(".js")).unwrap();
    for (accepted, encoding) in [("gzip, deflate, br", "gzip"), ("identity", ""), ("br, gzip;q=0", "")] {
        let reply = anyone.with_header("accept-encoding", accepted).get(script).await;
        assert_eq!((reply.header("content-encoding"), reply.header("vary")), (encoding, "accept-encoding"));
        assert!(reply.header("content-type").starts_with("text/javascript"));
        assert_eq!(reply.text.starts_with('\x1f'), encoding == "gzip");
    }
}
