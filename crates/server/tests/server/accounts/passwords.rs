use super::sign_in;
use crate::support::*;

const ADA: &str = "ada@example.org";

#[tokio::test]
async fn a_password_signs_in_until_the_browser_signs_out() {
    let app = TestApp::new().await;
    app.add_user(ADA, "teacher").await;
    let reply = sign_in(&app.anonymous(), " Ada@Example.org", PASSWORD).await;
    assert_eq!(reply.expect(200)["role"], "teacher");
    let cookie = reply.header("set-cookie");
    assert!(cookie.starts_with("quiz_session=") && cookie.ends_with("HttpOnly; SameSite=Lax"), "{cookie}");

    let browser = app.anonymous().with_cookies_of(&reply);
    assert_eq!(browser.get("/app/api/me").await.expect(200)["credential"], "browser");
    browser.delete("/app/api/session").await.expect(200);
    browser.get("/app/api/me").await.expect(401);
}

#[tokio::test]
async fn over_https_the_cookie_is_secure() {
    let app = TestApp::builder().variable("QUIZ_PUBLIC_URL", "https://quiz.example.org").start().await;
    app.add_user(ADA, "student").await;
    let reply = sign_in(&app.anonymous(), ADA, PASSWORD).await;
    assert!(reply.header("set-cookie").starts_with("__Host-") && reply.header("set-cookie").ends_with("; Secure"));
    app.anonymous().with_cookies_of(&reply).get("/app/api/me").await.expect(200);
}

#[tokio::test]
async fn a_refusal_does_not_tell_which_accounts_exist() {
    let app = TestApp::new().await;
    app.add_user(ADA, "student").await;
    let wrong = sign_in(&app.anonymous(), ADA, "not the password").await;
    wrong.expect(401);
    for (email, password) in [("nobody@example.org", PASSWORD), ("owner@localhost", ""), ("no address", PASSWORD)] {
        assert_eq!(sign_in(&app.anonymous(), email, password).await.text, wrong.text);
    }
}

#[tokio::test]
async fn a_sign_in_ends_after_30_days() {
    let app = TestApp::new().await;
    let browser = app.browser(ADA, "student").await;
    app.pass(DAY * 30 - MINUTE);
    app.server.tidy().await.unwrap();
    browser.get("/app/api/me").await.expect(200);
    app.pass(MINUTE);
    browser.get("/app/api/me").await.expect(401);
}

#[tokio::test]
async fn guessing_is_slowed_without_locking_out_the_owner_or_the_class() {
    let app = TestApp::new().await;
    let usual_browser = app.browser(ADA, "student").await;
    app.add_user("classmate@example.org", "student").await;
    let school = app.anonymous().at_address([192, 0, 2, 1]);

    let guesses = futures_util::future::join_all((0..14).map(|_| sign_in(&school, ADA, "a wrong guess"))).await;
    assert_eq!(guesses.iter().filter(|reply| reply.status == 401).count(), 10);
    let throttled = sign_in(&school, ADA, PASSWORD).await;
    assert_eq!((throttled.status, throttled.header("retry-after")), (429, "60"));

    sign_in(&school, "classmate@example.org", PASSWORD).await.expect(200);
    sign_in(&usual_browser.at_address([192, 0, 2, 1]), ADA, PASSWORD).await.expect(200);
    sign_in(&app.anonymous().at_address([192, 0, 2, 2]), ADA, PASSWORD).await.expect(200);
    app.pass(MINUTE);
    sign_in(&school, ADA, PASSWORD).await.expect(200);
}

#[tokio::test]
async fn behind_a_trusted_proxy_a_guesser_uses_up_only_their_own_tries() {
    let app = TestApp::builder().variable("QUIZ_TRUSTED_PROXIES", "10.0.0.0/8, 198.51.100.7").start().await;
    app.add_user(ADA, "student").await;
    let through = |proxy, forwarded: &str| app.anonymous().at_address(proxy).with_header("x-forwarded-for", forwarded);
    for number in 0..10 {
        // The guesser makes up what stands before their own address, and moves about within their network.
        let guesser = through([127, 0, 0, 1], &format!("192.0.2.{number}, 2001:db8::{number}"));
        sign_in(&guesser, ADA, "a wrong guess").await.expect(401);
    }
    for proxy in [[127, 0, 0, 1], [10, 1, 2, 3], [198, 51, 100, 7]] {
        sign_in(&through(proxy, "2001:db8::ff"), ADA, PASSWORD).await.expect(429);
        sign_in(&through(proxy, "192.0.2.1"), ADA, PASSWORD).await.expect(200);
    }
    sign_in(&through([198, 51, 100, 8], "2001:db8::ff"), ADA, PASSWORD).await.expect(200);
}

#[tokio::test]
async fn guessing_from_many_addresses_is_slowed_too() {
    let app = TestApp::new().await;
    let usual_browser = app.browser(ADA, "student").await;
    for host in 0..50 {
        sign_in(&app.anonymous().at_address([192, 0, 2, host]), ADA, "a wrong guess").await.expect(401);
    }
    sign_in(&app.anonymous().at_address([192, 0, 2, 99]), ADA, "a wrong guess").await.expect(429);
    sign_in(&usual_browser, ADA, PASSWORD).await.expect(200);
}

#[tokio::test]
async fn a_new_password_needs_the_old_one_and_signs_other_browsers_out() {
    let app = TestApp::new().await;
    let here = app.browser(ADA, "student").await;
    let elsewhere = app.anonymous().with_cookies_of(&sign_in(&app.anonymous(), ADA, PASSWORD).await);
    let change = async |current: &str, new: &str| {
        here.put("/app/api/me/password", json!({ "currentPassword": current, "password": new })).await
    };
    change("not the password", "caf\u{e9} au lait").await.refused(422, "currentPassword");
    change(PASSWORD, "short").await.refused(422, "8 to 1024");
    change(PASSWORD, "caf\u{e9} au lait").await.expect(200);

    here.get("/app/api/me").await.expect(200);
    elsewhere.get("/app/api/me").await.expect(401);
    sign_in(&app.anonymous(), ADA, PASSWORD).await.expect(401);
    sign_in(&app.anonymous(), ADA, "cafe\u{301} au lait").await.expect(200);
    assert_eq!(app.count("users WHERE password_hash LIKE '$argon2id$%'").await, 1);
}

#[tokio::test]
async fn another_origins_page_can_neither_write_with_the_cookie_nor_sign_anyone_in() {
    let app = TestApp::new().await;
    let browser = app.browser(ADA, "student").await;
    for (header, value) in [("origin", "https://evil.example"), ("origin", "null"), ("sec-fetch-site", "same-site")] {
        let page = browser.with_header(header, value);
        page.post("/api/v1/quizzes", json!({ "name": "x", "label": "X" })).await.refused(403, "cross_origin");
        page.post("/app/api/me/tokens", json!({ "name": "x" })).await.refused(403, "cross_origin");
        sign_in(&page, ADA, PASSWORD).await.refused(403, "cross_origin");
        page.get("/app/api/me").await.expect(200);
    }
}
