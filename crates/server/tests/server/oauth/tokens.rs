use crate::support::*;

async fn connected() -> (TestApp, Connection) {
    let app = TestApp::new().await;
    let connection = app.connect(&app.owner().await).await;
    (app, connection)
}

#[tokio::test]
async fn an_access_token_lives_an_hour_and_a_refresh_token_90_days() {
    let (app, first) = connected().await;
    assert!(first.tokens["access_token"].as_str().unwrap().starts_with("quiz_oat_"));
    assert!(first.tokens["refresh_token"].as_str().unwrap().starts_with("quiz_ort_"));
    app.bearer(first.tokens["refresh_token"].as_str().unwrap()).post("/mcp", json!({})).await.expect(401);
    app.pass(HOUR);
    assert!(!first.works(&app).await);

    app.pass(DAY * 89);
    app.server.tidy().await.unwrap();
    let second = first.refreshed(&app).await;
    assert!(second.works(&app).await);
    app.pass(DAY * 90);
    second.refresh(&app).await.refused(400, "invalid_grant");
    assert_eq!(app.owner().await.get("/app/api/me/connections").await.expect(200), json!([]));
}

#[tokio::test(flavor = "multi_thread")]
async fn clients_that_race_on_refresh_all_stay_connected() {
    let (app, connection) = connected().await;
    let racers = futures_util::future::join_all((0..4).map(|_| connection.refreshed(&app))).await;
    app.pass(HOUR * 2);
    for racer in racers {
        assert!(racer.refreshed(&app).await.works(&app).await);
    }
}

#[tokio::test]
async fn reuse_after_the_grace_revokes_the_grant() {
    let (app, old) = connected().await;
    let new = old.refreshed(&app).await;
    app.pass(MINUTE * 59 / 60);
    old.refresh(&app).await.expect(200);
    app.pass(MINUTE / 60);
    old.refresh(&app).await.refused(400, "invalid_grant");
    assert!(!new.works(&app).await);
    new.refresh(&app).await.refused(400, "invalid_grant");
}

#[tokio::test]
async fn the_grace_is_a_setting() {
    let app = TestApp::builder().variable("QUIZ_OAUTH_REFRESH_GRACE", "0").start().await;
    let connection = app.connect(&app.owner().await).await;
    connection.refresh(&app).await.expect(200);
    connection.refresh(&app).await.refused(400, "invalid_grant");
}

#[tokio::test]
async fn a_refresh_cannot_change_the_client_the_resource_or_the_scope() {
    let (app, connection) = connected().await;
    let other = OAuthClient::register(&app).await;
    connection.refresh_with(&app, &[("client_id", &other.id)]).await.refused(400, "invalid_grant");
    connection.refresh_with(&app, &[("resource", "https://other.example/mcp")]).await.refused(400, "invalid_target");
    connection.refresh_with(&app, &[("scope", "api")]).await.refused(400, "invalid_scope");
    connection.refresh_with(&app, &[("grant_type", "client_credentials")]).await.refused(400, "unsupported_grant_type");
    app.pass(HOUR);
    connection.refresh(&app).await.expect(200);
}

#[tokio::test]
async fn a_client_revokes_its_own_tokens_and_no_others() {
    let (app, connection) = connected().await;
    let revoke = async |client: &OAuthClient, token: &Value| {
        client.form(&app, "/oauth/revoke", &[("token", token.as_str().unwrap())], &[]).await.expect(200)
    };
    let other = OAuthClient::register(&app).await;
    revoke(&other, &connection.tokens["access_token"]).await;
    revoke(&other, &connection.tokens["refresh_token"]).await;
    assert!(connection.works(&app).await);

    revoke(&connection.client, &connection.tokens["access_token"]).await;
    assert!(!connection.works(&app).await);
    let next = connection.refreshed(&app).await;
    revoke(&next.client, &next.tokens["refresh_token"]).await;
    assert!(!next.works(&app).await);
}

#[tokio::test]
async fn what_a_client_revokes_while_the_account_is_disabled_stays_revoked() {
    let app = TestApp::new().await;
    let (owner, ada) = (app.owner().await, app.add_user("ada@example.org", "student").await);
    for kind in ["access_token", "refresh_token"] {
        let connection = app.connect(&ada).await;
        owner.patch("/app/api/admin/users/2", json!({ "disabled": true })).await.expect(200);
        let token = [("token", connection.tokens[kind].as_str().unwrap())];
        connection.client.form(&app, "/oauth/revoke", &token, &[]).await.expect(200);
        owner.patch("/app/api/admin/users/2", json!({ "disabled": false })).await.expect(200);
        assert!(!connection.works(&app).await, "{kind}");
    }
}

#[tokio::test]
async fn a_connection_shows_what_it_did_and_disconnect_cuts_it_off() {
    let (app, connection) = connected().await;
    let (owner, assistant) = (app.owner().await, connection.assistant(&app));
    assistant.tool("manage_quiz", json!({ "action": "create", "quiz_name": "net", "label": "N" })).await;
    let now = "2026-12-31T07:00:42.000Z";
    let listed = json!({ "id": 1, "clientName": "Helper", "redirectHost": "assistant.example", "scope": "quiz", "audience": "study", "createdAt": now, "lastUsedAt": now, "endedAt": null });
    assert_eq!(owner.get("/app/api/me/connections").await.expect(200), json!([listed]));
    assert_eq!(owner.get("/app/api/me/tokens").await.expect(200), json!([]));
    assert_eq!(
        each(&owner.get("/app/api/me/connections/1/activity").await.expect(200), "action"),
        json!(["pool.create"])
    );

    let (mut stream, _) = assistant.stream("/sse").await;
    app.add_user("other@example.org", "admin").await.delete("/app/api/me/connections/1").await.expect(404);
    owner.delete("/app/api/me/connections/1").await.expect(200);
    assert_eq!(stream.next().await, None);
    assert!(!connection.works(&app).await);
    connection.refresh(&app).await.refused(400, "invalid_grant");
}

#[tokio::test]
async fn a_connection_that_has_ended_still_shows_what_it_did() {
    let (app, connection) = connected().await;
    let owner = app.owner().await;
    let create = json!({ "action": "create", "quiz_name": "net", "label": "N" });
    connection.assistant(&app).tool("manage_quiz", create).await;
    owner.delete("/app/api/me/connections/1").await.expect(200);
    app.connect(&owner).await;
    let _never_used = connection.client.code(&app, &owner, json!({ "approve": true })).await;
    app.pass(DAY * 90);
    app.server.tidy().await.unwrap();

    assert_eq!(owner.get("/app/api/me/connections").await.expect(200), json!([]));
    let ended = owner.get("/app/api/me/connections?ended=true").await.expect(200);
    assert_eq!(each(&ended, "endedAt"), json!(["2027-03-31T07:00:42.000Z", "2026-12-31T07:00:42.000Z"]));
    let activity = owner.get("/app/api/me/connections/1/activity").await.expect(200);
    assert_eq!(each(&activity, "action"), json!(["pool.create"]));
}
