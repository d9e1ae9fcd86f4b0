use super::{with, with_pool};
use crate::support::*;

#[tokio::test]
async fn the_study_api_shows_every_type_with_its_key_in_words() {
    let (_app, owner, pool) = with_pool().await;
    for question in one_of_each_type() {
        owner.publish(&pool, question).await;
    }
    let questions = owner.questions("net").await;
    assert_eq!(each(&questions, "type"), json!(["mcq", "short", "cloze", "match", "order", "open"]));
    let keys = ["TCP", "SECRET resolver", "80\nTCP", "SSH → 22\nDNS → 53", "SYN\nSYN-ACK\nACK", "SECRET reasons"];
    assert_eq!(each(&questions, "answer"), json!(keys));
    let changed = owner.put("/api/v1/quizzes/net/questions/5", json!({ "question": "Sort.", "important": true })).await;
    assert_eq!(changed.expect(200)["answer"], keys[4]);
}

#[tokio::test]
async fn a_refused_config_names_its_field_and_leaves_nothing_behind() {
    let (app, owner, pool) = with_pool().await;
    let config = json!({ "prompt": "Q?", "choices": [{ "text": "a", "correct": true }, { "text": " " }] });
    let refusal = owner.post(&format!("{pool}/questions"), json!({ "type": "mcq", "config": config })).await;
    assert_eq!(refusal.expect(422)["details"][0]["field"], "config.choices.1.text");
    owner.post(&format!("{pool}/questions"), with(mcq("Q?"), json!({ "categoryId": 9 }))).await.expect(404);
    assert_eq!(app.count("questions").await, 0);
}

#[tokio::test]
async fn a_draft_may_be_invalid_and_is_unseen_until_published() {
    let (_app, owner, pool) = with_pool().await;
    let half_done = json!({ "type": "mcq", "config": { "prompt": "Half done" }, "publish": false });
    let question = format!("{pool}/questions/{}", owner.publish(&pool, half_done.clone()).await);
    assert_eq!(owner.questions("net").await, json!([]));
    assert_eq!(owner.found(&pool, "state=draft&search=HALF").await, json!(["Half done"]));
    owner.put(&question, with(half_done, json!({ "publish": true, "revision": 1 }))).await.expect(422);
    owner.post(&format!("{question}/discard-draft"), json!({ "revision": 1 })).await.refused(409, "never_published");

    let published = owner.put(&question, with(mcq("Done"), json!({ "revision": 1 }))).await.expect(200);
    assert_eq!((&published["version"], &published["draft"]), (&json!(1), &Value::Null));
    owner.put(&question, with(mcq("Redone"), json!({ "revision": 2, "publish": false }))).await.expect(200);
    assert_eq!(each(&owner.questions("net").await, "question"), json!(["Done"]));
    let discarded = owner.post(&format!("{question}/discard-draft"), json!({ "revision": 3 })).await.expect(200);
    assert_eq!(discarded["draft"], Value::Null);
}

#[tokio::test]
async fn of_two_editors_who_save_at_once_one_is_told() {
    let (_app, owner, pool) = with_pool().await;
    let question = format!("{pool}/questions/{}", owner.publish(&pool, mcq("First")).await);
    let save = |prompt| owner.put(&question, with(mcq(prompt), json!({ "revision": 1 })));
    let (one, other) = tokio::join!(save("Mine"), save("Theirs"));
    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    lost.refused(409, "edit_conflict");
    assert_eq!(owner.get(&question).await.expect(200), won.expect(200));
    owner.put(&question, mcq("Blind")).await.refused(422, "revision");
}

#[tokio::test]
async fn an_edit_through_the_study_api_is_noticed_by_an_open_editor() {
    let (_app, owner, pool) = with_pool().await;
    let question = format!("{pool}/questions/{}", owner.publish(&pool, mcq("First")).await);
    owner.put(&question, with(mcq("Draft"), json!({ "revision": 1, "publish": false }))).await.expect(200);
    owner.put("/api/v1/quizzes/net/questions/1", json!({ "question": "By an assistant" })).await.expect(200);
    owner.put(&question, with(mcq("Draft"), json!({ "revision": 2 }))).await.refused(409, "edit_conflict");
    assert_eq!(owner.get(&question).await.expect(200)["draftIsBehind"], true);
}

#[tokio::test]
async fn restoring_a_version_publishes_it_as_the_next() {
    let (_app, owner, pool) = with_pool().await;
    let question = format!("{pool}/questions/{}", owner.publish(&pool, mcq("First")).await);
    owner.put(&question, with(mcq("Second"), json!({ "revision": 1 }))).await.expect(200);
    owner.post(&format!("{question}/versions/9/restore"), json!({ "revision": 2 })).await.expect(404);
    owner.post(&format!("{question}/versions/1/restore"), json!({ "revision": 2 })).await.expect(200);
    let versions = owner.get(&format!("{question}/versions")).await.expect(200);
    assert_eq!(each(&versions, "number"), json!([3, 2, 1]));
    assert_eq!(each(&each(&each(&versions, "content"), "config"), "prompt"), json!(["First", "Second", "First"]));
}

#[tokio::test]
async fn a_trial_shows_and_grades_as_much_as_the_draft_allows() {
    let (_app, owner, _) = with_pool().await;
    let tried = async |body| owner.post("/app/api/questions/try", body).await.expect(200);
    let graded = tried(with(mcq("Q?"), json!({ "answer": { "selected": [1] } }))).await;
    assert_eq!((&graded["graded"]["hundredths"], &graded["key"]), (&json!(100), &json!(["right"])));
    let keyless = json!({ "type": "mcq", "config": { "prompt": "Q?", "choices": [{ "text": "a" }, { "text": "b" }] } });
    let keyless = tried(keyless).await;
    assert_eq!(keyless["problem"]["field"], "config.choices");
    assert_eq!(keyless["shown"]["view"]["choices"], json!([{ "text": "a" }, { "text": "b" }]));
}

#[tokio::test]
async fn a_student_can_see_how_a_typed_number_will_be_read() {
    let app = TestApp::new().await;
    let student = app.browser("student@example.org", "student").await;
    let read = async |text: &str, locale: &str| {
        student.post("/app/api/questions/read-number", json!({ "text": text, "locale": locale })).await
    };
    assert_eq!(read("16,000 m", "en-GB").await.expect(200), json!({ "value": 16000.0, "unit": "m" }));
    assert_eq!(read("16,000", "de").await.expect(200), json!({ "value": 16.0, "unit": "" }));
    assert_eq!(read("five", "en").await.expect(200), json!({ "value": null, "unit": "" }));
    assert_eq!(read("3/4 l", "en").await.expect(200), json!({ "value": 0.75, "unit": "l" }));
    assert_eq!(read("3+4", "en").await.expect(200), json!({ "value": null, "unit": "" }));
    read(&"1".repeat(2001), "en").await.expect(422);
}

#[tokio::test]
async fn an_author_who_tries_a_choice_that_is_a_letter_means_its_text() {
    let (_app, owner) = TestApp::with_quiz().await;
    owner.add(json!({ "question": "Oldest?", "choices": ["C", "Go", "Rust"], "answer": "C" })).await;
    assert_eq!(owner.get("/app/api/questions/1/try?answer=C").await.expect(200)["graded"]["hundredths"], 100);
}
