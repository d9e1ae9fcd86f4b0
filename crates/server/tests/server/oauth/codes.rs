use super::approve;
use crate::support::*;

#[tokio::test]
async fn a_code_is_no_good_without_its_verifier_its_redirect_and_its_client() {
    let app = TestApp::new().await;
    let (user, client, other) =
        (app.owner().await, OAuthClient::register(&app).await, OAuthClient::register(&app).await);
    let wrong_verifier = VERIFIER.replace('d', "x");
    for change in [
        ("code_verifier", ""),
        ("code_verifier", &wrong_verifier),
        ("code_verifier", "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"),
        ("redirect_uri", "https://assistant.example/other"),
        ("client_id", &other.id),
    ] {
        let code = client.code(&app, &user, approve()).await;
        client.redeem(&app, &code, &[change]).await.refused(400, "invalid_grant");
        client.redeem(&app, &code, &[]).await.refused(400, "invalid_grant");
    }
    assert_eq!(app.count("api_tokens").await, 0);
}

#[tokio::test]
async fn a_code_gives_no_token_for_a_foreign_resource() {
    let app = TestApp::new().await;
    let client = OAuthClient::register(&app).await;
    let code = client.code(&app, &app.owner().await, approve()).await;
    client.redeem(&app, &code, &[("resource", "https://other.example/mcp")]).await.refused(400, "invalid_target");
}

#[tokio::test]
async fn a_code_lives_60_seconds() {
    let app = TestApp::new().await;
    let (user, client) = (app.owner().await, OAuthClient::register(&app).await);
    let (prompt, late) = (client.code(&app, &user, approve()).await, client.code(&app, &user, approve()).await);
    app.pass(MINUTE * 59 / 60);
    client.redeem(&app, &prompt, &[]).await.expect(200);
    app.pass(MINUTE / 60);
    client.redeem(&app, &late, &[]).await.refused(400, "expired");
}

#[tokio::test]
async fn a_replayed_code_revokes_what_it_gave() {
    let app = TestApp::new().await;
    let client = OAuthClient::register(&app).await;
    let code = client.code(&app, &app.owner().await, approve()).await;
    let connection = Connection { tokens: client.redeem(&app, &code, &[]).await.expect(200), client };
    assert!(connection.works(&app).await);

    connection.client.redeem(&app, &code, &[]).await.refused(400, "invalid_grant");
    assert!(!connection.works(&app).await);
    connection.refresh(&app).await.refused(400, "invalid_grant");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_raced_code_is_honoured_once() {
    let app = TestApp::new().await;
    let client = OAuthClient::register(&app).await;
    let code = client.code(&app, &app.owner().await, approve()).await;
    let replies = futures_util::future::join_all((0..6).map(|_| client.redeem(&app, &code, &[]))).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 200).count(), 1);
    assert_eq!(replies.iter().filter(|reply| reply.status == 400).count(), 5);
}
