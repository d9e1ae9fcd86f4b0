//! Taking regrades back, and what copies of an evaluation keep of them.

use super::*;
use crate::stored::reversing;

/// The config of "First?" with this choice as its key.
fn keyed(text: &str) -> Value {
    let mut config = mcq("First?")["config"].take();
    for choice in config["choices"].as_array_mut().unwrap() {
        choice["correct"] = json!(choice["text"] == text);
    }
    config
}

fn key_of(content: &Value) -> Value {
    content["config"]["choices"].as_array().unwrap().iter().find(|choice| choice["correct"] == true).unwrap()["text"]
        .clone()
}

/// Three students pick `right`, `wrong` and `also wrong`. Gives the address of the first one's first question.
async fn sat(class: &Class) -> String {
    class.moves("start").await;
    let id = class.sit(0, &["right"]).await.attempt["items"][0]["id"].take();
    class.sit(1, &["wrong"]).await;
    class.sit(2, &["also wrong"]).await;
    class.moves("close").await;
    format!("{EXAM}/questions/{id}")
}

#[tokio::test]
async fn any_regrade_is_taken_back_after_a_preview_but_never_over_an_unseen_later_one() {
    let class = Class::new(3).await;
    let question = sat(&class).await;
    class.moves("release").await;
    let regrade = async |body| class.teacher.post(&format!("{question}/regrade"), body).await;
    class.teacher.put("/api/v1/quizzes/net/questions/1", json!({ "answer": "wrong" })).await.expect(200);
    let latest = regrade(json!({ "after": 0 })).await.expect(200)["id"].take();
    let edit = regrade(json!({ "config": keyed("also wrong"), "after": latest })).await.expect(200)["id"].take();
    let neutralising = regrade(json!({ "neutralised": true })).await.expect(200)["id"].take();

    regrade(json!({ "takeBack": latest })).await.refused(409, "regrade_conflict");
    regrade(json!({ "config": keyed("right"), "after": edit })).await.refused(409, "regrade_conflict");
    regrade(json!({ "takeBack": 99 })).await.expect(404);
    regrade(json!({ "takeBack": edit, "neutralised": true })).await.expect(422);
    let counting = regrade(json!({ "takeBack": neutralising })).await.expect(200)["id"].take();
    assert_eq!(class.totals().await, json!([0, 0, 1]));

    let preview = regrade(json!({ "takeBack": latest, "after": counting, "dryRun": true })).await.expect(200);
    assert_eq!(
        (each(&preview["changes"], "name"), class.totals().await),
        (json!(["Pupil 0", "Pupil 2"]), json!([0, 0, 1]))
    );
    regrade(json!({ "takeBack": latest, "after": counting })).await.expect(200);
    assert_eq!(
        (class.totals().await, &class.get("").await["items"][0]["question"]["version"]),
        (json!([1, 0, 0]), &json!(1))
    );

    let history = class.teacher.get(&question).await.expect(200)["regrades"].take();
    let told = ["isTakingBack", "changesQuestion", "version", "neutralised"].map(|field| each(&history, field));
    let expected = [
        json!([true, true, false, false, false]),
        json!([true, false, false, true, true]),
        json!([1, null, null, null, 2]),
        json!([null, false, true, null, null]),
    ];
    assert_eq!(told, expected);
}

#[tokio::test]
async fn an_explanation_may_lose_its_letters_with_the_key_and_the_preview_names_overrides() {
    let mut lettered = mcq("First?");
    lettered["explanation"] = json!("The answer is A.");
    let class = Class::with(TestApp::builder().shuffling(reversing()).start().await, 3, [lettered]).await;
    let question = sat(&class).await;
    let address = question.replace(&format!("{EXAM}/questions"), "/app/api/attempts/3/grades");
    class.teacher.put(&address, json!({ "points": 0.5, "comment": "Near.", "revision": 0 })).await.expect(200);
    let plain = json!({ "config": keyed("wrong"), "explanation": "It is the only one that fits." });
    let regraded = class.teacher.post(&format!("{question}/regrade"), plain).await.expect(200);
    assert_eq!((&regraded["overridden"], class.totals().await), (&json!(["Pupil 2"]), json!([0, 1, 0.5])));
    class.teacher.post(&format!("{question}/regrade"), json!({ "takeBack": regraded["id"] })).await.expect(200);
    assert_eq!(class.teacher.get(&question).await.expect(200)["content"]["explanation"], "The answer is A.");
}

async fn copy(class: &Class) -> (String, Value) {
    let copy = class.teacher.post(&format!("{EXAM}/copy"), json!({ "classroomId": 1 })).await.expect(201);
    (format!("/app/api/evaluations/{}", copy["id"]), copy)
}

#[tokio::test]
async fn a_copy_shows_the_key_that_it_grades_by_and_keeps_an_item_neutralised() {
    let class = Class::new(3).await;
    let question = sat(&class).await;
    let second = class.get("").await["items"][1]["question"]["copyId"].take();
    class.teacher.post(&format!("{question}/regrade"), json!({ "config": keyed("wrong") })).await.expect(200);
    class.teacher.post(&format!("{EXAM}/questions/{second}/regrade"), json!({ "neutralised": true })).await.expect(200);

    let (address, copy) = copy(&class).await;
    assert_eq!(each(&each(&copy["items"], "question"), "corrected"), json!([true, false]));
    assert_eq!((each(&copy["items"], "neutralised"), &copy["maximum"]), (json!([false, true]), &json!(1)));
    let own = format!("{address}/questions/{}", copy["items"][0]["question"]["copyId"]);
    assert_eq!(key_of(&class.teacher.get(&own).await.expect(200)["content"]), "wrong");
    let items = json!({ "items": [{ "questionId": 1 }, { "questionId": 2, "neutralised": false }] });
    assert_eq!(class.teacher.patch(&address, items).await.expect(200)["maximum"], 2);
}

#[tokio::test]
async fn a_drawn_question_keeps_its_corrected_key_in_a_copy_until_its_quiz_has_another() {
    let class = Class::with(TestApp::new().await, 3, [mcq("First?")]).await;
    class.set(json!({ "items": [{ "draw": { "poolId": 1, "count": 1 } }] })).await;
    let question = sat(&class).await;
    class.teacher.post(&format!("{question}/regrade"), json!({ "config": keyed("wrong") })).await.expect(200);
    for (edit, key) in [
        (json!({ "important": true }), "wrong"),
        (json!({ "question": "First, reworded?" }), "wrong"),
        (json!({ "answer": "also wrong" }), "also wrong"),
    ] {
        class.teacher.put("/api/v1/quizzes/net/questions/1", edit).await.expect(200);
        let (address, _) = copy(&class).await;
        class.teacher.post(&format!("{address}/start"), json!({})).await.expect(200);
        let attempt = class.students[0].post(&format!("{address}/attempt"), json!({})).await.expect(200);
        let own = class.teacher.get(&format!("{address}/questions/{}", attempt["items"][0]["id"])).await.expect(200);
        assert_eq!(key_of(&own["content"]), key);
    }
}
