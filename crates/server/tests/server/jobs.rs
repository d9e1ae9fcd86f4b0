//! Mail goes through jobs, and an admin sees those that wait or have failed.

use crate::support::*;

const JOBS: &str = "/app/api/admin/jobs";

fn mailing(mailbox: &Mailbox) -> Builder {
    TestApp::builder().variable("QUIZ_SMTP_URL", &mailbox.url)
}

fn secret_of(url: &str) -> Value {
    json!({ "secret": url.split_once('#').unwrap().1 })
}

async fn opens(app: &TestApp, url: &str) -> bool {
    let inspect = if url.contains("/join#") { "/app/api/invitations/inspect" } else { "/app/api/links/inspect" };
    app.anonymous().post(inspect, secret_of(url)).await.status == 200
}

/// Gives the link that the admin is shown.
async fn add_account(app: &TestApp, email: &str) -> String {
    let link =
        app.owner().await.post("/app/api/admin/users", json!({ "email": email })).await.expect(201)["link"].take();
    assert_eq!(link["emailed"], true);
    link["url"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn a_letter_outlives_a_restart_and_a_mail_server_that_is_down() {
    let mut mailbox = Mailbox::start().await;
    mailbox.set_down(true);
    let app = mailing(&mailbox).start().await;
    let shown = add_account(&app, "ada@example.org").await;
    assert_eq!(app.count(r#"jobs WHERE subject = '{"link":1}'"#).await, 1);
    let mut pauses = Vec::new();
    for _ in 0..3 {
        app.run_jobs().await;
        let pause = sql("SELECT run_at - created_at FROM jobs").one::<(u64,)>(&mut app.db.reader()).await.unwrap().0;
        app.pass(std::time::Duration::from_millis(pause - pauses.iter().sum::<u64>()));
        pauses.push(pause - pauses.iter().sum::<u64>());
    }
    assert_eq!(pauses, [5000, 10_000, 20_000]);
    let list = app.owner().await.get(JOBS).await.expect(200);
    let job = &list["jobs"][0];
    assert_eq!(
        (&list["failing"], &job["state"], &job["about"], &job["failures"]),
        (&json!(1), &json!("waiting"), &json!("ada@example.org"), &json!(3))
    );

    // A process without a mail server leaves the letter to one that has it.
    let app = app.restart(TestApp::builder()).await;
    app.run_jobs().await;
    let app = app.restart(mailing(&mailbox)).await;
    mailbox.set_down(false);
    app.run_jobs().await;
    let mailed = mailbox.link_to("ada@example.org");
    assert!(mailed != shown && opens(&app, &mailed).await && opens(&app, &shown).await);
    assert_eq!(app.count("jobs").await, 0);
    app.anonymous().post("/app/api/links/use", secret_of(&mailed)).await.expect(200);
    assert!(!opens(&app, &shown).await, "the two are one link");
}

#[tokio::test]
async fn nothing_is_sent_for_a_link_that_has_ended_meanwhile() {
    let mailbox = Mailbox::start().await;
    let app = mailing(&mailbox).start().await;
    let used = add_account(&app, "ada@example.org").await;
    app.anonymous().post("/app/api/links/use", secret_of(&used)).await.expect(200);
    add_account(&app, "typo@example.org").await;
    app.owner().await.patch("/app/api/admin/users/3", json!({ "email": "bo@example.org" })).await.expect(200);
    app.run_jobs().await;
    assert_eq!((mailbox.is_empty(), app.count("jobs").await, app.count("sign_in_links").await), (true, 0, 0));
}

#[tokio::test]
async fn a_resets_hour_begins_when_it_is_sent() {
    let mut mailbox = Mailbox::start().await;
    let app = mailing(&mailbox).start().await;
    app.add_user("ada@example.org", "student").await;
    app.anonymous().post("/app/api/password-resets", json!({ "email": "ada@example.org" })).await.expect(200);
    app.pass(HOUR * 5);
    app.run_jobs().await;
    let link = mailbox.link_to("ada@example.org");
    app.pass(MINUTE * 59);
    assert!(opens(&app, &link).await);
    app.pass(MINUTE);
    assert!(!opens(&app, &link).await);
}

#[tokio::test]
async fn an_invitation_is_mailed_beside_the_one_that_was_shown_unless_it_was_replaced() {
    let mut mailbox = Mailbox::start().await;
    let class = Class::with(mailing(&mailbox).start().await, 0, []).await;
    for name in ["ada", "bo"] {
        class
            .teacher
            .post(&format!("{CLASSROOM}/students"), json!({ "email": format!("{name}@example.org"), "name": name }))
            .await
            .expect(201);
    }
    let invite = async |body| class.teacher.post(&format!("{CLASSROOM}/invitations"), body).await.expect(201);
    let invitations = invite(json!({})).await;
    assert_eq!(each(&invitations, "emailed"), json!([true, true]));
    class.app.pass(MINUTE);
    assert_eq!(invite(json!({ "studentIds": [2], "send": false })).await[0]["emailed"], false);
    class.app.run_jobs().await;
    let (shown, mailed) = (invitations[0]["url"].as_str().unwrap(), mailbox.link_to("ada@example.org"));
    assert!(mailbox.is_empty() && opens(&class.app, shown).await);

    let mut sign_up = secret_of(&mailed);
    sign_up["password"] = json!(PASSWORD);
    class.app.anonymous().post("/app/api/invitations/sign-up", sign_up).await.expect(200);
    assert!(!opens(&class.app, shown).await && !opens(&class.app, &mailed).await);
}

#[tokio::test]
async fn a_letter_that_is_refused_waits_for_an_admin_to_retry_or_dismiss_it() {
    let mailbox = Mailbox::start().await;
    let app = mailing(&mailbox).start().await;
    add_account(&app, "full@example.org").await;
    let admin = app.owner().await;
    admin.delete(&format!("{JOBS}/1")).await.expect(404);
    let after_a_while = async || {
        app.pass(HOUR);
        app.run_jobs().await;
        admin.get(JOBS).await.expect(200)["jobs"][0].clone()
    };
    let job = after_a_while().await;
    assert_eq!((&job["state"], &job["runAt"]), (&json!("failed"), &Value::Null));
    assert!(job["lastError"].as_str().unwrap().contains("Mailbox full"));
    assert_eq!(after_a_while().await["failures"], 1);
    for (retry, failures) in [("1/retry", 2), ("retry", 3)] {
        admin.post(&format!("{JOBS}/{retry}"), json!({})).await.expect(200);
        assert_eq!(after_a_while().await["failures"], failures);
    }
    admin.delete(&format!("{JOBS}/1")).await.expect(200);
    assert_eq!((after_a_while().await, app.count("audit_log WHERE action LIKE '%job%'").await), (Value::Null, 3));
}

#[tokio::test]
async fn a_refused_invitation_shows_on_the_roster_until_it_is_replaced() {
    let mailbox = Mailbox::start().await;
    let class = Class::with(mailing(&mailbox).start().await, 0, []).await;
    let (teacher, admin) = (&class.teacher, class.app.owner().await);
    teacher
        .post(&format!("{CLASSROOM}/students"), json!({ "email": "full@example.org", "name": "F" }))
        .await
        .expect(201);
    let invite = async |send| {
        class.app.pass(MINUTE);
        teacher.post(&format!("{CLASSROOM}/invitations"), json!({ "send": send })).await.expect(201);
        class.app.run_jobs().await;
    };
    let seen = async || {
        let roster = teacher.get(&format!("{CLASSROOM}/roster")).await.expect(200);
        json!([roster[0]["unsentEmail"], admin.get(JOBS).await.expect(200)["failed"]])
    };
    invite(true).await;
    invite(true).await;
    assert_eq!(seen().await, json!(["failed", 1]));
    let job = admin.get(JOBS).await.expect(200)["jobs"][0]["id"].take();
    admin.delete(&format!("{JOBS}/{job}")).await.expect(200);
    assert_eq!(seen().await, json!(["failed", 0]));
    invite(false).await;
    assert_eq!(seen().await, json!([null, 0]));
}

#[tokio::test]
async fn one_replica_claims_a_job_and_another_takes_over_from_one_that_died() {
    let mut mailbox = Mailbox::start().await;
    let app = mailing(&mailbox).start().await;
    let other = mailing(&mailbox).start_on(tempfile::TempDir::new().unwrap(), app.location.clone()).await;
    add_account(&app, "ada@example.org").await;
    tokio::join!(app.run_jobs(), other.run_jobs());
    mailbox.link_to("ada@example.org");
    assert!(mailbox.is_empty());

    add_account(&app, "bo@example.org").await;
    app.execute("UPDATE jobs SET claims = 1, claimed_until = created_at + 30000").await.unwrap();
    other.run_jobs().await;
    assert!(mailbox.is_empty());
    other.pass(MINUTE);
    other.run_jobs().await;
    mailbox.link_to("bo@example.org");
}

#[tokio::test]
async fn housekeeping_comes_round_every_hour() {
    let app = TestApp::new().await;
    app.server.tidy().await.unwrap();
    app.server.setup_link(true).await.unwrap();
    app.pass(MINUTE * 59);
    app.run_jobs().await;
    assert_eq!(app.count("sign_in_links").await, 1);
    app.pass(MINUTE);
    app.run_jobs().await;
    assert_eq!((app.count("sign_in_links").await, app.count("jobs WHERE run_at = created_at + 7200000").await), (0, 1));
}

#[tokio::test]
async fn a_teacher_sees_which_invitations_have_not_gone_out() {
    let mailbox = Mailbox::start().await;
    let class = Class::with(mailing(&mailbox).start().await, 0, []).await;
    for name in ["ada", "full"] {
        class
            .teacher
            .post(&format!("{CLASSROOM}/students"), json!({ "email": format!("{name}@example.org"), "name": name }))
            .await
            .expect(201);
    }
    class.teacher.post(&format!("{CLASSROOM}/invitations"), json!({})).await.expect(201);
    let unsent = async || each(&class.teacher.get(&format!("{CLASSROOM}/roster")).await.expect(200), "unsentEmail");
    assert_eq!(unsent().await, json!(["waiting", "waiting"]));
    for (is_down, expected) in [(true, json!(["delayed", "delayed"])), (false, json!([null, "failed"]))] {
        mailbox.set_down(is_down);
        class.app.pass(MINUTE);
        class.app.run_jobs().await;
        assert_eq!(unsent().await, expected);
    }
}
