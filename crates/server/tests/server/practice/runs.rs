use super::*;

#[track_caller]
fn assert_no_key(reply: &Value) {
    let text = reply.to_string();
    for sign in ["SECRET", "correct", "\"key\"", "\"right\":true", "\"outcome\":\"right\"", "hundredths"] {
        assert!(!text.contains(sign), "{sign} is in {text}");
    }
}

#[tokio::test]
async fn no_key_reaches_the_learner_before_its_answer() {
    let (_app, owner) = with_every_type().await;
    let run = Run::start(&owner, json!({ "mode": "ordered" })).await;
    assert_no_key(&run.get("/items").await);
    for (words, position) in RIGHT_WORDS.into_iter().zip(1..) {
        assert_no_key(&run.get("").await["next"]);
        let answered = run.say(position, words).await;
        assert_no_key(&answered["next"]["shown"]);
        assert_eq!(answered["item"]["result"]["explanation"], "SECRET explanation");
        assert_eq!(answered["item"]["outcome"], if position < 6 { "right" } else { "answered" });
    }
    assert_eq!(scores(&owner).await, []);
    let rated = run.send(6, json!({ "rating": "hard" })).await.expect(200);
    assert_eq!((&rated["next"], &rated["run"]["percent"]), (&Value::Null, &json!(100)));
    assert_eq!(scores(&owner).await, [(6, 6)]);
}

#[tokio::test]
async fn a_mock_exam_tells_nothing_until_its_end_and_takes_second_thoughts() {
    let (_app, owner) = with_every_type().await;
    let run = Run::start(&owner, json!({ "mode": "ordered", "feedback": "end" })).await;
    let (before, wrong) = (owner.get("/app/api/progress?quiz=net").await.text, run.say(1, &["UDP"]).await);
    assert_eq!(run.get("/items?failed=true").await, json!([]));
    assert_eq!(run.say(1, &["TCP"]).await["run"], wrong["run"]);
    for (words, position) in RIGHT_WORDS.into_iter().zip(1..).skip(2) {
        assert_no_key(&run.say(position, words).await);
    }
    for rest in ["", "/items", "/items/1"] {
        assert_no_key(&run.get(rest).await);
    }
    assert_eq!(each(&owner.get("/app/api/pools/1/runs").await.expect(200), "right"), json!([null]));
    assert_eq!(owner.get("/app/api/progress?quiz=net").await.text, before);
    run.send(6, json!({ "rating": "good" })).await.expect(422);

    let outcomes = each(&run.finish().await["grid"], "outcome");
    assert_eq!(outcomes, json!(["right", "unanswered", "right", "right", "right", "answered"]));
    assert_eq!(scores(&owner).await, [(4, 6)]);
    run.send(6, json!({ "rating": "good" })).await.expect(200);
    assert_eq!(scores(&owner).await, [(5, 6)]);
}

#[tokio::test]
async fn an_answer_can_be_taken_back_in_a_mock_exam_alone() {
    let (_app, owner) = with_every_type().await;
    for (feedback, outcome, answered) in [("end", "unanswered", 0), ("each", "right", 1)] {
        let run = Run::start(&owner, json!({ "mode": "ordered", "feedback": feedback })).await;
        run.say(1, &["TCP"]).await;
        let reply = run.send(1, json!({ "answer": null })).await.expect(200);
        assert_eq!((&reply["item"]["outcome"], &reply["run"]["answered"]), (&json!(outcome), &json!(answered)));
        assert_eq!(run.finish().await["right"], answered);
    }
}

#[tokio::test]
async fn the_timer_ends_the_run_whether_or_not_anyone_looks() {
    let (app, owner) = with_bank(&bank_of(3)).await;
    let run = Run::start(&owner, json!({ "timeLimitS": 60, "feedback": "end" })).await;
    app.pass(MINUTE);
    run.say(1, &["yes"]).await;
    app.pass(MINUTE);
    assert_eq!(scores(&owner).await, [(1, 3)]);
    run.send(2, json!({ "words": ["yes"] })).await.refused(410, "The time is up.");
    let ended = run.get("").await;
    assert_eq!(ended["finishedAt"], ended["deadline"]);
}

#[tokio::test]
async fn an_answer_is_final_even_when_sent_twice_at_once() {
    let (app, owner) = with_bank(&bank_of(1)).await;
    let run = Run::start(&owner, json!({})).await;
    for bad in [json!({ "words": ["maybe"] }), json!({ "words": [] }), json!({ "answer": { "selected": [2] } })] {
        run.send(1, bad).await.expect(422);
    }
    let (one, other) = tokio::join!(run.say(1, &["yes"]), run.say(1, &["no"]));
    assert_eq!(one, other);
    assert_eq!((app.count("scores").await, app.count("cards").await), (1, 1));
}

#[tokio::test]
async fn a_run_keeps_the_version_that_it_began_with() {
    let (_app, owner) = with_bank(&bank_of(2)).await;
    let run = Run::start(&owner, json!({ "mode": "ordered" })).await;
    owner.put("/api/v1/quizzes/net/questions/1", json!({ "answer": "B" })).await.expect(200);
    assert_eq!(run.say(1, &["yes"]).await["run"]["right"], 1);
}

#[tokio::test]
async fn a_drill_that_is_stopped_scores_what_was_answered_and_one_given_up_nothing() {
    let (_app, owner) = with_bank(&bank_of(5)).await;
    let (stopped, given_up) = (Run::start(&owner, json!({})).await, Run::start(&owner, json!({})).await);
    stopped.say(2, &["yes"]).await;
    given_up.say(1, &["no"]).await;
    stopped.finish().await;
    owner.delete(&given_up.address).await.expect(200);
    owner.delete(&stopped.address).await.expect(409);
    assert_eq!(scores(&owner).await, [(1, 1)]);
}

#[tokio::test]
async fn a_run_is_its_learners_alone_and_ends_with_their_access() {
    let (app, owner) = with_bank(&bank_of(1)).await;
    let colleague = app.add_user("colleague@example.org", "teacher").await;
    colleague.post("/app/api/runs", json!({ "poolId": 1 })).await.expect(404);
    let member = owner.share("/app/api/pools/1", "colleague@example.org", "reader").await;
    colleague.post("/app/api/runs", json!({ "poolId": 1 })).await.expect(201);
    owner.get("/app/api/runs/1").await.expect(404);
    owner.put("/app/api/runs/1/items/1", json!({})).await.expect(404);
    owner.delete(&format!("/app/api/pools/1/members/{}", member["id"])).await.expect(200);
    colleague.get("/app/api/runs/1/items").await.expect(404);
    assert_eq!(colleague.get("/app/api/agenda").await.expect(200), json!([]));
}

#[tokio::test]
async fn a_hidden_category_shows_with_the_result() {
    let (_app, owner) = with_bank("- {question: Q?, choices: [yes, no], answer: yes, category: Affirmatives}").await;
    let run = Run::start(&owner, json!({ "hideCategory": true })).await;
    assert_eq!(run.get("/items/1").await["category"], Value::Null);
    assert_eq!(run.say(1, &["yes"]).await["item"]["category"], "Affirmatives");
}

#[tokio::test]
async fn purging_the_trash_leaves_runs_whole_until_they_go() {
    let (app, owner) = with_bank(&bank_of(3)).await;
    let finished = Run::start(&owner, json!({ "mode": "ordered", "count": 1 })).await;
    finished.say(1, &["yes"]).await;
    let open = Run::start(&owner, json!({ "mode": "ordered", "count": 2, "feedback": "end" })).await;
    owner.delete("/api/v1/quizzes/net/questions").await.expect(200);
    assert_eq!(owner.delete("/app/api/trash").await.expect(200)["purged"], 1);
    assert_eq!((owner.get("/app/api/trash").await.expect(200), app.count("questions").await), (json!([]), 2));
    owner.post("/app/api/trash/1/restore", json!({})).await.expect(404);
    assert_eq!(finished.get("").await["percent"], 100);
    open.say(2, &["yes"]).await;

    owner.delete(&open.address).await.expect(200);
    assert_eq!(owner.delete("/app/api/trash").await.expect(200)["purged"], 0);
    assert_eq!(app.count("questions").await, 1);
    owner.delete("/api/v1/quizzes/net").await.expect(200);
    owner.delete("/app/api/trash").await.expect(200);
    assert_eq!((app.count("questions").await, app.count("trash").await), (0, 0));
}

#[tokio::test]
async fn a_retake_has_the_failed_questions_even_if_they_are_hidden() {
    let (_app, owner) = with_bank(&bank_of(1)).await;
    let run = Run::start(&owner, json!({})).await;
    run.say(1, &["no"]).await;
    owner.put("/api/v1/quizzes/net/questions/1", json!({ "disabled": true })).await.expect(200);
    assert_eq!(Run::start(&owner, json!({ "mode": "mistakes", "retake": 1 })).await.question_ids().await, [1]);
}
