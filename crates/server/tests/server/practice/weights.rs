use super::*;

async fn with_outline() -> (TestApp, Client) {
    let categories =
        [("Cloud / Security", 20), ("Cloud / Security / Keys", 10), ("Cloud / Storage", 5), ("Cloud / Cost", 9)];
    let questions = categories.into_iter().flat_map(|(category, count)| {
        (0..count).map(move |number| json!({ "question": format!("{category} {number}?"), "choices": ["yes", "no"], "answer": "yes", "category": category }))
    });
    with_bank(&json!(questions.collect::<Vec<_>>()).to_string()).await
}

#[tokio::test]
async fn a_mock_exam_keeps_to_its_weights_and_is_scored_by_them() {
    let (_app, owner) = with_outline().await;
    let weights = json!({ "cloud / security": 75, "Cloud / Storage": 25 });
    let run = Run::start(&owner, json!({ "feedback": "end", "count": 12, "weights": weights })).await;
    for (item, position) in run.get("/items").await.as_array().unwrap().iter().zip(1..) {
        run.say(position, &[if item["category"] == "Cloud / Storage" { "no" } else { "yes" }]).await;
    }
    assert_eq!(run.get("").await["categories"], json!([]));
    assert_eq!(
        run.finish().await["categories"],
        json!([
            { "category": "Cloud / Security", "right": 9, "total": 9, "percent": 100 },
            { "category": "Cloud / Storage", "right": 0, "total": 3, "percent": 0 },
        ])
    );
    assert_eq!(Run::start(&owner, json!({ "weights": weights })).await.get("").await["total"], 22);
}

#[tokio::test]
async fn weights_that_cannot_be_kept_are_refused() {
    let (_app, owner) = with_outline().await;
    for (options, words) in [
        (
            json!({ "count": 20, "weights": { "Cloud / Cost": 1, "Cloud / Storage": 1 } }),
            "needs 10 from 'Cloud / Cost'",
        ),
        (json!({ "weights": { "Clod": 1 } }), "No question is in the category 'Clod'"),
        (json!({ "weights": { "Cloud": 0 } }), "above 0"),
        (json!({ "weights": { "Cloud": 1, "cloud": 2 } }), "two weights"),
        (json!({ "mode": "due", "weights": { "Cloud": 1 } }), "random draw"),
    ] {
        Run::try_start(&owner, options).await.refused(422, words);
    }
}

#[tokio::test]
async fn a_run_without_weights_is_scored_where_its_categories_first_differ() {
    let (_app, owner) = with_outline().await;
    let categories = Run::start(&owner, json!({ "feedback": "end" })).await.finish().await["categories"].take();
    assert_eq!(each(&categories, "category"), json!(["Cloud / Cost", "Cloud / Security", "Cloud / Storage"]));
    assert_eq!(each(&categories, "total"), json!([9, 30, 5]));
}
