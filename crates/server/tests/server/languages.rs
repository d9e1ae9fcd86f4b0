//! Messages in their reader's language. `appeals`, `lms_grades` and `personal` have those of their own features.

use futures_util::future::join_all;

use crate::support::*;

const LANGUAGE: &str = "/app/api/me/language";
const NO_POLL: &str = "/app/api/ballots/ABCDEF";

fn speaking(client: &Client, languages: &str) -> Client {
    client.with_header("accept-language", languages)
}

#[track_caller]
fn assert_refusal(reply: &Reply, (status, code): (u16, &str), language: &str, words: &str) {
    reply.refused(status, words);
    assert_eq!((reply.expect(status)["error"].as_str(), reply.header("content-language")), (Some(code), language));
}

#[tokio::test]
async fn the_most_wanted_language_that_has_a_catalogue_is_taken() {
    let app = TestApp::new().await;
    let long = format!("de,{}fr", "xx;q=NaN,yy;q=0.5,".repeat(200));
    for (header, language) in [
        ("fr", "fr"),
        ("fr-CH", "fr"),
        ("DE-at,en;q=0.9", "de"),
        ("es-ES, es;q=0.9, de;q=0.8, en;q=0.7", "de"),
        ("de-CH;q=0.1, fr", "fr"),
        ("de;q=0.1, en", "en"),
        ("en-GB, fr", "en"),
        ("fr;q=0", "en"),
        ("fra, *", "en"),
        (";;=,-", "en"),
        (&long, "de"),
    ] {
        let words = match language {
            "fr" => "Il n’y a rien à cette adresse.",
            "de" => "Unter dieser Adresse gibt es nichts.",
            _ => "There is nothing at this address.",
        };
        let reply = speaking(&app.anonymous(), header).get("/app/api/nowhere").await;
        assert_refusal(&reply, (404, "not_found"), language, words);
    }
    assert_refusal(&app.anonymous().get(NO_POLL).await, (404, "not_found"), "en", "No poll has that code.");
}

#[tokio::test]
async fn people_are_refused_in_their_language_and_programs_in_english() {
    let class = Class::new(0).await;
    let (french, german) = (speaking(&class.teacher, "fr"), speaking(&class.teacher, "de"));

    assert_refusal(&french.get("/app/api/admin/users").await, (403, "admin_required"), "fr", "Seul un administrateur");
    assert_refusal(&german.get("/app/api/attempts/9").await, (404, "not_found"), "de", "Diesen Versuch gibt es nicht.");
    let nameless = german.post("/app/api/courses", json!({ "name": " ", "code": "X" })).await;
    assert_refusal(&nameless, (422, "invalid"), "de", "leer");
    // The file is read on a thread of its own.
    let roster = french.upload(&format!("{CLASSROOM}/roster"), "email,name\nnone,Ann\nnil,Bo").await;
    assert_refusal(&roster, (422, "invalid"), "fr", "2 lignes comportent une erreur");
    assert!(roster.expect(422)["details"][0]["field"].as_str().unwrap().starts_with("ligne"), "{}", roster.text);

    let page = german.get("/lti/login").await;
    page.refused(400, "Quizhall konnte nicht geöffnet werden");
    page.refused(400, "<code>request</code>");
    page.refused(400, r#"<html lang="de""#);

    let token = speaking(&class.app.token("quiz").await, "fr");
    let by_script = speaking(&class.app.token("api").await, "fr").get("/api/v1/quizzes/none/questions").await;
    assert_refusal(&by_script, (404, "not_found"), "fr", "introuvable");
    let by_tool = token.call("get_questions", json!({ "quiz_name": "none" })).await;
    assert!(text_of(&by_tool).contains("not found"), "{by_tool}");
    let stranger = speaking(&class.app.anonymous(), "fr");
    assert_refusal(&stranger.post("/mcp", json!({})).await, (401, "unauthorized"), "en", "Sign in");
    let oauth = stranger.send("POST", "/oauth/token", "").await;
    assert!(oauth.status >= 400 && oauth.text.is_ascii() && oauth.header("content-language") == "en", "{oauth:?}");
    let command = speaking(&class.app.owner().await, "fr").get(NO_POLL).await;
    command.refused(404, "No poll has that code.");
}

#[tokio::test]
async fn each_save_of_one_batch_is_refused_in_its_own_language() {
    let class = Class::new(0).await;
    let mut students = Vec::new();
    for language in ["en", "fr", "de"] {
        let email = format!("{language}@example.org");
        class
            .teacher
            .post(&format!("{CLASSROOM}/students"), json!({ "email": email, "name": language }))
            .await
            .expect(201);
        students.push(speaking(&class.app.browser(&email, "student").await, language));
    }
    let (class, mut sittings) = (Class { students, ..class }, Vec::new());
    class.moves("start").await;
    for student in 0..3 {
        sittings.push(class.begin(student).await);
    }
    class.moves("pause").await;
    class.app.pass(MINUTE);

    let writer = class.app.hold_writer().await;
    let saves = join_all(sittings.iter().map(|sitting| sitting.say(0, &["right"])));
    let (replies, ()) = tokio::join!(saves, async {
        class.app.until_queued(3).await;
        drop(writer);
    });
    for (reply, (language, words)) in replies.iter().zip([("en", "paused it"), ("fr", "en pause"), ("de", "pausiert")])
    {
        assert_refusal(reply, (423, "evaluation_paused"), language, words);
    }
}

#[tokio::test]
async fn an_account_chooses_a_language_which_holds_where_the_app_cannot_name_one() {
    let app = TestApp::new().await;
    let student = app.browser("student@example.org", "student").await;
    app.launch_every_sign_in().await;
    assert_eq!(student.get("/app/api/me").await.expect(200)["language"], Value::Null);
    assert_eq!(student.put(LANGUAGE, json!({ "language": "de" })).await.expect(200)["language"], "de");
    student.put(LANGUAGE, json!({ "language": "xx" })).await.refused(422, "Give en, de or fr");

    let browser = speaking(&student, "fr");
    for (client, language) in [
        (browser.clone(), "fr"),
        (browser.with_header("sec-fetch-mode", "navigate"), "de"),
        (browser.with_header("accept", "text/event-stream"), "de"),
    ] {
        let words = if language == "de" { "gibt es nicht" } else { "existe pas" };
        assert_refusal(&client.get("/app/api/attempts/9").await, (404, "not_found"), language, words);
    }

    let admin = app.browser("admin@example.org", "admin").await;
    admin.post("/app/api/admin/super-powers", json!({})).await.expect(200);
    admin.post("/app/api/admin/view-as", json!({ "userId": 2 })).await.expect(200);
    admin.put(LANGUAGE, json!({ "language": "fr" })).await.refused(403, "impersonation_read_only");
    assert_eq!(student.get("/app/api/me").await.expect(200)["language"], "de");
    assert_eq!(student.put(LANGUAGE, json!({ "language": null })).await.expect(200)["language"], Value::Null);
}

#[tokio::test]
async fn mail_is_in_the_language_of_its_reader_or_else_of_whoever_invites_them() {
    let mut mailbox = Mailbox::start().await;
    let app = TestApp::builder().variable("QUIZ_SMTP_URL", &mailbox.url).start().await;
    let Class { app, teacher, .. } = Class::with(app, 0, []).await;
    let mut assert_next = async |language: &str, words: &str| {
        app.run_jobs().await;
        let letter = mailbox.next_letter();
        assert!(letter.contains(&format!("Content-Language: {language}")) && letter.contains(words), "{letter}");
    };

    teacher.put(LANGUAGE, json!({ "language": "de" })).await.expect(200);
    teacher
        .post(&format!("{CLASSROOM}/students"), json!({ "email": "ann@example.org", "name": "Ann" }))
        .await
        .expect(201);
    let invitations = teacher.post(&format!("{CLASSROOM}/invitations"), json!({})).await.expect(201);
    assert_next("de", "in 14 Tagen ab.").await;

    let secret = invitations[0]["url"].as_str().unwrap().split_once('#').unwrap().1;
    let french = speaking(&app.anonymous(), "fr-CH");
    let joined = french.post("/app/api/invitations/sign-up", json!({ "secret": secret, "password": PASSWORD })).await;
    joined.expect(200);
    app.execute("UPDATE users SET email_verified = TRUE").await.unwrap();
    let reset =
        || async { app.anonymous().post("/app/api/password-resets", json!({ "email": "ann@example.org" })).await };
    assert!(reset().await.status < 300);
    assert_next("fr", "expire dans 1 heure.").await;

    french.with_cookies_of(&joined).put(LANGUAGE, json!({ "language": "en" })).await.expect(200);
    assert!(reset().await.status < 300);
    assert_next("en", "expires in 1 hour.").await;
}
