use super::sign_in;
use crate::support::*;

#[tokio::test]
async fn disabling_an_account_ends_every_way_in_at_once() {
    let app = TestApp::new().await;
    let browser = app.browser("ada@example.org", "teacher").await;
    let (token, connection) = (app.token_of(&browser, "api").await, app.connect(&browser).await);
    app.owner().await.patch("/app/api/admin/users/2", json!({ "disabled": true })).await.expect(200);

    browser.get("/app/api/me").await.expect(401);
    token.get("/app/api/me").await.expect(401);
    connection.assistant(&app).post("/mcp", json!({})).await.expect(401);
    connection.refresh(&app).await.refused(400, "invalid_grant");
    sign_in(&app.anonymous(), "ada@example.org", PASSWORD).await.refused(401, "Your account is disabled.");
    sign_in(&app.anonymous(), "ada@example.org", "a guess").await.refused(401, "wrong_credentials");
}

#[tokio::test]
async fn the_undo_of_disabling_leaves_a_later_disabling() {
    let app = TestApp::new().await;
    app.add_user("ada@example.org", "teacher").await;
    let change = async |changes| {
        app.pass(MINUTE);
        app.owner().await.patch("/app/api/admin/users/2", changes).await
    };
    let undo =
        async |disabled: &Value| change(json!({ "disabled": false, "ifDisabledAt": disabled["disabledAt"] })).await;
    let first = change(json!({ "disabled": true })).await.expect(200);
    change(json!({ "disabled": false })).await.expect(200);
    let second = change(json!({ "disabled": true })).await.expect(200);
    undo(&first).await.refused(409, "changed_since");
    assert_eq!(undo(&second).await.expect(200)["disabledAt"], Value::Null);
}

#[tokio::test]
async fn nothing_of_a_new_admins_lasts_for_ever() {
    let app = TestApp::new().await;
    let (ada, bo) = (app.browser("ada@example.org", "teacher").await, app.add_user("bo@example.org", "student").await);
    let token = async |account: &Client, days: Value| {
        let created = account.post("/app/api/me/tokens", json!({ "name": "x", "expiresInDays": days })).await;
        app.bearer(created.expect(201)["token"].as_str().unwrap())
    };
    let tokens = [token(&ada, Value::Null).await, token(&ada, json!(365)).await, token(&bo, Value::Null).await];
    let connection = app.connect(&ada).await;
    app.pass(DAY);
    for (account, role) in [(2, "admin"), (3, "teacher")] {
        app.owner().await.patch(&format!("/app/api/admin/users/{account}"), json!({ "role": role })).await.expect(200);
    }
    for (time, expected) in [(DAY * 90 - MINUTE, [true, true, true]), (MINUTE, [false, true, true])] {
        app.pass(time);
        for (token, is_live) in tokens.iter().zip(expected) {
            assert_eq!(token.get("/app/api/me").await.status != 401, is_live);
        }
    }
    connection.refresh(&app).await.refused(400, "invalid_grant");
}

#[tokio::test]
async fn an_unverified_account_that_is_added_as_an_admin_keeps_no_token() {
    let app = TestApp::new().await;
    let ada = app.add_user("ada@example.org", "student").await;
    let created = ada.post("/app/api/me/tokens", json!({ "name": "x", "expiresInDays": null })).await.expect(201);
    super::unverify(&app).await;
    app.add_user("ada@example.org", "admin").await;
    app.bearer(created["token"].as_str().unwrap()).get("/app/api/me").await.expect(401);
}

#[tokio::test]
async fn an_upgrade_gives_an_admins_endless_tokens_an_expiry() {
    let database = crate::upgrade::format_1().await;
    let endless = "INSERT INTO api_tokens (id, user_id, name, secret_hash, prefix, scope, created_at)
        VALUES (91, 1, 'Admin', 'a', '', 'quiz', 0), (92, 2, 'Teacher', 'b', '', 'quiz', 0)";
    crate::upgrade::execute(&database.1, endless).await.unwrap();
    let now = std::time::UNIX_EPOCH.elapsed().unwrap();
    let app = crate::upgrade::start(TestApp::builder(), database).await;
    let [earliest, latest] = [89, 91].map(|days| (now + DAY * days).as_millis());
    let rows = format!(
        "api_tokens WHERE id = 91 AND expires_at BETWEEN {earliest} AND {latest} OR id = 92 AND expires_at IS NULL"
    );
    assert_eq!(app.count(&rows).await, 2);
}

#[tokio::test]
async fn a_token_acts_with_its_owners_present_role() {
    let app = TestApp::new().await;
    let script = app.token_of(&app.add_user("ada@example.org", "admin").await, "api").await;
    script.get("/app/api/admin/users").await.expect(200);
    app.owner().await.patch("/app/api/admin/users/2", json!({ "role": "teacher" })).await.expect(200);
    script.get("/app/api/admin/users").await.refused(403, "admin_required");
}

#[tokio::test(flavor = "multi_thread")]
async fn there_is_always_an_admin() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    owner.patch("/app/api/admin/users/1", json!({ "disabled": true })).await.refused(409, "last_admin");
    let other = app.add_user("ada@example.org", "admin").await;
    let demote = json!({ "role": "student" });
    tokio::join!(owner.patch("/app/api/admin/users/2", demote.clone()), other.patch("/app/api/admin/users/1", demote));
    assert_eq!(app.count("users WHERE role = 'admin'").await, 1);
}

#[tokio::test]
async fn an_address_belongs_to_one_account_in_any_letter_case() {
    let app = TestApp::new().await;
    app.add_user("ada@example.org", "student").await;
    let owner = app.owner().await;
    owner.post("/app/api/admin/users", json!({ "email": "ADA@example.org" })).await.refused(409, "already exists");
    owner.patch("/app/api/admin/users/1", json!({ "email": "Ada@Example.org" })).await.refused(409, "already exists");
    owner.post("/app/api/admin/users", json!({ "email": "ada" })).await.refused(422, "not an email address");
}

#[tokio::test]
async fn super_powers_are_one_browsers_for_an_hour() {
    let app = TestApp::new().await;
    let here = app.browser("ada@example.org", "admin").await;
    let elsewhere = app.anonymous().with_cookies_of(&sign_in(&app.anonymous(), "ada@example.org", PASSWORD).await);
    let script = app.token_of(&here, "api").await;
    let until = async |client: &Client| client.get("/app/api/me").await.expect(200)["superPowersUntil"].take();

    here.post("/app/api/admin/super-powers", json!({})).await.expect(200);
    assert_eq!(until(&here).await, "2026-12-31T08:00:42.000Z");
    assert_eq!((until(&elsewhere).await, until(&script).await), (Value::Null, Value::Null));
    app.pass(HOUR);
    assert_eq!(until(&here).await, Value::Null);
}

#[tokio::test]
async fn the_audit_log_is_filtered_and_paged() {
    let app = TestApp::new().await;
    let ada = app.browser("ada@example.org", "teacher").await;
    app.pass(HOUR);
    app.token_of(&ada, "api").await.create_quiz("net").await;
    let owner = app.owner().await;
    for (query, actions) in [
        ("", json!(["pool.create", "api_token.create", "user.sign_in", "user.create"])),
        ("actorId=1", json!(["user.create"])),
        ("action=user.sign_in", json!(["user.sign_in"])),
        ("credential=token", json!(["pool.create"])),
        ("since=2026-12-31T08:00:00Z", json!(["pool.create", "api_token.create"])),
        ("until=2026-12-31T08:00:00Z&limit=1", json!(["user.sign_in"])),
        ("before=2", json!(["user.create"])),
    ] {
        assert_eq!(
            each(&owner.get(&format!("/app/api/admin/audit?{query}")).await.expect(200), "action"),
            actions,
            "{query}"
        );
    }
    let activity = ada.get("/app/api/me/tokens/1/activity").await.expect(200);
    assert_eq!((&activity[0]["credentialName"], &activity[0]["payload"]), (&json!("api"), &json!({ "quiz": "net" })));
    assert_eq!(owner.get("/app/api/me/tokens/1/activity").await.expect(200), json!([]));
}
