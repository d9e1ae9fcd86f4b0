use crate::support::*;

const SCORES: &str = "/api/v1/quizzes/net/scores";

#[tokio::test]
async fn an_eleventh_score_pushes_the_first_out_of_the_list_but_not_out_of_the_record() {
    let (_app, owner) = TestApp::with_quiz().await;
    for score in 1..=11 {
        owner.post(SCORES, json!({ "score": score, "total": 20 })).await.expect(201);
    }
    assert_eq!(each(&owner.get(SCORES).await.expect(200), "score"), json!([11, 10, 9, 8, 7, 6, 5, 4, 3, 2]));
    assert_eq!(owner.get(&format!("{SCORES}?limit=50")).await.expect(200)[10]["score"], 1);
}

#[tokio::test]
async fn the_default_length_of_the_list_is_a_setting() {
    let app = TestApp::builder().variable("QUIZ_SCORE_MAX", "1").start().await;
    let owner = app.owner().await;
    owner.create_quiz("net").await;
    owner.post(SCORES, json!({ "score": 1, "total": 8 })).await.expect(201);
    app.pass(HOUR);
    let latest = owner.post(SCORES, json!({ "score": 199, "total": 200 })).await.expect(201);
    assert_eq!(
        latest,
        json!({ "id": 2, "set_id": 1, "score": 199, "total": 200, "pct": 99, "taken_at": "2026-12-31 08:00:42" })
    );
    assert_eq!(owner.get(SCORES).await.expect(200), json!([latest]));
}

#[tokio::test]
async fn an_impossible_score_is_refused() {
    let (app, owner) = TestApp::with_quiz().await;
    for (score, total) in [(json!(6), 5), (json!(-1), 5), (json!(0), 0), (json!(1.5), 5)] {
        owner.post(SCORES, json!({ "score": score, "total": total })).await.refused(422, "detail");
    }
    assert_eq!(app.count("scores").await, 0);
}
