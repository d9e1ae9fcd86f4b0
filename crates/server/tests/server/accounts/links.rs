use super::{sign_in, use_link};
use crate::support::*;

async fn invite(app: &TestApp) -> String {
    let created =
        app.owner().await.post("/app/api/admin/users", json!({ "email": "ada@example.org" })).await.expect(201);
    assert_eq!(
        [&created["name"], &created["role"], &created["link"]["emailed"]],
        [&json!("ada"), &json!("student"), &json!(false)]
    );
    created["link"]["url"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn the_setup_link_sets_up_the_first_account_once() {
    let app = TestApp::new().await;
    let (earlier, link) =
        (app.server.setup_link(false).await.unwrap().unwrap(), app.server.setup_link(false).await.unwrap().unwrap());
    use_link(&app, &earlier, json!({})).await.expect(410);
    for _ in 0..2 {
        let info =
            app.anonymous().post("/app/api/links/inspect", json!({ "secret": link.split_once('#').unwrap().1 })).await;
        assert_eq!(
            info.expect(200),
            json!({ "email": "owner@localhost", "emailVerified": true, "name": "Owner", "hasPassword": false, "isSetup": true, "isReset": false })
        );
    }
    use_link(&app, &link, json!({ "password": "short" })).await.expect(422);
    use_link(&app, &link, json!({ "email": "Me@example.org", "password": PASSWORD })).await.expect(200);
    assert_eq!(sign_in(&app.anonymous(), "me@example.org", PASSWORD).await.expect(200)["role"], "admin");

    use_link(&app, &link, json!({})).await.expect(410);
    assert_eq!(app.server.setup_link(false).await.unwrap(), None);
}

#[tokio::test]
async fn the_setup_link_lasts_an_hour() {
    let app = TestApp::new().await;
    let link = app.server.setup_link(false).await.unwrap().unwrap();
    app.pass(HOUR);
    use_link(&app, &link, json!({})).await.expect(410);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_invitation_works_once_even_in_a_race_and_cannot_change_the_address() {
    let app = TestApp::new().await;
    let link = invite(&app).await;
    use_link(&app, &link, json!({ "email": "dean@example.org" })).await.expect(422);
    let racers = futures_util::future::join_all((0..4).map(|_| use_link(&app, &link, json!({})))).await;
    assert_eq!(racers.iter().filter(|reply| reply.status == 200).count(), 1);
}

#[tokio::test]
async fn a_password_is_a_reset_only_once_someone_has_been_in_the_account() {
    for (has_signed_in, status) in [(false, 200), (true, 401)] {
        let app = TestApp::new().await;
        let script = app.token("api").await;
        if has_signed_in {
            use_link(&app, &app.server.setup_link(false).await.unwrap().unwrap(), json!({})).await.expect(200);
        }
        let link = app.owner().await.post("/app/api/admin/users/1/links", json!({})).await.expect(201);
        use_link(&app, link["url"].as_str().unwrap(), json!({ "password": PASSWORD })).await.expect(200);
        script.get("/app/api/me").await.expect(status);
    }
}

#[tokio::test]
async fn a_link_ends_when_its_account_is_disabled_or_gets_another_address() {
    for change in [json!({ "disabled": true }), json!({ "email": "corrected@example.org" })] {
        let app = TestApp::new().await;
        let link = invite(&app).await;
        app.owner().await.patch("/app/api/admin/users/2", change).await.expect(200);
        use_link(&app, &link, json!({})).await.expect(410);
    }
}

#[tokio::test]
async fn a_disabled_first_account_gets_no_setup_link() {
    let app = TestApp::new().await;
    let other = app.add_user("ada@example.org", "admin").await;
    other.patch("/app/api/admin/users/1", json!({ "disabled": true })).await.expect(200);
    for always in [false, true] {
        assert_eq!(app.server.setup_link(always).await.unwrap(), None);
    }
}

#[tokio::test]
async fn a_link_of_any_kind_ends_the_accounts_earlier_one_and_no_other_accounts() {
    let mut mailbox = Mailbox::start().await;
    let app = TestApp::builder().variable("QUIZ_SMTP_URL", &mailbox.url).start().await;
    let (owner, email) = (app.owner().await, "me@example.org");
    owner.patch("/app/api/admin/users/1", json!({ "email": email })).await.expect(200);
    let anothers = owner.post("/app/api/admin/users", json!({ "email": "ada@localhost" })).await.expect(201);
    let opens = async |url: &str| {
        let secret = json!({ "secret": url.split_once('#').unwrap().1 });
        app.anonymous().post("/app/api/links/inspect", secret).await.status == 200
    };

    let mut earlier: Vec<String> = Vec::new();
    // Each kind follows each kind.
    for kind in "setup setup admin admin reset reset setup reset admin setup".split(' ') {
        let mut urls = match kind {
            "setup" => vec![app.server.setup_link(false).await.unwrap().unwrap()],
            "admin" => {
                let link = owner.post("/app/api/admin/users/1/links", json!({})).await.expect(201);
                vec![link["url"].as_str().unwrap().to_owned()]
            }
            _ => {
                app.anonymous().post("/app/api/password-resets", json!({ "email": email })).await.expect(200);
                Vec::new()
            }
        };
        app.run_jobs().await;
        urls.extend((kind != "setup").then(|| mailbox.link_to(email)));
        for (url, is_live) in earlier.iter().map(|url| (url, false)).chain(urls.iter().map(|url| (url, true))) {
            assert_eq!(opens(url).await, is_live, "after a link of the kind {kind}");
        }
        earlier = urls;
    }
    assert!(opens(anothers["link"]["url"].as_str().unwrap()).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_links_that_are_made_at_once_one_stays() {
    let app = TestApp::new().await;
    invite(&app).await;
    let admins = [app.owner().await, app.add_user("bo@example.org", "admin").await];
    let making = admins.iter().cycle().take(6).map(|admin| admin.post("/app/api/admin/users/2/links", json!({})));
    assert!(futures_util::future::join_all(making).await.iter().all(|reply| reply.status == 201));
    assert_eq!(app.count("sign_in_links").await, 1);
}
