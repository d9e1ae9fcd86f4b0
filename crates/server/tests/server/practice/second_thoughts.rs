//! Undo, "I was right", and a key that is corrected.

use super::*;

const THREE: &str = "\
- {question: One?, choices: [yes, no, maybe], answer: yes}
- {question: Two?, choices: [yes, no, maybe], answer: yes}
- {type: short, question: Three?, answers: [{text: colour}]}
";

fn in_order() -> Value {
    json!({ "mode": "ordered" })
}

impl Run {
    async fn try_undo(&self, position: usize) -> Reply {
        self.learner.post(&format!("{}/items/{position}/undo", self.address), json!({})).await
    }

    pub(super) async fn undo(&self, position: usize) -> Value {
        self.try_undo(position).await.expect(200)
    }

    pub(super) async fn overrule(&self, method: &str, position: usize) -> Reply {
        self.learner.send(method, &format!("{}/items/{position}/overrule", self.address), "{}").await
    }
}

async fn cards(app: &TestApp) -> Vec<(i64, i64, i64, i64, bool)> {
    let cards = "SELECT question_id, stability, difficulty, last_day, missed FROM cards ORDER BY question_id";
    quizhall_server::db::sql(cards).all(&mut app.db.reader()).await.unwrap()
}

async fn make_right(owner: &Client, question: u8, choices: [&str; 3], answer: &str) {
    let path = format!("/api/v1/quizzes/net/questions/{question}");
    owner.put(&path, json!({ "choices": choices, "answer": answer })).await.expect(200);
}

#[tokio::test]
async fn an_undone_answer_leaves_the_schedule_as_it_was_and_is_asked_again() {
    let (app, owner) = with_bank(THREE).await;
    Run::start(&owner, in_order()).await.say(1, &["yes"]).await;
    app.pass(DAY * 3);
    let (before, run) = (cards(&app).await, Run::start(&owner, in_order()).await);
    run.say(1, &["no"]).await;
    run.say(2, &["no"]).await;
    assert_eq!(run.get("").await["lastAnswered"], 2);

    for (position, last) in [(2, json!(1)), (1, Value::Null), (1, Value::Null)] {
        let undone = run.undo(position).await;
        assert_eq!((&undone["next"]["position"], &undone["item"]["result"]), (&json!(position), &Value::Null));
        assert_eq!(undone["run"]["lastAnswered"], last);
    }
    assert_eq!(cards(&app).await, before);
    assert_eq!(app.count("reviews").await, 3);
    assert_eq!(run.say(1, &["yes"]).await["item"]["outcome"], "right");
}

#[tokio::test]
async fn undoing_the_last_answer_takes_its_score_back_until_the_run_ends_again() {
    let (_app, owner) = with_every_type().await;
    let run = Run::start(&owner, json!({ "mode": "ordered", "from": 6 })).await;
    for (rating, score) in [("again", 0), ("easy", 1)] {
        run.say(1, &[""]).await;
        run.send(1, json!({ "rating": rating })).await.expect(200);
        assert_eq!(scores(&owner).await, [(score, 1)]);
        assert_eq!(run.undo(1).await["run"]["finishedAt"], Value::Null);
        assert_eq!(scores(&owner).await, []);
    }
    assert_eq!(owner.get("/app/api/progress?quiz=net").await.expect(200)["seen"], 0);
}

#[tokio::test]
async fn what_cannot_be_undone_says_why_and_stays() {
    let (app, owner) = with_bank(THREE).await;
    let mock = Run::start(&owner, json!({ "mode": "ordered", "feedback": "end" })).await;
    mock.say(1, &["no"]).await;
    mock.try_undo(1).await.refused(409, "mock exam");
    mock.overrule("PUT", 1).await.refused(409, "no graded answer");

    let with_gaps = Run::start(&owner, in_order()).await;
    with_gaps.say(2, &["no"]).await;
    with_gaps.finish().await;
    with_gaps.try_undo(2).await.refused(409, "left out");

    let timed = Run::start(&owner, json!({ "mode": "ordered", "timeLimitS": 60 })).await;
    let old = Run::start(&owner, in_order()).await;
    for run in [&timed, &old] {
        run.say(1, &["no"]).await;
    }
    app.pass(MINUTE * 2);
    timed.try_undo(1).await.refused(409, "time is up");
    app.pass(HOUR);
    old.try_undo(1).await.refused(409, "for an hour");
    assert_eq!(app.count("live_reviews").await, 3);

    let stranger = Run { learner: app.add_user("other@example.org", "admin").await, address: old.address.clone() };
    stranger.try_undo(1).await.expect(404);
    stranger.overrule("PUT", 1).await.expect(404);
}

#[tokio::test]
async fn i_was_right_counts_as_a_right_answer_would_and_can_be_taken_back() {
    let (app, owner) = with_bank(THREE).await;
    let run = Run::start(&owner, in_order()).await;
    for (position, word) in [(1, "yes"), (2, "no"), (3, "color")] {
        run.say(position, &[word]).await;
    }
    let as_graded = cards(&app).await;
    app.pass(DAY * 2);
    for _ in 0..2 {
        let item = run.overrule("PUT", 3).await.expect(200)["item"].take();
        assert_eq!((&item["outcome"], &item["result"]["overruled"]), (&json!("right"), &json!(true)));
    }
    let now = cards(&app).await;
    assert_eq!(now[2], (3, now[0].1, now[0].2, now[0].3, false));
    assert_eq!((scores(&owner).await, app.count("live_reviews").await), (vec![(2, 3)], 3));

    assert_eq!(run.overrule("DELETE", 3).await.expect(200)["item"]["outcome"], "wrong");
    assert_eq!((cards(&app).await, scores(&owner).await), (as_graded, vec![(1, 3)]));
}

#[tokio::test]
async fn a_corrected_key_regrades_ones_own_past_answers_when_asked() {
    let (app, owner) = with_bank(THREE).await;
    let friend = app.add_user("friend@example.org", "student").await;
    owner.share("/app/api/pools/1", "friend@example.org", "reader").await;
    let first_only = || json!({ "mode": "ordered", "count": 1 });
    let mut runs = Vec::new();
    for (learner, word) in [(&owner, "yes"), (&owner, "maybe"), (&owner, "no"), (&friend, "no")] {
        app.pass(DAY);
        runs.push(Run::start(learner, first_only()).await);
        runs.last().unwrap().say(1, &[word]).await;
    }
    let mock = Run::start(&owner, json!({ "mode": "ordered", "feedback": "end" })).await;
    mock.say(1, &["no"]).await;
    let shown = runs[2].get("/items/1").await;

    make_right(&owner, 1, ["maybe", "no", "yes"], "no").await;
    let (path, expected) = ("/app/api/questions/1/own-regrade", json!({ "changed": 2, "nowRight": 1, "nowWrong": 1 }));
    assert_eq!(owner.get(path).await.expect(200), expected);
    assert_eq!(scores(&owner).await, [(0, 1), (0, 1), (1, 1)]);
    assert_eq!(owner.post(path, json!({})).await.expect(200), expected);
    assert_eq!(scores(&owner).await, [(1, 1), (0, 1), (0, 1)]);
    assert_eq!(owner.get("/app/api/progress?quiz=net").await.expect(200)["mistakes"], 0);
    let regraded = runs[2].get("/items/1").await;
    assert_eq!((&regraded["shown"], &regraded["answer"]), (&shown["shown"], &shown["answer"]));
    assert_eq!(owner.post(path, json!({})).await.expect(200)["changed"], 0);
    assert_eq!(runs[3].get("/items/1").await["outcome"], "wrong");

    make_right(&owner, 1, ["perhaps", "no", "yes"], "yes").await;
    assert_eq!(owner.get(path).await.expect(200)["changed"], 0);
}

#[tokio::test]
async fn an_edit_in_mid_run_is_asked_when_the_question_comes_back() {
    let (_app, owner) = with_bank(THREE).await;
    let run = Run::start(&owner, json!({ "mode": "due", "count": 1 })).await;
    run.say(1, &["maybe"]).await;
    make_right(&owner, 1, ["yes", "no", "maybe"], "no").await;
    let renewed = owner.post(&format!("{}/items/1/renew", run.address), json!({})).await.expect(200);
    assert!(renewed["result"]["key"][0].as_str().unwrap().ends_with(". no"), "{renewed}");
    assert_eq!(run.say(2, &["no"]).await["item"]["outcome"], "right");
}

#[tokio::test]
async fn an_assistant_undoes_overrules_notes_lists_and_regrades() {
    let (app, owner) = with_bank(THREE).await;
    let tutor = app.token("quiz").await;
    let practice = async |arguments: Value| tutor.tool("practice", arguments).await;
    let answer = async |run: u8, position: u8, word: &str| {
        practice(json!({ "action": "answer", "run_id": run, "position": position, "answer": word })).await
    };
    let first = practice(json!({ "action": "start", "quiz_name": "net", "mode": "ordered" })).await;
    answer(1, 1, "maybe").await;
    assert_eq!(practice(json!({ "action": "undo", "run_id": 1 })).await, first);
    let id = answer(1, 1, "no").await["question_id"].take();
    for line in ["Not no.", "Really.", "Really."] {
        practice(json!({ "action": "note", "question_id": id, "note": line })).await;
    }
    answer(1, 2, "yes").await;
    answer(1, 3, "color").await;
    let overruled = practice(json!({ "action": "right", "run_id": 1 })).await;
    assert_eq!((&overruled["correct"], &overruled["summary"]["score"]), (&json!(true), &json!(2)));

    practice(json!({ "action": "start", "quiz_name": "net", "mode": "mistakes" })).await;
    assert_eq!(answer(2, 1, "no").await["learner_note"], "Not no.\nReally.");
    let missed = practice(json!({ "action": "missed", "quiz_name": "net" })).await;
    assert_eq!(
        missed["often_missed"],
        json!([{ "question_id": 1, "text": "One?", "missed": 2, "of": 2, "usual_answer": "no", "key": "yes", "learner_note": "Not no.\nReally." }])
    );

    let correction = json!({ "action": "update", "quiz_name": "net", "question_id": 1, "answer": "no" });
    let offer = tutor.call("manage_question", correction).await;
    assert!(offer["content"][1]["text"].as_str().unwrap().contains("2 of the user's past answers"), "{offer}");
    assert_eq!(practice(json!({ "action": "regrade", "question_id": 1 })).await["now_right"], 2);
    assert_eq!(scores(&owner).await, [(3, 3)]);
}
