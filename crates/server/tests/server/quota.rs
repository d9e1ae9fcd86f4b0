use crate::support::*;

const OWN: &str = "/app/api/pools/2";

/// A running exam, and a student who may store 1 MiB and has the empty quiz `net`.
async fn small_quota() -> (Class, Client) {
    let class =
        Class::with(TestApp::builder().variable("QUIZ_STUDENT_QUOTA_MIB", "1").start().await, 1, one_of_each_type())
            .await;
    let student = class.students[0].clone();
    student.create_quiz("net").await;
    class.moves("start").await;
    (class, student)
}

async fn used(client: &Client) -> i64 {
    client.get("/app/api/me/storage").await.expect(200)["used"].as_i64().unwrap()
}

#[tokio::test]
async fn a_student_has_512_mib_and_a_teacher_20_gib_unless_a_setting_says_otherwise() {
    let quota = async |client: &Client| client.get("/app/api/me/storage").await.expect(200)["quota"].take();
    let class = Class::new(1).await;
    assert_eq!((quota(&class.students[0]).await, quota(&class.teacher).await), (json!(512 << 20), json!(20_i64 << 30)));
    let class = class.restart(TestApp::builder().variable("QUIZ_TEACHER_QUOTA_MIB", "0")).await;
    assert_eq!(quota(&class.teacher).await, Value::Null);
}

#[tokio::test]
async fn past_the_quota_nothing_more_is_stored_but_answers_are() {
    let (class, student) = small_quota().await;
    let first = student.add(question("One")).await;
    let room = (1 << 20) - used(&student).await as usize - 256;
    student.upload(&format!("{OWN}/images"), picture_of(room + 1, 0)).await.refused(409, "quota_exceeded");
    student.upload(&format!("{OWN}/images"), picture_of(room, 0)).await.expect(201);
    let mut draft = mcq("A draft?");
    draft["publish"] = json!(false);
    for refused in [
        student.upload(&format!("{OWN}/images"), picture_of(3 << 20, 1)).await,
        student.upload(&format!("{OWN}/import"), bank_of(1)).await,
        student.upload("/app/api/imports?name=large", bank_of(2000)).await,
        student.upload("/app/api/imports?name=large&dryRun=true", bank_of(1)).await,
        student.post(&format!("{OWN}/questions"), mcq("Two?")).await,
        student.post(&format!("{OWN}/questions"), draft).await,
        student.put(&first, json!({ "explanation": "A new version." })).await,
        student.post(&format!("{OWN}/categories"), json!({ "name": "More" })).await,
        student.post("/app/api/pools", json!({ "name": "More" })).await,
        student
            .post(
                &format!("{OWN}/questions/bulk"),
                json!({ "ids": [7], "action": "tag", "add": ["more"], "remove": [] }),
            )
            .await,
        student.post("/api/v1/quizzes/net/scores", json!({ "score": 1, "total": 1 })).await,
    ] {
        refused.refused(409, "quota_exceeded");
        refused.refused(409, "more than your 1 MiB. Add less, or delete");
        refused.refused(409, "until you empty the trash, on the Trash page. Settings lists");
    }
    assert_eq!((used(&student).await, class.app.count("blobs").await, class.app.count("pools").await), (1 << 20, 1, 2));

    student.upload(&format!("{OWN}/images"), picture_of(room, 0)).await.expect(201);
    student.put(&first, json!({ "important": true })).await.expect(200);
    student.post("/app/api/runs", json!({ "quiz": "net" })).await.expect(201);
    student.put("/app/api/runs/1/items/1", json!({ "words": ["TCP"] })).await.expect(200);
    class.begin(0).await.say(5, &[&"word ".repeat(19_000)]).await.expect(200);
    assert_eq!((used(&student).await, class.app.count("scores").await), (1 << 20, 1));
}

#[tokio::test]
async fn deleting_and_emptying_the_trash_makes_room_at_once() {
    let (class, student) = small_quota().await;
    let empty = used(&student).await;
    let picture = student.upload(&format!("{OWN}/images"), picture_of(900_000, 0)).await.expect(201);
    let mut question = mcq(&format!("![]({})", picture["url"].as_str().unwrap()));
    question["format"] = json!("markdown");
    let id = student.publish(OWN, question).await;
    student.delete(&format!("{OWN}/questions/{id}")).await.expect(200);
    student.upload(&format!("{OWN}/images"), picture_of(900_000, 1)).await.expect(409);
    student.delete("/app/api/trash").await.expect(200);
    assert_eq!((used(&student).await, class.app.count("blobs").await), (empty, 0));
    student.upload(&format!("{OWN}/images"), picture_of(900_000, 1)).await.expect(201);
}

#[tokio::test]
async fn a_picture_that_no_question_took_gives_way_after_an_hour() {
    let (class, student) = small_quota().await;
    let (empty, images) = (used(&student).await, format!("{OWN}/images"));
    class.teacher.upload(&format!("{POOL}/images"), picture_of(1000, 2)).await.expect(201);
    student.upload(&images, picture_of(900_000, 0)).await.expect(201);
    student.upload(&images, picture_of(900_000, 1)).await.expect(409);
    class.app.pass(HOUR + MINUTE);
    student.upload(&images, picture_of(900_000, 1)).await.expect(201);
    class.app.pass(HOUR + MINUTE);
    student.delete("/app/api/trash").await.expect(200);
    assert_eq!((used(&student).await, class.app.count("pool_pictures").await), (empty, 1));
}

#[tokio::test]
async fn what_is_stored_stays_when_the_quota_is_lowered() {
    let class = Class::new(0).await;
    let picture = class.teacher.upload(&format!("{POOL}/images"), picture_of(2 << 20, 0)).await.expect(201);
    let class = class.restart(TestApp::builder().variable("QUIZ_TEACHER_QUOTA_MIB", "1")).await;
    class.app.server.tidy().await.unwrap();
    class.teacher.post(&format!("{POOL}/questions"), mcq("More?")).await.refused(409, "quota_exceeded");
    assert_eq!(
        class.teacher.get(&format!("{POOL}/images/{}", picture["id"].as_str().unwrap())).await.text.len(),
        2 << 20
    );
    class.teacher.delete(&format!("{POOL}/questions/1")).await.expect(200);
}

#[tokio::test]
async fn the_running_count_is_what_a_fresh_count_gives() {
    let (class, student) = small_quota().await;
    let first = student.add(question("Größe")).await;
    student.put(&first, json!({ "explanation": "Because.", "category": "A / B" })).await.expect(200);
    student.upload(&format!("{OWN}/import"), bank_of(600)).await.expect(200);
    // It passes the first check, and is refused after some of its steps.
    student
        .upload(&format!("{OWN}/import"), bank_of(400).replace("Question", &"Long ".repeat(200)))
        .await
        .refused(409, "quota_exceeded");
    student.upload(&format!("{OWN}/images"), PICTURE).await.expect(201);
    student.post("/api/v1/quizzes/net/scores", json!({ "score": 1, "total": 1 })).await.expect(201);
    let mut draft = mcq("A draft?");
    draft["publish"] = json!(false);
    let mut saved = student.post(&format!("{OWN}/questions"), draft.clone()).await.expect(201);
    for (prompt, publish) in [("A longer draft, für später?", false), ("Published?", true), ("Again?", false)] {
        (draft["config"]["prompt"], draft["publish"], draft["revision"]) =
            (json!(prompt), json!(publish), saved["revision"].take());
        saved = student.put(&format!("{OWN}/questions/{}", saved["id"]), draft.clone()).await.expect(200);
    }
    for (add, remove) in [(["süß", "b"], "none"), (["b", "c"], "süß")] {
        student
            .post(
                &format!("{OWN}/questions/bulk"),
                json!({ "ids": [7, 8], "action": "tag", "add": add, "remove": [remove] }),
            )
            .await
            .expect(200);
    }
    student.patch("/app/api/questions/7", json!({ "tags": ["c", "another"] })).await.expect(200);
    student.delete(&format!("{OWN}/categories/2")).await.expect(200);
    assert_eq!(
        (
            class.app.count("pool_sizes WHERE stored_bytes <> counted_bytes").await,
            class.app.count("questions WHERE pool_id = 2").await
        ),
        (0, 602)
    );
}

#[tokio::test]
async fn only_the_latest_runs_without_an_answer_are_kept() {
    let (class, student) = small_quota().await;
    student.add(question("One")).await;
    for run in 1..=30 {
        student.post("/app/api/runs", json!({ "quiz": "net", "feedback": "end" })).await.expect(201);
        if run == 1 {
            student.put("/app/api/runs/1/items/1", json!({ "words": ["TCP"] })).await.expect(200);
        }
    }
    assert_eq!((class.app.count("runs").await, class.app.count("runs WHERE id = 1 OR id > 10").await), (21, 21));
}

#[tokio::test]
async fn an_upload_that_is_refused_at_its_end_leaves_no_pieces() {
    let class = Class::new(0).await;
    class.app.fill_disk(&["pool_pictures"]).await;
    class.teacher.upload(&format!("{POOL}/images"), picture_of(3 << 20, 0)).await.expect(507);
    assert_eq!(class.app.count("blob_pieces").await, 0);
}
