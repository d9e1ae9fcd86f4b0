//! Opening an evaluation and changing its times, without doing what the teacher did not mean.

use quizhall_core::time::MINUTE;

use super::*;

async fn with_extra_time(students: usize) -> Class {
    let class = Class::new(students).await;
    let line = json!({ "email": "pupil0@example.org", "name": "Pupil 0", "extraTime": 25 });
    class.teacher.put(&format!("{CLASSROOM}/students/1"), line).await.expect(200);
    class
}

async fn own_close(class: &Class) -> (Value, Value) {
    let mut lobby = class.students[0].get(&format!("{EXAM}/lobby")).await.expect(200);
    (lobby["closesAt"].take(), lobby["hasExtraTime"].take())
}

#[tokio::test]
async fn a_week_of_homework_gives_no_extra_time_and_an_early_start_a_share_of_the_planned_window() {
    let class = with_extra_time(1).await;
    let closes = "2027-01-07T10:00:00.000Z";
    class.set(json!({ "closesAt": closes })).await;
    class.moves("start").await;
    assert_eq!(own_close(&class).await, (json!(closes), json!(false)));

    class.moves("unstart").await;
    class.set(json!({ "opensAt": "2027-01-07T08:00:00Z" })).await;
    class.moves("start start").await;
    assert_eq!(own_close(&class).await, (json!("2027-01-07T10:30:00.000Z"), json!(true)));
}

#[tokio::test]
async fn it_goes_back_to_a_draft_with_its_planned_opening_until_a_student_begins() {
    let class = Class::new(1).await;
    class.try_move("unstart").await.refused(409, "illegal_transition");
    class.set(json!({ "opensAt": at("09:00:00"), "closesAt": at("10:00:00") })).await;
    for steps in ["start", "start start", "start start pause", "start start close"] {
        class.moves(steps).await;
        class.teacher.post(&format!("{EXAM}/extend"), json!({ "minutes": 5 })).await;
        let draft = class.try_move("unstart").await.expect(200);
        assert_eq!(
            [&draft["state"], &draft["opensAt"], &draft["movedClose"]],
            [&json!("draft"), &json!(at("09:00:00")), &json!(at("10:00:00"))]
        );
        class.students[0].post(&format!("{EXAM}/attempt"), json!({})).await.expect(404);
    }
    class.moves("start start").await;
    class.begin(0).await;
    class.try_move("unstart").await.refused(409, "has_begun");
}

#[tokio::test]
async fn a_stale_page_opens_nothing() {
    let class = Class::new(1).await;
    class.set(json!({ "opensAt": at("07:05:00") })).await;
    class.try_move("start?from=draft&to=running").await.refused(409, "state_changed");
    class.app.pass(MINUTE * 10);
    class.try_move("start?from=draft&to=scheduled").await.refused(409, "no longer lies ahead");
    class.set(json!({ "opensAt": at("09:00:00") })).await;
    class.try_move("start?from=draft&to=scheduled").await.expect(200);
    class.try_move("start?from=draft&to=running").await.refused(409, "scheduled by now");

    let past = json!({ "opensAt": at("06:00:00"), "askFirst": true });
    class.teacher.patch(EXAM, past).await.refused(409, "opens it to the students at once");
    assert_eq!(class.get("").await["state"], "scheduled");
    assert_eq!(class.set(json!({ "opensAt": at("06:00:00") })).await["state"], "running");
}

#[tokio::test]
async fn a_change_that_shortens_anyones_time_says_so_first() {
    let class = with_extra_time(3).await;
    let ask = async |mut changes: Value| {
        changes["askFirst"] = json!(true);
        class.teacher.patch(EXAM, changes).await
    };
    class.moves("start").await;
    class.begin(1).await;
    class.sit(2, &[]).await;
    ask(json!({ "movedClose": at("09:00:00") })).await.refused(409, "a time limit for 2 students");
    class.set(json!({ "closesAt": at("09:00:00") })).await;
    class.teacher.post(&format!("{EXAM}/extend"), json!({ "minutes": 20 })).await.expect(200);

    ask(json!({ "movedClose": at("09:05:00") })).await.refused(409, "up to 15 minutes from the time of 2 students");
    ask(json!({ "movedClose": at("09:00:00") })).await.refused(409, "up to 20 minutes");
    assert_eq!(
        ask(json!({ "title": "Test", "closesAt": at("09:00:00") })).await.expect(200)["movedClose"],
        at("09:20:00")
    );
    assert_eq!(ask(json!({ "movedClose": at("09:25:00") })).await.expect(200)["movedClose"], at("09:25:00"));

    // A pause that is under way has moved the close too.
    class.moves("pause").await;
    class.app.pass(MINUTE * 10);
    ask(json!({ "movedClose": at("09:30:00") })).await.refused(409, "up to 5 minutes");
    // Past eight hours, extra time ends.
    class.set(json!({ "movedClose": at("15:00:00") })).await;
    ask(json!({ "movedClose": at("15:30:00") })).await.refused(409, "from the time of 1 student.");
}

#[tokio::test]
async fn a_student_who_never_began_is_let_in_after_the_close() {
    let class = Class::new(2).await;
    let admit = async |student| {
        class.teacher.post(&format!("{EXAM}/admit"), json!({ "studentId": student, "minutes": 30 })).await
    };
    class.moves("start").await;
    admit(2).await.refused(409, "not closed");
    class.sit(0, &["right"]).await;
    class.moves("close").await;
    admit(1).await.refused(409, "Reopen it");
    admit(9).await.expect(404);
    admit(2).await.expect(200);
    class.teacher.post("/app/api/attempts/2/reopen", json!({ "minutes": 5 })).await.expect(200);
    let sitting = class.begin(1).await;
    assert_eq!(sitting.attempt["deadline"], at("07:30:42"));
    sitting.say(1, &["right"]).await.expect(200);
    class.try_move("release").await.refused(409, "attempts_open");
    class.app.pass(MINUTE * 31);
    class.moves("release").await;
    assert_eq!(class.totals().await, json!([1, 1]));
}
