//! What becomes of a missed question: it comes back in its run, is a mistake, and may be listed as often missed.

use super::*;

fn bank(length: usize) -> String {
    (1..=length).map(|number| format!("- {{question: Q{number}?, choices: [yes, no, maybe], answer: yes}}\n")).collect()
}

fn position(item: &Value) -> usize {
    item["position"].as_u64().unwrap() as usize
}

#[tokio::test]
async fn a_missed_question_of_the_days_work_comes_back_after_ten_others_until_it_is_right() {
    let (app, owner) = with_bank(&bank(14)).await;
    let run = Run::start(&owner, json!({ "mode": "due" })).await;
    let (mut next, mut asked, mut misses) = (run.get("").await["next"].take(), Vec::new(), vec![2, 2, 13]);
    while !next.is_null() {
        let id = next["questionId"].as_i64().unwrap();
        let miss = misses.iter().position(|&missed| missed == id).map(|at| misses.remove(at));
        asked.push(id);
        next = run.say(position(&next), &[if miss.is_some() { "no" } else { "yes" }]).await["next"].take();
    }
    assert_eq!(asked, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 2, 13, 14, 2, 13]);
    assert_eq!(scores(&owner).await, [(12, 14)]);
    let finished = run.get("").await;
    assert_eq!((finished["grid"].as_array().unwrap().len(), &finished["mistakes"]), (14, &json!(0)));
    assert_eq!((run.question_ids().await.len(), app.count("live_reviews").await), (14, 17));
}

#[tokio::test]
async fn a_repeat_goes_when_its_miss_is_undone_or_overruled_or_the_run_is_finished() {
    let (app, owner) = with_bank(&bank(2)).await;
    let run = Run::start(&owner, json!({ "mode": "due" })).await;
    assert_eq!(run.say(1, &["no"]).await["run"]["toRepeat"], 1);
    assert_eq!(run.undo(1).await["run"]["toRepeat"], 0);
    run.say(1, &["no"]).await;
    assert_eq!(run.say(2, &["yes"]).await["next"]["repeats"], 1);
    let overruled = run.overrule("PUT", 1).await.expect(200);
    assert_eq!((&overruled["next"], &overruled["run"]["percent"]), (&Value::Null, &json!(100)));

    let stopped = Run::start(&owner, json!({ "mode": "ordered", "repeatMissed": true })).await;
    stopped.say(1, &["no"]).await;
    stopped.say(3, &["no"]).await;
    let refused = owner.post(&format!("{}/items/1/undo", stopped.address), json!({})).await;
    refused.refused(409, "answered again since");
    assert_eq!(stopped.finish().await["total"], 1);
    assert_eq!(app.count("run_items WHERE answer IS NULL").await, 0);
}

#[tokio::test]
async fn a_runs_mistakes_are_those_of_the_quiz() {
    let (_app, owner) = with_bank(&bank(4)).await;
    let mock = Run::start(&owner, json!({ "mode": "ordered", "feedback": "end" })).await;
    for (position, word) in [(1, "no"), (2, "no"), (3, "yes")] {
        mock.say(position, &[word]).await;
    }
    assert_eq!(mock.finish().await["mistakes"], 2);
    assert_eq!(each(&mock.get("/items?failed=true").await, "position"), json!([1, 2]));
    Run::start(&owner, json!({ "mode": "ordered" })).await.say(1, &["yes"]).await;
    assert_eq!(mock.get("").await["mistakes"], 1);
    for options in [json!({ "mode": "mistakes" }), json!({ "mode": "mistakes", "retake": 1 })] {
        assert_eq!(Run::start(&owner, options).await.question_ids().await, [2]);
    }
}

#[tokio::test]
async fn questions_that_keep_being_missed_are_listed_with_the_usual_choice_until_they_are_learnt() {
    let (app, owner) = with_bank(&bank(3)).await;
    let sit = async |words: [&str; 3]| {
        app.pass(DAY);
        let run = Run::start(&owner, json!({ "mode": "ordered" })).await;
        for (word, position) in words.into_iter().zip(1..) {
            run.say(position, &[word]).await;
        }
        owner.get("/app/api/progress/missed?quiz=net").await.expect(200)["questions"].take()
    };
    assert_eq!(sit(["no", "maybe", "no"]).await, json!([]));
    Run::try_start(&owner, json!({ "oftenMissed": true })).await.refused(409, "keep missing");
    sit(["no", "maybe", "yes"]).await;
    let listed = sit(["yes", "no", "yes"]).await;
    assert_eq!((each(&listed, "excerpt"), each(&listed, "misses")), (json!(["Q2?", "Q1?"]), json!([3, 2])));
    assert_eq!(listed[0]["usual"], json!({ "excerpt": "maybe", "format": "plain", "times": 2 }));
    assert_eq!(
        Run::start(&owner, json!({ "oftenMissed": true, "mode": "ordered" })).await.question_ids().await,
        [1, 2]
    );
    sit(["yes", "yes", "yes"]).await;
    assert_eq!(each(&sit(["yes", "yes", "yes"]).await, "excerpt"), json!(["Q2?"]));
}

#[tokio::test]
async fn a_note_is_its_writers_alone_and_comes_with_the_key() {
    let (app, owner) = with_bank(&bank(1)).await;
    let (friend, path) = (app.add_user("friend@example.org", "student").await, "/app/api/questions/1/note");
    friend.put(path, json!({ "text": "SECRET" })).await.expect(404);
    owner.share("/app/api/pools/1", "friend@example.org", "reader").await;
    friend.put(path, json!({ "text": " SECRET <b>\n" })).await.expect(200);
    friend.post(path, json!({ "text": "x".repeat(2000) })).await.refused(422, "The note");
    for (learner, note) in [(&friend, json!("SECRET <b>")), (&owner, Value::Null)] {
        let run = Run::start(learner, json!({})).await;
        assert!(!run.get("").await.to_string().contains("SECRET"));
        assert_eq!(run.say(1, &["yes"]).await["item"]["result"]["note"], note);
    }
    friend.put(path, json!({ "text": "" })).await.expect(200);
    assert_eq!(app.count("notes").await, 0);
}
