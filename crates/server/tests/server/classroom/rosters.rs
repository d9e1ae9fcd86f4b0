use super::*;

async fn import(class: &Class, file: &str) -> Reply {
    class.teacher.upload(&format!("{CLASSROOM}/roster"), file).await
}

async fn roster(class: &Class, field: &str) -> Value {
    each(&class.teacher.get(&format!("{CLASSROOM}/roster")).await.expect(200), field)
}

/// The secret of each unclaimed line's new invitation.
async fn invite(class: &Class) -> Vec<Value> {
    let invitations = class.teacher.post(&format!("{CLASSROOM}/invitations"), json!({})).await.expect(201);
    let secret =
        |invitation: &Value| json!({ "secret": invitation["url"].as_str().unwrap().split_once('#').unwrap().1 });
    invitations.as_array().unwrap().iter().map(secret).collect()
}

async fn sign_up(class: &Class, invitation: &Value) -> Reply {
    let body = json!({ "secret": invitation["secret"], "password": PASSWORD });
    class.app.anonymous().post("/app/api/invitations/sign-up", body).await
}

async fn classrooms_of(student: &Client) -> Value {
    each(&student.get("/app/api/me/classrooms").await.expect(200), "name")
}

#[tokio::test]
async fn an_import_is_all_or_nothing_and_another_merges() {
    let class = Class::new(0).await;
    let refusal = import(&class, "email,name\na@x.org,Ann\nb,Bo\nc@x.org,\n").await.expect(422);
    assert_eq!(each(&refusal["details"], "field"), json!(["row 3", "row 4"]));
    class.teacher.upload(&format!("{CLASSROOM}/roster?dryRun=true"), "email,name\na@x.org,Ann").await.expect(200);
    assert_eq!(roster(&class, "name").await, json!([]));

    import(&class, "email,name,extra time\na@x.org,Ann,25%\nb@x.org,Bo,\n").await.expect(200);
    let report = import(&class, "email,name\nA@X.org,Ännchen\nc@x.org,Cy\n").await.expect(200);
    assert_eq!(["added", "updated", "unchanged"].map(|count| report[count].clone()), [1, 1, 0]);
    assert_eq!(
        (each(&report["changes"], "name"), &report["changes"][0]["before"]["name"]),
        (json!(["Ännchen", "Cy"]), &json!("Ann"))
    );
    assert_eq!(roster(&class, "name").await, json!(["Ännchen", "Bo", "Cy"]));
    assert_eq!(roster(&class, "extraTime").await, json!([25, 0, 0]));
}

#[tokio::test]
async fn an_invitation_makes_an_unverified_account_that_claims_no_other_line() {
    let class = Class::new(0).await;
    class.teacher.post(&format!("{COURSE}/classrooms"), json!({ "name": "Class B" })).await.expect(201);
    for classroom in [1, 2] {
        class
            .teacher
            .upload(&format!("/app/api/classrooms/{classroom}/roster"), "email,name\na@x.org,Ann")
            .await
            .expect(200);
    }
    let invitation = &invite(&class).await[0];
    assert_eq!(
        class.app.anonymous().post("/app/api/invitations/inspect", invitation.clone()).await.expect(200)["name"],
        "Ann"
    );
    let signed_up = sign_up(&class, invitation).await;
    assert_eq!(signed_up.expect(200)["role"], "student");
    assert_eq!(classrooms_of(&class.app.anonymous().with_cookies_of(&signed_up)).await, json!(["Class A"]));
    sign_up(&class, invitation).await.expect(410);
    assert_eq!(invite(&class).await.len(), 0);
}

#[tokio::test]
async fn an_invitation_never_opens_an_account_that_exists() {
    let class = Class::new(0).await;
    import(&class, "email,name\na@x.org,Ann\nb@x.org,Bo").await.expect(200);
    let invitations = invite(&class).await;
    class.app.passwordless_user("a@x.org").await;
    sign_up(&class, &invitations[0]).await.refused(409, "Sign in to it");

    let private = class.app.browser("bo@home.example", "student").await;
    private.post("/app/api/invitations/accept", invitations[1].clone()).await.expect(200);
    private.post("/app/api/invitations/accept", invitations[0].clone()).await.refused(409, "already_joined");
    assert_eq!(roster(&class, "claimedBy").await, json!(["a@x.org", "bo@home.example"]));
    class.teacher.delete(&format!("{CLASSROOM}/students/2/claim")).await.expect(200);
    assert_eq!(classrooms_of(&private).await, json!([]));
}

#[tokio::test]
async fn an_invitation_expires_and_a_new_one_ends_the_old() {
    let class = Class::new(0).await;
    import(&class, "email,name\na@x.org,Ann").await.expect(200);
    let (old, new) = (invite(&class).await, invite(&class).await);
    sign_up(&class, &old[0]).await.expect(410);
    class.app.pass(DAY * 14);
    sign_up(&class, &new[0]).await.expect(410);
    let sheet = class.teacher.post(&format!("{CLASSROOM}/invitations.csv"), json!({})).await;
    assert!(sheet.text.contains(r#""a@x.org","Ann","http://127.0.0.1:8080/join#"#), "{sheet:?}");
}

#[tokio::test]
async fn removing_a_student_keeps_their_attempts_and_ends_their_access() {
    let class = Class::new(2).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    sitting.say(0, &["right"]).await.expect(200);
    for student in [1, 2] {
        class.teacher.delete(&format!("{CLASSROOM}/students/{student}")).await.expect(200);
    }
    sitting.say(1, &["right"]).await.expect(404);
    class.moves("close").await;
    assert_eq!(class.totals().await, json!([1]));
    import(&class, "email,name\npupil0@example.org,Back").await.expect(200);
    assert_eq!(sitting.read().await["items"][0]["revision"], 1);
}

#[tokio::test]
async fn a_removed_student_comes_back_with_their_extra_time_or_under_a_new_line() {
    let class = Class::new(1).await;
    let remove = async || class.teacher.delete(&format!("{CLASSROOM}/students/1")).await.expect(200);
    import(&class, "email,name,extra time\npupil0@example.org,Pat,25").await.expect(200);
    remove().await;
    import(&class, "email,name\npupil0@example.org,Pat").await.expect(200);
    assert_eq!(roster(&class, "extraTime").await, json!([25]));

    remove().await;
    import(&class, "email,name\nnew@example.org,Pat").await.expect(200);
    let invitations = class.teacher.post(&format!("{CLASSROOM}/invitations"), json!({})).await.expect(201);
    let secret = invitations[0]["url"].as_str().unwrap().split_once('#').unwrap().1;
    class.students[0].post("/app/api/invitations/accept", json!({ "secret": secret })).await.expect(200);
    assert_eq!(roster(&class, "claimedBy").await, json!(["pupil0@example.org"]));
}

#[tokio::test]
async fn a_removed_line_gives_way_when_its_account_claims_another_by_address() {
    let class = Class::new(1).await;
    assert_eq!(roster(&class, "claimedBy").await, json!(["pupil0@example.org"]));
    class.teacher.delete(&format!("{CLASSROOM}/students/1")).await.expect(200);
    class.app.owner().await.patch("/app/api/admin/users/3", json!({ "email": "new@example.org" })).await.expect(200);
    import(&class, "email,name\nnew@example.org,Pat").await.expect(200);
    assert_eq!(roster(&class, "claimedBy").await, json!(["new@example.org"]));
    assert_eq!(classrooms_of(&class.students[0]).await, json!(["Class A"]));
}

#[tokio::test]
async fn what_changes_no_line_is_not_reported_or_logged_as_a_change() {
    let class = Class::new(1).await;
    assert_eq!(roster(&class, "claimedBy").await, json!(["pupil0@example.org"]));
    let logged = class.app.count("audit_log").await;
    class.teacher.delete(&format!("{CLASSROOM}/students/1/claim")).await.refused(409, "was not freed");
    import(&class, "email,name\npupil0@example.org,Pupil 0").await.expect(200);
    let same = json!({ "email": "Pupil0@example.org", "name": "Pupil 0" });
    class.teacher.put(&format!("{CLASSROOM}/students/1"), same).await.expect(200);
    assert_eq!(class.app.count("audit_log").await, logged);
}

#[tokio::test]
async fn the_email_names_the_teacher_and_the_course_and_says_how_long_its_link_lasts() {
    let mut mailbox = Mailbox::start().await;
    let class = Class::with(TestApp::builder().variable("QUIZ_SMTP_URL", &mailbox.url).start().await, 0, []).await;
    class.teacher.patch("/app/api/me", json!({ "name": "Grace Hopper" })).await.expect(200);
    import(&class, "email,name\na@x.org,Ann\nb@x.org,Bo").await.expect(200);
    class.teacher.delete(&format!("{CLASSROOM}/students/2")).await.expect(200);
    for (delay, lasts) in [(MINUTE, "14 days"), (DAY * 13, "24 hours"), (DAY * 14 - MINUTE * 20, "20 minutes")] {
        invite(&class).await;
        class.app.pass(delay);
        class.app.run_jobs().await;
        let letter = mailbox.next_letter();
        for words in [
            "Subject: Your invitation to Networks on Quizhall",
            "Grace Hopper invites you to the course 'Networks' on Quizhall, in the classroom 'Class A':",
            &format!("expires in {lasts}."),
        ] {
            assert!(letter.contains(words), "{letter}");
        }
    }

    invite(&class).await;
    class.teacher.delete(&format!("{CLASSROOM}/students/1")).await.expect(200);
    class.app.run_jobs().await;
    let back =
        class.teacher.post(&format!("{CLASSROOM}/students/1/restore"), json!({ "removal": 1 })).await.expect(200);
    assert!(mailbox.is_empty() && back["invitationExpiresAt"].is_null(), "a letter that never left is no invitation");
}

#[tokio::test]
async fn a_list_in_a_legacy_encoding_names_it_and_is_read_in_the_one_that_is_given() {
    let class = Class::new(0).await;
    let on_a_mac = b"email,name\rr@x.org,Ren\x8e Dupont\r";
    let upload =
        async |query: &str, file: &[u8]| class.teacher.upload(&format!("{CLASSROOM}/roster?{query}"), file).await;
    let guessed = upload("dryRun=true", on_a_mac).await.expect(200);
    assert_eq!(guessed["encoding"]["sample"], each(&guessed["changes"], "name"));
    let faulty = upload("", &[on_a_mac, &b"x,Bo"[..]].concat()).await.expect(422);
    assert_eq!(each(&faulty["details"], "field"), json!(["row 3", "encoding"]));
    upload("encoding=klingon", on_a_mac).await.refused(422, "'klingon' is unknown");
    upload("", b"%PDF-1.7").await.refused(400, "This is a PDF.");

    assert_eq!(upload("encoding=macintosh", on_a_mac).await.expect(200)["encoding"]["name"], "macintosh");
    assert_eq!(roster(&class, "name").await, json!(["René Dupont"]));
}
