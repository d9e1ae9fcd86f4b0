//! The mail about a release and a reply.

use super::*;

async fn mailing(students: usize) -> (Class, Vec<Sitting>, Mailbox) {
    let mut mailbox = Mailbox::start().await;
    let (class, sittings) =
        graded(TestApp::builder().variable("QUIZ_SMTP_URL", &mailbox.url).start().await, students).await;
    letters(&class, &mut mailbox).await;
    (class, sittings, mailbox)
}

/// Those that go within a minute.
async fn letters(class: &Class, mailbox: &mut Mailbox) -> Vec<String> {
    class.app.pass(MINUTE);
    class.app.run_jobs().await;
    std::iter::from_fn(|| (!mailbox.is_empty()).then(|| mailbox.next_letter())).collect()
}

/// What stands before the `@` of each one's address, in the order of the alphabet.
fn addressees(letters: &[String]) -> Vec<&str> {
    let lines = letters.iter().flat_map(|letter| letter.lines());
    let mut names: Vec<&str> = lines.filter_map(|line| line.strip_prefix("To: ")?.split('@').next()).collect();
    names.sort_unstable();
    names
}

#[tokio::test]
async fn those_who_sat_it_and_have_an_address_hear_of_a_release_once() {
    let (class, _, mut mailbox) = mailing(6).await;
    for statement in [
        "UPDATE users SET email = NULL, email_verified = FALSE WHERE email = 'pupil2@example.org'",
        "UPDATE users SET email = 'unproven@example.org', email_verified = FALSE WHERE email = 'pupil3@example.org'",
        "UPDATE users SET email = 'pupil4@localhost' WHERE email = 'pupil4@example.org'",
        // As after joining by an invitation to that address.
        "UPDATE users SET email_verified = FALSE WHERE email = 'pupil1@example.org'",
    ] {
        class.app.execute(statement).await.unwrap();
    }
    class.teacher.delete(&format!("{CLASSROOM}/students/6")).await.expect(200);
    let absent = json!({ "email": TEACHER, "name": "Absent" });
    class.teacher.post(&format!("{CLASSROOM}/students"), absent).await.expect(201);

    class.moves("release").await;
    class.app.run_jobs().await;
    class.moves("unrelease").await;
    assert_eq!(letters(&class, &mut mailbox).await, [""; 0]);
    class.set(json!({ "feedback": "none" })).await;
    class.moves("release").await;
    assert_eq!(letters(&class, &mut mailbox).await, [""; 0]);
    class.moves("unrelease").await;
    class.set(json!({ "feedback": "points" })).await;

    release(&class, UNTIL).await.expect(200);
    let sent = letters(&class, &mut mailbox).await;
    assert_eq!(addressees(&sent), ["pupil0", "pupil1"]);
    let body = "Your results of 'Midterm' in the course 'Networks' are out:\n\nhttp://127.0.0.1:8080/exams/1\n\n\
                You can appeal a question there until 2027-01-07 07:00:00 UTC.";
    assert_eq!(sent[0].split_once("\n\n").unwrap().1.trim(), body);

    class.app.pass(DAY * 2);
    class.moves("unrelease release").await;
    assert_eq!(letters(&class, &mut mailbox).await, [""; 0]);
    class.moves("unrelease").await;
    class.app.pass(DAY);
    class.moves("release").await;
    assert_eq!(addressees(&letters(&class, &mut mailbox).await), ["pupil0", "pupil1"]);
    assert_eq!(class.app.count("jobs WHERE kind LIKE 'mail%'").await, 0);
}

#[tokio::test]
async fn neither_an_outage_nor_a_refused_address_costs_another_student_their_letter() {
    let (class, _, mut mailbox) = mailing(27).await;
    class.app.execute("UPDATE users SET email = 'full@example.org' WHERE email = 'pupil3@example.org'").await.unwrap();
    mailbox.set_down(true);
    class.moves("release").await;
    assert_eq!(letters(&class, &mut mailbox).await, [""; 0]);
    // The class waits as one job, beside the letter that was tried.
    assert_eq!(class.app.count("jobs WHERE kind LIKE 'mail%'").await, 2);

    mailbox.set_down(false);
    let mut sent = letters(&class, &mut mailbox).await;
    sent.extend(letters(&class, &mut mailbox).await);
    let mut heard = addressees(&sent);
    heard.retain(|&name| name != "full");
    let mut expected: Vec<String> =
        (0..27).filter(|&number| number != 3).map(|number| format!("pupil{number}")).collect();
    expected.sort();
    assert_eq!(heard, expected);
    let jobs = class.app.owner().await.get("/app/api/admin/jobs").await.expect(200)["jobs"].take();
    let failed = jobs.as_array().unwrap().iter().filter(|job| job["kind"].as_str().unwrap().starts_with("mail"));
    assert_eq!(
        failed.map(|job| json!([job["state"], job["about"]])).collect::<Value>(),
        json!([["failed", "full@example.org"]])
    );
}

#[tokio::test]
async fn a_student_hears_of_a_reply_once_and_not_what_it_says() {
    let (class, sittings, mut mailbox) = mailing(2).await;
    release(&class, UNTIL).await.expect(200);
    letters(&class, &mut mailbox).await;
    for (sitting, position) in [(0, 0), (0, 1), (1, 1)] {
        appeal(&sittings[sitting], position, REASON).await.expect(201);
    }
    reply(&class.teacher, 1, json!([])).await.expect(200);
    reply(&class.teacher, 2, json!([{ "points": 0.75, "revision": 1 }])).await.expect(200);
    let sent = letters(&class, &mut mailbox).await;
    assert_eq!(addressees(&sent), ["pupil0"]);
    let body = "Your teacher has replied to your appeal on 'Midterm' in the course 'Networks':\n\nhttp://127.0.0.1:8080/attempts/1/review";
    assert_eq!(sent[0].split_once("\n\n").unwrap().1.trim(), body);

    let again = r#"INSERT INTO jobs (kind, subject, created_at, run_at)
                   VALUES ('mail_reply', '{"attempt":1}', 0, 0), ('mail_release', '{"evaluation":1}', 0, 0)"#;
    class.app.execute(again).await.unwrap();
    assert_eq!(letters(&class, &mut mailbox).await, [""; 0]);

    reply(&class.teacher, 3, json!([])).await.expect(200);
    class.moves("unrelease").await;
    assert_eq!(letters(&class, &mut mailbox).await, [""; 0]);
    class.moves("release").await;
    assert_eq!(addressees(&letters(&class, &mut mailbox).await), ["pupil1"]);
}

#[tokio::test]
async fn each_student_hears_of_a_release_in_their_own_language() {
    let (class, _, mut mailbox) = mailing(2).await;
    class.app.execute("UPDATE users SET language = 'de' WHERE email = 'pupil0@example.org'").await.unwrap();
    release(&class, UNTIL).await.expect(200);
    let sent = letters(&class, &mut mailbox).await;
    assert!(sent[0].contains("Subject: Ihre Ergebnisse") && sent[0].contains("07.01.2027, 07:00:00 UTC"), "{sent:?}");
    assert!(sent[1].contains("Subject: Your results") && sent[1].contains("2027-01-07 07:00:00 UTC"), "{sent:?}");
}
