//! A page sends an answer or a finish again when it got no reply.

use super::*;

/// All that an answer or a finish may write.
async fn effects(app: &TestApp) -> Vec<i64> {
    let mut counts = Vec::new();
    for rows in ["reviews", "scores", "audit_log", "run_items"] {
        counts.push(app.count(rows).await);
    }
    let times =
        quizhall_server::db::sql("SELECT answered_at FROM run_items WHERE answered_at IS NOT NULL ORDER BY position");
    counts.extend(times.column::<i64>(&mut app.db.reader()).await.unwrap());
    counts
}

async fn twice(app: &TestApp, request: impl AsyncFn() -> Value) {
    let without_clock = |mut reply: Value| {
        reply.as_object_mut().unwrap().remove("serverNow");
        reply
    };
    let first = (without_clock(request().await), effects(app).await);
    app.pass(MINUTE);
    assert_eq!((without_clock(request().await), effects(app).await), first);
}

#[tokio::test]
async fn a_repeated_answer_rating_or_finish_has_no_effect_and_the_same_reply() {
    for feedback in ["each", "end"] {
        let (app, _) = with_every_type().await;
        // A token's requests are audited, which a browser's are not.
        let run = Run::start(&app.token("api").await, json!({ "mode": "ordered", "feedback": feedback })).await;
        for (words, position) in RIGHT_WORDS.into_iter().zip(1..) {
            twice(&app, async || run.say(position, words).await).await;
        }
        if feedback == "end" {
            twice(&app, async || run.send(1, json!({ "answer": null })).await.expect(200)).await;
            twice(&app, async || run.finish().await).await;
        }
        twice(&app, async || run.send(6, json!({ "rating": "good" })).await.expect(200)).await;
        twice(&app, async || run.finish().await).await;
        assert_eq!(app.count("scores").await, 1);
    }
}

#[tokio::test]
async fn after_a_mock_exam_a_repeat_is_acknowledged_and_another_answer_is_refused() {
    let (app, owner) = with_bank(&bank_of(2)).await;
    let run = Run::start(&owner, json!({ "feedback": "end", "timeLimitS": 60 })).await;
    run.say(1, &["yes"]).await;
    app.pass(MINUTE * 2);
    assert_eq!(run.say(1, &["yes"]).await["item"]["outcome"], "right");
    run.send(1, json!({ "words": ["no"] })).await.refused(410, "The time is up.");
    run.send(1, json!({ "answer": null })).await.refused(410, "The time is up.");
    assert_eq!(scores(&owner).await, [(1, 2)]);
}

#[tokio::test]
async fn a_mock_exams_save_that_comes_after_a_later_one_changes_nothing() {
    let (_app, owner) = with_bank(&bank_of(1)).await;
    let run = Run::start(&owner, json!({ "feedback": "end" })).await;
    for (word, revision) in [("yes", 1), ("yes", 3), ("no", 2)] {
        run.send(1, json!({ "words": [word], "revision": revision })).await.expect(200);
    }
    run.finish().await;
    assert_eq!(scores(&owner).await, [(1, 1)]);
}
