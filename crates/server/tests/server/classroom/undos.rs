//! Bringing back a student, a seat on the staff, or a link.

use super::*;

const PUPIL: &str = "/app/api/classrooms/1/students/1";
const COLLEAGUE: &str = "colleague@example.org";

async fn restore(class: &Class, removed: &Value) -> Reply {
    class.teacher.post(&format!("{PUPIL}/restore"), json!({ "removal": removed["removal"] })).await
}

async fn undo(client: &Client, taken_away: &Value) -> Reply {
    client.post(&format!("{COURSE}/undos/{}", taken_away["undoId"]), json!({})).await
}

async fn appoint(class: &Class, role: &str) {
    class.teacher.put(&format!("{COURSE}/staff"), json!({ "email": COLLEAGUE, "role": role })).await.expect(200);
}

#[tokio::test]
async fn a_removed_student_is_listed_and_comes_back_with_their_invitation() {
    let class = Class::new(0).await;
    let line = json!({ "email": "ann@example.org", "name": "Ann", "extraTime": 25 });
    class.teacher.post(&format!("{CLASSROOM}/students"), line).await.expect(201);
    let invitations = class.teacher.post(&format!("{CLASSROOM}/invitations"), json!({})).await.expect(201);
    let secret = invitations[0]["url"].as_str().unwrap().split_once('#').unwrap().1;
    let sign_up = async || {
        class
            .app
            .anonymous()
            .post("/app/api/invitations/sign-up", json!({ "secret": secret, "password": PASSWORD }))
            .await
    };

    let removed = class.teacher.delete(PUPIL).await.expect(200);
    sign_up().await.expect(410);
    assert_eq!(class.teacher.get(&format!("{CLASSROOM}/removed-students")).await.expect(200), json!([removed]));
    assert_eq!(restore(&class, &removed).await.expect(200)["extraTime"], 25);
    sign_up().await.expect(200);
}

#[tokio::test]
async fn an_old_undo_leaves_a_line_that_was_changed_since() {
    let class = Class::new(1).await;
    let first = class.teacher.delete(PUPIL).await.expect(200);
    let line = json!({ "email": "pupil0@example.org", "name": "Pat", "extraTime": 50 });
    class.teacher.post(&format!("{CLASSROOM}/students"), line).await.expect(201);
    restore(&class, &first).await.refused(409, "Pat is back on the roster already.");
    let second = class.teacher.delete(PUPIL).await.expect(200);
    restore(&class, &first).await.refused(409, "removed again since");
    let back = restore(&class, &second).await.expect(200);
    assert_eq!((&back["extraTime"], &back["claimedBy"]), (&json!(50), &json!("pupil0@example.org")));
}

#[tokio::test]
async fn a_seat_comes_back_with_its_role_unless_it_was_given_again_since() {
    let class = Class::new(0).await;
    class.app.add_user(COLLEAGUE, "teacher").await;
    let remove = async || class.teacher.delete(&format!("{COURSE}/staff/3")).await.expect(200);
    appoint(&class, "owner").await;
    let first = remove().await;
    appoint(&class, "assistant").await;
    undo(&class.teacher, &first).await.refused(409, "changed_since");
    let second = remove().await;
    undo(&class.teacher, &first).await.refused(409, "changed_since");

    let listed = class.teacher.get(&format!("{COURSE}/undos")).await.expect(200);
    assert_eq!(listed, json!([{ "id": second["undoId"], "kind": "staff", "name": "colleague" }]));
    assert_eq!(each(&undo(&class.teacher, &second).await.expect(200)["staff"], "role"), json!(["owner", "assistant"]));
    assert_eq!(class.teacher.get(&format!("{COURSE}/undos")).await.expect(200), json!([]));
}

#[tokio::test]
async fn only_the_maker_of_a_pool_brings_its_link_back_and_only_for_thirty_days() {
    let class = Class::new(0).await;
    let (colleague, link) = (class.app.add_user(COLLEAGUE, "teacher").await, format!("{COURSE}/pools/1"));
    appoint(&class, "owner").await;
    class.teacher.put(&link, json!({ "mode": "edit" })).await.expect(200);
    let unlinked = colleague.delete(&link).await.expect(200);
    assert_eq!(colleague.get(&format!("{COURSE}/undos")).await.expect(200), json!([]));
    undo(&colleague, &unlinked).await.expect(404);
    assert_eq!(undo(&class.teacher, &unlinked).await.expect(200)["pools"][0]["mode"], "edit");

    let maker = Client::in_process(class.app.server.command_api(Some(TEACHER)).await.unwrap());
    let unlinked = maker.delete(&link).await.expect(200);
    class.app.pass(DAY * 30);
    undo(&maker, &unlinked).await.refused(409, "30 days");
}
