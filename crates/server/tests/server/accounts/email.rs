use super::{unverify, use_link};
use crate::support::*;

async fn with_mail() -> (TestApp, Mailbox) {
    let mailbox = Mailbox::start().await;
    let app = TestApp::builder().variable("QUIZ_SMTP_URL", &mailbox.url).start().await;
    app.add_user("ada@example.org", "student").await;
    (app, mailbox)
}

async fn ask_for_reset(app: &TestApp, email: &str) -> Reply {
    app.anonymous().post("/app/api/password-resets", json!({ "email": email })).await
}

#[tokio::test]
async fn no_email_goes_to_an_unverified_address() {
    let (app, mut mailbox) = with_mail().await;
    app.add_user("bo@example.org", "student").await;
    unverify(&app).await;
    ask_for_reset(&app, "ada@example.org").await.expect(200);
    assert_eq!(app.owner().await.post("/app/api/admin/users/2/links", json!({})).await.expect(201)["emailed"], false);

    ask_for_reset(&app, "bo@example.org").await.expect(200);
    app.run_jobs().await;
    let link = mailbox.link_to("bo@example.org");
    assert_eq!(app.count("sign_in_links WHERE user_id = 2").await, 1, "only the admin's");
    assert_eq!(use_link(&app, &link, json!({})).await.expect(200)["email"], "bo@example.org");
}

#[tokio::test]
async fn resets_are_throttled_for_each_address_whether_or_not_it_has_an_account() {
    let (app, _mailbox) = with_mail().await;
    for email in ["ada@example.org", "nobody@example.org"] {
        for _ in 0..3 {
            ask_for_reset(&app, email).await.expect(200);
        }
        let throttled = ask_for_reset(&app, &email.to_uppercase()).await;
        assert_eq!((throttled.status, throttled.header("retry-after")), (429, "600"));
    }
    app.pass(MINUTE * 10);
    ask_for_reset(&app, "ada@example.org").await.expect(200);
    ask_for_reset(&app, "ada@example.org").await.expect(429);
}
