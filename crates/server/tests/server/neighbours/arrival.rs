use std::time::Duration;

use futures_util::future::join_all;

use crate::support::*;

const PAST_THE_GRACE: Duration = Duration::from_secs(4);

async fn timed_exam(students: usize) -> (Class, Vec<Sitting>) {
    let class = Class::new(students).await;
    class.set(json!({ "durationS": 60 })).await;
    class.moves("start").await;
    let sittings = join_all((0..students).map(|student| class.begin(student))).await;
    (class, sittings)
}

#[tokio::test]
async fn saves_that_arrived_before_a_close_or_a_pause_count_however_long_they_wait() {
    for step in ["close", "pause"] {
        let (class, sittings) = timed_exam(12).await;
        let held = class.app.hold_writer().await;
        let (saves, ()) = tokio::join!(join_all(sittings.iter().map(|sitting| sitting.say(0, &["right"]))), async {
            class.app.until_queued(12).await;
            class.app.pass(PAST_THE_GRACE);
            let mut moving = Box::pin(class.moves(step));
            assert!(futures_util::poll!(&mut moving).is_pending());
            drop(held);
            moving.await;
            assert_eq!(class.app.count("answers").await, 12, "the {step} took effect first");
        });
        assert!(saves.iter().all(|reply| reply.status == 200), "{saves:?}");
    }
}

#[tokio::test]
async fn a_save_that_arrived_in_time_counts_though_another_server_has_ended_the_attempt() {
    let (class, sittings) = timed_exam(1).await;
    let elsewhere = Client::in_process(class.app.another_server().await.command_api(Some(TEACHER)).await.unwrap());
    let held = class.app.hold_writer().await;
    // The first save is in its transaction, so the second waits in the queue while the other server closes.
    let (first, second, ()) = tokio::join!(
        sittings[0].say(0, &["right"]),
        async {
            class.app.until_queued(1).await;
            sittings[0].say(1, &["right"]).await
        },
        async {
            class.app.until_queued(2).await;
            class.app.pass(MINUTE * 2);
            drop(held);
            elsewhere.post(&format!("{EXAM}/close"), json!({})).await.expect(200);
        }
    );
    assert_eq!((first.status, second.status, class.totals().await), (200, 200, json!([2])));
}

#[tokio::test]
async fn a_save_that_the_server_failed_at_keeps_its_time_for_the_retry() {
    let (class, sittings) = timed_exam(1).await;
    let sitting = &sittings[0];
    class.app.fill_disk(&["answers"]).await;
    sitting.say(0, &["right"]).await.expect(507);
    class.app.pass(MINUTE * 2);
    assert_eq!(class.totals().await, json!([0]));
    class.app.free_disk().await;
    sitting.say(0, &["wrong"]).await.refused(410, "attempt_closed");
    sitting.say(0, &["right"]).await.expect(200);
    assert_eq!(class.totals().await, json!([1]));
}

#[tokio::test]
async fn a_save_whose_connection_is_lost_counts_and_its_late_repeat_gets_the_receipt() {
    let (class, sittings) = timed_exam(1).await;
    let held = class.app.hold_writer().await;
    tokio::select! {
        reply = sittings[0].say(0, &["right"]) => panic!("{reply:?}"),
        () = class.app.until_queued(1) => {}
    }
    class.app.pass(MINUTE * 2);
    drop(held);
    sittings[0].say(0, &["right"]).await.expect(200);
    sittings[0].say(1, &["right"]).await.expect(410);
    assert_eq!(class.totals().await, json!([1]));
}

#[tokio::test]
async fn a_close_by_hand_has_the_grace_of_a_deadline_and_a_hand_in_has_none() {
    let (class, sittings) = timed_exam(2).await;
    sittings[1].submit().await;
    sittings[1].say(0, &["right"]).await.expect(410);
    class.moves("close").await;
    class.app.pass(Duration::from_secs(3));
    sittings[0].say(0, &["right"]).await.expect(200);
    class.app.pass(Duration::from_millis(1));
    sittings[0].say(1, &["right"]).await.expect(410);
    assert_eq!(class.totals().await, json!([1, 0]));
}

#[tokio::test]
async fn an_exercise_shows_no_key_while_it_still_takes_saves() {
    let class = Class::new(1).await;
    class.set(json!({ "mode": "exercise" })).await;
    class.moves("start").await;
    let sitting = class.begin(0).await;
    class.moves("close").await;
    class.app.pass(Duration::from_millis(2800));
    let began = std::time::Instant::now();
    sitting.review().await.expect(200);
    assert!(began.elapsed() > Duration::from_millis(200), "it did not wait out the rest of the grace");
}

#[tokio::test]
async fn an_answer_stores_no_more_than_a_learner_can_give() {
    let class = Class::with(TestApp::new().await, 1, one_of_each_type()).await;
    class.moves("start").await;
    let (sitting, locale) = (class.begin(0).await, "x".repeat(500_000));
    sitting.save(0, json!({ "selected": vec![0; 100_000] }), 1).await.refused(422, "at most 26 choices");
    sitting.save(1, json!({ "text": "a", "locale": locale }), 1).await.refused(422, "The locale");
    sitting.save(2, json!({ "values": [], "locale": locale }), 1).await.refused(422, "The locale");
    class.teacher.post("/app/api/runs", json!({ "poolId": 1, "mode": "ordered" })).await.expect(201);
    class
        .teacher
        .put("/app/api/runs/1/items/2", json!({ "words": ["a"], "locale": locale }))
        .await
        .refused(422, "The locale");
    sitting.save(1, json!({ "text": "a", "locale": "de-CH-1996" }), 1).await.expect(200);
}
