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
    sign_in(&app.anonymous(), "ada@example.org", PASSWORD).await.expect(401);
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
