//! A teacher's sign-in link for a student.

use super::*;
use crate::upgrade::{execute, format_1, recorded, start};

const LINK: &str = "/app/api/classrooms/1/students/1/sign-in-link";

fn secret_of(link: &Value) -> &str {
    link["url"].as_str().unwrap().split_once('#').unwrap().1
}

async fn invite(teacher: &Client, classroom: &str, email: &str) -> Value {
    let line =
        teacher.post(&format!("{classroom}/students"), json!({ "email": email, "name": "Ann" })).await.expect(201);
    teacher.post(&format!("{classroom}/invitations"), json!({ "studentIds": [line["id"]] })).await.expect(201)[0].take()
}

async fn spend(app: &TestApp, path: &str, link: &Value, password: &str) -> Reply {
    app.anonymous().post(path, json!({ "secret": secret_of(link), "password": password })).await
}

/// Ann's account, number 3, was made by the teacher's invitation.
async fn with_ann() -> (Class, Client) {
    let class = Class::new(0).await;
    let invitation = invite(&class.teacher, CLASSROOM, "ann@example.org").await;
    let signed_up = spend(&class.app, "/app/api/invitations/sign-up", &invitation, PASSWORD).await;
    let ann = class.app.anonymous().with_cookies_of(&signed_up);
    (class, ann)
}

async fn join(student: &Client, teacher: &Client, course: &str) {
    let classroom = teacher.post(&format!("{course}/classrooms"), json!({ "name": "B" })).await.expect(201);
    let invitation = invite(teacher, &format!("/app/api/classrooms/{}", classroom["id"]), "other@example.org").await;
    student.post("/app/api/invitations/accept", json!({ "secret": secret_of(&invitation) })).await.expect(200);
}

async fn offered(teacher: &Client) -> Value {
    each(&teacher.get(&format!("{CLASSROOM}/roster")).await.expect(200), "canGetLink")
}

#[tokio::test]
async fn a_teacher_lets_a_student_back_in_whom_they_invited() {
    let (class, ann) = with_ann().await;
    join(&ann, &class.teacher, COURSE).await;
    assert_eq!(offered(&class.teacher).await, json!([true]), "another classroom of the course is no other course");
    let first = class.teacher.post(LINK, json!({})).await.expect(201);
    let second = class.teacher.post(LINK, json!({})).await.expect(201);
    ann.get("/app/api/me").await.expect(200);

    spend(&class.app, "/app/api/links/use", &first, "a new password").await.expect(410);
    spend(&class.app, "/app/api/links/use", &second, "a new password").await.expect(200);
    ann.get("/app/api/me").await.expect(401);
    let sign_in = json!({ "email": "ann@example.org", "password": "a new password" });
    class.app.anonymous().post("/app/api/session", sign_in).await.expect(200);
    assert_eq!(
        class.app.count("audit_log WHERE action = 'user.create_link' AND actor_id = 2 AND subject_id = 3").await,
        2
    );
}

#[tokio::test]
async fn a_link_is_refused_and_one_that_was_made_stops_once_the_account_is_more_than_their_student() {
    for change in ["another course", "teacher", "verified", "disabled"] {
        let (class, ann) = with_ann().await;
        let link = class.teacher.post(LINK, json!({})).await.expect(201);
        if change == "another course" {
            class.teacher.post("/app/api/courses", json!({ "name": "Other", "code": "O" })).await.expect(201);
            join(&ann, &class.teacher, "/app/api/courses/2").await;
        } else {
            let changes = match change {
                "teacher" => json!({ "role": "teacher" }),
                "verified" => json!({ "email": "ann@example.org" }),
                _ => json!({ "disabled": true }),
            };
            class.app.owner().await.patch("/app/api/admin/users/3", changes).await.expect(200);
        }
        assert_eq!(offered(&class.teacher).await, json!([false]), "{change}");
        class.teacher.post(LINK, json!({})).await.refused(409, "Ask an admin");
        spend(&class.app, "/app/api/links/use", &link, "a new password").await.expect(410);
    }
}

#[tokio::test]
async fn only_the_teacher_who_invited_them_may_and_only_while_on_the_staff() {
    let (class, _) = with_ann().await;
    let colleague = class.app.add_user("colleague@example.org", "teacher").await;
    colleague.post(LINK, json!({})).await.expect(404);
    let seat = json!({ "email": "colleague@example.org", "role": "owner" });
    class.teacher.put(&format!("{COURSE}/staff"), seat).await.expect(200);
    colleague.post(LINK, json!({})).await.refused(409, "Ask an admin");

    let link = class.teacher.post(LINK, json!({})).await.expect(201);
    colleague.delete(&format!("{COURSE}/staff/2")).await.expect(200);
    spend(&class.app, "/app/api/links/use", &link, "a new password").await.expect(410);
}

#[tokio::test]
async fn an_account_that_an_invitation_only_joined_needs_an_admin() {
    let class = Class::new(0).await;
    let invitation = invite(&class.teacher, CLASSROOM, "ann@example.org").await;
    class.teacher.post(LINK, json!({})).await.refused(409, "has not joined yet");
    let ann = class.app.passwordless_user("ann@home.example").await;
    class.app.execute("UPDATE users SET email_verified = FALSE WHERE id = 3").await.unwrap();
    ann.post("/app/api/invitations/accept", json!({ "secret": secret_of(&invitation) })).await.expect(200);
    class.teacher.post(LINK, json!({})).await.refused(409, "Ask an admin");
}

#[tokio::test]
async fn an_upgrade_learns_from_the_audit_log_whose_invitation_made_an_account() {
    let database = format_1().await;
    // Pupil 0 signed up after the teacher's invitations alone, and pupil 1 after a colleague's too.
    let history = "UPDATE users SET email_verified = FALSE WHERE id IN (3, 4);
        INSERT INTO audit_log VALUES (9001, 1000, 2, 'browser', 2, 'classroom.invite', 77, '{}'),
            (9002, 2000, 3, 'anonymous', NULL, 'classroom.join', 77, '{}'), (9003, 3000, 15, 'browser', 3, 'classroom.invite', 77, '{}'),
            (9004, 4000, 4, 'anonymous', NULL, 'classroom.join', 77, '{}')";
    execute(&database.1, history).await.unwrap();
    let app = start(TestApp::builder(), database).await;
    let teacher = app.anonymous().with_header("cookie", recorded()["people"]["teacher"]["cookie"].as_str().unwrap());
    teacher.post(LINK, json!({})).await.expect(201);
    teacher.post(&LINK.replace("students/1", "students/2"), json!({})).await.refused(409, "Ask an admin");
    assert_eq!(app.count("students WHERE id = 13 AND invited_by = 2").await, 1, "an invitation that is still open");
}
