use crate::support::*;

const TOKENS: &str = "/app/api/me/tokens";

#[tokio::test]
async fn a_token_is_shown_once_and_stored_only_as_a_hash() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let mut created = owner.post(TOKENS, json!({ "name": "Claude" })).await.expect(201);
    let secret = created.as_object_mut().unwrap().remove("token").unwrap();
    let secret = secret.as_str().unwrap();
    assert_eq!(secret.strip_prefix("quiz_pat_").unwrap().len(), 43);
    let listed = json!({
        "id": 1, "name": "Claude", "scope": "quiz", "prefix": secret[..15], "createdAt": "2026-12-31T07:00:42.000Z",
        "expiresAt": "2027-03-31T07:00:42.000Z", "lastUsedAt": null, "revokedAt": null,
    });
    assert_eq!(created, listed);
    assert_eq!(owner.get(TOKENS).await.expect(200), json!([listed]));

    let stored: Vec<Value> = sql("SELECT * FROM api_tokens").all(&mut app.db.reader()).await.unwrap();
    assert!(!json!(stored).to_string().contains(&secret[15..]));
}

#[tokio::test]
async fn full_api_tokens_and_admins_tokens_must_expire() {
    let app = TestApp::new().await;
    let (admin, teacher) = (app.owner().await, app.add_user("teacher@example.org", "teacher").await);
    let endless = |scope| json!({ "name": "x", "scope": scope, "expiresInDays": null });
    assert_eq!(admin.post(TOKENS, endless("quiz:read")).await.expect(422)["error"], "token_expiry_required");
    assert_eq!(teacher.post(TOKENS, endless("api")).await.expect(422)["error"], "token_expiry_required");
    assert_eq!(teacher.post(TOKENS, endless("quiz")).await.expect(201)["expiresAt"], Value::Null);
    teacher.post(TOKENS, json!({ "name": "x", "expiresInDays": 7 })).await.refused(422, "30, 90 or 365");
    teacher.post(TOKENS, json!({ "name": "x", "scope": "admin" })).await.refused(422, "scope");
}

#[tokio::test]
async fn expiry_revocation_and_disabling_hold_from_the_next_request() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let (revoked, expiring) = (app.token("api").await, app.token("api").await);
    revoked.get("/app/api/me").await.expect(200);
    owner.delete(&format!("{TOKENS}/1")).await.expect(200);
    revoked.get("/app/api/me").await.expect(401);

    app.pass(DAY * 90 - MINUTE);
    expiring.get("/app/api/me").await.expect(200);
    app.pass(MINUTE);
    expiring.get("/app/api/me").await.expect(401);

    let orphaned = app.token("api").await;
    app.execute("UPDATE users SET disabled_since = 1").await.unwrap();
    orphaned.get("/app/api/me").await.expect(401);
}

#[tokio::test]
async fn nobody_sees_or_revokes_anothers_token() {
    let app = TestApp::new().await;
    let token = app.token("api").await;
    let other = app.add_user("other@example.org", "admin").await;
    assert_eq!(other.get(TOKENS).await.expect(200), json!([]));
    other.delete(&format!("{TOKENS}/1")).await.expect(404);
    token.get("/app/api/me").await.expect(200);
}

#[tokio::test]
async fn the_last_use_moves_at_most_once_a_minute() {
    let app = TestApp::new().await;
    let (owner, token) = (app.owner().await, app.token("api").await);
    for expected in ["07:00:42", "07:00:42", "07:01:42"] {
        token.get("/app/api/me").await.expect(200);
        assert_eq!(owner.get(TOKENS).await.expect(200)[0]["lastUsedAt"], format!("2026-12-31T{expected}.000Z"));
        app.pass(MINUTE / 2);
    }
}

#[tokio::test]
async fn no_row_can_mean_everything_by_omission() {
    let app = TestApp::new().await;
    let insert = |values: &str| {
        format!(
            "INSERT INTO api_tokens (user_id, name, secret_hash, prefix, created_at, scope, audience) VALUES (1, '', '', '', 0, {values})"
        )
    };
    for refused in ["NULL, NULL", "'root', NULL", "'api', '/mcp'"] {
        assert!(app.execute(&insert(refused)).await.is_err(), "{refused}");
    }
    app.execute(&insert("'quiz', NULL")).await.unwrap();
}
