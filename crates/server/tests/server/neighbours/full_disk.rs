use crate::support::*;

#[tokio::test]
async fn reads_go_on_and_show_what_the_clock_has_done() {
    let class = Class::new(2).await;
    class.set(json!({ "durationS": 60, "closesAt": "2026-12-31T07:30:00Z" })).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    sitting.say(0, &["right"]).await.expect(200);
    class.teacher.post("/app/api/runs", json!({ "poolId": 1, "timeLimitS": 60 })).await.expect(201);
    class.app.fill_disk(&["attempts", "all_evaluations", "runs", "jobs"]).await;

    let read = async |class: &Class| {
        let (student, question) = (&class.students[0], &sitting.attempt["items"][0]["id"]);
        let mut replies = vec![
            student.get("/app/api/me/classrooms").await.expect(200),
            student.get(&sitting.address).await.expect(200),
        ];
        for rest in ["", "/live", "/results", "/statistics", &format!("/questions/{question}/answers")] {
            replies.push(class.get(rest).await);
        }
        replies.push(class.teacher.get(&format!("{CLASSROOM}/gradebook")).await.expect(200));
        class.teacher.get("/app/api/agenda").await.expect(200);
        replies
    };
    class.app.pass(MINUTE * 2);
    assert_eq!((&read(&class).await[2]["state"], class.totals().await), (&json!("running"), json!([1, null])));
    class.app.pass(HOUR);
    let class = class.restart(TestApp::builder()).await;
    let while_full = read(&class).await;
    assert_eq!(
        (&while_full[2]["state"], class.app.count("attempts WHERE ended_at IS NULL").await),
        (&json!("closed"), 1)
    );

    class.app.free_disk().await;
    assert_eq!((read(&class).await, class.app.count("attempts WHERE ended_at IS NULL").await), (while_full, 0));
}
