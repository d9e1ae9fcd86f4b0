//! The registrations, documents and redirects of real assistants, in the shapes that their makers have described.

use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use quizhall_server::DocumentFetcher;

use super::{ERROR_PAGE, approve};
use crate::support::*;

/// A server that finds this document at every address, and the addresses that it has fetched.
async fn publishing(document: Value) -> (TestApp, Arc<Mutex<Vec<String>>>) {
    let fetched = Arc::new(Mutex::new(Vec::new()));
    let log = fetched.clone();
    let fetcher = DocumentFetcher::new(move |url| {
        log.lock().unwrap().push(url.to_string());
        std::future::ready(Ok(document.to_string().into_bytes()))
    });
    (TestApp::builder().variable("QUIZ_OAUTH_CLIENT_HOSTS", "agents.example").documents(fetcher).start().await, fetched)
}

#[tokio::test]
async fn the_major_assistants_connect_by_their_documents() {
    let loopback = json!({ "redirect_uris": ["http://localhost/callback", "http://127.0.0.1/callback"], "token_endpoint_auth_method": "none" });
    let claude = json!({
        "redirect_uris": ["https://claude.ai/api/mcp/auth_callback"],
        "grant_types": ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:jwt-bearer"],
    });
    let chatgpt = json!({
        "redirect_uris": ["https://chatgpt.com/connector_platform_oauth_redirect"],
        "token_endpoint_auth_method": "private_key_jwt",
        "token_endpoint_auth_methods_supported": ["none", "private_key_jwt"],
    });
    let vscode = json!({
        "redirect_uris": ["http://127.0.0.1:33418/", "https://vscode.dev/redirect"],
        "grant_types": ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
    });
    for (id, mut document, redirect) in [
        ("https://claude.ai/oauth/claude-code-client-metadata", loopback.clone(), "http://localhost:52163/callback"),
        ("https://claude.ai/oauth/mcp-oauth-client-metadata", claude, "https://claude.ai/api/mcp/auth_callback"),
        ("https://chatgpt.com/oauth/client.json", chatgpt, "https://chatgpt.com/connector_platform_oauth_redirect"),
        ("https://chatgpt.com/oauth/codex/client.json", loopback.clone(), "http://127.0.0.1:61000/callback"),
        ("https://vscode.dev/oauth/client-metadata.json", vscode, "http://127.0.0.1:59656"),
        ("https://agents.example/client.json", loopback, "http://localhost/callback"),
    ] {
        document["client_id"] = id.into();
        let (app, fetched) = publishing(document).await;
        let (user, client) = (app.owner().await, OAuthClient { id: id.to_owned(), redirect: redirect.to_owned() });
        assert_eq!(
            user.get(&client.request(&app, &[]).await).await.expect(200)["clientHost"],
            id.split('/').nth(2).unwrap()
        );
        assert!(client.connect(&app, &user, approve()).await.refreshed(&app).await.works(&app).await, "{id}");
        assert_eq!(*fetched.lock().unwrap(), [id]);
    }
}

#[tokio::test]
async fn only_a_plain_https_address_on_an_allowed_host_is_fetched() {
    let (app, fetched) = publishing(json!({})).await;
    for (id, refusal) in [
        ("https://other.example/client.json", "client_host&host=other.example"),
        ("https://claude.ai.other.example/client.json", "client_host&host=claude.ai.other.example"),
        ("https://claude.ai@other.example/client.json", "client_host&host=other.example"),
        ("https://claude.ai:8443/client.json", "client_document&host=claude.ai"),
        ("https://claude.ai/a/../client.json", "client_document&host=claude.ai"),
        ("https://claude.ai/", "client_document&host=claude.ai"),
        ("http://claude.ai/client.json", "client_document&host=claude.ai"),
    ] {
        let client = OAuthClient { id: id.to_owned(), redirect: "https://claude.ai/callback".to_owned() };
        assert_eq!(client.authorize(&app, &[]).await, format!("{ERROR_PAGE}{refusal}"));
    }
    assert!(fetched.lock().unwrap().is_empty());
}

#[tokio::test]
async fn a_document_must_be_its_addresss_own_and_allow_a_public_client() {
    let client = OAuthClient {
        id: "https://claude.ai/client.json".to_owned(),
        redirect: "https://claude.ai/callback".to_owned(),
    };
    for (field, value) in [
        ("client_id", json!("https://claude.ai/other.json")),
        ("token_endpoint_auth_method", json!("private_key_jwt")),
        ("grant_types", json!(["client_credentials"])),
    ] {
        let mut document = json!({ "client_id": client.id, "redirect_uris": [client.redirect] });
        document[field] = value;
        assert_eq!(
            client.authorize(&publishing(document).await.0, &[]).await,
            format!("{ERROR_PAGE}client_document&host=claude.ai"),
            "{field}"
        );
    }
}

#[tokio::test]
async fn the_fetcher_follows_no_redirect_and_takes_no_large_document() {
    use axum::routing::get;
    let site = axum::Router::new()
        .route("/small", get(|| async { "{}" }))
        .route("/moved", get(|| async { axum::response::Redirect::to("/small") }))
        .route("/large", get(|| async { " ".repeat(70_000) }));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async { axum::serve(listener, site).await });
    let fetch = async |path| DocumentFetcher::network().fetch(format!("http://{address}{path}").parse().unwrap()).await;
    assert_eq!(fetch("/small").await.unwrap(), b"{}");
    assert!(fetch("/moved").await.unwrap_err().contains("303"));
    assert!(fetch("/large").await.unwrap_err().contains("too large"));
}

#[tokio::test]
async fn editors_register_with_their_own_schemes_and_with_loopback() {
    let app = TestApp::new().await;
    let user = app.owner().await;
    for (registered, used, host) in [
        ("cursor://anysphere.cursor-mcp/oauth/callback", "cursor://anysphere.cursor-mcp/oauth/callback", "cursor://"),
        (
            "vscode://vscode.github-authentication/did-authenticate",
            "vscode://vscode.github-authentication/did-authenticate",
            "vscode://",
        ),
        ("http://127.0.0.1:1455/callback", "http://127.0.0.1:40000/callback", "127.0.0.1"),
    ] {
        let reply = app.anonymous().post("/oauth/register", json!({ "redirect_uris": [registered] })).await.expect(201);
        let client = OAuthClient { id: reply["client_id"].as_str().unwrap().to_owned(), redirect: used.to_owned() };
        assert_eq!(user.get(&client.request(&app, &[]).await).await.expect(200)["redirectHost"], host);
        assert_eq!(
            client.authorize(&app, &[("redirect_uri", "http://127.0.0.1:1455/other")]).await,
            format!("{ERROR_PAGE}bad_redirect")
        );
        assert!(client.connect(&app, &user, approve()).await.works(&app).await);
    }
}

#[tokio::test]
async fn no_redirect_that_could_run_a_script_or_leak_a_code_registers() {
    let app = TestApp::new().await;
    for uri in [
        "javascript:alert(1)",
        "data:text/html,x",
        "http://site.example/cb",
        "http://localhost.site.example/cb",
        "https://a.example/#x",
        "/cb",
    ] {
        app.anonymous()
            .post("/oauth/register", json!({ "redirect_uris": [uri] }))
            .await
            .refused(400, "invalid_redirect_uri");
    }
}

#[tokio::test]
async fn a_client_that_was_given_a_secret_must_show_it() {
    let app = TestApp::new().await;
    let redirect = "https://claude.ai/api/mcp/auth_callback".to_owned();
    let metadata = json!({ "redirect_uris": [redirect], "token_endpoint_auth_method": "client_secret_post" });
    let registered = app.anonymous().post("/oauth/register", metadata).await.expect(201);
    let [id, secret] = ["client_id", "client_secret"].map(|field| registered[field].as_str().unwrap());
    let client = OAuthClient { id: id.to_owned(), redirect };
    let code = client.code(&app, &app.owner().await, approve()).await;
    client.redeem(&app, &code, &[]).await.refused(401, "invalid_client");
    client.redeem(&app, &code, &[("client_secret", "wrong")]).await.refused(401, "invalid_client");
    let tokens = client.redeem(&app, &code, &[("client_secret", secret)]).await.expect(200);

    let basic = app
        .anonymous()
        .with_header("authorization", &format!("Basic {}", BASE64_STANDARD.encode(format!("{id}:{secret}"))));
    let form = format!("grant_type=refresh_token&refresh_token={}", tokens["refresh_token"].as_str().unwrap());
    basic.send("POST", "/oauth/token", form).await.expect(200);
}

#[tokio::test]
async fn clients_that_nobody_let_in_are_pruned_by_age_and_by_number() {
    let app = TestApp::new().await;
    let kept = app.connect(&app.owner().await).await;
    OAuthClient::register(&app).await;
    app.pass(DAY * 31);
    OAuthClient::register(&app).await;
    assert_eq!(app.count("oauth_clients").await, 2);

    let flood = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 6000)
        INSERT INTO oauth_clients (client_id, name, redirect_uris, may_refresh, registered_at)
        SELECT CAST(n AS TEXT), '', '[]', TRUE, 9000000000000 FROM numbers";
    app.execute(flood).await.unwrap();
    OAuthClient::register(&app).await;
    assert_eq!(app.count("oauth_clients").await, 5001);
    kept.refresh(&app).await.expect(200);
}
